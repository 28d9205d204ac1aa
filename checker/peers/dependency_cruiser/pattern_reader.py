"""Reading JavaScript's regular expressions, which have no flags here."""

import re

from archline.checker.peers.dependency_cruiser.patterns import (
    ANY,
    END,
    NEVER,
    START,
    Atom,
    Branch,
    Group,
    Item,
    Pattern,
    Placeholder,
    Repeat,
    compiled,
    items_in,
    literal,
    variants,
)
from archline.checker.peers.dependency_cruiser.values import Untranslatable, strings

_OPENING = r"\((?:\?(?:[=!]|<[=!]|<(?P<name>[\w$]+)>|[ims]*(?:-[ims]+)?:))?"
_COUNT = r"(?:(?P<sign>[*+?])|\{(?P<least>\d{1,9})(?P<comma>,)?(?P<most>\d{1,9})?\})(?P<lazy>\?)?"
_CLASS = r"(?s)\[(?P<negated>\^)?(?P<members>(?>\\.|[^\]\\])*+)\]"
_ESCAPE = r"(?s)\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|c[A-Za-z]|[0-3][0-7]{0,2}|[4-7][0-7]?|.)"
_REFERENCE = r"\\(?:(?P<number>[1-9]\d?)|k<(?P<name>[\w$]+)>)"
# A class that is never closed takes the rest, so that its end is not looked for again.
_TOKEN = rf"{_CLASS}|\[.*|\\.|(?P<group>\((?!\?)|\(\?<(?P<name>[\w$]+)>)"
_BOUNDS = {"*": (0, None), "+": (1, None), "?": (0, 1)}
_CONTROLS = {"t": "\t", "n": "\n", "v": "\v", "f": "\f", "r": "\r", "b": "\b"}
# JavaScript's digits and letters are those of ASCII.
_SETS = {
    r"\d": "[0-9]",
    r"\D": "[^0-9]",
    r"\w": "[A-Za-z0-9_]",
    r"\W": "[^A-Za-z0-9_]",
    r"\s": r"\s",
    r"\S": r"\S",
}
_BOUNDARIES = {r"\b": r"(?a:\b)", r"\B": r"(?a:\B)"}


def read_pattern(value: object, name: str, *, placeholders: bool = False) -> Pattern | None:
    """The pattern that a key of the config holds, or None if it sets no condition."""
    text = "|".join(strings(value, name))
    if not text:
        return None
    try:
        pattern = _Reader(text, placeholders).pattern()
    except RecursionError:
        raise Untranslatable(f"`{name}` is nested too deeply") from None
    if _repeats_a_repeat(pattern):
        raise Untranslatable(f"`{text}` repeats a repetition, and might never finish")
    compiled(pattern)
    return pattern


def _repeats_a_repeat(pattern: Pattern) -> bool:
    """dependency-cruiser refuses such a pattern too."""

    def is_endless(item: Item) -> bool:
        return isinstance(item, Repeat) and item.most is None

    for item in items_in(pattern):
        endless = list(filter(is_endless, items_in(((item,),))))
        if is_endless(item) and len(endless) > 1:
            return True
    return False


