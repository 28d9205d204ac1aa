"""Turning statements into a sketch's nodes and edges."""

import re
from itertools import product
from typing import NamedTuple

from archline.checker.model.place import Place
from archline.checker.notations.plantuml.arrows import Arrow
from archline.checker.notations.plantuml.declarations import CLASS_KINDS, ElementDeclaration
from archline.checker.notations.plantuml.name_tree import Element, NameTree
from archline.checker.notations.plantuml.names import QUOTED, WORD, bare_name, is_quoted, shape_of
from archline.checker.notations.text.sketch import Sketch

# `(A, B) .. C` ties C to the association between A and B, and so to both.
_ASSOCIATION = re.compile(rf"\(\s*+({QUOTED}|{WORD})\s*+,\s*+({QUOTED}|{WORD})\s*+\)")
_KINDS_IN_BOTH_DIALECTS = {"interface", "entity", "circle"}


class UnnamedBlock:
    """A `{` that opens no container, such as that of `together {`."""


class BlockEnd:
    """A `}`."""


class MemberLine(NamedTuple):
    """`Order : total()`, which mentions its class."""

    owner: str


class NamedNote(NamedTuple):
    """`note as N`. An arrow to it is no edge."""

    name: str


class SetSeparator(NamedTuple):
    """`set separator ::`, which says what joins a package's name to those inside it."""

    separator: str | None


Statement = (
    ElementDeclaration | Arrow | UnnamedBlock | BlockEnd | MemberLine | NamedNote | SetSeparator
)


class PlacedStatement(NamedTuple):
    statement: Statement
    place: Place


class _PendingNode(NamedTuple):
    """A declaration of an element, or else its first mention."""

    element: Element
    place: Place
    declaration: ElementDeclaration | None


class _PendingArrow(NamedTuple):
    left: Element
    right: Element
    place: Place
    arrow: Arrow


def build(sketch: Sketch, statements: list[PlacedStatement]) -> None:
    """Add the statements' nodes and edges to the sketch.

    All names are resolved before anything is added, since a late declaration can decide an id.
    """
    is_class_dialect = _is_class_dialect(statements)
    resolver = _NameResolver(is_class_dialect)
    for statement, place in statements:
        resolver.read(statement, place)
    resolver.names.assign_ids()
    for node in resolver.nodes:
        _add_node(sketch, node)
    for element, shape in resolver.shapes:
        sketch.nodes[element.id].setdefault("kind", shape)
    for left, right, place, arrow in resolver.arrows:
        sketch.add_arrow(
            left.id,
            right.id,
            place,
            arrow.label,
            points_right=arrow.points_right,
            points_left=arrow.points_left,
            is_inheritance=arrow.is_inheritance,
            is_step=arrow.is_step,
        )
    conventions = sketch.conventions
    conventions.is_class_diagram = is_class_dialect and not _shows_only_packages(sketch)
    if conventions.is_class_diagram:
        conventions.implied_ids.update(sketch.nodes)
    else:
        conventions.implied_ids.update(element.id for element in resolver.implied)


def _add_node(sketch: Sketch, node: _PendingNode) -> None:
    parent = node.element.container_id()
    if node.declaration is None:
        sketch.mention(node.element.id, node.place, parent)
        return
    sketch.declare(
        node.element.id,
        node.place,
        kind=node.declaration.kind,
        label=node.declaration.label,
        parent=parent,
        container=_is_container(node.declaration),
    )


def _shows_only_packages(sketch: Sketch) -> bool:
    """Whether it declares only containers, and each edge has one at an end."""
    containers = set()
    for id, node in sketch.nodes.items():
        if node.get("container"):
            containers.add(id)
        elif "declared" not in node:
            return False
    return all(edge["from"] in containers or edge["to"] in containers for edge in sketch.edges)


def _implies(arrow: Arrow, written: str, other_end: str) -> bool:
    """Whether the arrow is one of PlantUML's ways to declare the name at one of its ends."""
    if shape_of(written) or is_quoted(written) or arrow.has_socket:
        return True
    if shape_of(other_end) == "usecase":  # the actor of `User --> (Pay)`
        return True
    is_plain = not (arrow.points_right or arrow.points_left)
    return is_plain and shape_of(other_end) == "component"  # the interface of `[Shop] - HTTP`


