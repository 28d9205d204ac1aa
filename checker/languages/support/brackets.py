"""Matching the brackets of source text whose strings and comments have been taken out."""

import re

_OPENER = {")": "(", "]": "[", "}": "{"}


def unmatched_bracket(text: str) -> tuple[int, str] | None:
    """The offset of a bracket that has no partner, and the words for that fault."""
    opened: list[re.Match[str]] = []
    for found in re.finditer(r"[][(){}]", text):
        bracket = found[0]
        if bracket not in _OPENER:
            opened.append(found)
        elif opened and opened[-1][0] == _OPENER[bracket]:
            opened.pop()
        else:
            return found.start(), f"'{bracket}' has no matching '{_OPENER[bracket]}'"
    if opened:
        innermost = opened[-1]
        return innermost.start(), f"'{innermost[0]}' is never closed"
    return None
