"""What is measured, against what, and the target for the ratio."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import workloads
from formatters import formatters
from growth import growth
from home_assistant import home_assistant
from large_package import package
from measure import Command, Row
from monorepo import monorepo
from picture_timings import layout_rows
from real_code import code

_FLOOR = "import orjson, sys; orjson.dumps(orjson.loads(open(sys.argv[1], 'rb').read()))"
_NODES = 100_000


def small(tools: Path, scratch: Path) -> Iterator[Row]:
    archline, name = str(tools / "archline"), "shop.graph.json"
    edited = workloads.small_repository(scratch / "edited", {name: workloads.small_graph("Part")})
    unrelated = workloads.small_repository(scratch / "unrelated", {"notes.txt": b"Notes\n"})
    adopted = workloads.adopted_repository(archline, scratch / "adopted")
    peer = Command("check-json", [str(tools / "check-json"), name], edited)
    for work, arguments, folder, target in (
        ("fmt --check, 60 records", ["fmt", "--check", name], edited, 1.55),
        ("hook, that graph staged", ["hook", name], edited, 2),
        ("hook, an unrelated file staged", ["hook"], unrelated, 1.35),
        ("hook, after `init`, the README staged", ["hook", "README.md"], adopted, 1.35),
    ):
        yield Row(work, Command("archline", [archline, *arguments], folder), peer, target, runs=31)


def large(tools: Path, scratch: Path) -> Iterator[Row]:
    yield from _large_rows(tools, workloads.large_folder(scratch, _NODES))


def scaling(tools: Path, scratch: Path) -> Iterator[Row]:
    whole, tenth = (workloads.large_folder(scratch, nodes) for nodes in (_NODES, _NODES // 10))
    for row, smaller in zip(_large_rows(tools, whole), _large_rows(tools, tenth), strict=True):
        yield Row(
            row.work, row.command, smaller.command._replace(name="a tenth the size"), 12, runs=3
        )
    check = Command("archline", [str(tools / "archline"), "check", "large.puml"], whole)
    smaller_check = check._replace(name="a tenth the size", folder=tenth)
    yield Row("check, 100,000 lines of PlantUML", check, smaller_check, 12, runs=3)
    yield from layout_rows(tools, scratch)


def _large_rows(tools: Path, folder: Path) -> Iterator[Row]:
    def archline(*arguments: str) -> Command:
        return Command("archline", [str(tools / "archline"), *arguments], folder)

    def floor(name: str) -> Command:
        return Command("the floor", [str(tools / "python"), "-c", _FLOOR, name], folder)

    flat, nested = "flat.graph.json", "nested.graph.json"
    yield Row("fmt --check, 400,000 records", archline("fmt", "--check", flat), floor(flat), 2, 1.5)
    yield Row(
        "fmt --check, sorted and nested", archline("fmt", "--check", nested), floor(nested), 4
    )
    rewrite = archline("fmt", "copy.graph.json")._replace(
        prepare=lambda: shutil.copy(folder / "shuffled.json", folder / "copy.graph.json")
    )
    yield Row("fmt, indented with keys shuffled", rewrite, floor("shuffled.json"), 7, 2.5)
    yield Row("check, 200 rules and 10 layers", archline("check", flat), floor(flat), 3.5, 2)
    merge = archline("merge", flat, "merged.json", "theirs.json")._replace(
        prepare=lambda: shutil.copy(folder / "ours.json", folder / "merged.json")
    )
    yield Row("merge, two edits of 10 records", merge, floor(flat), 8)


_IN_ORDER = (small, home_assistant, code, package, large, scaling, growth, monorepo, formatters)
GROUPS = {group.__name__: group for group in _IN_ORDER}
