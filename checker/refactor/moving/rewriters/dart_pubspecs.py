"""Keeping `path:` dependencies, workspaces and melos true when a Dart package moves."""

import posixpath
import re
from collections.abc import Iterator

from archline.checker.files.overlay import OverlayTree
from archline.checker.files.paths import folders_above, joined
from archline.checker.languages.api import Span
from archline.checker.languages.dart.packages import Packages
from archline.checker.languages.dart.pubspecs import MELOS, OVERRIDES, PUBSPEC
from archline.checker.refactor.moving.edited_bytes import edited_bytes
from archline.checker.refactor.moving.move import CannotMove, Edit, Move
from archline.checker.refactor.moving.rewriters.shared.relative_paths import followed_pattern

_SCALAR = r"""(?: " ( [^"\n]*+ ) " | ' ( [^'\n]*+ ) '
    | ( (?> [^\s,\[\]{}\#] | [ ]++ (?= [^\s\#,\]}] ) )++ ) )"""
# A comment is matched too, so that nothing inside one is.
_PATH = re.compile(rf"\#[^\n]*+ | \b path ['\"]? [ \t]*+ : [ \t]++ {_SCALAR}", re.VERBOSE)
_ITEM = re.compile(rf"\#[^\n]*+ | (?: -[ \t] | [\[,] ) \s*+ {_SCALAR}", re.VERBOSE)
# Such a key, with all that is indented below it.
_LIST_OF_PACKAGES = re.compile(
    r"^(?:workspace|packages|ignore)[ \t]*+:[^\n]*+(?>\n(?![\w\"'])[^\n]*+)*+", re.MULTILINE
)


def pubspec_edits(move: Move, before: Packages) -> list[Edit]:
    if not move.is_of_folder and posixpath.basename(move.source) == PUBSPEC:
        raise CannotMove(f"{move.source} makes its folder a package; move the folder instead")
    moved = [posixpath.dirname(path) for path in move.renames if _is_named(path, PUBSPEC)]
    if not moved:
        return []
    edits = []
    written = {}
    for path in move.tree.paths:
        if _is_named(path, PUBSPEC, OVERRIDES, MELOS):
            own_edits = list(_edits_in(move, path, before))
            edits += own_edits
            written[move.new_path(path)] = edited_bytes(move, path, own_edits)
    scanner = move.scanner_of(OverlayTree(move.unedited.tree, written))
    after = Packages(scanner.codebase_of("dart"))
    for home in moved:
        _require_membership(move, home, before, after)
    return edits


def _edits_in(move: Move, path: str, before: Packages) -> Iterator[Edit]:
    folder = posixpath.dirname(path)
    text = move.text(path)
    spans = []
    for span in _scalars(_PATH, text, Span(0, len(text))):
        place = joined(folder, text[span.start : span.end].replace("\\", "/"))
        if place in before.pubspec(folder).local_folders:  # `path` is a package's name too
            spans.append(span)
    for section in _LIST_OF_PACKAGES.finditer(text):
        spans += _scalars(_ITEM, text, Span(*section.span()))
    for span in spans:
        old = text[span.start : span.end]
        new = followed_pattern(move, old, folder, move.new_path(folder))
        if new != old:
            yield Edit(path, span, new)


def _require_membership(move: Move, home: str, before: Packages, after: Packages) -> None:
    """A glob is not widened to follow a package that leaves it."""
    new_home = move.new_path(home)
    for folder in folders_above(home):
        old = before.pubspec(folder)
        new = after.pubspec(move.new_path(folder))
        manifest = None
        if old.lists(home) and not (new.lists(new_home) and new.folder in folders_above(new_home)):
            manifest = PUBSPEC
        elif old.is_linked_by_melos(home) and not new.is_linked_by_melos(new_home):
            manifest = MELOS
        if manifest:
            cause = f"{new_home} would not be among its packages; list it there first"
            raise CannotMove.at(joined(folder, manifest), 1, cause)


def _scalars(pattern: re.Pattern[str], text: str, within: Span) -> Iterator[Span]:
    for found in pattern.finditer(text, *within):
        if found.lastindex:
            yield Span(*found.span(found.lastindex))


def _is_named(path: str, *names: str) -> bool:
    return posixpath.basename(path) in names
