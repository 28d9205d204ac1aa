"""What the attributes before an item, such as `#[cfg(test)]`, say."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from archline.canonical.base.errors import MAX_NESTING
from archline.checker.languages.api import Span
from archline.checker.languages.rust.tokens import Tokens, is_name, is_string
from archline.checker.languages.support.truth import Truth, all_of, any_of, negated

_KNOWN_OPTIONS = {"test": False, "doctest": False, "false": False, "true": True}
_TEST_MARKS = frozenset(
    "test bench rstest test_case test_matrix quickcheck wasm_bindgen_test".split()
)
# The compiler's and its tools' own. They hold prose, or names that are no items.
_WITHOUT_PATHS = frozenset(
    """allow cfg clippy deny deprecated diagnostic doc expect export_name feature forbid link
    link_name link_section must_use path rust_analyzer rustfmt should_panic warn""".split()
)
# Keys whose string is code, in serde and in the crates that follow its lead.
_KEYS_OF_CODE = frozenset(
    """as bound crate custom default from function getter into remote try_from validator
    value_parser with""".split()
)
_ENDINGS_OF_KEYS_OF_CODE = ("_with", "_if", "_fn")
_KEYS_OF_A_MODULE = ("with", "crate")
_KEYS_OF_TEXT = frozenset(
    """about alias content default_value deserialize description doc expected expecting help id
    label long message name note reason rename serialize tag target title""".split()
)
_PATH_IN_STRING = re.compile(r"(?<![\w:'>])(?:::)?(?:r#)?\w++(?>::(?:r#)?\w++)*+")
_PLAINLY_A_PATH = re.compile(r"(?:crate|super|self)(?>::\w++)++(?:\(.*\))?")


class Attribute(NamedTuple):
    """The tokens of one attribute, without its brackets or the `cfg_attr` around it."""

    start: int
    end: int
    applies: Truth  # outside tests


class ModulePaths(NamedTuple):
    """The files that `path` attributes give a module. "" stands for the usual one."""

    in_product: list[str]
    in_tests: list[str]


def attributes_in(tokens: Tokens, opener: int) -> list[Attribute]:
    """The attributes in a pair of square brackets. A `cfg_attr` may hold several."""
    return list(_unwrapped(tokens, Attribute(opener + 1, tokens.closer(opener), True), depth=0))


def _unwrapped(tokens: Tokens, attribute: Attribute, depth: int) -> Iterator[Attribute]:
    start = attribute.start
    if tokens.words[start : start + 2] != ["cfg_attr", "("] or depth > MAX_NESTING:
        yield attribute
        return
    condition, *others = _between_commas(tokens, start + 1)
    holds = _truth_outside_tests(tokens.words[condition.start : condition.stop])
    applies = all_of([attribute.applies, holds])
    for other in others:
        yield from _unwrapped(tokens, Attribute(other.start, other.stop, applies), depth + 1)


def _between_commas(tokens: Tokens, opener: int) -> Iterator[range]:
    closer = tokens.closer(opener)
    start = opener + 1
    at = start
    while at < closer:
        if tokens.words[at] == ",":
            yield range(start, at)
            start = at + 1
        at = tokens.after(at)
    yield range(start, closer)


def is_only_for_tests(tokens: Tokens, attribute: Attribute) -> bool:
    """Whether the attribute leaves its item out of every build but a test's."""
    if not attribute.applies:
        return False
    words = tokens.words
    at = attribute.start
    if words[at] == "cfg":
        return _truth_outside_tests(words[at + 1 : attribute.end]) is False
    while "::" in (words[at], words[at + 1]):
        at += 1
    return words[at] in _TEST_MARKS


def always_holds(tokens: Tokens, attribute: Attribute) -> bool:
    """Whether the attribute is a `cfg` that every build meets but a test's."""
    words = tokens.words[attribute.start : attribute.end]
    return words[:2] == ["cfg", "("] and _truth_outside_tests(words[1:]) is True


def needs_an_absence(tokens: Tokens, attribute: Attribute) -> bool:
    """Whether the attribute is a `cfg` with a `not`, which only some builds meet."""
    words = tokens.words[attribute.start : attribute.end]
    return words[:1] == ["cfg"] and "not" in words and _truth_outside_tests(words[1:]) is None


def _truth_outside_tests(words: list[str]) -> Truth:
    """The value of a `cfg` condition when `test` is false, and no other option is known."""
    outermost: list[Truth] = []
    # Each open bracket's operator, and the values in it so far.
    groups = [("", outermost)]
    padded = ["", *words, ""]
    for before, word, after in zip(padded, words, padded[2:], strict=False):
        _, values = groups[-1]
        if word == "(":
            groups.append((before, []))
        elif word == ")" and len(groups) > 1:
            operator, _ = groups.pop()
            _, values_around = groups[-1]
            values_around.append(_apply(operator, values))
        elif word.startswith("$") or after == "=":
            values.append(None)
        elif is_name(word) and after != "(":
            values.append(_KNOWN_OPTIONS.get(word))
    return all_of(outermost)


def _apply(operator: str, values: list[Truth]) -> Truth:
    if operator == "any":
        return any_of(values)
    if operator == "not":
        return negated(all_of(values))
    if operator in ("all", ""):
        return all_of(values)
    return None


def module_paths(tokens: Tokens, attributes: list[Attribute]) -> ModulePaths:
    paths = ModulePaths([], [])
    is_settled = False
    for attribute in attributes:
        key, sign, value = tokens.words[attribute.start : attribute.start + 3]
        if key != "path" or sign != "=" or not is_string(value):
            continue
        if attribute.applies is False:
            paths.in_tests.append(file_name_in(value))
        elif not is_settled:
            paths.in_product.append(file_name_in(value))
            is_settled = bool(attribute.applies)
    if not is_settled:
        paths.in_product.append("")
    elif len(paths.in_product) == 1 and _is_conditional(tokens, attributes):
        paths.in_tests.append("")
    return paths


def _is_conditional(tokens: Tokens, attributes: list[Attribute]) -> bool:
    """Whether a `path` stands in a `cfg_attr`."""
    words = tokens.words
    return any(words[each.start - 1 : each.start + 1] == [",", "path"] for each in attributes)


def file_name_in(string: str) -> str:
    """The path in a string token, with `/` for the separator of Windows."""
    return string[1:].replace("\\\\", "/").replace("\\", "/")


def may_name_items(tokens: Tokens, attribute: Attribute) -> bool:
    """Whether the product's build has the attribute, and paths in it are those of items."""
    return attribute.applies is not False and tokens.words[attribute.start] not in _WITHOUT_PATHS


def paths_in_string(tokens: Tokens, at: int) -> Iterator[Span]:
    """Where the string of a `key = "…"` names items, as `with = "crate::dates"` does.

    Only the macro knows whether it takes a string for code, so this goes by the key.
    """
    words = tokens.words
    if words[at - 1] != "=":
        return
    key = words[at - 2].removeprefix("r#")
    content = words[at][1:]
    is_code = key in _KEYS_OF_CODE or key.endswith(_ENDINGS_OF_KEYS_OF_CODE)
    if key in ("serialize", "deserialize"):
        is_code = ": " in content  # in `bound(…)`, and not in `rename(…)`
    if not is_code and (key in _KEYS_OF_TEXT or not _PLAINLY_A_PATH.fullmatch(content)):
        return
    offset = tokens.span(at, at).start
    for path in _PATH_IN_STRING.finditer(content):
        if "::" in path[0] or (key in _KEYS_OF_A_MODULE and path[0] == content):
            yield Span(offset + path.start(), offset + path.end())
