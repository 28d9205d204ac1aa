"""The shape of a matrix, and reading one. A matrix with any fault is refused whole."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import InvalidInput, JsonPath
from archline.canonical.base.schema import (
    Choice,
    JsonSchema,
    ListOf,
    Mismatch,
    NeedsOneOf,
    NonEmptyString,
    Shape,
    String,
    Table,
)
from archline.canonical.jsontext.parsed import ParsedJson
from archline.checker.matrix.applied import AppliedMatrix
from archline.checker.matrix.constraint import Constraint
from archline.checker.matrix.finder import Finder, NodeFiles
from archline.checker.matrix.model import Entry, InvalidMatrix, Matrix, SelectorUse
from archline.checker.matrix.nodes import NodeFinder
from archline.checker.matrix.selectors import (
    NODE_KINDS,
    SELECTOR_OBJECT,
    Selector,
    one_or_more,
    selectors_in,
)
from archline.checker.model.diagram import Diagram
from archline.checker.model.graph import Graph

if TYPE_CHECKING:
    from archline.checker.matrix.changes.comparison import MatrixComparison

LineOf = Callable[[JsonPath], int | None]

_LAYER_FIELDS = {"name": NonEmptyString()}
_RULE_FIELDS = {
    "id": NonEmptyString("Unique. Findings cite it."),
    "source": one_or_more("The nodes or files whose dependencies this rule judges.", forbids=True),
    "reason": String("Shown with each finding."),
    "adr": NonEmptyString("The decision record behind this rule."),
}
_LIMIT_FIELDS = {
    "id": NonEmptyString("Unique. Findings cite it."),
    "edgeKind": NonEmptyString("The kind of the edges that count."),
    "reason": NonEmptyString("Shown with each finding."),
}


class MatrixFormat:
    """What a matrix may hold, given the kinds of constraint that there are, by their names.

    A matrix that needs only the `commonest` is read without importing the others, which the row
    "hook, that graph staged" needs.
    """

    def __init__(self, kinds: Mapping[str, type[Constraint]], commonest: Iterable[str]) -> None:
        self._kinds = kinds
        self._simple = _Grammar([kinds[name] for name in commonest])

    @cached_property
    def _whole(self) -> "_Grammar":
        return _Grammar(list(self._kinds.values()))

    @property
    def kinds(self) -> list[type[Constraint]]:
        return self._whole.kinds

    def read(self, file: str, data: bytes) -> Matrix:
        """Raises `InvalidMatrix`."""
        try:
            parsed = ParsedJson(data, comments=True)
        except InvalidInput as error:
            raise InvalidMatrix([error]) from None
        return self.build(file, parsed.value, parsed.line_of)

    def build(self, file: str, value: Any, line_of: LineOf) -> Matrix:
        """The same, from JSON that is parsed already."""
        has_limits = isinstance(value, Mapping) and "limits" in value
        if not has_limits and not any(self._simple.shape.mismatches(value)):
            matrix = self._simple.matrix(file, value, line_of)
            if all(use.selector.is_bare for use in matrix.uses):
                matrix.is_simple = True
                return matrix
        from archline.checker.matrix.sense import faults_of_sense

        require_shape(self._whole.shape, value, line_of)
        matrix = self._whole.matrix(file, value, line_of)
        _raise_any(faults_of_sense(matrix, self.kinds), line_of)
        return matrix

    def apply(self, matrix: Matrix, finder: Finder) -> AppliedMatrix:
        if matrix.is_simple:
            return AppliedMatrix(matrix, finder, self._simple.kinds)
        return AppliedMatrix(matrix, finder, self.kinds)

    def names_a_node(self, matrix: Matrix, graph: Graph) -> bool:
        """Whether one of its selectors matches a node. A bare `*` would match any diagram's."""
        finder = NodeFinder(graph)
        for use in matrix.uses:
            selector = use.selector
            if (
                selector.kind in NODE_KINDS
                and selector.text.strip("*")
                and finder.has_node_of(selector)
            ):
                return True
        return False

    def compare(
        self,
        old: Matrix,
        new: Matrix,
        before: Diagram,
        after: Diagram,
        *,
        counts_types: bool,
        files: Callable[[], NodeFiles] | None = None,
        old_files: Callable[[], NodeFiles] | None = None,
    ) -> "MatrixComparison":
        """`before` and `after` are the diagram's versions. `counts_types` is the config's word.

        With the `files` of its nodes, a rule by path can uphold what one by id did. `old_files` are
        those of `before`.
        """
        # Most commits change no matrix.
        from archline.checker.matrix.changes.comparison import MatrixComparison
        from archline.checker.matrix.changes.redrawing import FilesOfNodes, Redrawing

        redrawing = Redrawing(before, after)
        both = FilesOfNodes(before=old_files, after=files)
        return MatrixComparison(
            old, new, redrawing, self.kinds, config_counts_types=counts_types, files=both
        )

    def json_schema(self) -> JsonSchema:
        selector = {"anyOf": [NonEmptyString().json_schema(), SELECTOR_OBJECT.json_schema()]}
        return {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": "archline dependency matrix",
            "allowComments": True,
            "allowTrailingCommas": True,
            **self._whole.shape.json_schema(),
            "$defs": {"selector": selector},
        }

    def fields_by_owner(self) -> dict[str, Mapping[str, Shape]]:
        """Every key that a rule, a selector and the matrix itself may have."""
        return {
            "a rule": self._whole.rule.fields,
            "a selector": SELECTOR_OBJECT.fields,
            "the matrix": self._whole.shape.fields,
        }


