"""archline's own settings: `archline.toml`, or `[tool.archline]` in `pyproject.toml`."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from archline.canonical.base.errors import ArchlineError, InvalidInput
from archline.checker.config.policy import POLICIES, Policy
from archline.checker.files.globs import any_covers
from archline.checker.files.tree import Tree

OWN_FILE = "archline.toml"
SHARED_FILE = "pyproject.toml"


class ConfigError(ArchlineError):
    """The settings cannot be used, so nothing was judged."""


class Override(NamedTuple):
    paths: tuple[str, ...]
    matrix: str | None
    severity: Mapping[str, str]


class Config(NamedTuple):
    file: str = ""
    include: tuple[str, ...] = ("",)
    exclude: tuple[str, ...] = ()
    # The top-level `matrix` and `severity` come first, as an override of every path.
    overrides: tuple[Override, ...] = ()
    zones: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    ignore_type_only: bool = False
    include_dirs: tuple[str, ...] = ()
    policy: Policy = POLICIES["standard"]

    def selects(self, path: str) -> bool:
        return any_covers(self.include, path) and not any_covers(self.exclude, path)

    def matrix_for(self, path: str) -> str | None:
        return next((o.matrix for o in self._overrides_of(path) if o.matrix), None)

    def severity_of(self, code: str, path: str) -> str | None:
        """`error`, `warning` or `off`, if the config has a say."""
        return next(
            (o.severity[code] for o in self._overrides_of(path) if code in o.severity), None
        )

    def _overrides_of(self, path: str) -> list[Override]:
        return [o for o in reversed(self.overrides) if any_covers(o.paths, path)]


def load_config(tree: Tree) -> Config:
    """Raises `ConfigError`, naming the file, line and cause."""
    found = [config for name in (OWN_FILE, SHARED_FILE) if (config := _load(tree, name))]
    if len(found) > 1:
        raise ConfigError(f"both {OWN_FILE} and {SHARED_FILE} hold archline settings; keep one")
    return found[0] if found else Config()


def _load(tree: Tree, name: str) -> Config | None:
    try:
        data = tree.read(name) if tree.has(name) else None
        if data is None or (name == SHARED_FILE and b"archline" not in data):
            return None
        # Most repositories have no settings, and tomllib takes 6 ms to import.
        from archline.checker.config.reader import read_config

        return read_config(name, data)
    except OSError as error:
        raise ConfigError(f"{name}: {error.strerror}") from None
    except InvalidInput as error:
        place = name if error.line is None else f"{name}:{error.line}"
        raise ConfigError(f"{place}: {error.cause}") from None
