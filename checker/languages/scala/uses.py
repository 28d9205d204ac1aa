"""The imports, package clauses and names of a Scala file, each with what holds where it stands."""

from typing import NamedTuple

from archline.checker.languages.api import WrittenImport
from archline.checker.languages.jvm.spelling import plain_name
from archline.checker.languages.scala.declarations import FUNCTION_BODY
from archline.checker.languages.scala.usage import IN_CODE, IN_THE_FILE, NOWHERE, Usage
from archline.checker.languages.support.dotted_names import first_word
from archline.checker.languages.support.scopes import Scope

_Import = WrittenImport[Usage]


class _Use(NamedTuple):
    written: _Import
    scope: Scope
    imports_before: int


class Uses:
    """A definition holds before its place too, so names are looked up when all has been read."""

    def __init__(self) -> None:
        self._statements: list[_Use] = []
        self._in_code: dict[tuple[str, Usage, Scope, int], _Use] = {}
        self._opened: dict[Scope, int] = {}  # the last wildcard or package clause of each
        self._given: dict[tuple[Scope, str], list[int]] = {}  # the imports that give a word

    def add_statement(self, written: _Import, scope: Scope, gives: str = "") -> None:
        """Takes an import or a package clause."""
        place = len(self._statements)
        self._statements.append(self._use(written, scope))
        if gives:
            self._given.setdefault((scope, gives), []).append(place)
        elif written.detail.form in ("package", "wildcard"):
            self._opened[scope] = place

    def add_name(self, written: _Import, scope: Scope) -> None:
        key = (written.name, written.detail, scope, len(self._statements))
        if key not in self._in_code:
            self._in_code[key] = self._use(written, scope)

    def written(self) -> list[_Import]:
        """The statements, and then the names in code that the file itself does not define."""
        statements = [self._looked_up(use) for use in self._statements]
        names: dict[tuple[str, Usage], _Import] = {}
        for use in self._in_code.values():
            written = self._looked_up(use)
            if written.detail.via != IN_THE_FILE:
                names.setdefault((written.name, written.detail), written)
        return statements + list(names.values())

    def _use(self, written: _Import, scope: Scope) -> _Use:
        around: Scope | None = scope
        while around and around not in self._opened:
            around = around.outer
        self._opened[scope] = self._opened[around] if around else NOWHERE
        usage = written.detail._replace(opened=self._opened[scope])
        return _Use(written._replace(detail=usage), scope, len(self._statements))

    def _looked_up(self, use: _Use) -> _Import:
        written = use.written
        usage = written.detail
        if usage.form == "package":
            return written
        head = plain_name(first_word(usage.prefix or written.name))
        is_type = usage.form == "type"
        if usage.form != "member":
            usage = usage._replace(receivers=use.scope.place.bases)
        scope: Scope | None = use.scope
        while scope and usage.via == NOWHERE:
            if is_type and head in scope.types:
                usage = usage._replace(via=IN_THE_FILE)
            elif not is_type and usage.form != "member" and head in scope.variables:
                usage = usage._replace(via=IN_THE_FILE, receivers=scope.variables[head].type_name)
            elif (scope, head) in self._given:
                before = [each for each in self._given[scope, head] if each < use.imports_before]
                usage = usage._replace(via=max(before, default=NOWHERE))
            scope = scope.outer
        if usage.form not in IN_CODE:
            usage = usage._replace(is_in_function=_is_in_function(use.scope))
        return written._replace(detail=usage)


def _is_in_function(scope: Scope | None) -> bool:
    while scope and scope.kind != FUNCTION_BODY:
        scope = scope.outer
    return scope is not None
