"""The comments that Go's tools read: `//go:embed`, `//go:linkname` and those of cgo."""

import posixpath
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from archline.canonical.base.wording import quote
from archline.checker.files.paths import joined, starting_with
from archline.checker.files.tree import Tree
from archline.checker.languages.api import Span
from archline.checker.refactor.moving.move import Edit, Move
from archline.checker.refactor.moving.rewriters.go.packages import Packages
from archline.checker.refactor.moving.rewriters.shared.reading import refusal_at
from archline.checker.refactor.moving.rewriters.shared.relative_paths import (
    folders_of,
    followed_pattern,
    path_between,
)

_EMBED = re.compile(r"(?m)^[ \t]*+//go:embed[ \t](?P<patterns>.*+)")
_PATTERN = re.compile(r"""(?P<quote>["`])?(?P<all>all:)?(?P<path>(?(quote)[^"`]++|\S++))["`]?""")
_OF_ONE_FILE = re.compile(r"\s*+(?:var\s++)?\w++\s++(?:string|\[\]byte)\b")
_LINKNAME = re.compile(
    r"(?m)^//go:linkname[ \t]++\S++[ \t]++(?P<package>(?>[^\s/]++/)*+[^\s.]++)\."
)
_CGO_PATH = re.compile(
    r"""(?m)^[ \t/]*+\#[ \t]*+(?:include[ \t]*+"|cgo\b.*?\$\{SRCDIR\}/)(?P<path>[^\s"]++)"""
)


def directive_edits(move: Move, packages: Packages, path: str) -> Iterator[Edit]:
    text = move.text(path)
    if "//go:embed" in text:
        yield from _embed_edits(move, packages, path)
    if "//go:linkname" in text:
        yield from _linkname_edits(packages, path)
    if '"C"' in text:
        for found in _CGO_PATH.finditer(text):
            place = joined(posixpath.dirname(path), found["path"])
            if move.tree.has(place) or starting_with(move.tree.paths, f"{place}/"):
                new_text = followed_pattern(move, found["path"], *folders_of(move, path))
                yield Edit(path, Span(*found.span("path")), new_text)


def _linkname_edits(packages: Packages, path: str) -> Iterator[Edit]:
    folders = {packages.before.import_path(folder): folder for folder in packages.files}
    for found in _LINKNAME.finditer(packages.source(path).text):
        if found["package"] in folders:
            new_folder = packages.new_folder(folders[found["package"]])
            yield Edit(path, Span(*found.span("package")), packages.after.import_path(new_folder))


def _embed_edits(move: Move, packages: Packages, path: str) -> Iterator[Edit]:
    """The files of an `embed.FS` are opened by their paths, so only a lone file's may change."""
    source = packages.source(path)
    folder, new_folder = folders_of(move, path)
    for directive in _EMBED.finditer(source.text):
        if source.masked[directive.start() : directive.end()].strip():
            continue  # it is text in a string
        for pattern in _PATTERN.finditer(source.text, *directive.span("patterns")):
            files = [move.new_path(file) for file in _embedded(move.tree, folder, pattern)]
            lost = set(files).difference(_embedded(move.unedited.tree, new_folder, pattern))
            if not lost:
                continue
            new_text = path_between(new_folder, min(lost))
            is_in_reach = not new_text.startswith("../") and " " not in new_text
            if not is_in_reach or not _OF_ONE_FILE.match(source.masked, directive.end()):
                cause = f"{quote(pattern['path'])} would no longer embed {min(lost)}"
                raise refusal_at(move, path, pattern.start(), cause)
            yield Edit(path, Span(*pattern.span("path")), new_text)


def _embedded(tree: Tree, folder: str, pattern: re.Match[str]) -> Iterator[str]:
    """The files that a pattern names, and those in the folders that it names."""
    parts = pattern["path"].split("/")
    prefix = posixpath.join(folder, "")
    for position in starting_with(tree.paths, prefix):
        names = tree.paths[position].removeprefix(prefix).split("/")
        is_hidden = any(name.startswith((".", "_")) for name in names[len(parts) :])
        if len(names) < len(parts) or (is_hidden and not pattern["all"]):
            continue
        if all(map(fnmatchcase, names, parts)):
            yield tree.paths[position]
