"""The paths that a `.gitignore` names, which a build or a user may add to a fresh clone."""

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.checker.files.globs import covers
from archline.checker.files.paths import folders_above, joined
from archline.checker.files.tree import Tree


class IgnoredFiles:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._rules: dict[str, list[tuple[str, bool]]] = {}  # by folder

    def has(self, path: str) -> bool:
        """The last rule that fits decides, and a nearer file's come after those further up."""
        for folder in folders_above(path):
            if folder not in self._rules:
                self._rules[folder] = self._rules_in(folder)
            for pattern, ignores in reversed(self._rules[folder]):
                if covers(pattern, path):
                    return ignores
        return False

    def _rules_in(self, folder: str) -> list[tuple[str, bool]]:
        """Each glob from the root, and whether it ignores what it matches or takes that back."""
        file = joined(folder, ".gitignore")
        if not self._tree.has(file):
            return []
        try:
            text = decode(self._tree.read(file))
        except (OSError, InvalidInput):
            return []
        rules = []
        for line in text.splitlines():
            pattern = line.strip().removeprefix("!").rstrip("/")
            if not pattern or line.startswith("#"):
                continue
            if "/" not in pattern:
                pattern = f"**/{pattern}"
            rules.append((joined(folder, pattern.lstrip("/")), not line.startswith("!")))
        return rules
