"""What a Clojure file names and declares, and reading the arguments of the forms that load code."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from archline.checker.languages.api import Span, WrittenImport
from archline.checker.languages.clojure.reader import JS, JVM, Form, Reader

# A "module" is JavaScript's. A "load" is a path on the class path, and a "file" one on disk.
Kind = Literal["namespace", "class", "module", "load", "file"]


class Reference(NamedTuple):
    kind: Kind
    name: str  # in full, with the prefix of its list
    platforms: str
    is_deferred: bool = False
    is_use: bool = False  # a qualified name in code, which loads nothing


class Declaration(NamedTuple):
    # A "part" says `(in-ns …)`, and is loaded by its namespace. A "class" has its name in full.
    kind: Literal["namespace", "part", "class"]
    name: str


_SEQUENCES = ("[", "(")
_LOADING_OPTIONS = (":as", ":refer", ":refer-macros", ":include-macros")


class References:
    def __init__(self, reader: Reader) -> None:
        self.imports: dict[Reference, WrittenImport[Reference]] = {}
        self.aliases: set[str] = set()
        # Both are of what is added next.
        self.is_deferred = False
        self.statement: int | None = None  # where it starts, unless each entry is one
        self._reader = reader

    def add(self, kind: Kind, span: Span, platforms: str, *, prefix: str = "") -> None:
        name = prefix + self._reader.masked.at(span)
        self._keep(span, Reference(kind, name, platforms, self.is_deferred), self.statement)

    def add_use(self, kind: Kind, span: Span, platforms: str) -> None:
        name = self._reader.masked.at(span)
        if name not in self.aliases:
            self._keep(span, Reference(kind, name, platforms, is_use=True), None)

    def add_libraries(self, entries: Iterable[Form], *, are_macros: bool = False) -> None:
        """What `require` takes: `a.b`, `[a.b :as b]`, or a prefix list, `(a b [c :as c])`."""
        for entry in entries:
            if are_macros:
                entry = entry._replace(platforms=JVM)
            items = self._reader.items(entry)
            if not self._is_prefix_list(entry, items):
                self._add_library(entry, "")
                continue
            for item in items[1:]:
                self._add_library(item, f"{self._reader.word(items[0])}.")

    def add_classes(self, entries: Iterable[Form]) -> None:
        """The arguments of `import`: `a.B`, and `(a B C)`."""
        for entry in entries:
            if self._is_name(entry):
                self.add("class", entry.span, entry.platforms)
            elif entry.kind in _SEQUENCES:
                names = list(filter(self._is_name, self._reader.items(entry)))
                for name in names[1:]:
                    package = self._reader.word(names[0])
                    self.add("class", name.span, name.platforms, prefix=f"{package}.")

    def add_paths(self, kind: Kind, arguments: Iterable[Form]) -> None:
        for argument in arguments:
            if argument.kind == "string" and argument.span.end - argument.span.start > 2:
                self.add(kind, self._reader.content(argument), argument.platforms)

    def _is_prefix_list(self, entry: Form, items: Sequence[Form]) -> bool:
        if entry.kind not in _SEQUENCES or len(items) < 2 or not self._is_name(items[0]):
            return False
        return not any(self._reader.word(item).startswith(":") for item in items[1:])

    def _add_library(self, entry: Form, prefix: str) -> None:
        items = [entry]
        if entry.kind in _SEQUENCES:
            items = self._reader.items(entry)
        options: dict[str, Form] = {}
        names = []
        for item in items:
            if self._reader.word(item).startswith(":"):
                break
            names.append(item)  # a reader conditional may give several
        for key, value in pairwise(items):
            options[self._reader.word(key)] = value
        for option in (":as", ":as-alias"):
            if option in options:
                self.aliases.add(self._reader.word(options[option]))
        if ":as-alias" in options and not any(option in options for option in _LOADING_OPTIONS):
            return
        has_macros = ":refer-macros" in options or ":include-macros" in options
        for name in names:
            if name.kind == "string":
                self.add_paths("module", [name])
            elif self._is_name(name):
                self.add("namespace", name.span, name.platforms, prefix=prefix)
                if has_macros and JS in name.platforms.split():
                    self.add("namespace", name.span, JVM, prefix=prefix)

    def _is_name(self, form: Form) -> bool:
        """Whether it is a symbol that stands for itself, and not for a macro's variable."""
        word = self._reader.word(form)
        if not word or word.startswith(":") or word.endswith("#"):
            return False
        return "~" not in form.prefix

    def _keep(self, span: Span, reference: Reference, statement: int | None) -> None:
        if reference not in self.imports:
            masked = self._reader.masked
            self.imports[reference] = masked.written(span, reference, statement=statement)
