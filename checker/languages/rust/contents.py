"""The items and imports of a Rust file, each with what its place in the file says about it."""

from collections.abc import Sequence
from typing import NamedTuple

from archline.canonical.base.errors import MAX_NESTING, LimitExceeded
from archline.checker.languages.api import Span, WrittenImport
from archline.checker.languages.rust.attributes import needs_an_absence
from archline.checker.languages.rust.heads import Heads
from archline.checker.languages.rust.items import Form, Item, ItemKind, Mark, Usage, Visibility
from archline.checker.languages.rust.macros import MacroBodies
from archline.checker.languages.rust.only_for_tests import CodeForTests
from archline.checker.languages.rust.scopes import is_in_a_fallback
from archline.checker.languages.rust.tokens import Tokens

_KEPT_IN_TEST_CODE = ("mod", "inline mod", "block", "include")  # they lead to more test code


class _Scope(NamedTuple):
    number: int
    end: int


class Contents:
    """It is filled in the order of the file. `at` is always the token that starts a statement."""

    def __init__(
        self, tokens: Tokens, heads: Heads, macros: MacroBodies, test_code: CodeForTests
    ) -> None:
        self.imports: dict[tuple[object, ...], WrittenImport[Usage]] = {}  # one of a kind a line
        self.items: list[Item] = []
        self._tokens = tokens
        self._heads = heads
        self._macros = macros
        self._test_code = test_code
        self._scopes = [_Scope(0, len(tokens.words))]  # those that are open
        self._scope_count = 1

    def declare(
        self, at: int, kind: ItemKind, name: str, target: str = "", mark: Mark = ""
    ) -> None:
        if at in self._macros.quoted:
            return
        visibility: Visibility = "private"
        if self._test_code.has(at):
            if kind not in _KEPT_IN_TEST_CODE:
                return
            visibility = "test"
        elif self._heads.is_public(at):
            visibility = "public"
        name = name.removeprefix("r#")
        is_stand_in = kind in ("mod", "inline mod", "use") and self._is_stand_in(at)
        self.items.append(Item(kind, self._scope(at), name, target, visibility, mark, is_stand_in))

    def declare_double(self, at: int, name: str, path: str) -> None:
        """A file that a `mod` has only in tests."""
        self.items.append(Item("mod", self._scope(at), name, path, "test", "", is_stand_in=False))

    def open_scope(
        self, at: int, kind: ItemKind, name: str, *, opener: int, target: str = ""
    ) -> None:
        self.declare(at, kind, name, target, self._heads.mark_of(at))
        if len(self._scopes) > MAX_NESTING:
            cause = f"modules are nested deeper than the limit of {MAX_NESTING} levels"
            raise LimitExceeded(cause, self._tokens.line(at))
        self._scopes.append(_Scope(self._scope_count, self._tokens.closer(opener)))
        self._scope_count += 1

    def add_import(
        self, at: int, form: Form, path: str, first: int, last: int, paths: Sequence[str] = ()
    ) -> None:
        """The name's tokens go from `first` to `last`."""
        if self._test_code.has(at):
            return
        line = self._tokens.line(self._heads.start_of_item(at))
        scope = self._scope(at)
        quoted_by = self._macros.quoted_by if at in self._macros.quoted else ""
        key = (line, form, path, scope, quoted_by, *paths)
        if key not in self.imports:
            name = self._tokens.as_written(first, last)
            usage = Usage(form, path, scope, list(paths), quoted_by)
            self.imports[key] = WrittenImport(line, name, self._tokens.span(first, last), usage)

    def add_path_in_string(self, at: int, span: Span) -> None:
        name = self._tokens.text[span.start : span.end]
        usage = Usage("path in code", name.replace("r#", ""), self._scope(at), [], "")
        self.imports[span] = WrittenImport(self._tokens.line_at(span.start), name, span, usage)

    def _scope(self, at: int) -> int:
        """The number of the scope that a token lies in. No earlier token is asked about later."""
        while at > self._scopes[-1].end:
            self._scopes.pop()
        return self._scopes[-1].number

    def _is_stand_in(self, keyword: int) -> bool:
        if keyword < self._macros.end and is_in_a_fallback(self._tokens, keyword):
            return True
        attributes = self._heads.attributes_of(keyword)
        return any(needs_an_absence(self._tokens, each) for each in attributes)
