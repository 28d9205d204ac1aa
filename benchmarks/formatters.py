"""Rewriting a graph, beside the JSON formatters that a repository may have already."""

import shutil
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import workloads
from measure import Command, Row

_COPY = "copy.graph.json"


def formatters(tools: Path, scratch: Path) -> Iterator[Row]:
    home = tools.parent / "formatters"
    if not (home / "node_modules").exists():
        packages = ["prettier@3", "@biomejs/biome@2"]
        subprocess.run(["npm", "install", "--silent", "--prefix", home, *packages], check=True)
    node = home / "node_modules" / ".bin"
    peers = {
        "pretty-format-json": [str(tools / "pretty-format-json"), "--autofix"],
        "biome": [str(node / "biome"), "format", "--write", "--files-max-size=1000000000"],
        "prettier": ["node", "--max-old-space-size=12000", str(node / "prettier"), "--write"],
    }
    small = scratch / "sixty"
    small.mkdir()
    (small / "shuffled.json").write_bytes(workloads.shuffled(workloads.large_graph(15)))
    large = workloads.large_folder(scratch, 100_000)
    for size, folder, runs in (("60", small, 9), ("400,000", large, 1)):
        fresh = partial(shutil.copy, folder / "shuffled.json", folder / _COPY)
        ours = Command("archline", [str(tools / "archline"), "fmt", _COPY], folder, fresh)
        for name, arguments in peers.items():
            # pretty-format-json exits 1 when it has rewritten a file.
            statuses = (0, 1) if name == "pretty-format-json" else (0,)
            peer = Command(name, [*arguments, _COPY], folder, fresh, statuses)
            yield Row(f"fmt, rewriting {size} records", ours, peer, runs=runs)
