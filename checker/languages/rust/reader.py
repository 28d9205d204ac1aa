"""The items that a Rust file declares, and the paths that it uses."""

from archline.canonical.base.cached import cached_property
from archline.canonical.base.line_ends import cr_to_lf
from archline.checker.languages.api import ParsedFile, ParseFault
from archline.checker.languages.rust import macros
from archline.checker.languages.rust.attributes import (
    Attribute,
    attributes_in,
    may_name_items,
    module_paths,
    paths_in_string,
)
from archline.checker.languages.rust.contents import Contents
from archline.checker.languages.rust.heads import Heads
from archline.checker.languages.rust.items import Item, ItemKind, Usage
from archline.checker.languages.rust.only_for_tests import CodeForTests
from archline.checker.languages.rust.scopes import declaring_blocks
from archline.checker.languages.rust.tokens import (
    OPENERS,
    TYPE_KEYWORDS,
    Tokens,
    is_name,
    is_string,
)
from archline.checker.languages.rust.use_trees import Leaf, read_use_tree

# What may stand before a path that starts with `::`, or before a `!` that is no macro's.
_KEYWORDS = frozenset(
    """as become box break const dyn else for if impl in let match move mut ref return static use
    where while yield""".split()
)
_FIRST_WORDS = frozenset(("#", "{", "::", "pub", "mod", "use", "extern", *TYPE_KEYWORDS))
_ITEM_STARTS = (_FIRST_WORDS - {"{", "::"}) | {"fn", "impl", "static", "const"}


def parse(text: str, suffix: str) -> ParsedFile[Usage, Item]:
    if "\n" not in text:  # among other line ends, rustc takes a lone CR for a space
        text = cr_to_lf(text)
    tokens = Tokens(text)
    reader = _Reader(tokens)
    reader.read()
    _require_a_whole_last_item(tokens)
    contents = reader.contents
    return ParsedFile(list(contents.imports.values()), contents.items, tokens.fault or reader.fault)


def _require_a_whole_last_item(tokens: Tokens) -> None:
    """Report a file of items that is cut off. One that is included may be an expression."""
    words = tokens.words
    at = 0
    while words[at : at + 3] == ["#", "!", "["]:
        at = tokens.after(at + 2)
    if words[at] in _ITEM_STARTS and words[tokens.count - 1] not in (";", "}"):
        tokens.report(tokens.count - 1, "the file ends in the middle of an item")


