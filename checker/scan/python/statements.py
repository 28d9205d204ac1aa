"""The import statements of a Python file."""

import re

from archline.checker.scan.language import Facts, Mention
from archline.checker.scan.python.lexer import LETTER, Code
from archline.checker.scan.python.text import Fault, source_text

# Declared by an `__init__.py` that lets other folders add modules to its package.
OPEN_PACKAGE = "__path__"

_IMPORT = re.compile(rf"import(?<!{LETTER}import)(?!{LETTER})")
_FROM = re.compile(rf"from(?<!{LETTER}from)(?!{LETTER})")
# The rest is matched after each run of blanks, gaps and joins has become one space.
_NAME = rf"(?!\d|(?:import|from|as)(?!{LETTER})){LETTER}++"
_DOTTED = rf"{_NAME}(?: ?\. ?{_NAME})*"
_HEAD = re.compile(rf"(?:lazy ?)?(?:from(?!{LETTER})([. ]*+(?:{_DOTTED})?))?")
_ITEM = re.compile(rf" ?({_DOTTED})(?: as {_NAME})? ?")
_TAIL = re.compile(r"[ \t\f\r]*+\(([^()]*+)\)[ \t\f\r\0]*+(?=[;\n]|\Z)|[^;\n]*+")
_MALFORMED = "an import statement is malformed"


def extract(data: bytes, suffix: str) -> Facts:
    source, encoding_fault = source_text(data)
    code = Code(source)
    mentions, import_fault = _mentions(code)
    opens = "extend_path" in code.text or "declare_namespace" in code.text
    fault = encoding_fault or code.fault() or import_fault
    return Facts(mentions, (OPEN_PACKAGE,) if opens else (), fault)


def _mentions(code: Code) -> tuple[list[Mention], Fault | None]:
    text = code.text
    mentions: list[Mention] = []
    starts: list[int] = []
    fault = None
    stray_froms = {found.start() for found in _FROM.finditer(text)}
    done = 0
    while keyword := _IMPORT.search(text, done):
        at = keyword.start()
        head = _statement_up_to(text, done, at)
        tail = _TAIL.match(text, keyword.end())
        assert tail  # it may be empty
        done = tail.end()
        start = at - len(head)
        stray_froms.discard(start + head.find("from"))
        line = code.line_at(start)
        if found := _statement(line, head, tail):
            mentions += found
            starts += [start] * len(found)
        else:
            fault = fault or (line, _MALFORMED)
    if mentions and "TYPE_CHECKING" in text:
        from archline.checker.scan.python.guards import type_only

        flags = type_only(text, starts)
        mentions = [m._replace(type_only=flag) for m, flag in zip(mentions, flags, strict=True)]
    if not fault and (stray := _from_without_import(text, stray_froms)) is not None:
        fault = (code.line_at(stray), _MALFORMED)
    return mentions, fault


def _statement_up_to(text: str, earliest: int, end: int) -> str:
    line = text[max(text.rfind("\n", earliest, end) + 1, earliest) : end]
    if ";" in line or ":" in line:
        line = line[max(line.rfind(";"), line.rfind(":")) + 1 :]
    return line.lstrip()


def _statement(line: int, before: str, after: re.Match[str]) -> list[Mention]:
    """Nothing, if the words around `import` are not an import statement."""
    if not (head := _HEAD.fullmatch(" ".join(before.split()))):
        return []
    module, bracketed = head[1], after[1] is not None
    listed = " ".join((after[1] if bracketed else after[0]).replace("\0", " ").split())
    if module and listed == "*" and not bracketed:
        return [Mention(line, _identifier(module))]
    names = []
    for item in (listed.removesuffix(",") if bracketed else listed).split(","):
        if not (found := _ITEM.fullmatch(item)):
            return []
        names.append(_identifier(found[1]))
    if module is None:
        return [] if bracketed else [Mention(line, name) for name in names]
    if not module or "." in listed:
        return []
    return [Mention(line, _identifier(module), names)]


def _identifier(written: str) -> str:
    if not written.isascii():
        from unicodedata import normalize

        written = normalize("NFKC", written)
    return written.replace(" ", "")


def _from_without_import(text: str, offsets: set[int]) -> int | None:
    """Finds `from a imprt b`, and passes over `yield from` and `raise … from`."""
    previous = 0
    for at in sorted(offsets):
        starts_statement = not _statement_up_to(text, previous, at)
        if starts_statement and not text[previous:at].rstrip(" \t\f\r\n\0").endswith("yield"):
            return at
        previous = at
    return None
