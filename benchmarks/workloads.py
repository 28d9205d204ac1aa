"""Seeded inputs for the benchmarks.

Large ones are written by a process of their own: a child's peak memory starts from its parent's.
"""

import json
import random
import subprocess
import sys
from pathlib import Path

from archline import serialize_graph

GROUPS = 200
LAYERS = 10


def large_graph(nodes: int, *, nested: bool = False) -> dict:
    """Three edges a node, all leading down the layers, so that a check finds nothing."""
    rng = random.Random(1)
    ids = [f"g{n * GROUPS // nodes:03}.n{n:06}" for n in range(nodes)]
    records = [
        {"id": id_, "kind": "service", "label": f"Service {n}", "x": n % 997, "y": n % 89 + 0.5}
        for n, id_ in enumerate(ids)
    ]
    pairs = [(n, n + 1) for n in range(nodes - 1)]
    pairs += (sorted(rng.sample(range(nodes), 2)) for _ in range(2 * nodes + 1))
    edges = [{"from": ids[start], "to": ids[end], "label": "calls"} for start, end in pairs]
    if not nested:
        return {"nodes": records, "edges": edges}
    for record in records:
        record["data"] = {"owner": "platform", "tier": rng.randrange(4)}
    return {"archline": {"order": "sorted"}, "nodes": records, "edges": edges}


def large_matrix() -> dict:
    groups, size = [f"g{n:03}.*" for n in range(GROUPS)], GROUPS // LAYERS
    layers = [
        {"name": f"L{n}", "members": groups[n * size : (n + 1) * size]} for n in range(LAYERS)
    ]
    rules = [
        {"id": f"R{n}", "source": group, "allow": groups[n : n + 3]}
        | ({"deny": groups[max(n - 2, 0) : n]} if n else {})
        for n, group in enumerate(groups)
    ]
    return {"layers": layers, "rules": rules}


def shuffled(graph: dict) -> bytes:
    rng = random.Random(2)
    mixed = {
        key: [dict(rng.sample(list(record.items()), len(record))) for record in records]
        for key, records in graph.items()
    }
    return json.dumps(mixed, indent=2).encode()


def edited(graph: dict, side: int) -> dict:
    """Ten records, spread over the file: six nodes changed, one added, an edge added, two gone."""
    nodes, edges = list(graph["nodes"]), list(graph["edges"])
    for at in range(side, len(nodes), len(nodes) // 6 + 1):
        nodes[at] = nodes[at] | {"label": f"Edited by {side}"}
    for at in (len(edges) // 3, len(edges) // 2):
        del edges[at + 5 * side]
    nodes.append({"id": f"new{side}"})
    edges.append({"from": f"new{side}", "to": nodes[0]["id"]})
    return graph | {"nodes": nodes, "edges": edges}


def plantuml(lines: int) -> str:
    """Packages of ten components, with arrows in several styles."""
    arrows, rows = ("-->", "..>", "-down->", "-[#red]->"), ["@startuml"]
    components = lines * 10 // 32
    for first in range(0, components, 10):
        members = (f'  component "Part {n}" as c{n} <<service>>' for n in range(first, first + 10))
        rows += (f"package p{first} {{", *members, "}")
    for step in (1, 7):
        rows += (f"c{n} {arrows[n % 4]} c{n + step} : calls" for n in range(components - step))
    return "\n".join((*rows, "@enduml\n"))


def write_large(folder: Path, nodes: int) -> None:
    flat = large_graph(nodes)
    (folder / "flat.graph.json").write_bytes(serialize_graph(flat))
    (folder / "flat.matrix.json").write_text(json.dumps(large_matrix(), indent=2))
    (folder / "large.puml").write_text(plantuml(nodes - nodes % 32))
    for side, name in enumerate(("ours.json", "theirs.json")):
        (folder / name).write_bytes(serialize_graph(edited(flat, side)))
    (folder / "shuffled.json").write_bytes(shuffled(flat))
    (folder / "nested.graph.json").write_bytes(serialize_graph(large_graph(nodes, nested=True)))


def large_folder(parent: Path, nodes: int) -> Path:
    folder = parent / f"large-{nodes}"
    if not folder.exists():
        folder.mkdir()
        subprocess.run([sys.executable, __file__, folder, str(nodes)], check=True)
    return folder


def small_graph(label: str = "Service", prefix: str = "services") -> bytes:
    """60 records: 20 nodes with refs, and 40 edges."""
    nodes = [
        {"id": f"s{n}", "label": f"{label} {n}", "refs": [f"{prefix}/s{n}"]} for n in range(20)
    ]
    pairs = [(n, n + step) for step in (1, 2, 17) for n in range(20 - step)]
    edges = [{"from": f"s{start}", "to": f"s{end}"} for start, end in pairs]
    return serialize_graph({"nodes": nodes, "edges": edges})


def small_matrix() -> bytes:
    rules = [{"id": f"R{n}", "source": f"s{n}", "deny": ["s0"]} for n in range(1, 6)]
    layers = [{"name": "top", "members": ["s?"]}, {"name": "bottom", "members": ["s1?"]}]
    return json.dumps({"layers": layers, "rules": rules}, indent=2).encode()


def git(folder: Path, *arguments: str, input: bytes = b"") -> None:
    identity = ("-c", "user.name=Bench", "-c", "user.email=bench@example.com")
    subprocess.run(["git", *identity, *arguments], cwd=folder, input=input, check=True)


def stage(folder: Path, files: dict[str, bytes]) -> None:
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
    git(folder, "add", "--", *files)


def small_repository(folder: Path, staged: dict[str, bytes]) -> Path:
    folder.mkdir()
    git(folder, "init", "--quiet")
    code = {f"services/s{n}/main.py": b"" for n in range(20)}
    stage(folder, code | {"shop.graph.json": small_graph(), "shop.matrix.json": small_matrix()})
    git(folder, "commit", "--quiet", "--no-verify", "--message", "Start")
    stage(folder, staged)
    return folder


def adopted_repository(archline: str, folder: Path) -> Path:
    """A Python project as `archline init` leaves it, with an edit of its README staged."""
    folder.mkdir()
    git(folder, "init", "--quiet")
    files = {"pyproject.toml": b'[project]\nname = "shop"\n', "README.md": b"# Shop\n"}
    for n in range(20):  # the last imports the first, so that there is a baseline
        files[f"src/shop/s{n}/__init__.py"] = b"import shop.s%d\n" % ((n + 1) % 20)
    stage(folder, files | {"src/shop/__init__.py": b""})
    subprocess.run([archline, "init"], cwd=folder, check=True, capture_output=True)
    git(folder, "add", ".")
    git(folder, "commit", "--quiet", "--no-verify", "--message", "Start")
    stage(folder, {"README.md": b"# Shop\n\nIt sells things.\n"})
    return folder


if __name__ == "__main__":
    write_large(Path(sys.argv[1]), int(sys.argv[2]))
