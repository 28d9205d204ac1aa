"""Finding a tree's settings."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from archline.canonical.base.errors import InvalidInput
from archline.checker.config.model import OWN_FILE, SHARED_FILE, Config, ConfigError
from archline.checker.files.tree import Tree

if TYPE_CHECKING:
    from archline.checker.model.codes import Code


def load_config(tree: Tree, codes: Mapping[str, Code]) -> Config:
    """The tree's settings, or the defaults. They may name any of `codes`.

    Raises `ConfigError`, naming the file, line and cause.
    """
    own = _load(tree, OWN_FILE, codes)
    shared = _load(tree, SHARED_FILE, codes)
    if own and shared:
        raise ConfigError(f"both {OWN_FILE} and {SHARED_FILE} hold archline settings; keep one")
    return own or shared or Config()


def _load(tree: Tree, name: str, codes: Mapping[str, Code]) -> Config | None:
    try:
        if not tree.has(name):
            return None
        data = tree.read(name)
        if name == SHARED_FILE and b"archline" not in data:
            return None
        # Most repositories have no settings, and tomllib takes 6 ms to import.
        from archline.checker.config.reader import read_config

        return read_config(name, data, codes)
    except OSError as error:
        raise ConfigError(f"{name}: {error.strerror}") from None
    except InvalidInput as error:
        from archline.checker.model.place import Place

        raise ConfigError(f"{Place(name, error.line)}: {error.cause}") from None
