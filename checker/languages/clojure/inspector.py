"""A closer look at a Clojure file. Each entry of an `ns` form is a statement of its own."""

from archline.checker.languages.api import MakesInspector, WrittenImport
from archline.checker.languages.clojure.reader import LEXER
from archline.checker.languages.clojure.references import Reference
from archline.checker.languages.support.inspectors import LexedInspector


class ClojureInspector(LexedInspector[Reference]):
    lexer = LEXER

    def is_deferred(self, written: WrittenImport[Reference]) -> bool:
        return written.detail.is_deferred


INSPECTOR: MakesInspector = ClojureInspector
