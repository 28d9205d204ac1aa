"""`#if` and its kin, in the languages that take them from C: Haskell, OCaml with cppo, and F#.

Every branch counts, as every platform does. Only one under `#if 0` or `#if false` is no code.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import ParseFault, Span
from archline.checker.languages.inspector import blanked
from archline.checker.languages.support.brackets import unmatched_bracket
from archline.checker.languages.support.masked import MaskedText

_DIRECTIVE = re.compile(
    r"""(?mx) ^ [ \t]*+ \# [ \t]*+
    (?P<word> ifdef | ifndef | if | elif | else | endif | define | undef | include | error
            | warning | pragma ) \b
    (?P<rest> (?> \\\n | [^\n] )*+ )
    """
)
_MOST_READINGS = 6


@dataclass
class _Branch:
    start: int
    end: int
    is_dead: bool = False
    inner: list[list["_Branch"]] = field(default_factory=list)  # each `#if`, as its branches
    is_done: bool = False  # it has been in a reading, and so has all that is inside it


class Conditionals:
    """Each text that it gives is as long as `text`, with spaces for the directives."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._directives: list[Span] = []
        self._whole = _Branch(0, len(text))
        self._branches = [self._whole]
        around = [self._whole]
        for found in _DIRECTIVE.finditer(text):
            self._directives.append(Span(*found.span()))
            word = found["word"]
            is_dead = word in ("if", "elif") and found["rest"].split() in (["0"], ["false"])
            branch = _Branch(found.end(), len(text), is_dead)
            self._branches.append(branch)
            if word.startswith("if"):
                around[-1].inner.append([branch])
                around.append(branch)
            elif word in ("elif", "else", "endif") and len(around) > 1:
                around.pop().end = found.start()
                if word != "endif":
                    around[-1].inner[-1].append(branch)
                    around.append(branch)

    def all_branches(self) -> str:
        dead = []
        waiting = [self._whole]
        for branch in waiting:
            if branch.is_dead:
                dead.append(Span(branch.start, branch.end))
                continue
            for branches in branch.inner:
                waiting += branches
        return blanked(self._without_directives, sorted(dead))

    def readings(self) -> Iterator[str]:
        """Texts with one branch of each `#if`, as a compiler sees them, until all have been in one.

        Where that takes too many, the last has all the branches.
        """
        for branch in self._branches:
            branch.is_done = False
        for _ in range(_MOST_READINGS):
            yield blanked(self._without_directives, self._next_left_out())
            if self._whole.is_done:
                return
        yield self.all_branches()

    def unmatched_bracket(self) -> tuple[int, str] | None:
        """One sound reading is enough, as conditions that go together may be chosen apart."""
        first = None
        for reading in self.readings():
            unmatched = unmatched_bracket(reading)
            if unmatched is None:
                return None
            first = first or unmatched
        return first

    @cached_property
    def _without_directives(self) -> str:
        return blanked(self._text, self._directives)

    def _next_left_out(self) -> list[Span]:
        left_out = []
        taken = [self._whole]
        for branch in taken:
            for branches in branch.inner:
                live = [each for each in branches if not each.is_dead]
                chosen = min(live, key=lambda each: each.is_done, default=None)
                for each in branches:
                    if each is chosen:
                        taken.append(each)
                    else:
                        left_out.append(Span(each.start, each.end))
        for branch in reversed(taken):
            inside = [each for branches in branch.inner for each in branches]
            branch.is_done = all(each.is_done or each.is_dead for each in inside)
        return sorted(left_out)


def fault_in(masked: MaskedText, conditionals: Conditionals) -> ParseFault | None:
    """As `masked.fault`, where the branches of an `#if` may each open a bracket."""
    fault = masked.fault(brackets_match=False)
    if fault:
        return fault
    unmatched = conditionals.unmatched_bracket()
    if unmatched:
        return masked.fault_at(*unmatched)
    return None
