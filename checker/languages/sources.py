"""Which files are source code, and in what language, whether or not archline reads it."""

import posixpath
import re
from itertools import filterfalse
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import LimitExceeded
from archline.checker.files.links import Links
from archline.checker.files.paths import PathList
from archline.checker.files.tree import Tree
from archline.checker.languages.registry import LANGUAGES
from archline.checker.languages.unread import UNREAD_LANGUAGES

_OTHER_SUFFIXES = {".pyw": ".py", ".wsgi": ".py"}
# Besides those that a language's entry in the registry has.
_OTHER_INTERPRETERS = {
    "node": ".js",
    "nodejs": ".js",
    "zsh": ".zsh",
    "fish": ".fish",
    "tclsh": ".tcl",
}
_SUFFIXES_OF_SCRIPTS = ("", ".cgi", ".fcgi")  # a file with one of these is asked for a `#!` line
# These are never scripts, and a large repository has thousands of them.
_NO_SCRIPTS = {"BUILD", "Dockerfile", "Kbuild", "Kconfig", "LICENSE", "Makefile", "OWNERS"}
_INTERPRETER = rb"(?:\xef\xbb\xbf)?#![ \t]*(?:\S*/env[ \t]+(?:(?:-|\w+=)\S*[ \t]+)*)?(\S+)"
_LONGEST_FIRST_LINE = 256  # as on Linux


class SourceKind(NamedTuple):
    title: str  # of the language
    language: str | None = None  # its key in `LANGUAGES`, if archline reads it
    suffix: str = ""  # the one that the file is then read as having


def _kinds_by_suffix() -> dict[str, SourceKind]:
    kinds = {}
    for title, suffixes in UNREAD_LANGUAGES.items():
        kinds.update(dict.fromkeys(suffixes.split(), SourceKind(title)))
    for name, language in LANGUAGES.items():
        for suffix in language.suffixes:
            kinds[suffix] = SourceKind(language.title, name, suffix)
    for suffix, usual in _OTHER_SUFFIXES.items():
        kinds[suffix] = kinds[usual]
    return kinds


_KINDS = _kinds_by_suffix()


def _suffix_by_interpreter(program: str) -> str | None:
    for language in LANGUAGES.values():
        if program in language.interpreters:
            return language.suffixes[0]
    return _OTHER_INTERPRETERS.get(program)


def suffix_in(path: str) -> str:
    """The end of the file's name from its last dot, or "" if it has none."""
    suffix = path[path.rfind(".") :]
    if "/" in suffix or not suffix.startswith("."):
        return ""
    return suffix


def kind_by_name(path: str) -> SourceKind | None:
    suffix = suffix_in(path)
    return _KINDS.get(suffix) or _KINDS.get(suffix.lower())


def may_be_source(path: str) -> bool:
    """Whether the file is source code by its name, or could be by a `#!` line."""
    suffix = suffix_in(path)
    if suffix in _SUFFIXES_OF_SCRIPTS:
        return posixpath.basename(path) not in _NO_SCRIPTS
    return suffix.lower() in _KINDS


class Sources:
    def __init__(self, tree: Tree, links: Links) -> None:
        self._tree = tree
        self._links = links
        self._kinds: dict[str, SourceKind | None] = {}  # by path

    @cached_property
    def candidates(self) -> PathList:
        """The files for which `may_be_source` holds, sorted."""
        by_suffix = self._tree.paths.by_suffix
        candidates: list[str] = []
        for suffix, paths in by_suffix.items():
            if suffix in _KINDS:
                self._kinds.update(dict.fromkeys(paths, _KINDS[suffix]))
            if suffix == ".fs" and ".fsproj" not in by_suffix:
                candidates += filter(self._is_fsharp, paths)
            elif suffix in _SUFFIXES_OF_SCRIPTS:
                candidates += filter(may_be_source, paths)
            elif suffix.lower() in _KINDS:
                candidates += paths
        # A submodule may be called `three.js`.
        folders = {*self._tree.submodules(), *self._links.to_folders}
        return PathList(sorted(filterfalse(folders.__contains__, candidates)))

    @cached_property
    def candidate_set(self) -> set[str]:
        return set(self.candidates)

    def _is_fsharp(self, path: str) -> bool:
        """Fragment shaders and Forth have its suffix too, and must not ask for its grammar."""
        from archline.checker.languages.support.shaders_and_forth import is_shader_or_forth

        try:
            return not is_shader_or_forth(self._tree.read(path).decode(errors="replace"))
        except (OSError, LimitExceeded):
            return True  # so that it is reported

    def kind_of(self, path: str) -> SourceKind | None:
        """What one of the candidates is, or None if its first line shows it to be no script."""
        if path not in self._kinds:
            self._kinds[path] = kind_by_name(path) or self._kind_of_script(path)
        return self._kinds[path]

    def _kind_of_script(self, path: str) -> SourceKind | None:
        try:
            start = self._tree.read(path)[:_LONGEST_FIRST_LINE]
        except (OSError, LimitExceeded):
            return None  # nothing says that it is source code
        found = re.match(_INTERPRETER, start)
        if found is None or found[1].startswith(b"["):  # Rust's `#![…]`
            return None
        program = posixpath.basename(found[1].decode(errors="replace"))
        suffix = _suffix_by_interpreter(program.rstrip("0123456789."))
        if suffix is None:
            return SourceKind(program)
        return _KINDS[suffix]
