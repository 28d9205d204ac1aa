"""Which write or save first put a piece of work into the file, before any commit held it."""

from collections.abc import Sequence
from itertools import pairwise

from archline.canonical.graph.alignment import align
from archline.canonical.stale.fields import Field, agree_on
from archline.canonical.stale.revisions import Revision


def makers_of(revision: Revision, fields: Sequence[Field]) -> list[Revision]:
    """The revisions that gave these fields the values that they have in `revision`.

    For a commit they are its steps, as far as the journal has those, and otherwise itself.
    """
    steps = _ends_of_runs(revision.steps())
    documents = [step.document for step in steps if step.document is not None]
    if revision.document is None or len(documents) < len(steps):
        return [revision]
    result, *states = align(revision.document, *documents)

    makers: dict[Field, Revision] = dict.fromkeys(fields, revision)
    for step, (before, after) in zip(steps[1:], pairwise(states), strict=True):
        for field in fields:
            if agree_on(field, after, result) and not agree_on(field, before, after):
                makers[field] = step
    return list(dict.fromkeys(makers.values()))


def _ends_of_runs(steps: Sequence[Revision]) -> list[Revision]:
    """The steps, with only the last of each run of writes. The others need not be parsed."""
    kept: list[Revision] = []
    for step in steps:
        if kept and kept[-1].origin.kind == step.origin.kind == "write":
            kept.pop()
        kept.append(step)
    return kept
