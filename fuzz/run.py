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
    import archline.checker.languages.c
    import archline.checker.languages.go
    import archline.checker.languages.python.guards
    import archline.checker.languages.python.scopes
    import archline.checker.languages.rust
    import archline.checker.languages.typescript
    import archline.checker.notations.mermaid.reader
    import archline.checker.notations.pages.asciidoc
    import archline.checker.notations.pages.diagrams
    import archline.checker.notations.pages.markdown
    import archline.checker.notations.plantuml.reader  # noqa: F401

    len(targets.CODES)  # imports every rule and constraint, so that they are instrumented too

PROJECT = Path(__file__).resolve().parent.parent
_SAMPLES = {
    "graph": ("tests/cases/canonical/*.in", "examples/shop/docs/*.graph.json"),
    "matrix": ("*.matrix.json", "examples/shop/docs/*.matrix.json"),
    "plantuml": ("tests/cases/plantuml/*.puml",),
    "mermaid": ("tests/cases/mermaid/*.mmd",),
    "python": ("tests/cases/imports/py-*/**/*.py",),
    "go": ("tests/cases/imports/go-*/**/*.go",),
    "rust": ("tests/cases/imports/rust-*/**/*.rs",),
    "c": ("tests/cases/imports/c-*/**/*.[ch]", "tests/cases/imports/cpp-*/**/*.?pp*"),
}
_FENCES = {"matrix": "jsonc?", "config": "toml", "python": "python"}
_SHORTEST_SEED = 9


def seeds(name: str) -> Iterator[bytes]:
    """The inputs that a target starts from."""
    for glob in _SAMPLES.get(name, ()):
        for file in PROJECT.glob(glob):
            yield file.read_bytes()
    yield from _examples_in_docs(name)
    yield from _strings_in_tests(name)
    if name == "tree":
        yield from _trees()
    if name == "merge":
        yield from _merges()


def _examples_in_docs(name: str) -> Iterator[bytes]:
    language = _FENCES.get(name, name)
    fence = re.compile(rf"^```{language}\n(.*?)^```".encode(), re.MULTILINE | re.DOTALL)
    for page in PROJECT.glob("docs/*.md"):
        yield from fence.findall(page.read_bytes())


def _strings_in_tests(name: str) -> Iterator[bytes]:
    """The tests' strings, which hold nearly every form that the readers know."""
    for tests in PROJECT.glob(f"tests/checker/**/test_{name}*.py"):
        for node in ast.walk(ast.parse(tests.read_bytes())):
            if not isinstance(node, ast.Constant):
                continue
            text = node.value
            if not isinstance(text, str) or len(text) < _SHORTEST_SEED:
                continue
            if name == "mermaid" and "classDiagram" not in text:
                text = "flowchart LR\n" + text
            yield text.encode(errors="replace")


def _trees() -> Iterator[bytes]:
    for case in PROJECT.glob("tests/cases/imports/*"):
        files = []
        for file in sorted(case.rglob("*")):
            if file.is_file() and file.name != "expected.json":
                path = file.relative_to(case).as_posix()
                files.append(f"{path}\n".encode() + file.read_bytes())
        yield targets.SIDE_SEPARATOR.join(files)


def _merges() -> Iterator[bytes]:
    """A base and two sides, each of which may add a field to the same node."""
    sides = []
    for field in (b"", b'"x":1,', b'"parent":"stock",', b'"refs":["a"],'):
        sides.append(targets.SHOP.replace(b'{"id":"c', b'{%b"id":"c' % field))
    for ours in sides:
        for theirs in sides:
            yield targets.SIDE_SEPARATOR.join([targets.SHOP, ours, theirs])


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
