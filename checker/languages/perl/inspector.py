"""A closer look at a Perl file."""

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import MakesInspector, Span, WrittenImport
from archline.checker.languages.perl.syntax import parsed
from archline.checker.languages.support.inspectors import ParsedInspector
from archline.checker.languages.support.loading.loads import Load, LoadInspector
from archline.checker.languages.support.syntax_trees import SyntaxTree


class PerlInspector(ParsedInspector[Load], LoadInspector):
    @cached_property
    def tree(self) -> SyntaxTree:
        return parsed(self.text)

    def statement(self, written: WrittenImport[Load]) -> Span:
        if written.detail.kind in ("module", "base") and not written.detail.is_optional:
            return self.up_to_semicolon(written.span)
        return written.span


INSPECTOR: MakesInspector = PerlInspector
