"""Rewriting `from a import b`. Each name that it binds stays, so its uses need no change."""

import ast
import re
from collections.abc import Iterator
from posixpath import basename, dirname

from archline.checker.files.paths import joined
from archline.checker.languages.api import Span
from archline.checker.refactor.moving.move import Edit
from archline.checker.refactor.moving.rewriters.python.modules import Modules, module_in
from archline.checker.refactor.moving.rewriters.python.offers import Offers
from archline.checker.refactor.moving.rewriters.python.source import Source

_MODULE = re.compile(r"from[\s\\]*(.+?)[\s\\]*(?<!\w)import(?!\w)", re.DOTALL)
_COMMA_AFTER = re.compile(r"[ \t]*,[ \t]*")
_COMMA_BEFORE = re.compile(r",[\s\\]*\Z")


def from_import_edits(source: Source, modules: Modules, offers: Offers) -> Iterator[Edit]:
    for statement in ast.walk(source.tree):
        if isinstance(statement, ast.ImportFrom):
            yield from _edits_of(statement, source, modules, offers)


def _edits_of(
    statement: ast.ImportFrom, source: Source, modules: Modules, offers: Offers
) -> Iterator[Edit]:
    name = module_in(statement)
    package = modules.place_of(source.path, name)
    if package is None:
        return
    leaving = [alias for alias in statement.names if _leaves(package, alias.name, modules, offers)]
    if not leaving:
        yield from _with_module(statement, modules.respelled(source.path, name), source)
        return

    new_package = dirname(modules.destination)
    new_name = basename(modules.destination)
    if offers.means_other_than_source(new_package, new_name):
        cause = f"{joined(new_package, '__init__.py')} has another {new_name}, which would hide it"
        raise source.refusal(statement, cause)
    items = [_item(new_name, alias) for alias in leaving]
    new_module = None
    if not modules.is_top_level(source.path, modules.destination):
        new_module = modules.name_for(source.path, new_package, like=name)
    takes_all = len(leaving) == len(statement.names)

    if new_module and (takes_all or new_package == package):
        yield from _with_module(statement, new_module, source)
        yield from map(source.replace, leaving, items)
        return
    new_statement = f"import {', '.join(items)}"
    if new_module:
        new_statement = f"from {new_module} {new_statement}"
    if takes_all:
        yield from _replaced_whole(statement, new_statement, source)
        return
    yield from _with_module(statement, modules.respelled(source.path, name), source)
    for alias in leaving:
        yield _without(alias, statement, source)
    yield source.add_after(statement, [new_statement])


def _leaves(package: str, member: str, modules: Modules, offers: Offers) -> bool:
    """Whether a member is the module that moves, and not something else of its name."""
    if joined(package, member) != modules.source or modules.source == modules.destination:
        return False
    return not offers.means_other_than_source(package, member)


def _item(new_name: str, alias: ast.alias) -> str:
    bound = alias.asname or alias.name
    if bound == new_name and not alias.asname:
        return new_name
    return f"{new_name} as {bound}"


def _with_module(statement: ast.ImportFrom, module: str, source: Source) -> Iterator[Edit]:
    if module != module_in(statement):
        found = _MODULE.search(source.text, *source.span(statement))
        assert found
        if source.text[found.start(1) - 1] == "m":  # `from.a import b`
            module = f" {module}"
        if source.text[found.end(1)] == "i":  # `from .import b`
            module = f"{module} "
        yield Edit(source.path, Span(*found.span(1)), module)


def _replaced_whole(statement: ast.ImportFrom, text: str, source: Source) -> Iterator[Edit]:
    """Any comments between its brackets go to the end of the new line."""
    start, end = source.span(statement)
    comments = re.findall("#.*", source.text[start:end])
    yield source.replace(statement, "  ".join([text, *comments]))


def _without(alias: ast.alias, statement: ast.ImportFrom, source: Source) -> Edit:
    """The name goes with its comma, and with its line if nothing else is on it."""
    text = source.text
    start, end = source.span(alias)
    comma = _COMMA_AFTER.match(text, end)
    if comma:
        end = comma.end()
    line_start = text.rfind("\n", 0, start) + 1
    is_alone = not text[line_start:start].strip() and text[end : end + 1] == "\n"
    if is_alone and not text.endswith("\\\n", 0, line_start):
        return Edit(source.path, Span(line_start, end + 1), "")
    if not comma:
        before = _COMMA_BEFORE.search(text, source.span(statement).start, start)
        if before:
            start = before.start()
    elif text[end : end + 1] == "\n":
        start = len(text[:start].rstrip(" \t"))
    return Edit(source.path, Span(start, end), "")
