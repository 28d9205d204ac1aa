"""Keeps a repository's architecture diagrams true. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING

from archline.canonical.base.version import VERSION

if TYPE_CHECKING:
    from archline.api import Store, check
    from archline.app.verify import verify
    from archline.canonical.base.errors import ArchlineError, InvalidInput, LimitExceeded
    from archline.canonical.base.rev import rev_of
    from archline.canonical.format.reader import parse_graph
    from archline.canonical.format.serialize import serialize_graph
    from archline.canonical.store.file_store import Snapshot, StaleRev
    from archline.server.app import create_app

__version__ = VERSION

__all__ = [
    "ArchlineError",
    "InvalidInput",
    "LimitExceeded",
    "Snapshot",
    "StaleRev",
    "Store",
    "check",
    "create_app",
    "parse_graph",
    "rev_of",
    "serialize_graph",
    "verify",
]

# Every command starts by importing this package, so its names are loaded on first use.
_MODULE_OF = {
    "ArchlineError": "canonical.base.errors",
    "InvalidInput": "canonical.base.errors",
    "LimitExceeded": "canonical.base.errors",
    "Snapshot": "canonical.store.file_store",
    "StaleRev": "canonical.store.file_store",
    "Store": "api",
    "check": "api",
    "create_app": "server.app",
    "parse_graph": "canonical.format.reader",
    "rev_of": "canonical.base.rev",
    "serialize_graph": "canonical.format.serialize",
    "verify": "app.verify",
}

if not TYPE_CHECKING:  # or type checkers would accept any name

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'archline' has no attribute {name!r}")
        return getattr(import_module(f"archline.{_MODULE_OF[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
