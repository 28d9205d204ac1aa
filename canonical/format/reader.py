"""Reading a graph file: its data, whether it is canonical, and where each record stands."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

import orjson

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput, JsonPath, LimitExceeded, require_size
from archline.canonical.format.layout import arranged, lay_out
from archline.canonical.graph.document import Document, require_document

# A canonical file never needs the exact reader, the proof or the diagnosis, and importing them
# is a tenth of the hook's time. They are imported where they are used.
if TYPE_CHECKING:
    from archline.canonical.jsontext.exact import ExactJson
    from archline.canonical.jsontext.locate import CanonicalLines, TextLines
    from archline.canonical.jsontext.syntax import Slip


class GraphFile:
    """A graph file that could be read. Raises `InvalidInput`, with a line, if it cannot.

    `crlf` says that this file is expected to have CRLF line ends, as a git checkout may.
    """

    def __init__(self, data: bytes, *, crlf: bool = False) -> None:
        require_size(len(data))
        self._crlf = crlf
        self._data = data
        unix = data.replace(b"\r\n", b"\n") if crlf else data
        self._exact: ExactJson | None = None
        self._canonical = unix
        document = _read_if_canonical(unix)
        if document is None:
            self._exact, self._canonical = _read_exactly(decode(data))
            document = self._exact.value
        # Good for judging. To change and write a graph, take it from `parse_graph`.
        self.document: Document = document

    @cached_property
    def is_canonical(self) -> bool:
        return self._with_line_ends(self._canonical) == self._data

    def flaw(self) -> Slip:
        """Where and why a file that is not canonical first differs."""
        from archline.canonical.format.flaws import first_flaw
        from archline.canonical.jsontext.syntax import Slip

        unix = self._data.replace(b"\r\n", b"\n") if self._crlf else self._data
        if unix == self._canonical:
            lines = self._data.split(b"\n")
            line = next(at for at, text in enumerate(lines, 1) if not text.endswith(b"\r"))
            return Slip(line, "its line ends are a mix of CRLF and LF")
        return first_flaw(unix, self._canonical, self._exact.slip if self._exact else None)

    def formatted(self) -> bytes:
        """The canonical bytes, proven to hold the same data."""
        if self._exact and not self.is_canonical:
            from archline.canonical.format.proof import require_same_data

            require_size(len(self._canonical))
            require_same_data(self._exact.text, self._canonical)
        return self._with_line_ends(self._canonical)

    def line_of(self, path: JsonPath) -> int:
        """The line, in the file as it is, of the value at `path`."""
        return self._lines.line_of(path)

    @cached_property
    def _lines(self) -> CanonicalLines | TextLines:
        from archline.canonical.jsontext.locate import CanonicalLines, TextLines

        if self._exact is None or self.is_canonical:
            return CanonicalLines(self.document)
        return TextLines(self._exact.text)

    def _with_line_ends(self, data: bytes) -> bytes:
        return data.replace(b"\n", b"\r\n") if self._crlf else data


def parse_graph(data: bytes | str) -> Document:
    """The data of a graph file, in any layout. Raises `InvalidInput` with line and cause.

    Numbers are ints and floats that remember their spelling, so `serialize_graph` writes them
    back as they were.
    """
    text = decode(data.encode(errors="surrogatepass") if isinstance(data, str) else data)
    document: Document = _read_exactly(text)[0].value
    return document


def _read_if_canonical(data: bytes) -> Document | None:
    """The quick way. orjson can lose data, but not if laying it out again gives the input."""
    if not data.startswith(b'{\n  "') or data.find(b"\n     ", 0, 4096) >= 0:
        return None
    try:
        document = require_document(orjson.loads(data))
        offset = 0
        for piece in lay_out(arranged(document)):
            if not data.startswith(piece, offset):
                return None
            offset += len(piece)
    except ValueError:
        return None  # the exact reader has the last word, and the better message
    return document if offset == len(data) else None


def _read_exactly(text: str) -> tuple[ExactJson, bytes]:
    from archline.canonical.jsontext.exact import parse_graph_json
    from archline.canonical.jsontext.locate import TextLines
    from archline.canonical.jsontext.syntax import mend

    exact = parse_graph_json(text)
    try:
        return exact, b"".join(lay_out(arranged(require_document(exact.value))))
    except (InvalidInput, RecursionError) as error:
        if isinstance(error, LimitExceeded | RecursionError):
            mend(text)  # raises the nesting error again, with its place
        if isinstance(error, InvalidInput):
            error.line = TextLines(exact.text).line_of(error.path)
        raise
