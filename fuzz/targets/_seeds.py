"""Inputs to start from, out of the project's own cases, docs and tests."""

import ast
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent.parent
SEPARATOR = b"\n\f\n"  # between the parts of one input
_SHORTEST_STRING = 9
_PATH = re.compile(rb"(?>\.?[\w@-][\w.-]*+/)*+\.?[\w-][\w.-]*+")


def files_matching(*globs: str) -> Iterator[bytes]:
    for glob in globs:
        for file in sorted(PROJECT.glob(glob)):
            yield file.read_bytes()


def examples_in_docs(language: str) -> Iterator[bytes]:
    """The fenced blocks whose language fits that regular expression."""
    fence = re.compile(rf"^```{language}\n(.*?)^```".encode(), re.MULTILINE | re.DOTALL)
    for page in files_matching("docs/**/*.md"):
        yield from fence.findall(page)


def strings_in_tests(*globs: str) -> Iterator[bytes]:
    """The tests' strings, which hold nearly every form that the readers know."""
    for node in _nodes_of(globs):
        text = _text_of(node)
        if text is not None and len(text) >= _SHORTEST_STRING:
            yield text


def trees_in_tests(*globs: str) -> Iterator[bytes]:
    """The tests' tables of files by path, each packed as one input."""
    for node in _nodes_of(globs):
        if not isinstance(node, ast.Dict):
            continue
        files = {}
        for key, value in zip(node.keys, node.values, strict=True):
            path = _text_of(key)
            content = _text_of(value)
            if path and content is not None and _PATH.fullmatch(path):
                files[path.decode()] = content
        if files:
            yield packed(files)


def packed(files: Mapping[str, bytes]) -> bytes:
    """Several files as one input. Each has its path for a first line."""
    return SEPARATOR.join(f"{path}\n".encode() + data for path, data in files.items())


def unpacked(data: bytes) -> dict[str, bytes]:
    """The reverse of `packed`, less the files that no tree could hold."""
    files: dict[str, bytes] = {}
    for part in data.split(SEPARATOR):
        first_line, _, content = part.partition(b"\n")
        if not _PATH.fullmatch(first_line):
            continue
        path = first_line.decode()
        if not any(other.startswith(f"{path}/") or path.startswith(f"{other}/") for other in files):
            files[path] = content
    return files


def _nodes_of(globs: tuple[str, ...]) -> Iterator[ast.AST]:
    for source in files_matching(*globs):
        yield from ast.walk(ast.parse(source))


def _text_of(node: ast.AST | None) -> bytes | None:
    if not isinstance(node, ast.Constant):
        return None
    if isinstance(node.value, str):
        return node.value.encode(errors="replace")
    if isinstance(node.value, bytes):
        return node.value
    return None
