"""Taking the strings and comments out of Python source, which leaves text that is safe to search.

Strings and comments are called literals here.
"""

import re
from collections.abc import Iterator

from archline.checker.languages.api import ParseFault, Span
from archline.checker.languages.python.strings import is_template, string_end
from archline.checker.languages.support.brackets import unmatched_bracket

GAP = "\0"  # stands for one literal
JOIN = "\r\r"  # stands for a backslash and the line end after it, and is as long

# These match text in which a NUL was put before each quote and `#`. `re` finds one character
# several times faster than any of three, which the row "check with reconcile, Django, cold" needs.
_SHORT_STRING = r'"(?!\0"\0")[^"\\\n]*+(?:\\\0?+.[^"\\\n]*+)*"'
_USUAL_DOCSTRING = r'"\0"\0"[^"]*+(?<!\\\0)"\0"\0"'  # a long string, and quicker to match
_LONG_STRING = r'"\0"\0"[^"\\]*+(?:(?:\\\0?+.|"(?!\0"\0"))[^"\\]*+)*"\0"\0"'
_DOUBLE_QUOTED = f"{_SHORT_STRING}|{_USUAL_DOCSTRING}|{_LONG_STRING}"
_SINGLE_QUOTED = _DOUBLE_QUOTED.replace('"', "'")
_COMMENT = r"#[^\n]*"
_NEVER_CLOSED = ".*"  # takes the rest of the text, so that no text is searched twice
_LITERAL = re.compile(
    rf"\0({_DOUBLE_QUOTED}|{_COMMENT}|{_SINGLE_QUOTED}|{_NEVER_CLOSED})", re.DOTALL
)

_ENDS_OF_PREFIXES = tuple("fFtTrR")  # those of an f-string or a t-string
# A string whose fields, if it has any, hold no quote, brace or comment.
_ONLY_PLAIN_FIELDS = r"""[^{]*+(?:(?:\{\{|\{[^{}'"#]*+\})[^{]*+)*"""

_CONFLICT_MARKERS = ("<<<<<<<", ">>>>>>>")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"()[]{}"))
_USUAL_DEPTH = 30


class StrippedSource:
    """A file's source, with a GAP or a JOIN in `text` for each thing that was taken out."""

    text: str
    _literals: list[str]
    _has_unclosed_string: bool

    def __init__(self, source: str) -> None:
        self._source = source + "\n"
        parts = _LITERAL.split(_marked(self._source))
        self._take_apart(parts)
        # The pattern knows nothing of f-strings, and is right for all but a few files.
        if self._has_unclosed_string or _has_cut_template(parts):
            self._take_apart(_split_with_templates(self._source))
        if "\\" in self.text:
            self.text = self.text.replace("\\\n", JOIN)
        self._rewind()

    def _take_apart(self, parts: list[str]) -> None:
        """`parts` has code and literals in turn."""
        self.text = GAP.join(parts[::2])
        self._literals = parts[1::2]
        self._has_unclosed_string = not parts[-1]  # it took even the last line end

    def _rewind(self) -> None:
        # The place that `locate` was last asked for.
        self._offset = 0
        self._source_offset = 0
        self._line = 1
        self._literals_passed = 0

    def locate(self, offset: int) -> tuple[int, int]:
        """The line and the offset in the source of an offset in `text`.

        Quickest when offsets are asked for in rising order.
        """
        if offset < self._offset:
            self._rewind()
        source_offset = self._source_offset + offset - self._offset
        gaps = self.text.count(GAP, self._offset, offset)
        if gaps:
            first = self._literals_passed
            literals = "".join(self._literals[first : first + gaps])
            source_offset += len(literals) - literals.count("\0") - gaps
            self._literals_passed += gaps
        self._line += self._source.count("\n", self._source_offset, source_offset)
        self._offset = offset
        self._source_offset = source_offset
        return self._line, source_offset

    def original(self, start: int, end: int) -> str:
        """The source that `text[start:end]` stands for."""
        _, source_start = self.locate(start)
        first = self._literals_passed
        gaps = self.text.count(GAP, start, end)
        literals = "".join(self._literals[first : first + gaps]).replace("\0", "")
        return self._source[source_start : source_start + end - start - gaps + len(literals)]

    def literal_spans(self) -> Iterator[Span]:
        """Where each literal stands in the source. A string's prefix is no part of it."""
        end = 0
        for code, marked in zip(self.text.split(GAP), self._literals, strict=False):
            start = end + len(code)
            end = start + len(marked) - marked.count("\0")
            yield Span(start, end)

    def has_comment(self, comment: str) -> bool:
        """Whether one of the comments is exactly that text.

        It may hold no quote and no second `#`, since the literals have those marked with a NUL.
        """
        return comment in self._literals

    def fault_at(self, offset: int, cause: str) -> ParseFault:
        line, _ = self.locate(offset)
        return ParseFault(line, cause)

    def fault(self) -> ParseFault | None:
        """A sign that code and strings may have been mistaken for each other."""
        text = self.text
        for marker in _CONFLICT_MARKERS:
            if marker[0] in text and marker in text:  # one character is found far faster
                return self.fault_at(text.index(marker), "the file has a merge conflict marker")
        if self._has_unclosed_string:
            return self.fault_at(len(text) - 1, "a string is never closed")
        if "\\" in text:
            cause = "a backslash outside a string does not end its line"
            return self.fault_at(text.index("\\"), cause)
        if _brackets_cancel_out(text):
            return None
        unmatched = unmatched_bracket(text)
        return self.fault_at(*unmatched) if unmatched else None


