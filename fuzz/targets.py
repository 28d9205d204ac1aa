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
from archline.checker.project.project import Project
from archline.checker.project.selection import select_everything
from archline.checker.rules.catalog import CODES

SHOP = b"""\
{"nodes":[{"id":"web","refs":["src"]},{"id":"orders","parent":"core"},{"id":"stock"},{"id":"core"}],
"edges":[{"from":"web","to":"orders","kind":"call"},{"from":"orders","to":"stock"}]}"""
SIDE_SEPARATOR = b"\n\f\n"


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
    assert {written.line for written in parsed.imports} == lines
    text, _ = SUPPORT.decode(data)
    for written in parsed.imports:
        held = text[written.span.start : written.span.end]
        assert unicodedata.normalize("NFKC", re.sub(r"[\s\\]", "", held)) == written.name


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
    target.__name__: target for target in (graph, matrix, config, plantuml, mermaid, python, merge)
}
