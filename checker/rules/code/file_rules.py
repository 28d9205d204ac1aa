"""The rules that need no diagram, and the files that any rule on the graph of files missed."""

from collections.abc import Iterator

from archline.checker.languages.resolution import UnreadableFile
from archline.checker.languages.scanner import Scan
from archline.checker.model.findings import Finding
from archline.checker.model.fixes import Fix
from archline.checker.project.file_graph.blaming import at_added_imports
from archline.checker.project.file_graph.code_graph import CodeGraph
from archline.checker.project.inputs import Inputs
from archline.checker.project.project import Project
from archline.checker.rules.code._excesses import with_excesses_settled
from archline.checker.rules.code.scan_faults import findings_of_scan
from archline.checker.rules.code.unjudged import nothing_judged, unread_languages
from archline.checker.rules.rule import Rule


def check(inputs: Inputs) -> Iterator[Finding]:
    project = inputs.project
    graphs = [(graph.matrix.file, graph) for graph in inputs.code_graphs]
    for name, graph in graphs:
        findings = at_added_imports(graph.verdict, graph, inputs.change)
        for finding in with_excesses_settled(findings, graph, inputs):
            yield finding.in_diagram(name)
    for checked in inputs.diagrams:
        if checked.imports is not None and checked.code.file_graph is not None:
            graphs.append((checked.diagram.name, checked.code.file_graph))

    reported = set()
    for name, graph in graphs:
        for finding in (*_faults(graph, project), *_unread(graph, project), *_idle(graph, project)):
            if (finding.place, finding.message) not in reported:
                reported.add((finding.place, finding.message))
                yield finding.in_diagram(name)


def _faults(graph: CodeGraph, project: Project) -> Iterator[Finding]:
    """Those of a file that a diagram judges are left to it, whether or not it is in this run."""
    of_diagram = project.held_files & graph.reading.production
    spared = of_diagram | graph.reading.only_measured
    unresolved = [found for found in graph.scan.imports if found.kind == "unresolved"]
    imports = [found for found in unresolved if found.source not in spared]
    unreadable = []
    for file in graph.scan.unreadable:
        is_manifest = file.path not in graph.account.meant
        if file.path not in spared and not (is_manifest and of_diagram):
            unreadable.append(file)
    reported = of_diagram.union(file.path for file in unreadable)
    for path in sorted(_uncounted(graph) - reported):
        unreadable.append(UnreadableFile(path, 1, "it cannot be read as text, to count its lines"))
    return findings_of_scan(Scan(imports, unreadable))


def _uncounted(graph: CodeGraph) -> set[str]:
    uncounted: set[str] = set()
    for rule, paths in graph.reading.measured.items():
        if "maxLines" in rule.values:
            uncounted.update(path for path in paths if graph.line_count(path) is None)
    return uncounted


def _unread(graph: CodeGraph, project: Project) -> Iterator[Finding]:
    rules: dict[str, str] = {}
    for rule, paths in graph.reading.about.items():
        paths = paths - graph.reading.only_measured
        for path in paths.difference(project.held_files, graph.account.scanned):
            rules.setdefault(path, rule.name)
    if graph.nodes is None and rules:
        yield from unread_languages(project, graph.account, "rule", rules, only_owned=True)


def _idle(graph: CodeGraph, project: Project) -> Iterator[Finding]:
    """The rules by path that are about some source files, and judge none of them."""
    zones = project.scanner.zones
    for rule, paths in graph.reading.about.items():
        if rule.names_nodes or any(graph.reading.is_judged(path, rule) for path in paths):
            continue
        if graph.measured(rule) or any(selector.is_optional for selector in rule.sources):
            continue
        left_out = [path for path in paths if path not in graph.account.meant]
        if left_out and not all(map(zones.is_excluded, left_out)):
            message = f"no file of {rule} is in its zones, so it can refuse no import"
            finding = nothing_judged(message, sorted(left_out), graph.account, "rule", rule.name)
            advice = Fix('to have them judged, give the rule "zones"')
            yield finding._replace(place=rule.place(), fix=advice)


RULE: Rule = check
