"""What a Rust file says.

It is read as tokens, because the grammar leaves a macro's body unparsed, and crates put whole
`mod` and `use` items there.
"""

from typing import NamedTuple

from archline.canonical.base.errors import MAX_NESTING, LimitExceeded
from archline.checker.languages.api import Facts, Mention
from archline.checker.languages.rust.modules import Declaration
from archline.checker.languages.support.syntax_trees import SyntaxTree, line_of, text_of

_OPEN, _CLOSE = ("(", "[", "{"), (")", "]", "}")
_LITERALS = ("string_literal", "raw_string_literal", "char_literal")
_TYPES = ("struct", "enum", "union", "trait", "type")
_ITEMS = (*_TYPES, "fn", "impl", "let", "const", "static")
# What may stand before a path that starts with `::`.
_KEYWORDS = frozenset(
    {"as", "const", "dyn", "else", "for", "if", "impl", "in", "let", "match", "mut", "return"}
    | {"use", "where", "while"}
)


class _Token(NamedTuple):
    text: str  # a literal is a `"` and then its content
    line: int


def read(data: bytes) -> Facts:
    tree = SyntaxTree(data, "tree_sitter_rust")
    reader = _Reader(_tokens(tree))
    reader.run()
    declares = ["\0".join(declaration) for declaration in reader.declarations]
    return Facts(list(reader.mentions.values()), declares, tree.fault())


def _tokens(tree: SyntaxTree) -> list[_Token]:
    tokens, waiting = [], [tree.root]
    while waiting:
        node = waiting.pop()
        kind = node.type
        if kind in _LITERALS:
            content = text_of(node).partition('"')[2].rpartition('"')[0]
            tokens.append(_Token('"' + content.replace("\0", ""), line_of(node)))
        elif kind in ("line_comment", "block_comment"):
            continue
        elif node.child_count:
            waiting += reversed(node.children)
        elif text := text_of(node).removeprefix("r#"):
            tokens.append(_Token("crate" if text == "$crate" else text, line_of(node)))
    return tokens


def _needs_test(attribute: list[str]) -> bool:
    """Whether the attribute leaves its item out of every build but a test's."""
    if attribute[:2] != ["cfg", "("]:
        return attribute == ["test"] or attribute[1:3] == ["::", "test"]
    # Three-valued: `test` is false, and every other option is unknown.
    groups: list[tuple[str, list[bool | None]]] = [("", [])]
    for before, word, after in zip(["", *attribute], attribute, [*attribute[1:], ""], strict=False):
        if word == "(":
            groups.append((before, []))
        elif word == ")" and len(groups) > 1:
            operator, values = groups.pop()
            decisive = operator == "any"
            value = decisive if decisive in values else None if None in values else not decisive
            groups[-1][1].append(not value if operator == "not" and value is not None else value)
        elif word.isidentifier() and after != "(":
            groups[-1][1].append(False if word == "test" else None)
    return groups[0][1] == [False]


