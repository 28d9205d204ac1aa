"""The number of a type's arguments, which tells `Result<'a>` from `Result<'a, 'e>`."""

import re

_MARK = re.compile(r"->|:>|\bwhen\b|[<>(),=\[\]]")
_LONGEST = 400  # characters between the angle brackets


def arity_at(code: str, end_of_name: int) -> int:
    """It is 0 if no list of types follows the name."""
    if not code.startswith("<", end_of_name):
        return 0
    depth = 0
    count = 1
    for mark in _MARK.findall(code, end_of_name, end_of_name + _LONGEST):
        if mark in ("<", "(", "["):
            depth += 1
        elif mark in (">", ")", "]"):
            depth -= 1
        elif mark == "," and depth == 1:
            count += 1
        if mark == "when" or (mark == ">" and depth == 0):
            return count
        if mark == "=" or depth == 0:
            break
    return 0
