"""The units of a kind: the things in the tree that each deserve a node."""

import json
import re
import sys
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput, JsonPath, LimitExceeded
from archline.canonical.base.wording import quote
from archline.checker.files.globs import covered, path_matcher
from archline.checker.files.paths import folders_above, joined
from archline.checker.files.tree import Tree
from archline.checker.model.diagram import Diagram

_PATTERN_SECONDS = 5
# `re` cannot be interrupted on every system, and a user's pattern may backtrack for ever,
# so it runs in a process that can be stopped.
_SEARCH = """\
import json, re, sys
pattern, text = json.load(sys.stdin)
json.dump(re.findall(pattern, text, re.MULTILINE), sys.stdout)
"""


class Kind(NamedTuple):
    """A kind that says where its units live."""

    name: str
    path: JsonPath
    entry: dict[str, Any]
    root: str

    @property
    def by_path(self) -> bool:
        return _names_roots(self.entry)

    def watched(self) -> list[str]:
        """Patterns of the paths that decide what the units are."""
        written = self.entry.get("roots") if self.by_path else self.entry["index"]
        globs = written if isinstance(written, list) else [written]
        return [joined(self.root, glob) for glob in globs if isinstance(glob, str)]


def kinds_with_units(diagram: Diagram) -> Iterator[Kind]:
    root = diagram.path_setting("root") or ""
    for name, (entry, path) in (diagram.table("kinds") or {}).items():
        if isinstance(entry, dict) and (_names_roots(entry) or _names_an_index(entry)):
            yield Kind(name, path, entry, root)


def _names_roots(entry: dict[str, Any]) -> bool:
    """A lone `marker` may be the user's word for a shape, but not beside a misspelt `roots`."""
    return "roots" in entry or {"root", "marker"} <= entry.keys()


def _names_an_index(entry: dict[str, Any]) -> bool:
    """An `index` that is no path and has no `pattern` is the user's data, such as a sort order."""
    return isinstance(entry.get("index"), str) or {"index", "pattern"} <= entry.keys()


def find_units(kind: Kind, tree: Tree) -> list[str]:
    """Paths or ids, sorted. Raises `InvalidInput` with the reason if there are none."""
    return sorted(_by_roots(kind, tree) if kind.by_path else _by_index(kind, tree))


def _by_roots(kind: Kind, tree: Tree) -> set[str]:
    roots, marker = kind.entry.get("roots"), kind.entry.get("marker", "")
    count = len(roots) if isinstance(roots, list) else 1
    if len(kind.watched()) != count or not isinstance(marker, str):
        raise InvalidInput('"roots" must be a list of path globs, and "marker" a file name')
    units = set[str]()
    for root in kind.watched():
        if marker:
            pattern = joined(root, marker)
            levels = joined("", marker).count("/")
            markers = filter(path_matcher(pattern, or_inside=False), covered(pattern, tree.paths))
            units.update(folders_above(file)[min(levels, file.count("/"))] for file in markers)
        else:
            files = covered(root, tree.paths)
            candidates = {path for file in files for path in (file, *folders_above(file)[:-1])}
            units.update(filter(path_matcher(root, or_inside=False), candidates))
    if not units:
        holding = f" and holds {marker}" if marker else ""
        raise InvalidInput(f"nothing matches {quote(roots)}{holding}")
    return units


def _by_index(kind: Kind, tree: Tree) -> set[str]:
    if not isinstance(kind.entry["index"], str):
        raise InvalidInput('"index" must be the path of one file')
    (index,), pattern = kind.watched(), kind.entry.get("pattern")
    _require_one_group(pattern)
    if not tree.has(index):
        raise InvalidInput(f"its index {index} is missing")
    try:
        text = decode(tree.read(index)).replace("\r\n", "\n")
    except (OSError, InvalidInput) as error:
        raise InvalidInput(f"its index {index} cannot be read: {error}") from None
    units = set(_search(str(pattern), text)) - {""}
    if not units:
        raise InvalidInput(f"its pattern matches nothing in {index}")
    return units


def _require_one_group(pattern: object) -> None:
    try:
        with warnings.catch_warnings(action="ignore"):
            groups = re.compile(pattern).groups if isinstance(pattern, str) else 0
    except (re.error, RecursionError, OverflowError) as error:
        raise InvalidInput(f"its pattern is not a regular expression: {error}") from None
    if groups != 1:
        raise InvalidInput('"pattern" must be a regular expression with one group, the unit\'s id')


def _search(pattern: str, text: str) -> list[str]:
    import subprocess

    command, request = [sys.executable, "-I", "-S", "-c", _SEARCH], json.dumps([pattern, text])
    try:
        done = subprocess.run(
            command, input=request.encode(), capture_output=True, timeout=_PATTERN_SECONDS
        )
    except subprocess.TimeoutExpired:
        cause = f"its pattern ran past the limit of {_PATTERN_SECONDS} seconds"
        raise LimitExceeded(cause) from None
    if done.returncode:
        raise InvalidInput("its pattern could not be run")
    found: list[str] = json.loads(done.stdout)
    return found
