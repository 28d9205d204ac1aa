"""Planning a move: all that must change in a project, and what that does to its findings."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from archline.checker.debt.identity import Identity, identities_of
from archline.checker.files.overlay import OverlayTree
from archline.checker.model.findings import Finding
from archline.checker.project.project import Project
from archline.checker.refactor.moving.code import moved_code
from archline.checker.refactor.moving.diagrams import moved_diagrams
from archline.checker.refactor.moving.mentions import Mention, mentions_left
from archline.checker.refactor.moving.move import Move
from archline.checker.refactor.moving.rules import moved_identity, moved_rules


class MovePlan(NamedTuple):
    move: Move
    edited: dict[str, bytes]  # by the old path
    created: dict[str, bytes]
    to_check: list[str]  # words for each caution, and each rule that could not follow
    mentions: list[Mention]
    paid: list[Finding]
    caused: list[Finding]


def plan_move(
    project: Project,
    source: str,
    destination: str,
    findings_in: Callable[[Project], Sequence[Finding]],
) -> MovePlan:
    """Raises `CannotMove`, and `BaselineError`."""
    move = Move(source, destination, project.scanner, lambda tree: project.at(tree).scanner)
    code = moved_code(move)

    def with_edits(edited: dict[str, bytes]) -> Project:
        written = {move.new_path(path): data for path, data in edited.items()}
        return project.at(OverlayTree(code.tree, written))

    edited = moved_diagrams(move, project)
    rules = moved_rules(move, project, with_edits(edited))
    edited |= rules.edited
    after = with_edits(edited)

    old = findings_in(project)
    new = findings_in(after)
    old_identities = [moved_identity(identity, move) for identity in identities_of(old)]
    new_identities = identities_of(new)
    return MovePlan(
        move,
        edited=code.edited | edited,
        created=code.created,
        to_check=code.cautions + rules.by_hand,
        mentions=list(mentions_left(move, after.scanner)),
        paid=_without(new_identities, old, old_identities),
        caused=_without(old_identities, new, new_identities),
    )


def _without(
    others: list[Identity], findings: Sequence[Finding], identities: list[Identity]
) -> list[Finding]:
    """The findings that `others` lack, or that have a part which those lack, or a higher amount."""
    parts: dict[object, set[str]] = {}
    amounts: dict[object, int] = {}
    for other in others:
        amounts[other.key] = max(other.amount, amounts.get(other.key, 0))
        parts.setdefault(other.key, set()).update(other.parts)
    left = []
    for finding, identity in zip(findings, identities, strict=True):
        key = identity.key
        if key not in parts or not identity.parts <= parts[key] or identity.amount > amounts[key]:
            left.append(finding)
    return left
