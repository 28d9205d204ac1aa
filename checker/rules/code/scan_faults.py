"""Source files that could not be read, and imports that could not be followed."""

from collections.abc import Iterator

from archline.canonical.base.wording import plural, quote
from archline.checker.languages.grammars import advice_for
from archline.checker.languages.parsed_files import GRAMMAR_MISSING
from archline.checker.languages.registry import LANGUAGES, language_of
from archline.checker.languages.resolution import Import, UnreadableFile
from archline.checker.languages.scanner import Scan
from archline.checker.model.codes import Code
from archline.checker.model.examples import import_example
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Fix
from archline.checker.model.place import Place
from archline.checker.project.checked_diagram import CheckedDiagram
from archline.checker.project.imports import ImportedDependencies
from archline.checker.rules.rule import code_rule

UNREADABLE = Code(
    "SRC_UNREADABLE",
    "warning",
    category="code",
    lies_in="code",
    meaning="A source file or a manifest could not be read in full: a syntax error, an unknown "
    "encoding, a file past a limit of size, nesting or time, a folder that cannot be opened, or a "
    "language that archline does not read or whose grammar is not installed. Or a node or a layer "
    "has files, and none of them is judged.",
    why="An import that was not seen was not judged.",
    fix="Correct the file, or install the language's extra. To accept that some files are not "
    "judged, add them to `exclude` in the config.",
    bad=import_example(stock='NAME = """Stock\n'),
    good=import_example(stock='NAME = """Stock"""\n'),
)
UNRESOLVED = Code(
    "SRC_UNRESOLVED",
    "warning",
    category="code",
    lies_in="code",
    meaning="A relative import, or one of a package in this repository, leads to no file.",
    why="Either it is broken, or it leads to a file that is generated or ignored, and so the "
    "dependency was not judged.",
    fix="Correct the import, or `git add` the file.",
    bad=import_example(stock="from .tables import ROWS\n"),
    good=import_example(stock="from .tables import ROWS\n", more_files="# stock/tables.py\n"),
)


def check(checked: CheckedDiagram, imports: ImportedDependencies) -> Iterator[Finding]:
    return findings_of_scan(imports.reconciliation.scan)


def findings_of_scan(scan: Scan) -> Iterator[Finding]:
    without_grammar: dict[str, list[str]] = {}
    for unreadable in scan.unreadable:
        language = language_of(unreadable.path)
        if language and unreadable.cause == GRAMMAR_MISSING:
            without_grammar.setdefault(language, []).append(unreadable.path)
        else:
            yield _unreadable_file(unreadable)
    for language, paths in without_grammar.items():
        yield _missing_grammar(language, paths)
    for found in scan.imports:
        if found.kind == "unresolved":
            yield _unresolved(found)


def _unreadable_file(unreadable: UnreadableFile) -> Finding:
    return Finding(
        UNREADABLE,
        Place(unreadable.path, unreadable.line),
        f"imports may have been missed: {unreadable.cause}",
        subject=Subject(file=unreadable.path),
        fix=Fix(
            "correct the file, or if it is not source code, put it in a zone that is not judged"
        ),
        evidence={"path": unreadable.path},
        unread_files=[unreadable.path],
    )


def _missing_grammar(language: str, paths: list[str]) -> Finding:
    title = LANGUAGES[language].title
    return Finding(
        UNREADABLE,
        Place(paths[0], 1),
        f"{plural(len(paths), 'file')} of {title} went unread: {GRAMMAR_MISSING}",
        subject=Subject(language=language),
        parts=frozenset(paths),
        fix=Fix(advice_for([language])),
        evidence={"language": language, "files": paths},
        unread_files=paths,
    )


def _unresolved(found: Import) -> Finding:
    return Finding(
        UNRESOLVED,
        Place(found.source, found.line),
        f"the import of {quote(found.target)} leads to no file",
        subject=Subject(file=found.source, name=found.target),
        fix=Fix("correct the import, or `git add` the file"),
        evidence={"path": found.source, "name": found.target},
    )


RULE = code_rule(check)
