"""The graph of files and packages, as a constraint sees it."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence

from archline.checker.languages.zones import JUDGED, ZONES
from archline.checker.matrix.dependencies import Dependencies
from archline.checker.matrix.model import Entry


def zones_of(rule: Entry) -> frozenset[str]:
    stated = rule.values.get("zones", JUDGED)
    if stated == "all":
        return frozenset(ZONES)
    return frozenset(stated)


class FileImports(Dependencies):
    """One dependency for each file or package that an import leads to."""

    are_imports = True
    are_between_files = True

    def is_step(self, dependency: int) -> bool:
        return True

    @abstractmethod
    def is_judged(self, item: int, rule: Entry) -> bool:
        """Whether it is a source file that is read, and in one of the rule's zones."""

    @abstractmethod
    def measured(self, rule: Entry) -> Sequence[str]:
        """The source files in a size rule's source and zones, of any language, sorted."""

    @abstractmethod
    def line_count(self, path: str) -> int | None:
        """None if the file is no readable text."""

    @abstractmethod
    def counts_types(self, dependency: int, rule: Entry) -> bool:
        """Whether a type-only import counts for a rule that does not say."""

    @abstractmethod
    def needs_permission(self, dependency: int) -> bool:
        """Whether a default of deny is about it, and no rule by ids has refused it."""

    @abstractmethod
    def names_taken(self, dependency: int) -> Sequence[str]: ...

    @abstractmethod
    def excuses_names(self, dependency: int, rule_name: str, names: Sequence[str]) -> bool:
        """As `excuses`, where only some of the imported names are at fault."""

    @abstractmethod
    def statements(self, steps: Iterable[int]) -> list[list[int]]:
        """The dependencies, with those of one line together."""

    @abstractmethod
    def is_file(self, item: int) -> bool:
        """Whether it is a file of the tree, rather than a package or a file that is missing."""

    @abstractmethod
    def unit_of(self, item: int) -> str:
        """What an import of the item names: a file, a Go package or a module of the tree.

        It is "" for an outside package, or a file that is missing.
        """

    @abstractmethod
    def can_import_itself(self, item: int) -> bool:
        """Whether an import that leads to its own file is a cycle."""
