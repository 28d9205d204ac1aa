"""A run that found nothing to check."""

from collections.abc import Iterator

from archline.checker.model.codes import Code
from archline.checker.model.examples import TWO_NODES
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Fix
from archline.checker.model.place import NOWHERE
from archline.checker.project.inputs import Inputs
from archline.checker.rules.rule import Rule

NO_DIAGRAMS = Code(
    "UML031_NO_DIAGRAMS",
    "error",
    category="form",
    recordable=False,
    meaning="There was no diagram to check.",
    why="A check that looked at nothing must not pass: a wrong folder or too wide an exclude "
    "would go unnoticed.",
    fix="Check the paths given, `include` and `exclude` in the config, and .gitignore.",
    bad=TWO_NODES + '# archline.toml\nexclude = ["*.json"]\n',
    good=TWO_NODES + '# archline.toml\nexclude = ["vendor"]\n',
)


def check(inputs: Inputs) -> Iterator[Finding]:
    if not inputs.selection.needs_diagram:
        return
    if not inputs.files:
        yield no_diagrams("check the paths, .gitignore and the config")
    elif all(file.is_only_listed for file in inputs.files):
        yield no_diagrams(
            "each one that was found is skipped; "
            "a PlantUML or Mermaid diagram in a page needs an `archline:` comment"
        )


def no_diagrams(advice: str) -> Finding:
    message = "found no diagram to check"
    return Finding(NO_DIAGRAMS, NOWHERE, message, subject=Subject(), fix=Fix(advice), evidence={})


RULE: Rule = check
