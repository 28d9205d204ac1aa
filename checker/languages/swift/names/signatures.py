"""Whether a call could be of a function, by the labels of its arguments."""

from collections.abc import Sequence

from archline.checker.languages.swift.facts import (
    OPTIONAL,
    TRAILING_CLOSURE,
    UNLABELLED,
    VARIADIC,
    Declaration,
)


def fits(declaration: Declaration, labels: Sequence[str] | None) -> bool:
    """`labels` is None where the name is not called."""
    if labels is None:
        # `tableView` by itself is a property, and not the delegate's `tableView(_:cellForRowAt:)`.
        return {UNLABELLED}.issuperset(declaration.labels)
    if declaration.kind == "function":
        return _takes(declaration.labels, labels)
    if declaration.kind == "value" and declaration.types:
        # It may hold a closure, whose arguments have no labels.
        return {UNLABELLED, TRAILING_CLOSURE}.issuperset(labels) or not declaration.owner
    return True


def _takes(parameters: Sequence[str], labels: Sequence[str]) -> bool:
    closures = labels.count(TRAILING_CLOSURE)
    arguments = [label for label in labels if label != TRAILING_CLOSURE]
    taken = 0
    for parameter in parameters:
        if taken < len(arguments) and arguments[taken] == parameter.rstrip(OPTIONAL + VARIADIC):
            taken += 1
            while parameter.endswith(VARIADIC) and arguments[taken : taken + 1] == [UNLABELLED]:
                taken += 1
        elif not parameter.endswith((OPTIONAL, VARIADIC)):
            # Closures after the brackets fill the last parameters.
            if not closures or taken < len(arguments):
                return False
            closures -= 1
    return taken == len(arguments)
