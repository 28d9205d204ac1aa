"""The S-expressions in which `dune` files are written."""

import re
from collections.abc import Iterator, Sequence

from archline.canonical.base.errors import InvalidInput, LimitExceeded
from archline.checker.languages.support.lexed_manifests import manifest_text

Sexp = str | list["Sexp"]

_TOKEN = re.compile(
    r"""(?sx) ;[^\n]*+ | "\\[|>][^\n]*+  # a comment, and a string that runs to the end of its line
    | " (?P<quoted> (?> [^"\\] | \\. )*+ ) "
    | (?P<atom> [^\s()";]++ ) | (?P<mark> [()"] )
    """
)
_DEEPEST = 100  # so that they can be walked by recursion


def parse_sexps(data: bytes) -> list[Sexp]:
    text = manifest_text(data)
    if text.startswith("(* -*- tuareg -*- *)"):
        return []  # a program, which prints the stanzas
    lists: list[list[Sexp]] = [[]]
    openings = []
    for token in _TOKEN.finditer(text):
        if token["atom"] in ("<<<<<<<", ">>>>>>>"):
            raise InvalidInput.at(text, token.start(), "the file has a merge conflict marker")
        if token.lastgroup in ("atom", "quoted"):
            lists[-1].append(token["atom"] or token["quoted"])
        elif token["mark"] == '"':
            raise InvalidInput.at(text, token.start(), "a string is never closed")
        elif token["mark"] == "(":
            if len(lists) > _DEEPEST:
                cause = f"lists are nested more than {_DEEPEST} deep"
                raise LimitExceeded.at(text, token.start(), cause)
            lists.append([])
            lists[-2].append(lists[-1])
            openings.append(token.start())
        elif token["mark"] == ")":
            if not openings:
                raise InvalidInput.at(text, token.start(), "')' has no matching '('")
            lists.pop()
            openings.pop()
    if openings:
        raise InvalidInput.at(text, openings[-1], "'(' is never closed")
    return lists[0]


def head_of(sexp: Sexp) -> str:
    if isinstance(sexp, list) and sexp and isinstance(sexp[0], str):
        return sexp[0]
    return ""


def field_in(stanza: Sequence[Sexp], name: str) -> list[Sexp] | None:
    """What follows the name in `(name …)`, if the stanza has that field."""
    for field in stanza:
        if head_of(field) == name:
            return list(field[1:])
    return None


def lists_in(sexp: Sexp) -> Iterator[list[Sexp]]:
    """Itself, and the lists in it at any depth."""
    if isinstance(sexp, list):
        yield sexp
        for item in sexp:
            yield from lists_in(item)


def atoms_in(sexp: Sexp | None) -> list[str]:
    if isinstance(sexp, str):
        return [sexp]
    return [atom for item in sexp or () for atom in atoms_in(item)]
