"""Telling a source file that only passes on what other files define."""

import re
from typing import NamedTuple

from archline.canonical.base.errors import InvalidInput
from archline.checker.languages.parsed_files import support_for
from archline.checker.project.project import Project

_C_COMMENT = r"// [^\n]*+ | /\* .*? \*/"
_STRING = r"""(?: " [^"\n]*+ " | ' [^'\n]*+ ' )"""
_BRACES = r"\{ [^{}]*+ \}"


class _Forms(NamedTuple):
    """Verbose regular expressions for the statements of one language."""

    export: str  # one that passes something on
    inert: str  # a comment, or any other that defines nothing


_FORMS = {
    "python": _Forms(
        export=r"""from [ \t]++ (?! __future__ ) [\w.]++ [ \t]++ import \b [ \t]*+
            (?: \( [^()]*+ \) | [\w*, \t]++ )""",
        inert=r"""\# [^\n]*+ | r? "{3} .*? "{3} | r? '{3} .*? '{3}
            | (?: from [ ] __future__ [ ] )? import [ ] [\w., ]++
            | __all__ [^=\n]*+ = \s*+ (?: \[ [^\]]*+ \] | \( [^)]*+ \) )""",
    ),
    "typescript": _Forms(
        export=rf"""export \s*+ (?: type \b \s*+ )?
            (?: \* \s*+ (?: as \s++ [\w$]++ \s++ )? from \s*+ {_STRING}
              | {_BRACES} (?: \s*+ from \s*+ {_STRING} )? )
            | export \s++ default \s++ [\w$]++
            | module\.exports \s*+ = \s*+ require \( {_STRING} \)""",
        inert=rf"""{_C_COMMENT} | {_STRING} | import \b [\w$\s*,{{}}]*+ {_STRING}""",
    ),
    "rust": _Forms(
        export=r"pub (?: \( [^()]*+ \) )? \s++ use \s [^;]*+ ;",
        inert=rf"""{_C_COMMENT} | \# !? \[ [^\]]*+ \] | use \s [^;]*+ ;
            | (?: pub (?: \( [^()]*+ \) )? \s++ )? mod \s++ \w++ \s*+ ;""",
    ),
    "dart": _Forms(
        export=rf"export \s*+ {_STRING} [^;]*+ ;",
        inert=rf"{_C_COMMENT} | (?: library | import ) \b [^;]*+ ;",
    ),
    "zig": _Forms(
        export=rf"pub \s++ const \s++ \w++ \s*+ = \s*+ @import \( {_STRING} \) [\w.]*+ ;",
        inert=r"// [^\n]*+",
    ),
    "lua": _Forms(
        export=rf"return \s++ require [ (]*+ {_STRING} \)?",
        inert=r"--\[\[ .*? (?: \]\] | \Z ) | -- [^\n]*+",
    ),
}


def only_re_exports(project: Project, path: str) -> bool:
    """It is False for a file with any statement that is not known here, and in other languages."""
    kind = project.scanner.sources.kind_of(path)
    if kind is None or kind.language is None or kind.language not in _FORMS:
        return False
    try:
        text, _ = support_for(kind.language).decode(project.read(path))
    except (OSError, InvalidInput):
        return False
    forms = _FORMS[kind.language]
    statement = re.compile(rf"(?sx) (?P<export> {forms.export} ) | {forms.inert} | [\s;]++")
    exports = False
    position = 0
    while position < len(text):
        found = statement.match(text, position)
        if found is None:
            return False
        if found["export"]:
            exports = True
        position = found.end()
    return exports
