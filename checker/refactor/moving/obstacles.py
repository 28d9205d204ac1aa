"""What rules a move out before any file is rewritten."""

import posixpath
import re

from archline.canonical.base.encoding import ascii_of
from archline.canonical.base.errors import LimitExceeded, MissingExtra
from archline.checker.files.paths import beside, folders_above, is_outside, starting_with
from archline.checker.languages.parsed_files import GRAMMAR_MISSING
from archline.checker.languages.registry import LANGUAGES
from archline.checker.languages.scanner import Scanner
from archline.checker.languages.sources import may_be_source
from archline.checker.matrix.on_files.file_names import module_of
from archline.checker.refactor.moving.move import CannotMove, Move


def require_no_obstacle(move: Move) -> None:
    """Raises `CannotMove`, and `MissingExtra`."""
    _require_a_free_place(move)
    for submodule in filter(move.moves, move.tree.submodules()):
        raise CannotMove(f"{submodule} is a repository of its own; move it with `git mv` first")
    for folder in move.tree.closed_folders():
        raise CannotMove(f"{folder} cannot be opened, and its files may refer to {move.source}")
    language = move.language_of(move.source) if not move.is_of_folder else ""
    if language and not _is_in(language, move.destination, move.unedited):
        title = LANGUAGES[language].title
        raise CannotMove(f"{move.destination} would no longer be read as {title}")
    _require_links_to_hold(move)
    _require_readable_importers(move)


def _require_a_free_place(move: Move) -> None:
    tree = move.tree
    if not move.source or not move.renames:
        raise CannotMove(f"{move.source or 'the root'} is no file or folder that can be moved")
    if is_outside(move.destination) or ".git" in move.destination.lower().split("/"):
        raise CannotMove(f"{move.destination} lies outside the project's files")
    if move.moves(move.destination):
        raise CannotMove(f"{move.source} cannot move into itself")
    for new in move.steps.values():
        if not new or tree.has(new) or starting_with(tree.paths, f"{new}/"):
            raise CannotMove(f"{new or 'the root'} exists already, and archline overwrites nothing")
        for folder in filter(tree.has, folders_above(new)):
            raise CannotMove(f"{folder} is no folder of this repository")


def _is_in(language: str, path: str, scanner: Scanner) -> bool:
    kind = may_be_source(path) and scanner.sources.kind_of(path)
    return bool(kind and kind.language == language)


def _require_links_to_hold(move: Move) -> None:
    for link in move.tree.links():
        text = move.tree.link_text(link) or ""
        end = beside(link, text)
        if beside(move.new_path(link), text) != move.new_path(end):
            raise CannotMove(f"the link {link} would no longer lead to {end}")


def _require_readable_importers(move: Move) -> None:
    """A file that was not read in full may hide an import, if it has the name of what moves."""
    name = posixpath.basename(move.source if move.is_of_folder else module_of(move.source))
    scanner = move.before
    moving = {move.language_of(path) for path in move.renames}
    for path in move.source_files:
        fault = scanner.parsed(path).fault
        if fault is None or scanner.zones.is_excluded(path) or scanner.zones.of(path) == "vendor":
            continue
        language = move.language_of(path)
        if moving.isdisjoint([language, *LANGUAGES[language].kin]) and any(moving):
            continue
        # What moves may also use a file of its kin with no import, and come to need one.
        may_be_used = fault.cause == GRAMMAR_MISSING and language not in moving and any(moving)
        may_be_used = may_be_used and scanner.zones.of(path) != "config"
        if not (may_be_used or move.moves(path) or _may_have_word(move, path, name)):
            continue
        if fault.cause == GRAMMAR_MISSING:
            purpose = f"a move that may concern {path}"
            raise MissingExtra.needed_by(purpose, language)
        cause = f"an import may have been missed: {fault.cause}; mend the file, or `exclude` it"
        raise CannotMove.at(path, fault.line, cause)


def _may_have_word(move: Move, path: str, word: str) -> bool:
    try:
        data = move.tree.read(path)
    except (OSError, LimitExceeded):
        return True
    # Without its zeros, UTF-16 that has no BOM can be searched too.
    text = move.text(path) or ascii_of(data).decode(errors="replace")
    return bool(re.search(rf"(?i)(?<!\w){re.escape(word)}(?!\w)", text))
