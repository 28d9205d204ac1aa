"""Rules whose selectors all match, and that still cannot refuse what they seem to."""

from collections.abc import Iterator

from archline.canonical.base.wording import quote
from archline.checker.matrix.finder import Finder
from archline.checker.matrix.model import Entry, Matrix
from archline.checker.matrix.selectors import NODE_KINDS, PATH_KINDS
from archline.checker.model.findings import Finding
from archline.checker.project.inputs import Inputs
from archline.checker.project.project import Project
from archline.checker.rules.matrix._unjudged_limits import unjudged_limits
from archline.checker.rules.matrix.unmatched import finding_of_entry
from archline.checker.rules.rule import Rule

_KEYS_OF_IMPORTERS = ("source", "layers", "members")


def check(inputs: Inputs) -> Iterator[Finding]:
    project = inputs.project
    for matrix in filter(None, map(project.matrices.get, inputs.selection.matrices)):
        yield from unjudged_limits(matrix, project)
        rules = [rule for rule in matrix.entries if rule.names_files]
        if not rules:
            continue
        files = project.tree_names.finder_for(matrix)
        for rule in rules:
            if rule.names_nodes:
                yield from _judges_no_code(rule, matrix, project)
                continue
            yield from _has_only_packages(rule)
            yield from _hidden_layers(rule, files)
            yield from _has_no_siblings(rule, files)


def _judges_no_code(rule: Entry, matrix: Matrix, project: Project) -> Iterator[Finding]:
    """One that starts at paths is meant for the code. A node in it ties it to a diagram."""
    importers = [use for use in rule.uses if use.key in _KEYS_OF_IMPORTERS]
    nodes = [use for use in rule.uses if use.selector.kind in NODE_KINDS]
    if not nodes or not any(use.selector.kind in PATH_KINDS for use in importers):
        return
    if not any(each.reconciles for each in project.matrices.governed_diagrams(matrix.file)):
        message = (
            f"{rule} judges no code: it names the node {quote(str(nodes[0].selector))}, "
            "and no diagram under this matrix is held to the code"
        )
        advice = 'give its nodes a rule of their own, or give the diagram "reconcile"'
        yield finding_of_entry(rule, None, nodes[0].place, message, advice)


def _has_only_packages(rule: Entry) -> Iterator[Finding]:
    if rule.sources and not any(each.kind in PATH_KINDS for each in rule.sources):
        message = f"the source of {rule} has no file, and a package's own imports are not read"
        advice = 'choose the importers by "path"'
        yield finding_of_entry(rule, None, rule.place("source"), message, advice)


def _hidden_layers(rule: Entry, files: Finder) -> Iterator[Finding]:
    if any(use.selector.placeholders for use in rule.uses if use.key == "layers"):
        return  # each stack has its own
    higher: set[int] = set()
    for position in range(len(rule.values.get("layers", ()))):
        selectors = rule.selectors("layers", position)
        members = files.all_matches(selectors)
        is_by_path = all(each.kind in PATH_KINDS for each in selectors)
        if is_by_path and members and members <= higher:
            pattern = str(selectors[0])
            message = f"all that {quote(pattern)} matches is in a higher layer of {rule}"
            advice = 'a file is in the first layer that has it, so give that one a "not"'
            yield finding_of_entry(rule, pattern, rule.place("layers", position), message, advice)
        higher |= members


def _has_no_siblings(rule: Entry, files: Finder) -> Iterator[Finding]:
    if rule.values.get("acyclic") != "siblings":
        return
    parts: dict[int, str] = {}
    for captures, sources in files.groups(rule.sources):
        parts.update(files.parts(sources, captures, whole=True))
    if len(parts) > 1 and all(files.names[item] == part for item, part in parts.items()):
        message = f"each part of the source of {rule} is one file, so none has children"
        advice = "name the folder that holds them"
        yield finding_of_entry(rule, None, rule.place("source"), message, advice)


RULE: Rule = check
