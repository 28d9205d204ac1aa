"""The paths that a `.gitignore` names, which a build or a user may add to a fresh clone."""

import re
from fnmatch import fnmatchcase
from typing import NamedTuple

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.checker.files.globs import covers
from archline.checker.files.paths import folders_above, joined
from archline.checker.files.tree import Tree
from archline.checker.languages.api import KEEP_BAD_BYTES
from archline.checker.languages.support.places import LONGEST_PATH

SET_OF_CHARACTERS = re.compile(r"\[[^][/]++\]")  # such as `[0-9]`


class _Rule(NamedTuple):
    pattern: str  # from the folder of its `.gitignore`
    glob: str  # the same with `?` for each set of characters, which our globs do not have
    ignores: bool  # or else it takes that back

    def fits(self, path: str) -> bool:
        if not covers(self.glob, path):
            return False
        return self.glob == self.pattern or fits_sets(self.pattern + "*", path)


class IgnoredFiles:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._rules: dict[str, list[_Rule]] = {}  # by folder

    def has(self, path: str) -> bool:
        """The last rule that fits decides, and a nearer file's come after those further up."""
        if len(path) > LONGEST_PATH:
            return False
        for folder in folders_above(path):
            if folder not in self._rules:
                self._rules[folder] = self._rules_in(folder)
            inside = path.removeprefix(f"{folder}/")
            for rule in reversed(self._rules[folder]):
                if rule.fits(inside):
                    return rule.ignores
        return False

    def _rules_in(self, folder: str) -> list[_Rule]:
        file = joined(folder, ".gitignore")
        if not self._tree.has(file):
            return []
        try:
            text = decode(self._tree.read(file), KEEP_BAD_BYTES)  # as a path has them
        except (OSError, InvalidInput):
            return []  # as for git, the file then says nothing
        rules = []
        for line in text.splitlines():
            pattern = line.strip().removeprefix("!").rstrip("/")
            if not pattern or line.startswith("#"):
                continue
            if "/" not in pattern:
                pattern = f"**/{pattern}"
            pattern = joined("", pattern.lstrip("/"))
            glob = SET_OF_CHARACTERS.sub("?", pattern)
            rules.append(_Rule(pattern, glob, ignores=not line.startswith("!")))
        return rules


def fits_sets(pattern: str, path: str) -> bool:
    """Whether a path that matches a glob with `?` for its sets of characters also fits those."""
    return fnmatchcase(path, pattern.replace("**/", "*").replace("[^", "[!"))
