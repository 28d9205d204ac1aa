"""The folders of rules, and when each has anything to look at. The others are never imported."""

from collections.abc import Callable, Iterator

from archline.canonical.base.registry import Registry
from archline.checker.project.inputs import Inputs
from archline.checker.rules.rule import Rule


def _has_code(inputs: Inputs) -> bool:
    return inputs.selection.boundaries or any(each.imports for each in inputs.diagrams)


GROUPS: dict[str, Callable[[Inputs], bool]] = {
    "form": lambda inputs: True,
    "drawing": lambda inputs: len(inputs.drawings) > 0,
    "binding": lambda inputs: len(inputs.diagrams) > 0,
    "matrix": lambda inputs: len(inputs.matrix_paths) > 0,
    "code": _has_code,
    "change": lambda inputs: inputs.change is not None,
}


def rules_in(group: str) -> Registry[Rule]:
    return Registry(f"{__package__}.{group}", "RULE")


def rules_for(inputs: Inputs) -> Iterator[Rule]:
    for group, applies in GROUPS.items():
        if applies(inputs):
            yield from rules_in(group).values()
