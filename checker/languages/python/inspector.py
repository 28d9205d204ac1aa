"""A closer look at a Python file."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import IgnoreComment, MakesInspector, Span
from archline.checker.languages.inspector import Inspector
from archline.checker.languages.python.lexer import JOIN, StrippedSource, indent_of, logical_lines
from archline.checker.languages.python.statements import Detail, PythonImport
from archline.checker.languages.python.tach import tach_ignores

_DEF = re.compile(r"\s*+(?:async\s++)?def\s")
_LAZY = re.compile(r"\s*+lazy\s++(?:import|from)\b")
_STAR = re.compile(r"\s*+import\s*+\*")
_END_OF_STATEMENT = re.compile(r"[^(;\n]*+(?:\([^)]*+\))?")


class _Line(NamedTuple):
    """A logical line, without the space around it."""

    span: Span
    is_in_function: bool  # or is the header of one


class PythonInspector(Inspector[Detail]):
    def comments(self) -> Sequence[Span]:
        return [span for span in self._literals if self.text.startswith("#", span.start)]

    def statement(self, written: PythonImport) -> Span:
        """For a call, the whole logical line, unless that has another such call."""
        name = written.span
        if name not in self._calls:
            rest = _END_OF_STATEMENT.match(self._code, name.end)
            assert rest
            return Span(name.start, rest.end())
        line = self._line_at(name.start).span
        if self._calls_by_line[line] == 1:
            return line
        return Span(name.start, self._end_of_call(name))

    def is_deferred(self, written: PythonImport) -> bool:
        """A lambda holds no statement, so an import in one is a call."""
        if written.span in self._calls:
            return True
        name = written.span.start
        line = self._line_at(name)
        start = max(self._code.rfind(mark, line.span.start, name) + 1 for mark in ";:")
        return line.is_in_function or bool(_LAZY.match(self._code, start or line.span.start))

    def names(self, written: PythonImport) -> Sequence[str]:
        if _STAR.match(self._code, written.span.end):
            return ["*"]
        if isinstance(written.detail, str):
            return []
        return written.detail

    def foreign_ignores(self, imports: Sequence[PythonImport]) -> list[IgnoreComment]:
        if "tach-ignore" not in self.text:
            return []
        statements = [(written.line, self.statement(written)) for written in imports]
        return tach_ignores(self.text, self.comments(), statements)

    @cached_property
    def _source(self) -> StrippedSource:
        return StrippedSource(self.text)

    @cached_property
    def _literals(self) -> list[Span]:
        return list(self._source.literal_spans())

    @cached_property
    def _code(self) -> str:
        """The text at the same offsets, with spaces for each comment and quotes for each string."""
        pieces = []
        done = 0
        for start, end in self._literals:
            filler = " " if self.text.startswith("#", start) else '"'
            pieces += [self.text[done:start], filler * (end - start)]
            done = end
        pieces.append(self.text[done:])
        return "".join(pieces).replace("\\\n", JOIN)

    @cached_property
    def _calls(self) -> set[Span]:
        """The span of each import that is a call."""
        if "import_" not in self._source.text:
            return set()
        from archline.checker.languages.python.calls import read_calls  # for start-up time

        return {written.span for _, written in read_calls(self._source)}

    @cached_property
    def _calls_by_line(self) -> Counter[Span]:
        return Counter(self._line_at(call.start).span for call in self._calls)

    def _end_of_call(self, argument: Span) -> int:
        depth = 1
        for bracket in re.compile("[()]").finditer(self._code, argument.end):
            depth += 1 if bracket[0] == "(" else -1
            if depth == 0:
                return bracket.end()
        return argument.end

    def _line_at(self, offset: int) -> _Line:
        at = bisect_right(self._lines, offset, key=lambda line: line.span.start)
        if at and offset < self._lines[at - 1].span.end:
            return self._lines[at - 1]
        return _Line(Span(offset, offset + 1), is_in_function=False)  # after an unclosed bracket

    @cached_property
    def _lines(self) -> list[_Line]:
        lines = []
        function_indent = None  # of the outermost function that is open
        for offset, line in logical_lines(self._code):
            indent = indent_of(line)
            if function_indent is not None and indent <= function_indent:
                function_indent = None
            if function_indent is None and _DEF.match(line):
                function_indent = indent
            span = Span(offset + len(line) - len(line.lstrip()), offset + len(line.rstrip()))
            lines.append(_Line(span, function_indent is not None))
        return lines


INSPECTOR: MakesInspector = PythonInspector
