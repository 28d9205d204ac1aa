"""Making edits in a file's bytes, so that all else stays: its encoding, BOM and line ends."""

from collections.abc import Iterable, Sequence

from archline.checker.languages.api import KEEP_BAD_BYTES
from archline.checker.refactor.matrix_text import encoding_of
from archline.checker.refactor.moving.move import CannotMove, Edit, Move

_BOM = "\ufeff"


def edited_bytes(move: Move, path: str, edits: Iterable[Edit]) -> bytes:
    in_order = sorted(dict.fromkeys(edits), key=lambda edit: edit.span)
    data = move.tree.read(path)
    encoding = encoding_of(data)
    stored = data.decode(encoding, KEEP_BAD_BYTES)
    bom = _BOM if stored.startswith(_BOM) else ""
    stored = stored.removeprefix(bom)

    text = move.text(path)
    wanted = _with_edits(path, text, in_order)
    for edit in reversed(in_order):
        place = edit.span.within(stored)
        line_end = _line_end_near(stored, place.stop)
        stored = stored[: place.start] + edit.text.replace("\n", line_end) + stored[place.stop :]
    edited = (bom + stored).encode(encoding, KEEP_BAD_BYTES)
    if move.decoded(path, edited) != wanted:
        raise CannotMove.at(path, 1, "its encoding cannot be kept; save the file as UTF-8")
    return edited


def _line_end_near(text: str, offset: int) -> str:
    """That of the line, or if that is the last and has none, of the line before."""
    end = text.find("\n", offset)
    if end == -1:
        end = text.rfind("\n")
    if text.endswith("\r", 0, max(end, 0)):
        return "\r\n"
    return "\n"


def _with_edits(path: str, text: str, edits: Sequence[Edit]) -> str:
    pieces = []
    done = 0
    for edit in edits:
        if edit.span.start < done:
            line = text.count("\n", 0, edit.span.start) + 1
            raise CannotMove.at(path, line, "one name would have to change in two ways")
        pieces += [text[done : edit.span.start], edit.text]
        done = edit.span.end
    return "".join(pieces) + text[done:]
