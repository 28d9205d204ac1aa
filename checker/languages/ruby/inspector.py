"""A closer look at a Ruby file."""

from collections.abc import Sequence

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import MakesInspector, Span
from archline.checker.languages.ruby.erb import as_ruby
from archline.checker.languages.ruby.forms import Usage, Written
from archline.checker.languages.ruby.nodes import inner_span
from archline.checker.languages.ruby.parsing import tree_of
from archline.checker.languages.support.inspectors import ParsedInspector
from archline.checker.languages.support.syntax_trees import SyntaxTree

_ARGUMENTS = (
    "(argument_list [(string) @name (simple_symbol) @name (pair (string) @name)]) @arguments"
)


class RubyInspector(ParsedInspector[Usage]):
    def __init__(self, text: str, suffix: str) -> None:
        super().__init__(text, suffix)
        self._code = text
        if suffix == ".erb":
            self.text = as_ruby(text, keep_lines=True)
            self._code = as_ruby(text)

    @cached_property
    def tree(self) -> SyntaxTree:
        return tree_of(self._code)

    def statement(self, written: Written) -> Span:
        """A call that loads a file or makes an association counts up to its last argument."""
        if written.detail.form in ("constant", "superclass"):
            return written.span
        return self._arguments_around.get(written.span.start, written.span)

    def is_deferred(self, written: Written) -> bool:
        return written.detail.is_deferred

    def names(self, written: Written) -> Sequence[str]:
        """A class or a module is taken whole, as by a `require`. `A::LIMIT` takes `LIMIT`."""
        _, separator, last = written.name.rpartition("::")
        if written.detail.form == "constant" and separator and last.isupper():
            return [last]
        return []

    @cached_property
    def _arguments_around(self) -> dict[int, Span]:
        """The list of arguments, by the offset of each text or symbol that stands right in it."""
        spans = {}
        for match in self.tree.matches(_ARGUMENTS):
            arguments = match["arguments"]
            start = inner_span(self.tree, match["name"]).start
            spans[start] = self.tree.span(arguments, arguments)
        return spans


INSPECTOR: MakesInspector = RubyInspector
