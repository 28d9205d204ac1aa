"""Reading the calls in a manifest that is Swift code, without running it."""

from collections.abc import Collection, Iterator

from archline.checker.languages.support.lexed_manifests import manifest_text, masked_if_sound
from archline.checker.languages.swift.reading.lexer import LEXER
from archline.checker.languages.swift.reading.tokens import Tokens, is_name

Arguments = dict[str, list[int]]  # the positions of each one's outermost tokens, by its label

_AFTER_CONSTANT = ("+", ".", "(", "?")


class ManifestCalls:
    """Raises `InvalidInput` for a file that cannot be read."""

    def __init__(self, data: bytes) -> None:
        self._tokens = Tokens(masked_if_sound(LEXER, manifest_text(data)))
        self._constants = self._read_constants()

    def calls(self, names: Collection[str]) -> Iterator[tuple[str, Arguments]]:
        """Those of some functions, less any that is inside another of them."""
        tokens = self._tokens
        position = 0
        while position < tokens.count:
            if tokens.texts[position] in names and tokens.texts[position + 1] == "(":
                if tokens.texts[position - 1] != "func":
                    yield tokens.texts[position], self._arguments(position + 1)
                position = tokens.after(position + 1)
            else:
                position += 1

    def string(self, value: list[int] | None) -> str | None:
        """A string, a constant, or a sum of them. None for anything else."""
        pieces: list[str] = []
        for position in value or ():
            text = self._tokens.texts[position]
            if text == "+":
                continue
            if text == "(" and pieces:  # the code in `"a\(b)"`
                piece = self._plain_string(position + 1)
                if self._tokens.texts[position + 2] != ")":
                    return None
            else:
                piece = self._plain_string(position)
            if piece is None:
                return None
            pieces.append(piece)
        return "".join(pieces) or None

    def strings(self, value: list[int] | None) -> list[str]:
        """One string, or those in lists. Of a choice between lists, those of each."""
        one = self.string(value)
        if one is not None:
            return [one]
        found: list[str] = []
        for position in value or ():
            opening = self._constants.get(self._tokens.texts[position], position)
            if self._tokens.texts[opening] == "[":
                found += filter(None, map(self.string, self._items(opening)))
        return found

    def _plain_string(self, position: int) -> str | None:
        """The text of a string, or of the piece of one that stands between two bits of code."""
        tokens = self._tokens
        position = self._constants.get(tokens.texts[position], position)
        if not tokens.texts[position].startswith('"'):
            return None
        return tokens.masked.source[tokens.starts[position] : tokens.end(position)].strip('"\\#')

    def _arguments(self, opening: int) -> Arguments:
        arguments = {}
        for item in self._items(opening):
            if self._tokens.texts[item[0] + 1] == ":":
                arguments[self._tokens.texts[item[0]]] = item[2:]
        return arguments

    def _items(self, opening: int) -> list[list[int]]:
        items: list[list[int]] = [[]]
        for position in self._tokens.inside(opening):
            if self._tokens.texts[position] == ",":
                items.append([])
            else:
                items[-1].append(position)
        return list(filter(None, items))

    def _read_constants(self) -> dict[str, int]:
        """Where the value is of each name that is given one string or one list, once."""
        tokens = self._tokens
        values: dict[str, list[int]] = {}
        for position, text in enumerate(tokens.texts):
            if text in ("let", "var") and is_name(tokens.texts[position + 1]):
                equals = position + 2
                if tokens.texts[equals] == ":":
                    equals = tokens.after(equals + 1)
                values.setdefault(tokens.texts[position + 1], []).append(equals + 1)
        constants = {}
        for name, (value, *others) in values.items():
            is_whole = tokens.texts[tokens.after(value)] not in _AFTER_CONSTANT
            if tokens.texts[value - 1] == "=" and is_whole and not others:
                constants[name] = value
        return constants
