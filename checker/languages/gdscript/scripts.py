"""What a script declares, and the names in it that may be another script's."""

import re
from collections.abc import Iterator
from itertools import pairwise

from archline.checker.languages.api import ParsedFile, Span, WrittenImport
from archline.checker.languages.gdscript.facts import Declaration, Reference
from archline.checker.languages.gdscript.lexers import SCRIPT_LEXER
from archline.checker.languages.gdscript.paths import is_at_top, loaded_paths
from archline.checker.languages.support.masked import MaskedText

_KEYWORDS = frozenset(
    """and as await bool break class class_name const continue elif else enum extends false float
    for func if in int is match not null or pass return self signal static super true var void when
    while""".split()
)
_BLOCK = re.compile(r"^(?=[\w@])", re.MULTILINE)  # a line that is not indented starts one
_DECLARING = re.compile(
    r"\b(var|const|func|class_name|class|enum|signal|for)\b[ \t]*+(\w*+)[ \t]*+([({]?)"
)
_LISTED = re.compile(r"[(,{]\s*+(\w++)|[][()}]")
_NAME = re.compile(
    r"""(?x)
      (?: \$ | (?<! [\w)\]"] ) (?<! [)\]"] [ ] ) % ) [\w/%]++  # the path of a node
    | \d [\w.]*+  # a number, which may end with a dot
    | [.@] \s*+ \w++
    | [{,] \s*+ \w++ (?= [ \t]*+ = (?!=) )  # a key
    | (?P<extends> extends [ \t]++ )? (?P<name> \w++ ) (?P<is_called> [ \t]*+ \( )?
    """
)
_AUTOLOAD_NODE = re.compile(r"""(?:\$|(?:\$|\bget_node\w*+\(\s*+)\^?["'])/root/(\w++)""")


def parse_script(text: str) -> ParsedFile[Reference, Declaration]:
    masked = SCRIPT_LEXER.mask(text)
    starts = [0, *(block.start() for block in _BLOCK.finditer(masked.text)), len(text)]
    declarations: list[Declaration] = []
    names: dict[str, WrittenImport[Reference]] = {}
    for start, end in pairwise(starts):
        block = Span(start, end)
        local_names = _read_declarations(masked, block, declarations)
        for name, written in _first_uses(masked, block).items():
            if name not in local_names:
                names.setdefault(name, written)
    for declaration in declarations:
        names.pop(declaration.name, None)
    imports = [*loaded_paths(masked), *names.values(), *_autoload_nodes(masked)]
    imports.sort(key=lambda written: written.span)
    return ParsedFile(imports, declarations, masked.fault())


def _read_declarations(
    masked: MaskedText, block: Span, declarations: list[Declaration]
) -> set[str]:
    """Add what a block declares for the whole script, and give what it declares for itself."""
    local_names = set()
    first_line_end = masked.text.find("\n", *block)
    for number, found in enumerate(_DECLARING.finditer(masked.text, *block)):
        keyword, name, bracket = found.groups()
        is_member = number == 0 and (first_line_end == -1 or found.start() < first_line_end)
        listed = []
        if bracket and keyword in ("func", "enum", "signal"):
            listed = _listed_names(masked, found.start(3), block.end)
        local_names.update([name, *listed])
        if keyword == "class_name":
            declarations.append(Declaration("class_name", name))
        elif is_member and name:
            declarations.append(Declaration("member", name))
        elif is_member and keyword == "enum":
            declarations += [Declaration("member", each) for each in listed]
    return local_names


def _listed_names(masked: MaskedText, opening: int, limit: int) -> list[str]:
    """The parameters or the enum's values in a pair of brackets."""
    names: list[str] = []
    end = min(masked.closing(opening), limit)
    position = opening
    while True:
        found = _LISTED.search(masked.text, position, end)
        if found is None:
            return names
        position = found.end()
        if found.start() != opening and found[0][0] in "([{":
            position = masked.closing(found.start()) + 1
        elif found[1]:
            names.append(found[1])


def _first_uses(masked: MaskedText, block: Span) -> dict[str, WrittenImport[Reference]]:
    """No class and no autoload is ever called by itself."""
    uses = {}
    for found in _NAME.finditer(masked.text, *block):
        name = found["name"]
        if not name or name in uses or name in _KEYWORDS:
            continue
        if not found["is_called"]:
            is_base = bool(found["extends"]) and is_at_top(masked.text, found.start())
            reference = Reference("name", is_base=is_base)
            uses[name] = masked.written(Span(*found.span("name")), reference)
    return uses


def _autoload_nodes(masked: MaskedText) -> Iterator[WrittenImport[Reference]]:
    if "/root/" in masked.source:
        for found in _AUTOLOAD_NODE.finditer(masked.source):
            if masked.text[found.start()] == found[0][0]:  # so it is code
                yield masked.written(Span(*found.span(1)), Reference("node"))
