"""Respelling valid PHP on which the grammar fails. Each name keeps its place."""

import re

_SHORT_ECHO = r"(?s)<\?=.*?(?:\?>|\Z)"
_IN_ECHO = r"""(?s)[,()\[\]{}]|'(?>[^'\\]|\\.)*+'?|"(?>[^"\\]|\\.)*+"?"""
_INSTEAD_OF = r"(?i)\binsteadof\s[\w\\,\s]*\w"


def mended(text: str) -> str:
    text = re.sub(_SHORT_ECHO, _as_statements, text)
    return re.sub(_INSTEAD_OF, _with_one_plain_name, text)


def _as_statements(echo: re.Match[str]) -> str:
    """`<?= a; b ?>` for `<?= a, b ?>`."""
    characters = list(echo[0])
    depth = 0
    for token in re.finditer(_IN_ECHO, echo[0]):
        if token[0] in ("(", "[", "{"):
            depth += 1
        elif token[0] in (")", "]", "}"):
            depth -= 1
        elif token[0] == "," and depth == 0:
            characters[token.start()] = ";"
    return "".join(characters)


def _with_one_plain_name(rule: re.Match[str]) -> str:
    """The traits after `insteadof` are no loss, as the `use` before it names them too."""
    traits = rule[0][len("insteadof") :]
    return "insteadof" + re.sub(r"\S", " ", traits[:-1]) + "_"
