"""What must hold for any input. Each module here offers `TARGETS`, by name."""

import pkgutil
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import NamedTuple


class Target(NamedTuple):
    check: Callable[[bytes], None]  # raises if something does not hold
    seeds: Callable[[], Iterable[bytes]]  # the inputs to start from


def all_targets() -> dict[str, Target]:
    targets: dict[str, Target] = {}
    for module in pkgutil.iter_modules(__path__):
        if not module.name.startswith("_"):
            targets |= import_module(f"{__name__}.{module.name}").TARGETS
    return targets
