"""The import statements of a Python file."""

import re
from functools import lru_cache

from archline.checker.languages.api import Facts, Mention
from archline.checker.languages.python.lexer import GAP, LETTER, Code
from archline.checker.languages.python.text import Fault, source_text

# Declared by an `__init__.py` that lets other folders add modules to its package.
OPEN_PACKAGE = "__path__"

_IMPORT = re.compile(rf"import(?<!{LETTER}import)(?!{LETTER})")
_FROM = re.compile(rf"from(?<!{LETTER}from)(?!{LETTER})")
_TAIL = re.compile(r"[ \t\f\r]*+\(([^()]*+)\)[ \t\f\r\0]*+(?=[;\n]|\Z)|[^;\n]*+")
_KEYWORDS = frozenset(("import", "from", "as"))
_MALFORMED = "an import statement is malformed"


def extract(data: bytes, suffix: str) -> Facts:
    source, encoding_fault = source_text(data)
    if not source:
        return Facts(fault=encoding_fault)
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
        from archline.checker.languages.python.guards import type_only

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
    module, bracketed = _module_before(before), after[1] is not None
    if module is None:
        return []
    listed = (after[1] if bracketed else after[0]).replace(GAP, " ").strip()
    if module and listed == "*" and not bracketed:
        return [Mention(line, module)]
    names = list(map(_imported, (listed.removesuffix(",") if bracketed else listed).split(",")))
    if "" in names or ("." in listed if module else bracketed):
        return []
    return [Mention(line, module, names)] if module else [Mention(line, name) for name in names]


@lru_cache(4096)
def _module_before(head: str) -> str | None:
    """The module after `from`, "" for a plain import, or None if it is malformed."""
    lazy, keyword, written = head.partition("from")
    if lazy and (lazy.split() != ["lazy"] or (keyword and lazy == "lazy")):
        return None
    if not keyword:
        return ""
    name = written.lstrip(". \t\f\r")
    dots = "." * written.count(".", 0, len(written) - len(name))
    if name == written or not (dotted := _dotted(name)):
        return dots if dots and not name else None
    return dots + dotted


@lru_cache(4096)
def _imported(item: str) -> str:
    """The name in `name` or `name as alias`, or "" if it is malformed."""
    words = item.split()
    if len(words) > 2 and words[-2] == "as" and words[-1].isidentifier():
        del words[-2:]
    return _dotted(" ".join(words))


def _dotted(written: str) -> str:
    parts = list(map(str.strip, written.split(".")))
    if not (all(map(str.isidentifier, parts)) and _KEYWORDS.isdisjoint(parts)):
        return ""
    if written.isascii():
        return ".".join(parts)
    from unicodedata import normalize

    return normalize("NFKC", ".".join(parts))


def _from_without_import(text: str, offsets: set[int]) -> int | None:
    """Finds `from a imprt b`, and passes over `yield from` and `raise … from`."""
    previous = 0
    for at in sorted(offsets):
        starts_statement = not _statement_up_to(text, previous, at)
        if starts_statement and not text[previous:at].rstrip(" \t\f\r\n\0").endswith("yield"):
            return at
        previous = at
    return None
