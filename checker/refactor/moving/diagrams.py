"""The diagrams as they are after a move, with each ref and each setting that is a path."""

import copy
import posixpath
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from archline.canonical.base.errors import JsonPath
from archline.canonical.base.line_ends import line_end_of, with_line_end
from archline.canonical.format.proof import require_same_graph
from archline.canonical.format.reader import parse_graph
from archline.canonical.format.serialize import serialize_graph
from archline.checker.files.globs import covered
from archline.checker.files.overlay import OverlayTree
from archline.checker.files.paths import beside, joined
from archline.checker.languages.api import KEEP_BAD_BYTES
from archline.checker.model.diagram import Diagram
from archline.checker.model.refs import PathRef, RefMoves, entry_refs_of, refs_of
from archline.checker.project.project import Project
from archline.checker.refactor.matrix_text import encoding_of
from archline.checker.refactor.moving.move import CannotMove, Move

_PATH_SETTINGS = ("matrix", "parent", "picture", "root")
_WORD = re.compile(r'[^\s,="]++')  # as a value stands in an `archline:` comment


class _Change(NamedTuple):
    diagram: int  # its position in the file
    path: JsonPath  # in its document
    old: str
    new: str


def moved_diagrams(move: Move, project: Project) -> dict[str, bytes]:
    """The new bytes of each diagram file that changes, by its old path. Raises `CannotMove`."""
    edited = {}
    for path in project.diagrams.watched_paths:
        if move.tree.link_text(path) is not None:
            continue
        file = project.diagrams.read(path)
        if file.is_unreadable and posixpath.basename(move.source).encode() in project.read(path):
            raise CannotMove(
                f"{path} may refer to {move.source}, and cannot be read; mend it first"
            )
        changes = []
        for position, diagram in enumerate(file.diagrams):
            changes += [_Change(position, *change) for change in _changes_in(diagram, move)]
        if changes and file.diagrams[0].is_graph_document:
            edited[path] = _edited_graph(project.read(path), changes)
        elif changes:
            edited[path] = _edited_text(project, path, changes)
    return edited


def _changes_in(diagram: Diagram, move: Move) -> Iterator[tuple[JsonPath, str, str]]:
    new_file = move.new_path(diagram.file)
    for key in _PATH_SETTINGS:
        written = diagram.settings.get(key)
        if not isinstance(written, str):
            continue
        path, mark, number = written.partition("#") if key == "parent" else (written, "", "")
        wanted = move.new_path(beside(diagram.file, path))
        if path and beside(new_file, path) != wanted:
            new = _relative(wanted, posixpath.dirname(new_file))
            yield ("archline", key), written, new + mark + number
    for place, ref in _refs_in(diagram):
        followed = _followed(ref, move, move.new_path(diagram.root))
        if followed:
            yield place, str(ref.written), followed


def _refs_in(diagram: Diagram) -> Iterator[tuple[JsonPath, PathRef]]:
    places: list[tuple[JsonPath, PathRef]] = []
    for field in ("refs", "public"):
        places += [(("nodes", ref.node, field), ref) for ref in refs_of(diagram, field)]
    places += [((ref.section, ref.entry, "refs"), ref) for ref in entry_refs_of(diagram)]
    for place, ref in places:
        if isinstance(_value_at(diagram.document, place), list):
            place = (*place, ref.position)
        yield place, ref


def _followed(ref: PathRef, move: Move, new_root: str) -> str | None:
    """A ref to what moves, or into it, follows. One that only holds it stays."""
    reading = ref.resolve(move.tree)
    if reading is None:
        return None
    wanted = move.new_path(reading.pattern)
    tree = move.unedited.tree
    if not any(covered(wanted, tree.paths)):  # such as `src/kiln*`, which has lost all its files
        found = RefMoves(move.renames).follow(ref, "")
        pattern = (found or "").removesuffix(reading.anchor)
        if found and not any(covered(pattern, move.tree.paths)):
            wanted = pattern
    written = str(ref.written).removesuffix(reading.anchor)
    if joined(new_root, written) == wanted:
        return None
    slash = "/" if written.endswith("/") else ""
    return _relative(wanted, new_root) + slash + reading.anchor


def _relative(path: str, folder: str) -> str:
    return posixpath.relpath(f"/{path}", f"/{folder}")


def _edited_graph(data: bytes, changes: list[_Change]) -> bytes:
    document = parse_graph(data)
    for change in changes:
        _set(document, change)
    edited = serialize_graph(document)
    require_same_graph(document, edited)
    return with_line_end(edited, line_end_of(data))


def _edited_text(project: Project, path: str, changes: list[_Change]) -> bytes:
    """Each place that has the old words is tried. At the right one, only that value changes."""
    data = project.read(path)
    encoding = encoding_of(data)
    documents = _documents(project, path, data)
    at_once = _with_all_changes(data.decode(encoding, KEEP_BAD_BYTES), changes)
    if at_once is not None:
        edited_data = at_once.encode(encoding, KEEP_BAD_BYTES)
        if _documents(project, path, edited_data) == _changed(documents, changes):
            return edited_data
    for change in changes:
        documents = _changed(documents, [change])
        text = data.decode(encoding, KEEP_BAD_BYTES)
        for found in re.finditer(re.escape(change.old), text):
            edited = text[: found.start()] + change.new + text[found.end() :]
            data = edited.encode(encoding, KEEP_BAD_BYTES)
            if _documents(project, path, data) == documents:
                break
        else:
            raise CannotMove(f"{path} has {change.old}, which archline cannot make {change.new}")
    return data


def _with_all_changes(text: str, changes: list[_Change]) -> str | None:
    """None unless the old words stand nowhere else. This spares a reading for each of them."""
    new_words = {change.old: change.new for change in changes}
    count = sum(word in new_words for word in _WORD.findall(text))
    if count != len(changes):
        return None
    return _WORD.sub(lambda word: new_words.get(word[0], word[0]), text)


def _changed(documents: list[Any], changes: list[_Change]) -> list[Any]:
    documents = copy.deepcopy(documents)
    for change in changes:
        _set(documents[change.diagram], change)
    return documents


def _documents(project: Project, path: str, data: bytes) -> list[Any]:
    edited = project.at(OverlayTree(project.tree, {path: data}), project.config)
    return [diagram.document for diagram in edited.diagrams.read(path).diagrams]


def _value_at(document: Any, path: JsonPath) -> Any:
    for key in path:
        document = document[key]
    return document


def _set(document: Any, change: _Change) -> None:
    _value_at(document, change.path[:-1])[change.path[-1]] = change.new
