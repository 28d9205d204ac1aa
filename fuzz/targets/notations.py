"""Diagrams that are written as text, in files of their own and in pages.

`plantuml` reaches its parser, preprocessor and libraries, and `mermaid` each family that is read.
`pages` reaches the finders for Markdown, AsciiDoc, reStructuredText and HTML. All three reach the
`archline:` settings.
"""

from collections.abc import Iterator

from archline.checker.files.tree import MemoryTree
from archline.checker.model.export import plain_records
from archline.checker.notations import writers
from archline.checker.notations.reading import read_diagram_file
from archline.checker.notations.registry import Interest, notation_of
from targets import Target
from targets._checking import check_files
from targets._converting import require_round_trip
from targets._seeds import examples_in_docs, files_matching, strings_in_tests

_MOST_EDGES_CONVERTED = 2000  # `&` and loops make so many from a short text
_PART = b"component part\n"
_MERMAID_HEADERS = {
    "test_mermaid.py": (b"flowchart LR\n", b"classDiagram\n"),
    "test_mermaid_c4.py": (b"C4Container\n", b"C4Dynamic\n"),
    "test_mermaid_architecture.py": (b"architecture-beta\n",),
}
_PAGES = ("a.md", "a.adoc", "a.rst", "a.html")


def plantuml(data: bytes) -> None:
    files = {"a.puml": data, "part.iuml": _PART}
    check_files(files)
    _convert(files, "a.puml")


def _plantuml_seeds() -> Iterator[bytes]:
    yield from files_matching("tests/cases/plantuml/*.puml")
    yield from examples_in_docs("plantuml")
    for text in strings_in_tests("tests/checker/**/test_plantuml*.py"):
        yield text.replace(b" ; ", b"\n")  # as those tests part their lines
    yield b'entity "Order" as o {\n* id : int\n}\nentity Line\no ||--o{ Line : has\n'
    yield b":Clerk: as c\nrectangle Shop {\nc --> (Pay)\n(Pay) .> (Log in) : <<include>>\n}\n"
    yield b'node n {\ndatabase "Orders" as db\nport p\n}\n[Web] -( api\n[Web] --> db\n'
    yield b"object a\nmap m {\nkey *-> a\n}\njson j {\n}\n!include part.iuml\n"


def mermaid(data: bytes) -> None:
    files = {"a.mmd": data, "a.matrix.json": b"{}"}
    check_files(files)
    _convert(files, "a.mmd")


def _mermaid_seeds() -> Iterator[bytes]:
    yield from files_matching("tests/cases/mermaid/*.mmd")
    yield from examples_in_docs("mermaid")
    for test_file, headers in _MERMAID_HEADERS.items():
        for text in strings_in_tests(f"tests/checker/notations/{test_file}"):
            yield text
            yield from (header + text for header in headers)


def _convert(files: dict[str, bytes], path: str) -> None:
    file = read_diagram_file(MemoryTree(files), path, notation_of(path), Interest.DEMANDED)
    for diagram in file.diagrams[:1]:
        if len(diagram.graph.edges) > _MOST_EDGES_CONVERTED:
            return
        writers.write(*plain_records(diagram), "dot").encode()
        require_round_trip(diagram)


def pages(data: bytes) -> None:
    """The first byte says which kind of page the rest is."""
    if not data:
        return
    path = _PAGES[data[0] % len(_PAGES)]
    page = data[1:]
    files = {path: page, "part.iuml": _PART}
    check_files(files)
    diagrams = _diagrams_in(path, page)
    last_line = page.count(b"\n") + page.count(b"\r") + 1
    assert len({name for name, _, _ in diagrams}) == len(diagrams), "each has a name of its own"
    assert all(1 <= line <= last_line for _, line, _ in diagrams)
    if page.isascii() and b"\r" not in page and b"\0" not in page:
        assert _diagrams_in(path, page.replace(b"\n", b"\r\n")) == diagrams
        assert _diagrams_in(path, page.decode().encode("utf-16")) == diagrams


def _diagrams_in(path: str, page: bytes) -> list[tuple[str, int, object]]:
    """The name, the line and the content of each one that is judged or skipped."""
    tree = MemoryTree({path: page, "part.iuml": _PART})
    file = read_diagram_file(tree, path, notation_of(path), Interest.NAMED)
    found = [(each.name, each.place.line, each.reason) for each in file.skipped]
    for diagram in file.diagrams:
        found.append((diagram.name, diagram.place_of(()).line, diagram.document))
    return found


def _page_seeds() -> Iterator[bytes]:
    for text in strings_in_tests("tests/checker/notations/test_page*.py"):
        for kind in range(len(_PAGES)):
            yield bytes([kind]) + text
    diagram = b"%% archline:\n   flowchart LR\n   a --> b\n"
    yield b"\0```mermaid\n" + diagram + b"```\n"
    yield b"\0````{note}\n:::{mermaid}\n:caption: A\n" + diagram + b":::\n````\n"
    yield b"\0> @startuml\n> ' archline:\n> !include part.iuml\n> @enduml\n"
    yield b"\1[mermaid]\n----\n" + diagram + b"----\n\nplantuml::part.iuml[]\n"
    yield b"\2.. mermaid::\n   :name: a\n\n   " + diagram + b"\n.. uml:: part.iuml\n"
    yield b'\3<pre class="mermaid"><code>' + diagram.replace(b">", b"&gt;") + b"</code></pre>"
    yield b"\3{{< mermaid >}}" + diagram + b"{{< /mermaid >}}<!-- {% mermaid %} -->"


TARGETS = {
    "plantuml": Target(plantuml, _plantuml_seeds),
    "mermaid": Target(mermaid, _mermaid_seeds),
    "pages": Target(pages, _page_seeds),
}
