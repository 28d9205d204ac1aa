"""Which outside package an imported name belongs to."""

from archline.checker.files.globs import id_matcher, is_glob
from archline.checker.languages.node_built_ins import NODE_BUILT_INS

# `node:fs` is `fs`, and Deno's `npm:express@5` is `express`.
_SCHEMES = ("node:", "npm:", "jsr:")


def is_part_of(name: str, package: str) -> bool:
    """`sqlalchemy.orm`, `rxjs/operators` and `serde::de` are each part of a package."""
    if is_glob(package):
        matches = id_matcher(package)
        return bool(matches(name) or matches(without_scheme(name)) or matches(_as_built_in(name)))
    name = without_scheme(name)
    package = without_scheme(package)
    return name == package or name.startswith(tuple(package + mark for mark in "./:@\\"))


def without_scheme(name: str) -> str:
    if name.startswith(_SCHEMES):
        return name.partition(":")[2]
    return name


def package_in(name: str, language: str | None) -> str:
    """`sqlalchemy` for `sqlalchemy.orm`. Where the name does not tell, as in Java, all of it."""
    name = without_scheme(name)
    if language == "python":
        return name.partition(".")[0]
    if language == "rust":
        return name.partition("::")[0]
    if language == "typescript" and name.startswith("@"):
        return "/".join(name.split("/")[:2])
    if language == "typescript" and "://" not in name:
        return name.partition("/")[0]
    if language is None:
        return name
    from archline.checker.languages.parsed_files import (
        support_for,  # a matrix alone needs no scanner
    )

    return support_for(language).package_in(name)


def _as_built_in(name: str) -> str:
    """`node:fs` for `fs`, so that `node:*` matches it. Any other name stays as it is."""
    if name.partition("/")[0] in NODE_BUILT_INS:
        return f"node:{name}"
    return name
