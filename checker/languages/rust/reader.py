"""The items that a Rust file declares, and the paths that it uses."""

from collections.abc import Sequence
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import MAX_NESTING, LimitExceeded
from archline.canonical.base.line_ends import cr_to_lf
from archline.checker.languages.api import ParsedFile, ParseFault, WrittenImport
from archline.checker.languages.rust import macros
from archline.checker.languages.rust.attributes import (
    Attribute,
    always_holds,
    attributes_in,
    is_only_for_tests,
    may_name_items,
    module_paths,
    needs_an_absence,
    paths_in_string,
)
from archline.checker.languages.rust.extents import end_of_attributed, end_of_else_branches
from archline.checker.languages.rust.items import Form, Item, ItemKind, Mark, Usage, Visibility
from archline.checker.languages.rust.scopes import declaring_blocks, is_in_a_fallback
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
_KEPT_IN_TEST_CODE = ("mod", "inline mod", "block", "include")  # they lead to more test code


class _Scope(NamedTuple):
    number: int
    end: int


def parse(text: str, suffix: str) -> ParsedFile[Usage, Item]:
    if "\n" not in text:  # among other line ends, rustc takes a lone CR for a space
        text = cr_to_lf(text)
    tokens = Tokens(text)
    reader = _Reader(tokens)
    reader.read()
    _require_a_whole_last_item(tokens)
    return ParsedFile(list(reader.imports.values()), reader.items, tokens.fault or reader.fault)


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
        self.imports: dict[tuple[object, ...], WrittenImport[Usage]] = {}  # one of a kind a line
        self.items: list[Item] = []
        self.fault: ParseFault | None = None
        self._tokens = tokens
        self._words = tokens.words
        self._blocks = declaring_blocks(tokens)
        self._scopes = [_Scope(0, len(tokens.words))]  # those that are open
        self._scope_count = 1
        self._test_code_end = 0
        self._test_branches = range(0)  # of a `cfg_if!`, after one that the product always takes
        self._macro_end = 0  # of the outermost macro's arguments or definition
        # The arguments of the last macro that may quote them, and its path.
        self._quoted = range(0)
        self._quoted_by = ""
        self._own_macros: set[str] = set()
        # The last attributes, and where the item that they stand on starts.
        self._attributes: list[Attribute] = []
        self._attributed_at = -1
        # Where the last `pub` is, and where its item starts.
        self._pub_at = -1
        self._public_item_at = -1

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
        if at < self._quoted.stop:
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
            self._declare(at, "type", second)
        elif at in self._blocks:
            self._open_scope(at, "block", "", opener=at)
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
        self._pub_at = at
        if self._words[at + 1] == "(" and self._is_restriction(at + 1):
            at = self._tokens.closer(at + 1)
        self._public_item_at = at + 1
        return at + 1

    def _is_restriction(self, opener: int) -> bool:
        """Whether a bracket is that of `pub(crate)`, and not of a field whose type is a tuple."""
        return self._words[opener + 1] == "in" or self._tokens.closer(opener) == opener + 2

    def _read_outer_attributes(self, start: int) -> int:
        attributes = []
        at = start
        while self._words[at : at + 2] == ["#", "["]:
            attributes += attributes_in(self._tokens, at + 1)
            at = self._tokens.after(at + 1)
        if self._starts_test_code(start, attributes):
            self._test_code_end = end_of_attributed(self._tokens, start, at)
        elif self._words[start - 1] == "if" and start >= self._test_branches.stop:
            self._note_later_branches(at, attributes)
        self._read_arguments(attributes)
        self._attributes = attributes
        self._attributed_at = at
        return at

    def _note_later_branches(self, block: int, attributes: list[Attribute]) -> None:
        if attributes and always_holds(self._tokens, attributes[0]):
            first = self._tokens.after(block)
            self._test_branches = range(first, end_of_else_branches(self._tokens, first))

    def _read_inner_attribute(self, opener: int) -> int:
        attributes = attributes_in(self._tokens, opener)
        if self._starts_test_code(opener, attributes):
            self._test_code_end = self._tokens.closer(self._tokens.bracket_around[opener])
        self._read_arguments(attributes)
        for attribute in attributes:
            if self._words[attribute.start] == "macro_use":
                self._declare(opener, "macro", "", mark="macro_use")
        return self._tokens.after(opener)

    def _starts_test_code(self, at: int, attributes: list[Attribute]) -> bool:
        if self._is_test_code(at):
            return False
        return any(is_only_for_tests(self._tokens, attribute) for attribute in attributes)

    def _read_arguments(self, attributes: list[Attribute]) -> None:
        """Add the paths in attributes, those that name the attributes among them."""
        for attribute in attributes:
            at = attribute.start
            if self._is_test_code(at) or not may_name_items(self._tokens, attribute):
                continue
            while at < attribute.end:
                if self._starts_a_path(at):
                    at = self._read_path(at)
                    continue
                if is_string(self._words[at]):
                    self._add_paths_in_string(at)
                at += 1

    def _add_paths_in_string(self, at: int) -> None:
        for span in paths_in_string(self._tokens, at):
            name = self._tokens.text[span.start : span.end]
            usage = Usage("path in code", name.replace("r#", ""), self._scope(at), [], "")
            self.imports[span] = WrittenImport(self._tokens.line_at(span.start), name, span, usage)

    def _read_module(self, at: int) -> int:
        name, after = self._words[at + 1 : at + 3]
        if not is_name(name) or after not in (";", "{"):
            self._report_outside_macros(at, "a `mod` with no `;` or `{` after its name")
            return at + 1
        paths = module_paths(self._tokens, self._attributes_of(at))
        if after == "{":
            self._open_scope(at, "inline mod", name, opener=at + 2, target=paths.in_product[0])
            return at + 3
        for path in paths.in_product:
            self._declare(at, "mod", name, path, self._mark_of(at))
        for path in paths.in_tests:
            self.items.append(Item("mod", self._scope(at), name, path, "test", "", False))
        self._add_import(at, "mod", name.removeprefix("r#"), at + 1, at + 1, paths.in_product)
        return at + 3

    def _read_extern_crate(self, at: int) -> int:
        crate, after, alias = self._words[at + 2 : at + 5]
        crate = crate.removeprefix("r#")
        name = alias if after == "as" else crate
        self._declare(at, "extern crate", name, crate, self._mark_of(at))
        self._add_import(at, "extern crate", crate, at + 2, at + 2)
        return at + 3

    def _read_use(self, at: int) -> int:
        tree = read_use_tree(self._words, at)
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
        self._declare(start, kind, name, path, "called" if is_called else "")
        self._add_import(start, "use", path, leaf.first, leaf.last)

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
        if at in self._quoted:
            return at + 1
        if word == "macro_rules":
            self._own_macros.add(third)
            self._declare(at, "macro", third, mark=self._mark_of(at))
            self._macro_end = max(self._macro_end, self._tokens.after(at + 3))
            return at + 3
        if third not in OPENERS:
            return at + 1
        if word in macros.QUOTING and path not in self._own_macros:
            self._quoted = range(at + 2, self._tokens.after(at + 2))
            self._quoted_by = path
        if word in macros.INCLUDES:
            self._add_include(at)
        elif word not in macros.STANDARD and self._words[at - 1] != "::":
            self._add_import(at, "macro", word.removeprefix("r#"), at, at)
        self._macro_end = max(self._macro_end, self._tokens.after(at + 2))
        return at + 2

    def _add_include(self, at: int) -> None:
        included = macros.included_file(self._tokens, at + 2)
        if included:
            self._add_import(
                at, "include", included.path, included.last_string, included.last_string
            )
        if self._words[at] != "include":
            return
        self._declare(at, "include", "", included.path if included else "")
        if included or self._is_test_code(at) or macros.includes_build_output(self._tokens, at + 2):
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
            self._add_import(start, "path in code", "::".join(parts), start, at - 1)
        if len(parts) > 1 and words[at] == "!" and words[at + 1] in OPENERS:
            return self._read_macro(at - 1, "::".join(parts))
        return max(at, start + 1)

    def _is_test_code(self, at: int) -> bool:
        return at < self._test_code_end or at in self._test_branches

    def _report_outside_macros(self, at: int, cause: str) -> None:
        if at >= self._macro_end:
            self._tokens.report(at, cause)

    def _start_of_item(self, keyword: int) -> int:
        if keyword == self._public_item_at:
            return self._pub_at
        return keyword

    def _attributes_of(self, keyword: int) -> list[Attribute]:
        if self._start_of_item(keyword) == self._attributed_at:
            return self._attributes
        return []

    def _mark_of(self, keyword: int) -> Mark:
        for attribute in self._attributes_of(keyword):
            word = self._words[attribute.start]
            if word == "macro_use":
                return "macro_use"
            if word == "macro_export":
                return "macro_export"
        return ""

    def _scope(self, at: int) -> int:
        """The number of the scope that a token lies in. No earlier token is asked about later."""
        while at > self._scopes[-1].end:
            self._scopes.pop()
        return self._scopes[-1].number

    def _open_scope(
        self, at: int, kind: ItemKind, name: str, *, opener: int, target: str = ""
    ) -> None:
        self._declare(at, kind, name, target, self._mark_of(at))
        if len(self._scopes) > MAX_NESTING:
            cause = f"modules are nested deeper than the limit of {MAX_NESTING} levels"
            raise LimitExceeded(cause, self._tokens.line(at))
        self._scopes.append(_Scope(self._scope_count, self._tokens.closer(opener)))
        self._scope_count += 1

    def _declare(
        self, at: int, kind: ItemKind, name: str, target: str = "", mark: Mark = ""
    ) -> None:
        if at in self._quoted:
            return
        visibility: Visibility = "private"
        if self._is_test_code(at):
            if kind not in _KEPT_IN_TEST_CODE:
                return
            visibility = "test"
        elif at == self._public_item_at:
            visibility = "public"
        name = name.removeprefix("r#")
        is_stand_in = kind in ("mod", "inline mod", "use") and self._is_stand_in(at)
        self.items.append(Item(kind, self._scope(at), name, target, visibility, mark, is_stand_in))

    def _is_stand_in(self, keyword: int) -> bool:
        if keyword < self._macro_end and is_in_a_fallback(self._tokens, keyword):
            return True
        return any(needs_an_absence(self._tokens, each) for each in self._attributes_of(keyword))

    def _add_import(
        self, at: int, form: Form, path: str, first: int, last: int, paths: Sequence[str] = ()
    ) -> None:
        """`at` is where the statement starts. The name's tokens go from `first` to `last`."""
        if self._is_test_code(at):
            return
        line = self._tokens.line(self._start_of_item(at))
        scope = self._scope(at)
        quoted_by = self._quoted_by if at in self._quoted else ""
        key = (line, form, path, scope, quoted_by, *paths)
        if key not in self.imports:
            name = self._tokens.as_written(first, last)
            usage = Usage(form, path, scope, list(paths), quoted_by)
            self.imports[key] = WrittenImport(line, name, self._tokens.span(first, last), usage)
