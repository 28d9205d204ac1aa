"""What the configs that come with dependency-cruiser ask for."""

from copy import deepcopy
from typing import Any

from archline.checker.model.place import Place
from archline.checker.peers.dependency_cruiser.values import Table

_FOLDER = "dependency-cruiser/configs/"
_SEVERITY_OF_PRESET = {
    "recommended": None,  # each rule has its own
    "recommended-strict": "error",
    "recommended-warn-only": "warn",
}
_READ_BY_TOOLS = [
    r"(^|/)\.[^/]+\.([cm]?js|ts|json)$",
    r"(^|/)(babel|webpack)\.config\.([cm]?js|ts|json)$",
    r"(^|/)tsconfig\.json$",
    r"\.d\.[cm]?ts$",
]
# By the name of the file in `rules/`.
_RULES: dict[str, dict[str, Any]] = {
    "no-orphans": {
        "severity": "warn",
        "comment": "A file that imports nothing, and that nothing imports, is probably dead.",
        "from": {"orphan": True, "pathNot": _READ_BY_TOOLS},
    },
    "no-circular": {
        "severity": "error",
        "comment": "Files in a cycle cannot be loaded, tested or understood apart.",
        "to": {"circular": True},
    },
    "no-deprecated-core": {
        "severity": "error",
        "comment": "Node has deprecated this built-in module.",
        "to": {
            "dependencyTypes": ["core"],
            "path": "^(_linklist|_stream_wrap|constants|domain|punycode|sys)$",
        },
    },
    "no-duplicate-dependency-types": {
        "name": "no-duplicate-dep-types",
        "severity": "warn",
        "to": {"moreThanOneDependencyType": True, "dependencyTypesNot": ["type-only"]},
    },
    "no-non-package-json": {
        "severity": "error",
        "to": {"dependencyTypes": ["npm-no-pkg", "npm-unknown"]},
    },
    "not-to-deprecated": {"severity": "warn", "to": {"dependencyTypes": ["deprecated"]}},
    "not-to-unresolvable": {
        "severity": "error",
        "comment": "An import must lead to a file.",
        "to": {"couldNotResolve": True},
    },
}


def preset(specifier: str, place: Place) -> Table | None:
    """The config or the single rule that a name stands for, as if it were written at `place`."""
    _, found, name = specifier.partition(_FOLDER)
    if not found:
        return None
    name = name.removesuffix(".cjs").removesuffix(".js")
    if name.removeprefix("rules/") in _RULES:
        return _rule(name.removeprefix("rules/"), place)
    if name not in _SEVERITY_OF_PRESET:
        return None
    rules = [_rule(rule, place) for rule in _RULES]
    for rule in rules:
        rule["severity"] = _SEVERITY_OF_PRESET[name] or rule["severity"]
    options = Table(place, {"doNotFollow": {"path": "node_modules"}})
    return Table(place, {"forbidden": rules, "options": options})


def _rule(name: str, place: Place) -> Table:
    return Table(place, {"name": name, "from": {}, "to": {}, **deepcopy(_RULES[name])})
