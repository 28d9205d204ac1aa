"""Limits that need the code, on nodes that only a drawing has."""

from collections.abc import Iterator
from functools import cache

from archline.canonical.base.wording import quote
from archline.checker.matrix.model import FAN_KEYS, SIZE_KEYS, Entry, Matrix
from archline.checker.matrix.nodes import NodeFinder
from archline.checker.matrix.on_files.file_imports import zones_of
from archline.checker.matrix.selectors import NODE_KINDS
from archline.checker.model.findings import Finding
from archline.checker.project.project import Project
from archline.checker.rules.matrix.unmatched import finding_of_entry


def unjudged_limits(matrix: Matrix, project: Project) -> Iterator[Finding]:
    """One for each selector in such a rule's source whose nodes are in no diagram that is held."""
    finder_of = cache(NodeFinder)
    for rule in matrix.rules:
        keys = _keys_that_need_code(rule)
        if not keys or not rule.names_nodes:
            continue
        diagrams = project.matrices.governed_diagrams(matrix.file)
        for use in rule.uses:
            if use.key != "source" or use.is_left_out or use.selector.kind not in NODE_KINDS:
                continue
            having = [each for each in diagrams if finder_of(each.graph).has_node_of(use.selector)]
            if having and not any(each.reconciles for each in having):
                pattern = str(use.selector)
                message = (
                    f"{' and '.join(keys)} of {rule} cannot be judged for {quote(pattern)}, "
                    f"as {having[0].name} is not held to the code"
                )
                advice = 'give the diagram "reconcile", or choose the files by "path"'
                yield finding_of_entry(rule, pattern, use.place, message, advice)


def _keys_that_need_code(rule: Entry) -> list[str]:
    keys = SIZE_KEYS
    if not _can_count_edges(rule):
        keys += FAN_KEYS
    return [key for key in keys if key in rule.values]


def _can_count_edges(rule: Entry) -> bool:
    """An edge stands for ordinary imports in production code, of no file in particular."""
    values = rule.values
    if rule.names_files or "named" in values or "production" not in zones_of(rule):
        return False
    return "only" not in (values.get("typeOnly"), values.get("deferred"))
