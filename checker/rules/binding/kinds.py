"""Kinds against their units: every unit has a node, and every node of the kind a unit."""

from collections.abc import Iterator

from archline.canonical.base.errors import InvalidInput, LimitExceeded
from archline.checker.files.globs import covered, is_glob
from archline.checker.files.paths import folders_above
from archline.checker.model.findings import Code, Finding
from archline.checker.project.checked_diagram import Case
from archline.checker.project.units import Kind, find_units, kinds_with_units
from archline.checker.rules.form.faults import LIMIT_EXCEEDED


def _example(roots: str, ref: str, *more_files: str) -> str:
    return f"""\
# shop.graph.json
{{"kinds":{{"service":{{"roots":["{roots}"],"marker":"main.go"}}}},
 "nodes":[{{"id":"billing","kind":"service","refs":["{ref}"]}}]}}
# services/billing/main.go
""" + "".join(f"# {file}\n" for file in more_files)


_SOUND = _example("services/*", "services/billing")

UNMAPPED = Code(
    "UNIT_UNMAPPED",
    "warning",
    meaning="A unit of a kind exists in the tree, and no node stands for it.",
    why="The code has grown a part that the diagram does not show.",
    fix="Add a node with a ref to the unit, or with its id if the kind has an `index`.",
    bad=_example("services/*", "services/billing", "services/refunds/main.go"),
    good=_SOUND,
)
MISMATCH = Code(
    "KIND_MISMATCH",
    "error",
    meaning="A node has a kind with units, and stands for none of them.",
    why="The diagram shows a service, a job or a table that the code does not have.",
    fix="Point the node's ref at a unit, change its kind, or remove it.",
    bad=_example("services/*", "lib/money", "lib/money/money.go"),
    good=_SOUND,
)
EMPTY = Code(
    "KIND_EMPTY",
    "error",
    meaning="A kind says where its units live, and none is found there.",
    why="A reader that sees nothing would report full coverage for ever.",
    fix="Correct the kind's `roots` and `marker`, or its `index` and `pattern`.",
    bad=_example("apps/*", "services/billing"),
    good=_SOUND,
)


def check(case: Case) -> Iterator[Finding]:
    for kind in kinds_with_units(case.diagram):
        try:
            units = find_units(kind, case.tree)
        except InvalidInput as error:
            case.coverage[kind.name] = {"mapped": 0, "total": 0}
            code = LIMIT_EXCEEDED if isinstance(error, LimitExceeded) else EMPTY
            message = f"the kind {kind.name} finds no unit: {error.cause}"
            help = "correct where the kind looks for its units"
            yield code.at(case.diagram.place_of(kind.path), message, {"kind": kind.name}, help)
        else:
            yield from _compare(case, kind, units)


def _compare(case: Case, kind: Kind, units: list[str]) -> Iterator[Finding]:
    graph, diagram = case.graph, case.diagram
    pairs = list(_by_ref(case, set(units)) if kind.by_path else _by_id(case, units))
    standing, mapped = {node for node, _ in pairs}, {unit for _, unit in pairs}
    case.coverage[kind.name] = {"mapped": len(mapped), "total": len(units)}
    link = "a ref to it" if kind.by_path else "that id"
    for unit in (unit or "." for unit in units if unit not in mapped):
        message = f"no node stands for the {kind.name} {unit}"
        evidence = {"kind": kind.name, "unit": unit}
        yield UNMAPPED.at(diagram.place_of(kind.path), message, evidence, f"add a node with {link}")
    for node, value in graph.field("kind"):
        if str(value) == kind.name and node not in standing:
            name, where = graph.ids[node], ", ".join(kind.watched())
            message = f"{name} has the kind {kind.name}, but stands for none of those in {where}"
            help = f"correct its {'refs' if kind.by_path else 'id'}, or change its kind"
            evidence = {"kind": kind.name, "node": name}
            yield MISMATCH.at(diagram.node_place(node), message, evidence, help)


def _by_ref(case: Case, units: set[str]) -> Iterator[tuple[int, str]]:
    """A ref stands for the innermost unit that it names or points into."""
    for resolved in case.resolved_refs:
        pattern = resolved.pattern
        for path in covered(pattern, case.tree.paths) if is_glob(pattern) else [pattern]:
            unit = next((p for p in (path, *folders_above(path)) if p in units), None)
            if unit is not None:
                yield resolved.ref.node, unit


def _by_id(case: Case, units: list[str]) -> Iterator[tuple[int, str]]:
    found = ((case.graph.index[unit], unit) for unit in units if unit in case.graph.index)
    return ((node, unit) for node, unit in found if node not in case.graph.undeclared)
