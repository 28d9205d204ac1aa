"""What stands before an item's keyword: its attributes, and then its `pub`."""

from archline.checker.languages.rust.attributes import Attribute
from archline.checker.languages.rust.items import Mark
from archline.checker.languages.rust.tokens import Tokens


class Heads:
    """It keeps only the last of each that it was told of."""

    def __init__(self, tokens: Tokens) -> None:
        self._words = tokens.words
        self._attributes: list[Attribute] = []
        self._after_attributes = -1
        self._pub = -1
        self._after_pub = -1

    def note_attributes(self, attributes: list[Attribute], end: int) -> None:
        self._attributes = attributes
        self._after_attributes = end

    def note_pub(self, start: int, end: int) -> None:
        self._pub = start
        self._after_pub = end

    def is_public(self, keyword: int) -> bool:
        return keyword == self._after_pub

    def start_of_item(self, keyword: int) -> int:
        """Its first token after the attributes."""
        if self.is_public(keyword):
            return self._pub
        return keyword

    def attributes_of(self, keyword: int) -> list[Attribute]:
        if self.start_of_item(keyword) == self._after_attributes:
            return self._attributes
        return []

    def mark_of(self, keyword: int) -> Mark:
        for attribute in self.attributes_of(keyword):
            word = self._words[attribute.start]
            if word == "macro_use":
                return "macro_use"
            if word == "macro_export":
                return "macro_export"
        return ""
