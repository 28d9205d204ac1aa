"""The paths that one `use` item imports."""

from typing import NamedTuple

from archline.canonical.base.errors import MAX_NESTING, LimitExceeded
from archline.checker.languages.rust.tokens import Tokens, is_name


class Leaf(NamedTuple):
    """One path of a `use`."""

    parts: list[str]  # from its start, which is "" for `::`
    alias: str
    # The tokens that are its own, and not those of the braces around it.
    first: int
    last: int


class UseTree(NamedTuple):
    leaves: list[Leaf]
    end: int  # the index to go on from
    is_whole: bool


def read_use_tree(tokens: Tokens, use: int) -> UseTree:
    words = tokens.words
    leaves = []
    prefixes: list[list[str]] = [[]]  # the path up to each open brace
    # Of the leaf that is being read.
    path: list[str] = []
    alias = ""
    first = use
    last = use
    at = use
    while True:
        at += 1
        word = words[at]
        if word == "{":
            if len(prefixes) > MAX_NESTING:
                cause = f"a `use` is nested deeper than the limit of {MAX_NESTING} levels"
                raise LimitExceeded(cause, tokens.line(use))
            prefixes.append(prefixes[-1] + path)
            path = []
        elif word == "as":
            at += 1
            alias = words[at].removeprefix("r#")
        elif _continues_a_path(word, before=words[at - 1]):
            if not path:
                first = at
            last = at
            if word != "::":
                path.append(word.removeprefix("r#"))
            elif not path:
                path.append("")
        else:
            is_cut_short = word not in (",", "}", ";") or words[at - 1] == "::"
            if path and words[last] != "::":
                leaves.append(Leaf(prefixes[-1] + path, alias, first, last))
            if is_cut_short or word == ";" or len(prefixes) == 1:
                return UseTree(leaves, at, is_whole=word == ";" and not is_cut_short)
            path = []
            alias = ""
            if word == "}":
                prefixes.pop()


def _continues_a_path(word: str, before: str) -> bool:
    if word == "::":
        return True
    is_part = word == "*" or is_name(word.removeprefix("$"))
    return is_part and before in ("use", "::", "{", ",")
