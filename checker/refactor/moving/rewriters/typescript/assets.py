"""The paths by which stylesheets and the markup of components name other files."""

import posixpath
import re
from collections.abc import Iterator

from archline.checker.files.paths import beside
from archline.checker.languages.api import Span
from archline.checker.languages.typescript.reading.components import (
    COMPONENT_SUFFIXES,
    read_component,
)
from archline.checker.refactor.moving.move import Edit, Move
from archline.checker.refactor.moving.rewriters.shared.reading import plain_files
from archline.checker.refactor.moving.rewriters.shared.relative_paths import (
    folders_of,
    spelled_like,
)
from archline.checker.refactor.moving.rewriters.typescript.urls import keep_url

_STYLE_SUFFIXES = (".css", ".scss", ".sass", ".less", ".styl", ".pcss")
_PATH = r"""[^\s"'()?\#]{1,999}+"""
_REFERENCE = rf"""(?xs)
      /\* .*? (?: \*/ | \Z ) | <!-- .*? (?: --> | \Z ) | (?<! [^\s;] ) // [^\n]*+
    | (?: @ (?: import | use | forward | reference | config ) \s++ ["']
        | \b from \s++ ["']  # in `composes`
        | \b url \( \s*+ ["']?
        | (?<= \s ) (?: src | poster ) = ["']
      ) (?P<path> {_PATH} )
"""


def asset_edits(move: Move) -> Iterator[Edit]:
    """Only a relative path that leads to a file is followed."""
    for path in plain_files(move):
        if path.endswith(_STYLE_SUFFIXES + COMPONENT_SUFFIXES):
            for span, written in _paths_in(move, path):
                new_name = _new_name(move, path, written)
                if new_name != written:
                    opening = move.text(path)[span.start - 1]
                    closers = opening if opening in "\"'" else "\"'() "
                    keep_url(move, path, span, new_name, also=closers)
                    yield Edit(path, span, new_name)


def _paths_in(move: Move, path: str) -> Iterator[tuple[Span, str]]:
    """Less those in a component's scripts, and those that the scan takes for imports."""
    text = move.text(path)
    code = ""
    taken = set()
    if path.endswith(COMPONENT_SUFFIXES):
        code = read_component(text, posixpath.splitext(path)[1]).code
        taken = {written.span.start for written in move.before.parsed(path).imports}
    for found in re.finditer(_REFERENCE, text):
        span = Span(*found.span("path"))
        if found["path"] and span.start not in taken and not code[span.start : span.end].strip():
            yield span, found["path"]


def _new_name(move: Move, path: str, written: str) -> str:
    place = beside(path, written)
    file = _file_at(move, place)
    if file is None:
        return written
    new_file = move.new_path(file)
    _, new_folder = folders_of(move, path)
    if new_file in _files_meant_by(beside(move.new_path(path), written)):
        return written
    new_place = new_file
    if move.is_of_folder and move.moves(place):
        new_place = move.new_path(place)
    elif place != file:
        name = posixpath.basename(new_file).removeprefix("_")
        new_place = beside(new_file, posixpath.splitext(name)[0])
    return spelled_like(written, new_folder, new_place)


def _file_at(move: Move, place: str) -> str | None:
    return next(filter(move.tree.has, _files_meant_by(place)), None)


def _files_meant_by(place: str) -> list[str]:
    """Sass and Less imply a suffix, the `_` of a partial, and a folder's index."""
    partial = beside(place, f"_{posixpath.basename(place)}")
    files = [place, partial]
    for stem in (place, partial, f"{place}/index", f"{place}/_index"):
        files += [stem + suffix for suffix in _STYLE_SUFFIXES]
    return files
