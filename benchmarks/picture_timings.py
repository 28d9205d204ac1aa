"""Laying out, rendering and editing a graph of 200 or 2,000 nodes, in time on the clock."""

import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import workloads
from measure import Command, Row
from page_timings import time_the_page

from archline import serialize_graph

_FILE = "system.graph.json"
_RUNS = 5
_MEMBERS = 10  # of each container
_OPEN_TARGET = 2000
_EDIT_TARGET = 1000


def pictures(tools: Path, scratch: Path) -> Iterator[str]:
    """The lines of a table that has a column for each graph."""
    columns = {}
    for nodes in (200, 2000):
        for shape, graph in (("nested", _nested(nodes)), ("flat", _flat(nodes))):
            folder = scratch / f"pictures-{shape}-{nodes}"
            columns[f"{nodes:,} {shape}"] = _column(str(tools / "archline"), folder, graph)
    yield f"| Work, ms | {' | '.join(columns)} |"
    yield "| --- " * (len(columns) + 1) + "|"
    for work in next(iter(columns.values())):
        yield f"| {work} | {' | '.join(column[work] for column in columns.values())} |"


def layout_rows(tools: Path, scratch: Path) -> Iterator[Row]:
    """How `tidy` and `render` grow from 200 nested nodes to 2,000."""
    folders = []
    for nodes in (2000, 200):
        folders.append(scratch / f"layout-{nodes}")
        folders[-1].mkdir()
        (folders[-1] / _FILE).write_bytes(serialize_graph(_nested(nodes)))
    for work, arguments in (("tidy --all", []), ("render", ["-o", "system.svg"])):
        command = [str(tools / "archline"), *work.split(), _FILE, *arguments]
        large, small = (Command("a tenth the size", command, folder) for folder in folders)
        yield Row(f"{work}, 2,000 nested nodes", large, small, 12, runs=3)


def _column(archline: str, folder: Path, graph: dict) -> dict[str, str]:
    folder.mkdir()
    untidy = serialize_graph(graph)
    workloads.git(folder, "init", "--quiet")
    workloads.stage(folder, {_FILE: untidy})
    workloads.git(folder, "commit", "--quiet", "--no-verify", "--message", "Start")
    file = folder / _FILE

    def timed(*arguments: str, prepare: Callable[[], object] = lambda: None) -> list[float]:
        times = []
        for _ in range(_RUNS):
            prepare()
            start = time.perf_counter()
            subprocess.run([archline, *arguments], cwd=folder, check=True, capture_output=True)
            times.append((time.perf_counter() - start) * 1000)
        return times

    before_tidy = time_the_page(archline, file, _RUNS, only_open=True)
    tidy = timed("tidy", "--all", _FILE, prepare=lambda: file.write_bytes(untidy))
    render = timed("render", _FILE, "-o", str(folder.with_suffix(".svg")))
    page = time_the_page(archline, file, _RUNS)
    return {
        "`tidy --all`": _cell(statistics.median(tidy)),
        "`render`, tidied": _cell(statistics.median(render)),
        "open the page, no positions stored": _cell(statistics.median(before_tidy.opening)),
        f"open the page, tidied (≤ {_OPEN_TARGET:,})": _cell(
            statistics.median(page.opening), _OPEN_TARGET
        ),
        f"an edit on disk shows (≤ {_EDIT_TARGET:,})": _cell(
            statistics.median(page.edits), _EDIT_TARGET
        ),
        "a frame of a drag, median": _cell(statistics.median(page.frames)),
        "a frame of a drag, 95th percentile": _cell(statistics.quantiles(page.frames, n=20)[-1]),
    }


def _cell(milliseconds: float, target: int = sys.maxsize) -> str:
    if milliseconds > target:
        return f"{milliseconds:,.0f} MISSES"
    return f"{milliseconds:,.0f}"


def _flat(count: int) -> dict:
    """Two edges a node, each to one of the next forty, so that there is no cycle."""
    rng = random.Random(3)
    nodes = [{"id": f"n{n}", "label": f"Service {n}"} for n in range(count)]
    pairs = set()
    for source in range(count - 1):
        for _ in range(2):
            pairs.add((source, rng.randint(source + 1, min(source + 40, count - 1))))
    return {"nodes": nodes, "edges": [{"from": f"n{a}", "to": f"n{b}"} for a, b in sorted(pairs)]}


def _nested(count: int) -> dict:
    """The same nodes and edges, ten to a container, and those ten to a container again."""
    graph = _flat(count)
    for number, node in enumerate(graph["nodes"]):
        node["parent"] = f"team{number // _MEMBERS}"
    teams = count // _MEMBERS
    graph["nodes"] += [{"id": f"team{n}", "parent": f"area{n // _MEMBERS}"} for n in range(teams)]
    graph["nodes"] += [{"id": f"area{n}"} for n in range(teams // _MEMBERS)]
    return graph
