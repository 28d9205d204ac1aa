"""What a PowerShell script or a module's manifest loads, runs and calls, and what it defines."""

import re
from collections.abc import Iterator

from archline.checker.languages.api import ParsedFile, Span
from archline.checker.languages.powershell.commands import Use, Walker
from archline.checker.languages.powershell.lexer import LEXER
from archline.checker.languages.powershell.syntax import DEEPEST, Group, read_script
from archline.checker.languages.support.masked import MaskedText
from archline.checker.languages.support.scripts.folding import (
    HERE,
    LIMITS_CAUSE,
    UNKNOWN,
    last_name,
    may_hide_a_script,
)
from archline.checker.languages.support.scripts.references import (
    Definition,
    Reference,
    Script,
    each_once,
)

_KEYS_OF_FILES = ("rootmodule", "moduletoprocess", "nestedmodules", "scriptstoprocess")
_REQUIRES = re.compile(r"#requires\s(?:.*?\s)?-modules?\s", re.IGNORECASE)
_REQUIRED = re.compile(
    r"""(?ix) \s*+ (?: @\{ (?> [^}]*? modulename \s*+ = \s*+ ['"]? ([\w.-]++) ) [^}]*+ \}
                     | ['"]? (\w[\w.-]*+) ['"]? ) \s*+ ,?
    """
)


def parse(text: str, suffix: str) -> Script:
    masked = LEXER.mask(text)
    script, too_deep = read_script(masked.text)
    walker = Walker(masked)
    if suffix == ".psd1":
        _read_manifest(walker, script)
    else:
        walker.walk(script)
    fault = masked.fault()
    imports = []
    for use in [*_requirements(masked), *walker.uses]:
        if use.how == "name" and use.paths[0] in walker.declared:
            continue
        if fault is None and may_hide_a_script(use.how, use.paths):
            fault = masked.fault_at(use.start, LIMITS_CAUSE)
        if all(UNKNOWN in path for path in use.paths):
            continue
        is_optional = not walker.optional_names.isdisjoint(map(last_name, use.paths))
        reference = Reference(use.how, use.paths, [], is_optional, use.is_deferred)
        string = masked.strings.get(use.span.start)
        span = use.span
        if string and string.span == span:
            span = string.content
        imports.append(masked.written(span, reference, statement=use.start))
    definitions = walker.variables.definitions()
    for name, is_seen in walker.declared.items():
        if is_seen:
            definitions.append(Definition("name", name, []))
    if too_deep is not None and fault is None:
        cause = f"brackets are nested deeper than the limit of {DEEPEST} levels"
        fault = masked.fault_at(too_deep, cause)
    return ParsedFile(each_once(imports), definitions, fault)


def _read_manifest(walker: Walker, script: Group) -> None:
    """A file that only holds data has none of these keys."""
    words = [word for statement in script.statements for word in statement[0]]
    tables = [group for word in words for group in word.groups]
    for table in tables[:1]:
        for entry, *_ in table.statements:
            if len(entry) < 3:
                continue
            key = walker.written(entry[0]).strip("'\"")
            if key in (*_KEYS_OF_FILES, "requiredmodules"):
                span = Span(entry[2].start, entry[-1].end)
                for name in walker.expression(entry[2:]):
                    if name and key in ("rootmodule", "moduletoprocess"):
                        name = f"./{name}"  # it is a file's, even with no suffix
                    walker.note_modules(entry[0].start, span, [name], [HERE])


def _requirements(masked: MaskedText) -> Iterator[Use]:
    """The modules of `#Requires -Modules A, @{ModuleName = "B"}`."""
    for comment in masked.comments:
        found = _REQUIRES.match(masked.source, *comment)
        while found:
            found = _REQUIRED.match(masked.source, found.end(), comment.end)
            if found:
                span = Span(*found.span(found.lastindex or 0))
                yield Use("module", comment.start, span, [masked.at(span)], is_deferred=False)
