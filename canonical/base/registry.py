"""Finding a package's modules by name, without importing them all at every start."""

import os
from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import TypeVar

from archline.canonical.base.cached import cached_property

Offered = TypeVar("Offered")


class Registry(Mapping[str, Offered]):
    """What each module of `package` offers as `attribute`, by the module's name.

    A module is imported when it is first looked up. It states the type of what it offers, as in
    `RULE: Rule = check`, so mypy checks it there. Without `names`, every module in the package's
    folder counts, in alphabetical order. With `inner`, each name is a subpackage, and the attribute
    is taken from its module of that name.
    """

    def __init__(
        self, package: str, attribute: str, names: tuple[str, ...] | None = None, inner: str = ""
    ) -> None:
        self._package = package
        self._attribute = attribute
        self._given_names = names
        self._inner = inner

    def __getitem__(self, name: str) -> Offered:
        if name not in self._names:
            raise KeyError(name)
        module = f"{self._package}.{name}"
        if self._inner:
            module += f".{self._inner}"
        offered: Offered = getattr(import_module(module), self._attribute)
        return offered

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    @cached_property
    def _names(self) -> tuple[str, ...]:
        if self._given_names is not None:
            return self._given_names
        return module_names(self._package)


def module_names(package: str) -> tuple[str, ...]:
    """The modules in a package's own folder, in alphabetical order.

    `pkgutil` does the same, but importing it would slow the row "hook, that graph staged".
    """
    [folder] = import_module(package).__path__
    names = []
    for file in sorted(os.listdir(folder)):
        name, suffix = os.path.splitext(file)
        if suffix == ".py" and name.isidentifier() and not name.startswith("_"):
            names.append(name)
    return tuple(names)
