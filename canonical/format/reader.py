"""Reading a graph file: its data, whether it is canonical, and where each record stands."""

from __future__ import annotations

from typing import TYPE_CHECKING

import orjson

from archline.canonical.base.cached import cached_property
from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput, JsonPath, LimitExceeded, require_size
from archline.canonical.base.line_ends import CRLF, LF, to_lf, with_line_end
from archline.canonical.format.layout import ENTRY_INDENT, arranged, lay_out
from archline.canonical.graph.document import Document, require_document

# A canonical file never needs the exact reader, the proof or the diagnosis, and importing them
# is a tenth of the row "fmt --check, 60 records". They are imported where they are used.
if TYPE_CHECKING:
    from archline.canonical.jsontext.exact import ExactJson
    from archline.canonical.jsontext.locate import CanonicalLines, TextLines
    from archline.canonical.jsontext.syntax import Flaw

_CANONICAL_START = b'{\n  "'
_DEEPER_THAN_AN_ENTRY = LF + ENTRY_INDENT + b" "
_HEAD_BYTES = 4096


class GraphFile:
    """A graph file that could be read. Raises `InvalidInput`, with a line, if it cannot.

    `crlf` says that this file is expected to have CRLF line ends, as a git checkout may.
    `document` is good for judging. To change and write a graph, take it from `parse_graph`.
    """

    def __init__(self, data: bytes, *, crlf: bool = False) -> None:
        require_size(len(data))
        self._data = data
        self._line_end = CRLF if crlf else LF
        self._exact: ExactJson | None = None
        lf_data = self._lf_data()
        document = _read_if_canonical(lf_data)
        if document is None:
            # Not `lf_data`: a character of UTF-16 may hold the bytes of CR and LF.
            self._exact, self._canonical = _read_exactly(decode(data))
            document = self._exact.value
        else:
            self._canonical = lf_data
        self.document: Document = document

    @cached_property
    def is_canonical(self) -> bool:
        return with_line_end(self._canonical, self._line_end) == self._data

    def flaw(self) -> Flaw:
        """Where and why a file that is not canonical first differs."""
        from archline.canonical.format.flaws import first_flaw, mixed_line_ends

        lf_data = self._lf_data()
        if self._exact is None or lf_data == self._canonical:
            return mixed_line_ends(self._data)
        return first_flaw(lf_data, self._canonical, self._exact.first_repair)

    def formatted(self) -> bytes:
        """The canonical bytes, proven to hold the same data."""
        if self._exact is not None and not self.is_canonical:
            from archline.canonical.format.proof import require_same_data

            require_size(len(self._canonical))
            require_same_data(self._exact.text, self._canonical)
        return with_line_end(self._canonical, self._line_end)

    def line_of(self, path: JsonPath) -> int:
        """The line, in the file as it is, of the value at `path`."""
        return self._lines.line_of(path)

    @cached_property
    def _lines(self) -> CanonicalLines | TextLines:
        from archline.canonical.jsontext.locate import CanonicalLines, TextLines

        if self._exact is None or self.is_canonical:
            return CanonicalLines(self.document)
        return TextLines(self._exact.text)

    def _lf_data(self) -> bytes:
        """The data with LF for an expected CRLF. One that is not expected stays, as a flaw."""
        if self._line_end == CRLF:
            return to_lf(self._data)
        return self._data


def parse_graph(data: bytes | str) -> Document:
    """The data of a graph file, in any layout. Raises `InvalidInput` with line and cause.

    Numbers are ints and floats that remember their spelling, so `serialize_graph` writes them
    back as they were.
    """
    if isinstance(data, str):
        data = data.encode(errors="surrogatepass")  # so that `decode` reports a lone surrogate
    exact, _ = _read_exactly(decode(data))
    document: Document = exact.value
    return document


def _read_if_canonical(data: bytes) -> Document | None:
    """The document, as orjson reads it, or None if the data is not canonical.

    orjson can lose data, but it has lost none if laying its result out gives the input again.
    """
    if not _may_be_canonical(data):
        return None
    offset = 0
    try:
        document = require_document(orjson.loads(data))
        for piece in lay_out(arranged(document)):
            if not data.startswith(piece, offset):
                return None
            offset += len(piece)
    except ValueError:
        return None  # the exact reader has the last word, and the better message
    if offset != len(data):
        return None
    return document


def _may_be_canonical(data: bytes) -> bool:
    """A look at the first lines, which spares "fmt, indented with keys shuffled" one parse."""
    return data.startswith(_CANONICAL_START) and _DEEPER_THAN_AN_ENTRY not in data[:_HEAD_BYTES]


def _read_exactly(text: str) -> tuple[ExactJson, bytes]:
    """The parsed text, and its canonical bytes."""
    from archline.canonical.jsontext.exact import parse_graph_json
    from archline.canonical.jsontext.locate import TextLines
    from archline.canonical.jsontext.syntax import repair

    exact = parse_graph_json(text)
    try:
        document = require_document(exact.value)
        canonical = b"".join(lay_out(arranged(document)))
    except (InvalidInput, RecursionError) as error:
        if isinstance(error, LimitExceeded | RecursionError):
            repair(exact.text)  # raises the nesting error again, with its place
        if isinstance(error, InvalidInput):
            error.line = TextLines(exact.text).line_of(error.path)
        raise
    return exact, canonical
