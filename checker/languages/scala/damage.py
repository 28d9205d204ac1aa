"""Telling a syntax error that may hide a link from syntax that the grammar only stumbles over."""

import re
from collections.abc import Sequence

from archline.checker.languages.api import ParseFault, WrittenImport
from archline.checker.languages.scala.usage import IMPORTS, Usage
from archline.checker.languages.support.masked import MaskedText
from archline.checker.languages.support.names.declared_names import Declaration
from archline.checker.languages.support.names.dotted_names import last_word
from archline.checker.languages.support.syntax_trees import SYNTAX_ERROR, SyntaxTree

_IMPORT = re.compile(r"^[ \t]*+(import)\b(?![^\n]*=>[ ]*+_)", re.MULTILINE)
_TYPE = re.compile(r"^(?:[a-z]++[ ]){0,4}?(?:class|trait|object|enum)[ ]++(\w++)", re.MULTILINE)


def damage_in(
    masked: MaskedText,
    tree: SyntaxTree,
    imports: Sequence[WrittenImport[Usage]],
    declarations: Sequence[Declaration],
) -> ParseFault | None:
    """The names inside a syntax error are still read, but an import or a type may be lost."""
    if not tree.root.has_error:
        # The grammar passes a conflict marker and an unclosed comment. It knows XML, and so is the
        # better judge of strings and brackets.
        fault = masked.fault(brackets_match=False)
        if fault and "string" in fault.cause:
            return None
        return fault
    fault = masked.fault()
    if fault:
        return fault
    lines = {written.line for written in imports if written.detail.form in IMPORTS}
    for found in _IMPORT.finditer(masked.text):
        if masked.line_at(found.start(1)) not in lines:
            return masked.fault_at(found.start(1), SYNTAX_ERROR)
    declared = {last_word(declaration.name) for declaration in declarations}
    for found in _TYPE.finditer(masked.text):
        if found[1] not in declared:
            return tree.fault()
    return None
