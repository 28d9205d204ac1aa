"""The import statements of a Python file.

The name of `from a.b import c, d` is `a.b`, and its members are `c` and `d`.
"""

import re
from functools import lru_cache
from typing import Literal

from archline.checker.languages.api import Codebase, ParsedFile, ParseFault, Span, WrittenImport
from archline.checker.languages.python.lexer import GAP, StrippedSource
from archline.checker.languages.python.strings import LETTER

Members = list[str]
# An import's members or, for `import_module(".a", "b.c")`, the package that its name starts from.
Detail = Members | str
# An "open package" has an `__init__.py` that lets other folders add modules to it.
Flag = Literal["open package", "script metadata"]
PythonImport = WrittenImport[Detail]
PythonCodebase = Codebase[Detail, Flag]

# A name, with its start and its end in the text that it was found in.
_PlacedName = tuple[str, int, int]
_Imported = tuple[str, int, int, Members]  # the same in a statement, and the members

_SPACES = " \t\f\r"
# What follows `import`: a list in brackets with nothing after it, or else all of the statement.
_BRACKETED = re.compile(r"[ \t\f\r]*+\([^()]*+\)[ \t\f\r\0]*+")
_TAIL = rf"{_BRACKETED.pattern}(?=[;\n]|\Z)|[^;\n]*+"
# Each word comes before its lookbehind, because `re` is fast at finding a fixed start.
_IMPORT = re.compile(rf"(import(?<!{LETTER}import)(?!{LETTER})(?:{_TAIL}))")
# A `from` that is not plainly an import's.
_OTHER_FROM = re.compile(rf"from(?! [a-z_0-9.]++ import )(?<!{LETTER}from)(?!{LETTER})")
_PLAIN_NAMES = re.compile(r"(?:\s*+[A-Za-z_]\w*+\s*+,)*\s*+[A-Za-z_]\w*+\s*+", re.ASCII)
_KEYWORDS = frozenset(("import", "from", "as"))
_MALFORMED = "an import statement is malformed"
# Files have the same statements over and over. The row "check, Home Assistant, cold" needs each to
# be read once, and its NamedTuples to be made without their slow constructors.
_REMEMBERED_TEXTS = 8192
_new = tuple.__new__


def parse(text: str, suffix: str) -> ParsedFile[Detail, Flag]:
    if not text:
        return ParsedFile()
    source = StrippedSource(text)
    imports, import_fault = _read_imports(source)
    flags: list[Flag] = []
    if "extend_path" in source.text or "declare_namespace" in source.text:
        flags.append("open package")
    if source.has_comment("# /// script"):
        flags.append("script metadata")
    return ParsedFile(imports, flags, source.fault() or import_fault)


def _read_imports(source: StrippedSource) -> tuple[list[PythonImport], ParseFault | None]:
    """The imports, and the first import statement that is malformed."""
    text = source.text
    imports: list[PythonImport] = []
    starts: list[int] = []  # of each import's statement
    fault = None
    # Counting is quicker than the pattern, which can then stop after the last statement.
    mentions = text.count("import")
    parts = _IMPORT.split(text, mentions)
    done = 0
    for code, rest in zip(parts[::2], parts[1::2], strict=False):
        _, _, last_line = code.rpartition("\n")
        head, names = _statement(last_line, rest)
        start = done + len(code) - len(head)
        done += len(code) + len(rest)
        line, offset = source.locate(start)
        for name, name_start, name_end, members in names:
            span = _new(Span, (offset + name_start, offset + name_end))
            imports.append(_new(WrittenImport, (line, name, span, members, False)))
            starts.append(start)
        if not (names or fault):
            fault = ParseFault(line, _MALFORMED)
    if mentions > len(parts) // 2 and ("import_module" in text or "__import__" in text):
        imports, starts = _with_calls(source, imports, starts)
    if imports and "TYPE_CHECKING" in text[: starts[-1]]:
        imports = _with_type_only(text, imports, starts)
    return imports, fault or _from_without_import(source, starts)


def _with_calls(
    source: StrippedSource, imports: list[PythonImport], starts: list[int]
) -> tuple[list[PythonImport], list[int]]:
    """The imports and their starts, with those that are calls put in their places."""
    from archline.checker.languages.python.calls import read_calls  # for start-up time

    placed = [*zip(starts, imports, strict=True), *read_calls(source)]
    placed.sort(key=lambda pair: pair[0])
    return [written for _, written in placed], [start for start, _ in placed]


def _with_type_only(
    text: str, imports: list[PythonImport], starts: list[int]
) -> list[PythonImport]:
    from archline.checker.languages.python.guards import are_never_run  # for start-up time

    marked = []
    for written, never_run in zip(imports, are_never_run(text, starts), strict=True):
        if never_run:
            written = written._replace(type_only=True)
        marked.append(written)
    return marked


