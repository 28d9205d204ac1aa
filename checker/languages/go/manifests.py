"""Reading `go.mod` and `go.work`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.line_ends import text_to_lf
from archline.checker.files.paths import beside
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.support.manifests import read_manifest

_TOKEN = re.compile(
    r"""
      //.*                      # a comment
    | "[^"]*" | `[^`]*`         # a quoted word
    | => | [()]
    | (?: (?!//|=>) [^\s()] )+  # a bare word
    """,
    re.VERBOSE,
)


class Replacement(NamedTuple):
    module: str
    version: str  # "" for every version
    folder: str | None  # None if the replacement is downloaded


class Manifest:
    """As much of a `go.mod` or a `go.work` as can be read."""

    def __init__(self, codebase: AnyCodebase, path: str) -> None:
        self.module = ""
        self.requires: dict[str, str] = {}  # versions, by module
        self.uses: list[str] = []  # folders
        self.replacements: list[Replacement] = []
        self._codebase = codebase
        self._path = path
        read_manifest(codebase, path, self._parse)

    def _parse(self, data: bytes) -> None:
        for line, verb, arguments in _directives(decode(data)):
            self._add(line, verb, arguments)
        if not self.module and self._path.endswith(".mod"):
            raise InvalidInput("it has no `module` directive")

    def _add(self, line: int, verb: str, arguments: list[str]) -> None:
        match verb, arguments:
            case "module", [name]:
                self.module = name
            case "require", [name, version]:
                self.requires[name] = version
            case "use", [folder]:
                self.uses.append(self._folder(folder))
            case "replace", [name, *versions, "=>", folder] if folder.startswith((".", "/")):
                local = self._folder(folder)
                self.replacements.append(Replacement(name, "".join(versions), local))
            case "replace", [name, *versions, "=>", _, _]:
                self.replacements.append(Replacement(name, "".join(versions), None))
            case "module" | "require" | "use" | "replace", _:
                cause = f"this `{verb}` directive is malformed"
                self._codebase.report_unreadable(self._path, line, cause)

    def _folder(self, written: str) -> str:
        return beside(self._path, written.replace("\\", "/"))  # as Go on Windows reads it


def module_name(codebase: AnyCodebase, path: str) -> str:
    """The name that a `go.mod` declares, or "". A fault is left to the files that are under it."""
    with suppress(OSError, InvalidInput):
        for _, verb, arguments in _directives(decode(codebase.tree.read(path))):
            if verb == "module":
                return "".join(arguments)
    return ""


def _directives(text: str) -> Iterator[tuple[int, str, list[str]]]:
    """The line, verb and arguments of each directive. In a block, each line is one."""
    block = ""  # the verb of the open block
    block_line = 0
    for line, content in enumerate(text_to_lf(text).split("\n"), 1):
        words = _words(content)
        if not words:
            continue
        verb, *arguments = words
        if block and words == [")"]:
            block = ""
        elif block:
            yield line, block, words
        elif arguments == ["("]:
            block = verb
            block_line = line
        elif arguments != ["(", ")"]:
            yield line, verb, arguments
    if block:
        raise InvalidInput(f"the `{block}` block is never closed", block_line)


def _words(line: str) -> list[str]:
    return [token.strip('"`') for token in _TOKEN.findall(line) if not token.startswith("//")]
