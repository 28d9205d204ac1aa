"""Finding files by the names that they declare, for Java and C#.

A file's `declares` are "KIND NAME", such as "namespace a.b" and "type a.b.C". Only top-level types
are declared: a nested type or a member is in the file of the type that its name starts with.
"""

from collections.abc import Collection, Iterable, Iterator
from posixpath import dirname
from typing import TYPE_CHECKING, NamedTuple

from archline.checker.files.paths import folders_above
from archline.checker.languages.api import Link, Mention, Sources

if TYPE_CHECKING:
    from tree_sitter import Node

IN_CODE = "code"  # the form of a name that is used outside any import


class Word(NamedTuple):
    node: "Node"
    parent: "Node"
    field: str | None
    before: str  # the type of the token in front of it


def dotted_names(root: "Node") -> Iterator[list[Word]]:
    """Each run of identifiers with only dots between them, in the order of the text."""
    cursor, parents, before = root.walk(), list["Node"](), ""
    run: list[Word] = []
    while node := cursor.node:
        kind = node.type
        if kind in ("identifier", "type_identifier"):
            if run and before != ".":
                yield run
                run = []
            run.append(Word(node, parents[-1], cursor.field_name, before))
            before = kind
        elif cursor.goto_first_child():
            parents.append(node)
            continue
        elif not kind.endswith("comment"):
            if run and kind != ".":
                yield run
                run = []
            before = kind
        while not cursor.goto_next_sibling():
            if not cursor.goto_parent():
                if run:
                    yield run
                return
            parents.pop()


def qualified(*parts: str) -> str:
    return ".".join(filter(None, parts))


def prefixes(name: str) -> list[str]:
    """`a.b` gives `a.b` and `a`."""
    parts = name.split(".") if name else []
    return [".".join(parts[:length]) for length in range(len(parts), 0, -1)]


class Declarations:
    """`platform` has the first words of namespaces that a repository adds to but does not own."""

    def __init__(self, sources: Sources, platform: Collection[str]) -> None:
        self._platform = platform
        self._files: dict[str, list[str]] = {}
        for path in sources.paths:
            for declared in sources.facts(path).declares:
                self._files.setdefault(declared, []).append(path)

    def files(self, kind: str, name: str) -> list[str]:
        return self._files.get(f"{kind} {name}", [])

    def names(self, kind: str) -> list[str]:
        return [key.partition(" ")[2] for key in self._files if key.startswith(f"{kind} ")]

    def type_in(self, name: str) -> str | None:
        """The declared type that a fully qualified name is, or lies inside."""
        return next((prefix for prefix in prefixes(name) if self.files("type", prefix)), None)

    def owns(self, namespace: str) -> bool:
        first = namespace.partition(".")[0]
        return first not in self._platform and bool(self.files("namespace", namespace))

    def missing(self, name: str, written: str) -> Link:
        return Link("unresolved" if any(map(self.owns, prefixes(name))) else "external", written)


def nearest(path: str, files: list[str]) -> list[str]:
    """Those of `files` that share the most folders with `path`, the shallowest first."""
    if len(files) < 2:
        return files
    if path in files:
        return [path]
    for folder in folders_above(path)[:-1]:
        if inside := [file for file in files if file.startswith(f"{folder}/")]:
            files = inside
            break
    return sorted(files, key=lambda file: (file.count("/"), file))


class Binding(NamedTuple):
    """A file that a name in code leads to."""

    file: str
    cited: Mention  # the import that brings the name in, or else the name itself
    implicit: bool = False  # it is visible with no import and no qualifier


def links_by_mention(path: str, bindings: Iterable[Binding]) -> dict[tuple[int, str], list[Link]]:
    """By line and name. A file that code names many times is cited once, at the first."""
    links: dict[tuple[int, str], list[Link]] = {}
    seen = {path}
    for file, cited, implicit in bindings:
        if file not in seen and not (implicit and dirname(file) == dirname(path)):
            seen.add(file)
            links.setdefault((cited.line, cited.name), []).append(Link("file", file))
    return links
