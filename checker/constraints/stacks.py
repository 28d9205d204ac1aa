"""A rule's `layers`: a stack of its own, in which nothing may depend on a higher layer.

The matrix's own `layers` are such a stack too, where they do more than name nodes.
"""

from collections.abc import Iterator, Mapping, Sequence, Set
from typing import Any, NamedTuple

from archline.canonical.base.errors import JsonPath
from archline.canonical.base.schema import JsonSchema, ListOf, Mismatch, Shape, Table
from archline.checker.constraints.layers import UPWARD_EDGE, UPWARD_IMPORT, breach_between
from archline.checker.matrix.constraint import Constraint
from archline.checker.matrix.dependencies import Breach, Dependencies
from archline.checker.matrix.finder import Finder, Parts
from archline.checker.matrix.judging.ban import Ban
from archline.checker.matrix.judging.bans import BanConstraint
from archline.checker.matrix.model import Entry, Matrix
from archline.checker.matrix.selectors import (
    NO_CAPTURES,
    Captures,
    Either,
    OneSelector,
    Patterns,
    Selector,
)

_NOT_BESIDE_LAYERS = ("source", "allow", "deny")


class Layer(NamedTuple):
    entry: Entry
    selectors: list[Selector]
    is_independent: bool = False


def layers_of(rule: Entry) -> list[Layer]:
    """Top first."""
    layers = []
    for position, written in enumerate(rule.values["layers"]):
        is_independent = isinstance(written, Mapping) and "independent" in written
        layers.append(Layer(rule, rule.selectors("layers", position), is_independent))
    return layers


class _Independent(Table):
    def accepts(self, value: Any) -> bool:
        """Also one with a slip in that word, to be told of it."""
        if not isinstance(value, Mapping):
            return False
        return any(key.lower().startswith("indep") for key in value)


class _StandsAlone(Shape):
    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        for key in _NOT_BESIDE_LAYERS:
            if "layers" in value and key in value:
                yield Mismatch((*path, key), 'cannot stand beside "layers"; make two rules')

    def keywords(self) -> JsonSchema:
        others = [{"required": [key]} for key in _NOT_BESIDE_LAYERS]
        return {"if": {"required": ["layers"]}, "then": {"not": {"anyOf": others}}}


class _LayerBan(Ban):
    """`layer_of` has the layer of each item of the stack."""

    def __init__(self, layer: Layer, captures: Captures, sources: Parts, targets: Parts) -> None:
        super().__init__(layer.entry, captures, sources, targets)
        self.layer_of: Mapping[int, Layer] = {}

    @property
    def stops(self) -> Set[int]:
        return self.layer_of.keys()


_LAYER = Either(
    _Independent(
        {"independent": Patterns("Its parts may not depend on each other.", forbids=True)},
        required=["independent"],
    ),
    Patterns("", forbids=True),
    OneSelector(forbids=True),
    expected='a list of one or more selectors, or {"independent": [selectors]}',
)


class Stacks(BanConstraint):
    fields = {
        "layers": ListOf(
            _LAYER,
            "In place of source: a stack, top first. Nothing may depend on a higher layer.",
            expected="a list of one or more layers",
            may_be_empty=False,
        )
    }
    conditions = (_StandsAlone(),)

    def __init__(self, matrix: Matrix, finder: Finder, others: Sequence[Constraint] = ()) -> None:
        super().__init__(matrix, finder, others)
        self.entries += filter(finder.serves, matrix.layers[:1])  # which stands for them all

    def is_left_to_nodes(self, rule: Entry) -> bool:
        return rule.noun == "layer" and rule.is_plain

    def judged_by(self, rule: Entry) -> Set[int]:
        items: set[int] = set()
        for layer in self._layers(rule):
            items |= self.finder.with_members().all_matches(layer.selectors)
        return items

    def targets_of(self, rule: Entry) -> Set[int]:
        return self.judged_by(rule)

    def bans_of(self, rule: Entry) -> Iterator[Ban]:
        layers = self._layers(rule)
        capturing = [each for layer in layers for each in layer.selectors if each.captures]
        stacks = [captures for captures, _ in self.finder.groups(capturing)]
        for captures in stacks or [NO_CAPTURES]:
            yield from self._bans_of_stack(layers, captures)

    def breach_of(
        self, ban: Ban, dependencies: Dependencies, source: int, target: int, through: str = ""
    ) -> Breach:
        assert isinstance(ban, _LayerBan)
        lower = ban.layer_of[source]
        higher = ban.layer_of[target]
        names = (ban.sources[source], ban.name_of(target))
        if ban.rule.noun == "layer":
            return breach_between(dependencies, names, lower.entry, higher.entry)
        relation = "the higher layer" if higher is not lower else "its independent sibling"
        return Breach.of_rule(
            ban.rule,
            dependencies.pick(for_edges=UPWARD_EDGE, for_imports=UPWARD_IMPORT),
            f"{names[0]} may not depend on {relation} {names[1]}{through}",
            {"fromLayer": names[0], "toLayer": names[1]},
        )

    def _layers(self, rule: Entry) -> list[Layer]:
        if rule.noun == "layer":
            return [Layer(each, each.selectors("members")) for each in self.matrix.layers]
        return layers_of(rule)

    def _bans_of_stack(self, layers: list[Layer], captures: Captures) -> list[_LayerBan]:
        finder = self.finder.with_members()
        bans = []
        higher: Parts = {}
        layer_of: dict[int, Layer] = {}
        for layer in layers:
            parts = finder.parts(layer.selectors, captures, whole=layer.is_independent)
            members = {item: part for item, part in parts.items() if item not in higher}
            layer_of.update(dict.fromkeys(members, layer))
            if higher:
                bans.append(_LayerBan(layer, captures, members, higher))
            if layer.is_independent:
                bans.append(_LayerBan(layer, captures, members, members))
            higher = higher | members
        for ban in bans:
            ban.layer_of = layer_of
        return bans


CONSTRAINT: type[Constraint] = Stacks
