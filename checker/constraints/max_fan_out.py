"""`maxFanOut`: the most other nodes that a node may depend on, or other files that a file may."""

from collections.abc import Sequence

from archline.canonical.base.schema import Count
from archline.checker.matrix.constraint import Constraint
from archline.checker.matrix.dependencies import Dependencies
from archline.checker.matrix.judging.fans import FanLimit
from archline.checker.model.codes import Code
from archline.checker.model.examples import edge_example, files_example

_BY_PATH = '"source":{"path":"app"},"maxFanOut":1'
_BY_ID = '{"rules":[{"id":"R1","source":"*","maxFanOut":1}]}'
_FILES = "# app/stock.py\n# app/orders.py\n%s# app/web.py\nfrom . import %s\n"
_WHY = (
    "What depends on many parts breaks when any of them changes, and what many depend on can "
    "hardly be changed at all."
)

TOO_COUPLED = Code(
    "SRC_TOO_COUPLED",
    "error",
    category="code",
    lies_in="code",
    meaning="A node or a file imports more others than a rule's `maxFanOut`, or is imported by "
    "more than its `maxFanIn`. In the baseline, that number may shrink and not grow.",
    why=_WHY,
    fix="Split it by its jobs, so that each part has fewer ties, or reach several through one.",
    bad=files_example(_BY_PATH, _FILES % ("", "orders, stock")),
    good=files_example(_BY_PATH, _FILES % ("from . import stock\n", "orders")),
)
TOO_MANY_EDGES = Code(
    "TOO_MANY_EDGES",
    "error",
    category="boundaries",
    meaning="In a diagram that is not held to the code, a node has edges to more others than a "
    "rule's `maxFanOut`, or from more than its `maxFanIn`.",
    why=_WHY,
    fix="Split the node by its jobs, or reach several others through one.",
    bad=edge_example("web", "stock", _BY_ID),
    good=edge_example("orders", "stock", _BY_ID),
)


class MaxFanOut(FanLimit):
    fields = {
        "maxFanOut": Count("The most other nodes that each node depends on, or files each file.")
    }
    for_edges = TOO_MANY_EDGES
    for_imports = TOO_COUPLED
    words = "depends on"
    remedy = "drop a dependency, split it by its jobs"

    def ends(self, dependencies: Dependencies) -> tuple[Sequence[int], Sequence[int]]:
        return dependencies.sources, dependencies.targets


CONSTRAINT: type[Constraint] = MaxFanOut
