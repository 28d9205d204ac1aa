"""The imports, package clauses and names of a Scala file, each with what holds where it stands."""

from __future__ import annotations

from bisect import bisect_left
from typing import TYPE_CHECKING, NamedTuple

from archline.checker.languages.api import WrittenImport
from archline.checker.languages.jvm.spelling import plain_name
from archline.checker.languages.scala.declarations import FUNCTION_BODY
from archline.checker.languages.scala.usage import IN_THE_FILE, NOWHERE, Form, Usage
from archline.checker.languages.support.names.dotted_names import first_word
from archline.checker.languages.support.names.scopes import Scope
from archline.checker.languages.support.syntax_trees import SyntaxTree, line_of

if TYPE_CHECKING:
    from tree_sitter import Node

_Import = WrittenImport[Usage]


class _Statement(NamedTuple):
    written: _Import
    scope: Scope
    byte: int


class _Name(NamedTuple):
    """A name in code, with all that its meaning depends on."""

    name: str
    form: Form
    receiver: str  # of a member, if it is known
    scope: Scope
    statements_before: int


class Uses:
    """A definition holds before its place too, so names are looked up when all has been read.

    Most names in code are local or repeated. For speed, only the others become a `WrittenImport`.
    """

    def __init__(self, tree: SyntaxTree) -> None:
        self._tree = tree
        self._statements: list[_Statement] = []
        self._in_code: dict[_Name, tuple[list[Node], int]] = {}  # its words, and what is open there
        self._opened: dict[Scope, int] = {}  # the last wildcard or package clause of each
        self._given: dict[tuple[Scope, str], list[int]] = {}  # the imports that give a word

    def add_statement(self, written: _Import, scope: Scope, byte: int, gives: str = "") -> None:
        """Takes an import or a package clause."""
        place = len(self._statements)
        usage = written.detail._replace(opened=self._opened_in(scope))
        self._statements.append(_Statement(written._replace(detail=usage), scope, byte))
        if gives:
            self._given.setdefault((scope, gives), []).append(place)
        elif usage.form in ("package", "wildcard"):
            self._opened[scope] = place

    def add_name(
        self, name: str, words: list[Node], form: Form, scope: Scope, receiver: str = ""
    ) -> None:
        use = _Name(name, form, receiver, scope, len(self._statements))
        if use not in self._in_code:
            self._in_code[use] = (words, self._opened_in(scope))

    def written(self) -> list[_Import]:
        """The statements, and then the names in code that the file itself does not define."""
        statements = [self._looked_up(place) for place in range(len(self._statements))]
        names: dict[tuple[str, Usage], _Import] = {}
        for (name, form, receivers, scope, before), (words, opened) in self._in_code.items():
            head = first_word(name).strip("`")
            via = self._via(head, form, scope, words[0].start_byte, before)
            if via == IN_THE_FILE:
                continue
            if form != "member":
                receivers = scope.place.bases
            usage = Usage(form, "", opened, via, receivers)
            if (name, usage) not in names:
                span = self._tree.span(words[0], words[-1])
                names[name, usage] = WrittenImport(line_of(words[0]), name, span, usage)
        return statements + list(names.values())

    def _opened_in(self, scope: Scope) -> int:
        around: Scope | None = scope
        while around and around not in self._opened:
            around = around.outer
        self._opened[scope] = self._opened[around] if around else NOWHERE
        return self._opened[scope]

    def _looked_up(self, place: int) -> _Import:
        written, scope, byte = self._statements[place]
        usage = written.detail
        if usage.form == "package":
            return written
        head = plain_name(first_word(usage.prefix or written.name))
        via = self._via(head, usage.form, scope, byte, place)
        receivers = scope.place.bases
        variable = scope.variable(head, byte)
        if variable and via == IN_THE_FILE:
            receivers = variable.type_name
        usage = usage._replace(via=via, receivers=receivers, is_in_function=_is_in_function(scope))
        return written._replace(detail=usage)

    def _via(self, word: str, form: Form, inner: Scope, byte: int, statements_before: int) -> int:
        """The place of the import that gives a word, or `IN_THE_FILE`, or `NOWHERE`."""
        is_term = form not in ("type", "member")
        scope: Scope | None = inner
        while scope:
            if form == "type" and word in scope.types:
                return IN_THE_FILE
            if is_term and word in scope.variables and byte in scope.variables[word].extent:
                return IN_THE_FILE
            places = self._given.get((scope, word))
            if places and places[0] < statements_before:
                return places[bisect_left(places, statements_before) - 1]
            scope = scope.outer
        return NOWHERE


def _is_in_function(scope: Scope | None) -> bool:
    while scope and scope.kind != FUNCTION_BODY:
        scope = scope.outer
    return scope is not None
