"""The records that a ref, a selector or a layer's glob hides while it matches nothing."""

from collections.abc import Iterator

from archline.checker.debt.baseline import readable_baseline
from archline.checker.debt.identity import Identity
from archline.checker.matrix import BOUNDARIES_FILE
from archline.checker.model.findings import split_part
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.past import Survey
from archline.checker.project.reconciliation import Reconciliation

_REF_UNRESOLVED = "REF_UNRESOLVED"
_RULE_UNMATCHED = "RULE_UNMATCHED"
_IMPORT_CYCLE = "SRC_CYCLE"


class StaleRefs:
    def __init__(self, survey: Survey) -> None:
        self._project = survey.project
        # Both by the diagram's file.
        self._nodes: dict[str, set[str]] = {}  # those with such a ref, and their containers
        self._code: dict[str, list[Reconciliation]] = {}
        for checked in survey.diagrams:
            graph = checked.graph
            file = checked.diagram.file
            for node in _nodes_in_doubt(checked):
                self._nodes.setdefault(file, set()).update(graph.names(graph.lineage(node)))
            if checked.unresolved_refs and checked.imports is not None:
                self._code.setdefault(file, []).append(checked.imports.reconciliation)
        self._layers: set[str] = set()
        self._rules: set[tuple[str, str]] = set()  # with an idle selector, by their matrix's file
        for finding in survey.raised:
            about = finding.subject.names
            if finding.code.name != _RULE_UNMATCHED:
                continue
            if finding.owner == BOUNDARIES_FILE:
                self._layers.add(about.get("layer", ""))
            elif about.keys() == {"rule", "pattern"}:
                self._rules.add((finding.owner, about["rule"]))

    def hide(self, identity: Identity) -> bool:
        """Whether that finding may come back once the refs and globs are corrected."""
        about = dict(identity.about)
        if "fromLayer" in about and identity.owner == BOUNDARIES_FILE:
            return self._hide_crossing(identity, about["fromLayer"], about.get("toLayer", ""))
        if identity.code != _RULE_UNMATCHED and (identity.owner, about.get("rule")) in self._rules:
            return True
        if about.get("limit") == "maxLines" and self._has_idle_line_limit(identity.owner):
            return True
        nodes = self._nodes.get(identity.diagram)
        code = self._project.codes.get(identity.code)
        if not nodes or code is None or not code.is_about_binding or code.name == _REF_UNRESOLVED:
            return False
        if "via" in about:
            return True  # the chain may lead through any node
        if identity.amount and identity.file is None:
            return True  # what it counted may have been any node's
        if identity.file is None:
            return not nodes.isdisjoint(_nodes_named_by(identity))
        if "from" in about and nodes.isdisjoint(_nodes_named_by(identity)):
            return False
        for path, node in _expected_owners(identity, about.get("from"), about.get("to")):
            if not any(_owns(each, node, path) for each in self._code.get(identity.diagram, ())):
                return True
        return False

    def _has_idle_line_limit(self, path: str) -> bool:
        """Whether the file is a matrix in which such a rule has one. Their records name no rule."""
        idle = {name for matrix_path, name in self._rules if matrix_path == path}
        matrix = self._project.matrices.get(path) if idle else None
        if matrix is None:
            return False
        return any(rule.name in idle and "maxLines" in rule.values for rule in matrix.rules)

    def _hide_crossing(self, identity: Identity, source: str, target: str) -> bool:
        code = self._project.layered_code
        if code is None or self._layers.isdisjoint((source, target)):
            return False
        for path, layer in _expected_owners(identity, source, target):
            if path not in code.layer_of or code.layer_of[path].name != layer:
                return True
        return False


def _nodes_in_doubt(checked: CheckedDiagram) -> set[int]:
    """The nodes with a ref that matches nothing.

    One on record counts only if its node has no other, or it would hold paid records for good.
    """
    if not checked.unresolved_refs:
        return set()
    on_record = set()
    for record in readable_baseline(checked.project.tree, only_own=True).records:
        about = dict(record.identity.about)
        if record.identity.code == _REF_UNRESOLVED and about["diagram"] == checked.diagram.file:
            on_record.add((about.get("node"), about.get("ref")))
    with_files = {ref.node for ref, _ in checked.claims}
    nodes = set()
    for ref in checked.unresolved_refs:
        is_on_record = (checked.graph.ids[ref.node], str(ref.written)) in on_record
        if not is_on_record or ref.node not in with_files:
            nodes.add(ref.node)
    return nodes


def _expected_owners(
    identity: Identity, source: str | None, target: str | None
) -> Iterator[tuple[str, str | None]]:
    """The importing file with `source`, and each imported one with `target`."""
    for path in identity.paths() - {identity.diagram}:
        if path == identity.file:
            yield path, source
        else:
            yield path, target


def _owns(code: Reconciliation, node: str | None, path: str) -> bool:
    """Whether that node has the file, or any does if it is None. A wider ref may have taken it."""
    holders = code.graph.names(sorted(code.nodes_holding([path])))
    if node is None:
        return bool(holders)
    return node in holders


def _nodes_named_by(identity: Identity) -> set[str]:
    about = dict(identity.about)
    names = {about[name] for name in ("from", "to", "node") if name in about}
    names.update(about.get("node", "").split())  # two nodes with the same ref
    if identity.code == _IMPORT_CYCLE:
        for part in identity.own_parts:
            names.update(split_part(part).value.split(" -> "))
    return names