def indent_of(line: str) -> int:
    """The width of a line's indentation. Python starts counting afresh after a form feed."""
    indentation = line.removesuffix(line.lstrip())
    return len(indentation.rpartition("\f")[2].expandtabs())


def open_brackets(text: str) -> int:
    """How many more brackets the text opens than it closes."""
    return sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))


def logical_lines(text: str, start: int = 0) -> Iterator[tuple[int, str]]:
    """The offset and text of each line of stripped text that has code. Brackets join lines."""
    end = start
    depth = 0
    while end < len(text):
        line_start = end
        end = text.find("\n", end) + 1 or len(text)
        depth += open_brackets(text[line_start:end])
        if depth > 0:
            continue
        whole = text[start:end]
        if whole.strip(" \t\f\r\n" + GAP):
            yield start, whole
        start = end
        depth = 0


def _marked(source: str) -> str:
    """The source with a NUL before each quote and `#`.

    Bytes are replaced far faster than text, for the row "check with reconcile, Django, cold".
    """
    data = source.encode(errors="surrogatepass")
    for mark in (b'"', b"'", b"#"):
        data = data.replace(mark, b"\0" + mark)
    return data.decode(errors="surrogatepass")


def _has_cut_template(parts: list[str]) -> bool:
    """Whether a quote inside the braces of an f-string was taken for its end."""
    for number in range(1, len(parts), 2):
        if "{" not in parts[number]:
            continue
        code = parts[number - 1]
        literal = parts[number].replace("\0", "")
        if not code.endswith(_ENDS_OF_PREFIXES) or literal.startswith("#"):
            continue
        if re.fullmatch(_ONLY_PLAIN_FIELDS, literal) or not is_template(code, len(code)):
            continue
        if string_end(literal, 0, template=True) != len(literal):
            return True
    return False


def _brackets_cancel_out(text: str) -> bool:
    """A quick proof that all brackets match, for the row "check with reconcile, Django, cold"."""
    brackets = text.encode(errors="replace").translate(None, _NOT_BRACKETS)
    for _ in range(_USUAL_DEPTH):
        brackets = brackets.replace(b"()", b"").replace(b"[]", b"").replace(b"{}", b"")
        if not brackets:
            return True
    return False


def _split_with_templates(source: str) -> list[str]:
    """Code and literals in turn, as `_LITERAL.split` gives them, but right for every f-string."""
    opening = re.compile("[#'\"]")
    parts: list[str] = []
    done = 0
    while True:
        found = opening.search(source, done)
        if not found:
            parts.append(source[done:])
            return parts
        start = found.start()
        if found[0] == "#":
            end = source.index("\n", start)
        else:
            end = string_end(source, start, template=is_template(source, start)) or len(source)
        parts.append(source[done:start])
        parts.append(source[start:end])
        done = end
