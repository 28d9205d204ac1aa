"""Every finding code, and every key of a rule, by name."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from archline.canonical.base.cached import cached_property

if TYPE_CHECKING:
    from archline.checker.model.codes import Code


class Catalog(Mapping[str, "Code"]):
    """archline's own codes in alphabetical order, and then those that were added.

    Listing them imports every rule. Most commits need no list.
    """

    def add(self, code: Code) -> None:
        """Make a code from outside known to the config, the baseline and `explain`."""
        if self._codes.setdefault(code.name, code) != code:
            raise ValueError(f"there is another code named {code.name}")

    def __getitem__(self, name: str) -> Code:
        return _own_code(name) or self._codes[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._codes)

    def __len__(self) -> int:
        return len(self._codes)

    @cached_property
    def _codes(self) -> dict[str, Code]:
        return {code.name: code for code in sorted(_own_codes())}


@cache
def _own_code(name: str) -> Code | None:
    """Imports only as many rules as it takes, for the row "hook with reconcile, Django"."""
    for code in _own_codes():
        if code.name == name:
            return code
    return None


def _own_codes() -> Iterator[Code]:
    """The codes that stand at the top of a module of a rule or a constraint."""
    from archline.canonical.base.registry import module_names
    from archline.checker import constraints
    from archline.checker.debt.paid import BASELINE_STALE
    from archline.checker.model.codes import Code
    from archline.checker.rules.groups import GROUPS

    yield BASELINE_STALE
    modules = []
    for package in [*(f"{__package__}.{group}" for group in GROUPS), constraints.__name__]:
        modules += [f"{package}.{name}" for name in module_names(package)]
    # A code that is asked for has most often just been found, by a rule that is loaded.
    for module in sorted(modules, key=lambda module: module not in sys.modules):
        for value in vars(import_module(module)).values():
            if isinstance(value, Code):
                yield value
    # These come last, since no record has them.
    from archline.checker.outside.codes import TOOL_FAILED
    from archline.checker.tooling.codes import GATE_REMOVED, TOOLING_GAP

    yield from (TOOL_FAILED, GATE_REMOVED, TOOLING_GAP)


def matrix_keys() -> dict[str, dict[str, str]]:
    """What each key of a matrix means and takes, in each kind of object that can have it."""
    from archline.checker.project.matrix_format import MATRIX_FORMAT

    keys: dict[str, dict[str, str]] = {}
    for owner, fields in MATRIX_FORMAT.fields_by_owner().items():
        for key, shape in fields.items():
            keys.setdefault(key, {})[owner] = f"{shape.description} It takes {shape.expected}."
    return keys


CODES = Catalog()
