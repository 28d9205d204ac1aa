"""A target for each language: its source files and its manifests, laid over a small project.

Each reaches the lexer, parser, inspector, manifest readers and resolver in the language's folder,
the reader of ignore comments, and what those use of `checker/languages/support`.
"""

import ast
import codecs
import marshal
import re
import runpy
import sys
import unicodedata
import warnings
from collections.abc import Iterator
from functools import cache, partial

import orjson

from archline.canonical.base.errors import InvalidInput
from archline.checker.config.model import ConfigError
from archline.checker.languages.api import ParsedFile
from archline.checker.languages.parsed_files import _from_stored, _to_stored, support_for
from archline.checker.languages.registry import LANGUAGES, language_of, suffix_of
from targets import Target
from targets._checking import project_of
from targets._seeds import PROJECT, SEPARATOR, packed, strings_in_tests, trees_in_tests, unpacked

sys.path.append(str(PROJECT / "tests"))  # the samples import `samples` from there


def language(name: str, data: bytes) -> None:
    given = unpacked(data)
    _scan(unpacked(_small_project(name) + SEPARATOR + data))
    for path, content in given.items():
        if language_of(path) == name:
            _read(name, suffix_of(path), content)


def _scan(files: dict[str, bytes]) -> None:
    """All that a rule may ask about an import has an answer, which a report can print."""
    try:
        scanner = project_of(files).scanner
    except ConfigError:
        return  # one of the files is an `archline.toml`, which has a target of its own
    scan = scanner.scan(scanner.paths)
    for found in scan.imports:
        (found.target + found.expected_at).encode()
        assert found.kind != "file" or found.target in files or found.one_of
        scanner.is_deferred(found)
        scanner.is_standard(found)
        "".join(scanner.names_taken(found)).encode()
    for path in scanner.paths:
        scanner.zones.is_judged(path)
        assert set(scanner.companions(path)) <= files.keys()
        for comment in scanner.ignore_comments(path):
            "".join([comment.reason, *comment.rules, *comment.names]).encode()
    for unreadable in scan.unreadable:
        unreadable.cause.encode()
        assert unreadable.line >= 1


def _read(name: str, suffix: str, data: bytes) -> None:
    """Each import lies inside the file, and is the same from the cache, and with CRLF or a BOM."""
    support = support_for(name)
    try:
        parsed = support.read(data, suffix)
    except InvalidInput:
        return
    orjson.dumps(parsed, default=list)  # any part may end up in a report
    stored = marshal.loads(marshal.dumps(_to_stored(support, parsed)))
    assert _spelled_out(_from_stored(support, stored)) == _spelled_out(parsed)
    text, _ = support.decode(data)
    for written in parsed.imports:
        assert 0 <= written.span.start <= written.span.end <= len(text)
        assert written.line >= 1
    if name == "python":
        _compare_with_python(data, text, parsed)
        if b"coding" in data:
            return  # a BOM may contradict it
    if data.isascii() and b"\r" not in data and b"\0" not in data:
        as_on_windows = codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n")
        assert support.read(as_on_windows, suffix) == parsed


def _spelled_out(parsed: ParsedFile) -> str:
    """With the type of each part, since a NamedTuple equals a plain tuple."""
    return repr((list(parsed.imports), list(parsed.declarations), parsed.fault))


def _compare_with_python(data: bytes, text: str, parsed: ParsedFile) -> None:
    """Where Python can read the file, the lexer finds each line and span of an import."""
    if parsed.fault or b"import_" in data:  # a call may import too, which `ast` does not show
        return
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(data)))
    except (SyntaxError, ValueError, RecursionError, MemoryError, LookupError):
        return
    lines = {node.lineno for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)}
    assert {written.line for written in parsed.imports} == lines
    for written in parsed.imports:
        held = text[written.span.start : written.span.end]
        assert unicodedata.normalize("NFKC", re.sub(r"[\s\\]", "", held)) == written.name


@cache
def _sample(name: str):
    return runpy.run_path(f"{PROJECT}/tests/checker/languages/samples/{name}.py")["SAMPLE"]


@cache
def _small_project(name: str) -> bytes:
    sample = _sample(name)
    files = sample.project(sample.statement)
    return packed({path: text.encode() for path, text in files.items()})


def _seeds(name: str) -> Iterator[bytes]:
    yield _small_project(name)
    yield from _files_of_cases(name)
    folder = "tests/checker/languages"
    tests = f"{folder}/{name}/test_*.py"
    yield from trees_in_tests(tests)
    for text in strings_in_tests(tests, f"{folder}/samples/{name}.py"):
        yield packed({_sample(name).importer: text})


def _files_of_cases(name: str) -> Iterator[bytes]:
    """Each file of the cases that have any in this language."""
    for case in sorted(PROJECT.glob("tests/cases/imports/*")):
        files = [file for file in sorted(case.rglob("*")) if file.is_file()]
        if not any(language_of(file.name) == name for file in files):
            continue
        for file in files:
            if file.name != "expected.json":
                yield packed({file.relative_to(case).as_posix(): file.read_bytes()})


TARGETS = {name: Target(partial(language, name), partial(_seeds, name)) for name in LANGUAGES}
