"""What `move` changes in each language's files. A module here is named after its language."""

from archline.canonical.base.registry import Registry
from archline.checker.refactor.moving.move import Rewriter

REWRITERS: Registry[Rewriter] = Registry(__name__, "REWRITER")
