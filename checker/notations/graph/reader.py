"""`*.graph.json`."""

from archline.canonical.base.errors import InvalidInput
from archline.canonical.format.reader import GraphFile
from archline.canonical.graph.document import end_keys
from archline.checker.files.tree import Tree
from archline.checker.model.diagram import Diagram, Source
from archline.checker.model.findings import Finding, Place
from archline.checker.notations.registry import Interest
from archline.checker.rules.form.faults import ignored_line, not_canonical, unreadable


def read(tree: Tree, path: str, notation: str, interest: Interest) -> Source:
    data = tree.read(path)
    file = GraphFile(data, crlf=b"\r\n" in data and tree.expects_crlf(path))
    findings = ([] if file.is_canonical else [not_canonical(path, file)]) + _unread_links(
        path, file
    )
    diagrams = []
    try:
        diagrams = [Diagram(path, notation, file.document, lambda p: Place(path, file.line_of(p)))]
    except InvalidInput as error:
        error.line = file.line_of(error.path)
        findings.append(unreadable(path, error))
    findings = [finding._replace(diagram=path) for finding in findings]
    return Source(path, notation, diagrams, findings, unreadable=not diagrams)


def _unread_links(path: str, file: GraphFile) -> list[Finding]:
    links = file.document.get("links")
    if "edges" in file.document and isinstance(links, list) and any(map(end_keys, links)):
        message = '"links" holds edges, but only "edges" is read when there are both'
        return [
            ignored_line(Place(path, file.line_of(("links",))), message, 'move them to "edges"')
        ]
    return []
