"""Scala's standard library, and the JDK's."""

from collections.abc import Iterable

from archline.checker.languages.standard import is_standard_in
from archline.checker.languages.support.names.dotted_names import is_within

# These share the package `scala`, but a build has to ask for them.
_LIBRARIES = """async collection.compat collection.parallel meta quoted.staging reflect.api
    reflect.internal reflect.macros reflect.runtime scalajs scalanative swing tools util.parsing
    xml""".split()
_INSIDE = {
    "scala": """annotation beans caps collection compat compiletime concurrent deriving jdk language
        math quoted ref reflect runtime sys util""".split(),
    "scala.collection": ["concurrent", "generic", "immutable", "mutable"],
    "scala.concurrent": ["duration"],
    "scala.util": ["control", "hashing", "matching"],
}


def is_standard(name: str) -> bool:
    if is_within(name, "scala"):
        return not any(is_within(name, f"scala.{library}") for library in _LIBRARIES)
    return is_standard_in("java", name)


def with_implied_package(name: str, opened: Iterable[str]) -> str:
    """`scala.util.Try` for `util.Try`. Every file has `scala` open, besides those of `opened`."""
    head, _, rest = name.partition(".")
    if head == "io" and rest.startswith(("Source", "StdIn", "Codec", "BufferedSource")):
        return f"scala.{name}"
    if not any(head in words for words in _INSIDE.values()):
        return name
    for package in [*opened, "scala"]:
        if head in _INSIDE.get(package, ()):
            return f"{package}.{name}"
    return name
