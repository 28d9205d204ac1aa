"""The graph document: reading it, writing it and merging it.

`graph` reaches the quick and the exact reader, the mending of commas, refs and the tables. `merge`
reaches the merge by records and that by lines.
"""

import json
from collections.abc import Iterator
from decimal import Decimal

from archline.canonical.base.errors import InvalidInput
from archline.canonical.format.reader import GraphFile, parse_graph
from archline.canonical.format.serialize import serialize_graph
from archline.canonical.graph.changes import changes
from archline.canonical.graph.document import require_graph
from archline.canonical.merge.graphs import merge_graphs
from archline.canonical.merge.lines import merge_by_lines
from targets import Target
from targets._checking import SHOP, check_files
from targets._seeds import SEPARATOR, files_matching, strings_in_tests


def graph(data: bytes) -> None:
    check_files({"a.graph.json": data, "src/a.txt": b""})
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


def _graphs() -> Iterator[bytes]:
    yield from files_matching("tests/cases/canonical/*.in", "examples/shop/docs/*.graph.json")
    yield from strings_in_tests("tests/checker/**/test_graph*.py")


def merge(data: bytes) -> None:
    try:
        texts = [GraphFile(side).formatted() for side in data.split(SEPARATOR)]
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


def _merges() -> Iterator[bytes]:
    """A base and two sides, each of which may add a field to the same node."""
    sides = []
    for field in (b"", b'"x":1,', b'"parent":"stock",', b'"refs":["a"],'):
        sides.append(SHOP.replace(b'{"id":"c', b'{%b"id":"c' % field))
    for ours in sides:
        for theirs in sides:
            yield SEPARATOR.join([SHOP, ours, theirs])


TARGETS = {"graph": Target(graph, _graphs), "merge": Target(merge, _merges)}
