"""The modules that a Phoenix template names, be it a file or a `~H` sigil."""

import re
from collections.abc import Iterator

from archline.checker.languages.api import ParsedFile, Span, WrittenImport
from archline.checker.languages.beam.modules import Declaration, module_of_atom
from archline.checker.languages.elixir.references import Kind, Reference
from archline.checker.languages.support.lexing import (
    Atom,
    Interpolation,
    Lexer,
    LineComment,
    Quoted,
)
from archline.checker.languages.support.lines import Lines

TEMPLATE_SUFFIXES = (".heex", ".eex", ".leex")

_COMMENT = r"<%!--.*?(?:--%>|\Z)|<%\#.*?(?:%>|\Z)"
_EMBEDDED = r"<%(?!%)(?P<code>.*?)(?:%>|\Z)"
_IN_EEX = re.compile(rf"(?P<comment>{_COMMENT})|{_EMBEDDED}", re.DOTALL)
# Braces are no code in these, nor is a tag a component.
_PLAIN = r"""
      <!--.*?(?:-->|\Z) | (?<==)"[^"]*+" | (?<==)'[^']*+'
    | (?P<raw><(?:script|style)\b) | (?P<end_of_tag>>)
"""
_IN_HEEX = re.compile(
    rf"(?sx) {_COMMENT} | <%.*?(?:%>|\Z) | {_PLAIN} | <(?P<component>[A-Z][\w.]*+) | (?P<brace>\{{)"
)
_END_OF_RAW = re.compile(r"</(?:script|style)|\Z")
_BRACE = re.compile(r"\\[{}]|[{}]")
_MODULE = re.compile(
    r"(?<![\w.:@?])(?P<name>[A-Z]\w*+(?>\.[A-Z]\w*+)*+)(?![:?!])(?P<called>\.[a-z_]|\{)?", re.ASCII
)
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_CODE = Interpolation(r"\#\{", "{}")


def _sigil_end(opening: str) -> str:
    return re.escape(_CLOSERS.get(opening[-1], opening[-1]))


_LEXER = Lexer(
    [
        LineComment(r"\#"),
        Atom(r"\?(?<!\w\?)\\?."),
        Quoted(r"""~[a-z][(\[{</|"']""", _sigil_end, spans_lines=True, code=_CODE),
        Quoted(r"""~[A-Z]++[(\[{</|"']""", _sigil_end, spans_lines=True),
        Quoted("[\"']", re.escape, spans_lines=True, code=_CODE),
    ]
)


def parse_template(text: str, suffix: str) -> ParsedFile[Reference, Declaration]:
    lines = Lines(text)
    imports: dict[Reference, WrittenImport[Reference]] = {}
    for span, kind in names_in(text, Span(0, len(text)), is_heex=suffix == ".heex"):
        name = text[span.start : span.end]
        reference = Reference(kind, module_of_atom(name))
        if reference not in imports:
            imports[reference] = WrittenImport(lines.line_at(span.start), name, span, reference)
    return ParsedFile(list(imports.values()), [])


def with_plain_comments(text: str) -> tuple[str, list[Span]]:
    """The text with `# …` for each `<%!-- … --%>` and `<%# … %>`, and where those stand."""
    comments = []

    def plain(found: re.Match[str]) -> str:
        if not found["comment"]:
            return found[0]
        comments.append(Span(*found.span()))
        opening = "<%!--" if found[0].startswith("<%!") else "<%#"
        words = found[0].removeprefix(opening).removesuffix("%>").removesuffix("--")
        return ("#".ljust(len(opening)) + words).ljust(len(found[0]))

    return _IN_EEX.sub(plain, text), comments


def names_in(text: str, template: Span, *, is_heex: bool) -> list[tuple[Span, Kind]]:
    names: list[tuple[Span, Kind]] = []
    for embedded in _IN_EEX.finditer(text, *template):
        if embedded["code"]:
            names += _names_in_code(text, Span(*embedded.span("code")))
    if is_heex:
        names += _names_in_markup(text, template)
    return sorted(names)


def _names_in_markup(text: str, template: Span) -> Iterator[tuple[Span, Kind]]:
    position = template.start
    opens_raw_text = False
    while True:
        mark = _IN_HEEX.search(text, position, template.end)
        if mark is None:
            return
        position = mark.end()
        if mark["component"]:
            module = _MODULE.match(text, *mark.span("component"))
            if module and module["called"]:
                yield Span(*module.span("name")), "module"
        elif mark["brace"]:
            position = _end_of_braces(text, Span(position, template.end))
            yield from _names_in_code(text, Span(mark.end(), position))
        elif mark["raw"]:
            opens_raw_text = True
        elif mark["end_of_tag"] and opens_raw_text:
            opens_raw_text = False
            end = _END_OF_RAW.search(text, position, template.end)
            position = end.end() if end else template.end


def _end_of_braces(text: str, rest: Span) -> int:
    """HEEx counts the braces, even those in strings."""
    depth = 1
    for brace in _BRACE.finditer(text, *rest):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if depth == 0:
            return brace.start()
    return rest.end


def _names_in_code(text: str, code: Span) -> Iterator[tuple[Span, Kind]]:
    if not _MODULE.search(text, *code):
        return
    for module in _MODULE.finditer(_LEXER.mask(text[code.start : code.end]).text):
        span = Span(code.start + module.start("name"), code.start + module.end("name"))
        yield span, "module" if module["called"] else "value"
