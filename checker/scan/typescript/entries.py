"""The `exports` and `imports` maps of a package.json."""

from collections.abc import Container, Mapping

from archline.checker.scan.typescript.files import best_pattern


def exported(exports: object, subpath: str, conditions: Container[str] | None) -> list[str]:
    if not (isinstance(exports, dict) and any(key.startswith(".") for key in exports)):
        exports = {".": exports}
    return [target for target in mapped(exports, subpath, conditions) if target.startswith("./")]


def mapped(
    entries: Mapping[str, object], name: str, conditions: Container[str] | None
) -> list[str]:
    """The targets for `name`, best first. With `conditions` of None, every condition holds."""
    fit = best_pattern(entries, name)
    if fit is None:
        return []
    key, star = fit
    targets = []
    pending = [(entries[key], False)]
    while pending:
        value, in_array = pending.pop()
        if isinstance(value, str):
            targets.append(value.replace("*", star) if "*" in key else value)
        elif isinstance(value, list):
            pending += [(item, True) for item in reversed(value)]
        elif isinstance(value, dict):
            held = [k for k in value if conditions is None or k == "default" or k in conditions]
            pending += [(value[condition], in_array) for condition in reversed(held)]
        elif not in_array:  # null shuts the door, except among an array's alternatives
            break
    return targets