class _Grammar:
    """The shape of a matrix with some kinds of constraint."""

    def __init__(self, kinds: list[type[Constraint]]) -> None:
        self.kinds = kinds
        self.layer = self._entry_shape("layers", _LAYER_FIELDS, required=["name", "members"])
        self.rule = self._entry_shape("rules", _RULE_FIELDS, required=["id"])
        some_limit = NeedsOneOf(list(self._constraint_fields("limits")))
        limit = self._entry_shape("limits", _LIMIT_FIELDS, ["id", "edgeKind"], [some_limit])
        default = Choice(["allow", "deny"], "The verdict on an edge that no rule allows or denies.")
        order_of_layers = "Top first. No edge may lead from a lower layer to a higher one."
        fields = {
            "$schema": String("Where an editor finds the JSON Schema."),
            "default": default,
            "layers": ListOf(self.layer, order_of_layers),
            "rules": ListOf(self.rule, "What may depend on what.", unique="id"),
            "limits": ListOf(limit, "Caps on the drawn edges of a kind.", unique="id"),
        }
        for kind in kinds:
            fields.update(kind.matrix_fields)
        self.shape = Table(fields)

    def matrix(self, file: str, value: Any, line_of: LineOf) -> Matrix:
        """Of a value that has the shape."""
        matrix = Matrix(file, value, line_of)
        for rule in matrix.rules:
            rule.uses = _uses_in(rule, self.rule, file)
            is_qualified = any(kind.qualifies(rule) for kind in self.kinds)
            rule.classify(rule.uses, is_qualified=is_qualified)
        stack = []
        for layer in matrix.layers:
            layer.uses = _uses_in(layer, self.layer, file)
            stack += layer.uses
        for layer in matrix.layers:  # which are judged together
            layer.classify(stack, is_qualified=False)
        return matrix

    def _entry_shape(
        self,
        section: str,
        shared_fields: Mapping[str, Shape],
        required: list[str],
        shared_conditions: Iterable[Shape] = (),
    ) -> Table:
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


def _uses_in(entry: Entry, shape: Shape, file: str) -> list[SelectorUse]:
    uses: list[SelectorUse] = []
    for keys, written, forbids in selectors_in(shape, entry.values, ()):
        use = SelectorUse(Selector(written, file), entry, keys, forbids=forbids)
        uses += use.and_those_left_out()
    return uses


def require_shape(shape: Shape, value: object, line_of: LineOf, path: JsonPath = ()) -> None:
    """Raises `InvalidMatrix` with every fault of the value, each with its line."""
    _raise_any(shape.mismatches(value, path), line_of)


def _raise_any(mismatches: Iterable[Mismatch], line_of: LineOf) -> None:
    errors = []
    for mismatch in mismatches:
        error = mismatch.as_error("the matrix")
        error.line = line_of(mismatch.path)
        errors.append(error)
    if errors:
        raise InvalidMatrix(errors)
