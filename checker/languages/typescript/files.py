"""Finding the file that a path stands for, and reading the manifests on the way."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.canonical.jsontext.exact import parse_commented_json
from archline.checker.files.paths import folders_above, joined
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.support.manifests import Table, read_manifest

# The suffix of the code that each kind of declaration file describes.
DESCRIBED_SUFFIX = {".d.ts": ".js", ".d.mts": ".mjs", ".d.cts": ".cjs"}
DECLARATION_ENDINGS = tuple(DESCRIBED_SUFFIX)

_IMPLIED_BY_COMPILER = (".ts", ".tsx", ".d.ts", ".js", ".jsx")
_IMPLIED_BY_BUNDLERS = (".mjs", ".cjs", ".mts", ".cts", ".json")
_IMPLIED = _IMPLIED_BY_COMPILER + _IMPLIED_BY_BUNDLERS
# What an import with one of these suffixes may mean, best first.
_MEANT_BY_SUFFIX = {
    ".js": _IMPLIED_BY_COMPILER,
    ".jsx": (".tsx", ".ts", ".d.ts", ".jsx", ".js"),
    ".mjs": (".mts", ".d.mts", ".mjs"),
    ".cjs": (".cts", ".d.cts", ".cjs"),
}
_ONLY_COMMENTS = r"(?s)(?:\s|//[^\n]*|/\*.*?\*/)*+"


class Files:
    """The repository's files.

    Here and in the other modules, `typed` says that types are wanted. A declaration file then comes
    before the JavaScript that it describes.
    """

    def __init__(self, codebase: AnyCodebase) -> None:
        self.codebase = codebase
        self.paths = frozenset(codebase.tree.paths).difference(codebase.tree.submodules())
        self._manifests: dict[str, Table] = {}

    def text(self, path: str) -> str:
        """A manifest's text, which is empty if it cannot be read."""
        return read_manifest(self.codebase, path, decode) or ""

    def manifest(self, path: str) -> Table:
        """A JSON manifest's content, which is empty if it is missing or cannot be read."""
        if path not in self.paths:
            return {}
        if path not in self._manifests:
            self._manifests[path] = read_manifest(self.codebase, path, _parse_json) or {}
        return self._manifests[path]

    def package_json(self, folder: str) -> Table:
        return self.manifest(joined(folder, "package.json"))

    def above(self, path: str, *names: str) -> Iterator[str]:
        """The files with one of these names in the folders above `path`, nearest first."""
        for folder in folders_above(path):
            for name in names:
                candidate = posixpath.join(folder, name)
                if candidate in self.paths:
                    yield candidate

    def first(self, candidates: Iterable[str]) -> str | None:
        """The first that exists."""
        for candidate in candidates:
            if candidate in self.paths:
                return candidate
        return None

    def file(self, path: str, typed: bool) -> str | None:
        """The file that a path means, with its suffix implied or swapped."""
        declaration = None
        for candidate in _candidates(path):
            if candidate not in self.paths:
                continue
            if typed or not candidate.endswith(DECLARATION_ENDINGS):
                return candidate
            declaration = declaration or candidate
        return declaration

    def index(self, folder: str, typed: bool) -> str | None:
        return self.file(joined(folder, "index"), typed)


def _candidates(path: str) -> Iterator[str]:
    stem, suffix = posixpath.splitext(path)
    if suffix:
        for meant in _MEANT_BY_SUFFIX.get(suffix, (suffix,)):
            yield stem + meant
    for implied in _IMPLIED:
        yield path + implied
    if suffix:
        yield f"{stem}.d{suffix}.ts"  # which declares the types of, say, a stylesheet
    else:
        yield path


def _parse_json(data: bytes) -> Table:
    text = decode(data)
    if re.fullmatch(_ONLY_COMMENTS, text):
        return {}
    value = parse_commented_json(text).value
    if not isinstance(value, dict):
        raise InvalidInput("it must hold a JSON object")
    return value
