"""Reading a `*.graph.json` file."""

from archline.canonical.base.errors import InvalidInput, JsonPath
from archline.canonical.base.line_ends import has_crlf
from archline.canonical.format.reader import GraphFile
from archline.canonical.graph.document import Document, end_keys
from archline.checker.files.tree import Tree
from archline.checker.model.diagram import Diagram
from archline.checker.model.diagram_file import DiagramFile
from archline.checker.model.faults import Fault, IgnoredLinks, NotCanonical, Unreadable
from archline.checker.model.place import Place
from archline.checker.notations.registry import Interest, Reader


def read(tree: Tree, path: str, notation: str, interest: Interest) -> DiagramFile:
    """The file's one diagram, which is judged whatever the interest."""
    data = tree.read(path)
    file = GraphFile(data, crlf=has_crlf(data) and tree.expects_crlf(path))

    def place_of(json_path: JsonPath) -> Place:
        return Place(path, file.line_of(json_path))

    faults: list[Fault] = []
    if not file.is_canonical:
        line, cause = file.flaw()
        faults.append(NotCanonical(path, Place(path, line), cause))
    if _has_links_beside_edges(file.document):
        faults.append(IgnoredLinks(path, place_of(("links",))))
    try:
        diagram = Diagram(path, notation, file.document, place_of)
    except InvalidInput as error:
        error.line = file.line_of(error.path)
        faults.append(Unreadable(path, error))
        return DiagramFile(path, notation, faults=faults, is_unreadable=True)
    return DiagramFile(path, notation, diagrams=[diagram], faults=faults)


def _has_links_beside_edges(document: Document) -> bool:
    """Whether "links" holds edges that are not read, because there is also "edges"."""
    links = document.get("links")
    if "edges" not in document or not isinstance(links, list):
        return False
    return any(end_keys(link) for link in links)


READER: Reader = read
