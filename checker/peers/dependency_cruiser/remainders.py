"""What is left of a pattern, once it has matched a known start of a path."""

from dataclasses import replace

from archline.checker.peers.dependency_cruiser.patterns import (
    Branch,
    Group,
    Placeholder,
    Repeat,
    compiled,
)
from archline.checker.peers.dependency_cruiser.values import Untranslatable

_LOOKAHEADS = ("(?=", "(?!")
_MOST_STEPS = 20_000


class Remainders:
    """Each answer is kept, since a pattern can come to the same place in very many ways."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._known: dict[tuple[Branch, int], list[Branch]] = {}
        self._steps = 0

    def of(self, branch: Branch, at: int) -> list[Branch]:
        """What is left of the branch, for each way to match `text[at:]` or to end in it."""
        if not branch or at == len(self._text):
            return [branch]
        found = self._known.get((branch, at))
        if found is None:
            found = list(dict.fromkeys(self._after_first_item(branch, at)))
            self._known[branch, at] = found
            self._steps += 1 + len(found)
            if self._steps > _MOST_STEPS:
                raise Untranslatable("a pattern can match in too many ways")
        return found

    def _after_first_item(self, branch: Branch, at: int) -> list[Branch]:
        item = branch[0]
        rest = branch[1:]
        if isinstance(item, Placeholder):
            return []  # it holds a part of the importer's path
        if isinstance(item, Repeat):
            return self._after_repeat(item, rest, at)
        if isinstance(item, Group) and item.opening in _LOOKAHEADS:
            return self._after_lookahead(item, rest, at)
        if isinstance(item, Group) and not item.opening.startswith("(?<"):
            return [left for inner in item.branches for left in self.of(inner + rest, at)]
        found = compiled(((item,),)).match(self._text, at)
        if found is None:
            return []
        return self.of(rest, found.end())

    def _after_repeat(self, item: Repeat, rest: Branch, at: int) -> list[Branch]:
        skipped = []
        if item.least == 0:
            skipped = self.of(rest, at)
        if item.most == 0:
            return skipped
        if item.most is None and compiled(((item.item,),)).fullmatch(""):
            raise Untranslatable("a pattern repeats something that may be empty")
        again: Branch = ()
        if item.most != 1:
            most = item.most and item.most - 1
            again = (replace(item, least=max(item.least - 1, 0), most=most),)
        return skipped + self.of((item.item, *again, *rest), at)

    def _after_lookahead(self, item: Group, rest: Branch, at: int) -> list[Branch]:
        ahead = [left for inner in item.branches for left in self.of(inner, at)]
        is_decided = not ahead or () in ahead
        if not is_decided:
            guard = replace(item, branches=tuple(dict.fromkeys(ahead)))
            return [(guard, *left) for left in self.of(rest, at)]
        if bool(ahead) == (item.opening == "(?="):
            return self.of(rest, at)
        return []
