"""The names in a Kotlin file's code that nothing in the file itself accounts for."""

from typing import NamedTuple

from archline.checker.languages.api import Span, WrittenImport
from archline.checker.languages.jvm.overloads import ANY_ARGUMENTS, NOT_CALLED
from archline.checker.languages.kotlin.declarations import CALLED, NO_FUNCTION
from archline.checker.languages.kotlin.nodes import FUNCTION_TYPE
from archline.checker.languages.kotlin.usage import Form, Usage
from archline.checker.languages.support.masked import MaskedText
from archline.checker.languages.support.names.scopes import Scope, Variable

_KEYWORDS = frozenset("it null true false field class break continue this super".split())


class _Use(NamedTuple):
    name: str
    form: Form
    body: Scope
    arguments: int = NOT_CALLED
    receiver: str = ""  # of a member, if it is known


class Uses:
    """A local name is ruled out at once, and a member at the end, as it may be declared later."""

    def __init__(self) -> None:
        self._first: dict[_Use, Span] = {}

    def add_type(self, words: list[str], spans: list[Span], scope: Scope) -> None:
        if words[0][0].isupper():
            words = words[:1]  # the rest is nested in it
        if not scope.has_type(words[0]):
            span = Span(spans[0].start, spans[len(words) - 1].end)
            self._first.setdefault(_Use(".".join(words), "type", scope.body), span)

    def add_expression(
        self, words: list[str], spans: list[Span], scope: Scope, byte: int, arguments: int
    ) -> None:
        head = words[0]
        variable = scope.variable(head, byte)
        if len(words) > 1:
            receiver = ""
            if variable:
                receiver = variable.type_name
            elif head[0].isupper():
                receiver = head
            self.add_members(words[1:], spans[1:], scope, arguments, receiver)
            arguments = NOT_CALLED
        if head in _KEYWORDS or scope.has_type(head):
            return
        if _hides(variable, scope.variable(head + CALLED, byte), arguments):
            return
        if head[0].isupper() or len(words) == 1:
            self._first.setdefault(_Use(head, "expression", scope.body, arguments), spans[0])
        else:  # it may start with a package
            use = _Use(".".join(words), "expression", scope.body)
            self._first.setdefault(use, Span(spans[0].start, spans[-1].end))

    def add_members(
        self, words: list[str], spans: list[Span], scope: Scope, arguments: int, receiver: str = ""
    ) -> None:
        """Words after a dot. `receiver` is that of the first, and `arguments` those of the last."""
        if receiver == NO_FUNCTION:
            receiver = ""
        for count, (word, span) in enumerate(zip(words, spans, strict=True), 1):
            called_with = arguments if count == len(words) else NOT_CALLED
            is_local = scope.kind != "type" and scope.variable(word + CALLED, 0)
            if word not in _KEYWORDS and not is_local:
                use = _Use(word, "member", scope.body, called_with, receiver)
                self._first.setdefault(use, span)
            receiver = ""

    def written(self, masked: MaskedText) -> list[WrittenImport[Usage]]:
        """The first use of each name in each way, in the order of the text."""
        names: dict[tuple[str, Usage], WrittenImport[Usage]] = {}
        for use, span in sorted(self._first.items(), key=lambda item: item[1]):
            if _is_declared_around(use):
                continue
            receivers = use.receiver if use.form == "member" else use.body.place.bases
            usage = Usage(use.form, "", receivers, use.arguments)
            if (use.name, usage) not in names:
                line = masked.line_at(span.start)
                names[use.name, usage] = WrittenImport(line, use.name, span, usage)
        return list(names.values())


def _is_declared_around(use: _Use) -> bool:
    head = use.name.partition(".")[0]
    if use.form != "member" and use.body.has_member_type(head):
        return True
    if use.form == "type":
        return False
    variable = use.body.member(head)
    if use.form == "member" and use.arguments != NOT_CALLED:
        variable = None
    return _hides(variable, use.body.member(head + CALLED), use.arguments)


def _hides(variable: Variable | None, function: Variable | None, arguments: int) -> bool:
    """Whether a use means the variable or the function that has its name."""
    if arguments == NOT_CALLED:
        return variable is not None
    if function is not None:
        return True
    if variable is None:
        return False
    return arguments == ANY_ARGUMENTS or variable.type_name in ("", FUNCTION_TYPE)
