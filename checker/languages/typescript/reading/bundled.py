"""The forms that a bundler follows: `import.meta` and webpack's contexts."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from archline.checker.languages.support.syntax_trees import text_of
from archline.checker.languages.typescript.forms import CONTEXT, GLOB, Form, Written
from archline.checker.languages.typescript.literals import (
    arguments_of,
    call_of,
    field_text,
    holder_by,
    parts_of,
    properties_of,
    string_of,
)
from archline.checker.languages.typescript.reading.parsing import Reading

if TYPE_CHECKING:
    from tree_sitter import Node

_WORKERS = ("Worker", "SharedWorker")


def meta_imports(reading: Reading, meta: Node) -> Iterator[Written]:
    """The imports that an `import.meta` takes part in."""
    member = holder_by(meta, "object")
    if member is None:
        return
    name = field_text(member, "property")
    if name == "url":
        yield from _url_import(reading, member)
        return
    call = call_of(member)
    if call is None and member.parent and member.parent.type == "await_expression":
        call = call_of(member.parent)  # as the grammar reads `await f<T>()`
    if call is None or not arguments_of(call):
        return
    if name in ("glob", "globEager"):
        yield from _glob_imports(reading, call)
    elif name == "webpackContext":
        yield from context_import(reading, call)
    elif name == "resolve":
        for written in reading.imports_at(call, arguments_of(call)[0], "import"):
            if written.name.startswith("."):
                written = written._replace(detail="url")
            yield written


def context_import(reading: Reading, call: Node) -> Iterator[Written]:
    """That of `require.context(folder, recursive, regExp)`, or of the same with options."""
    arguments = arguments_of(call)
    if not arguments:
        return
    options = dict(zip(("recursive", "regExp"), arguments[1:], strict=False))
    if len(arguments) > 1 and arguments[1].type == "object":
        options = properties_of(arguments[1])
    files = "**/*"
    if "recursive" in options and text_of(options["recursive"]) in ("false", "!1"):
        files = "*"
    expression = "/./"
    if "regExp" in options and text_of(options["regExp"]) != "undefined":
        expression = reading.original_text(options["regExp"])
    yield from reading.imports_at(call, arguments[0], [CONTEXT, files, expression])


def _url_import(reading: Reading, base: Node) -> Iterator[Written]:
    """That of `new URL("./x", import.meta.url)`."""
    creation = _creation_with(base)
    if creation is None or field_text(creation, "constructor") != "URL":
        return
    form: Form = "url"
    user = _creation_with(creation)
    if user and field_text(user, "constructor") in _WORKERS:
        form = "reference"
    yield from reading.imports_at(creation, arguments_of(creation)[0], form)


def _creation_with(argument: Node) -> Node | None:
    """The `new` that takes an argument."""
    if argument.parent is None or argument.parent.type != "arguments":
        return None
    return holder_by(argument.parent, "arguments")


def _glob_imports(reading: Reading, call: Node) -> Iterator[Written]:
    first, *others = arguments_of(call)
    literals = [first]
    if first.type == "array":
        literals = parts_of(first)
    base = ""
    if others and "base" in properties_of(others[0]):
        base = string_of(properties_of(others[0])["base"]) or ""

    detail = [GLOB, base]
    wanted = []
    for literal in literals:
        pattern = string_of(literal) or ""
        if pattern.startswith("!"):
            detail.append(pattern.removeprefix("!"))
        else:
            wanted.append(literal)
    for literal in wanted:
        yield from reading.imports_at(call, literal, detail)
