"""What a module's name says by itself."""

import re

from archline.checker.languages.node_built_ins import NODE_BUILT_INS

_NEVER_A_PACKAGE = ("@/", "@@/", "~/", "~~/", "#", "$")
_OF_SVELTEKIT = ("$app/", "$env/", "$service-worker")
_REGISTRIES = ("npm:", "jsr:")
_QUERY = r"(?s)(?<=.)[?#].*"


def split_name(name: str) -> tuple[str, str]:
    """The package, and the subpath as `exports` spells it."""
    parts = name.split("/")
    length = 2 if name.startswith("@") else 1
    return "/".join(parts[:length]), "/".join([".", *parts[length:]])


def is_relative(name: str) -> bool:
    first, _, _ = name.partition("/")
    return first in (".", "..")


def has_scheme(name: str) -> bool:
    """Whether a name is a URL, or has a prefix such as `node:`."""
    first, _, _ = name.partition("/")
    return ":" in first


def is_built_in(package: str) -> bool:
    return package in NODE_BUILT_INS


def can_only_be_alias(name: str) -> bool:
    """Whether npm allows no package of that name, and no framework is known to supply it."""
    return name.startswith(_NEVER_A_PACKAGE) and not name.startswith(_OF_SVELTEKIT)


def without_registry(name: str) -> str:
    """`a/b` for `npm:a@1/b` and `jsr:a/b`. Any other name stays as it is."""
    if not name.startswith(_REGISTRIES):
        return name
    _, _, rest = name.partition(":")
    package, subpath = split_name(rest.lstrip("/"))
    unversioned, _, _ = package[1:].partition("@")
    return package[:1] + unversioned + subpath.removeprefix(".")


def without_bundler_syntax(name: str) -> str:
    """A name without the loaders that a bundler allows before it, and the query after it."""
    if has_scheme(name):
        return name
    _, _, after_loaders = name.rpartition("!")
    return re.sub(_QUERY, "", after_loaders) or name
