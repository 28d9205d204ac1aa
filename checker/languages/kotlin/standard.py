"""Kotlin's standard library, and the JDK's."""

from archline.checker.languages.standard import is_standard_in
from archline.checker.languages.support.names.dotted_names import is_within


def is_standard(name: str) -> bool:
    """`kotlin.test` and all of `kotlinx` are libraries that a build has to ask for."""
    if is_within(name, "kotlin"):
        return not is_within(name, "kotlin.test")
    return is_standard_in("java", name)
