"""Shapes of input on which time once grew faster than the input. Each writes its own repository."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

from measure import Command, Row
from workloads import git, stage

from archline import serialize_graph

_TIMES = 5
_TARGET = 7
_GRAPH = "system.graph.json"
_MATRIX = "system.matrix.json"


def growth(tools: Path, scratch: Path) -> Iterator[Row]:
    archline = str(tools / "archline")
    for work, write, size in (
        ("check, {:,} containers, each inside the last", _deep_containers, 80),
        ("hook, one of {:,} rules tightened", _a_tightened_rule, 250),
        ("hook, {:,} files with debt moved", _moved_debt, 250),
        ("next, {:,} forbidden edges", _forbidden_edges, 1500),
        ("impact, a cycle of {:,} nodes", _a_long_cycle, 1200),
        ("check, {:,} refs that start with `**`", _wide_globs, 400),
    ):
        commands = []
        for count in (size * _TIMES, size):
            folder = scratch / f"growth{write.__name__}-{count}"
            folder.mkdir()
            git(folder, "init", "--quiet")
            arguments = [archline, *write(archline, folder, count)]
            commands.append(Command("a fifth the size", arguments, folder, statuses=(0, 1)))
        yield Row(work.format(size * _TIMES), *commands, _TARGET, runs=3)


def _deep_containers(archline: str, folder: Path, count: int) -> list[str]:
    nodes = [{"id": f"n{n}", "refs": [f"src/m{n}"], "parent": f"n{n - 1}"} for n in range(count)]
    del nodes[0]["parent"]
    rule = {"id": "R", "source": "n0.*", "deny": ["n0"]}
    stage(folder, _modules(count) | _diagram(nodes, [], held=True) | _matrix(rules=[rule]))
    return ["check"]


def _a_tightened_rule(archline: str, folder: Path, count: int) -> list[str]:
    rules = [{"id": f"R{n}", "source": f"n{n}", "allow": [f"n{n + 1}"]} for n in range(count - 1)]
    stage(folder, _diagram(_nodes(count), _line(count)) | _matrix(default="deny", rules=rules))
    _commit(folder)
    rules[0]["deny"] = ["n5"]
    stage(folder, _matrix(default="deny", rules=rules))
    return ["hook"]


def _moved_debt(archline: str, folder: Path, count: int) -> list[str]:
    files = {f"src/web/old/f{n}.py": b"import stock\nx = %d\n" % n for n in range(count)}
    nodes = [{"id": name, "refs": [f"src/{name}"]} for name in ("web", "stock")]
    stage(folder, files | {"src/stock/__init__.py": b""} | _diagram(nodes, [], held=True))
    subprocess.run([archline, "baseline"], cwd=folder, check=True, capture_output=True)
    _commit(folder)
    git(folder, "mv", "src/web/old", "src/web/new")
    return ["hook"]


def _forbidden_edges(archline: str, folder: Path, count: int) -> list[str]:
    stage(folder, _diagram(_nodes(count), _line(count)) | _matrix(default="deny", rules=[]))
    return ["next"]


def _a_long_cycle(archline: str, folder: Path, count: int) -> list[str]:
    stage(folder, _diagram(_nodes(count), [*_line(count), (count - 1, 0)]))
    return ["impact", "--node", "n0"]


def _wide_globs(archline: str, folder: Path, count: int) -> list[str]:
    nodes = [{"id": f"n{n}", "refs": [f"**/m{n}/*.py"]} for n in range(count)]
    stage(folder, _modules(count) | _diagram(nodes, _line(count), held=True))
    return ["check"]


def _nodes(count: int) -> list[dict]:
    return [{"id": f"n{n}"} for n in range(count)]


def _line(count: int) -> list[tuple[int, int]]:
    return [(n, n + 1) for n in range(count - 1)]


def _modules(count: int) -> dict[str, bytes]:
    """Each imports the next."""
    files = {f"src/m{start}/f.py": b"import m%d.f\n" % end for start, end in _line(count)}
    return files | {f"src/m{count - 1}/f.py": b""}


def _diagram(nodes: list[dict], pairs: list[tuple[int, int]], held: bool = False) -> dict:
    edges = [{"from": f"n{start}", "to": f"n{end}"} for start, end in pairs]
    graph = {"nodes": nodes, "edges": edges}
    if held:
        graph["archline"] = {"reconcile": True}
    return {_GRAPH: serialize_graph(graph)}


def _matrix(**keys: object) -> dict[str, bytes]:
    return {_MATRIX: json.dumps(keys).encode()}


def _commit(folder: Path) -> None:
    git(folder, "add", ".")
    git(folder, "commit", "--quiet", "--no-verify", "--message", "Start")
