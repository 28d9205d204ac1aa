"""`architectureRules.layerBoundaries`: layers by path, enforced with no diagram at all."""

from collections.abc import Iterator

from archline.canonical.base.wording import quote
from archline.checker.constraints.layers import UPWARD_IMPORT
from archline.checker.languages.resolution import Import
from archline.checker.languages.scanner import Scan
from archline.checker.matrix import BOUNDARIES_FILE
from archline.checker.matrix.boundaries import Boundaries, PathLayer
from archline.checker.matrix.model import InvalidMatrix
from archline.checker.matrix.on_files.file_names import FileNames
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Fix
from archline.checker.project.file_graph.code_graph import CodeGraph
from archline.checker.project.file_graph.layered_code import LayeredCode, files_under
from archline.checker.project.imports import import_evidence, statements
from archline.checker.project.inputs import Inputs
from archline.checker.project.project import Project
from archline.checker.rules.code.scan_faults import findings_of_scan
from archline.checker.rules.code.unjudged import nothing_judged, unread_languages
from archline.checker.rules.form.matrices import invalid_matrix
from archline.checker.rules.matrix.unmatched import RULE_UNMATCHED
from archline.checker.rules.rule import Rule


def check(inputs: Inputs) -> Iterator[Finding]:
    if not inputs.selection.boundaries:
        return
    project = inputs.project
    code = project.layered_code
    if code is None:
        yield from _errors_of_boundaries(project)
        return
    for layer in code.boundaries.layers:
        yield from _unmatched_globs(layer, inputs)
    yield from _faults_not_reported_for_a_diagram(code.account.scan, inputs)
    yield from _unjudged(code, project)
    yield from crossings(code, project)


def _errors_of_boundaries(project: Project) -> Iterator[Finding]:
    try:
        Boundaries(project.read(BOUNDARIES_FILE))
    except InvalidMatrix as invalid:
        yield from invalid_matrix(BOUNDARIES_FILE, invalid.errors)


def _unmatched_globs(layer: PathLayer, inputs: Inputs) -> Iterator[Finding]:
    for glob in layer.globs:
        if files_under(glob, inputs.project.scanner):
            continue
        pattern = f"{quote(glob)} in paths of layer {layer.name}"
        finding = Finding(
            RULE_UNMATCHED,
            layer.globs_place,
            f"{pattern} matches no file",
            subject=Subject(layer=layer.name, pattern=glob),
            fix=Fix("correct the pattern, or remove it"),
            evidence={"layer": layer.name, "pattern": glob},
        )
        if inputs.change is not None and files_under(glob, inputs.change.before.scanner):
            message = f"this change leaves {pattern} matching no file, which switches it off"
            finding = finding._replace(message=message, own_severity="error")
        yield finding


def _unjudged(code: LayeredCode, project: Project) -> Iterator[Finding]:
    """The languages that are not read, and the layers whose boundaries can refuse nothing."""
    names = {path: layer.name for path, layer in code.layer_of.items()}
    yield from unread_languages(project, code.account, "layer", names)
    busy = set(map(code.layer_of.get, code.account.meant))
    for layer in code.boundaries.layers:
        if layer in busy or not layer.cannot_import_from:
            continue
        paths = [path for path, owner in code.layer_of.items() if owner is layer]
        if paths:
            message = f"no file of layer {layer.name} is judged, so it can refuse no import"
            finding = nothing_judged(message, paths, code.account, "layer", layer.name)
            yield finding._replace(place=layer.globs_place)


def _faults_not_reported_for_a_diagram(scan: Scan, inputs: Inputs) -> Iterator[Finding]:
    reported = set()
    for checked in inputs.diagrams:
        if checked.imports is not None:
            for finding in findings_of_scan(checked.imports.reconciliation.scan):
                reported.add((finding.place, finding.message))
    for finding in findings_of_scan(scan):
        if (finding.place, finding.message) not in reported:
            yield finding


def crossings(code: LayeredCode, project: Project) -> Iterator[Finding]:
    """The imports that lead into a layer that their own may not import from."""
    tree = project.tree_names
    moved = FileNames((old, tree.numbers[new]) for old, new in code.moved_out.items())
    graph = CodeGraph(project, code.matrix, file_names=[tree.own, moved], settled=code.account)
    by_layers: dict[tuple[PathLayer, str], list[Import]] = {}
    for found in graph.refused_imports():
        reached = code.layer_reached_by(found)
        if reached is not None:
            by_layers.setdefault((code.layer_of[found.source], reached.name), []).append(found)
    # Baselines know these findings by their layers, so they are worded here.
    for (layer, other), imports in by_layers.items():
        for statement in statements(imports):
            yield Finding(
                UPWARD_IMPORT,
                statement.place,
                f"layer {layer.name} may not import from layer {other}",
                subject=Subject(file=statement.place.file, fromLayer=layer.name, toLayer=other),
                parts=statement.paths,
                fix=Fix(f"remove the import, or change the boundary at {layer.place}"),
                evidence={
                    "fromLayer": layer.name,
                    "toLayer": other,
                    "import": import_evidence(statement.first),
                },
                groupable=True,
            )


RULE: Rule = check