class _Reader:
    """Goes through the tokens once. Each `_read` method returns the index to go on from."""

    def __init__(self, tokens: Tokens) -> None:
        self.fault: ParseFault | None = None
        self._tokens = tokens
        self._words = tokens.words
        self._blocks = declaring_blocks(tokens)
        self._heads = Heads(tokens)
        self._macros = macros.MacroBodies(tokens)
        self._test_code = CodeForTests(tokens)
        self.contents = Contents(tokens, self._heads, self._macros, self._test_code)

    def read(self) -> None:
        words = self._words
        count = self._tokens.count
        at = 0
        while at < count:
            if words[at] in _FIRST_WORDS or words[at + 1] in ("::", "!"):
                at = self._read_any(at)
            else:
                at += 1

    def _read_any(self, at: int) -> int:
        word, second, third = self._words[at : at + 3]
        if at < self._macros.quoted.stop:
            return self._read_quoted(at)
        if word == "#" and second == "[":
            return self._read_outer_attributes(at)
        if word == "#" and second == "!" and third == "[":
            return self._read_inner_attribute(at + 2)
        if word == "pub":
            return self._read_visibility(at)
        if word == "mod":
            return self._read_module(at)
        if word == "use" and (second in ("::", "{", "*") or is_name(second)):
            return self._read_use(at)
        if word == "extern" and second == "crate" and is_name(third):
            return self._read_extern_crate(at)
        if word in TYPE_KEYWORDS and is_name(second):
            self.contents.declare(at, "type", second)
        elif at in self._blocks:
            self.contents.open_scope(at, "block", "", opener=at)
        elif second == "!" and is_name(word) and word not in _KEYWORDS:
            return self._read_macro(at, word)
        elif self._starts_a_path(at):
            return self._read_path(at)
        return at + 1

    def _read_quoted(self, at: int) -> int:
        """Take paths alone. The resolver knows whose macro it is, and so whether they count."""
        if self._words[at] == "use" and is_name(self._words[at + 1]):
            return self._read_use(at)
        if self._starts_a_path(at):
            return self._read_path(at)
        return at + 1

    def _read_visibility(self, at: int) -> int:
        end = at + 1
        if self._words[end] == "(" and self._is_restriction(end):
            end = self._tokens.after(end)
        self._heads.note_pub(at, end)
        return end

    def _is_restriction(self, opener: int) -> bool:
        """Whether a bracket is that of `pub(crate)`, and not of a field whose type is a tuple."""
        return self._words[opener + 1] == "in" or self._tokens.closer(opener) == opener + 2

    def _read_outer_attributes(self, start: int) -> int:
        attributes = []
        at = start
        while self._words[at : at + 2] == ["#", "["]:
            attributes += attributes_in(self._tokens, at + 1)
            at = self._tokens.after(at + 1)
        self._test_code.note_outer(start, at, attributes)
        self._read_arguments(attributes)
        self._heads.note_attributes(attributes, at)
        return at

    def _read_inner_attribute(self, opener: int) -> int:
        attributes = attributes_in(self._tokens, opener)
        self._test_code.note_inner(opener, attributes)
        self._read_arguments(attributes)
        for attribute in attributes:
            if self._words[attribute.start] == "macro_use":
                self.contents.declare(opener, "macro", "", mark="macro_use")
        return self._tokens.after(opener)

    def _read_arguments(self, attributes: list[Attribute]) -> None:
        """Add the paths in attributes, those that name the attributes among them."""
        for attribute in attributes:
            at = attribute.start
            if self._test_code.has(at) or not may_name_items(self._tokens, attribute):
                continue
            while at < attribute.end:
                if self._starts_a_path(at):
                    at = self._read_path(at)
                    continue
                if is_string(self._words[at]):
                    for span in paths_in_string(self._tokens, at):
                        self.contents.add_path_in_string(at, span)
                at += 1

    def _read_module(self, at: int) -> int:
        name, after = self._words[at + 1 : at + 3]
        if not is_name(name) or after not in (";", "{"):
            self._report_outside_macros(at, "a `mod` with no `;` or `{` after its name")
            return at + 1
        paths = module_paths(self._tokens, self._heads.attributes_of(at))
        if after == "{":
            self.contents.open_scope(
                at, "inline mod", name, opener=at + 2, target=paths.in_product[0]
            )
            return at + 3
        for path in paths.in_product:
            self.contents.declare(at, "mod", name, path, self._heads.mark_of(at))
        for path in paths.in_tests:
            self.contents.declare_double(at, name, path)
        self.contents.add_import(
            at, "mod", name.removeprefix("r#"), at + 1, at + 1, paths.in_product
        )
        return at + 3

    def _read_extern_crate(self, at: int) -> int:
        crate, after, alias = self._words[at + 2 : at + 5]
        crate = crate.removeprefix("r#")
        name = alias if after == "as" else crate
        self.contents.declare(at, "extern crate", name, crate, self._heads.mark_of(at))
        self.contents.add_import(at, "extern crate", crate, at + 2, at + 2)
        return at + 3

    def _read_use(self, at: int) -> int:
        tree = read_use_tree(self._tokens, at)
        for leaf in tree.leaves:
            self._add_use(at, leaf)
        if not tree.is_whole:
            self._report_outside_macros(at, "a `use` that is cut short")
        return tree.end

    def _add_use(self, start: int, leaf: Leaf) -> None:
        parts = leaf.parts
        kind: ItemKind = "glob" if parts[-1] == "*" else "use"
        if len(parts) > 1 and parts[-1] in ("*", "self"):
            parts = parts[:-1]
        path = "::".join(parts)
        if "$" in path:  # a macro's template
            return
        name = leaf.alias or parts[-1]
        is_called = name[:1].islower() and leaf.parts[-1] != "self" and name in self._called
        self.contents.declare(start, kind, name, path, "called" if is_called else "")
        self.contents.add_import(start, "use", path, leaf.first, leaf.last)

    @cached_property
    def _called(self) -> set[str]:
        """The names that the file uses by themselves as functions, macros or attributes."""
        words = self._words
        called = set()
        for before, word, after in zip(words, words[1:], words[2:], strict=False):
            if after in ("(", "!", "]") and before not in (".", "::", "fn"):
                called.add(word)
        return called

    def _read_macro(self, at: int, path: str) -> int:
        word, _, third = self._words[at : at + 3]
        if at in self._macros.quoted:
            return at + 1
        if word == "macro_rules":
            self.contents.declare(at, "macro", third, mark=self._heads.mark_of(at))
            self._macros.note_definition(third, opener=at + 3)
            return at + 3
        if third not in OPENERS:
            return at + 1
        if word in macros.INCLUDES:
            self._add_include(at)
        elif word not in macros.STANDARD and self._words[at - 1] != "::":
            self.contents.add_import(at, "macro", word.removeprefix("r#"), at, at)
        self._macros.note_call(path, opener=at + 2)
        return at + 2

    def _add_include(self, at: int) -> None:
        included = macros.included_file(self._tokens, at + 2)
        if included:
            string = included.last_string
            self.contents.add_import(at, "include", included.path, string, string)
        if self._words[at] != "include":
            return
        self.contents.declare(at, "include", "", included.path if included else "")
        if included or self._test_code.has(at):
            return
        if macros.includes_build_output(self._tokens, at + 2):
            return
        cause = "an include! whose file is not written out"
        self.fault = self.fault or ParseFault(self._tokens.line(at), cause)

    def _starts_a_path(self, at: int) -> bool:
        word = self._words[at]
        if word != "::":
            return self._words[at + 1] == "::" and is_name(word) and word not in _KEYWORDS
        if self._words[at - 1] == ">":  # `impl<T> ::a::B`, and not `<T>::b`
            return self._tokens.follows_a_space(at) and not self._tokens.precedes_a_space(at)
        return True

    def _read_path(self, start: int) -> int:
        words = self._words
        if words[start] == "::":
            parts = [""]
            at = start
        else:
            parts = [words[start].removeprefix("r#")]
            at = start + 1
        while words[at] == "::" and is_name(words[at + 1]):
            parts.append(words[at + 1].removeprefix("r#"))
            at += 2
        follows_macro_variable = words[start] == "::" and words[start - 1].startswith("$")
        is_tail = words[start - 1] == "::"  # of `<T>::a::b`
        if len(parts) > 1 and parts[0] != "Self" and not (follows_macro_variable or is_tail):
            self.contents.add_import(start, "path in code", "::".join(parts), start, at - 1)
        if len(parts) > 1 and words[at] == "!" and words[at + 1] in OPENERS:
            return self._read_macro(at - 1, "::".join(parts))
        return max(at, start + 1)

    def _report_outside_macros(self, at: int, cause: str) -> None:
        if at >= self._macros.end:
            self._tokens.report(at, cause)
