"""The names of packages in Perl code: in the strings that load one, and wherever one is used."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from archline.checker.languages.support.syntax_trees import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

PACKAGE = r"[^\W\d]\w*+(?>::\w++)*+"
ONLY_USES = ("use", "member")  # the kinds of `Reference` that load nothing

_PACKAGE = re.compile(PACKAGE)
_STRINGS = ("string_literal", "interpolated_string_literal", "quoted_word_list")
_LOADS_IN_EVAL = re.compile(
    rf"(?:\A|[;{{])\s*+(?:use|require)\s++(?!v\d)({PACKAGE})(?![:$\\])(?=\s|[;(}}]|\Z)"
)
_OF_PERL_ITSELF = "CORE DB Internals SUPER UNIVERSAL builtin main maybe next utf8".split()


class Word(NamedTuple):
    """A name in a node's text, which starts `offset` characters into it."""

    node: Node
    text: str
    offset: int = 0


class Reference(NamedTuple):
    """What a statement loads or uses. Its kind is one of these:

    - "module": it is loaded by its name.
    - "base": the same, but it may also be a package that is declared already.
    - "file": it is loaded by its path.
    - "use": a package that is named and not loaded, as in `A::B->new`.
    - "member": the same, but the last part may be a function or a constant, as in `A::B::f()`.
    """

    word: Word
    kind: str
    value: str
    statement: Node
    is_optional: bool = False


def words_in(items: list[Node]) -> Iterator[Word]:
    """The items of a list that are written out, with each word of a `qw()` as one."""
    for item in items:
        content = item.child_by_field_name("content")
        if item.type in ("bareword", "autoquoted_bareword"):
            yield Word(item, text_of(item))
        elif item.type == "quoted_word_list" and content:
            for word in re.finditer(r"\S+", text_of(content)):
                yield Word(content, word[0], word.start())
        elif item.type in _STRINGS and content:
            yield Word(content, text_of(content))


def packages_in(items: list[Node]) -> list[Word]:
    return [word for word in words_in(items) if is_package(word.text)]


def is_package(text: str) -> bool:
    return _PACKAGE.fullmatch(text) is not None


def loaded_by_eval(string: Node) -> Iterator[Word]:
    """The modules in code such as `eval "use A::B; 1"`."""
    content = string.child_by_field_name("content")
    if string.type in _STRINGS and content:
        for statement in _LOADS_IN_EVAL.finditer(text_of(content)):
            yield Word(content, statement[1], statement.start(1))


def used_in(node: Node, role: str) -> Iterator[Reference]:
    """The package that a name is, or lies in. `role` says what the grammar takes the name for."""
    written = node.child_by_field_name("content") or node
    text = text_of(written)
    if role != "class" and "::" not in text:
        return
    name = text.removeprefix("::")
    package, _, last = name.rpartition("::")
    kind = "use"
    if role == "variable" or not last:
        name = package
    elif package and _may_be_member(last, role):
        kind = "member"
    first, _, _ = name.partition("::")
    if is_package(name) and first not in _OF_PERL_ITSELF and not first.startswith("__"):
        yield Reference(Word(written, text), kind, name, node)


def _may_be_member(last_part: str, role: str) -> bool:
    is_like_a_constant = role == "bareword" and last_part.isupper()
    return role == "function" or last_part[0].islower() or is_like_a_constant
