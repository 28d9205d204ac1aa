"""The parts of a repository that are compiled apart: Java's modules and C#'s projects."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import NamedTuple

from archline.checker.languages.api import AnyCodebase


class Module(NamedTuple):
    """What a module's build files say. A module is known by its folder."""

    references: Sequence[str] = ()  # the modules of the repository that it uses
    libraries: Sequence[str] = ()  # how the names of its outside libraries start, in lower case
    in_submodules: Sequence[tuple[str, str]] = ()  # a library's name, and the submodule with it
    linked_files: Collection[str] = ()  # that it compiles from outside its folder
    is_complete: bool = True  # False if it may use modules besides `references`


class Reach(NamedTuple):
    """A module together with all that it uses, directly or not."""

    distances: dict[str, int]  # the number of references that lead to each module
    libraries: set[str]
    in_submodules: list[tuple[str, str]]
    linked_files: dict[str, int]  # with the distance of the module that compiles each
    is_complete: bool


class Modules(ABC):
    def __init__(self, codebase: AnyCodebase) -> None:
        self.codebase = codebase
        self._modules: dict[str, Module] = {}
        self._reaches: dict[str | None, Reach] = {None: Reach({}, set(), [], {}, False)}

    @abstractmethod
    def of(self, path: str) -> str | None:
        """The module that a source file belongs to, if any."""

    @abstractmethod
    def read(self, folder: str) -> Module:
        """What a module's build files say."""

    @abstractmethod
    def keeps_apart(self, importer: str, test: str) -> bool:
        """Whether a test's file is compiled apart from an importer that is no test."""

    def is_compiled(self, path: str) -> bool:
        """False for a file that its module's build files leave out."""
        return True

    def reach_of(self, path: str) -> Reach:
        """What a source file can use."""
        folder = self.of(path)
        if folder is not None and folder not in self._reaches:
            self._reaches[folder] = self._find_reach(folder)
        return self._reaches[folder]

    def _find_reach(self, start: str) -> Reach:
        reach = Reach({start: 0}, set(), [], {}, is_complete=True)
        queue = [start]
        for folder in queue:
            if folder not in self._modules:
                self._modules[folder] = self.read(folder)
            module = self._modules[folder]
            distance = reach.distances[folder]
            reach.libraries.update(module.libraries)
            reach.in_submodules.extend(module.in_submodules)
            for file in module.linked_files:
                reach.linked_files.setdefault(file, distance)
            if not module.is_complete:
                reach = reach._replace(is_complete=False)
            for reference in module.references:
                if reference not in reach.distances:
                    reach.distances[reference] = distance + 1
                    queue.append(reference)
        return reach
