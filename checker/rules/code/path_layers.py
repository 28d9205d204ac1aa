"""`architectureRules.layerBoundaries`: layers by path, enforced with no diagram at all."""

from collections.abc import Iterator

from archline.canonical.base.wording import quote
from archline.checker.constraints.layers import UPWARD_IMPORT
from archline.checker.files.globs import any_covers, covered
from archline.checker.files.paths import joined
from archline.checker.languages.scanner import Import, Scan
from archline.checker.matrix import BOUNDARIES_FILE
from archline.checker.matrix.boundaries import Boundaries, PathLayer
from archline.checker.matrix.model import InvalidMatrix
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Fix
from archline.checker.project.imports import import_evidence, statements
from archline.checker.project.inputs import Inputs
from archline.checker.project.project import Project
from archline.checker.rules.code.scan_faults import findings_of_scan
from archline.checker.rules.form.matrices import invalid_matrix
from archline.checker.rules.matrix.unmatched import RULE_UNMATCHED
from archline.checker.rules.rule import Rule


def check(inputs: Inputs) -> Iterator[Finding]:
    if not inputs.selection.boundaries:
        return
    project = inputs.project
    try:
        boundaries = Boundaries(project.read(BOUNDARIES_FILE))
    except InvalidMatrix as invalid:
        yield from invalid_matrix(BOUNDARIES_FILE, invalid.errors)
        return
    for layer in boundaries.layers:
        yield from _unmatched_globs(layer, inputs)
    layer_of = _layer_of_each_file(boundaries, project)
    scan = _scan(boundaries, layer_of, project)
    yield from _faults_not_reported_for_a_diagram(scan, inputs)
    yield from _crossings(scan, layer_of, project)


def _unmatched_globs(layer: PathLayer, inputs: Inputs) -> Iterator[Finding]:
    for glob in layer.globs:
        if _files_under(glob, inputs.project):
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
        if inputs.change is not None and _files_under(glob, inputs.change.before):
            message = f"this change leaves {pattern} matching no file, which switches it off"
            finding = finding._replace(message=message, own_severity="error")
        yield finding


def _files_under(glob: str, project: Project) -> list[str]:
    return list(covered(joined("", glob), project.tree.paths))


def _layer_of_each_file(boundaries: Boundaries, project: Project) -> dict[str, PathLayer]:
    """A file that several layers cover is in the first."""
    layer_of: dict[str, PathLayer] = {}
    for layer in boundaries.layers:
        for glob in layer.globs:
            for path in _files_under(glob, project):
                layer_of.setdefault(path, layer)
    return layer_of


def _scan(boundaries: Boundaries, layer_of: dict[str, PathLayer], project: Project) -> Scan:
    scanner = project.scanner
    excluded = [joined("", glob) for glob in boundaries.excluded]
    paths = []
    for path in scanner.paths:
        if path in layer_of and scanner.zones.is_judged(path) and not any_covers(excluded, path):
            paths.append(path)
    return scanner.scan(paths)


def _faults_not_reported_for_a_diagram(scan: Scan, inputs: Inputs) -> Iterator[Finding]:
    reported = set()
    for checked in inputs.diagrams:
        if checked.imports is not None:
            for finding in findings_of_scan(checked.imports.reconciliation.scan):
                reported.add((finding.place, finding.message))
    for finding in findings_of_scan(scan):
        if (finding.place, finding.message) not in reported:
            yield finding


def _crossings(scan: Scan, layer_of: dict[str, PathLayer], project: Project) -> Iterator[Finding]:
    """The imports that lead into a layer that their own may not import from."""
    by_layers: dict[tuple[PathLayer, str], list[Import]] = {}
    for found in scan.imports:
        if found.kind != "file" or found.target not in layer_of:
            continue
        if found.type_only and project.config.ignore_type_only:
            continue
        layer = layer_of[found.source]
        other = layer_of[found.target].name
        if other in layer.cannot_import_from:
            by_layers.setdefault((layer, other), []).append(found)
    for (layer, other), imports in by_layers.items():
        for statement in statements(imports):
            yield Finding(
                UPWARD_IMPORT,
                statement.place,
                f"layer {layer.name} may not import from layer {other}",
                subject=Subject(file=statement.place.file, fromLayer=layer.name, toLayer=other),
                parts=frozenset(statement.files),
                fix=Fix(f"remove the import, or change the boundary at {layer.place}"),
                evidence={
                    "fromLayer": layer.name,
                    "toLayer": other,
                    "import": import_evidence(statement.first),
                },
                groupable=True,
            )


RULE: Rule = check
