"""Letting several threads read the repository at once, on Python 3.11."""

import contextlib
import sys
from functools import cached_property
from typing import Any

_LOCKING_GET = cached_property.__get__


def unlock_cached_properties() -> None:
    """Makes archline's own cached properties take no lock, as none does from Python 3.12 on.

    In 3.11 each has one lock for all instances. A request would wait for a check in another thread,
    and two that come to two properties in opposite orders, as those of a tree can, wait for ever.
    The properties of any other package are left as they are.
    """
    if sys.version_info < (3, 12):
        cached_property.__get__ = _get  # type: ignore[method-assign]


def _get(self: Any, instance: object, owner: type | None = None) -> Any:
    if str(getattr(self.func, "__module__", "")).startswith("archline."):
        self.lock = contextlib.nullcontext()
    return _LOCKING_GET(self, instance, owner)
