"""One pass over an R file's tokens, which sorts its names into those bound, used and called."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from archline.checker.languages.api import ParseFault
from archline.checker.languages.r.quoting import GUARDS, OWN_SCOPE, QUOTE_AFTER_DATA, QUOTE_ALL
from archline.checker.languages.r.scopes import Scope, Use
from archline.checker.languages.r.tokens import Tokens

_OPERANDS = ("name", "string", "number", ")", "]", "}")
_HEADS = ("if", "for", "while", "function", "\\")
_DEEPEST = 60  # each scope hands its names to the one around it, which takes time


class Call(NamedTuple):
    """A call, or a name that is taken from a package with `::`."""

    place: int  # of the name
    package: str  # "" if none is written
    is_deferred: bool
    is_guarded: bool


@dataclass(slots=True)
class _Frame:
    """Brackets, or what runs to the end of its expression: a function's body or a formula."""

    kind: str  # "block", "arguments", "head", "parameters", "body" or "formula"
    scope: Scope
    holds_statements: bool = True  # a line end may end an expression, and `=` assigns
    is_at_top: bool = True  # what is assigned here, other files can see
    is_deferred: bool = False
    is_guarded: bool = False
    is_quoted: bool = False
    quotes_after_comma: bool = False


class Walk:
    def __init__(self, tokens: Tokens) -> None:
        self.calls: list[Call] = []
        self.assignments: list[tuple[str, int | None]] = []  # with the place of the value
        self.definitions: list[tuple[str, int | None]] = []  # those of them at the top
        self.fault: ParseFault | None = None
        self._tokens = tokens
        self._all = tokens.all
        self._file = Scope()
        self._frames = [_Frame("block", self._file)]
        self._end_of_head = 0  # the `)` of `if (…)`, after which the expression goes on
        source = tokens.masked.source
        self._has_data_table = "data.table" in source or ":=" in tokens.masked.text
        for place in tokens.places:
            self._read(place)
        while len(self._frames) > 1:
            self._pop()
        self.uses = self._file.free_uses()

    def _read(self, place: int) -> None:
        kind, text, _, starts_line = self._all[place]
        if starts_line and kind != "else" and self._ends_statement(place - 1):
            self._end_expression()
        frame = self._frames[-1]
        if kind in ("name", "string"):
            self._name(place, frame)
        elif kind in ("(", "[", "{"):
            self._frames.append(self._opened(place, frame))
        elif kind in (")", "]", "}"):
            self._close(place)
        elif kind in (",", ";"):
            self._end_expression()
            self._frames[-1].is_quoted |= self._frames[-1].quotes_after_comma
        elif kind == "infix":
            frame.scope.use(Use(text, is_called=True), place)
        elif kind == "~":
            self._frames.append(replace(frame, kind="formula", is_quoted=True))

    def _name(self, place: int, frame: _Frame) -> None:
        token = self._all[place]
        before = self._all[place - 1].kind
        after = self._all[place + 1].kind
        if self._all[place + 1].starts_line and frame.holds_statements:
            after = ""
        if before in ("$", "@") or after in ("::", ":::"):
            return
        if before in ("::", ":::"):
            self._call(place, self._all[place - 2].text, frame)
        elif (frame.kind == "parameters" and before in ("(", ",")) or after == "in":
            self._bind(token.text, None, frame)
        elif after == "<-" or (after == "=" and frame.holds_statements):
            self._assign(place, place + 2, frame)
        elif before == "->" and after not in ("$", "@", "[", "("):
            self._assign(place, None, frame)
        elif token.kind == "string" or after in ("=", ":="):
            return
        elif after == "(":
            self._call(place, "", frame)
            frame.scope.use(Use(self._function_called(place, frame), is_called=True), place)
        elif not frame.is_quoted or before == "!!":
            if after == "<<-":
                self.assignments.append((token.text, None))
            frame.scope.use(Use(token.text, is_called=False), place)

    def _function_called(self, place: int, frame: _Frame) -> str:
        """`names(x) <- y` calls the function `names<-`."""
        after = self._all[self._tokens.closing(place + 1) + 1].kind
        if after in ("<-", "<<-") or (after == "=" and frame.holds_statements):
            return f"{self._all[place].text}<-"
        return self._all[place].text

    def _call(self, place: int, package: str, frame: _Frame) -> None:
        self.calls.append(Call(place, package, frame.is_deferred, frame.is_guarded))

    def _assign(self, place: int, value: int | None, frame: _Frame) -> None:
        name = self._all[place].text
        if value and self._all[value].text == name and self._all[value + 1].kind == "(":
            frame.scope.use(Use(name, is_called=True), value)  # while it is still unbound
        self._bind(name, value, frame)
        if frame.is_at_top:
            self.definitions.append((name, value))

    def _bind(self, name: str, value: int | None, frame: _Frame) -> None:
        frame.scope.bind(name)
        self.assignments.append((name, value))

    def _opened(self, place: int, outer: _Frame) -> _Frame:
        bracket = self._all[place]
        before = self._all[place - 1]
        frame = _Frame(
            "arguments",
            outer.scope,
            holds_statements=False,
            is_at_top=False,
            is_deferred=outer.is_deferred,
            is_guarded=outer.is_guarded,
            is_quoted=outer.is_quoted,
        )
        if bracket.kind == "{":
            frame.kind = "block"
            frame.holds_statements = True
            frame.is_at_top = outer.is_at_top
        elif bracket.kind == "[":
            is_double = "[" in (before.kind, self._all[place + 1].kind)
            frame.is_quoted |= self._has_data_table and not is_double
        elif before.kind in ("function", "\\"):
            frame.kind = "parameters"
            self._open_scope(place, frame)
            frame.is_deferred = True
        elif before.kind in _HEADS:
            frame.kind = "head"
        elif before.kind == "name" and self._all[place - 2].kind != "$":
            self._enter_call(place - 1, frame)
        return frame

    def _enter_call(self, place: int, frame: _Frame) -> None:
        function = self._all[place].text
        if function in QUOTE_ALL:
            frame.is_quoted = True
        elif function in QUOTE_AFTER_DATA:
            if self._all[place - 1].kind == "::":
                place -= 2
            frame.is_quoted |= self._all[place - 1].kind in ("infix", "|>")
            frame.quotes_after_comma = True
        elif function in OWN_SCOPE:
            self._open_scope(place, frame)
        elif function in GUARDS:
            frame.is_guarded = True

    def _open_scope(self, place: int, frame: _Frame) -> None:
        if frame.scope.depth < _DEEPEST:
            frame.scope = Scope(frame.scope)
        elif self.fault is None:
            cause = f"functions are nested deeper than the limit of {_DEEPEST} levels"
            self.fault = self._tokens.masked.fault_at(self._all[place].span.start, cause)

    def _close(self, place: int) -> None:
        self._end_expression()
        frame = self._frames[-1]
        if frame.kind in ("head", "parameters"):
            self._end_of_head = place
        if frame.kind == "parameters":
            frame.kind = "body"
            frame.holds_statements = self._frames[-2].holds_statements
        elif len(self._frames) > 1:
            self._pop()

    def _ends_statement(self, place: int) -> bool:
        is_complete = self._all[place].kind in _OPERANDS and place != self._end_of_head
        return is_complete and self._frames[-1].holds_statements

    def _end_expression(self) -> None:
        while self._frames[-1].kind in ("body", "formula"):
            self._pop()

    def _pop(self) -> None:
        frame = self._frames.pop()
        if frame.scope is not self._frames[-1].scope:
            frame.scope.close()
