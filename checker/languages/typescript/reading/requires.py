"""The calls of `require`, under whatever name it has where it is called."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING, NamedTuple

from archline.checker.languages.support.syntax_trees import SyntaxTree, text_of
from archline.checker.languages.typescript.forms import Form, Written
from archline.checker.languages.typescript.literals import (
    WRAPPERS,
    arguments_of,
    call_of,
    field_text,
    holder_by,
    parts_of,
    unwrapped,
)
from archline.checker.languages.typescript.reading.bundled import context_import
from archline.checker.languages.typescript.reading.parsing import Reading
from archline.checker.languages.typescript.reading.scopes import (
    FUNCTIONS,
    Declaration,
    declaration_at,
)

if TYPE_CHECKING:
    from tree_sitter import Node

_WORD = rb"[\w$\x80-\xff]+"
_THIS_FILE = r"import\.meta\.(?:url|filename)|__filename"
_A_PATH = r"""["'`]\.\.?[/"'`]"""
_NAMES = ("identifier", "shorthand_property_identifier_pattern")
_ASSIGNMENTS = ("assignment_expression", "augmented_assignment_expression")
_GIVEN_BY_AMD = ("require", "exports", "module")
_PASS_THE_REAL_ONE = ("define", "require", "require.ensure")


class _Scope(NamedTuple):
    """A stretch of bytes in which a name is declared."""

    start: int
    end: int
    form: Form | None  # of its calls there, which is None if they load nothing


def required(reading: Reading, mentions: list[Node]) -> Iterator[Written]:
    """What a file requires. `mentions` are the places of the word `require`."""
    loaders = list(_created(reading.tree))
    for mention in mentions:
        if reading.tree.data.startswith(b"(", mention.end_byte):
            continue  # nearly all are calls, and to ask a node for its parent is slow
        if _is_given_a_name(mention):
            loaders.append((mention, "require"))

    # A name that is assigned a loader has it wherever it is not declared as something else.
    undeclared: dict[str, Form | None] = {"require": "require"}
    declared: dict[int, Form] = {}  # by the id of the declarator
    for loader, form in loaders:
        value = _whole_value(loader)
        holder = value.parent
        if holder and holder.type == "variable_declarator":
            declared[holder.id] = form
            undeclared.setdefault(field_text(holder, "name"), None)
        elif holder and holder.type in _ASSIGNMENTS:
            undeclared[field_text(holder, "left")] = form
        else:
            yield from _imports_of_use(reading, value, form)

    by_name = _mentions_of(reading.tree, undeclared.keys() - {"require"})
    by_name["require"] = mentions
    for name, nodes in by_name.items():
        yield from _imports_by_name(reading, nodes, undeclared[name], declared)


def listed_imports(reading: Reading, call: Node) -> Iterator[Written]:
    """Those in the list that AMD's `define` and `require` take."""
    for argument in arguments_of(call)[:2]:
        if argument.type == "array":
            for item in parts_of(argument):
                for written in reading.imports_at(call, item, "require"):
                    if written.name not in _GIVEN_BY_AMD:
                        yield written


def _mentions_of(tree: SyntaxTree, names: Collection[str]) -> dict[str, list[Node]]:
    mentions: dict[str, list[Node]] = {}
    if not names:
        return mentions
    for word in re.finditer(_WORD, tree.data):
        name = word[0].decode(errors="replace")
        if name in names:
            node = tree.root.descendant_for_byte_range(word.start(), word.end())
            if node and node.byte_range == word.span():
                mentions.setdefault(name, []).append(node)
    return mentions


def _created(tree: SyntaxTree) -> Iterator[tuple[Node, Form]]:
    """Each call of `createRequire`, and the form of what its result imports."""
    if b"createRequire" not in tree.data:
        return
    makers = _mentions_of(tree, {"createRequire"}).get("createRequire", [])
    other_names = set()
    for maker in makers:
        holder = maker.parent
        if holder and holder.type == "import_specifier":
            other_names.add(field_text(holder, "alias"))
        elif holder and holder.type == "pair_pattern":
            other_names.add(field_text(holder, "value"))
    for mentions in _mentions_of(tree, other_names).values():
        makers += mentions

    for maker in makers:
        call = call_of(holder_by(maker, "property") or maker)
        if call:
            start = field_text(call, "arguments")
            if re.search(_THIS_FILE, start) and not re.search(_A_PATH, start):
                yield call, "require"
            else:
                yield call, "elsewhere"


def _whole_value(value: Node) -> Node:
    """The outermost expression that may give this value, as `a ? value : b` and `a || value` do."""
    while True:
        holder = value.parent
        if holder is None or not _may_give(holder, value):
            return value
        value = holder


def _may_give(holder: Node, value: Node) -> bool:
    if holder.type == "ternary_expression":
        return holder.child_by_field_name("condition") != value
    if holder.type != "binary_expression":
        return holder.type in WRAPPERS
    operator = field_text(holder, "operator")
    if operator == "&&":
        return holder.child_by_field_name("right") == value
    return operator in ("||", "??")


def _is_given_a_name(mention: Node) -> bool:
    value = _whole_value(mention)
    holder = holder_by(value, "value") or holder_by(value, "right")
    return holder is not None and holder.type in ("variable_declarator", *_ASSIGNMENTS)


def _imports_by_name(
    reading: Reading, mentions: list[Node], form: Form | None, declared: dict[int, Form]
) -> Iterator[Written]:
    """The imports at the mentions of one name, each by the innermost scope that declares it."""
    uses = []
    scopes = []
    for mention in mentions:
        holder = mention.parent
        if mention.type not in _NAMES:
            if holder and text_of(holder) == "module.require":
                yield from _imports_of_use(reading, holder, "require")
        elif holder and holder.type in ("call_expression", "member_expression"):
            uses.append(mention)
        else:
            declaration = declaration_at(mention)
            if declaration:
                start, end = declaration.scope.byte_range
                meant = declared.get(declaration.holder.id) or _form_after(
                    declaration, mention, form
                )
                scopes.append(_Scope(start, end, meant))

    scopes.sort(key=lambda scope: (-scope.start, scope.end))  # the next to open is last
    around = [_Scope(0, len(reading.tree.data), form)]
    for use in uses:
        while scopes and scopes[-1].start <= use.start_byte:
            around.append(scopes.pop())
        while around[-1].end <= use.start_byte:
            around.pop()
        form_here = around[-1].form
        if form_here:
            yield from _imports_of_use(reading, use, form_here)


def _form_after(declaration: Declaration, name: Node, form: Form | None) -> Form | None:
    """What a loader's name means where it is declared as something that is no known loader."""
    holder = declaration.holder
    value = holder.child_by_field_name("value")
    if holder.type == "variable_declarator" and value is None:
        return form  # it is ambient, or gets its value later
    if text_of(name) != "require":
        return None
    if holder.type.startswith("import"):
        return "elsewhere"
    if holder.type != "variable_declarator" or value is None:
        return form if _is_given_the_real_one(declaration.scope) else None
    if unwrapped(value).type in FUNCTIONS:
        return None
    if re.search(f"[rR]equire|{_THIS_FILE}", text_of(value)):
        return form  # such as `window.require`
    return "elsewhere"


def _is_given_the_real_one(function: Node) -> bool:
    """Whether a function is the factory of an AMD or UMD module."""
    if re.match(r"\(\s*require\s*,\s*exports\b", field_text(function, "parameters")):
        return True
    arguments = function.parent
    if arguments is None or arguments.type != "arguments" or arguments.parent is None:
        return False
    return field_text(arguments.parent, "function") in _PASS_THE_REAL_ONE


def _imports_of_use(reading: Reading, loader: Node, form: Form) -> Iterator[Written]:
    call = call_of(loader)
    if call:
        arguments = arguments_of(call)
        if arguments and arguments[0].type == "array":
            yield from listed_imports(reading, call)
        elif arguments:
            yield from reading.imports_at(loader, arguments[0], form)
        return

    member = holder_by(loader, "object")
    call = member and call_of(member)
    if member is None or call is None:
        return
    arguments = arguments_of(call)
    method = field_text(member, "property")
    if method == "context":
        yield from context_import(reading, call)
    elif method == "resolve" and len(arguments) == 1:  # a second one says where else to look
        yield from reading.imports_at(loader, arguments[0], form)
