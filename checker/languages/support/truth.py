"""Conditions of which only a part is known. None stands for a value that is unknown."""

from collections.abc import Collection

Truth = bool | None


def all_of(values: Collection[Truth]) -> Truth:
    if False in values:
        return False
    if None in values:
        return None
    return True


def any_of(values: Collection[Truth]) -> Truth:
    if True in values:
        return True
    if None in values:
        return None
    return False


def negated(value: Truth) -> Truth:
    if value is None:
        return None
    return not value
