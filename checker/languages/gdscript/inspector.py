"""A closer look at a script or a scene."""

from archline.checker.languages.api import WrittenImport
from archline.checker.languages.gdscript.facts import Reference
from archline.checker.languages.gdscript.lexers import SAVED_LEXER, SCRIPT_LEXER
from archline.checker.languages.support.inspectors import LexedInspector


class ScriptInspector(LexedInspector[Reference]):
    lexer = SCRIPT_LEXER

    def is_deferred(self, written: WrittenImport[Reference]) -> bool:
        return written.detail.form in ("load", "node")


class SceneInspector(ScriptInspector):
    lexer = SAVED_LEXER
