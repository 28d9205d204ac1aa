"""`exhaustive`: each of some files must be in one of the rule's `layers`."""

from collections.abc import Iterable, Iterator
from typing import Any

from archline.canonical.base.errors import JsonPath
from archline.canonical.base.schema import JsonSchema, Mismatch, Shape
from archline.checker.constraints.stacks import layers_of
from archline.checker.matrix.constraint import Constraint
from archline.checker.matrix.dependencies import Breach, Dependencies, DrawnEdges
from archline.checker.matrix.judging.per_file import PerFileConstraint
from archline.checker.matrix.model import Entry
from archline.checker.matrix.selectors import Patterns
from archline.checker.model.codes import Code
from archline.checker.model.examples import edge_example, files_example
from archline.checker.model.findings import Finding

_BY_PATH = '"layers":[[{"path":"app/web"}],[{"path":"app/stock"}]],"exhaustive":[{"path":"app"}]'
_BY_ID = '{"rules":[{"id":"L","layers":[["web"],[%s]],"exhaustive":["*"]}]}'
_IN_LAYERS = "# app/web/page.py\n# app/stock/shelf.py\n"

UNLAYERED_FILE = Code(
    "SRC_UNLAYERED_FILE",
    "error",
    category="layers",
    lies_in="code",
    meaning="A rule's `exhaustive` matches a source file that is in none of its layers.",
    why="A file in no layer may import anything, so the layers would say less with each new one.",
    fix="Move the file into a layer, or give it a place in the rule's `layers`.",
    bad=files_example(_BY_PATH, f"{_IN_LAYERS}# app/misc.py\n"),
    good=files_example(_BY_PATH, _IN_LAYERS),
)
UNLAYERED_NODE = Code(
    "UNLAYERED_NODE",
    "error",
    category="layers",
    meaning="A rule's `exhaustive` matches a node that is in none of its layers.",
    why="A node in no layer may depend on anything.",
    fix="Give the node a place in the rule's `layers`.",
    bad=edge_example("orders", "stock", _BY_ID % '"orders"'),
    good=edge_example("orders", "stock", _BY_ID % '"orders","stock"'),
)


class _NeedsLayers(Shape):
    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        if "exhaustive" in value and "layers" not in value:
            yield Mismatch((*path, "exhaustive"), 'needs "layers" in the same rule')

    def keywords(self) -> JsonSchema:
        return {"dependentRequired": {"exhaustive": ["layers"]}}


class Exhaustive(PerFileConstraint):
    fields = {"exhaustive": Patterns("Each of these must be in one of the layers.", forbids=True)}
    conditions = (_NeedsLayers(),)
    needs_source = False

    def judged_by(self, rule: Entry) -> Iterable[int]:
        return self.finder.with_members().all_matches(rule.selectors("exhaustive"))

    def check(self, dependencies: Dependencies) -> Iterator[Finding]:
        code = dependencies.pick(for_edges=UNLAYERED_NODE, for_imports=UNLAYERED_FILE)
        for rule in filter(dependencies.are_complete_for, self.entries):
            unlayered = self._unlayered(rule)
            if isinstance(dependencies, DrawnEdges):
                unlayered -= dependencies.graph.containers
            for item in self.scope(rule, dependencies).judged(sorted(unlayered)):
                breach = Breach.of_rule(rule, code, f"{dependencies.names[item]} is in no layer")
                yield dependencies.finding_about(item, breach, "move it into a layer")

    def _unlayered(self, rule: Entry) -> set[int]:
        finder = self.finder.with_members()
        in_layers = [selector for layer in layers_of(rule) for selector in layer.selectors]
        unlayered: set[int] = set()
        for captures, selectors in finder.groups(rule.selectors("exhaustive")):
            items = set(finder.parts(selectors, captures))
            for values, alike in finder.groups(in_layers, captures):
                items.difference_update(finder.parts(alike, values))
            unlayered |= items
        return unlayered


CONSTRAINT: type[Constraint] = Exhaustive
