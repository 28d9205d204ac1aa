"""What a team writes to say how it is judged.

`matrix` reaches the reader of matrices, their selectors and globs, and each constraint. `config`
reaches that of `archline.toml` and `pyproject.toml`. An input is one version of the file, or the
former and the present one with a separator between.
"""

import json
from collections.abc import Iterator

from archline.checker import reporters
from archline.checker.config.model import ConfigError
from archline.checker.engine.run import judge
from archline.checker.files.renames import Renames
from archline.checker.model.findings import Finding
from archline.checker.project.change_context import ChangeContext
from archline.checker.project.selection import select_everything
from targets import Target
from targets._checking import check_files, project_of
from targets._seeds import SEPARATOR, examples_in_docs, files_matching, strings_in_tests

_DIAGRAM = b"""\
{"archline":{"reconcile":true},"nodes":[
{"id":"web","refs":["src/web"],"tags":["front"]},{"id":"core"},{"id":"db","packages":["sqlite3"]},
{"id":"orders","parent":"core","refs":["src/orders"],"public":["src/orders/__init__.py"]},
{"id":"stock","parent":"core","refs":["src/stock"]}],
"edges":[{"from":"web","to":"orders","kind":"call"},{"from":"orders","to":"stock","kind":"call"}]}"""
_SKETCH = b"""\
{"nodes":[{"id":"web","refs":["src/web"]},{"id":"/api","parent":"core"},{"id":"","parent":"core"}],
"edges":[{"from":"web","to":"/api","kind":"call"},{"from":"","to":"web"}]}"""
# It has a chain, a cycle, an orphan, a test, an ignore comment, and each sort of import.
_TREE = {
    "a.graph.json": _DIAGRAM,
    "b.graph.json": _SKETCH,
    "src/web/__init__.py": b"import orders\nimport stock  # archline: ignore R for the badge\n",
    "src/web/old.py": b"",
    "src/orders/__init__.py": b"from stock.shelf import Shelf\nfrom . import gone\n",
    "src/stock/__init__.py": b"import sqlite3\ndef page():\n    import web\n",
    "src/stock/shelf.py": b"if TYPE_CHECKING:\n    import orders\nimport requests  # tach-ignore\n",
    "tests/test_web.py": b"import web\n",
}
_MATRIX = "architecture.matrix.json"
_RULES = [
    '"source":"web","deny":["core.*"],"typeOnly":"ignore"',
    '"source":{"tag":"front"},"only":["orders",{"package":"sql*"}],"exact":true',
    '"source":{"id":"core.{m}"},"allow":["{m}","db"],"require":true',
    '"source":{"path":"src/{m}"},"allow":[{"module":"src/{m}/*"},{"standard":true}],"require":true',
    '"source":{"path":"src/web"},"deny":[{"path":"**/shelf.py"}],"transitive":true',
    '"source":"*","deny":[{"unresolved":true}],"deferred":"only","zones":"all"',
    '"source":"stock","deny":["*"],"except":[{"from":"stock","to":"web","deferred":"only"}]',
    '"layers":[["web"],{"independent":["core.*"]}],"exhaustive":["*"],"transitive":true',
    '"source":{"path":"src"},"acyclic":"through","via":[{"to":{"path":"src/web"}}]',
    '"source":"*","acyclic":"siblings","depth":1,"severity":"warning"',
    '"source":{"path":"src","not":["web"]},"reachableFrom":["web"],"entriesToo":true',
    '"source":{"path":"**"},"orphans":"deny","maxLines":2,"maxFiles":1',
    '"source":"*","maxFanIn":1,"maxFanOut":0',
    '"source":{"regex":"^src/(?P<m>\\\\w+)/"},"deny":[{"path":"src"}],"named":"{m}"',
    '"source":{"path":"src"},"interface":{"of":{"path":"src/*"},"expose":["shelf"]}',
]
_SETTINGS = [
    '"default":"deny"',
    '"layers":[{"name":"top","members":["web"]},{"name":"low","members":[{"path":"src/stock"}]}]',
    '"limits":[{"id":"L","edgeKind":"call","maxChain":1,"maxIncoming":0}]',
    '"within":[{"path":"src"}],"unjudged":[{"path":"src/web"}],"tachIgnore":{"unused":"error"}',
    '"scan":{"from":[{"path":"src/web"}],"stopAt":[{"path":"src/stock"}],"typeOnly":"ignore"}',
]
_FORMER_MATRIX = f'{{"rules":[{{"id":"R",{_RULES[0]}}},{{"id":"S",{_RULES[4]}}}]}}'.encode()
_FORMER_CONFIG = b'[severity]\nSRC_UNRESOLVED = "error"\n'


def matrix(data: bytes) -> None:
    former, present = _versions(data, _FORMER_MATRIX)
    _loosenings(_TREE, _MATRIX, former, present)
    reworded = _reworded(present)
    if reworded is not None:
        false_alarms = _loosenings(_TREE, _MATRIX, present, reworded)
        assert not false_alarms, false_alarms[0].message


def _reworded(data: bytes) -> bytes | None:
    """The same rules in the opposite order, in a matrix that cannot be taken for the same one."""
    try:
        values = json.loads(data)
        values["rules"].reverse()
        values["$schema"] = f"{values.get('$schema')}2"
        return json.dumps(values).encode()
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return None


def _matrices() -> Iterator[bytes]:
    for rule in _RULES:
        for settings in ['"default":"allow"', *_SETTINGS]:
            yield f'{{{settings},"rules":[{{"id":"R",{rule}}}]}}'.encode()
        alone = f'{{"rules":[{{"id":"R",{rule}}}]}}'.encode()
        yield alone + SEPARATOR + alone.replace(b'"R"', b'"S"')
    yield from files_matching("*.matrix.json", "examples/shop/docs/*.matrix.json")
    yield from examples_in_docs("jsonc?")


def config(data: bytes) -> None:
    tree = _TREE | {_MATRIX: _FORMER_MATRIX}
    former, present = _versions(data, _FORMER_CONFIG)
    try:
        _loosenings(tree, "archline.toml", former, present)
        false_alarms = _loosenings(tree, "archline.toml", present, b"# Moved.\n" + present)
        assert not false_alarms, false_alarms[0].message
    except ConfigError as error:
        assert str(error).startswith("archline.toml")
    try:
        check_files({"b.graph.json": _SKETCH, "pyproject.toml": data})
    except ConfigError as error:
        assert str(error).startswith("pyproject.toml")


def _configs() -> Iterator[bytes]:
    yield from examples_in_docs("toml")
    yield from strings_in_tests("tests/checker/config/*.py", "tests/checker/rules/config/*.py")


def _versions(data: bytes, usual_former: bytes) -> tuple[bytes, bytes]:
    former, _, present = data.rpartition(SEPARATOR)
    return former or usual_former, present


def _loosenings(tree: dict[str, bytes], path: str, former: bytes, present: bytes) -> list[Finding]:
    """Judges a change to one file, down to the report's text."""
    change = ChangeContext(
        project_of(tree | {path: former}),
        renames=Renames({}),
        dropped=[],
        touches_baseline=False,
        stale_files=[],
        is_merge=lambda: False,
        gate_base=None,
        touched={path},
    )
    project = project_of(tree | {path: present})
    report = judge(project, select_everything(project), change)
    reporters.render(report, "text").encode()
    json.loads(reporters.render(report, "json"))
    return [finding for finding in report.findings if finding.code.is_loosening]


TARGETS = {"matrix": Target(matrix, _matrices), "config": Target(config, _configs)}
