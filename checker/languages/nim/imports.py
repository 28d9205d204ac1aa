"""The `import`, `from` and `include` statements of a Nim file."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from archline.checker.languages.api import ParsedFile, ParseFault, Span, WrittenImport
from archline.checker.languages.nim.lexer import LEXER
from archline.checker.languages.support.masked import MaskedText

_KEYWORD = re.compile(r"(?:import|include|from|runnableExamples)\b")
_TOKEN = re.compile(
    r"""(?x) (?P<space> \s*+ )
    (?: (?P<pragma> \{\. [^{}]*+ \} )
      | (?P<alias> as \b \s*+ (?: \w++ | '++ ) )
      | (?P<end> (?: except | import ) \b )
      | (?P<quoted> r? (?P<string> "++ ) | '++ )
      | (?P<name> [\w$]++ )
      | (?P<joint> [./]++ )
      | (?P<mark> [][(),] )
    )
    """
)
_TEMPLATE = re.compile(r"#\?[^\n]*\bstdtmpl\b(?:[^\n]*?metaChar\s*=\s*'(.)')?")
_DOTTED = re.compile(r"\w++(?>\.\w++)++")  # an old spelling of `a/b`
_INDENTATION = re.compile(r"[ ]*+")
_LONGEST_MODULE = 500  # characters; each part and each bracket copies the name so far


class Detail(NamedTuple):
    module: str  # with what stands before the bracket, for one of `a/[b, c]`
    is_included: bool


def mask(text: str) -> MaskedText:
    template = _TEMPLATE.match(text)
    if template:
        text = _code_of_template(text, template[1] or "#")
    return LEXER.mask(text)


def _code_of_template(text: str, mark: str) -> str:
    """Under the filter `stdtmpl`, only the lines that start with the mark are code."""
    lines = []
    for number, line in enumerate(text.split("\n")):
        if number and line.lstrip().startswith(mark):
            lines.append(line.replace(mark, " ", 1))
        else:
            lines.append(" " * len(line))
    return "\n".join(lines)


def parse(text: str, suffix: str) -> ParsedFile[Detail, None]:
    masked = mask(text)
    imports: dict[Detail, WrittenImport[Detail]] = {}
    fault = masked.fault()
    for statement in statements(masked):
        for written in statement.imports:
            if len(written.detail.module) <= _LONGEST_MODULE:
                imports.setdefault(written.detail, written)
            elif fault is None:
                cause = f"a module's name is longer than the limit of {_LONGEST_MODULE} characters"
                fault = ParseFault(written.line, cause)
    return ParsedFile(list(imports.values()), fault=fault)


class Statement:
    """One list of modules, read from its keyword to `end`."""

    def __init__(self, masked: MaskedText, keyword: re.Match[str]) -> None:
        self.start = keyword.start()
        self.end = keyword.end()
        self.imports: list[WrittenImport[Detail]] = []
        self._masked = masked
        self._is_included = keyword[0] == "include"
        self._prefixes = [""]  # one more for each open bracket
        self._path = ""  # of the module that is being read
        self._span = Span(0, 0)
        self._read()

    def _read(self) -> None:
        expects_more = True
        while True:
            token = _TOKEN.match(self._masked.text, self.end)
            if token is None or token.lastgroup == "end" or self._is_past(token, expects_more):
                break
            if token["mark"] in (")", "]") and len(self._prefixes) == 1:
                break
            if token["mark"]:
                self._take_mark(token["mark"])
            elif not token["pragma"] and not token["alias"]:
                self._take_part(token)
            expects_more = bool(token["joint"]) or token["mark"] in (",", "[", "(")
            self.end = token.end()
        self._finish_module()

    def _is_past(self, token: re.Match[str], expects_more: bool) -> bool:
        if len(self._prefixes) > 1:
            return False
        if "\n" in token["space"]:
            return not expects_more or token["space"].endswith("\n")
        return not expects_more and bool(token["name"]) and bool(token["space"])

    def _take_mark(self, mark: str) -> None:
        if mark in "[(":
            self._prefixes.append(_shortened(self._prefixes[-1] + self._path))
            self._path = ""
            return
        self._finish_module()
        if mark != ",":
            self._prefixes.pop()

    def _take_part(self, token: re.Match[str]) -> None:
        span = Span(token.end("space"), token.end())
        text = span
        string = self._masked.strings.get(token.start("string"))
        if string:
            text = string.content
        if self._path:
            self._span = self._grown(span)
        else:
            self._span = text
        self._path = _shortened(self._path + self._masked.at(text).strip("`"))

    def _grown(self, part: Span) -> Span:
        start = self._span.start
        if self._masked.text[start - 1] == '"':
            start -= 1  # the quotes are now inside the name
        return Span(start, part.end)

    def _finish_module(self) -> None:
        if self._path and not self._path.endswith("/"):
            module = self._prefixes[-1] + self._path
            if module == self._path and _DOTTED.fullmatch(self._masked.text, *self._span):
                module = module.replace(".", "/")
            detail = Detail(module, self._is_included)
            self.imports.append(self._masked.written(self._span, detail, statement=self.start))
        self._path = ""


def _shortened(name: str) -> str:
    """A name that is too long stays so, and keeps its end, which tells whether it is complete."""
    return name[-_LONGEST_MODULE - 1 :]


def statements(masked: MaskedText) -> Iterator[Statement]:
    text = masked.text
    done = 0
    for keyword in _KEYWORD.finditer(text):
        if keyword.start() < done or not _starts_statement(text, keyword.start()):
            continue
        if keyword[0] == "runnableExamples":  # they are programs of their own, for the docs
            done = _end_of_block(text, keyword.start())
            continue
        statement = Statement(masked, keyword)
        done = statement.end
        if keyword[0] == "from":
            rest = _TOKEN.match(text, done)
            if rest is None or rest["end"] != "import":
                continue
            done = rest.end()
        yield statement


def _starts_statement(text: str, position: int) -> bool:
    while position and text[position - 1] in " \t":
        position -= 1
    return position == 0 or text[position - 1] in "\n:;=("


def _end_of_block(text: str, start: int) -> int:
    """Where the next line starts that is indented no further than the one at `start`."""
    line = text.rfind("\n", 0, start) + 1
    indentation = _INDENTATION.match(text, line)
    assert indentation
    following = re.compile(rf"\n[ ]{{0,{len(indentation[0])}}}\S").search(text, start)
    return following.start() if following else len(text)
