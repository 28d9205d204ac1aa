"""Where the variable of a pattern can be named, by section 6.3 of the language's specification."""

from __future__ import annotations

from itertools import islice, pairwise
from typing import TYPE_CHECKING

from archline.checker.languages.support.names.dotted_names import DottedName

if TYPE_CHECKING:
    from tree_sitter import Node

_MOST_LEVELS = 100  # that a variable is followed upwards, so that a long condition takes no longer
_TRANSPARENT = frozenset(
    """parenthesized_expression instanceof_expression pattern type_pattern record_pattern
    record_pattern_body record_pattern_component guard switch_label""".split()
)
_CASES = ("switch_rule", "switch_block_statement_group")
_CHOICES = ("if_statement", "ternary_expression")
_LOOPS = ("while_statement", "for_statement", "do_statement")
_SEQUENCES = ("block", "constructor_body", "switch_block_statement_group")
_JUMPS = frozenset(
    "return_statement throw_statement break_statement continue_statement yield_statement".split()
)


class PatternVariables:
    """Those of one file. Names are declared and looked up in the order of the text."""

    def __init__(self) -> None:
        self._extents: dict[str, list[range]] = {}  # the nearest is the last

    def declare(self, name: DottedName) -> None:
        self._extents.setdefault(name.words[0], []).extend(reversed(_extents_of(name)))

    def has(self, word: str, byte: int) -> bool:
        extents = self._extents.get(word)
        while extents and extents[-1].stop <= byte:
            extents.pop()
        if not extents:
            return False
        return byte in extents[-1]


def _extents_of(name: DottedName) -> list[range]:
    """The bytes that are reached only if the pattern matched."""
    extents: list[range] = []
    when_true = True  # the value that the expression so far has after a match
    for node, around in pairwise(islice(name.ancestors(), _MOST_LEVELS)):
        kind = around.type
        if kind in _TRANSPARENT:
            continue
        if kind == "unary_expression":
            when_true = not when_true
        elif kind == "binary_expression" and _goes_on(around, when_true):
            extents.append(range(node.end_byte, around.end_byte))
        elif kind in _CASES and when_true:
            return [range(name.nodes[0].end_byte, around.end_byte)]
        else:
            if kind in _CHOICES + _LOOPS and node == around.child_by_field_name("condition"):
                extents += _governed_by(around, when_true)
                if _is_left_only_by_a_match(around, when_true):
                    extents += _rest_after(around, name)
            break
    return extents


def _goes_on(binary: Node, when_true: bool) -> bool:
    """Whether the right side of an operator is evaluated only after a match on its left."""
    operators = [operator.type for operator in binary.children_by_field_name("operator")]
    if when_true:
        return operators == ["&&"]
    return operators == ["||"]


def _governed_by(statement: Node, when_true: bool) -> list[range]:
    """The parts of a choice or a loop that run if its condition has a value."""
    parts = statement.children_by_field_name("alternative")
    if when_true:
        parts = []
        for field in ("consequence", "update", "body"):
            parts += statement.children_by_field_name(field)
    return [range(part.start_byte, part.end_byte) for part in parts]


def _is_left_only_by_a_match(statement: Node, when_true: bool) -> bool:
    """Whether it is like `if (!(a instanceof B b)) return;`."""
    if statement.type in _LOOPS:
        return not when_true and b"break" not in (statement.text or b"")
    if when_true:
        return _always_jumps(statement.child_by_field_name("alternative"))
    return _always_jumps(statement.child_by_field_name("consequence"))


def _always_jumps(statement: Node | None) -> bool:
    queue = [statement]
    for node in queue:
        if node is None:
            return False
        if node.type == "if_statement":
            queue.append(node.child_by_field_name("consequence"))
            queue.append(node.child_by_field_name("alternative"))
        elif node.type == "block":
            statements = [child for child in node.named_children if not child.is_extra]
            queue.append(next(reversed(statements), None))
        elif node.type not in _JUMPS:
            return False
    return True


def _rest_after(statement: Node, name: DottedName) -> list[range]:
    """What follows a statement in its block."""
    for node, around in pairwise(name.ancestors()):
        if node == statement:
            if around.type in _SEQUENCES:
                return [range(statement.end_byte, around.end_byte)]
            break
    return []
