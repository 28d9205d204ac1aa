"""What the grammar says of the names in a file, in which a byte is a character."""

import re
from typing import NamedTuple

from archline.checker.languages.api import Span
from archline.checker.languages.inspector import blanked
from archline.checker.languages.support.syntax_trees import SyntaxTree

_QUERY = """
    (simple_type (long_identifier) @type)
    (generic_type (long_identifier) @type)
    (postfix_type (long_identifier) @postfix_type)
    (atomic_type (long_identifier) @type)
    (identifier_pattern . (long_identifier_or_op) @pattern)
    (argument_patterns (long_identifier) @pattern)
    (function_declaration_left (identifier) @bound)
    (function_declaration_left (active_pattern (active_pattern_op_name) @bound))
    (extern_param (identifier) @bound)
    (property_or_ident (identifier) @member)
    (member_signature . (identifier) @member)
    (enum_type_case (identifier) @member)
    (anon_record_expression (field_initializers) @anonymous_record)
    (anon_record_expression (with_field_expression (field_initializers) @anonymous_record))
    (union_type_case (identifier) @case)
    (brace_expression (field_initializers) @record)
    (brace_expression (with_field_expression (field_initializers) @record))
    (record_pattern) @record
    (ERROR) @error
"""
# The grammar counts the column of each token from the start of its line. So it is not given a
# line of more than 10,000 characters, which is read as damaged code is.
_LONG_LINE = re.compile(r"(?m)^.{10001,}")


class Roles(NamedTuple):
    by_offset: dict[int, str]  # the name of a capture, for each name that has one
    labels: dict[int, list[Span]]  # those of each record, by where its first starts
    damaged: list[Span]


def roles_in(code: str) -> Roles:
    long_lines = [Span(*line.span()) for line in _LONG_LINE.finditer(code)]
    tree = SyntaxTree(blanked(code, long_lines), "tree_sitter_fsharp")
    roles = Roles({}, {}, damaged=long_lines)
    for match in tree.matches(_QUERY):
        for role, node in match.items():
            if role == "error":
                roles.damaged.append(Span(node.start_byte, node.end_byte))
            elif role in ("record", "anonymous_record"):
                fields = [field.children[0] for field in node.named_children if field.children]
                labels = [Span(label.start_byte, label.end_byte) for label in fields]
                roles.by_offset.update({label.start: "label" for label in labels})
                if labels and role == "record":
                    roles.labels[labels[0].start] = labels
            else:
                roles.by_offset[node.start_byte] = role
    return roles
