"""Code beyond the diff that a reviewer needs: what the change uses, and what uses the change.

Both are found by name, among the files that imports tie together.
"""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator, KeysView, Sequence
from functools import cache
from itertools import starmap

from archline.checker.files.globs import covered
from archline.checker.languages.registry import language_of
from archline.checker.outside.texts import Texts
from archline.checker.project.project import Project
from archline.checker.reporters.json import Data
from archline.checker.views.packet.changes import UNWRITTEN_ZONES, ChangedFile
from archline.checker.views.packet.definitions import Definition, Definitions
from archline.checker.views.packet.excerpts import GAP, LONGEST_WHOLE_FILE, numbered

_WORD = re.compile(r"\w+")
# A call, a member or a type. A bare word is more often a variable, or a word of a comment.
_USE = re.compile(r"\b\w++(?=\()|(?<=\.)\w+|\b[A-Z][a-z]+[A-Z]\w*")
# The same, as a caller writes it, and the signs that start a comment.
_USE_BY_A_CALLER = re.compile(r"\b\w++(?=[(\[<{]|[.:]+\w)|(?<=[.(<\[])\w+")
_COMMENT = ("#", "//", "/*", "*", "--")
_MOST_NAMESAKES = 2
_LONGEST_DEFINITION = 150  # lines. Past that, only the first line of each member is shown
_MOST_USES = 12
_WIDEST_USE = 200

_ByName = dict[str, set[tuple[str, Definition]]]  # each definition with its file


