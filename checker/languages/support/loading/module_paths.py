"""Finding a module along a search path, where each part of its name is a folder but the last.

A name is given as its stem, which is `a/b` for Lua's `a.b` and for Perl's `A::B`.
"""

from collections.abc import Callable, Iterable, Sequence
from posixpath import dirname

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import folders_above, is_outside, joined
from archline.checker.languages.api import AnyCodebase, Target
from archline.checker.languages.support.places import LONGEST_PATH, first_file, under_each

_FOLDERS_OF_SAMPLES = frozenset("demo demos eg example examples sample samples".split())


class ModulePaths:
    """`endings` turn a stem into the paths of a module, in the order in which they are tried."""

    def __init__(self, codebase: AnyCodebase, endings: Sequence[str]) -> None:
        self._codebase = codebase
        self._endings = endings

    def find(self, stem: str, roots: Iterable[str]) -> Target | None:
        """The module under the first root that has it."""
        paths = [stem + ending for ending in self._endings]
        return first_file(self._codebase, under_each(self._visible(roots), *paths))

    def files_by_root(self, stem: str) -> dict[str, str]:
        """Every module whose path ends in the stem, by the root under which it would be found."""
        return self._by_stem.get(stem, {})

    def expected_at(
        self, stem: str, roots: Iterable[str], is_shared: Callable[[str], bool]
    ) -> str | None:
        """Where a missing module would be, if its name is one of the project's own.

        It is if it lies below one of the project's modules, or beside one. `is_shared` says of a
        stem that outside packages put their modules below it too.
        """
        if len(stem) > LONGEST_PATH:
            return None
        prefixes = folders_above(stem)[:-1]
        for root in self._visible(roots):
            for prefix in prefixes:
                if is_shared(prefix):
                    break
                if self.find(prefix, [root]) or self._holds_modules(root, prefix, is_shared):
                    return joined(root, stem + self._endings[0])
        return None

    def _holds_modules(self, root: str, prefix: str, is_shared: Callable[[str], bool]) -> bool:
        if joined(root, prefix) not in self._folders_with_modules:
            return False
        return not any(map(is_shared, folders_above(prefix)[:-1]))

    def _visible(self, roots: Iterable[str]) -> list[str]:
        """Under a root inside a submodule, any name at all might be found."""
        inside = [root for root in dict.fromkeys(roots) if not is_outside(root)]
        return [root for root in inside if not self._codebase.submodule_holding(root)]

    @cached_property
    def _folders_with_modules(self) -> set[str]:
        return {dirname(path) for path in self._codebase.paths if path.endswith(self._endings[0])}

    @cached_property
    def _by_stem(self) -> dict[str, dict[str, str]]:
        by_stem: dict[str, dict[str, str]] = {}
        for ending in self._endings:
            for path in self._codebase.paths:
                if not path.endswith(ending):
                    continue
                whole = path.removesuffix(ending)
                for root in folders_above(whole):
                    stem = whole[len(root) :].removeprefix("/")
                    by_stem.setdefault(stem, {}).setdefault(root, path)
        return by_stem


def is_product(codebase: AnyCodebase, path: str) -> bool:
    """Whether a file is neither a test's, nor a sample's, nor a copy of another's."""
    return codebase.is_judged(path) and _FOLDERS_OF_SAMPLES.isdisjoint(path.split("/"))


def one_of(files: Sequence[str], name: str) -> Target:
    """Where a name leads that may mean any of the files, with nothing to decide between them."""
    if len(set(files)) == 1:
        return Target("file", files[0])
    return Target("unresolved", name)
