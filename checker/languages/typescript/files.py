"""Finding the file that a path stands for, and reading the manifests on the way."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache

from archline.canonical.base.cached import cached_property
from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.line_ends import text_to_lf
from archline.canonical.jsontext.exact import parse_commented_json
from archline.checker.files.paths import folders_above, joined, starting_with
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.support.manifests import Table, read_manifest, string_at

# The suffix of the code that each kind of declaration file describes.
DESCRIBED_SUFFIX = {".d.ts": ".js", ".d.mts": ".mjs", ".d.cts": ".cjs"}
DECLARATION_ENDINGS = tuple(DESCRIBED_SUFFIX)
DENO_CONFIGS = ("deno.json", "deno.jsonc")

_PACKAGE_MANIFESTS = ("package.json", *DENO_CONFIGS)
_IMPLIED_BY_COMPILER = (".ts", ".tsx", ".d.ts", ".js", ".jsx")
_IMPLIED_BY_BUNDLERS = (".mjs", ".cjs", ".mts", ".cts", ".json", ".vue")
_IMPLIED = _IMPLIED_BY_COMPILER + _IMPLIED_BY_BUNDLERS
# What an import with one of these suffixes may mean, best first.
_MEANT_BY_SUFFIX = {
    ".js": _IMPLIED_BY_COMPILER,
    ".ts": (".ts", ".tsx", ".d.ts"),
    ".jsx": (".tsx", ".ts", ".d.ts", ".jsx", ".js"),
    ".mjs": (".mts", ".d.mts", ".mjs"),
    ".cjs": (".cts", ".d.cts", ".cjs"),
}
_WORDS_OF_TESTS = frozenset(("vitest", "test", "tests", "spec", "e2e", "karma", "cypress"))
_ONLY_COMMENTS = r"(?s)(?>\s|//[^\n]*|/\*.*?\*/)*+"


class Files:
    """The repository's files.

    Here and in the other modules, `typed` says that types are wanted. A declaration file then comes
    before the JavaScript that it describes.
    """

    def __init__(self, codebase: AnyCodebase) -> None:
        self.codebase = codebase
        self.paths = frozenset(codebase.tree.paths).difference(codebase.tree.submodules())
        self._manifests: dict[str, Table] = {}
        self.package_json = cache(self._read_package_json)
        self.above = cache(self._find_above)

    def text(self, path: str) -> str:
        """A manifest's text, which is empty if it cannot be read."""
        return text_to_lf(read_manifest(self.codebase, path, decode) or "")

    def manifest(self, path: str) -> Table:
        """A JSON manifest's content, which is empty if it is missing or cannot be read."""
        if path not in self.paths:
            return {}
        if path not in self._manifests:
            self._manifests[path] = read_manifest(self.codebase, path, _parse_json) or {}
        return self._manifests[path]

    def _read_package_json(self, folder: str) -> Table:
        return self.manifest(joined(folder, "package.json"))

    def package(self, folder: str) -> Table:
        """The manifest that names the package in a folder: npm's, or else Deno's."""
        for name in _PACKAGE_MANIFESTS:
            manifest = self.manifest(joined(folder, name))
            if "name" in manifest:
                return manifest
        return self.package_json(folder)

    def name_of_package(self, folder: str) -> str:
        """For a package that may have no bearing on any import, so that no fault is reported."""
        for name in _PACKAGE_MANIFESTS:
            path = joined(folder, name)
            if path in self.paths:
                with suppress(OSError, InvalidInput):
                    return string_at(_parse_json(self.codebase.tree.read(path)), "name")
        return ""

    @cached_property
    def package_folders(self) -> list[str]:
        """Those with a manifest. The ones that tests use come last."""
        folders = {}
        for path in self.codebase.tree.paths:
            if path.endswith(_PACKAGE_MANIFESTS) and "/node_modules/" not in f"/{path}":
                folder, name = posixpath.split(path)
                if name in _PACKAGE_MANIFESTS:
                    folders[folder] = self.is_for_tests(folder)
        return sorted(folders, key=folders.__getitem__)

    def is_for_tests(self, folder: str) -> bool:
        return self.codebase.is_test(joined(folder, "index.js"))

    def has_folder(self, folder: str) -> bool:
        return bool(starting_with(self.codebase.tree.paths, posixpath.join(folder, "")))

    def report(self, path: str, words: str, cause: str) -> None:
        """Reports a manifest as unreadable, at the line that has some words."""
        before, found, _ = self.text(path).partition(words)
        line = before.count("\n") + 1 if found else 1
        self.codebase.report_unreadable(path, line, cause)

    def _find_above(self, start: str, *names: str) -> list[str]:
        """The files with one of these names in a folder and those above it, nearest first."""
        found = []
        for folder in folder_and_above(start):
            for name in names:
                candidate = posixpath.join(folder, name)
                if candidate in self.paths:
                    found.append(candidate)
        return found

    def first(self, candidates: Iterable[str]) -> str | None:
        """The first that exists."""
        for candidate in candidates:
            if candidate in self.paths:
                return candidate
        return None

    def file(self, path: str, typed: bool, infixes: Sequence[str] = ()) -> str | None:
        """The file that a path means, with its suffix implied or swapped.

        `infixes`, such as `.ios`, are tried before the suffix.
        """
        candidates = _candidates(path)
        if infixes:
            candidates = _with_infixes(candidates, infixes)
        declaration = None
        for candidate in candidates:
            if candidate not in self.paths:
                continue
            if typed or not candidate.endswith(DECLARATION_ENDINGS):
                return candidate
            declaration = declaration or candidate
        return declaration

    def index(self, folder: str, typed: bool) -> str | None:
        return self.file(joined(folder, "index"), typed)


def is_named_for_tests(path: str) -> bool:
    """Whether a config has a name such as `tsconfig.spec.json` or `vitest.config.ts`."""
    return not _WORDS_OF_TESTS.isdisjoint(re.split(r"[.-]", posixpath.basename(path)))


def folder_and_above(folder: str) -> list[str]:
    return folders_above(posixpath.join(folder, "file"))


def _with_infixes(paths: Iterable[str], infixes: Sequence[str]) -> Iterator[str]:
    for path in paths:
        stem, suffix = posixpath.splitext(path)
        if path.endswith(DECLARATION_ENDINGS):
            stem = stem.removesuffix(".d")
            suffix = ".d" + suffix
        for infix in infixes:
            yield stem + infix + suffix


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
    text = text_to_lf(decode(data))
    if re.fullmatch(_ONLY_COMMENTS, text):
        return {}
    value = parse_commented_json(text).value
    if not isinstance(value, dict):
        raise InvalidInput("it must hold a JSON object")
    return value
