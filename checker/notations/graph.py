"""`*.graph.json`."""

from archline.canonical.errors import InvalidInput
from archline.canonical.reader import GraphFile
from archline.checker.diagram import Diagram, Source
from archline.checker.findings import Place
from archline.checker.rules.form import not_canonical, unreadable
from archline.checker.tree import Tree


def read(tree: Tree, path: str) -> Source:
    data = tree.read(path)
    file = GraphFile(data, crlf=b"\r\n" in data and tree.expects_crlf(path))
    findings = [] if file.is_canonical else [not_canonical(path, file)]
    try:
        diagram = Diagram(path, "graph", file.document, lambda at: Place(path, file.line_of(at)))
    except InvalidInput as error:
        error.line = file.line_of(error.path)
        return Source(path, "graph", findings=[*findings, unreadable(path, error)], unreadable=True)
    return Source(path, "graph", [diagram], findings)
