"""The path globs of a config, as and where the user wrote them."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any, Literal, NamedTuple

from archline.canonical.base.errors import JsonPath
from archline.checker.config.reader import settings_in
from archline.checker.config.toml_text import lines_of_strings
from archline.checker.languages.zones import JUDGED

# "checks": it has files checked, or checked more strictly, so a miss lets them pass.
# "exempts": it spares files some check. "folder": it is no glob, but one folder to search.
Purpose = Literal["checks", "exempts", "folder"]


class WrittenGlob(NamedTuple):
    text: str
    setting: str  # such as `include` or `zones.test`
    purpose: Purpose
    position: int  # in its list
    lines: Callable[[], list[int]]  # of that list's globs, which takes a pass over the file

    @property
    def line(self) -> int:
        return self.lines()[self.position]


class _GlobList(NamedTuple):
    path: JsonPath
    globs: list[str]
    purpose: Purpose


def written_globs(name: str, data: bytes) -> Iterator[WrittenGlob]:
    """Those of a config file that has been found sound."""
    settings = settings_in(name, data)
    if settings is None:
        return
    for path, globs, purpose in _lists(settings.table):
        setting = ".".join(step for step in path if isinstance(step, str))
        lines = cache(partial(lines_of_strings, settings.text, (*settings.start, *path), globs))
        for position, glob in enumerate(globs):
            yield WrittenGlob(glob, setting, purpose, position, lines)


def _lists(table: dict[str, Any]) -> Iterator[_GlobList]:
    yield _GlobList(("include",), table.get("include", []), "checks")
    yield _GlobList(("exclude",), table.get("exclude", []), "exempts")
    for key in ("includeDirs", "pythonPath"):
        yield _GlobList((key,), table.get(key, []), "folder")
    for zone, globs in table.get("zones", {}).items():
        yield _GlobList(("zones", zone), globs, _purpose(is_strict=zone in JUDGED))
    review = table.get("review", {})
    for key in ("references", "decisions"):
        yield _GlobList(("review", key), review.get(key, []), "checks")
    for position, block in enumerate(review.get("question", [])):
        yield _GlobList(("review", "question", position, "paths"), block.get("paths", []), "checks")
    for position, block in enumerate(table.get("override", [])):
        is_strict = "matrix" in block or "error" in block.get("severity", {}).values()
        yield _GlobList(("override", position, "paths"), block["paths"], _purpose(is_strict))


def _purpose(is_strict: bool) -> Purpose:
    if is_strict:
        return "checks"
    return "exempts"
