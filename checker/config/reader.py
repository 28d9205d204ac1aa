"""Reading and validating the TOML that a `Config` comes from."""

import re
import tomllib
from typing import Any

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import MAX_NESTING, InvalidInput, JsonPath, LimitExceeded
from archline.canonical.base.wording import did_you_mean, field_name, quote, unseen
from archline.checker.config.model import SHARED_FILE, Config, Override
from archline.checker.config.policy import POLICIES, Policy
from archline.checker.files.paths import is_outside, joined
from archline.checker.languages.zones import ZONES
from archline.checker.model.codes import UNCHECKED

_KEYS = (
    "include",
    "exclude",
    "matrix",
    "severity",
    "override",
    "zones",
    "typeOnly",
    "includeDirs",
    "gate",
)
_OVERRIDE_KEYS = ("paths", "matrix", "severity")
_SEVERITIES = ("error", "warning", "off")
# tomllib's time and memory grow with the square of the parts in a dotted key.
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = rf"(?m)^[ \t\[]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{{MAX_NESTING}}}"


def read_config(name: str, data: bytes) -> Config | None:
    text = decode(data).replace("\r\n", "\n").replace("\r", "\n")
    if text.count(".") >= MAX_NESTING and (deep := re.search(_DEEP_KEY, text)):
        cause = f"a key is nested deeper than the limit of {MAX_NESTING} levels"
        raise LimitExceeded.at(text, deep.start(), cause)
    try:
        table: Any = tomllib.loads(text)
    except RecursionError:
        raise InvalidInput("the TOML is nested too deeply") from None
    except ValueError as error:
        raise _syntax_fault(text, str(error)) from None
    start: JsonPath = ("tool", "archline") if name == SHARED_FILE else ()
    for key in start:
        if not isinstance(table, dict) or key not in table:
            return None
        table = table[key]
    try:
        return _config(name, table)
    except InvalidInput as error:
        error.line = _line_of(text, (*start, *error.path))
        raise


def _syntax_fault(text: str, cause: str) -> InvalidInput:
    place = re.search(r"at line (\d+), column (\d+)", cause)
    if place is None:
        return InvalidInput(f"not valid TOML: {cause}", text.rstrip().count("\n") + 1)
    line = int(place[1])
    rest = text.split("\n")[line - 1][int(place[2]) - 1 :]
    if rest.startswith(("```", "~~~")):
        cause = "a Markdown fence; keep only the TOML that is inside it"
    elif rest.startswith(tuple("“”‘’")):
        cause = f'strings take straight quotes ("), not {rest[0]}'
    elif not rest[:1].isprintable():
        cause = unseen(rest[0])
    return InvalidInput(f"not valid TOML: {cause}", line)


def _config(name: str, table: Any) -> Config:
    _require_table(table, (), _KEYS)
    blocks = table.get("override", [])
    if not isinstance(blocks, list):
        raise _fault(("override",), "must be written as [[override]] blocks")
    overrides = [_override(table, (), ("",))]
    for position, block in enumerate(blocks):
        path = ("override", position)
        _require_table(block, path, _OVERRIDE_KEYS)
        if not block.get("paths"):
            raise _fault(path, "needs paths")
        overrides.append(_override(block, path, _globs(block["paths"], (*path, "paths"))))
    include = _globs(table.get("include", ["."]), ("include",))
    if not include:
        raise _fault(("include",), "is empty, so nothing would ever be checked")
    if table.get("typeOnly", "count") not in ("count", "ignore"):
        raise _fault(("typeOnly",), f"must be count or ignore, not {quote(table['typeOnly'])}")
    zones = table.get("zones", {})
    _require_table(zones, ("zones",), ZONES)
    return Config(
        name,
        include,
        _globs(table.get("exclude", []), ("exclude",)),
        tuple(overrides),
        {zone: _globs(globs, ("zones", zone)) for zone, globs in zones.items()},
        table.get("typeOnly") == "ignore",
        _globs(table.get("includeDirs", []), ("includeDirs",)),
        _policy(table.get("gate", {})),
    )


def _policy(table: Any) -> Policy:
    _require_table(table, ("gate",), ("policy", "maxNewErrors", "maxNewWarnings", "block"))
    name = table.get("policy", "standard")
    if not isinstance(name, str) or name not in POLICIES:
        raise _fault(("gate", "policy"), f"must be one of {', '.join(POLICIES)}")
    policy = POLICIES[name]
    limits = {"maxNewErrors": policy.errors, "maxNewWarnings": policy.warnings}
    for key in limits.keys() & table.keys():
        if type(table[key]) is not int or table[key] < 0:
            raise _fault(("gate", key), "must be a whole number, 0 or more")
        limits[key] = table[key]
    block = table.get("block", [])
    if not isinstance(block, list):
        raise _fault(("gate", "block"), "must be a list of finding codes")
    codes = _severities(dict.fromkeys(map(str, block), "error"), ("gate", "block"))
    errors, warnings = limits.values()
    return policy._replace(errors=errors, warnings=warnings, blocking=frozenset(codes))


def _override(table: dict[str, Any], path: JsonPath, paths: tuple[str, ...]) -> Override:
    matrix = _path(table["matrix"], (*path, "matrix")) if "matrix" in table else None
    if matrix == "":
        raise _fault((*path, "matrix"), "must name a file")
    return Override(paths, matrix, _severities(table.get("severity", {}), (*path, "severity")))


def _severities(table: Any, path: JsonPath) -> dict[str, str]:
    if table == {}:
        return {}
    from archline.checker.rules.catalog import CODES  # imports every rule

    _require_table(table, path, tuple(CODES))
    for code, severity in table.items():
        if severity not in _SEVERITIES:
            raise _fault((*path, code), f"must be error, warning or off, not {quote(severity)}")
        if code in UNCHECKED and severity != "error":
            raise _fault((*path, code), "cannot be lowered: it means that a file went unchecked")
    return dict(table)


def _globs(value: Any, path: JsonPath) -> tuple[str, ...]:
    if not isinstance(value, list):
        raise _fault(path, "must be a list of path globs")
    return tuple(_path(item, path) for item in value)


def _path(value: Any, path: JsonPath) -> str:
    if not isinstance(value, str) or not value or "\\" in value or is_outside(joined("", value)):
        raise _fault(path, f"takes paths from the repository root, with /, not {quote(value)}")
    return joined("", value)


def _require_table(table: Any, path: JsonPath, known: tuple[str, ...]) -> None:
    if not isinstance(table, dict):
        raise _fault(path, "must be a table")
    for key in table:
        if key not in known:
            raise _fault((*path, key), f"is not a known key; {did_you_mean(key, known)}")


def _fault(path: JsonPath, cause: str) -> InvalidInput:
    return InvalidInput(f"{field_name(path) or 'archline'} {cause}", path=path)


def _line_of(text: str, path: JsonPath) -> int:
    """tomllib keeps no positions, so look for each key of the path in turn."""
    text, offset, key = re.sub("#.*", "", text), 0, ""
    for step in path:
        key, repeats = (step, 1) if isinstance(step, str) else (key, step)
        written = re.compile(rf"""(?<![\w-]){re.escape(key)}["']?[ \t]*[]=.]""")
        mentions = written.finditer(text, offset)
        for _, match in zip(range(repeats), mentions, strict=False):
            offset = match.end()
    return text.count("\n", 0, offset) + 1
