"""JSON with comments, and the two small documents that are written in it.

It reaches `ParsedJson`, `spans_of` and `TextLines`, and the readers of `architectureRules` and of
a request to `verify`.
"""

import contextlib
import json
from collections.abc import Iterator

from archline.app.verify import verify_json
from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.line_ends import cr_only_to_lf
from archline.canonical.graph.equality import identical
from archline.canonical.jsontext.exact import parse_commented_json
from archline.canonical.jsontext.parsed import ParsedJson
from archline.canonical.jsontext.spans import spans_of
from archline.checker.matrix import BOUNDARIES_FILE
from targets import Target
from targets._checking import SHOP, check_files
from targets._seeds import examples_in_docs, strings_in_tests

_CODE = {"src/web/a.py": b"import db.b\n", "src/db/b.py": b""}


def json_text(data: bytes) -> None:
    try:
        parsed = ParsedJson(data, comments=True)
    except InvalidInput as error:
        assert error.line, "a refusal names its line"
        return
    text = decode(data)
    assert identical(parsed.value, parse_commented_json(text).value), "orjson has lost something"
    _require_true_places(parsed, text)
    if b"architectureRules" in data:
        check_files({BOUNDARIES_FILE: data, **_CODE})
    with contextlib.suppress(InvalidInput):
        json.dumps(verify_json(data).report, allow_nan=False)


def _require_true_places(parsed: ParsedJson, text: str) -> None:
    """Each span holds its value, and an item of a list is on the line where its span starts."""
    with_lf = cr_only_to_lf(text)
    for path, span in spans_of(text).items():
        value = parsed.value
        for step in path:
            value = value[step]
        if not isinstance(value, list | dict):
            assert identical(parse_commented_json(span.of(text)).value, value)
        if path and isinstance(path[-1], int):
            assert parsed.line_of(path) == with_lf.count("\n", 0, span.start) + 1


def _seeds() -> Iterator[bytes]:
    web = {"layer": "web", "paths": ["src/web/**"], "cannotImportFrom": ["db"]}
    layers = [web, {"layer": "db", "paths": ["src/db"]}]
    yield json.dumps({"architectureRules": {"layerBoundaries": layers}}, indent=1).encode()
    matrix = {"rules": [{"id": "R", "source": "web", "deny": ["orders"]}]}
    yield json.dumps({"diagram": SHOP.decode(), "notation": "auto", "matrix": matrix}).encode()
    top = {"name": "top", "diagram": "flowchart LR\na --> b"}
    inner = {"name": "a", "diagram": "@startuml\n[a] --> [c]\n@enduml", "parent": "top"}
    yield json.dumps({"diagrams": [top, inner]}).encode()
    yield b'// a\r{"a": [1.0, -0, /* b\r*/ "\\u00e9",\rnull,],}'
    yield from strings_in_tests("tests/canonical/jsontext/*.py")
    yield from examples_in_docs("jsonc?")


TARGETS = {"json": Target(json_text, _seeds)}
