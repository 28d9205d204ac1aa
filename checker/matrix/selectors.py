"""Selectors, which choose the nodes, files or packages that a rule is about, and their shapes."""

import re
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import JsonPath
from archline.canonical.base.schema import (
    Choice,
    Flag,
    JsonSchema,
    ListOf,
    Mismatch,
    NonEmptyString,
    Shape,
    Table,
)
from archline.canonical.base.wording import quote

Captures = Mapping[str, str]
NO_CAPTURES: Captures = {}

NODE_KINDS = ("id", "tag")
PATH_KINDS = ("path", "module", "regex")
PACKAGE_KINDS = ("package", "standard")
# `regex` is last, since beside any other it only narrows that one.
KINDS = (*NODE_KINDS, "path", "module", *PACKAGE_KINDS, "unresolved", "regex")
PLACEHOLDER = r"(?<!\\)\{([A-Za-z_]\w*)\}"


class Selector:
    """`written` is a bare pattern for ids, in which braces are ordinary text, or an object."""

    def __init__(self, written: Any, file: str = "") -> None:
        self.written = written
        self.file = file  # its matrix
        self.is_bare = isinstance(written, str)
        values = written
        if self.is_bare:
            values = {"id": written}
        self.kind = next(kind for kind in KINDS if kind in values)
        self.text: str = ""  # for a kind that has none, or has it in `regex`
        if self.kind not in ("standard", "unresolved", "regex"):
            self.text = values[self.kind]
        self.regex: str = values.get("regex", "")
        self.is_exact: bool = values.get("exact", False)
        self.is_optional: bool = values.get("optional", False)
        self.without = [Selector(each, file) for each in values.get("not", ())]

    def __str__(self) -> str:
        """As a finding cites it."""
        return self.text or self.regex or self.kind

    @property
    def names_files(self) -> bool:
        """Whether it, or one that it leaves out, chooses by anything but nodes."""
        return self.kind not in NODE_KINDS or any(each.names_files for each in self.without)

    @cached_property
    def placeholders(self) -> set[str]:
        """The names in braces in its own text and expression."""
        if self.is_bare:
            return set()
        return set(re.findall(PLACEHOLDER, f"{self.text} {self.regex}"))

    @cached_property
    def captures(self) -> set[str]:
        """The names that it gives values to, if it stands where a selector may capture."""
        if self.is_bare:
            return set()
        names: set[str] = set()
        if "(?P<" in self.regex:
            with warnings.catch_warnings(action="ignore"):
                names.update(re.compile(with_captures(self.regex, NO_CAPTURES)).groupindex)
        if self.kind in ("id", "path", "module"):
            names.update(re.findall(PLACEHOLDER, self.text))
        return names

    @cached_property
    def variables(self) -> set[str]:
        """The names whose values have a say in what it matches."""
        return self.placeholders.union(self.captures, *(each.variables for each in self.without))

    def text_with(self, captures: Captures) -> str:
        if self.is_bare or "{" not in self.text:
            return self.text
        return re.sub(PLACEHOLDER, lambda found: captures.get(found[1], found[0]), self.text)

    def describe(self, captures: Captures) -> str:
        """As a finding cites it, with the values of its captures."""
        return self.text_with(captures) or str(self)

    def regex_with(self, captures: Captures) -> str:
        return with_captures(self.regex, captures)


def with_captures(regex: str, captures: Captures) -> str:
    def value(found: re.Match[str]) -> str:
        return f"(?:{re.escape(captures.get(found[1], ''))})"

    return re.sub(PLACEHOLDER, value, regex)


def selectors_of(value: Any) -> list[Selector]:
    """Of a key that holds one selector, or a list."""
    if isinstance(value, list):
        return list(map(Selector, value))
    return [Selector(value)]


class Regex(NonEmptyString):
    """A regular expression, in which `{name}` may stand for a captured text."""

    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        from archline.checker.files.user_patterns import fault_of  # few matrices have one

        # In a look-behind, it matters how long each captured text is.
        names = re.findall(PLACEHOLDER, value)
        longer = {name: "x" * length for length, name in enumerate(names, start=1)}
        fault = fault_of(with_captures(value, NO_CAPTURES)) or fault_of(
            with_captures(value, longer)
        )
        if fault:
            yield Mismatch(path, f"is not a regular expression: {fault}")


