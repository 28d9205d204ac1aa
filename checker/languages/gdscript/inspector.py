"""A closer look at a script or a scene."""

from archline.checker.languages.api import Inspects, MakesInspector, WrittenImport
from archline.checker.languages.gdscript.facts import Reference
from archline.checker.languages.gdscript.lexers import SAVED_LEXER, SCRIPT_LEXER
from archline.checker.languages.support.inspectors import LexedInspector


class ScriptInspector(LexedInspector[Reference]):
    lexer = SCRIPT_LEXER

    def is_deferred(self, written: WrittenImport[Reference]) -> bool:
        return written.detail.form in ("load", "node")


class SceneInspector(ScriptInspector):
    lexer = SAVED_LEXER


def _inspector_of_file(text: str, suffix: str) -> Inspects[Reference]:
    if suffix == ".gd":
        return ScriptInspector(text, suffix)
    return SceneInspector(text, suffix)


INSPECTOR: MakesInspector = _inspector_of_file
