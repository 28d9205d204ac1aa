"""What gives a module's name a meaning inside a file: definitions, parameters and `open`s.

Nodes are of a text in which a byte is a character.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from archline.checker.languages.ocaml.descent import Place
from archline.checker.languages.support.syntax_trees import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

NONE = -1
WHOLE_FILE = -2
MODULE_TYPE = "type "  # before a name, as module types have a name space of their own

Kind = Literal["module", "alias", "open", "include"]

_PATHS = ("module_path", "extended_module_path", "module_type_path")
_BODIES = ("structure", "signature")
# The part of a module expression that has the same modules inside it.
_INNER_FIELDS = ("functor", "module", "body", "codomain", "module_type")
_TAKE_PATTERNS = ("let_binding", "fun_expression", "match_case", "method_definition")


class Binding(NamedTuple):
    """Each number is an offset. What it stands for is a path, or a body, or is not known."""

    start: int  # of the text in which it holds
    end: int
    kind: Kind
    name: str  # "" for `open` and `include`
    owner: int  # the start of the `struct` or `sig` that exports it, WHOLE_FILE or NONE
    path: int = NONE
    body: int = NONE  # the start of a `struct` or `sig`
    without: str = ""  # the modules that `with module M := …` takes out, with spaces between them


def declared_by(name: str, place: Place, file_end: int) -> Binding:
    """The binding of a module, a module type, a functor's parameter or `(module M)`."""
    declaration = place.node
    if declaration.type == "module_type_definition":
        binding = _item("module", MODULE_TYPE + name, place, file_end)
        return _standing_for(binding, declaration.child_by_field_name("body"))
    interface = declaration.child_by_field_name("module_type")
    if declaration.type != "module_binding":
        end = _end_of_pattern(place, file_end)
        return _standing_for(Binding(declaration.end_byte, end, "module", name, NONE), interface)

    body = declaration.child_by_field_name("body")
    kind: Kind = "alias" if body and body.type in _PATHS else "module"
    definition = place.parent or place
    binding = _item(kind, name, definition, file_end)
    if any(child.type == "rec" for child in definition.node.children[:4]):
        binding = binding._replace(start=definition.node.start_byte)
    if body is None or (interface and interface.type == "signature"):
        return _standing_for(binding, interface)
    return _standing_for(binding, body)


def opened_by(place: Place, file_end: int) -> Binding:
    """The binding of an `open` or an `include`."""
    statement = place.node
    kind: Kind = "open" if statement.type.startswith("open") else "include"
    module = statement.child_by_field_name("module") or statement.child_by_field_name("module_type")
    binding = _standing_for(_item(kind, "", place, file_end), module)
    return binding._replace(without=" ".join(_taken_out(module)))


def _taken_out(module: Node | None) -> Iterator[str]:
    while module and module.type in ("typed_module_expression", "module_type_constraint"):
        for constraint in module.named_children:
            parts = constraint.children
            if constraint.type == "constrain_module" and any(part.type == ":=" for part in parts):
                yield text_of(constraint.named_children[0])
        module = module.child_by_field_name("module_type")


def _item(kind: Kind, name: str, item: Place, file_end: int) -> Binding:
    start = item.node.end_byte
    if item.parent is None or item.parent.node.type in ("compilation_unit", "ERROR"):
        return Binding(start, file_end, kind, name, WHOLE_FILE)
    around = item.parent.node
    owner = around.start_byte if around.type in _BODIES else NONE
    return Binding(start, around.end_byte, kind, name, owner)


def _end_of_pattern(declaration: Place, file_end: int) -> int:
    """Where a parameter or a pattern's module goes out of scope."""
    inner = declaration
    around = declaration.parent
    if declaration.node.type == "package_pattern":
        while around and around.node.type not in _TAKE_PATTERNS:
            inner = around
            around = around.parent
        if around and around.node.type == "let_binding" and inner.node.type != "parameter":
            around = around.parent and around.parent.parent  # `let (module M) = m in …`
    if around is None or around.node.type == "ERROR":
        return file_end
    return around.node.end_byte


def _standing_for(binding: Binding, module: Node | None) -> Binding:
    while module:
        if module.type in _PATHS:
            return binding._replace(path=module.start_byte)
        if module.type in _BODIES:
            return binding._replace(body=module.start_byte)
        if module.type.startswith("parenthesized"):
            module = next(iter(module.named_children), None)
        else:
            module = next(filter(None, map(module.child_by_field_name, _INNER_FIELDS)), None)
    return binding