def _statement_up_to(text: str, earliest: int, end: int) -> str:
    """The text from the start of a statement, which is not before `earliest`, to `end` in it."""
    line_start = text.rfind("\n", earliest, end) + 1
    line = text[line_start or earliest : end]
    if ";" in line or ":" in line:
        line = line[max(line.rfind(";"), line.rfind(":")) + 1 :]
    return line.lstrip()


@lru_cache(_REMEMBERED_TEXTS)
def _statement(line: str, rest: str) -> tuple[str, list[_Imported]]:
    """A statement's text before the keyword, which is the end of `line`, and what it imports."""
    head = _statement_up_to(line, 0, len(line))
    return head, _names_in_statement(head, rest)


def _names_in_statement(head: str, rest: str) -> list[_Imported]:
    """What a statement imports, or nothing if it is malformed. `rest` starts at the keyword."""
    tail = rest.removeprefix("import")
    bracketed = _BRACKETED.fullmatch(tail)
    if "from" not in head:
        if bracketed or not _may_open_statement(head):
            return []
        return _plain_imports(tail, len(head) + len("import"))
    module = _module_after_from(head)
    listed = tail.replace(GAP, " ").strip()
    if bracketed:
        members = _members(listed[1:-1].strip().removesuffix(","))
    elif listed == "*":
        members = []
    else:
        members = _members(listed)
    if module is None or members is None:
        return []
    return [(*module, members)]


def _may_open_statement(words: str) -> bool:
    """Whether this may stand before `import` or `from`: nothing, or `lazy` and a space."""
    return not words or (words.rstrip() == "lazy" and words != "lazy")


def _plain_imports(tail: str, start: int) -> list[_Imported]:
    """Those of `import a.b as c, d`, whose tail is at `start` in the statement."""
    imported: list[_Imported] = []
    for item in tail.replace(GAP, " ").split(","):
        written = _without_alias(item)
        name = _dotted_name(written)
        if not name:
            return []
        name_start = start + len(item) - len(item.lstrip())
        imported.append((name, name_start, name_start + len(written), []))
        start += len(item) + len(",")
    return imported


@lru_cache(_REMEMBERED_TEXTS)
def _module_after_from(head: str) -> _PlacedName | None:
    """The module in `from ..a.b `, or None if that is malformed."""
    before, _, written = head.partition("from")
    if not _may_open_statement(before):
        return None
    after_dots = written.lstrip("." + _SPACES)
    if after_dots == written:
        return None
    name = "." * written.removesuffix(after_dots).count(".")
    if after_dots:
        dotted = _dotted_name(after_dots)
        if not dotted:
            return None
        name += dotted
    if not name:
        return None
    return name, len(head) - len(written.lstrip()), len(head.rstrip())


def _members(listed: str) -> Members | None:
    """The names after `from a import`, or None if they are malformed."""
    if _PLAIN_NAMES.fullmatch(listed):  # as most are, in the row "check, Home Assistant, cold"
        members = listed.replace(",", " ").split()
        if _KEYWORDS.isdisjoint(members):
            return members
    members = [_dotted_name(_without_alias(item)) for item in listed.split(",")]
    if "." in listed or "" in members:
        return None
    return members


def _without_alias(item: str) -> str:
    """`name` or `name as alias` as far as the name goes, with no space around it."""
    if "as" in item:
        words = item.rsplit(maxsplit=2)
        if len(words) == 3:
            name, keyword, alias = words
            if keyword == "as" and alias.isidentifier():
                return name.strip()
    return item.strip()


def _dotted_name(written: str) -> str:
    """A name such as `a . b` as Python spells it, or "" if it is not one."""
    written = written.strip()
    if written.isidentifier() and written.isascii() and written not in _KEYWORDS:
        return written  # as most are, in the row "check with reconcile, Django, cold"
    parts = []
    for part in written.split("."):
        part = part.strip()
        if not part.isidentifier() or part in _KEYWORDS:
            return ""
        parts.append(part)
    name = ".".join(parts)
    if name.isascii():
        return name
    from unicodedata import normalize  # for start-up time

    return normalize("NFKC", name)


def _from_without_import(source: StrippedSource, starts: list[int]) -> ParseFault | None:
    """The first statement such as `from a imprt b`. `yield from` and `raise … from` are none."""
    text = source.text
    offsets = set(map(re.Match.start, _OTHER_FROM.finditer(text)))
    if not offsets:  # as in most files
        return None
    previous = 0
    for offset in sorted(offsets.difference(starts)):
        if not _statement_up_to(text, previous, offset):
            before = text[previous:offset].rstrip(_SPACES + "\n" + GAP)
            if not before.endswith("yield"):
                return source.fault_at(offset, _MALFORMED)
        previous = offset
    return None
