"""The shape of a matrix, and reading one. A matrix with any fault is refused whole."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from archline.canonical.base.errors import InvalidInput, JsonPath
from archline.canonical.base.schema import (
    Choice,
    JsonSchema,
    ListOf,
    NeedsOneOf,
    NonEmptyString,
    Shape,
    String,
    Table,
)
from archline.canonical.jsontext.parsed import ParsedJson
from archline.checker.matrix.applied import AppliedMatrix
from archline.checker.matrix.constraint import Constraint, Patterns
from archline.checker.matrix.model import Entry, InvalidMatrix, Matrix
from archline.checker.matrix.nodes import NodeFinder
from archline.checker.model.diagram import Diagram
from archline.checker.model.graph import Graph
from archline.checker.model.place import Place

if TYPE_CHECKING:
    from archline.checker.matrix.comparison import MatrixComparison

_LAYER_FIELDS = {"name": NonEmptyString()}
_RULE_FIELDS = {
    "id": NonEmptyString("Unique. Findings cite it."),
    "source": NonEmptyString("A pattern for the nodes whose dependencies this rule judges."),
    "reason": String("Shown with each finding."),
    "adr": NonEmptyString("The decision record behind this rule."),
    "typeOnly": Choice(["count", "ignore"], "Whether type-only imports count."),
}
_LIMIT_FIELDS = {
    "id": NonEmptyString("Unique. Findings cite it."),
    "edgeKind": NonEmptyString("The kind of the edges that count."),
    "reason": NonEmptyString("Shown with each finding."),
}


class PatternUse:
    """A pattern for nodes, and where an entry has it. A rule's missing `source` is None.

    `forbids` says that more gets through once the pattern matches nothing.
    """

    def __init__(self, pattern: str | None, entry: Entry, keys: JsonPath, forbids: bool) -> None:
        self.pattern = pattern
        self.entry = entry
        self.key = keys[0]
        self.forbids = forbids
        self.path: JsonPath = (*entry.path, *keys)
        self._keys = keys

    @property
    def place(self) -> Place:
        return self.entry.place(*self._keys)


class MatrixFormat:
    """What a matrix may hold, given the kinds of constraint that there are."""

    def __init__(self, kinds: Iterable[type[Constraint]]) -> None:
        self.kinds = list(kinds)

    def read(self, file: str, data: bytes) -> Matrix:
        """Raises `InvalidMatrix`."""
        try:
            parsed = ParsedJson(data, comments=True)
        except InvalidInput as error:
            raise InvalidMatrix([error]) from None
        return self.build(file, parsed.value, parsed.line_of)

    def build(self, file: str, value: Any, line_of: Callable[[JsonPath], int | None]) -> Matrix:
        """The same, from JSON that is parsed already."""
        require_shape(self._shape(), value, line_of)
        return Matrix(file, value, line_of)

    def apply(self, matrix: Matrix, graph: Graph, *, with_members: bool) -> AppliedMatrix:
        """With `with_members`, a pattern for a container matches all that is in it too."""
        return AppliedMatrix(matrix, NodeFinder(graph, with_members=with_members), self.kinds)

    def names_a_node(self, matrix: Matrix, graph: Graph) -> bool:
        """Whether one of its patterns matches a node. A bare `*` would match any diagram's."""
        finder = NodeFinder(graph)
        for use in self.pattern_uses(matrix):
            if use.pattern and use.pattern.strip("*") and finder.find(use.pattern):
                return True
        return False

    def compare(
        self, old: Matrix, new: Matrix, before: Diagram, after: Diagram, *, counts_types: bool
    ) -> "MatrixComparison":
        """`before` and `after` are the diagram's versions. `counts_types` is the config's word."""
        # Most commits change no matrix.
        from archline.checker.matrix.comparison import MatrixComparison
        from archline.checker.matrix.redrawing import Redrawing

        redrawing = Redrawing(before, after)
        return MatrixComparison(old, new, redrawing, self.kinds, config_counts_types=counts_types)

    def json_schema(self) -> JsonSchema:
        return {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": "archline dependency matrix",
            "allowComments": True,
            "allowTrailingCommas": True,
            **self._shape().json_schema(),
        }

    def pattern_uses(self, matrix: Matrix) -> Iterator[PatternUse]:
        """Every pattern for nodes in the matrix."""
        for section, entries in matrix.sections.items():
            fields = self._constraint_fields(section)
            for entry in entries:
                if section == "rules":
                    yield PatternUse(entry.source, entry, ("source",), forbids=True)
                for key, shape in fields.items():
                    if isinstance(shape, Patterns):
                        for position, pattern in enumerate(entry.patterns(key)):
                            yield PatternUse(pattern, entry, (key, position), shape.forbids)

    def _shape(self) -> Shape:
        layer = self._entry_shape("layers", _LAYER_FIELDS, required=["name", "members"])
        rule = self._entry_shape("rules", _RULE_FIELDS, required=["id"])
        some_limit = NeedsOneOf(list(self._constraint_fields("limits")))
        limit = self._entry_shape("limits", _LIMIT_FIELDS, ["id", "edgeKind"], [some_limit])
        default = Choice(["allow", "deny"], "The verdict on an edge that no rule allows or denies.")
        order_of_layers = "Top first. No edge may lead from a lower layer to a higher one."
        return Table(
            {
                "$schema": String(),
                "default": default,
                "layers": ListOf(layer, order_of_layers),
                "rules": ListOf(rule, unique="id"),
                "limits": ListOf(limit, unique="id"),
            }
        )

    def _entry_shape(
        self,
        section: str,
        shared_fields: Mapping[str, Shape],
        required: list[str],
        shared_conditions: Iterable[Shape] = (),
    ) -> Shape:
        conditions = list(shared_conditions)
        for kind in self.kinds:
            if kind.section == section:
                conditions += kind.conditions
        fields = {**shared_fields, **self._constraint_fields(section)}
        return Table(fields, required=required, conditions=conditions)

    def _constraint_fields(self, section: str) -> dict[str, Shape]:
        fields: dict[str, Shape] = {}
        for kind in self.kinds:
            if kind.section == section:
                fields.update(kind.fields)
        return fields


def require_shape(
    shape: Shape, value: object, line_of: Callable[[JsonPath], int | None], path: JsonPath = ()
) -> None:
    """Raises `InvalidMatrix` with every fault of the value, each with its line."""
    errors = []
    for mismatch in shape.mismatches(value, path):
        error = mismatch.as_error("the matrix")
        error.line = line_of(mismatch.path)
        errors.append(error)
    if errors:
        raise InvalidMatrix(errors)
