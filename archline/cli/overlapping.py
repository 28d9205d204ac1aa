"""Telling of boxes that overlap, which a writer who never looks at the picture would not see."""

from itertools import islice

from archline.app.session import Session
from archline.canonical.base.wording import shell_word
from archline.checker.model.diagram import Diagram
from archline.checker.pictures.overlaps import overlaps_in
from archline.cli.console import tell

_MOST_TOLD = 3


def tell_of_overlaps(session: Session, diagram: Diagram) -> None:
    overlaps = list(islice(overlaps_in(diagram), _MOST_TOLD))
    if overlaps:
        word = shell_word(session.workspace.name_in_hint(diagram.file))
        tell(f"{diagram.file}: {', and '.join(overlaps)}.")
        tell(
            f"Drag them apart, remove their x and y and tidy, or run `archline tidy --all {word}`."
        )
