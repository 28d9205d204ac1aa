"""Which lines of a changed file a reviewer is shown. Every line that changes is among them."""

from collections.abc import Collection, Iterator

from archline.checker.files.patches import Patch, PatchLine
from archline.checker.views.packet.definitions import Definitions

GAP = "..."
_NEAR_LINES = 10
LONGEST_WHOLE_FILE = 300
_LONGEST_WHOLE_DEFINITION = 200


def shown_numbers(patch: Patch, *, is_source: bool) -> Collection[int]:
    """The lines near a change, and the function that it is in. `patch` has the whole file."""
    texts = [line.text for line in patch.lines if line.sign in "+ "]
    every_line = range(len(texts) + 2)
    if is_source and len(texts) <= LONGEST_WHOLE_FILE:
        return every_line
    definitions = Definitions(texts if is_source else [])
    shown: set[int] = set()
    for number in {line.number for line in patch.lines if line.sign in "+-"}:
        shown.update(range(number - _NEAR_LINES, number + _NEAR_LINES + 1))
        for definition in definitions.around(number):
            shown.add(definition.first)
            if len(definition.lines) <= _LONGEST_WHOLE_DEFINITION:
                shown.update(definition.lines)
    if is_source and 2 * len(shown) > len(texts):
        return every_line  # most of it has changed, so the rest may well have to
    return shown


def diff_lines(patch: Patch, shown: Collection[int]) -> Iterator[str]:
    """Each line with today's number, unless it is gone, and its sign."""
    is_in_gap = False
    for position, line in enumerate(patch.lines):
        if patch.status == "deleted":
            yield numbered(position + 1, line.text, "-")
        elif line.number in shown:
            is_in_gap = False
            yield _diff_line(line)
        elif not is_in_gap:
            is_in_gap = True
            yield GAP


def numbered(number: int | str, text: str, sign: str = " ") -> str:
    return f"{number:>5} {sign}{text}"


def _diff_line(line: PatchLine) -> str:
    if line.sign == "-":
        return numbered("", line.text, "-")
    return numbered(line.number, line.text, line.sign)