class _Glob(NonEmptyString):
    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        if value.startswith("/") or ".." in value.split("/"):
            yield Mismatch(path, "must start at the repository root, with no leading / and no ..")
        elif "\\" in value:
            yield Mismatch(path, "has a backslash; write / between folders")
        elif re.search(r"\{[^{}/,]*,[^{}/]*\}", value):
            yield Mismatch(path, "has a choice in braces; write one selector for each")


class _OneKind(Shape):
    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        kinds = [quote(kind) for kind in KINDS if kind in value and kind != "regex"]
        if len(kinds) > 1:
            yield Mismatch(path, f"has {' and '.join(kinds)}; write one selector for each")
        elif not value.keys() - {"not", "optional", "exact"}:  # any other is reported as unknown
            yield Mismatch(path, f"needs one of {', '.join(map(quote, KINDS))}")
        if "exact" in value and "module" not in value:
            yield Mismatch((*path, "exact"), 'stands only beside "module"')

    def keywords(self) -> JsonSchema:
        return {"anyOf": [{"required": [kind]} for kind in KINDS]}


class Either(Shape):
    """One of several shapes: the first that accepts the value."""

    def __init__(self, *shapes: Shape, description: str = "", expected: str) -> None:
        super().__init__(description, expected=expected)
        self._shapes = shapes

    def shape_of(self, value: Any) -> Shape:
        return next(shape for shape in self._shapes if shape.accepts(value))

    def accepts(self, value: Any) -> bool:
        return any(shape.accepts(value) for shape in self._shapes)

    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        return self.shape_of(value).inner_mismatches(value, path)

    def keywords(self) -> JsonSchema:
        return {"anyOf": [shape.json_schema() for shape in self._shapes]}


class OneSelector(Shape):
    """`forbids` says that more gets through once it matches nothing, as for one in `deny`."""

    expected = 'a non-empty string, or a selector such as {"path": "src"}'

    def __init__(self, *, forbids: bool) -> None:
        super().__init__()
        self.forbids = forbids

    def accepts(self, value: Any) -> bool:
        return isinstance(value, Mapping) or (isinstance(value, str) and value != "")

    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        if isinstance(value, str):
            return iter(())
        return SELECTOR_OBJECT.inner_mismatches(value, path)

    def keywords(self) -> JsonSchema:
        return {"$ref": "#/$defs/selector"}


class Patterns(ListOf):
    """The shape of a key that lists selectors. One that matches nothing is RULE_UNMATCHED."""

    def __init__(self, description: str, *, forbids: bool, may_be_empty: bool = False) -> None:
        expected = "a list of one or more patterns"
        if may_be_empty:
            expected = "a list of patterns"
        item = OneSelector(forbids=forbids)
        super().__init__(item, description, expected=expected, may_be_empty=may_be_empty)


def one_or_more(description: str, *, forbids: bool) -> Shape:
    """The shape of a key that holds one selector, or a list."""
    return Either(
        OneSelector(forbids=forbids),
        Patterns("", forbids=forbids),
        description=description,
        expected="a non-empty string, a selector, or a list of one or more",
    )


SELECTOR_OBJECT = Table(
    {
        "id": NonEmptyString("Node ids. {name} captures what stands between two dots."),
        "tag": NonEmptyString("The nodes whose tags has it, and their members."),
        "path": _Glob("Files, by a glob from the repository root. {name} captures one name."),
        "module": _Glob("Source files, by such a glob with no suffix."),
        "regex": Regex("Files whose path has a match. Beside another kind, it narrows that."),
        "package": NonEmptyString("An outside package. * is a wildcard."),
        "standard": Choice([True], "The standard library of the importer's language."),
        "unresolved": Choice([True], "Imports that should lead to a file, and do not."),
        "exact": Flag("The module alone, without those inside it."),
        "optional": Flag("It may match nothing."),
        "not": Patterns("Less what these selectors match.", forbids=False),
    },
    conditions=[_OneKind()],
)


def selectors_in(shape: Shape, value: Any, path: JsonPath) -> Iterator[tuple[JsonPath, Any, bool]]:
    """Each outermost selector in a sound value: its path, its value, and whether it forbids."""
    if isinstance(shape, OneSelector):
        yield path, value, shape.forbids
    elif isinstance(shape, Either):
        yield from selectors_in(shape.shape_of(value), value, path)
    elif isinstance(shape, ListOf):
        for position, item in enumerate(value):
            yield from selectors_in(shape.item, item, (*path, position))
    elif isinstance(shape, Table):
        for key, field in shape.fields.items():
            if key in value:
                yield from selectors_in(field, value[key], (*path, key))
