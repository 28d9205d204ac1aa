"""Drawing one version of a diagram after another, with its boxes staying where they were."""

import threading
from collections.abc import Collection, Sequence

from archline.app.editor.positions import Positions
from archline.app.pictures.composing import Assessment, Earlier, Picture, View, compose
from archline.canonical.base.errors import MissingExtra
from archline.canonical.graph.document import Document
from archline.canonical.graph.edits import EditRefused
from archline.checker.model.diagram import Diagram
from archline.checker.pictures.layout.tidying import tidy_document

_ROUGH = (
    "Nodes with no stored position are placed roughly. A layered layout needs the `draw` extra; "
    f"{MissingExtra.advice('draw', hook=False)}."
)


class Drawer:
    """Any thread may call these."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._positions = Positions()
        self._is_rough = False

    def draw(
        self, diagram: Diagram, assessment: Assessment, view: View, earlier: Earlier | None
    ) -> tuple[Picture, list[str]]:
        """The picture, and any notice that goes with it."""
        with self._lock:
            known = self._positions.fitting(diagram.document, diagram.graph)
            try:
                picture = compose(diagram, assessment, view, earlier, known)
            except MissingExtra:
                picture = compose(diagram, assessment, view, earlier, known, rough=True)
                self._is_rough = True
            unstored = picture.unstored
            self._positions.note(diagram.document, diagram.graph, known | unstored)
        if self._is_rough and unstored:
            return picture, [_ROUGH]
        return picture, []

    def tidy(self, document: Document, layers: Sequence[Collection[str]], *, afresh: bool) -> None:
        """Unless it is `afresh`, it stores the positions that are on show."""
        with self._lock:
            if not afresh:
                self._positions.store_in(document)
            try:
                tidy_document(document, layers, afresh=afresh)
            except MissingExtra as error:
                raise EditRefused(str(error)) from None
