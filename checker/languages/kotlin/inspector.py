"""A closer look at a Kotlin file."""

from collections.abc import Sequence

from archline.checker.languages.api import MakesInspector, WrittenImport
from archline.checker.languages.jvm.spelling import name_taken
from archline.checker.languages.kotlin.lexer import LEXER
from archline.checker.languages.kotlin.usage import Usage
from archline.checker.languages.support.inspectors import LexedInspector


class KotlinInspector(LexedInspector[Usage]):
    lexer = LEXER

    def is_deferred(self, written: WrittenImport[Usage]) -> bool:
        """Only `Class.forName` is. The compiler needs any other name, wherever it stands."""
        return written.detail.form == "string"

    def names(self, written: WrittenImport[Usage]) -> Sequence[str]:
        return [name_taken(written.name)]


INSPECTOR: MakesInspector = KotlinInspector
