"""What a team writes to say how it is judged."""

from collections.abc import Iterator

from archline.checker.config.model import ConfigError
from targets import Target
from targets._checking import SHOP, check_files
from targets._seeds import examples_in_docs, files_matching, strings_in_tests


def matrix(data: bytes) -> None:
    check_files({"a.graph.json": SHOP, "a.matrix.json": data, "src/a.txt": b""})


def _matrices() -> Iterator[bytes]:
    yield from files_matching("*.matrix.json", "examples/shop/docs/*.matrix.json")
    yield from examples_in_docs("jsonc?")
    yield from strings_in_tests("tests/checker/**/test_matrix*.py")


def config(data: bytes) -> None:
    for name in ("archline.toml", "pyproject.toml"):
        try:
            check_files({"a.graph.json": SHOP, name: data})
        except ConfigError as error:
            assert str(error).startswith(name)


def _configs() -> Iterator[bytes]:
    yield from examples_in_docs("toml")
    yield from strings_in_tests("tests/checker/**/test_config*.py")


TARGETS = {"matrix": Target(matrix, _matrices), "config": Target(config, _configs)}
