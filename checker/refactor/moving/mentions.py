"""The places that still spell the old name after a move, such as strings, comments and config."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.canonical.graph.document import is_graph_name
from archline.checker.debt import BASELINE_FILE
from archline.checker.languages.scanner import Scanner
from archline.checker.languages.sources import may_be_source
from archline.checker.languages.support.lines import Lines
from archline.checker.matrix import is_matrix_name
from archline.checker.matrix.on_files.file_names import module_of
from archline.checker.model.place import Place
from archline.checker.refactor.moving.move import Move

# In a path, a dotted name, a path of Windows in a string, or Python that is shown in a page.
_SEPARATOR = r"(?:[/.]|\\\\?| import )"


class Mention(NamedTuple):
    place: Place
    line: str


def mentions_left(move: Move, after: Scanner) -> Iterator[Mention]:
    """Graphs, matrices and the baseline have followed, and their ids are no names of files."""
    name = posixpath.basename(_name_of(move.source, move))
    pattern = re.compile(_old_spellings(move))
    links = {*after.tree.links(), *after.tree.submodules()}
    for path in after.tree.paths:
        if path in links or path == BASELINE_FILE or is_graph_name(path) or is_matrix_name(path):
            continue
        try:
            text = decode(after.tree.read(path), "replace")
        except (OSError, InvalidInput):
            continue  # it holds no text
        if name not in text or "\0" in text:
            continue
        lines = Lines(text)
        numbers = {lines.line_at(found.start()) for found in pattern.finditer(text)}
        if numbers and may_be_source(path):  # an import that leads to a file is right as it is
            numbers -= {each.line for each in after.imports_of(path) if each.kind == "file"}
        rows = text.split("\n")
        for line in sorted(numbers):
            yield Mention(Place(path, line), rows[line - 1].strip())


def _old_spellings(move: Move) -> str:
    """The last word alone is any variable's name, so it counts only with the one beside it."""
    old = _name_of(move.source, move).split("/")
    new = _name_of(move.destination, move).split("/")
    shared = len(posixpath.commonprefix([old[::-1], new[::-1]]))
    spellings = []
    if len(old) > 1:
        spellings.append(_SEPARATOR.join(map(re.escape, old[-max(2, shared + 1) :])))
    if not shared or len(old) == 1:
        spellings += _from_the_last_word(move, old[-1])
    if not spellings:
        return "(?!)"
    pattern = rf"(?<![\w-])(?:{'|'.join(spellings)})(?![\w-])"
    if len(old) < len(new) and new[: len(old)] == old:  # the new name starts with the old one
        return rf"{pattern}(?!{_SEPARATOR}{re.escape(new[len(old)])})"
    if shared == len(old) < len(new):  # the new name ends with the whole of the old one
        return rf"(?<!{re.escape(new[-shared - 1])}[/.\\]){pattern}"
    return pattern


def _from_the_last_word(move: Move, word: str) -> list[str]:
    """A file's name, if no other has it. For a folder, its name with that of something in it."""
    if move.is_of_folder:
        inside = {path.removeprefix(f"{move.source}/").partition("/")[0] for path in move.renames}
        names = "|".join(re.escape(name.partition(".")[0] or name) for name in sorted(inside))
        word = re.escape(word)
        return [f"{word}{_SEPARATOR}(?:{names})", rf"(?<=[\"'`]){word}(?=[\"'`:/])"]
    name = posixpath.basename(move.source)
    namesakes = [path for path in move.tree.paths if posixpath.basename(path) == name]
    if len(namesakes) > 1:
        return []
    return [re.escape(name)]


def _name_of(path: str, move: Move) -> str:
    if move.is_of_folder:
        return path
    return module_of(path) or path
