"""The shape of the settings, and building a `Config` from them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput, JsonPath
from archline.canonical.base.line_ends import text_to_lf
from archline.canonical.base.schema import Choice, Count, ListOf, Mismatch, Shape, Table
from archline.checker.config.model import EVERY_PATH, SHARED_FILE, Config, Override
from archline.checker.config.path_shapes import FilePath, Globs, from_root
from archline.checker.config.policy import POLICIES, Policy
from archline.checker.config.toml_text import line_of, parse_toml, require_modest
from archline.checker.files.paths import joined
from archline.checker.languages.zones import ZONES
from archline.checker.model.codes import Code, tool_of

_A_TABLE = "a table"


class Settings(NamedTuple):
    """archline's table, which `start` leads to in the TOML `text`. It is not validated."""

    table: Any
    text: str
    start: JsonPath


def read_config(name: str, data: bytes, codes: Mapping[str, Code]) -> Config | None:
    """The settings in that file, or None for a pyproject.toml with none. Raises `InvalidInput`."""
    settings = settings_in(name, data)
    if settings is None:
        return None
    try:
        require_modest(settings.table)
        _shape(codes, settings.table).require(settings.table, "archline")
    except InvalidInput as error:
        error.line = line_of(settings.text, (*settings.start, *error.path))
        raise
    return _config(name, settings.table)


def settings_in(name: str, data: bytes) -> Settings | None:
    """None for a pyproject.toml with no settings. Raises `InvalidInput`."""
    text = text_to_lf(decode(data))
    table = parse_toml(text)
    if name != SHARED_FILE:
        return Settings(table, text, start=())
    tools = table.get("tool")
    if not isinstance(tools, dict) or "archline" not in tools:
        return None
    return Settings(tools["archline"], text, start=("tool", "archline"))


def _shape(codes: Mapping[str, Code], table: Any) -> Shape:
    overridable = {"matrix": FilePath(), "severity": _Severities(codes)}
    override = Table({"paths": Globs(), **overridable}, expected=_A_TABLE, conditions=[_HasPaths()])
    gate = {
        "policy": Choice(list(POLICIES)),
        "maxNewErrors": Count(),
        "maxNewWarnings": Count(),
        "block": _CodeList(codes),
    }
    settings: dict[str, Shape] = {
        "include": Globs(if_empty="is empty, so nothing would ever be checked"),
        "exclude": Globs(),
        **overridable,
        "override": ListOf(override, expected="written as [[override]] blocks"),
        "zones": Table(dict.fromkeys(ZONES, Globs()), expected=_A_TABLE),
        "typeOnly": Choice(["count", "ignore"], expected="count or ignore"),
        "includeDirs": Globs(),
        "pythonPath": Globs(),
        "gate": Table(gate, expected=_A_TABLE),
        "linter": Shape(),
        "review": Shape(),
    }
    if isinstance(table, dict) and ("linter" in table or "review" in table):
        # The hook reads the config at every commit, and most have neither.
        from archline.checker.config.linters import linters_shape
        from archline.checker.config.review import review_shape

        settings.update(linter=linters_shape(), review=review_shape())
    return Table(settings, expected=_A_TABLE)


class _HasPaths(Shape):
    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        if not value.get("paths"):
            yield Mismatch(path, "needs paths")


class _Severities(Shape):
    """A table of severities by code. An empty one does not load the codes, and so every rule."""

    expected = _A_TABLE

    def __init__(self, codes: Mapping[str, Code]) -> None:
        super().__init__()
        self._codes = codes

    def accepts(self, value: Any) -> bool:
        return isinstance(value, dict)

    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        severity = Choice(["error", "warning", "off"], expected="error, warning or off")
        own = {}
        for name, setting in value.items():
            if not tool_of(name):
                own[name] = setting
            elif not _is_outside_code(name):
                cause = "must be written as in a report, such as ruff/F401, or else as ruff/*"
                yield Mismatch((*path, name), cause)
            else:
                yield from severity.mismatches(setting, (*path, name))
        if not own:
            return
        yield from Table(dict.fromkeys(self._codes, severity)).mismatches(own, path)
        for name, setting in own.items():
            if name in self._codes and self._codes[name].means_unchecked and setting != "error":
                cause = "cannot be lowered: it means that a file went unchecked"
                yield Mismatch((*path, name), cause)


def _is_outside_code(name: str) -> bool:
    return re.fullmatch(r"[^\W_][\w-]*/(\*|[^*\s]+)", name) is not None and tool_of(name).islower()


class _CodeList(_Severities):
    expected = "a list of finding codes"

    def accepts(self, value: Any) -> bool:
        return isinstance(value, list)

    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        return super().inner_mismatches(dict.fromkeys(map(str, value), "error"), path)


def _config(name: str, table: dict[str, Any]) -> Config:
    overrides = [_override(table, EVERY_PATH)]
    for block in table.get("override", []):
        overrides.append(_override(block, from_root(block["paths"])))
    config = Config(
        file=name,
        include=from_root(table.get("include", EVERY_PATH)),
        exclude=from_root(table.get("exclude", [])),
        overrides=tuple(overrides),
        zones={zone: from_root(globs) for zone, globs in table.get("zones", {}).items()},
        ignore_type_only=table.get("typeOnly") == "ignore",
        include_dirs=from_root(table.get("includeDirs", [])),
        python_path=from_root(table.get("pythonPath", [])),
        policy=_policy(table.get("gate", {})),
    )
    if "linter" not in table and "review" not in table:
        return config
    from archline.checker.config.linters import linter_from  # as in `_shape`
    from archline.checker.config.review import review_settings_from

    linters = tuple(map(linter_from, table.get("linter", [])))
    return config._replace(linters=linters, review=review_settings_from(table.get("review", {})))


def _override(table: dict[str, Any], paths: tuple[str, ...]) -> Override:
    matrix = None
    if "matrix" in table:
        matrix = joined("", table["matrix"])
    return Override(paths, matrix, severity=table.get("severity", {}))


def _policy(table: dict[str, Any]) -> Policy:
    named = POLICIES[table.get("policy", "standard")]
    return Policy(
        named.name,
        most_errors=table.get("maxNewErrors", named.most_errors),
        most_warnings=table.get("maxNewWarnings", named.most_warnings),
        loosening_blocks=named.loosening_blocks,
        blocking=frozenset(table.get("block", [])),
    )
