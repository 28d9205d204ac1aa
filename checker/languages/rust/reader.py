"""The items that a Rust file declares, and the paths that it uses."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from archline.canonical.base.errors import MAX_NESTING, LimitExceeded
from archline.checker.languages.api import ParsedFile, WrittenImport
from archline.checker.languages.rust.attributes import (
    is_only_for_tests,
    may_name_items,
    module_paths,
)
from archline.checker.languages.rust.tokens import TYPE_KEYWORDS, Tokens
from archline.checker.languages.support.syntax_trees import SyntaxTree

Form = Literal["mod", "use", "extern crate", "path in code"]
ItemKind = Literal["mod", "inline mod", "use", "glob", "extern crate", "type"]
Visibility = Literal["public", "private", "test"]

# What may stand before a path that starts with `::`.
_KEYWORDS = frozenset(
    "as const dyn else for if impl in let match mut return use where while".split()
)


class Usage(NamedTuple):
    """How a name is used."""

    form: Form
    path: str  # in full: `use a::{b::c}` has the name `b::c` and the path `a::b::c`
    scope: str  # the inline modules around it, as a path
    module_paths: list[str]  # from the `path` attributes of a `mod`


class Item(NamedTuple):
    """Something that gives a module a name."""

    kind: ItemKind
    scope: str
    name: str
    target: str  # the path that is used, or a module's `path` attribute
    visibility: Visibility


class _InlineModule(NamedTuple):
    name: str
    end: int


def parse(text: str, suffix: str) -> ParsedFile[Usage, Item]:
    tree = SyntaxTree(text, "tree_sitter_rust")
    reader = _Reader(Tokens(tree))
    reader.read()
    return ParsedFile(list(reader.imports.values()), reader.items, tree.fault())


class _Reader:
    """Goes through the tokens once. Each `_read` method returns the index to go on from."""

    def __init__(self, tokens: Tokens) -> None:
        self.imports: dict[tuple[object, ...], WrittenImport[Usage]] = {}  # one of a kind a line
        self.items: list[Item] = []
        self._tokens = tokens
        self._words = tokens.words
        self._inline_modules: list[_InlineModule] = []  # those that are open
        self._test_code_end = 0
        self._module_paths: list[str] = []  # from the attributes of the next item
        # Where the last `pub` is, and where its item starts.
        self._pub_at = -1
        self._public_item_at = -1

    def read(self) -> None:
        words = self._words
        at = 0
        while at < self._tokens.count:
            while self._inline_modules and at > self._inline_modules[-1].end:
                self._inline_modules.pop()
            if words[at] == "#" and words[at + 1] == "[":
                at = self._read_attribute(at, opener=at + 1)
            elif words[at] == "#" and words[at + 1] == "!" and words[at + 2] == "[":
                at = self._read_attribute(at, opener=at + 2)
            elif words[at] == "pub":
                at = self._read_visibility(at)
            else:
                at = self._read_item(at)
                self._module_paths = []

    def _read_visibility(self, at: int) -> int:
        self._pub_at = at
        if self._words[at + 1] == "(":
            at = self._tokens.closer(at + 1)
        self._public_item_at = at + 1
        return at + 1

    def _read_attribute(self, start: int, opener: int) -> int:
        closer = self._tokens.closer(opener)
        words = self._words[opener + 1 : closer]
        if not self._is_test_code(start) and is_only_for_tests(words):
            if self._words[start + 1] != "!":
                self._test_code_end = self._tokens.item_end(closer + 1)
            elif self._inline_modules:
                self._test_code_end = self._inline_modules[-1].end
            else:
                self._test_code_end = self._tokens.count
        self._module_paths += module_paths(words)
        if may_name_items(words):
            at = opener + 1
            while at < closer:
                if "::" in (self._words[at], self._words[at + 1]):
                    at = self._read_path(at)
                else:
                    at += 1
        return closer + 1

    def _read_item(self, at: int) -> int:
        word, second, third = self._words[at : at + 3]
        if word == "mod" and second.isidentifier() and third in (";", "{"):
            return self._read_module(at)
        if word == "use" and second != "<":
            return self._read_use(at)
        if word == "extern" and second == "crate" and third.isidentifier():
            return self._read_extern_crate(at)
        if word in TYPE_KEYWORDS and second.isidentifier():
            self._declare(at, "type", second)
        elif word == "macro_rules" and second == "!" and third.isidentifier():
            self._declare(at, "type", third)  # `use` can name it as it does a type
        if second == "::" and word.isidentifier() and word not in _KEYWORDS:
            return self._read_path(at)
        if word == "::" and self._words[at - 1] not in (">", ">>"):
            return self._read_path(at)
        return at + 1

    def _read_module(self, at: int) -> int:
        name = self._words[at + 1]
        paths = self._module_paths or [""]
        if self._words[at + 2] == ";":
            for path in paths:
                self._declare(at, "mod", name, path)
            self._add_import(at, "mod", name, at + 1, at + 1, self._module_paths)
            return at + 3
        if len(self._inline_modules) >= MAX_NESTING:
            cause = f"modules are nested deeper than the limit of {MAX_NESTING} levels"
            raise LimitExceeded(cause, self._tokens.line(at))
        self._declare(at, "inline mod", name, paths[0])
        self._inline_modules.append(_InlineModule(name, self._tokens.closer(at + 2)))
        return at + 3

    def _read_extern_crate(self, at: int) -> int:
        crate, after, alias = self._words[at + 2 : at + 5]
        name = alias if after == "as" else crate
        self._declare(at, "extern crate", name, crate)
        self._add_import(at, "extern crate", crate, at + 2, at + 2)
        return at + 3

    def _read_use(self, start: int) -> int:
        prefixes: list[list[str]] = [[]]  # the path up to each open brace
        # Of the leaf that is being read.
        path: list[str] = []
        alias = ""
        first = start
        last = start
        at = start
        while True:
            at += 1
            word = self._words[at]
            if word == "{" and len(prefixes) < MAX_NESTING:
                prefixes.append(prefixes[-1] + path)
                path = []
            elif word in (",", "}", ";"):
                if path:
                    self._add_use(start, prefixes[-1] + path, alias, first, last)
                path = []
                alias = ""
                if word == ";" or len(prefixes) == 1:
                    return at + 1
                if word == "}":
                    prefixes.pop()
            elif word == "as":
                at += 1
                alias = self._words[at]
            elif word in ("::", "*") or word.removeprefix("$").isidentifier():
                if not path:
                    first = at
                last = at
                if word != "::":
                    path.append(word)
                elif not path:
                    path.append("")  # it starts with `::`
            else:
                return at

    def _add_use(self, start: int, parts: list[str], alias: str, first: int, last: int) -> None:
        kind: ItemKind = "glob" if parts[-1] == "*" else "use"
        if len(parts) > 1 and parts[-1] in ("*", "self"):
            parts = parts[:-1]
        path = "::".join(parts)
        if "$" not in path:  # otherwise it is a macro's template
            self._declare(start, kind, alias or parts[-1], path)
            self._add_import(start, "use", path, first, last)

    def _read_path(self, start: int) -> int:
        words = self._words
        if words[start] == "::":
            parts = [""]
            at = start
        else:
            parts = [words[start]]
            at = start + 1
        while words[at] == "::" and words[at + 1].isidentifier():
            parts.append(words[at + 1])
            at += 2
        follows_macro_variable = words[start] == "::" and words[start - 1].startswith("$")
        if len(parts) > 1 and parts[0] != "Self" and not follows_macro_variable:
            self._add_import(start, "path in code", "::".join(parts), start, at - 1)
        return max(at, start + 1)

    def _is_test_code(self, at: int) -> bool:
        return at < self._test_code_end

    def _scope(self) -> str:
        return "::".join([module.name for module in self._inline_modules])

    def _declare(self, at: int, kind: ItemKind, name: str, target: str = "") -> None:
        visibility: Visibility = "private"
        if self._is_test_code(at):
            if kind not in ("mod", "inline mod"):
                return
            visibility = "test"
        elif at == self._public_item_at:
            visibility = "public"
        self.items.append(Item(kind, self._scope(), name, target, visibility))

    def _add_import(
        self, at: int, form: Form, path: str, first: int, last: int, paths: Sequence[str] = ()
    ) -> None:
        """`at` is where the statement starts. The name's tokens go from `first` to `last`."""
        if self._is_test_code(at):
            return
        if at == self._public_item_at:
            at = self._pub_at
        line = self._tokens.line(at)
        scope = self._scope()
        key = (line, form, path, scope, *paths)
        if key not in self.imports:
            name, span = self._tokens.as_written(first, last)
            usage = Usage(form, path, scope, list(paths))
            self.imports[key] = WrittenImport(line, name, span, usage)
