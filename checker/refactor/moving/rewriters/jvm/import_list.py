"""The changes to the package line and the imports of one file, which are laid out together."""

from collections.abc import Iterator

from archline.checker.languages.api import Span
from archline.checker.refactor.moving.move import Edit
from archline.checker.refactor.moving.rewriters.jvm.source import Import, Source
from archline.checker.refactor.moving.rewriters.shared.headers import Header, Line


class ImportList:
    def __init__(self, source: Source, package: str) -> None:
        self._source = source
        self._package = package  # the new one
        self._header = Header(source.path, source.text)
        self._respelled: list[Edit] = []
        self._removed: list[Span] = []
        self._added: dict[str, str] = {}  # statements, by name
        self._names = {each.statement: each.full_name for each in source.imports}

    def respell(self, written: Import, count: int, name: str) -> None:
        """Puts a name in the place of an import's first words."""
        span = written.name.start_of(count)
        self._respelled.append(Edit(self._source.path, span, self._source.spelled(name)))
        self._names[written.statement] = ".".join([name, *written.name.words[count:]])

    def remove(self, written: Import) -> None:
        self._removed.append(written.statement)

    def add(self, name: str, alias: str = "") -> None:
        statement = self._source.statement("import", name)
        if alias:
            statement += f" as {self._source.spelled(alias)}"
        self._added[name] = statement

    def edits(self, old_package: str) -> Iterator[Edit]:
        source = self._source
        yield from self._respelled
        kept = [each for each in source.imports if each.statement not in self._removed]
        for each in kept:
            if not each.alias and not each.is_wildcard:
                self._added.pop(self._names[each.statement], None)
        lines = [self._line(each) for each in kept if not each.is_static]

        line = source.package_line
        removed = self._removed
        if line and not self._package:
            removed = [Span(*line.span()), *removed]
        elif line and self._package != old_package:
            yield Edit(source.path, Span(*line.span("name")), source.spelled(self._package))
        elif self._package and not line:
            yield self._at_the_top([source.statement("package", self._package)])

        statements = [self._added[name] for name in sorted(self._added)]
        if lines:
            yield from self._header.among(lines, self._added)
        elif statements and kept:
            yield self._header.below(kept[-1].statement, statements)
        elif statements and line and self._package:
            yield self._header.below(Span(*line.span()), statements)
        elif statements:
            yield self._at_the_top(statements)
        yield from self._header.without(removed)

    def _line(self, written: Import) -> Line:
        return Line(self._names[written.statement], written.statement)

    def _at_the_top(self, statements: list[str]) -> Edit:
        """Below a licence and the file's annotations, but above the comment on a declaration."""
        source = self._source
        start = 0 if source.package_line else source.header_start
        code_start = len(source.code) - len(source.code[start:].lstrip())
        offset = start
        gap = source.text.rfind("\n\n", start, code_start)
        if gap != -1 and source.text.rfind("/*", 0, gap) <= source.text.rfind("*/", 0, gap):
            offset = gap + 2
        elif start:
            return self._header.below(Span(start, start), statements)
        return self._header.above(offset, statements)