class _NameResolver:
    """Finds the element for each name in the statements, and collects `nodes` and `arrows`."""

    def __init__(self, is_class_dialect: bool) -> None:
        self.names = NameTree(separator="." if is_class_dialect else None)
        self.nodes: list[_PendingNode] = []
        self.arrows: list[_PendingArrow] = []
        self.shapes: list[tuple[Element, str]] = []  # the kinds that the brackets of mentions give
        self.implied: list[Element] = []  # those that an arrow is enough to declare
        self._is_class_dialect = is_class_dialect
        self._outer_packages: list[Element] = []  # for each open brace, what was current before it

    def read(self, statement: Statement, place: Place) -> None:
        if isinstance(statement, Arrow):
            self._read_arrow(statement, place)
        elif isinstance(statement, ElementDeclaration):
            self._read_declaration(statement, place)
        elif isinstance(statement, UnnamedBlock):
            self._enter(self.names.current)
        elif isinstance(statement, BlockEnd):
            self.names.current = self._outer_packages.pop()
        elif isinstance(statement, MemberLine):
            self._mention(statement.owner, place)
        elif isinstance(statement, NamedNote):
            self.names.find(statement.name, in_any_package=False).is_note = True
        else:
            self.names.separator = statement.separator

    def _enter(self, package: Element) -> None:
        self._outer_packages.append(self.names.current)
        self.names.current = package

    def _read_declaration(self, declaration: ElementDeclaration, place: Place) -> None:
        element = self.names.current  # where the members of a container with no name go
        if declaration.name:
            is_local = declaration.kind in CLASS_KINDS or _is_container(declaration)
            element = self.names.find(declaration.name, in_any_package=not is_local)
            self.names.spell(element, declaration.name, declares=True)
            self.nodes.append(_PendingNode(element, place, declaration))
            for name in declaration.targets:
                target = self._mention(name, place)
                if target:
                    arrow = Arrow(
                        declaration.name,
                        name,
                        label="",
                        points_right=True,
                        points_left=False,
                        is_inheritance=declaration.kind != "map",
                    )
                    self.arrows.append(_PendingArrow(element, target, place, arrow))
        if declaration.opening == "{" and _is_container(declaration):
            self._enter(element)

    def _read_arrow(self, arrow: Arrow, place: Place) -> None:
        lefts = self._mention_end(arrow.left, place)
        rights = self._mention_end(arrow.right, place)
        if _implies(arrow, arrow.left, other_end=arrow.right):
            self.implied += lefts
        if _implies(arrow, arrow.right, other_end=arrow.left):
            self.implied += rights
        if not arrow.is_hidden:
            for left, right in product(lefts, rights):
                self.arrows.append(_PendingArrow(left, right, place, arrow))

    def _mention_end(self, written: str, place: Place) -> list[Element]:
        """The elements at one end of an arrow: none for a note, and two for an association."""
        names = [written]
        if self._is_class_dialect:
            association = _ASSOCIATION.fullmatch(written)
            if association:
                names = list(association.groups())
        elements = []
        for name in names:
            element = self._mention(name, place)
            if element:
                elements.append(element)
        return elements

    def _mention(self, written: str, place: Place) -> Element | None:
        """The element that a name means, or None for a note or an empty name."""
        name = self._without_member(bare_name(written))
        element = self.names.find(name, in_any_package=True)
        if element.is_note or not name:
            return None
        if element.spelling is None:
            self.names.spell(element, name, declares=False)
            self.nodes.append(_PendingNode(element, place, None))
        shape = shape_of(written)
        if shape:
            self.shapes.append((element, shape))
        return element

    def _without_member(self, name: str) -> str:
        """`Order` for `Order::total`, unless the `::` is part of a name or joins packages."""
        if not self._is_class_dialect or self.names.separator == "::":
            return name
        owner, _, _ = name.rpartition("::")
        if owner and not self.names.knows(name):
            return owner
        return name


def _is_container(declaration: ElementDeclaration) -> bool:
    return declaration.opening.startswith("{") and declaration.kind not in CLASS_KINDS


def _is_class_dialect(statements: list[PlacedStatement]) -> bool:
    """Whether the statements are in the class dialect, where a dot in a name means a package.

    PlantUML prefers that dialect to the one of components, so it is taken unless ruled out.
    """
    is_ruled_out = False
    for statement, _ in statements:
        if isinstance(statement, ElementDeclaration):
            if statement.kind in _KINDS_IN_BOTH_DIALECTS and not statement.opening:
                continue
            if statement.kind in CLASS_KINDS or statement.kind == "namespace":
                return True
            if not _is_container(statement):
                is_ruled_out = True
        elif isinstance(statement, Arrow) and _has_shaped_end(statement):
            is_ruled_out = True
    return not is_ruled_out


def _has_shaped_end(arrow: Arrow) -> bool:
    """Whether one of its ends is in brackets that only the component dialect has."""
    return any(
        shape_of(end) and not _ASSOCIATION.fullmatch(end) for end in (arrow.left, arrow.right)
    )
