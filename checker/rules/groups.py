"""Finding the rules that have anything to look at in a run. The others are never imported."""

from collections.abc import Callable, Iterator

from archline.canonical.base.registry import Registry
from archline.checker.project.inputs import Inputs
from archline.checker.rules.rule import Rule

_Condition = Callable[[Inputs], object]


def _always(inputs: Inputs) -> bool:
    return True


def _has_more_than_patterns(inputs: Inputs) -> bool:
    return any(not matrix.is_simple for matrix in inputs.matrices_in_use)


# The folders of rules, each with what a run must have for its rules to apply.
GROUPS: dict[str, _Condition] = {
    "form": _always,
    "drawing": lambda inputs: inputs.drawings,
    "binding": lambda inputs: inputs.diagrams,
    "matrix": lambda inputs: inputs.matrix_paths or _has_more_than_patterns(inputs),
    "code": lambda inputs: inputs.has_code,
    "comments": lambda inputs: inputs.has_code and inputs.files_with_ignores,
    "change": lambda inputs: inputs.change,
    "config": lambda inputs: inputs.selection.is_whole and inputs.project.config.file,
}
# A rule needs no line here. These few are idle at most commits, and importing them would slow the
# row "hook, that graph staged".
_IDLE_WITHOUT: dict[str, _Condition] = {
    "form.no_diagrams": lambda inputs: inputs.selection.needs_diagram,
    "drawing.levels": lambda inputs: inputs.levels,
    "drawing.detached": lambda inputs: inputs.levels,
    "binding.kinds": lambda inputs: any(each.units for each in inputs.diagrams),
    "binding.picture": lambda inputs: any(
        "picture" in each.diagram.settings for each in inputs.diagrams
    ),
    "binding.tables": lambda inputs: any(each.diagram.has_tables for each in inputs.diagrams),
    "matrix.unmatched": lambda inputs: inputs.selection.matrices,
    "matrix.idle": lambda inputs: inputs.selection.matrices and _has_more_than_patterns(inputs),
    "matrix.unused": _has_more_than_patterns,
    "code.file_rules": _has_more_than_patterns,
    "code.path_layers": lambda inputs: inputs.selection.boundaries,
    "change.stale": lambda inputs: inputs.change and inputs.change.stale_files,
}


def rules_in(group: str) -> Registry[Rule]:
    return Registry(f"{__package__}.{group}", "RULE")


def rules_for(inputs: Inputs) -> Iterator[Rule]:
    for group, applies in GROUPS.items():
        if not applies(inputs):
            continue
        rules = rules_in(group)
        for name in rules:
            has_work = _IDLE_WITHOUT.get(f"{group}.{name}", _always)
            if has_work(inputs):
                yield rules[name]
