"""Which nodes each debt belongs to."""

from collections.abc import Mapping, Sequence

from archline.checker.model.findings import Finding, split_part
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.ownership import file_owners


class Belonging:
    """A debt belongs to the nodes that it names, or else to those that own its files."""

    def __init__(self, debts: Sequence[Finding]) -> None:
        self._debts = debts
        # These hold positions in `debts`, so that no diagram has to go through all of them.
        self._by_diagram: dict[str, list[int]] = {}
        self._by_file: dict[str, list[int]] = {}
        for position, finding in enumerate(debts):
            self._by_diagram.setdefault(finding.diagram, []).append(position)
            for path in _files_of(finding):
                self._by_file.setdefault(path, []).append(position)

    def by_node(self, checked: CheckedDiagram, owners: Mapping[str, int]) -> dict[int, set[int]]:
        """The positions of each node's debts. A container has those of its members too."""
        graph = checked.graph
        links = []  # each a node and a position
        for position in self._by_diagram.get(checked.diagram.name, ()):
            for name in _ids_named_by(self._debts[position]):
                if name in graph.index:
                    links.append((graph.index[name], position))
        named = {position for _, position in links}
        for path, node in owners.items():
            for position in self._by_file.get(path, ()):
                if position not in named:
                    links.append((node, position))

        by_node: dict[int, set[int]] = {}
        for node, position in links:
            for each in graph.lineage(node):
                by_node.setdefault(each, set()).add(position)
        return by_node


def owners_in(checked: CheckedDiagram) -> Mapping[str, int]:
    """The node of each file that has one."""
    if checked.imports is not None:
        return checked.imports.reconciliation.owners
    return file_owners(checked.graph, checked.claims, checked.project.tree.paths)


def _ids_named_by(finding: Finding) -> set[str]:
    if finding.node:
        return {finding.node}
    if finding.code.tool:
        return set()
    blame = finding.blame
    ids = set(blame.dependency or ())
    for ends in blame.dependencies:
        ids.update(ends)
    if blame.node is not None:
        ids.add(blame.node)
    for key in ("from", "to", "node"):
        if key in finding.subject.names:
            ids.add(finding.subject.names[key])
    return ids


def _files_of(finding: Finding) -> set[str]:
    """The file that it stands in, and those at the other ends of its imports."""
    if finding.code.tool:
        return {finding.place.file}
    if finding.code.lies_in != "code":
        return set()  # it stands in a diagram or a matrix, whichever node's folder holds that
    files = {finding.place.file}
    for part in map(split_part, finding.parts):
        if part.kind == "step":
            files.update(part.value.split(" -> "))
        elif not part.kind:
            files.add(part.value)
    return files
