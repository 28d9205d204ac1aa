"""The classes that Active Record's and Mongoid's associations name."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from archline.checker.languages.ruby.nodes import Call, literal_of

if TYPE_CHECKING:
    from tree_sitter import Node

_TO_ONE = ("belongs_to", "has_one", "embeds_one", "embedded_in")
_TO_MANY = ("has_many", "has_and_belongs_to_many", "embeds_many")
ASSOCIATIONS = (*_TO_ONE, *_TO_MANY)
# With one of these and no class's name, the association's own name says nothing of the class.
_REDIRECTING = ("polymorphic", "source", "anonymous_class", "serializer", "resource")


def class_named_by(
    call: Call, shared: dict[str, Node]
) -> tuple[Node, Literal["association", "plural_association"]] | None:
    """The symbol or string that names the class. `shared` has the options of a `with_options`."""
    options = shared | call.options()
    named = options.get("class_name") or options.get("source_type")
    if named:
        return (named, "association") if literal_of(named) else None
    if not call.arguments or not literal_of(call.arguments[0]):
        return None
    if any(option in options and options[option].type != "false" for option in _REDIRECTING):
        return None
    if call.method in _TO_MANY:
        return call.arguments[0], "plural_association"
    return call.arguments[0], "association"
