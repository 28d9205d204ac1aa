"""`If-Match` and `If-None-Match`, as section 13 of RFC 9110 has them. A graph's tag is its rev."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from archline.canonical.store.history import NEW

# A tag may hold commas. One without its quotes is taken too, since a rev is often pasted bare.
_TAG = re.compile(r'(?P<weak>W/)?(?:"(?P<quoted>[^"]*)"|(?P<bare>[^\s,]+))')


class Tags(NamedTuple):
    """What one of the two headers lists."""

    is_any: bool  # `*`
    strong: frozenset[str]
    weak: frozenset[str]

    def match_strongly(self, rev: str) -> bool:
        return rev != NEW and (self.is_any or rev in self.strong)

    def match_weakly(self, rev: str) -> bool:
        return self.match_strongly(rev) or (rev != NEW and rev in self.weak)


class Preconditions(NamedTuple):
    """Each is None if its header was not sent. A `rev` is the file's, or "new" if there is none."""

    if_match: Tags | None = None
    if_none_match: Tags | None = None

    @property
    def are_given(self) -> bool:
        return self.if_match is not None or self.if_none_match is not None

    @property
    def give_the_rev(self) -> bool:
        """Whether they hold only for a file that the client has seen, or for none at all."""
        if self.if_match is not None and not self.if_match.is_any:
            return True
        return self.if_none_match is not None and self.if_none_match.is_any

    def if_match_holds(self, rev: str) -> bool:
        return self.if_match is None or self.if_match.match_strongly(rev)

    def if_none_match_holds(self, rev: str) -> bool:
        return self.if_none_match is None or not self.if_none_match.match_weakly(rev)

    def objection(self, rev: str) -> str | None:
        """Why they do not hold, in words that follow the file's name."""
        if not self.if_match_holds(rev):
            if rev == NEW:
                return "does not exist, and If-Match requires it to"
            return f'is at rev {rev}, so a request needs If-Match: "{rev}"; get the graph again'
        if not self.if_none_match_holds(rev):
            return f"exists at rev {rev}, which If-None-Match rules out"
        return None


def read_tags(values: Sequence[str]) -> Tags | None:
    """The tags in all the lines of one header, or None if it has none."""
    if not values:
        return None
    is_any = False
    strong = set()
    weak = set()
    for tag in _TAG.finditer(",".join(values)):
        rev = tag["bare"] or tag["quoted"]
        if tag["weak"]:
            weak.add(rev)
        elif tag["bare"] == "*":
            is_any = True
        else:
            strong.add(rev)
    return Tags(is_any, frozenset(strong), frozenset(weak))
