"""Which statements only a type checker reaches. All text here is that of a `StrippedSource`."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from archline.checker.languages.python.lexer import indent_of, logical_lines, open_brackets
from archline.checker.languages.python.strings import LETTER
from archline.checker.languages.support.truth import Truth, all_of, any_of

_ALIAS = re.compile(rf"TYPE_CHECKING(?<!{LETTER}TYPE_CHECKING)[\s\0]++as[\s\0]++({LETTER}+)")
_BRANCH = re.compile(rf"(?:if|elif|else)(?!{LETTER})")
_TOKEN = re.compile(rf"{LETTER}+|:=|[^\s\0]")
# A condition that has one of these is more than `and`, `or` and `not`.
_OTHER_SYNTAX = ("if", "lambda", ",", "for")

# A token of a condition, or the value of a part that has been worked out.
_Term = str | Truth


def are_never_run(text: str, offsets: Sequence[int]) -> list[bool]:
    """For each of some rising offsets, whether it is in a block that only a type checker reads."""
    bounds = _bounds_of_dead_blocks(text, offsets[-1])
    # Starts and ends take turns, so an odd number of bounds before an offset puts it inside.
    return [bisect_right(bounds, offset) % 2 == 1 for offset in offsets]


def _bounds_of_dead_blocks(text: str, last_offset: int) -> list[int]:
    """Where the blocks that are never run start and end, in turn."""
    names = {"TYPE_CHECKING", *_ALIAS.findall(text)}
    bounds: list[int] = []
    done = 0
    for mention in re.finditer("|".join(map(re.escape, names)), text):
        if done > last_offset:
            break
        if mention.start() < done:
            continue
        # The lines up to it decide nothing, and the row "check, Home Assistant, cold" skips them.
        line_start = text.rfind("\n", done, mention.start()) + 1
        if line_start > done and open_brackets(text[done:line_start]) == 0:
            done = line_start
        done = _add_bounds(bounds, text, done, mention.end(), names)
    return bounds


def _add_bounds(bounds: list[int], text: str, start: int, past: int, names: set[str]) -> int:
    """Reads on from `start` to the first line after `past` that no guard bears on. Returns it."""
    dead_indent: int | None = None  # that of the open dead block's header
    # The indentation of each open `if` with an earlier branch that is always taken.
    settled: set[int] = set()
    for offset, line in logical_lines(text, start):
        if offset >= past and dead_indent is None and not settled:
            return offset
        statement = line.lstrip()
        indent = indent_of(line)
        if dead_indent is not None:
            if indent > dead_indent:
                continue
            bounds.append(offset)
            dead_indent = None

        branch = _BRANCH.match(statement)
        settled = {outer for outer in settled if outer <= indent}
        if not branch or branch[0] == "if":
            settled.discard(indent)
        if not branch:
            continue

        is_taken: Truth = None
        if indent in settled:
            is_taken = False
        elif branch[0] != "else" and any(name in statement for name in names):
            is_taken = _value_when_run(_TOKEN.findall(statement, branch.end()), names)
        if is_taken:
            settled.add(indent)
        elif is_taken is False:
            bounds.append(offset)
            dead_indent = indent
    return len(text)


def _value_when_run(tokens: list[str], names: set[str]) -> Truth:
    """The value of the condition before the colon, given that all of `names` are false."""
    # The terms in each open bracket. They are replaced by their value as soon as it closes.
    levels: list[list[_Term]] = [[]]
    for token in tokens:
        if token == ":" and len(levels) == 1:
            break
        if token in "([{":
            levels.append([])
        elif token in ")]}" and len(levels) > 1:
            value = _value_of(levels.pop())
            levels[-1].append(value if token == ")" else None)
        elif token in names:
            terms = levels[-1]
            while terms and terms[-1] == ".":  # drop the `typing.` of `typing.TYPE_CHECKING`
                del terms[-2:]
            terms.append(False)
        else:
            levels[-1].append(token)
    return _value_of(levels[0])


def _value_of(terms: list[_Term]) -> Truth:
    """The value of a condition that has no brackets."""
    if any(word in terms for word in _OTHER_SYNTAX):
        return None
    alternatives = []
    for alternative in _split(terms, "or"):
        operands = [_value_of_operand(operand) for operand in _split(alternative, "and")]
        alternatives.append(all_of(operands))
    return any_of(alternatives)


def _value_of_operand(terms: list[_Term]) -> Truth:
    """The value of one known term, after any number of `not`."""
    if not terms:
        return None
    *before, value = terms
    if not isinstance(value, bool):
        return None
    for term in before:
        if term != "not":
            return None
        value = not value
    return value


def _split(terms: list[_Term], operator: str) -> list[list[_Term]]:
    groups: list[list[_Term]] = [[]]
    for term in terms:
        if term == operator:
            groups.append([])
        else:
            groups[-1].append(term)
    return groups
