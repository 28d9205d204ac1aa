"""What `move` changes in each language's files. A module or folder here is named after one."""

from importlib.util import find_spec

from archline.canonical.base.registry import Registry
from archline.checker.languages.registry import LANGUAGES
from archline.checker.refactor.moving.move import Rewriter

_NAMES = tuple(name for name in LANGUAGES if find_spec(f"{__name__}.{name}"))
REWRITERS: Registry[Rewriter] = Registry(__name__, "REWRITER", _NAMES)
