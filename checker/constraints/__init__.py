"""The kinds of rule that a matrix can state. Each module offers one, as `CONSTRAINT`."""

from archline.canonical.base.registry import Registry
from archline.checker.matrix.constraint import Constraint

CONSTRAINTS: Registry[type[Constraint]] = Registry(__name__, "CONSTRAINT")
