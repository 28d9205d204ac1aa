"""Taking the strings and comments out of Python source, which leaves text that is safe to search.

No pattern here repeats a group possessively: Python before 3.11.5 matches those wrongly.
"""

import re

from archline.checker.languages.python.text import Fault

GAP = "\0"  # stands for one string or comment
JOIN = "\r"  # stands for a backslash and the line end after it
# Python takes any non-ASCII character for part of a name. Listing the others compiles far faster.
LETTER = r"[^\x00-/:-@\[-^`{-\x7f]"

# These match text in which a NUL was put before each quote and `#`, because `re` finds one
# character several times faster than any of three.
_DOUBLE = (
    r'"(?!\0"\0")[^"\\\n]*+(?:\\\0?+.[^"\\\n]*+)*"'
    r'|"\0"\0"[^"]*+(?<!\\\0)"\0"\0"'  # most docstrings, and quicker than the general form
    r'|"\0"\0"[^"\\]*+(?:(?:\\\0?+.|"(?!\0"\0"))[^"\\]*+)*"\0"\0"'
)
_SINGLE = _DOUBLE.replace('"', "'")
# A string that is never closed takes the rest of the text, so that no text is searched twice.
_LITERAL = re.compile(rf"\0({_DOUBLE}|#[^\n]*|{_SINGLE}|.*)", re.DOTALL)
_PREFIXED_GAP = re.compile(r"\0(?<=[fFtTrR]\0)")
_TEMPLATE_PREFIX = rf"(?<!{LETTER})(?:[fFtT][rR]?|[rR][fFtT])\Z"
_PLAIN_FIELDS = r"""[^{]*+(?:(?:\{\{|\{[^{}'"#]*+\})[^{]*+)*"""
_NOT_BRACKETS = bytes(set(range(256)) - set(b"()[]{}"))
_OPENER = {")": "(", "]": "[", "}": "{"}
_USUAL_DEPTH = 30


class Code:
    """`text` is the source with a GAP or a JOIN for each thing that was taken out."""

    def __init__(self, source: str) -> None:
        source += "\n"
        parts = _LITERAL.split(source.replace('"', '\0"').replace("'", "\0'").replace("#", "\0#"))
        text = GAP.join(parts[::2])
        self._literals = parts[1::2]
        unclosed = not parts[-1]
        if unclosed or _has_cut_template(text, self._literals):
            parts, unclosed = _split_with_templates(source)
            text = GAP.join(parts[::2])
            self._literals = parts[1::2]
        self.text = text.replace("\\\n", JOIN) if "\\" in text else text
        self._unclosed = unclosed
        self._counted = (0, 0, 1)  # an offset, the gaps before it, and its line

    def line_at(self, offset: int) -> int:
        """The line in the source. Quickest when offsets are asked for in rising order."""
        start, gaps, line = self._counted if self._counted[0] <= offset else (0, 0, 1)
        passed = self.text[start:offset]
        line += passed.count("\n") + passed.count(JOIN)
        if more := passed.count(GAP):
            line += "".join(self._literals[gaps : gaps + more]).count("\n")
        self._counted = (offset, gaps + more, line)
        return line

    def fault(self) -> Fault | None:
        """A sign that code and strings may have been mistaken for each other."""
        text = self.text
        for marker in ("<<<<<<<", ">>>>>>>"):
            if marker[0] in text and (at := text.find(marker)) >= 0:
                return self.line_at(at), "the file has a merge conflict marker"
        if self._unclosed:
            return self.line_at(len(text) - 1), "a string is never closed"
        if (at := text.find("\\")) >= 0:
            return self.line_at(at), "a backslash outside a string does not end its line"
        brackets = text.encode(errors="replace").translate(None, _NOT_BRACKETS)
        for _ in range(_USUAL_DEPTH):
            brackets = brackets.replace(b"()", b"").replace(b"[]", b"").replace(b"{}", b"")
            if not brackets:
                return None
        return self._unmatched_bracket()

    def _unmatched_bracket(self) -> Fault | None:
        opened: list[re.Match[str]] = []
        for bracket in re.finditer(r"[][(){}]", self.text):
            if bracket[0] not in _OPENER:
                opened.append(bracket)
            elif not opened or opened.pop()[0] != _OPENER[bracket[0]]:
                cause = f"'{bracket[0]}' has no matching '{_OPENER[bracket[0]]}'"
                return self.line_at(bracket.start()), cause
        if opened:
            return self.line_at(opened[-1].start()), f"'{opened[-1][0]}' is never closed"
        return None


def _is_template(text: str, quote: int) -> bool:
    """Whether the string that opens at `quote` is an f-string or a t-string."""
    return bool(re.compile(_TEMPLATE_PREFIX).search(text, max(quote - 2, 0), quote))


def _has_cut_template(text: str, literals: list[str]) -> bool:
    """Whether a quote inside the braces of an f-string was taken for its end."""
    start = index = 0
    for gap in _PREFIXED_GAP.finditer(text):
        index += text.count(GAP, start, gap.start())
        start = gap.start()
        literal = literals[index].replace("\0", "")
        if (
            literal[0] != "#"
            and not re.fullmatch(_PLAIN_FIELDS, literal)
            and _is_template(text, start)
            and _string_end(literal, 0, template=True) != len(literal)
        ):
            return True
    return False


def _split_with_templates(source: str) -> tuple[list[str], bool]:
    """Code and literals in turn, and whether the last literal is never closed."""
    parts, done = list[str](), 0
    opening = re.compile("[#'\"]")
    while found := opening.search(source, done):
        start = found.start()
        if found[0] == "#":
            end: int | None = source.index("\n", start)
        else:
            end = _string_end(source, start, _is_template(source, start))
        parts += source[done:start], source[start:end]
        if end is None:
            return [*parts, ""], True
        done = end
    return [*parts, source[done:]], False


def _string_end(source: str, start: int, template: bool) -> int | None:
    """Follows strings, fields and format specifications inside one another, as 3.12 does."""
    marks = re.compile(r"""[][(){}'"\\#:\n]""")
    quote = _quote_at(source, start)
    # Each is a state and the quote of the string that it belongs to.
    stack = [("template" if template else "string", quote)]
    at = start + len(quote)
    while stack:
        if not (found := marks.search(source, at)):
            return None
        (state, quote), mark, at = stack[-1], found[0], found.end()
        if state in ("field", "brackets"):
            if mark in "'\"":
                inner = _quote_at(source, at - 1)
                stack.append(("template" if _is_template(source, at - 1) else "string", inner))
                at += len(inner) - 1
            elif mark == "#":
                at = source.find("\n", at) + 1 or len(source)
            elif mark in "([{":
                stack.append(("brackets", quote))
            elif mark in ")]}":
                stack.pop()
            elif mark == ":" and state == "field":
                stack[-1] = ("format", quote)
        elif mark == "\\":
            # A backslash does not escape a brace. The braces of \N{DASH} pass as a field.
            at += not source.startswith(("{", "}"), at)
        elif source.startswith(quote, at - 1):
            if state == "format":
                return None
            stack.pop()
            at += len(quote) - 1
        elif mark == "\n" and len(quote) == 1:
            if state != "format":
                return None
            stack[-1] = ("field", quote)
        elif mark == "{" and state == "template" and source.startswith("{", at):
            at += 1
        elif mark == "{" and state != "string":
            stack.append(("field", quote))
        elif mark == "}" and state == "format":
            stack.pop()
    return at


def _quote_at(source: str, at: int) -> str:
    return source[at] * 3 if source.startswith(source[at] * 3, at) else source[at]
