"""Judging today's code and edges by the rules from before a change.

An error that only those give shows that the change has loosened them, whatever it edited.
"""

from collections.abc import Iterable, Iterator, Sequence

from archline.checker.model.diagram import Diagram
from archline.checker.model.findings import Finding
from archline.checker.project.change_context import ChangeContext
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.inputs import Inputs
from archline.checker.project.units import Units, kinds_with_units


def errors_of_former_rules(
    inputs: Inputs, change: ChangeContext, findings: Sequence[Finding]
) -> Iterator[Finding]:
    """Those that today's `findings` lack. Few changes give a reason to look for any."""
    still_wrong = set()
    for finding in findings:
        if finding.severity == "error" and not _asks_only_for_an_edge(finding):
            still_wrong.add(finding.place)
    for finding in _former_findings(inputs, change):
        if finding.amount and "node" in finding.subject.names:
            continue  # splitting a node is the remedy for its fan, and hides nothing
        old_path = change.renames.old_path(finding.place.file)
        setting = change.before.config.severity_of(finding.code.name, old_path)
        if (setting or finding.severity) == "error" and finding.place not in still_wrong:
            yield finding


def _asks_only_for_an_edge(finding: Finding) -> bool:
    return finding.fix.edit is not None and finding.blame.is_permitted


def _former_findings(inputs: Inputs, change: ChangeContext) -> Iterator[Finding]:
    held = []
    for checked in inputs.diagrams:
        old = change.diagram_before(checked.diagram)
        if old is None or checked.has_unusable_matrix:
            continue
        findings = list(_of_drawing(checked, old, change))
        findings += _of_opting_out(checked, inputs, change)
        findings += _of_kinds(checked, old)
        findings += _of_levels(checked, old, inputs)
        yield from (finding.in_diagram(checked.diagram.name) for finding in findings)
        if old.reconciles and checked.imports is not None:
            held.append((checked, old))
    if held or inputs.selection.boundaries or inputs.code_graphs:
        from archline.checker.engine.former_code import FormerCode  # most diagrams have no code

        code = FormerCode(inputs, change)
        for checked, old in held:
            yield from code.findings_under(checked, old)
        for graph in inputs.code_graphs:
            yield from code.findings_by_path(graph)
        if inputs.selection.boundaries:
            yield from code.findings_of_layers()


def _of_drawing(checked: CheckedDiagram, old: Diagram, change: ChangeContext) -> Iterable[Finding]:
    """What the old matrix says of today's edges, where the nodes or the matrix have changed."""
    path = change.before.matrices.path_for(old)
    matrix = change.before.matrices.get(path)
    if matrix is None:
        return ()
    graph = checked.graph
    has_same_nodes = old.graph.ids == graph.ids and old.graph.parents == graph.parents
    has_same_nodes = has_same_nodes and old.graph.field("tags") == graph.field("tags")
    if has_same_nodes and checked.matrix and checked.matrix.values == matrix.values:
        return ()
    from archline.checker.matrix.changes.redrawing import Redrawing
    from archline.checker.matrix.dependencies import Backing, DrawnEdges
    from archline.checker.project.former_diagram import FormerDiagram

    diagram = FormerDiagram(Redrawing(old, checked.diagram)).drawing()
    former = CheckedDiagram(diagram, checked.project, path, matrix, has_tree=False)
    assert former.applied_matrix is not None
    edges = DrawnEdges(diagram)
    if old.reconciles and checked.imports is not None:
        edges = DrawnEdges(diagram, Backing)  # the old rules judge the imports themselves
    # An edge that is required may be missing only because it leads to a new node.
    return filter(_blames_an_edge, former.applied_matrix.check(edges))


def _blames_an_edge(finding: Finding) -> bool:
    blame = finding.blame
    return bool(blame.dependency or blame.dependencies or blame.node)


def _of_opting_out(
    checked: CheckedDiagram, inputs: Inputs, change: ChangeContext
) -> Iterator[Finding]:
    """What every check would say of a diagram that has just become an illustration."""
    if checked.illustration is None:
        return
    old = inputs.earlier_version(checked.diagram)
    if old is None or change.before.matrices.is_illustration(old):
        return
    from archline.checker.rules.drawing import cycles, nodes

    new = checked.diagram
    diagram = Diagram(new.file, new.notation, new.document, new.place_of, new.name)
    opted_in = CheckedDiagram(diagram, checked.project, None, None, has_tree=False)
    yield from cycles.check(opted_in, lambda: old)
    yield from nodes.check_dangling(opted_in, lambda: old)


def _of_kinds(checked: CheckedDiagram, old: Diagram) -> Iterator[Finding]:
    """What a kind that no longer says where its units live would say of today's nodes."""
    names = {units.kind.name for units in checked.units}
    for kind in kinds_with_units(old):
        if kind.name not in names:
            from archline.checker.rules.binding.kinds import nodes_without_unit

            units = Units(kind, checked.graph, checked.claims, checked.project.tree)
            yield from nodes_without_unit(checked.diagram, units)


def _of_levels(checked: CheckedDiagram, old: Diagram, inputs: Inputs) -> Iterable[Finding]:
    """What a parent that the diagram no longer names, and that is still there, says of it."""
    new = checked.diagram
    parent = old.path_setting("parent")
    if parent is None or new.path_setting("parent") or not inputs.project.diagrams.find(parent):
        return ()
    from archline.checker.project.refinement import Levels
    from archline.checker.rules.drawing.levels import findings_of_levels

    def parent_of(diagram: Diagram) -> str | None:
        if diagram is new:
            return parent
        return diagram.path_setting("parent")

    return findings_of_levels(Levels([new], parent_of, inputs.project.diagrams.pick))
