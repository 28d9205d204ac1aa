"""The ignore comments of a project's source files, and which of them have excused an import."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from archline.checker.languages.api import IgnoreComment
from archline.checker.languages.resolution import Import
from archline.checker.languages.scanner import Scanner

TACH = "tach-ignore"  # stands for the rule of a comment of tach's, which names none


class Excused(NamedTuple):
    """An import that a comment has let past a rule."""

    found: Import
    comment_line: int
    rule: str


class Excuses:
    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self.used: set[Excused] = set()

    def use(
        self, found: Import, rules: Sequence[str], *, tach: bool = False, names: Sequence[str] = ()
    ) -> bool:
        """Whether a comment excuses the import from one of the rules, which it breaks.

        With `tach`, tach's comments count too. `names` are those at fault, if not all are.
        """
        used = [
            Excused(found, comment.line, rule)
            for comment, rule in self._comments_on(found, tach, names)
            if rule in (*rules, TACH)
        ]
        self.used.update(used)
        return bool(used)

    def covers(self, found: Import, rule: str) -> bool:
        """Whether a comment would excuse the import from the rule."""
        return any(named == rule for _, named in self._comments_on(found, rule == TACH, ()))

    def _comments_on(
        self, found: Import, tach: bool, names: Sequence[str]
    ) -> Iterator[tuple[IgnoreComment, str]]:
        of_tach = []
        for comment in self._scanner.ignore_comments(found.source):
            if found.line not in comment.import_lines:
                continue
            if comment.is_tach:
                of_tach.append(comment)
            elif comment.reason:
                yield from ((comment, rule) for rule in comment.rules)
        if not tach or not of_tach:
            return
        taken = self._dotted_names(found, names)
        covering = [[each for each in of_tach if _has_name(each, name)] for name in taken]
        if all(covering):
            yield from ((comment, TACH) for comments in covering for comment in comments)

    def _dotted_names(self, found: Import, names: Sequence[str]) -> list[str]:
        module = found.target
        if found.kind == "file":
            module = module.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")
        members = names or self._scanner.names_taken(found)
        return [f"{module}.{member}" for member in members] or [module]


def _has_name(comment: IgnoreComment, dotted: str) -> bool:
    return not comment.names or dotted.endswith(tuple(comment.names))
