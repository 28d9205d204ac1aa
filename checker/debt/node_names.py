"""The node ids in a finding's identity, and the same identity after a rename."""

from collections.abc import Mapping

from archline.checker.debt.identity import Identity
from archline.checker.model.findings import part_of_kind, split_part

_NODE_NAMES = ("from", "to", "node")  # in `about`
_KINDS_WITH_NODES = ("edge", "member", "via")
_ARROW = " -> "
_ABOUT_TWO_NODES = "OWNERSHIP_CONFLICT"  # its `node` is both ids, sorted, with a space between
_ABOUT_NO_NODE = "UML021_DANGLING_REFERENCE"  # its `node` is the fault, and another is a new one


def node_names(identity: Identity) -> set[str]:
    """Whatever in it may be the id of a node."""
    names: set[str] = set()
    for key, value in identity.about:
        if key == "node" and identity.code == _ABOUT_TWO_NODES:
            names.update(*_halves(value, " "))
        elif _names_a_node(identity, key):
            names.add(value)
    for kind, value in map(split_part, identity.parts):
        if _holds_nodes(identity, kind) and _ARROW in value:
            names.update(*_halves(value, _ARROW))
        elif _holds_nodes(identity, kind):
            names.add(value)
    return names


def with_new_ids(identity: Identity, new_ids: Mapping[str, str]) -> Identity:
    """The identity after those renames, which are listed by the old id."""
    about = []
    for key, value in identity.about:
        if key == "node" and identity.code == _ABOUT_TWO_NODES:
            value = " ".join(sorted(_renamed_halves(value, " ", new_ids)))
        elif _names_a_node(identity, key):
            value = new_ids.get(value, value)
        about.append((key, value))
    parts = set()
    for kind, value in map(split_part, identity.parts):
        if _holds_nodes(identity, kind):
            value = _ARROW.join(_renamed_halves(value, _ARROW, new_ids))
        parts.add(part_of_kind(kind, value))
    return Identity(identity.code, tuple(about), frozenset(parts), identity.amount)


def _names_a_node(identity: Identity, key: str) -> bool:
    return key in _NODE_NAMES and identity.code != _ABOUT_NO_NODE


def _holds_nodes(identity: Identity, kind: str) -> bool:
    """Whether its parts of that kind are ids or edges."""
    if kind:
        return kind in _KINDS_WITH_NODES
    return identity.file is None and not identity.gathers_files


def _halves(text: str, separator: str) -> list[tuple[str, str]]:
    """Each way to read the text as two ids. An id may hold the separator too."""
    pieces = text.split(separator)
    cuts = range(1, len(pieces))
    return [(separator.join(pieces[:cut]), separator.join(pieces[cut:])) for cut in cuts]


def _renamed_halves(text: str, separator: str, new_ids: Mapping[str, str]) -> list[str]:
    """The one id or the two that the text is, renamed. Just the text if none is renamed."""
    if text in new_ids:
        return [new_ids[text]]
    for halves in _halves(text, separator):
        if any(half in new_ids for half in halves):
            return [new_ids.get(half, half) for half in halves]
    return [text]
