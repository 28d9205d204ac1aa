"""Finding the Java and the JavaScript that Clojure names, with no grammar of theirs."""

import re
from contextlib import suppress
from functools import cache
from posixpath import basename

from archline.canonical.base.errors import InvalidInput
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.inspector import Inspector, blanked
from archline.checker.languages.support.lexed_manifests import manifest_text

_PACKAGE = re.compile(r"\s*+package\s++([\w.\s]++);")


class JavaClasses:
    """A class is found by its file's name and its `package` line."""

    def __init__(self, codebase: AnyCodebase) -> None:
        self._codebase = codebase
        self._by_simple_name: dict[str, list[str]] = {}
        for path in codebase.paths_in("java"):
            self._by_simple_name.setdefault(basename(path).removesuffix(".java"), []).append(path)
        self._package_of = cache(self._read_package)

    def files(self, name: str) -> list[str]:
        """Those that declare a class, or the class around it if it is `a.Outer$Inner`."""
        package, _, simple_name = name.partition("$")[0].rpartition(".")
        namesakes = self._by_simple_name.get(simple_name, ())
        return [file for file in namesakes if self._package_of(file) == package]

    def _read_package(self, path: str) -> str:
        with suppress(OSError, InvalidInput):  # Java's own scan reports it
            text = manifest_text(self._codebase.tree.read(path))
            package = _PACKAGE.match(blanked(text, Inspector(text, ".java").comments()))
            if package:
                return "".join(package[1].split())
        return ""


class ClosureLibraries:
    """JavaScript that says `goog.provide` is a namespace too, and lies where one would."""

    def __init__(self, codebase: AnyCodebase) -> None:
        self._codebase = codebase
        self._by_name: dict[str, list[str]] = {}
        for path in codebase.paths_in("typescript"):
            self._by_name.setdefault(basename(path), []).append(path)
        self._provides = cache(self._read_provides)

    def files(self, place: str) -> list[str]:
        """`place` is a namespace as a path."""
        namesakes = self._by_name.get(f"{basename(place)}.js", ())
        placed = [file for file in namesakes if f"/{file}".endswith(f"/{place}.js")]
        return list(filter(self._provides, placed))

    def _read_provides(self, path: str) -> bool:
        with suppress(OSError, InvalidInput):
            data = self._codebase.tree.read(path)
            return b"goog.provide(" in data or b"goog.module(" in data
        return False
