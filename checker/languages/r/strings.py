"""The strings that R code builds its paths from. An expression is a range of tokens."""

from collections.abc import Iterator

from archline.checker.languages.r.tokens import Tokens
from archline.checker.languages.support.loading.constant_strings import (
    THIS_FILE,
    UNKNOWN,
    ConstantStrings,
)

PROJECT = "<project>"  # the folder that `here::here()` finds
TESTS = "<tests>"  # `tests/testthat` in it
INSTALLED = "<installed>"  # followed by a package's name, and a path from that package's `inst`

_JOIN = ("file.path", "path")
_SAME_PATH = ("normalizePath", "path.expand", "path_abs", "path_real")
_STARTS = {
    "here": PROJECT,
    "test_path": TESTS,
    "getwd": ".",
    "this.path": THIS_FILE,
    "this.dir": f"{THIS_FILE}/..",
}
_OWN_PATHS = (
    "sys.frame(1)$ofile",
    "getActiveDocumentContext()$path",
    "getSourceEditorContext()$path",
)
_ENDS_OF_A_VALUE = ("", ";", ")", "}", ",")


class RStrings(ConstantStrings[range]):
    def __init__(self, tokens: Tokens, assignments: list[tuple[str, int | None]]) -> None:
        super().__init__()
        self._tokens = tokens
        self._assignments = assignments

    def evaluate(self, expression: range) -> str:
        tokens = self._tokens.all
        start = self._after_package(expression.start)
        first = tokens[start]
        if len(expression) == 1 and first.kind == "string":
            return first.text.replace("\\\\", "/")
        if len(expression) == 1 and first.kind == "name":
            return self.variable(first.text)
        if first.kind != "name" or tokens[start + 1].kind != "(":
            return UNKNOWN
        if self._tokens.closing(start + 1) == expression[-1]:
            return self._call(first.text, start + 1)
        written = self._tokens.masked.source[first.span.start : tokens[expression[-1]].span.end]
        return THIS_FILE if written in _OWN_PATHS else UNKNOWN

    def bindings(self) -> Iterator[tuple[str, range | None]]:
        for name, start in self._assignments:
            yield name, self._simple_value(start) if start else None

    def _simple_value(self, start: int) -> range | None:
        """A string, a name or one call, with nothing after it."""
        tokens = self._tokens.all
        end = self._after_package(start) + 1
        if end < len(tokens) and tokens[end].kind == "(":
            end = self._tokens.closing(end) + 1
        if end < len(tokens) and (tokens[end].starts_line or tokens[end].kind in _ENDS_OF_A_VALUE):
            return range(start, end)
        return None

    def _after_package(self, start: int) -> int:
        if self._tokens.all[start + 1].kind == "::":
            return start + 2
        return start

    def _call(self, function: str, opening: int) -> str:
        arguments = self._tokens.arguments(opening)
        named = {each.name: each.value for each in arguments}
        parts = [self.fold(each.value) for each in arguments if not each.name]
        if function in _STARTS:
            return "/".join([_STARTS[function], *parts])
        if function == "system.file":
            return "/".join([INSTALLED + self.fold(named.get("package")), *parts])
        if not parts:
            return UNKNOWN
        if function in _JOIN:
            return "/".join(parts)
        if function in _SAME_PATH:
            return parts[0]
        if function == "dirname":
            return f"{parts[0]}/.."
        if function == "paste0":
            return "".join(parts)
        if function == "paste" and "sep" in named:
            return self.fold(named["sep"]).join(parts)
        return UNKNOWN
