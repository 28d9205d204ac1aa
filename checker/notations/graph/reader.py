"""`*.graph.json`."""

from archline.canonical.base.errors import InvalidInput
from archline.canonical.format.reader import GraphFile
from archline.canonical.graph.document import end_keys
from archline.checker.files.tree import Tree
from archline.checker.model.diagram import Diagram
from archline.checker.model.diagram_file import DiagramFile
from archline.checker.model.faults import Fault, IgnoredLinks, NotCanonical, Unreadable
from archline.checker.model.place import Place
from archline.checker.notations.registry import Interest


def read(tree: Tree, path: str, notation: str, interest: Interest) -> DiagramFile:
    data = tree.read(path)
    file = GraphFile(data, crlf=b"\r\n" in data and tree.expects_crlf(path))
    faults: list[Fault] = []
    if not file.is_canonical:
        line, cause = file.flaw()
        faults.append(NotCanonical(path, Place(path, line), cause))
    if _has_unread_links(file):
        faults.append(IgnoredLinks(path, Place(path, file.line_of(("links",)))))
    try:
        diagram = Diagram(path, notation, file.document, lambda p: Place(path, file.line_of(p)))
    except InvalidInput as error:
        error.line = file.line_of(error.path)
        faults.append(Unreadable(path, error))
        return DiagramFile(path, notation, faults=faults, is_unreadable=True)
    return DiagramFile(path, notation, diagrams=[diagram], faults=faults)


def _has_unread_links(file: GraphFile) -> bool:
    links = file.document.get("links")
    return "edges" in file.document and isinstance(links, list) and any(map(end_keys, links))
