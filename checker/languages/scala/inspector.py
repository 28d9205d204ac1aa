"""A closer look at a Scala file."""

from collections.abc import Sequence

from archline.checker.languages.api import MakesInspector, Span, WrittenImport
from archline.checker.languages.jvm.scala_lexer import LEXER
from archline.checker.languages.jvm.spelling import name_taken
from archline.checker.languages.scala.usage import IMPORTS, Usage
from archline.checker.languages.support.inspectors import LexedInspector
from archline.checker.languages.support.names.dotted_names import qualified


class ScalaInspector(LexedInspector[Usage]):
    lexer = LEXER

    def statement(self, written: WrittenImport[Usage]) -> Span:
        if written.detail.form not in IMPORTS or not written.detail.prefix:
            return written.span
        closing = self.masked.text.find("}", written.span.end)
        return Span(written.span.start, max(closing + 1, written.span.end))

    def is_deferred(self, written: WrittenImport[Usage]) -> bool:
        return written.detail.form == "string" or written.detail.is_in_function

    def names(self, written: WrittenImport[Usage]) -> Sequence[str]:
        if written.detail.form in ("package", "script"):
            return []
        name = name_taken(qualified(written.detail.prefix, written.name))
        if name in ("_", "given"):
            return ["*"]
        return [name]


INSPECTOR: MakesInspector = ScalaInspector
