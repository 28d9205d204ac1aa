"""What must hold for any input. Each target takes bytes, and raises if it does not."""

import ast
import json
import re
import unicodedata
import warnings
from decimal import Decimal

from archline.canonical.base.errors import InvalidInput
from archline.canonical.format.reader import GraphFile, parse_graph
from archline.canonical.format.serialize import serialize_graph
from archline.canonical.graph.changes import changes
from archline.canonical.graph.document import require_graph
from archline.canonical.merge.graphs import merge_graphs
from archline.canonical.merge.lines import merge_by_lines
from archline.checker import reporters
from archline.checker.config.model import ConfigError
from archline.checker.engine.run import judge
from archline.checker.files.tree import MemoryTree
from archline.checker.languages.python import SUPPORT
from archline.checker.languages.registry import language_of, suffix_of
from archline.checker.languages.scanner import support_for
from archline.checker.project.project import Project
from archline.checker.project.selection import select_everything
from archline.checker.rules.catalog import CODES

SHOP = b"""\
{"nodes":[{"id":"web","refs":["src"]},{"id":"orders","parent":"core"},{"id":"stock"},{"id":"core"}],
"edges":[{"from":"web","to":"orders","kind":"call"},{"from":"orders","to":"stock"}]}"""
SIDE_SEPARATOR = b"\n\f\n"
_PATH = re.compile(rb"(?:\.?[\w@-][\w.-]*+/)*+\.?[\w-][\w.-]*+")


def _check(files: dict[str, bytes]) -> None:
    project = Project(MemoryTree(files), CODES)
    report = judge(project, select_everything(project))
    reporters.render(report, "text").encode()
    json.loads(reporters.render(report, "json"), parse_constant=_refuse)


def _refuse(constant: str) -> None:
    raise AssertionError(f"{constant} is not JSON")


def graph(data: bytes) -> None:
    _check({"a.graph.json": data, "src/a.txt": b""})
    try:
        file = GraphFile(data)
    except InvalidInput as error:
        assert error.line, "a refusal names its line"
        return
    formatted = file.formatted()
    assert GraphFile(formatted).is_canonical
    assert serialize_graph(parse_graph(data)) == formatted
    try:
        before = json.loads(data, parse_float=Decimal, parse_int=Decimal)
    except (ValueError, ArithmeticError):
        return  # a slip was mended, or an exponent is beyond Decimal
    if "archline" not in before:
        assert json.loads(formatted, parse_float=Decimal, parse_int=Decimal) == before


def matrix(data: bytes) -> None:
    _check({"a.graph.json": SHOP, "a.matrix.json": data, "src/a.txt": b""})


def config(data: bytes) -> None:
    for name in ("archline.toml", "pyproject.toml"):
        try:
            _check({"a.graph.json": SHOP, name: data})
        except ConfigError as error:
            assert str(error).startswith(name)


def plantuml(data: bytes) -> None:
    _check({"a.puml": data, "part.iuml": b"component part\n"})


def mermaid(data: bytes) -> None:
    _check({"a.mmd": data, "a.matrix.json": b"{}", "b.md": b"```mermaid\n%% archline:\n" + data})


def python(data: bytes) -> None:
    """Where Python can read the file, the lexer finds each line and span of an import."""
    try:
        parsed = SUPPORT.read(data, ".py")
    except InvalidInput:
        return
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(data)))
    except (SyntaxError, ValueError, RecursionError, MemoryError, LookupError):
        return
    lines = {node.lineno for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)}
    if parsed.fault:
        return
    if b"import_" in data:
        return  # a call may import too, which `ast` does not show
    assert {written.line for written in parsed.imports} == lines
    text, _ = SUPPORT.decode(data)
    for written in parsed.imports:
        held = text[written.span.start : written.span.end]
        assert unicodedata.normalize("NFKC", re.sub(r"[\s\\]", "", held)) == written.name


def go(data: bytes) -> None:
    _source("a.go", data, {"go.mod": b"module x.test/m", "b/b.go": b"package b"})


def rust(data: bytes) -> None:
    manifest = b'[package]\nname = "p"\nedition = "2021"\n[dependencies]\nkiln = "1"'
    _source("src/lib.rs", data, {"Cargo.toml": manifest, "src/a.rs": b"use super::*;"})


def c(data: bytes) -> None:
    _source("a.cpp", data, {"a.h": b""})


def _source(path: str, data: bytes, others: dict[str, bytes]) -> None:
    """Each import lies inside the file, and is the same with CRLF."""
    _scan({path: data, **others})
    support = support_for(language_of(path))
    try:
        parsed = support.read(data, suffix_of(path))
    except InvalidInput:
        return
    text, _ = support.decode(data)
    for written in parsed.imports:
        assert 0 <= written.span.start <= written.span.end <= len(text)
        assert written.line >= 1
    if data.isascii() and b"\r" not in data and b"\0" not in data:
        assert support.read(data.replace(b"\n", b"\r\n"), suffix_of(path)) == parsed


def tree(data: bytes) -> None:
    """Source files and manifests of any language. Each has its path for a first line."""
    files = {}
    for file in data.split(SIDE_SEPARATOR):
        path, _, content = file.partition(b"\n")
        if _PATH.fullmatch(path):
            files[path.decode()] = content
    _scan(files)


def _scan(files: dict[str, bytes]) -> None:
    scanner = Project(MemoryTree(files), CODES).scanner
    scan = scanner.scan(scanner.paths)
    for found in scan.imports:
        found.target.encode()  # a report must be able to print it
        assert found.kind != "file" or found.target in files
        scanner.is_deferred(found)
        scanner.is_standard(found)
        "".join(scanner.names_taken(found)).encode()
    for path in scanner.paths:
        assert set(scanner.companions(path)) <= files.keys()
        for comment in scanner.ignore_comments(path):
            "".join([comment.reason, *comment.rules, *comment.names]).encode()
    for unreadable in scan.unreadable:
        unreadable.cause.encode()
        assert unreadable.line >= 1


def merge(data: bytes) -> None:
    try:
        texts = [GraphFile(side).formatted() for side in data.split(SIDE_SEPARATOR)]
        base, ours, theirs = (require_graph(parse_graph(text)) for text in texts)
    except ValueError:
        return
    unchanged = merge_graphs(base, ours, base)
    assert not unchanged.conflicts and not changes(ours, unchanged.document)
    merged = merge_graphs(base, ours, theirs)
    by_lines = merge_by_lines(*texts)
    assert bool(merged.conflicts) == bool(merge_graphs(base, theirs, ours).conflicts)
    text = merged.text()
    if not merged.conflicts:
        assert GraphFile(text).is_canonical
    if by_lines is not None:
        assert not merged.conflicts and not changes(parse_graph(by_lines), merged.document)


TARGETS = {
    target.__name__: target
    for target in (graph, matrix, config, plantuml, mermaid, python, go, rust, c, tree, merge)
}
