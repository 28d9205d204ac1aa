"""A closer look at a Rust file. Nothing is deferred: a `use` in a function only scopes a name."""

from collections.abc import Sequence

from archline.checker.languages.api import MakesInspector, Span, WrittenImport
from archline.checker.languages.inspector import Inspector
from archline.checker.languages.rust.items import Usage
from archline.checker.languages.rust.tokens import comments_in


class RustInspector(Inspector[Usage]):
    def comments(self) -> Sequence[Span]:
        return list(comments_in(self.text))

    def statement(self, written: WrittenImport[Usage]) -> Span:
        if written.detail.form in ("use", "mod", "extern crate"):
            return self.up_to_semicolon(written.span)
        return written.span


INSPECTOR: MakesInspector = RustInspector
