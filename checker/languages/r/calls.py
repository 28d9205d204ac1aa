"""The calls with which R code loads files and packages, or names something by a string."""

from collections.abc import Iterator
from typing import NamedTuple

from archline.checker.languages.api import Span
from archline.checker.languages.r.strings import PROJECT, RStrings
from archline.checker.languages.r.tokens import Tokens
from archline.checker.languages.r.walk import Call
from archline.checker.languages.support.loading.constant_strings import UNKNOWN, is_known
from archline.checker.languages.support.places import LONGEST_PATH

_SOURCE = ("source", "sys.source", "debugSource")
_ATTACH = ("library", "require")
_LOAD_NAMESPACE = ("loadNamespace", "requireNamespace")
_TAKE_A_FUNCTION = {"do.call": "what", "match.fun": "FUN", "setMethod": "f"}
_TAKE_CLASSES = {  # with the name and the position of that argument
    "new": ("Class", 0),
    "setValidity": ("Class", 0),
    "setMethod": ("signature", 1),
    "setClass": ("contains", 3),
    "setRefClass": ("contains", 2),
    "setClassUnion": ("members", 1),
}


class Reference(NamedTuple):
    """`kind` is one of those that `imports` lists."""

    kind: str
    value: str
    span: Span
    is_entry: bool = False  # of a list of imports, and so cited at its own line


class Calls:
    """It is to be given the calls of one file in order, as `setwd` changes the paths after it."""

    def __init__(self, tokens: Tokens, strings: RStrings) -> None:
        self.paths_tested: set[str] = set()  # with `file.exists`
        self._tokens = tokens
        self._strings = strings
        self._working_folder = ""

    def references_in(self, call: Call) -> Iterator[Reference]:
        function = self._tokens.all[call.place].text
        opening = call.place + 1
        if call.package:
            span = self._span(range(call.place - 2, opening))
            yield Reference("qualified", f"{call.package}::{function}", span)
        if self._tokens.all[opening].kind != "(":
            return
        if function in _SOURCE:
            yield from self._source(opening)
        elif function in _ATTACH or function == "p_load":
            yield from self._attach(function, opening)
        elif function in _LOAD_NAMESPACE:
            yield from self._named("package", self._tokens.argument(opening, "package"))
        elif function == "load_all" and not self._tokens.arguments(opening)[1:]:
            yield from self._load_all(call)
        elif (call.package, function) == ("box", "use"):
            yield from self._box(opening)
        elif call.package in ("import", "modules"):
            yield from self._import_from(function, opening)
        elif function == "setwd" and not call.is_deferred:
            self._change_folder(self._strings.fold(self._tokens.argument(opening, "dir")))
        elif function == "file.exists":
            self.paths_tested.add(self._path(self._tokens.argument(opening, "")))
        if function in _TAKE_A_FUNCTION:
            named = self._tokens.argument(opening, _TAKE_A_FUNCTION[function])
            yield from self._named("call", named)
        if function in _TAKE_CLASSES:
            classes = self._tokens.argument(opening, *_TAKE_CLASSES[function])
            for name in self._tokens.strings_in(classes):
                yield Reference("class", name.text, name.span, is_entry=True)

    def _source(self, opening: int) -> Iterator[Reference]:
        argument = self._tokens.argument(opening, "file")
        path = self._path(argument)
        if argument and is_known(path):
            kind = "file"
            if self._has_chdir(opening):
                kind = "file with chdir"
            yield Reference(kind, path, self._span(argument))

    def _has_chdir(self, opening: int) -> bool:
        for name, value in self._tokens.arguments(opening):
            if name == "chdir":
                return self._tokens.all[value.start].text in ("T", "TRUE")
        return False

    def _attach(self, function: str, opening: int) -> Iterator[Reference]:
        arguments = self._tokens.arguments(opening)
        kinds = ["string"]
        if all(each.name != "character.only" for each in arguments):
            kinds.append("name")
        values = [each.value for each in arguments if each.name in ("", "package")]
        if function != "p_load":  # which alone takes several
            values = values[:1]
        for value in values:
            package = self._tokens.only(value, *kinds)
            if package and package.text != "...":
                yield Reference("attached", package.text, package.span)

    def _load_all(self, call: Call) -> Iterator[Reference]:
        argument = self._tokens.argument(call.place + 1, "path")
        if argument is None or self._strings.fold(argument) in (".", PROJECT):
            yield Reference("own package", "", self._tokens.all[call.place].span)

    def _box(self, opening: int) -> Iterator[Reference]:
        """Each entry is a package or a module's path, and may end in a list of names."""
        tokens = self._tokens.all
        for _, value in self._tokens.arguments(opening):
            end = value.start
            while end < value.stop and tokens[end].kind in ("name", "/"):
                end += 1
            written = range(value.start, end)
            name = "".join(tokens[place].text for place in written)
            if "/" in name or name in (".", ".."):
                yield Reference("box", name, self._span(written))
            elif name and tokens[end].kind == "[":
                yield Reference("attached", name, self._span(written))
            elif name:
                yield Reference("package", name, self._span(written))

    def _import_from(self, function: str, opening: int) -> Iterator[Reference]:
        """`import::from` and `modules::use` take a package or a script."""
        if function not in ("from", "here", "use", "import"):
            return
        argument = self._tokens.argument(opening, ".from")
        origin = self._tokens.only(argument, "name", "string")
        names = [each.name for each in self._tokens.arguments(opening)]
        if origin is None or ".directory" in names:
            return
        if origin.text.endswith((".R", ".r")):
            yield Reference("file", origin.text, origin.span)
        elif function != "use":
            yield Reference("attached", origin.text, origin.span)

    def _named(self, kind: str, argument: range | None) -> Iterator[Reference]:
        name = self._tokens.only(argument, "string")
        if name and name.text:
            yield Reference(kind, name.text, name.span)

    def _change_folder(self, folder: str) -> None:
        """A folder of the author's own machine is most likely the project's."""
        if UNKNOWN in folder or folder.startswith(("/", "~")) or ":" in folder:
            self._working_folder = ""
        else:
            self._working_folder = self._from_working_folder(folder)[:LONGEST_PATH]

    def _path(self, argument: range | None) -> str:
        return self._from_working_folder(self._strings.fold(argument))

    def _from_working_folder(self, path: str) -> str:
        if not self._working_folder or path.startswith(("<", "/", "~")) or ":" in path:
            return path
        return f"{self._working_folder}/{path}"

    def _span(self, tokens: range) -> Span:
        """One string is taken without its quotes."""
        first = self._tokens.all[tokens.start]
        return Span(first.span.start, self._tokens.all[tokens[-1]].span.end)
