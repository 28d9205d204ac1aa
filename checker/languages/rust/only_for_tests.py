"""The stretches of a Rust file that only a test's build has."""

from archline.checker.languages.rust.attributes import Attribute, always_holds, is_only_for_tests
from archline.checker.languages.rust.extents import end_of_attributed, end_of_else_branches
from archline.checker.languages.rust.tokens import Tokens


class CodeForTests:
    """It is told of each attribute in turn, and knows about the tokens from there on."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._end = 0
        self._branches = range(0)  # of a `cfg_if!`, after one that the product always takes

    def has(self, at: int) -> bool:
        return at < self._end or at in self._branches

    def note_outer(self, start: int, end: int, attributes: list[Attribute]) -> None:
        """`start` is the first `#`, and `end` the token after the last attribute."""
        tokens = self._tokens
        if self._starts_at(start, attributes):
            self._end = end_of_attributed(tokens, start, end)
            return
        is_a_condition = tokens.words[start - 1] == "if" and start >= self._branches.stop
        if is_a_condition and attributes and always_holds(tokens, attributes[0]):
            first = tokens.after(end)
            self._branches = range(first, end_of_else_branches(tokens, first))

    def note_inner(self, opener: int, attributes: list[Attribute]) -> None:
        if self._starts_at(opener, attributes):
            self._end = self._tokens.closer(self._tokens.bracket_around[opener])

    def _starts_at(self, at: int, attributes: list[Attribute]) -> bool:
        if self.has(at):
            return False
        return any(is_only_for_tests(self._tokens, attribute) for attribute in attributes)
