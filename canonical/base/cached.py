"""A `cached_property` that takes no lock, like Python's own from 3.12 on.

In 3.11 each property has one lock for all instances. Two threads that come to two properties in
opposite orders, as those of a tree can, then wait for ever.
"""

import functools
from typing import TYPE_CHECKING, Any


class _Unlocked(functools.cached_property[Any]):
    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if instance is None:
            return self
        value = self.func(instance)
        instance.__dict__[self.attrname] = value
        return value


if TYPE_CHECKING:
    from functools import cached_property as cached_property
else:
    cached_property = _Unlocked
