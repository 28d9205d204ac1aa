"""The scripts that a shell script loads and runs."""

import re
from collections.abc import Sequence

from archline.checker.languages.api import ParsedFile, ParseFault, Span, WrittenImport
from archline.checker.languages.bash.hints import Hints
from archline.checker.languages.bash.parser import Parser
from archline.checker.languages.bash.syntax import Block, Command, Damage, Word
from archline.checker.languages.bash.walking import Walker
from archline.checker.languages.support.lines import Lines
from archline.checker.languages.support.scripts.folding import (
    LIMITS_CAUSE,
    last_name,
    may_be_located,
    may_hide_a_script,
)
from archline.checker.languages.support.scripts.references import (
    Reference,
    Script,
    each_once,
)

_OTHER_LANGUAGE = re.compile(
    r"#![ \t]*\S*/(?:env[ \t]+)?"
    r"(php|python|perl|ruby|node|lua|tclsh|expect|g?awk|fish|t?csh)[\d.]*\s"
)


def read_script(text: str) -> tuple[Block, Sequence[Span], Damage | None]:
    """The commands, the comments, and what stopped the reading."""
    parser = Parser(text)
    try:
        parser.read()
    except Damage as damage:
        end = _end_of_shell_code(parser.script)
        if end is None:
            return parser.script, parser.comments, damage
        del parser.script.head[end:]
    return parser.script, parser.comments, None


def _end_of_shell_code(script: Block) -> int | None:
    """An archive, or code in another language, may follow a command that ends the shell."""
    for position, node in enumerate(script.head[:-1], start=1):
        if isinstance(node, Command) and not node.after:
            words = [word.written for word in node.words]
            if words[:1] == ["exit"] or (words[:1] == ["exec"] and len(words) > 1):
                return position
    return None


def parse(text: str, suffix: str) -> Script:
    other = _OTHER_LANGUAGE.match(text)
    if other:
        cause = f"its `#!` line names {other[1]}, though its suffix is that of a shell script"
        return ParsedFile(fault=ParseFault(1, cause))
    script, comments, damage = read_script(text)
    walker = Walker(is_bats=suffix == ".bats" or "BATS_" in text)
    walker.walk(script)
    lines = Lines(text)
    hints = Hints(text, comments)
    imports = []
    fault = None
    for use in walker.uses:
        line = lines.line_at(use.start)
        if fault is None and may_hide_a_script(use.how, use.paths):
            fault = ParseFault(line, LIMITS_CAUSE)
        hinted = []
        if use.how == "load":
            hinted = hints.for_line(lines.start_of(line), use.paths)
        elif not any(map(may_be_located, use.paths)):
            continue
        is_optional = not walker.optional_names.isdisjoint(map(last_name, use.paths))
        reference = Reference(use.how, use.paths, hinted, is_optional, use.is_deferred)
        span = _without_quotes(use.word)
        imports.append(WrittenImport(line, text[span.start : span.end], span, reference))
    if "\n" not in text and "\r" in text.rstrip():
        fault = ParseFault(1, "its lines end in CR alone, so that a shell takes them for one")
    if damage:
        fault = ParseFault(lines.line_at(damage.offset), damage.cause)
    return ParsedFile(each_once(imports), walker.variables.definitions(), fault)


def _without_quotes(word: Word) -> Span:
    written = word.written
    if len(written) > 1 and written[0] in "\"'" and written[-1] == written[0]:
        return Span(word.start + 1, word.start + len(written) - 1)
    return Span(word.start, word.start + len(written))
