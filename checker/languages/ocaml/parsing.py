"""The modules that an OCaml file names, and those that it binds.

Capitalised paths are found in the text, and the grammar says what each is. Where it fails, a name
before a dot is still a module's, so syntax that it does not know costs no link.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from archline.checker.languages.api import ParsedFile, Span, WrittenImport
from archline.checker.languages.ocaml.bindings import (
    NONE,
    WHOLE_FILE,
    Binding,
    declared_by,
    opened_by,
)
from archline.checker.languages.ocaml.descent import Descent, Place
from archline.checker.languages.ocaml.lexer import mask
from archline.checker.languages.ocaml.mending import code_of_generator, without_quotations
from archline.checker.languages.support.masked import MaskedText
from archline.checker.languages.support.ml.conditionals import Conditionals, fault_in
from archline.checker.languages.support.ml.plain_text import plain_text
from archline.checker.languages.support.syntax_trees import SyntaxTree

if TYPE_CHECKING:
    from tree_sitter import Node

Meaning = Literal["module", "module type", "file"]

_WORD = re.compile(
    r"""(?x) (?<![\w'`])
    (?: (?P<keyword> open | include ) (?![\w'])
      | (?P<path> (?P<first> [A-Z][\w']*+ ) (?> \s*+ \. \s*+ (?P<last> [A-Z][\w']*+ ) )*+ )
        (?P<dot> \s*+ \. )?
    )"""
)
_KEYWORD_BEFORE = re.compile(r"(?<![\w'])(?:(module)(?:\s++rec)?|open!?|include)\s++\Z")
_LONGEST_KEYWORD = 60  # with the white space after it
_LOADED_FILE = re.compile(r'^[ \t;]*+#[ \t]*+(?:use|mod_use|include)[ \t]*+(?=")', re.MULTILINE)


def parse(text: str, suffix: str) -> ParsedFile[Meaning, Binding]:
    masked = mask(text, suffix)
    conditionals = Conditionals(plain_text(masked.text))
    names = _Names(masked)
    for code in conditionals.readings():
        if suffix in (".mll", ".mly"):
            code = code_of_generator(code, suffix)
        names.read(without_quotations(code), suffix)
    bindings = sorted(set(names.bindings))
    uses = _distinct(names.uses, bindings) + list(_loaded_files(masked))
    return ParsedFile(uses, bindings, fault_in(masked, conditionals))


class _Names:
    def __init__(self, masked: MaskedText) -> None:
        self.uses: dict[int, WrittenImport[Meaning]] = {}  # by offset
        self.bindings: list[Binding] = []
        self._masked = masked
        self._code = ""

    def read(self, code: str, suffix: str) -> None:
        entry = "language_ocaml_interface" if suffix == ".mli" else "language_ocaml"
        root = SyntaxTree(code, "tree_sitter_ocaml", entry).root
        self._code = code
        descent = Descent(root)
        for word in _WORD.finditer(code):
            place = descent.place_at(word.start())
            node = place.node
            parent = place.parent or place
            if parent.node.type == "ERROR" or node.type == "ERROR":
                self._read_by_text(word)
            elif word["keyword"]:
                if parent.node.type.startswith(("open_", "include_")):
                    self.bindings.append(opened_by(parent, len(code)))
            elif node.type in ("module_name", "module_type_name"):
                self._read_by_tree(word, parent)
            elif node.type != "attribute_id" and root.has_error:
                self._read_by_text(word)

    def _read_by_tree(self, word: re.Match[str], parent: Place) -> None:
        if not parent.node.type.endswith("_path"):
            name = self._masked.at(Span(*word.span("first")))
            self.bindings.append(declared_by(name, parent, len(self._code)))
            return
        if parent.node.start_byte < word.start():
            return  # the `Sub` of `Make(X).Sub`
        path, around = _whole_path(parent)
        if around.type.startswith("constrain_") and _is_before_equals(path, around):
            return  # `with module M = …` names a part of the signature
        if around.type.startswith("local_open") and path.type.endswith("module_path"):
            opening = Binding(path.end_byte, around.end_byte, "open", "", NONE, path.start_byte)
            self.bindings.append(opening)

        ends_here = path.end_byte == word.end("path")
        if ends_here and path.type == "module_type_path":
            self._use(word, word.end("path"), "module type")
        elif ends_here and path.type == "constructor_path":
            self._use_qualifier(word)
        else:
            self._use(word, word.end("path"), "module")

    def _read_by_text(self, word: re.Match[str]) -> None:
        """With no tree to say where a scope ends, it lasts to the end of the file."""
        if word["keyword"]:
            return
        start, end = word.span("path")
        file_end = len(self._code)
        keyword = self._keyword_before(start)
        if keyword and keyword[1]:
            name = self._masked.at(Span(start, end))
            self.bindings.append(Binding(end, file_end, "module", name, WHOLE_FILE))
        elif keyword:
            self._use(word, end, "module")
            self.bindings.append(Binding(end, file_end, "open", "", NONE, start))
        elif word["dot"]:
            self._use(word, end, "module")
        elif word["last"]:
            self._use_qualifier(word)

    def _use_qualifier(self, word: re.Match[str]) -> None:
        qualifier = word["path"].rpartition(".")[0].rstrip()
        self._use(word, word.start() + len(qualifier), "module")

    def _use(self, word: re.Match[str], end: int, meaning: Meaning) -> None:
        start = word.start()
        keyword = self._keyword_before(start)
        statement = keyword.start() if keyword else None
        written = self._masked.written(Span(start, end), meaning, statement=statement)
        name = "".join(self._masked.text[start:end].split())
        self.uses.setdefault(start, written._replace(name=name))

    def _keyword_before(self, start: int) -> re.Match[str] | None:
        if not self._code[start - 1 : start].isspace():
            return None
        return _KEYWORD_BEFORE.search(self._code, max(start - _LONGEST_KEYWORD, 0), start)


def _whole_path(path: Place) -> tuple[Node, Node]:
    """The longest path that starts with this one, and the node around it."""
    while path.parent:
        around = path.parent.node
        is_argument = around.start_byte < path.node.start_byte  # of a functor
        if is_argument or not around.type.endswith("_path"):
            return path.node, around
        path = path.parent
    return path.node, path.node


def _is_before_equals(path: Node, constraint: Node) -> bool:
    signs = [child for child in constraint.children if child.type in ("=", ":=")]
    return bool(signs) and path.start_byte < signs[0].start_byte


def _distinct(
    uses: dict[int, WrittenImport[Meaning]], bindings: list[Binding]
) -> list[WrittenImport[Meaning]]:
    """The first use of each name in each scope, and each that a binding stands for."""
    needed = {binding.path for binding in bindings}
    ahead = bindings[::-1]
    in_force: list[Binding] = []
    seen = set()
    distinct = []
    for offset, use in sorted(uses.items()):
        while ahead and ahead[-1].start <= offset:
            in_force.append(ahead.pop())
        while in_force and in_force[-1].end <= offset:
            in_force.pop()
        key = (use.name, use.detail, *in_force[-1:])
        is_bare_type = use.detail == "module type" and "." not in use.name
        if offset in needed or not (key in seen or is_bare_type):
            seen.add(key)
            distinct.append(use)
    return distinct


def _loaded_files(masked: MaskedText) -> Iterable[WrittenImport[Meaning]]:
    """The toplevel's `#use "file.ml"`, and cppo's `#include`."""
    for directive in _LOADED_FILE.finditer(masked.text):
        literal = masked.strings.get(directive.end())
        if literal:
            yield masked.written(literal.content, "file")
