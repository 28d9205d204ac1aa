"""A closer look at a Java file."""

from archline.checker.languages.api import MakesInspector, Span, WrittenImport
from archline.checker.languages.inspector import Inspector
from archline.checker.languages.java.names import Usage


class JavaInspector(Inspector[Usage]):
    def statement(self, written: WrittenImport[Usage]) -> Span:
        if written.detail.form.startswith("import"):
            return self.up_to_semicolon(written.span)
        return written.span

    def is_deferred(self, written: WrittenImport[Usage]) -> bool:
        """Only `Class.forName` is. The compiler needs any other name, wherever it stands."""
        return written.detail.form == "string"


INSPECTOR: MakesInspector = JavaInspector