class _Reader:
    def __init__(self, text: str, placeholders: bool) -> None:
        self._text = text
        self._placeholders = placeholders
        self._at = 0
        self._groups_opened = 0
        tokens = list(re.finditer(_TOKEN, text))
        self._group_names = [token["name"] for token in tokens if token["group"]]
        references = re.finditer(_REFERENCE, text)
        self._referred_to = {self._group_of(reference) for reference in references}

    def pattern(self) -> Pattern:
        pattern = self._branches()
        if self._at < len(self._text):
            raise self._fault("a `)` closes nothing")
        return pattern

    def _branches(self) -> Pattern:
        branches = [self._branch()]
        while self._take(r"\|"):
            branches.append(self._branch())
        return tuple(branches)

    def _branch(self) -> Branch:
        items = []
        while self._at < len(self._text) and self._text[self._at] not in "|)":
            items.append(self._counted(self._item()))
        return tuple(items)

    def _item(self) -> Item:
        if self._take(_COUNT):
            raise self._fault("there is nothing to repeat")
        opening = self._take(_OPENING)
        if opening:
            return self._group(opening)
        members = self._take(_CLASS)
        if members:
            return _class_of(members["members"], is_negated=bool(members["negated"]))
        if self._placeholders and self._take(r"\$\d"):
            return Placeholder(int(self._text[self._at - 1]))
        if self._text[self._at] == "\\":
            return self._escape()
        character = self._text[self._at]
        if character == "[":
            raise self._fault("a `[` is never closed")
        self._at += 1
        return {"^": START, "$": END, ".": ANY}.get(character, literal(character)[0])

    def _counted(self, item: Item) -> Item:
        count = self._take(_COUNT)
        if not count:
            return item
        if isinstance(item, Placeholder):
            raise Untranslatable(f"`{self._text}` repeats the last character of a capture")
        if count["sign"]:
            least, most = _BOUNDS[count["sign"]]
        else:
            least = int(count["least"])
            most = least
            if count["comma"]:
                most = int(count["most"]) if count["most"] else None
        return Repeat(item, least, most, is_lazy=bool(count["lazy"]))

    def _group(self, found: re.Match[str]) -> Group:
        opening = found[0]
        if opening == "(" or found["name"]:
            self._groups_opened += 1
            opening = "("
            if self._groups_opened in self._referred_to:
                opening = f"(?P<group{self._groups_opened}>"
        branches = self._branches()
        if not self._take(r"\)"):
            raise self._fault("a `(` is never closed")
        if opening in ("(?<=", "(?<!"):
            return _lookbehind(opening, branches)
        return Group(opening, branches)

    def _escape(self) -> Atom:
        reference = re.compile(_REFERENCE).match(self._text, self._at)
        if reference and self._group_of(reference):
            self._at = reference.end()
            # In JavaScript, a group that took no part in the match is empty.
            name = f"group{self._group_of(reference)}"
            return Atom(f"(?({name})(?P={name}))")
        escape = self._take(_ESCAPE)
        if not escape:
            raise self._fault("it ends in a backslash")
        text = _SETS.get(escape[0]) or _BOUNDARIES.get(escape[0])
        if text:
            return Atom(text)
        character = _character_of(escape[0])
        if character.isprintable():
            return Atom(_spelling_of(character), character)
        return Atom(f"\\u{ord(character):04x}", character)

    def _group_of(self, reference: re.Match[str]) -> int | None:
        """The number of the group that `\\1` or `\\k<name>` means, if there is one."""
        if reference["number"]:
            if int(reference["number"]) <= len(self._group_names):
                return int(reference["number"])
        elif reference["name"] in self._group_names:
            return self._group_names.index(reference["name"]) + 1
        return None

    def _take(self, expression: str) -> re.Match[str] | None:
        found = re.compile(expression).match(self._text, self._at)
        if found:
            self._at = found.end()
        return found

    def _fault(self, cause: str) -> Untranslatable:
        return Untranslatable(f"`{self._text}` is no regular expression: {cause}")


def _spelling_of(character: str) -> str:
    (atom,) = literal(character)
    assert isinstance(atom, Atom)
    return atom.text


def _lookbehind(opening: str, branches: Pattern) -> Group:
    """Python looks behind by one fixed width, so each alternative gets a look of its own."""
    looks = [Group(opening, (branch,)) for branch in variants(branches, lambda item: True)]
    if len(looks) == 1:
        return looks[0]
    if opening == "(?<!":
        return Group("(?:", (tuple(looks),))
    return Group("(?:", tuple((look,) for look in looks))


def _character_of(escape: str) -> str:
    body = escape[1:]
    if body[0] in "01234567":
        return chr(int(body, 8))
    if len(body) == 1:
        return _CONTROLS.get(body, body)
    if body[0] == "c":
        return chr(ord(body[1]) % 32)
    return chr(int(body[1:], 16))


def _class_of(members: str, *, is_negated: bool) -> Atom:
    if not members:
        return Atom(r"[\s\S]") if is_negated else NEVER
    tokens = re.findall(f"{_ESCAPE}|.", members)
    if len(tokens) == 1 and tokens[0] not in _SETS and not is_negated:
        character = _character_in_class(tokens[0])
        return Atom(_spelling_of(character), character)
    text = "[^" if is_negated else "["
    at = 0
    while at < len(tokens):
        match tokens[at : at + 3]:
            case [first, "-", last] if first not in _SETS and last not in _SETS:
                text += f"{_class_member(first)}-{_class_member(last)}"
                at += 3
            case _:
                text += _class_member(tokens[at])
                at += 1
    return Atom(text + "]")


def _character_in_class(token: str) -> str:
    if len(token) == 1:
        return token
    return _character_of(token)


def _class_member(token: str) -> str:
    if token in (r"\d", r"\w"):
        return _SETS[token][1:-1]
    if token in _SETS:
        return token
    character = _character_in_class(token)
    # Python keeps `[`, `&&`, `||` and `~~` for operations on sets, and a matrix has `{name}`.
    if character in "\\]^-[&|~{}":
        return "\\" + character
    return character
