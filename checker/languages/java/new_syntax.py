"""Rewriting valid Java that the grammar lacks into Java that it has, with the same names in it."""

import re

from archline.checker.languages.support.edited_text import EditedText

# Marks an `import module`, which is rewritten as the import of a type with this last word.
MODULE_MARK = "$module"

_ESCAPE = re.compile(r"\\\\|\\u++([0-9a-fA-F]{4})")
_TOKEN = re.compile(
    r'''(?P<comment> //[^\n]*+ | /\*.*?(?:\*/|\Z) )
    | """(?:\\.|[^\\])*?(?:"""|\\?\Z) | "(?>\\.|[^"\\\n])*+"? | '(?>\\.|[^'\\\n])*+'?
    | [\w$]++ | \.\.\. | -> | \S''',
    re.VERBOSE | re.DOTALL,
)
_NOT_NAMES = ("final", "extends", "super", "_")
_NEVER_IN_A_PATTERN = (";", "{", "}", "case", "instanceof")


def with_escapes_read(text: EditedText) -> EditedText:
    r"""The text with a character for each `\uXXXX`, which may spell a name or end a comment."""
    return text.substitute(_ESCAPE, _character)


def _character(escape: re.Match[str]) -> str:
    if not escape[1]:
        return escape[0]
    character = chr(int(escape[1], 16))
    if character in "\r\n":
        return "\n"
    if character.isprintable():
        return character
    return escape[0]


def in_older_syntax(text: EditedText) -> EditedText:
    found = [token for token in _TOKEN.finditer(text.text) if not token["comment"]]
    tokens = [token[0] for token in found]
    rewritten = _rewritten([*tokens, ";", ";"])
    by_start = {token.start(): new for token, new in zip(found, rewritten, strict=False)}
    return text.substitute(_TOKEN, lambda token: by_start.get(token.start(), token[0]))


def _rewritten(tokens: list[str]) -> list[str]:
    """What takes the place of each token. The last two only stop every search."""
    new = list(tokens)
    for at, token in enumerate(tokens[:-2]):
        following = tokens[at + 1]
        if token == "...":  # an annotation may stand before it
            new[at] = "[]"
        elif token in ("this", "super") and following == "(":  # statements may stand before it
            if tokens[at - 1] != ">":
                new[at] = "$"
        elif token == "import" and following == "module" and _is_name(tokens[at + 2]):
            end = _end_of_name(tokens, at + 2)
            new[at + 1] = ""
            new[end - 1] += f".{MODULE_MARK}"
        elif token == "case":
            _flatten(tokens, new, at, _end_of_case_patterns(tokens, at + 1))
        elif token == "instanceof":
            _flatten(tokens, new, at, _end_of_record_pattern(tokens, at + 1))
    return new


def _is_name(token: str) -> bool:
    return token.replace("$", "_").isidentifier() and token not in _NOT_NAMES


def _end_of_name(tokens: list[str], at: int) -> int:
    while tokens[at + 1] == "." and _is_name(tokens[at + 2]):
        at += 2
    return at + 1


def _end_of_case_patterns(tokens: list[str], start: int) -> int | None:
    """Where the patterns of a `case` end, or None if it has constants."""
    has_pattern = False
    depth = 0
    at = start
    while tokens[at] not in _NEVER_IN_A_PATTERN:
        token = tokens[at]
        is_guard = token == "when" and has_pattern and depth == 0
        if is_guard or token in ("->", ":"):
            if has_pattern and depth == 0:
                return at
            return None
        follows_type = at > start and _ends_a_type(tokens[at - 1])
        if follows_type and (token in ("(", "_") or _is_name(token)):
            has_pattern = True
        depth += _depth_change(token, "(", ")")
        at += 1
    return None


def _end_of_record_pattern(tokens: list[str], start: int) -> int | None:
    """Where the record pattern after an `instanceof` ends, or None if there is none."""
    if not _is_name(tokens[start]):
        return None
    at: int | None = _end_of_name(tokens, start)
    if at and tokens[at] == "<":
        at = _past_brackets(tokens, at, "<", ">")
    if at and tokens[at] == "(":
        return _past_brackets(tokens, at, "(", ")")
    return None


def _past_brackets(tokens: list[str], at: int, opening: str, closing: str) -> int | None:
    depth = 0
    while tokens[at] not in _NEVER_IN_A_PATTERN:
        depth += _depth_change(tokens[at], opening, closing)
        at += 1
        if depth == 0:
            return at
    return None


def _depth_change(token: str, opening: str, closing: str) -> int:
    if token == opening:
        return 1
    if token == closing:
        return -1
    return 0


def _ends_a_type(token: str) -> bool:
    return token in (">", "]") or _is_name(token)


def _flatten(tokens: list[str], new: list[str], keyword: int, end: int | None) -> None:
    """Makes one plain record pattern of any: `a.B(C c)` becomes `$(a.B $, C $, var c, _)`."""
    if end is None:
        return
    new[keyword] += " $("
    angles = 0
    for at in range(keyword + 1, end):
        token = tokens[at]
        angles += _depth_change(token, "<", ">")
        is_last = at + 1 == end or tokens[at + 1] in (",", ")")
        if token == "." or (_is_name(token) and tokens[at + 1] == "."):
            continue
        if not _is_name(token):
            new[at] = " "
        elif is_last and angles == 0 and _ends_a_type(tokens[at - 1]):
            new[at] = f"var {token},"
        else:
            new[at] = f"{token} $,"
    new[end - 1] += "_)"
