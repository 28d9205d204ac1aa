"""Links that git has checked out as plain files, as it does with `core.symlinks=false`.

Such a file holds the path that the link leads to.
"""

import os

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import route
from archline.hooks.git.listing import IndexListing
from archline.hooks.git.process import Git, os_name, tree_name


class PlainLinks:
    def __init__(self, git: Git) -> None:
        self._git = git

    def text_of(self, path: str) -> str | None:
        """Where the plain file at `path` leads. None if it stands for no link."""
        file = self._on_disk(path)
        if path not in self._paths or os.path.islink(file) or not os.path.isfile(file):
            return None
        with open(file, "rb") as opened:
            return opened.read().decode(errors="surrogateescape")

    def end_of(self, path: str) -> str:
        """Where `path` ends up, through links of either kind. Raises `OSError`."""
        *_, end = route(path, self._text_of_any)
        return end

    def _text_of_any(self, path: str) -> str | None:
        file = self._on_disk(path)
        if os.path.islink(file):
            return tree_name(os.readlink(file))
        return self.text_of(path)

    def _on_disk(self, path: str) -> str:
        return os.path.join(self._git.root, os_name(path))

    @cached_property
    def _paths(self) -> frozenset[str]:
        if self._git.answer("config", "--bool", "core.symlinks") != "false":
            return frozenset()
        return frozenset(IndexListing(self._git).links())
