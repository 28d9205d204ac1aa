"""JavaScript with Flow's types, which no grammar reads in full."""

import re

from archline.checker.languages.api import ParsedFile, ParseFault
from archline.checker.languages.typescript.forms import Detail, Written
from archline.checker.languages.typescript.reading.lexer import imports_at, lex, match_import

_SIGN_OF_FLOW = r"""(?mx)
      @ (?:no)? flow \b
    | ^ (?: import | export | opaque ) [ ] type (?:of)? \b
    | ^ type [ ] \w+ [ ]? [=<]
    | ^ declare [ ] (?: export | class | function | module | var ) \b
"""
# What can only be the start of an import, or of an export from another module.
_START_OF_STATEMENT = r"""(?x)
      import [ \t]*+ (?: [{*"'] | (?<=[ \t]) [\w$] )
    | export \s++ (?: type \s++ )?
        (?: \* | \{ [^{}]*+ \} \s*+ from \b | \{ [^{};]*? \b from \s*+ ["'] )
"""


def is_flow(text: str) -> bool:
    return bool(re.search(_SIGN_OF_FLOW, text))


def parse_flow(text: str, from_tree: list[Written]) -> ParsedFile[Detail, None]:
    """What the lexer finds, with those imports of the broken tree that it does not look for.

    Only damage that may hide an import is a fault.
    """
    lexed = lex(text, 0, len(text))
    imports = {written.span: written for written in from_tree}
    for written in imports_at(text, lexed.keywords):
        imports[written.span] = written
    in_order = [imports[span] for span in sorted(imports)]

    for keyword in lexed.keywords:
        if _is_broken_statement(text, keyword):
            return ParsedFile(in_order, fault=_fault(text, keyword, "a syntax error in an import"))
    if lexed.damage is not None:
        cause = "a syntax error: a string, template or comment is never closed"
        return ParsedFile(in_order, fault=_fault(text, lexed.damage, cause))
    return ParsedFile(in_order)


def _is_broken_statement(text: str, keyword: int) -> bool:
    if keyword > 0 and text[keyword - 1] not in "\n;":
        return False  # it may be a word in the text of JSX
    if match_import(text, keyword):
        return False
    return bool(re.compile(_START_OF_STATEMENT).match(text, keyword))


def _fault(text: str, offset: int, cause: str) -> ParseFault:
    return ParseFault(text.count("\n", 0, offset) + 1, cause)
