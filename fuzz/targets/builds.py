"""Parsers that a language's target reaches too, here by themselves and held to more.

`manifests` reaches those of Gradle, sbt, Mill, Cabal, dune and plain YAML. `csharp_branches`
reaches that of `#if` in C#.
"""

import codecs
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial
from itertools import pairwise, product

from archline.canonical.base.errors import InvalidInput
from archline.checker.languages.csharp.branches import branches_of, can_be_compiled, is_compiled
from archline.checker.languages.haskell.cabal import parse_cabal
from archline.checker.languages.jvm.build_files import parse_gradle
from archline.checker.languages.jvm.scala_build_files import parse_mill, parse_sbt
from archline.checker.languages.ocaml.sexps import parse_sexps
from archline.checker.languages.support.plain_yaml import parse_yaml
from targets import Target
from targets._seeds import strings_in_tests

_TESTS = "tests/checker/languages"
_MOST_SYMBOLS = 6  # of which every set is tried


def _components(data: bytes) -> list[dict]:
    return [asdict(component) for component in parse_cabal("a/a.cabal", data)]


def manifests(data: bytes) -> None:
    """A script says the same however it is saved, and nothing that cannot be printed."""
    _plain_yaml(data)
    for parse in (parse_gradle, parse_sbt, parse_mill, _components, parse_sexps):
        meaning = _meaning(parse, data)
        assert "\\udc" not in repr(meaning) or b"udc" in data
        if data.isascii() and b"\r" not in data and b"\0" not in data:
            text = data.decode()
            assert _meaning(parse, text.replace("\n", "\r\n").encode("utf-16")) == meaning
            assert _meaning(parse, text.replace("\n", "\r").encode("utf-8-sig")) == meaning


def _meaning(parse: Callable[[bytes], object], data: bytes) -> object:
    try:
        return parse(data)
    except InvalidInput as error:
        return error.line, error.cause


def _plain_yaml(data: bytes) -> None:
    """A manifest is a table or has a fault on a line, and is the same with CRLF or a BOM."""
    try:
        table = parse_yaml(data)
    except InvalidInput as fault:
        assert fault.line
        return
    if b"*" not in data:  # with aliases, a small file may stand for a vast table
        json.dumps(table, ensure_ascii=False).encode()
        if data.isascii() and b"\r" not in data and b"\0" not in data:
            assert parse_yaml(codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n")) == table


def csharp_branches(data: bytes) -> None:
    """The branches are in order, and one counts just if some set of symbols selects it."""
    text = data.decode(errors="replace")
    try:
        branches = branches_of(text)
    except InvalidInput:
        return
    for branch, following in pairwise(branches):
        assert branch.start <= branch.end < following.start
    conditions = " ".join(re.findall(r"#[^\S\n]*+(?:el)?if\b(.*)", text))
    symbols = sorted(set(re.findall(r"\w+", conditions)))
    if len(symbols) > _MOST_SYMBOLS:
        return
    choices = product(*[(symbol, "") for symbol in symbols])
    sets = [set(choice) - {"true", "false"} for choice in choices]
    for branch in branches:
        assert can_be_compiled(branch) == any(is_compiled(branch, defined) for defined in sets)


def _conditionals() -> Iterator[bytes]:
    for text in strings_in_tests(f"{_TESTS}/csharp/test_*.py"):
        if b"#if" in text:
            yield text


_MANIFESTS = (
    f"{_TESTS}/dart/test_dart_yaml.py",
    f"{_TESTS}/*/test_*_builds.py",
    f"{_TESTS}/haskell/*.py",
    f"{_TESTS}/ocaml/*.py",
)

TARGETS = {
    "manifests": Target(manifests, partial(strings_in_tests, *_MANIFESTS)),
    "csharp_branches": Target(csharp_branches, _conditionals),
}
