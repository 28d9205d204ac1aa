"""Finding the import that a change adds to a chain or a cycle."""

from collections import Counter
from collections.abc import Iterator, Sequence

from archline.checker.matrix.judging.route import Route
from archline.checker.model.findings import Finding
from archline.checker.project.change_context import ChangeContext
from archline.checker.project.file_graph.code_graph import CodeGraph


def at_added_imports(
    findings: Sequence[Finding], graph: CodeGraph, change: ChangeContext | None
) -> list[Finding]:
    """The findings, with each chain and cycle shown at such an import, if it has one.

    One import may lead on to many chains. They become one finding, with the parts of them all.
    """
    routes = [each.focus_on for each in findings if isinstance(each.focus_on, Route)]
    if change is None or not routes:
        return list(findings)
    added: set[int] = set()
    for path in change.touched:
        steps = graph.steps_of(path)
        if steps and any(route.has_any(steps) for route in routes):
            added.update(added_by(path, graph, change))
    reported = set(routes)
    parts: dict[Route, set[str]] = {}
    for finding in findings:
        if isinstance(finding.focus_on, Route):
            cause = finding.focus_on.cause(added)
            if cause not in reported:  # as another stack has a finding just like it
                cause = finding.focus_on
            parts.setdefault(cause, set()).update(finding.parts)
    blamed = []
    for finding in findings:
        route = finding.focus_on
        if not isinstance(route, Route):
            blamed.append(finding)
        elif route in parts:
            blamed.append(route.blamed(finding._replace(parts=frozenset(parts[route])), added))
    return blamed


def added_by(path: str, graph: CodeGraph, change: ChangeContext) -> Iterator[int]:
    """The dependencies that the file did not have before the change."""
    before = change.before
    old_path = change.renames.old_path(path)
    old_imports = before.scanner.imports_of(old_path) if before.tree.has(old_path) else ()
    had: Counter[tuple[str, bool, bool]] = Counter()
    for old in old_imports:
        target = change.renames.new_path(old.target)
        had[target, old.type_only, before.scanner.is_deferred(old)] += 1
    for step in graph.steps_of(path):
        found = graph.imports[step]
        key = (found.target, found.type_only, graph.is_deferred(step))
        if had[key]:
            had[key] -= 1  # so that a second import of the same file is added
        else:
            yield step
