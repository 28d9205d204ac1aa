"""The names of modules that are no imports to the scan, but that a move must not leave behind."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from archline.checker.languages.api import Span, WrittenImport
from archline.checker.languages.support.syntax_trees import line_of, text_of
from archline.checker.languages.typescript.forms import Written
from archline.checker.languages.typescript.literals import (
    arguments_of,
    call_of,
    field_text,
    holder_by,
    is_string,
    parts_of,
    unescaped,
    unwrapped,
)
from archline.checker.languages.typescript.reading.components import (
    COMPONENT_SUFFIXES,
    read_component,
)
from archline.checker.languages.typescript.reading.parsing import Reading, best_reading

if TYPE_CHECKING:
    from tree_sitter import Node

COMPUTED = "computed"  # in a list, it is the detail of the start of a name

_MOCKERS = ("jest", "vi", "vitest", "rs", "mock", "t.mock")
_MOCKING = """mock doMock unmock doUnmock dontMock deepUnmock setMock requireActual requireMock
    importActual importMock createMockFromModule genMockFromModule unstable_mockModule
    unstable_unmockModule module""".split()
_MOCK = rf"\.\s*+(?P<mock>{'|'.join(_MOCKING)})\s*+[(<]"
_AUGMENTATION = r"""\bdeclare\s++(?P<augmentation>module)\s*+["'][^.]"""
_COMPUTED = (
    r"\b(?P<computed>import|require)(?:(?:\.meta)?\.resolve)?[\s(]++(?>/\*.{0,200}?\*/[\s(]*+)*+"
    r"""(?:`|["'][^"'\n]{0,999}+["']\s*+\+)"""
)
_ANGULAR = r"\b(?P<angular>templateUrl|styleUrls?)\s*+:"
_HINT = f"{_MOCK}|{_AUGMENTATION}|{_COMPUTED}|{_ANGULAR}"


def other_names(text: str, suffix: str) -> Iterator[Written]:
    """Mocks, `declare module "alias"`, Angular's files, and the starts of computed names."""
    if not re.search(_HINT, text):
        return
    if suffix in COMPONENT_SUFFIXES:
        component = read_component(text, suffix)
        text = component.code
        suffix = component.read_as
    reading = best_reading(text, suffix)
    for hint in re.finditer(_HINT.encode(), reading.tree.data):
        kind = hint.lastgroup or ""
        word = reading.tree.root.descendant_for_byte_range(*hint.span(kind))
        # Within a comment or a string, the node is wider than the word.
        if word is None or word.parent is None or word.byte_range != hint.span(kind):
            continue
        if kind == "mock":
            yield from _mocked(reading, word)
        elif kind == "angular":
            yield from _of_component(reading, word.parent)
        elif kind == "computed":
            yield from _start_of_computed(reading, word)
        else:
            for literal in word.parent.children_by_field_name("name"):
                yield from reading.imports_at(word, literal, "import", type_only=True)


def _mocked(reading: Reading, method: Node) -> list[Written]:
    member = holder_by(method, "property")
    if member is None or not _is_of_a_mocker(member):
        return []
    call = call_of(member)
    if call is None and member.parent and member.parent.type == "await_expression":
        call = call_of(member.parent)  # as the grammar reads `await f<T>()`
    if call is None or not arguments_of(call):
        return []
    return reading.imports_at(method, arguments_of(call)[0], "import")


def _is_of_a_mocker(member: Node) -> bool:
    """Jest's calls can be chained, so the start of the whole expression counts."""
    owner = member.child_by_field_name("object")
    while owner is not None and owner.type == "call_expression":
        owner = owner.children[0].child_by_field_name("object")
    return owner is not None and text_of(owner) in _MOCKERS


def _of_component(reading: Reading, pair: Node) -> Iterator[Written]:
    """Outside a decorator, such a URL starts at the page and not at the file."""
    above = pair.parent
    while above is not None and above.type in ("object", "arguments", "call_expression"):
        above = above.parent
    value = pair.child_by_field_name("value")
    if above is None or above.type != "decorator" or value is None:
        return
    for literal in parts_of(value) if value.type == "array" else [value]:
        yield from reading.imports_at(pair, literal, "url")


def _start_of_computed(reading: Reading, keyword: Node) -> Iterator[Written]:
    """The text before the first `${` or `+`, if it has a folder."""
    function = keyword
    if keyword.parent and keyword.parent.type == "import":
        function = keyword.parent
    while function.parent and function.parent.type in ("meta_property", "member_expression"):
        function = function.parent  # `require.resolve`, or `import.meta.resolve`
    call = call_of(function)
    if call is None or not arguments_of(call) or is_string(arguments_of(call)[0]):
        return
    first = arguments_of(call)[0]
    while first.type == "binary_expression" and field_text(first, "operator") == "+":
        first = unwrapped(parts_of(first)[0])
    if first.type not in ("string", "template_string"):
        return
    literal = reading.span_of(first)
    start, _, _ = reading.text[literal.start + 1 : literal.end - 1].partition("${")
    if "/" in start:
        span = Span(literal.start + 1, literal.start + 1 + len(start))
        yield WrittenImport(line_of(keyword), unescaped(start), span, [COMPUTED])
