"""What is surely a mistake in a text diagram that never opted in.

Its author drew it for people, with the notation's shorthands and arrows that may mean anything.
"""

import re
from collections import Counter

from archline.canonical.base.cached import cached_property
from archline.checker.model.conventions import Conventions
from archline.checker.model.graph import Graph
from archline.checker.model.slips import Names, Slip

# The kinds of node between which an arrow is a dependency, and those that show it to be a story.
_PARTS = ("component", "package", "module")
_PEOPLE = ("person", "actor")
_STEP_OF_A_STORY = re.compile(
    r"""
    \W* \d\d? (?> \.\d+ )*+ [a-z]? (?: [.:)\]] (?! [.\d] ) | \s | $ )  # `2. pays`, `(2)`, `1.2`
    | \W* (?: returns? | responds? | response | repl(?:y|ies) ) \b  # the answer to another arrow
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SHORTEST_SURE_SWAP = 4  # `SQS` and `SSQ` may both be meant


class Illustration:
    def __init__(self, graph: Graph, conventions: Conventions) -> None:
        self._graph = graph
        self._conventions = conventions
        self._kinds: dict[int, str] = dict(graph.field("kind"))
        self._parts = {node for node, kind in self._kinds.items() if kind in _PARTS}

    @property
    def is_partly_unread(self) -> bool:
        return self._conventions.unread_text != ""

    @cached_property
    def implied(self) -> set[int]:
        """The nodes with no declaration that need none, or that an unread line may declare."""
        names = self._conventions.implied_ids | self._unread_words
        return {node for node in self._graph.undeclared if self._graph.ids[node] in names}

    @cached_property
    def slips(self) -> dict[int, str]:
        """The implied nodes whose names are slips, each with the id that was meant."""
        graph = self._graph
        slips: dict[int, str] = {}
        if not self.implied:
            return slips
        names = Names(graph.ids)
        for node in self.implied:
            for slip, name in names.resembling(graph.ids[node]):
                if self._is_meant(graph.index[name], node, slip):
                    slips[node] = name
                    break
        return slips

    @cached_property
    def dependencies(self) -> list[int]:
        """The edges that surely mean a dependency, so that a cycle of them is a mistake."""
        graph = self._graph
        conventions = self._conventions
        parts = self._parts
        if any(kind in _PEOPLE for kind in self._kinds.values()):
            parts = set()
        edges = []
        for edge, (source, target) in enumerate(graph.pairs()):
            if edge in graph.plain_links or edge in conventions.interactions:
                continue
            if source == target:
                continue  # a part that calls itself, or two classes as in `Result <|-- Result~T~`
            is_inheritance = conventions.is_class_diagram and edge in conventions.inheritance
            joins_parts = source in parts and target in parts
            if is_inheritance or (joins_parts and not self._is_step_of_a_story(edge)):
                edges.append(edge)
        return edges

    @property
    def successors(self) -> list[list[int]]:
        """What each node depends on by those edges."""
        successors: list[list[int]] = [[] for _ in self._graph.ids]
        for edge in self.dependencies:
            successors[self._graph.sources[edge]].append(self._graph.targets[edge])
        return successors

    def may_be_declared(self, name: str) -> bool:
        """Whether a line that was not understood has the name."""
        return name in self._unread_words

    def may_stand_alone(self, node: int) -> bool:
        """Whether a node may have no edge: outside a web of components, or in a linked box."""
        if not self._graph.edges or not self._is_component_diagram:
            return True
        return any(self._edge_counts[around] for around in self._graph.lineage(node))

    @cached_property
    def _is_component_diagram(self) -> bool:
        """Whether at least half of what it shows, apart from containers, are parts."""
        if self._conventions.is_class_diagram or "usecase" in self._kinds.values():
            return False
        others = self._kinds.keys() - self._parts - self._graph.containers
        return len(self._parts) >= max(len(others), 1)

    def _is_step_of_a_story(self, edge: int) -> bool:
        return _STEP_OF_A_STORY.match(self._graph.edges[edge].get("label", "")) is not None

    def _is_meant(self, other: int, node: int, slip: Slip) -> bool:
        """Whether `other` is what was meant where the implied `node` is written."""
        graph = self._graph
        if other in graph.undeclared and not self._is_usual_spelling(other, node, slip):
            return False
        if graph.ids[node].lstrip(".") == graph.ids[other].lstrip("."):
            return False  # PlantUML's `.Order`, where several packages have an `Order`
        if slip == Slip.SWAP:
            return len(graph.ids[node]) >= _SHORTEST_SURE_SWAP
        if self._conventions.is_class_diagram and other in graph.containers:
            return False  # the class `Order` of the package `orders`
        if slip == Slip.CASE and self._kinds.get(other) == "object":
            return False  # the class `Order` of the object `order`
        # An arrow between the two shows that their author tells them apart.
        return (node, other) not in self._pairs and (other, node) not in self._pairs

    def _is_usual_spelling(self, other: int, node: int, slip: Slip) -> bool:
        """Of two names that only arrows declare, the right one is used more, or else earlier."""
        if slip > Slip.CASE or self._kinds.get(other) != self._kinds.get(node):
            return False
        # One with no edge is used by a line such as `Invoice : total`.
        own_uses = self._edge_counts[node] or 1
        other_uses = self._edge_counts[other] or 1
        if other_uses == own_uses:
            return other < node
        return other_uses > own_uses

    @cached_property
    def _unread_words(self) -> set[str]:
        return set(re.findall(r"\w+", self._conventions.unread_text))

    @cached_property
    def _pairs(self) -> set[tuple[int, int]]:
        return set(self._graph.pairs())

    @cached_property
    def _edge_counts(self) -> Counter[int]:
        return Counter([*self._graph.sources, *self._graph.targets])
