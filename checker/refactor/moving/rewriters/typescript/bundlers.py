"""The paths that the `alias` of a bundler's config gives as plain strings."""

import posixpath
import re
from collections.abc import Iterator

from archline.checker.files.paths import joined, starting_with
from archline.checker.languages.api import Span
from archline.checker.refactor.moving.move import Edit, Move
from archline.checker.refactor.moving.rewriters.shared.relative_paths import folders_of, followed

_CONFIG = re.compile(r"webpack\..*|.*\.config\.[cm]?[jt]s")
_ALIASES = re.compile(r"\balias\s*+[:=]\s*+[{[]")
_TOKEN = re.compile(
    r"""(?x) // [^\n]*+ | (?P<bracket> [][{}] )
    | (?P<lead> find: \s*+ | (?<= ["'] ) , \s*+ )?
      (?P<quote> ["'] ) /? (?P<path> [^"'\n]*+ ) (?P=quote) (?P<key> \s*+ : )?"""
)


def alias_edits(move: Move) -> Iterator[Edit]:
    """An alias that is missed here is no danger: each name is tried on the bundler's aliases."""
    for path in move.files_in("typescript"):
        if not _CONFIG.fullmatch(posixpath.basename(path)):
            continue
        folder, new_folder = folders_of(move, path)
        imported = {written.span.end for written in move.before.parsed(path).imports}
        for string in _strings_of_aliases(move.text(path)):
            place = joined(folder, string["path"].partition("$1")[0])
            exists = move.tree.has(place) or starting_with(move.tree.paths, f"{place}/")
            if exists and string.end("path") not in imported:
                text = followed(move, string["path"], folder, new_folder)
                yield Edit(path, Span(*string.span("path")), text)


def _strings_of_aliases(text: str) -> Iterator[re.Match[str]]:
    """Less the aliases' own names, and the later parts of a path that is given in several."""
    position = 0
    for table in _ALIASES.finditer(text):
        depth = 0
        for token in _TOKEN.finditer(text, max(position, table.end() - 1)):
            position = token.end()
            if token["bracket"]:
                depth += 1 if token["bracket"] in "[{" else -1
            elif token["path"] and not token["lead"] and not token["key"]:
                yield token
            if depth == 0:
                break
