"""The headers that a macro stands for in `#include MACRO`."""

import re
from typing import NamedTuple

from archline.checker.languages.c.lexer import FLAGS, HEADER, SPACE, WORD, Lexer

# Few files need it, so `re` is left to compile it on first use.
_DEFINITION = rf"""
    (?P<name> {WORD} ) {SPACE}
    (?: (?: (?P<header> {HEADER} ) | (?P<alias> {WORD} ) ) {SPACE} (?: // | $ ) )?
    """


class Meaning(NamedTuple):
    headers: list[str]  # each in its quotes or brackets
    is_complete: bool  # every definition is a header, written out


class Macros:
    """Definitions, in the order of the text. Each counts, as each branch of an `#if` does."""

    def __init__(self) -> None:
        self._unread: list[re.Match[str]] = []  # few files ever ask, so reading them waits
        self._definitions: dict[str, list[re.Match[str]]] = {}
        self._used: set[str] = set()  # by an include, since they were last undefined

    def add(self, directive: re.Match[str]) -> None:
        """Take a `#define` or an `#undef` from the lexer."""
        self._unread.append(directive)

    def add_file(self, text: str) -> None:
        for _, token in Lexer(text).directives():
            if token["directive"] == "define":
                self.add(token)

    def meaning_of(self, name: str) -> Meaning:
        self._read_definitions()
        headers = []
        is_complete = True
        names = [name]
        seen = {name}
        for current in names:  # which grows on the way
            definitions = self._definitions.get(current)
            if not definitions:
                is_complete = False
            for definition in definitions or ():
                alias = definition["alias"]
                if definition["header"]:
                    headers.append(definition["header"])
                elif alias and alias not in seen:
                    seen.add(alias)
                    names.append(alias)
                elif not alias:
                    is_complete = False
        self._used |= seen
        return Meaning(list(dict.fromkeys(headers)), is_complete and bool(headers))

    def _read_definitions(self) -> None:
        for directive in self._unread:
            definition = re.compile(_DEFINITION, FLAGS).match(directive.string, directive.end())
            if not definition:
                continue
            name = definition["name"]
            if directive["directive"] == "define":
                self._definitions.setdefault(name, []).append(definition)
            elif name in self._used:  # any other `#undef` may be in a branch that is not taken
                self._used.remove(name)
                self._definitions.pop(name, None)
        self._unread.clear()
