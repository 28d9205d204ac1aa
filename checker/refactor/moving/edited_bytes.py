"""Making edits in a file's bytes, so that all else stays: its encoding, BOM and line ends."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence

from archline.checker.languages.api import KEEP_BAD_BYTES, Span
from archline.checker.refactor.matrix_text import encoding_of
from archline.checker.refactor.moving.move import CannotMove, Edit, Move

_BOM = "\ufeff"
_FOR_A_BAD_BYTE = "\ufffd"  # in a name that a reader has given
_ENCODING_IS_LOST = "its encoding cannot be kept; save the file as UTF-8"


def edited_bytes(move: Move, path: str, edits: Iterable[Edit]) -> bytes:
    in_order = sorted(dict.fromkeys(edits), key=lambda edit: edit.span)
    text = move.text(path)
    _require_sound_edits(path, text, in_order)

    data = move.tree.read(path)
    if not in_order:
        return data
    encoding = encoding_of(data)
    stored = data.decode(encoding, KEEP_BAD_BYTES)
    bom = _BOM if stored.startswith(_BOM) else ""
    stored = stored.removeprefix(bom)
    stored = _with_edits(stored, _as_stored(stored, in_order))
    edited = (bom + stored).encode(encoding, KEEP_BAD_BYTES)
    if move.decoded(path, edited) != _with_edits(text, in_order):
        raise CannotMove.at(path, 1, _ENCODING_IS_LOST)
    return edited


def _require_sound_edits(path: str, text: str, edits: Sequence[Edit]) -> None:
    done = 0
    for _, (start, end), new_text in edits:
        cause = ""
        if start < done:
            cause = "one name would have to change in two ways"
        elif _FOR_A_BAD_BYTE in new_text and _FOR_A_BAD_BYTE not in text[start:end]:
            cause = _ENCODING_IS_LOST
        if cause:
            raise CannotMove.at(path, text.count("\n", 0, start) + 1, cause)
        done = end


def _as_stored(stored: str, edits: Sequence[Edit]) -> Iterator[Edit]:
    """The same edits for a text that still has its own line ends."""
    # Where each CRLF stands by the count of a span, to which it is one character.
    crlfs = [found.start() - count for count, found in enumerate(re.finditer("\r\n", stored))]
    for path, span, text in edits:
        start = span.start + bisect_left(crlfs, span.start)
        end = span.end + bisect_left(crlfs, span.end)
        if "\n" in text:
            text = text.replace("\n", _line_end_near(stored, end))
        yield Edit(path, Span(start, end), text)


def _line_end_near(text: str, offset: int) -> str:
    """That of the line, or if that is the last and has none, of the line before."""
    end = text.find("\n", offset)
    if end == -1:
        end = text.rfind("\n")
    if text.endswith("\r", 0, max(end, 0)):
        return "\r\n"
    return "\n"


def _with_edits(text: str, edits: Iterable[Edit]) -> str:
    pieces = []
    done = 0
    for edit in edits:
        pieces += [text[done : edit.span.start], edit.text]
        done = edit.span.end
    return "".join(pieces) + text[done:]
