"""Reading one simple command, with its redirections and here-documents."""

import re
from abc import ABC
from typing import NamedTuple

from archline.checker.languages.api import Span
from archline.checker.languages.bash.syntax import Command, Word, parsed_only_when_run
from archline.checker.languages.bash.words import WordReader
from archline.checker.languages.support.conflict_markers import CONFLICT_CAUSE

_BLANKS = re.compile(r"(?>[ \t\r]|\\\n)*+(?P<comment>#[^\n]*)?")
_REDIRECTION = re.compile(r"\d*+(?:<<<|<<-?|&>>?|[<>]&|>[>|]|<>|[<>](?!\())")
_CONFLICT_MARKER = re.compile(r"^(?:<{7}|>{7})(?: |$)", re.MULTILINE)
# Most words are plain, and are read in one step.
_PLAIN_WORD = re.compile(r"""[^ \t\r\n;&|()<>'"`$\\]++(?![(<>'"`$\\])""")
_COMPUTED_ELEMENT = re.compile(r"\w++\[[-+*/%<>|&() \w$]*+\]\+?=")
_OPERATORS_OF_A_TEST = re.compile(r"[()<>|&;][()<>|&;#]*")


class _Document(NamedTuple):
    """A here-document whose body starts on the next line."""

    command: Command
    delimiter: str
    is_indented: bool
    is_expanded: bool


class CommandReader(WordReader, ABC):
    def __init__(self, text: str, offset: int = 0, depth: int = 0) -> None:
        super().__init__(text, offset, depth)
        self._documents: list[_Document] = []

    def skip_blanks(self) -> None:
        """Up to the next word, operator or line end."""
        blanks = _BLANKS.match(self.text, self.position)
        assert blanks
        self.position = blanks.end()
        if blanks["comment"]:
            start, end = blanks.span("comment")
            self.comments.append(Span(self.offset + start, self.offset + end))

    def skip_lines(self) -> None:
        """Up to the next word or operator."""
        self.skip_blanks()
        while self.text.startswith("\n", self.position):
            self.position += 1
            if self._documents:
                self._read_documents()
            self.skip_blanks()

    def read_command(self, command: Command) -> None:
        while True:
            self.skip_blanks()
            plain = _PLAIN_WORD.match(self.text, self.position)
            if plain:
                command.words.append(Word(self.offset + self.position, plain[0], [plain[0]]))
                self.position = plain.end()
            elif self.text.startswith(("\n", ";"), self.position):
                return
            elif not self._read_redirection(command):
                word = self._word_or_array()
                if not word.written:
                    return
                command.words.append(word)

    def read_test(self, command: Command) -> None:
        """Read `[[ … ]]`, in which brackets and `<` are no operators of the shell's."""
        start = self.position
        while self.position < len(self.text):
            operators = _OPERATORS_OF_A_TEST.match(self.text, self.position)
            if operators:
                self.position = operators.end()
            else:
                command.words.append(self.word())
                if command.words[-1].written == "]]":
                    return
            self.skip_lines()
        raise self.damage(start, "'[[' is never closed")

    def _word_or_array(self) -> Word:
        element = _COMPUTED_ELEMENT.match(self.text, self.position)
        if element:
            self.position = element.end() - 1
        word = self.word()
        if not word.written.endswith("=") or not self.text.startswith("(", self.position):
            return word
        start = self.position
        self.position += 1
        elements: list[Word] = []
        open_brackets = 1  # ksh nests them
        while open_brackets:
            self.skip_lines()
            if self.position == len(self.text):
                raise self.damage(start, "'(' is never closed")
            elements.append(self.word())
            if not elements[-1].written:
                elements.pop()
                open_brackets += {"(": 1, ")": -1}.get(self.text[self.position], 0)
                self.position += 1
        return word._replace(elements=elements)

    def _read_redirection(self, command: Command) -> bool:
        redirection = _REDIRECTION.match(self.text, self.position)
        if redirection is None:
            return False
        if _CONFLICT_MARKER.match(self.text, self.position):
            raise self.damage(self.position, CONFLICT_CAUSE)
        self.position = redirection.end()
        self.skip_blanks()
        word = self.word()
        operator = redirection[0].lstrip("0123456789")
        if operator in ("<<", "<<-") and word.written:
            delimiter = re.sub(r"""\\(.)|["']""", r"\1", word.written)
            is_expanded = delimiter == word.written
            self._documents.append(_Document(command, delimiter, operator == "<<-", is_expanded))
        elif ">" in operator:
            command.outputs.append(word)
        else:
            command.inputs.append(word)
        return True

    def _read_documents(self) -> None:
        for document in self._documents:
            start = self.position
            body = self.text[start : self._skip_body(document)]
            if document.is_expanded and ("$(" in body or "`" in body):
                reader = type(self)(body, self.offset + start, self.depth)
                with parsed_only_when_run():
                    reader.descend()
                    document.command.inputs.append(reader.document())
        self._documents = []

    def _skip_body(self, document: _Document) -> int:
        """Go past the delimiter, and return where the body ends. The file's end is one too."""
        while self.position < len(self.text):
            start = self.position
            end = self.text.find("\n", start)
            if end == -1:
                end = len(self.text)
            self.position = min(end + 1, len(self.text))
            line = self.text[start:end]
            if document.is_indented:
                line = line.lstrip("\t")
            if line == document.delimiter:
                return start
            if self.depth and line.startswith(f"{document.delimiter})"):  # it ends a `$(` too
                self.position = end - len(line) + len(document.delimiter)
                return start
        return self.position
