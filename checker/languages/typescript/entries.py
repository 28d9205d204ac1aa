"""The `exports` and `imports` maps of a package.json."""

from collections.abc import Container, Mapping

from archline.checker.languages.typescript.files import fitting_patterns

_FORBIDDEN_SEGMENTS = frozenset((".", "..", "node_modules"))


def exported(exports: object, subpath: str, conditions: Container[str]) -> list[str]:
    if not (isinstance(exports, dict) and any(key.startswith(".") for key in exports)):
        exports = {".": exports}
    return [target for target in mapped(exports, subpath, conditions) if target.startswith("./")]


def mapped(entries: Mapping[str, object], name: str, conditions: Container[str]) -> list[str]:
    """The targets for `name`, best first.

    A bundler's own conditions are unknown, so those that do not hold follow as a last resort.
    """
    fit = _best_entry(entries, name)
    if fit is None:
        return []
    key, star = fit
    targets = []
    # With each value goes whether a null there leaves the search to go on.
    pending = [(entries[key], False)]
    last_resorts: list[tuple[object, bool]] = []
    while pending or last_resorts:
        value, optional = pending.pop() if pending else last_resorts.pop(0)
        if isinstance(value, str):
            targets.append(value.replace("*", star) if "*" in key else value)
        elif isinstance(value, list) and value:  # an empty one forbids, as null does
            pending += [(item, True) for item in reversed(value)]
        elif isinstance(value, dict):
            held = {k: v for k, v in value.items() if k == "default" or k in conditions}
            pending += [(inner, optional) for inner in reversed(held.values())]
            last_resorts += [(inner, True) for k, inner in value.items() if k not in held]
        elif not optional:
            break
    return [target for target in targets if not _leaves_the_package(target)]


def _best_entry(entries: Mapping[str, object], name: str) -> tuple[str, str] | None:
    """Unlike in a tsconfig, a `*` is never empty, and the longer key breaks a tie."""
    if name in entries:
        return name, ""
    fitting = (fit for fit in fitting_patterns(entries, name) if fit[1])
    return max(fitting, key=lambda fit: (fit[0].index("*"), len(fit[0])), default=None)


def _leaves_the_package(target: str) -> bool:
    if target.startswith("./"):
        return not _FORBIDDEN_SEGMENTS.isdisjoint(target.split("/")[1:])
    return target.startswith(("../", "/"))
