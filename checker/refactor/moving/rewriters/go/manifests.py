"""The folders that `replace` and `use` name in `go.mod` and `go.work`."""

import json
import posixpath
import re
from collections.abc import Iterator

from archline.checker.files.paths import beside
from archline.checker.languages.api import Span
from archline.checker.refactor.moving.move import Edit, Move
from archline.checker.refactor.moving.rewriters.shared.reading import plain_files
from archline.checker.refactor.moving.rewriters.shared.relative_paths import folders_of, followed

_REPLACED = r"""=>[ \t]*+(?:(?P<quote>["`]))?(?P<path>\.(?(quote)[^"`\n]*+|[^\s)]*+))"""
_NEEDS_QUOTES = r"""[\s"'`()\[\]{},]"""
_USED = r"""(?mx)
    ^ [ \t]*+ (?> use [ \t]++ )?+ (?! // | (?: go | toolchain | godebug | replace ) \b | .*= )
    (?P<quote> ["`] )? (?P<path> (?(quote) [^"`\n]++ | [^\s()]++ ) )
"""


def manifest_edits(move: Move) -> Iterator[Edit]:
    for path in plain_files(move):
        name = posixpath.basename(path)
        if name in ("go.mod", "go.work") and "vendor" not in path.split("/"):
            yield from _edits(move, path, _REPLACED, path)
            if name == "go.work":
                yield from _edits(move, path, _USED, path)
            # Go refuses to build if this list no longer agrees with the manifest.
            vendored = beside(path, "vendor/modules.txt")
            if move.tree.has(vendored):
                yield from _edits(move, vendored, _REPLACED, path)


def _edits(move: Move, path: str, pattern: str, manifest: str) -> Iterator[Edit]:
    for found in re.finditer(pattern, move.text(path)):
        new_text = followed(move, found["path"], *folders_of(move, manifest))
        if new_text == found["path"]:
            continue
        if path == manifest and not found["quote"] and re.search(_NEEDS_QUOTES, new_text):
            new_text = json.dumps(new_text, ensure_ascii=False)
        yield Edit(path, Span(*found.span("path")), new_text)
