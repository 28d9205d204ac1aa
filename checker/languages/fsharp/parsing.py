"""What an F# file declares and uses."""

import re
from collections.abc import Iterator

from archline.checker.languages.api import ParsedFile, Span
from archline.checker.languages.fsharp.declarations import Declaration, declarations_in
from archline.checker.languages.fsharp.lexer import LEXER
from archline.checker.languages.fsharp.outline import outline_of
from archline.checker.languages.fsharp.roles import Roles, roles_in
from archline.checker.languages.fsharp.uses import Form, Usage, Use, UseFinder
from archline.checker.languages.inspector import blanked
from archline.checker.languages.support.masked import MaskedText
from archline.checker.languages.support.ml.conditionals import Conditionals, fault_in
from archline.checker.languages.support.ml.plain_text import plain_text
from archline.checker.languages.support.shaders_and_forth import (
    is_shader_or_forth,
    starts_like_fsharp,
)

_DIRECTIVE = re.compile(
    r"""(?mx) ^ [ \t]*+ \#
    (?: (?P<word> load | r | reference | I ) (?P<paths> (?> \s*+ "++ )++ )
      | (?: nowarn | warnon | light | indent | time | line | i | [ ]\d++ ) \b [^\n]*+
    )"""
)
_FORMS: dict[str, Form] = {"load": "load", "I": "include"}


def parse(text: str, suffix: str) -> ParsedFile[Usage, Declaration]:
    if suffix == ".fs" and is_shader_or_forth(text):
        return ParsedFile()
    masked = LEXER.mask(text)
    conditionals = Conditionals(masked.text)
    code = conditionals.all_branches()
    directives = list(_DIRECTIVE.finditer(code))
    code = plain_text(blanked(code, [Span(*each.span()) for each in directives]))

    outline = outline_of(code, text)
    is_signature = suffix == ".fsi"
    roles = Roles({}, {}, []) if is_signature else roles_in(code)
    uses = list(_paths_in(masked, directives))
    uses += UseFinder(masked, code, outline, roles).uses(only_types=is_signature)
    uses.sort(key=lambda use: use.span)
    fault = None
    if suffix != ".fs" or starts_like_fsharp(text):
        fault = fault_in(masked, conditionals)
    return ParsedFile(uses, declarations_in(outline, code, text), fault)


def _paths_in(masked: MaskedText, directives: list[re.Match[str]]) -> Iterator[Use]:
    for directive in directives:
        if directive["word"]:
            usage = Usage(_FORMS.get(directive["word"], "reference"))
            for quotes in re.compile('"+').finditer(masked.text, *directive.span("paths")):
                literal = masked.strings.get(quotes.start())
                if literal:
                    yield masked.written(literal.content, usage, statement=directive.start("word"))
