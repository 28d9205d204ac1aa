"""Putting the extras into their zones, in the text of a config."""

import json
import re
from collections.abc import Mapping, Sequence

from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.line_ends import line_end_of, with_line_end
from archline.checker.config.model import SHARED_FILE
from archline.checker.languages.support.manifests import parse_toml
from archline.checker.refactor.drafting.extras import Extra

_COMMENT = "# Not judged, so not drawn. Take a path out to hold its code to the diagram.\n"
_LONGEST_LINE = 100


def zones_table(file: str, extras: Sequence[Extra]) -> str:
    """The table for a config that has no zones yet."""
    lines = [_zone_line(zone, paths) for zone, paths in _by_zone(extras).items()]
    return f"[{'.'.join(_keys_in(file))}]\n{_COMMENT}{''.join(lines)}"


def with_zones(file: str, data: bytes, extras: Sequence[Extra]) -> bytes | None:
    """The config's bytes with the extras added and nothing lost, or None if they have no place."""
    header = re.escape(f"[{'.'.join(_keys_in(file))}]".encode())
    found = re.search(rb"(?m)^(?:\xef\xbb\xbf)?[ \t]*" + header + rb".*\n", data)
    line_end = line_end_of(data)
    if found:
        table = data[found.end() :]
        for zone, paths in _by_zone(extras).items():
            table = _with_paths(table, zone, paths, line_end)
        edited = data[: found.end()] + table
    else:
        text = zones_table(file, extras)
        if data:
            text = "\n" + text
        if data and not data.endswith(b"\n"):
            text = "\n" + text
        edited = data + with_line_end(_encoded(text), line_end)
    if _only_adds(file, data, edited, extras):
        return edited
    return None


def _with_paths(table: bytes, zone: str, paths: Sequence[str], line_end: bytes) -> bytes:
    found = re.search(rb"(?m)^[ \t]*%b[ \t]*=[ \t]*\[" % zone.encode(), table)
    if found is None:
        return with_line_end(_encoded(_zone_line(zone, paths)), line_end) + table
    added = "".join(f"{_string(path)}, " for path in paths)
    return table[: found.end()] + _encoded(added) + table[found.end() :]


def _only_adds(file: str, before: bytes, after: bytes, extras: Sequence[Extra]) -> bool:
    """TOML can spell a table in many ways, so a parser has the last word on the edit."""
    try:
        wanted = parse_toml(before)
        edited = parse_toml(after)
    except InvalidInput:
        return False
    zones = wanted
    for key in _keys_in(file):
        zones = zones.setdefault(key, {})
    for zone, paths in _by_zone(extras).items():
        zones[zone] = [*paths, *zones.get(zone, ())]
    return edited == wanted


def _keys_in(file: str) -> list[str]:
    if file == SHARED_FILE:
        return ["tool", "archline", "zones"]
    return ["zones"]


def _by_zone(extras: Sequence[Extra]) -> Mapping[str, list[str]]:
    paths: dict[str, list[str]] = {}
    for extra in sorted(extras):
        paths.setdefault(extra.zone, []).append(extra.path)
    return paths


def _zone_line(zone: str, paths: Sequence[str]) -> str:
    strings = list(map(_string, paths))
    line = f"{zone} = [{', '.join(strings)}]\n"
    if len(line) <= _LONGEST_LINE:
        return line
    items = "".join(f"  {string},\n" for string in strings)
    return f"{zone} = [\n{items}]\n"


def _string(path: str) -> str:
    return json.dumps(path, ensure_ascii=False)


def _encoded(text: str) -> bytes:
    """A path that is not UTF-8 stays so, and the parser then refuses the edit."""
    return text.encode(errors="surrogateescape")