class RelatedCode:
    def __init__(self, project: Project, texts: Texts) -> None:
        self._scanner = project.scanner
        self._texts = texts
        self._definitions_in = cache(lambda path: Definitions(texts.lines(path)))
        self._offered_by = cache(self._read_offered_by)
        self._defined_in_folder = cache(self._read_folder)
        self._words_in = cache(lambda path: set(_WORD.findall("\n".join(texts.lines(path)))))

    def is_written(self, path: str) -> bool:
        """Whether the tree has the file, and somebody here wrote it."""
        if not self._texts.tree.has(path):
            return False
        is_source = self._scanner.sources.kind_of(path) is not None
        return not is_source or self._scanner.zones.of(path) not in UNWRITTEN_ZONES

    def importing_files(self, importers: Iterable[str], most_bytes: int) -> list[Data]:
        """As many of the files as fit, whole. Those that are named most often come first."""
        counts = Counter(importers)
        rows = []
        for path in sorted(counts, key=lambda each: (-counts[each], len(self._texts.lines(each)))):
            lines = self._texts.lines(path)
            size = sum(map(len, lines))
            if len(lines) <= LONGEST_WHOLE_FILE and size <= most_bytes:
                most_bytes -= size
                rows.append({"file": path, "lines": list(starmap(numbered, enumerate(lines, 1)))})
        return rows

    def used_definitions(self, files: Sequence[ChangedFile], most_bytes: int) -> list[Data]:
        """What the changed functions use and the diff lacks. Those that do not fit are named."""
        shown = {file.path: file.shown for file in files}
        weights: Counter[tuple[str, Definition]] = Counter()
        for file in self._own_code(files):
            uses = self._names_used_by(file)
            for name, places in self._defined_near(file.path, uses.keys()).items():
                if len(places) <= _MOST_NAMESAKES:
                    weights.update(dict.fromkeys(places, uses[name]))

        rows = []
        for (path, definition), _ in sorted(weights.items(), key=lambda pair: (-pair[1], pair[0])):
            if all(line in shown.get(path, ()) for line in definition.lines):
                continue
            row: Data = {"name": definition.name, "at": f"{path}:{definition.first}"}
            lines = self._lines_of(path, definition)
            size = sum(map(len, lines))
            if size <= most_bytes:
                most_bytes -= size
                row["lines"] = lines
            rows.append(row)
        return rows

    def uses_of_changed(self, files: Sequence[ChangedFile]) -> list[Data]:
        """For each function or type that changes or goes, the lines beyond the diff that use it."""
        shown = {file.path: file.shown for file in files}
        own_code = list(self._own_code(files, with_deleted=True))
        names = {name for file in own_code for name in self._changed_names(file)}
        languages = {language_of(file.path) for file in own_code}
        paths = [path for path in self._scanner.paths if language_of(path) in languages]
        paths = list(filter(self.is_written, paths))
        uses: dict[str, list[str]] = {name: [] for name in sorted(names)}
        namesakes: Counter[str] = Counter()
        for path in sorted(paths, key=self._scanner.zones.is_test):
            if names.isdisjoint(self._words_in(path)):
                continue
            namesakes.update(each.name for each in self._definitions_in(path).all)
            for number, line in enumerate(self._texts.lines(path), start=1):
                if number not in shown.get(path, ()) and not line.lstrip().startswith(_COMMENT):
                    for name in names.intersection(_USE_BY_A_CALLER.findall(line)):
                        uses[name] += self._use_at(path, number)

        rows = []
        for name, places in uses.items():
            if places and namesakes[name] <= _MOST_NAMESAKES:
                rows.append({"name": name, "count": len(places), "first": places[:_MOST_USES]})
        return rows

    def _own_code(
        self, files: Iterable[ChangedFile], with_deleted: bool = False
    ) -> Iterator[ChangedFile]:
        for file in files:
            is_there = with_deleted or file.patch.status != "deleted"
            if is_there and file.zone in ("production", "script") and not file.omitted:
                yield file

    def _changed_definitions(self, file: ChangedFile) -> set[Definition]:
        """The innermost one around each line that changes."""
        definitions = self._definitions_in(file.path)
        numbers = {line.number for line in file.patch.lines if line.sign in "+-"}
        return {each for number in numbers for each in definitions.around(number)[-1:]}

    def _changed_names(self, file: ChangedFile) -> set[str]:
        removed = Definitions([line.text for line in file.patch.lines if line.sign == "-"])
        return {each.name for each in [*self._changed_definitions(file), *removed.all]}

    def _names_used_by(self, file: ChangedFile) -> Counter[str]:
        """A name on a new line weighs more than any that is only in the same function."""
        lines = self._texts.lines(file.path)
        weights: Counter[str] = Counter()
        for definition in self._changed_definitions(file):
            body = "\n".join(lines[definition.first - 1 : definition.last])
            weights.update(set(_USE.findall(body)))
        for line in file.patch.lines:
            if line.sign == "+":
                weights.update(dict.fromkeys(_USE.findall(line.text), 10))
        return weights

    def _defined_near(self, path: str, names: KeysView[str]) -> _ByName:
        """Those of the names that are defined in the file, or in those that it imports."""
        tables = [self._by_name([path]), *map(self._offered_by, self._imported_by(path))]
        if language_of(path) == "go":  # whose package is its folder
            tables.append(self._defined_in_folder(posixpath.dirname(path)))
        near: _ByName = {}
        for table in tables:
            for name in names & table.keys():
                near.setdefault(name, set()).update(table[name])
        return near

    def _read_offered_by(self, path: str) -> _ByName:
        """What the file or its imports define, since it may only pass names on."""
        return self._by_name([path, *self._imported_by(path)])

    def _read_folder(self, folder: str) -> _ByName:
        inside = covered(folder, self._scanner.paths)
        return self._by_name(path for path in inside if posixpath.dirname(path) == folder)

    def _imported_by(self, path: str) -> set[str]:
        if not self._scanner.can_read(path):
            return set()
        return {found.target for found in self._scanner.imports_of(path) if found.kind == "file"}

    def _by_name(self, paths: Iterable[str]) -> _ByName:
        by_name: _ByName = {}
        for path in paths:
            for definition in self._definitions_in(path).all:
                by_name.setdefault(definition.name, set()).add((path, definition))
        return by_name

    def _lines_of(self, path: str, definition: Definition) -> list[str]:
        lines = self._texts.lines(path)
        start = definition.lines[:_LONGEST_DEFINITION]
        shown = [numbered(number, lines[number - 1]) for number in start]
        rest = definition.lines[_LONGEST_DEFINITION:]
        if rest:
            shown.append(GAP)
            for member in self._definitions_in(path).all:
                if member.first in rest:
                    shown.append(numbered(member.first, lines[member.first - 1]))
        return shown

    def _use_at(self, path: str, number: int) -> list[str]:
        """Words for the line, unless it is in no function or type, as an import is."""
        around = self._definitions_in(path).around(number)
        if not around:
            return []
        text = self._texts.lines(path)[number - 1].strip()[:_WIDEST_USE]
        return [f"{path}:{number}, in {around[-1].name}: {text}"]
