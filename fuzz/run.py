"""Fuzz one target with atheris, starting from the project's own samples.

usage: run.py TARGET SECONDS
The inputs that it keeps, and any that fails, go to build/fuzz/TARGET.
"""

import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["archline"]):
    import targets

    import archline.checker.config.reader
    import archline.checker.languages.python
    import archline.checker.notations.markdown
    import archline.checker.notations.mermaid
    import archline.checker.notations.plantuml
    import archline.checker.notations.text.reader
    import archline.checker.rules.catalog  # noqa: F401

PROJECT = Path(__file__).resolve().parent.parent
_SAMPLES = {
    "graph": ("tests/cases/canonical/*.in", "examples/shop/docs/*.graph.json"),
    "matrix": ("*.matrix.json", "examples/shop/docs/*.matrix.json"),
    "plantuml": ("tests/cases/plantuml/*.puml",),
    "mermaid": ("tests/cases/mermaid/*.mmd",),
    "python": ("tests/cases/imports/py-*/**/*.py",),
}
_FENCES = {"matrix": "jsonc?", "config": "toml", "python": "python"}


def seeds(name: str) -> Iterator[bytes]:
    yield from (file.read_bytes() for glob in _SAMPLES.get(name, ()) for file in PROJECT.glob(glob))
    fence = re.compile(rf"^```{_FENCES.get(name, name)}\n(.*?)^```".encode(), re.M | re.S)
    yield from (
        text for page in PROJECT.glob("docs/*.md") for text in fence.findall(page.read_bytes())
    )
    # The tests' strings hold nearly every form that the readers know.
    for tests in PROJECT.glob(f"tests/checker/**/test_{name}*.py"):
        for node in ast.walk(ast.parse(tests.read_bytes())):
            if (
                isinstance(node, ast.Constant)
                and isinstance(node.value, str)
                and len(node.value) > 8
            ):
                head = "flowchart LR\n" * (name == "mermaid" and "classDiagram" not in node.value)
                yield (head + node.value).encode(errors="replace")
    if name == "merge":
        edits = (b"", b'"x":1,', b'"parent":"stock",', b'"refs":["a"],')
        for ours in edits:
            for theirs in edits:
                sides = (
                    targets.SHOP.replace(b'{"id":"c', b'{%b"id":"c' % e)
                    for e in (b"", ours, theirs)
                )
                yield targets.SIDE_SEPARATOR.join(sides)


def main(name: str, seconds: str) -> None:
    folder = PROJECT / "build" / "fuzz" / name
    (folder / "inputs").mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds(name)):
        (folder / "inputs" / f"seed-{number}").write_bytes(seed)
    options = [f"-max_total_time={seconds}", "-timeout=20", "-max_len=2048", "-print_final_stats=1"]
    arguments = [sys.argv[0], *options, f"-artifact_prefix={folder}/", str(folder / "inputs")]
    atheris.Setup(arguments, targets.TARGETS[name])
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
