"""The hook in a repository of 100,000 files, 200 diagrams and 50,000 commits."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import workloads
from measure import Command, Row

_DIAGRAMS, _FILES_A_NODE, _COMMITS = 200, 25, 50_000


def monorepo(tools: Path, scratch: Path) -> Iterator[Row]:
    folder, name = scratch / "monorepo", "teams/t7/team.graph.json"
    subprocess.run([sys.executable, __file__, folder], check=True)
    small = workloads.small_repository(
        scratch / "small", {"shop.graph.json": workloads.small_graph("Part")}
    )
    archline = str(tools / "archline")
    # What git itself does before every commit, and so the least that a commit here costs.
    status = Command("git status", ["git", "status", "--porcelain"], folder)
    for work, files in (
        ("hook, 100,000 files, an unrelated file staged", {"notes.txt": b"Notes\n"}),
        (
            "hook, 100,000 files, one graph staged",
            {name: workloads.small_graph("Part", "teams/t7")},
        ),
    ):
        workloads.stage(folder, files)
        yield Row(work, hook := Command("archline", [archline, "hook"], folder), status, runs=9)
    yield Row(work, hook, hook._replace(name="itself in 22 files", folder=small), runs=9)


def _history() -> Iterator[bytes]:
    """A stream for `git fast-import`."""

    def commit(number: int) -> bytes:
        return (
            b"commit refs/heads/main\ncommitter Bench <bench@example.com> %d +0000\ndata 0\n"
            % number
        )

    def file(path: str, data: bytes) -> bytes:
        return b"M 644 inline %b\ndata %d\n%b\n" % (path.encode(), len(data), data)

    yield commit(1) + file("architecture.matrix.json", workloads.small_matrix())
    for team in (f"teams/t{n}" for n in range(_DIAGRAMS)):
        yield file(f"{team}/team.graph.json", workloads.small_graph(prefix=team))
        for node in (f"{team}/s{n}" for n in range(20)):
            yield file(f"{node}/README.md", f"# {node}\n".encode())
            yield from (file(f"{node}/m{n}.py", b"pass\n") for n in range(_FILES_A_NODE - 1))
    for number in range(2, _COMMITS + 1):
        yield commit(number) + file(f"teams/t{number % _DIAGRAMS}/s0/m0.py", b"N = %d\n" % number)


if __name__ == "__main__":
    root = Path(sys.argv[1])
    root.mkdir()
    workloads.git(root, "init", "--quiet", "--initial-branch=main")
    workloads.git(root, "fast-import", "--quiet", input=b"".join(_history()))
    workloads.git(root, "reset", "--quiet", "--hard")
