"""The names by which selectors know some files: their paths, and their modules."""

from collections.abc import Iterable

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import joined
from archline.checker.languages.registry import LANGUAGES
from archline.checker.languages.sources import kind_by_name, suffix_in
from archline.checker.matrix.finder import Parts
from archline.checker.matrix.on_files.name_list import NameList
from archline.checker.matrix.selectors import NO_CAPTURES, Captures, Selector

_PACKAGE_MARKERS = {each.package_marker for each in LANGUAGES.values() if each.package_marker}
_STEMS_OF_MARKERS = tuple(f"/{marker.partition('.')[0]}" for marker in _PACKAGE_MARKERS)


def module_of(path: str) -> str:
    """`shop/cart` for `shop/cart.py`, and for `shop/cart/__init__.py`."""
    if is_package_marker(path):
        return path.rpartition("/")[0]
    return path.removesuffix(suffix_in(path))


def is_package_marker(path: str) -> bool:
    """Whether the file is its folder's own module, as `__init__.py` is."""
    return path.removesuffix(suffix_in(path)).endswith(_STEMS_OF_MARKERS)


class FileNames:
    """`named` has each path with its item. `submodules` stand for all the files inside them."""

    def __init__(self, named: Iterable[tuple[str, int]], submodules: Iterable[str] = ()) -> None:
        self.paths = NameList(named)
        self._submodules = submodules

    def matching(self, selector: Selector, captures: Captures) -> Parts:
        """The files of a selector by path, module or regex, without regard to its `not`."""
        if selector.kind == "regex":
            return self.paths.matching(selector, captures)
        pattern = joined("", selector.text_with(captures))
        if selector.kind == "module":
            return self._modules.glob(pattern, or_inside=not selector.is_exact)
        parts = self.paths.glob(pattern, or_inside=True)
        for submodule in self._submodules:
            if pattern.startswith(f"{submodule}/"):
                parts = parts | self.paths.glob(submodule, or_inside=False)
        return parts

    def values_for(self, selector: Selector) -> list[Captures]:
        found: Iterable[Captures] = [NO_CAPTURES]
        if selector.kind == "module" and "{" in selector.text:
            found = self._modules.captured(joined("", selector.text))
        elif selector.kind == "path" and "{" in selector.text:
            found = self.paths.captured(joined("", selector.text))
        return self.paths.with_groups_of(selector, found)

    @cached_property
    def _modules(self) -> NameList:
        named = zip(self.paths.names, self.paths.items, strict=True)
        return NameList((module_of(path), item) for path, item in named if kind_by_name(path))
