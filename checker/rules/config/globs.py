"""Globs of the config that match nothing, and so set nothing."""

from collections.abc import Iterator

from archline.canonical.base.wording import quote
from archline.checker.config.idle_globs import advice_for
from archline.checker.config.written_globs import written_globs
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Fix
from archline.checker.model.place import Place
from archline.checker.project.inputs import Inputs
from archline.checker.rules.matrix.unmatched import RULE_UNMATCHED
from archline.checker.rules.rule import Rule


def check(inputs: Inputs) -> Iterator[Finding]:
    """Only a run over everything looks, and a change to the config is one."""
    tree = inputs.project.tree
    file = inputs.project.config.file
    if not inputs.selection.is_whole or not tree.has(file):
        return
    for glob in written_globs(file, tree.read(file)):
        advice = advice_for(glob, tree)
        if advice is None:
            continue
        yield Finding(
            RULE_UNMATCHED,
            Place(file, glob.line),
            f"{quote(glob.text)} in {glob.setting} matches no file",
            subject=Subject(setting=glob.setting, pattern=glob.text),
            fix=Fix(advice),
            evidence={"setting": glob.setting, "pattern": glob.text},
        )


RULE: Rule = check
