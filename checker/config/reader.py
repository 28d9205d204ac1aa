"""The shape of the settings, and building a `Config` from them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput, JsonPath
from archline.canonical.base.line_ends import text_to_lf
from archline.canonical.base.schema import Choice, Count, ListOf, Mismatch, Shape, Table
from archline.canonical.base.wording import quote
from archline.checker.config.model import EVERY_PATH, SHARED_FILE, Config, Override
from archline.checker.config.policy import POLICIES, Policy
from archline.checker.config.toml_text import line_of, parse_toml
from archline.checker.files.paths import is_outside, joined
from archline.checker.languages.zones import ZONES
from archline.checker.model.codes import Code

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
        _shape(codes).require(settings.table, "archline")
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


def _shape(codes: Mapping[str, Code]) -> Shape:
    overridable = {"matrix": _MatrixPath(), "severity": _Severities(codes)}
    override = Table(
        {"paths": _Globs(), **overridable}, expected=_A_TABLE, conditions=[_HasPaths()]
    )
    gate = {
        "policy": Choice(list(POLICIES)),
        "maxNewErrors": Count(),
        "maxNewWarnings": Count(),
        "block": _CodeList(codes),
    }
    settings = {
        "include": _Globs(if_empty="is empty, so nothing would ever be checked"),
        "exclude": _Globs(),
        **overridable,
        "override": ListOf(override, expected="written as [[override]] blocks"),
        "zones": Table(dict.fromkeys(ZONES, _Globs()), expected=_A_TABLE),
        "typeOnly": Choice(["count", "ignore"], expected="count or ignore"),
        "includeDirs": _Globs(),
        "pythonPath": _Globs(),
        "gate": Table(gate, expected=_A_TABLE),
    }
    return Table(settings, expected=_A_TABLE)


class _Path(Shape):
    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        is_path = isinstance(value, str) and value != "" and "\\" not in value
        if not is_path or is_outside(joined("", value)):
            cause = f"takes paths from the repository root, with /, not {quote(value)}"
            yield Mismatch(path, cause)


class _MatrixPath(_Path):
    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        if isinstance(value, str) and value != "" and joined("", value) == "":
            yield Mismatch(path, "must name a file")
        else:
            yield from super().inner_mismatches(value, path)


class _Globs(Shape):
    """A list of paths. A fault is reported at the list, since only keys can be traced to a line."""

    expected = "a list of path globs"

    def __init__(self, if_empty: str = "") -> None:
        super().__init__()
        self._if_empty = if_empty

    def accepts(self, value: Any) -> bool:
        return isinstance(value, list)

    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        if self._if_empty and not value:
            yield Mismatch(path, self._if_empty)
        for glob in value:
            yield from _Path().mismatches(glob, path)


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
        if not value:
            return
        severity = Choice(["error", "warning", "off"], expected="error, warning or off")
        yield from Table(dict.fromkeys(self._codes, severity)).mismatches(value, path)
        for name, setting in value.items():
            if name in self._codes and self._codes[name].means_unchecked and setting != "error":
                cause = "cannot be lowered: it means that a file went unchecked"
                yield Mismatch((*path, name), cause)


class _CodeList(_Severities):
    expected = "a list of finding codes"

    def accepts(self, value: Any) -> bool:
        return isinstance(value, list)

    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        return super().inner_mismatches(dict.fromkeys(map(str, value), "error"), path)


def _config(name: str, table: dict[str, Any]) -> Config:
    overrides = [_override(table, EVERY_PATH)]
    for block in table.get("override", []):
        overrides.append(_override(block, _paths(block["paths"])))
    return Config(
        file=name,
        include=_paths(table.get("include", EVERY_PATH)),
        exclude=_paths(table.get("exclude", [])),
        overrides=tuple(overrides),
        zones={zone: _paths(globs) for zone, globs in table.get("zones", {}).items()},
        ignore_type_only=table.get("typeOnly") == "ignore",
        include_dirs=_paths(table.get("includeDirs", [])),
        python_path=_paths(table.get("pythonPath", [])),
        policy=_policy(table.get("gate", {})),
    )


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


def _paths(written: Iterable[str]) -> tuple[str, ...]:
    return tuple(joined("", path) for path in written)
