"""Finding the files that may be diagrams or matrices."""

from functools import cached_property

from archline.checker.config.model import Config
from archline.checker.files.tree import Tree
from archline.checker.matrix import MATRIX_SUFFIX
from archline.checker.notations.registry import SUFFIXES


class Discovery:
    def __init__(self, tree: Tree, config: Config) -> None:
        self._tree = tree
        self._config = config

    def ending_in(self, suffixes: tuple[str, ...]) -> list[str]:
        """The paths that the config selects and that have one of the suffixes, in any case."""
        paths = [path for path in self._candidates if path.lower().endswith(suffixes)]
        if self._config.selects_everything:
            return paths
        return list(filter(self._config.selects, paths))

    @cached_property
    def _candidates(self) -> list[str]:
        """The paths whose last three letters fit some suffix.

        One look-up in a set is quicker than `endswith`, which the rows "hook, 100,000 files" need.
        """
        endings = {suffix[-3:] for suffix in (*SUFFIXES, MATRIX_SUFFIX)}
        return [path for path in self._tree.paths if path[-3:].lower() in endings]
