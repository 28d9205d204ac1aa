"""The `exports` and `imports` maps of a package.json."""

from collections.abc import Container, Mapping

from archline.checker.languages.support.manifests import as_table
from archline.checker.languages.typescript.patterns import best_entry

_FORBIDDEN_SEGMENTS = frozenset((".", "..", "node_modules"))


def exported(exports: object, subpath: str, conditions: Container[str]) -> list[str]:
    """The paths in a package that its `exports` gives for a subpath, best first."""
    entries = as_table(exports)
    if not any(key.startswith(".") for key in entries):
        entries = {".": exports}  # the short form, which has only the main entry
    return [path for path in mapped(entries, subpath, conditions) if path.startswith("./")]


def mapped(entries: Mapping[str, object], name: str, conditions: Container[str]) -> list[str]:
    """What a map gives for `name`, best first."""
    fit = best_entry(entries, name)
    if fit is None:
        return []
    paths = []
    for path in _alternatives(entries[fit.key], conditions):
        if "*" in fit.key:
            path = path.replace("*", fit.star)
        if not _leaves_the_package(path):
            paths.append(path)
    return paths


def _alternatives(entry: object, conditions: Container[str]) -> list[str]:
    """The strings in an entry's nested lists and conditions, best first.

    A bundler's own conditions are unknown, so those that do not hold follow as a last resort.
    """
    found = []
    # A stack. With each value goes whether a null there lets the search go on.
    pending = [(entry, False)]
    last_resorts: list[object] = []
    while pending or last_resorts:
        if not pending:
            pending.append((last_resorts.pop(0), True))
        value, is_optional = pending.pop()
        if isinstance(value, str):
            found.append(value)
        elif isinstance(value, list) and value:  # an empty one forbids, as null does
            for item in reversed(value):
                pending.append((item, True))
        elif isinstance(value, dict):
            holding = []
            for condition, inner in value.items():
                if condition == "default" or condition in conditions:
                    holding.append((inner, is_optional))
                else:
                    last_resorts.append(inner)
            pending += reversed(holding)
        elif not is_optional:
            break
    return found


def _leaves_the_package(path: str) -> bool:
    if path.startswith("./"):
        segments = path.removeprefix("./").split("/")
        return not _FORBIDDEN_SEGMENTS.isdisjoint(segments)
    return path.startswith(("../", "/"))