class _Reader:
    def __init__(self, tokens: list[_Token]) -> None:
        self.mentions: dict[tuple[object, ...], Mention] = {}
        self.declarations: list[Declaration] = []
        self._words = [token.text for token in tokens] + [""] * 4
        self._lines = [token.line for token in tokens]
        self._closers: dict[int, int] = {}
        self._inline: list[tuple[str, int]] = []  # each open module's name and end
        self._test_end = 0
        self._paths: list[str] = []  # from the `path` attributes of the next item
        self._public_at = self._public_line = -1
        opened = []
        for at, token in enumerate(tokens):
            if token.text in _OPEN:
                opened.append(at)
            elif token.text in _CLOSE and opened:
                self._closers[opened.pop()] = at

    def run(self) -> None:
        at, words = 0, self._words
        while at < len(self._lines):
            while self._inline and at > self._inline[-1][1]:
                self._inline.pop()
            word, following = words[at], words[at + 1]
            if word == "#" and (following == "[" or words[at + 1 : at + 3] == ["!", "["]):
                at = self._attribute(at)
            elif word == "pub":
                self._public_line = self._lines[at]
                at = self._public_at = (self._end(at + 1) if following == "(" else at) + 1
            else:
                at = self._item(at)
                self._paths = []

    def _item(self, at: int) -> int:
        word, name, third = self._words[at : at + 3]
        if word == "mod" and name.isidentifier() and third in (";", "{"):
            return self._module(at)
        if word == "use" and name != "<":
            return self._use(at)
        if word == "extern" and name == "crate" and third.isidentifier():
            renamed = self._words[at + 3] == "as"
            self._declare(at, "extern", self._words[at + 4] if renamed else third, third)
            self._mention(at, "extern", third)
            return at + 3
        if word in _TYPES and name.isidentifier():
            self._declare(at, "type", name)
        elif (word, name) == ("macro_rules", "!") and third.isidentifier():
            self._declare(at, "type", third)  # `use` can name it as it does a type
        starts = word.isidentifier() and word not in _KEYWORDS and name == "::"
        if starts or (word == "::" and self._words[at - 1] not in (">", ">>")):
            return self._path(at)
        return at + 1

    def _attribute(self, at: int) -> int:
        is_inner = self._words[at + 1] == "!"
        start = at + 2 + is_inner
        end = self._end(start - 1)
        words = self._words[start:end]
        if at >= self._test_end and _needs_test(words):
            around = self._inline[-1][1] if self._inline else len(self._lines)
            self._test_end = around if is_inner else self._item_end(end + 1)
        if words[:1] in (["path"], ["cfg_attr"]):
            triples = zip(words, words[1:], words[2:], strict=False)
            paths = [c[1:] for a, b, c in triples if (a, b, c[0]) == ("path", "=", '"')]
            # Where the condition fails, the usual file is read.
            self._paths += paths + [""] * (bool(paths) and words[0] == "cfg_attr")
        elif words[:1] == ["derive"] or words[1:2] == ["::"]:
            inner = start
            while inner < end:
                inner = self._path(inner) if "::" in self._words[inner : inner + 2] else inner + 1
        return end + 1

    def _item_end(self, at: int) -> int:
        """Just past the item, statement, field or match arm that starts here."""
        is_item, angles = False, 0
        while (word := self._words[at]) and word not in _CLOSE:
            is_item = is_item or word in _ITEMS
            angles += {"<": 1, ">": -1, ">>": -2}.get(word, 0)
            at = (self._end(at) if word in _OPEN else at) + 1
            goes_on = self._words[at] in ("else", "=>", "=", ".")
            if word == ";" or (word == "{" and not goes_on):
                break
            if word == "," and not is_item and angles <= 0:
                break
        return at

    def _module(self, at: int) -> int:
        name, is_inline = self._words[at + 1], self._words[at + 2] == "{"
        if is_inline:
            if len(self._inline) >= MAX_NESTING:
                cause = f"modules are nested deeper than the limit of {MAX_NESTING} levels"
                raise LimitExceeded(cause, self._lines[at])
            self._declare(at, "inline", name, self._paths[0] if self._paths else "")
            self._inline.append((name, self._end(at + 2)))
        else:
            for path in self._paths or [""]:
                self._declare(at, "mod", name, path)
            self._mention(at, "mod", name, *self._paths)
        return at + 3

    def _use(self, start: int) -> int:
        at, path, prefixes = start + 1, list[str](), [list[str]()]
        alias = ""
        while True:
            word = self._words[at]
            if word == "{" and len(prefixes) < MAX_NESTING:
                prefixes.append(prefixes[-1] + path)
                path = []
            elif word in (",", "}", ";"):
                if path:
                    self._leaf(start, prefixes[-1] + path, alias)
                path, alias = [], ""
                if word == ";" or len(prefixes) == 1:
                    return at + 1
                if word == "}":
                    prefixes.pop()
            elif word == "as":
                at += 1
                alias = self._words[at]
            elif word == "::":
                path = path or [""]
            elif word == "*" or word.removeprefix("$").isidentifier():
                path.append(word)
            else:
                return at
            at += 1

    def _leaf(self, at: int, path: list[str], alias: str) -> None:
        is_glob = path[-1] == "*"
        if len(path) > 1 and path[-1] in ("*", "self"):
            path = path[:-1]
        name = "::".join(path)
        if "$" not in name:  # otherwise it is a macro's template
            self._declare(at, "glob" if is_glob else "use", alias or path[-1], name)
            self._mention(at, "use", name)

    def _path(self, start: int) -> int:
        words = self._words
        path, at = ([""], start) if words[start] == "::" else ([words[start]], start + 1)
        while words[at] == "::" and words[at + 1].isidentifier():
            path.append(words[at + 1])
            at += 2
        is_tail = path[0] == "" and words[start - 1].startswith("$")
        if len(path) > 1 and not is_tail and path[0] != "Self":
            self._mention(start, "path", "::".join(path))
        return max(at, start + 1)

    def _end(self, opener: int) -> int:
        return self._closers.get(opener, len(self._lines))

    def _scope(self) -> str:
        return "::".join(name for name, _ in self._inline)

    def _declare(self, at: int, kind: str, name: str, target: str = "") -> None:
        is_test = at < self._test_end
        if not is_test or kind in ("mod", "inline"):
            reach = "test" if is_test else "pub" if at == self._public_at else ""
            self.declarations.append(Declaration(kind, self._scope(), name, target, reach))

    def _mention(self, at: int, form: str, name: str, *paths: str) -> None:
        if at >= self._test_end:
            line = self._public_line if at == self._public_at else self._lines[at]
            mention = Mention(line, name, [self._scope(), *paths], form=form)
            self.mentions.setdefault((line, name, form, *mention.members), mention)
