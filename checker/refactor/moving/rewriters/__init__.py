"""What `move` changes in each language's files. A module or folder here is named after one."""

from archline.canonical.base.registry import Registry
from archline.checker.languages.registry import MOVABLE
from archline.checker.refactor.moving.move import Rewriter

REWRITERS: Registry[Rewriter] = Registry(__name__, "REWRITER", MOVABLE)
