"""Finding the file that a path stands for, and reading the manifests on the way."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.canonical.jsontext.exact import parse_commented_json
from archline.checker.files.paths import folders_above, joined
from archline.checker.languages.api import Sources

_TYPED = (".ts", ".tsx", ".d.ts")
_IMPLIED = (*_TYPED, ".js", ".jsx")
_IMPLIED_BY_BUNDLERS = (".mjs", ".cjs", ".mts", ".cts", ".json")
_WRITTEN_FOR = {
    ".js": _IMPLIED,
    ".jsx": (".tsx", ".ts", ".d.ts", ".jsx", ".js"),
    ".mjs": (".mts", ".d.mts", ".mjs"),
    ".cjs": (".cts", ".d.cts", ".cjs"),
}
_ONLY_COMMENTS = re.compile(r"(?:\s|//[^\n]*|/\*.*?\*/)*+", re.DOTALL)
DECLARATIONS = {".d.ts": ".js", ".d.mts": ".mjs", ".d.cts": ".cjs"}


class Files:
    def __init__(self, sources: Sources) -> None:
        self.tree = sources.tree
        self.complain = sources.complain
        self.paths = frozenset(self.tree.paths).difference(self.tree.submodules())
        self._manifests: dict[str, dict[str, Any]] = {}

    def text(self, path: str) -> str | None:
        try:
            return decode(self.tree.read(path))
        except OSError as error:
            self.complain(path, 1, f"it cannot be read: {error.strerror}")
        except InvalidInput as error:
            self.complain(path, error.line or 1, error.cause)
        return None

    def manifest(self, path: str) -> dict[str, Any]:
        """Empty if the file is missing, or has been complained of."""
        if path not in self._manifests:
            text = self.text(path) if path in self.paths else None
            self._manifests[path] = self._parse(path, text) if text else {}
        return self._manifests[path]

    def _parse(self, path: str, text: str) -> dict[str, Any]:
        if _ONLY_COMMENTS.fullmatch(text):
            return {}
        try:
            value = parse_commented_json(text).value
        except InvalidInput as error:
            self.complain(path, error.line or 1, error.cause)
            return {}
        if isinstance(value, dict):
            return value
        self.complain(path, 1, "it must hold a JSON object")
        return {}

    def above(self, path: str, *names: str) -> Iterator[str]:
        """The files with one of these names in the folders above `path`, nearest first."""
        candidates = (posixpath.join(up, name) for up in folders_above(path) for name in names)
        return filter(self.paths.__contains__, candidates)

    def first(self, candidates: Iterable[str]) -> str | None:
        return next(filter(self.paths.__contains__, candidates), None)

    def file(self, path: str, typed: bool) -> str | None:
        """`typed` prefers a declaration file to the JavaScript that it describes."""
        stem, suffix = posixpath.splitext(path)
        written = [stem + other for other in _WRITTEN_FOR.get(suffix, (suffix,))]
        implied = [path + other for other in (*_IMPLIED, *_IMPLIED_BY_BUNDLERS)]
        candidates = [*written, *implied, f"{stem}.d{suffix}.ts"] if suffix else [*implied, path]
        found = [candidate for candidate in candidates if candidate in self.paths]
        if not typed:
            found.sort(key=lambda candidate: candidate.endswith(tuple(DECLARATIONS)))
        return found[0] if found else None

    def index(self, folder: str, typed: bool) -> str | None:
        return self.file(joined(folder, "index"), typed)


def strings(value: object) -> list[str]:
    """A manifest's string or list of strings, without whatever else is there."""
    items = value if isinstance(value, list) else [value]
    return [item for item in items if isinstance(item, str)]


def table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def fitting_patterns(patterns: Iterable[str], name: str) -> Iterator[tuple[str, str]]:
    """Each key with one `*` that fits `name`, and what the `*` stands for."""
    for key in patterns:
        before, _, after = key.partition("*")
        if key.count("*") == 1 and name.startswith(before) and name[len(before) :].endswith(after):
            yield key, name[len(before) : len(name) - len(after)]


def best_alias(paths: Mapping[str, object], name: str) -> tuple[str, str] | None:
    """The entry of `paths` that the compiler takes: the first with the longest prefix."""
    if name in paths:
        return name, ""
    return max(fitting_patterns(paths, name), key=lambda fit: fit[0].index("*"), default=None)
