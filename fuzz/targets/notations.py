"""Diagrams that are written as text."""

from collections.abc import Iterator

from targets import Target
from targets._checking import check_files
from targets._seeds import examples_in_docs, files_matching, strings_in_tests


def plantuml(data: bytes) -> None:
    check_files({"a.puml": data, "part.iuml": b"component part\n"})


def _plantuml_seeds() -> Iterator[bytes]:
    yield from files_matching("tests/cases/plantuml/*.puml")
    yield from examples_in_docs("plantuml")
    yield from strings_in_tests("tests/checker/**/test_plantuml*.py")


def mermaid(data: bytes) -> None:
    check_files(
        {"a.mmd": data, "a.matrix.json": b"{}", "b.md": b"```mermaid\n%% archline:\n" + data}
    )


def _mermaid_seeds() -> Iterator[bytes]:
    yield from files_matching("tests/cases/mermaid/*.mmd")
    yield from examples_in_docs("mermaid")
    for text in strings_in_tests("tests/checker/**/test_mermaid*.py"):
        yield text
        yield b"flowchart LR\n" + text


TARGETS = {
    "plantuml": Target(plantuml, _plantuml_seeds),
    "mermaid": Target(mermaid, _mermaid_seeds),
}
