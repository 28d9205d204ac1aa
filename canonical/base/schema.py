"""Shapes that parsed JSON or TOML must have. One declaration both checks and gives a JSON Schema.

A library would do, but the hook validates at every commit: importing jsonschema takes longer than
the whole hook, and cfgv stops at the first fault and gives no schema.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from archline.canonical.base.errors import InvalidInput, JsonPath
from archline.canonical.base.wording import did_you_mean, field_name, nearest, quote

JsonSchema = dict[str, Any]


class Mismatch:
    """A value that does not have its shape. `cause` is worded to follow the value's name."""

    def __init__(self, path: JsonPath, cause: str) -> None:
        self.path = path
        self.cause = cause

    def as_error(self, whole: str) -> InvalidInput:
        """`whole` names the outermost value, such as "the matrix"."""
        name = field_name(self.path) or whole
        return InvalidInput(f"{name} {self.cause}", path=self.path)


class Shape:
    """Any value at all. Subclasses narrow that.

    `expected` finishes the words "must be", and `description` is what an editor shows.
    """

    expected = "anything"

    def __init__(self, description: str = "", *, expected: str = "") -> None:
        self.description = description
        if expected:
            self.expected = expected

    def accepts(self, value: Any) -> bool:
        """Whether the value itself fits. What it contains is left to `inner_mismatches`."""
        return True

    def refusal(self, value: Any) -> str:
        """Why `accepts` has refused the value, in words that follow its name."""
        return f"must be {self.expected}, not {quote(value)}"

    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        """The faults inside a value that `accepts` has passed."""
        return iter(())

    def keywords(self) -> JsonSchema:
        """The JSON Schema, less its description."""
        return {}

    def mismatches(self, value: Any, path: JsonPath = ()) -> Iterator[Mismatch]:
        """Every fault of the value."""
        if self.accepts(value):
            yield from self.inner_mismatches(value, path)
        else:
            yield Mismatch(path, self.refusal(value))

    def require(self, value: Any, whole: str, path: JsonPath = ()) -> None:
        """Raises `InvalidInput` for the first fault. `whole` names the outermost value."""
        for mismatch in self.mismatches(value, path):
            raise mismatch.as_error(whole)

    def json_schema(self) -> JsonSchema:
        if self.description:
            return {"description": self.description, **self.keywords()}
        return self.keywords()


class String(Shape):
    """A string, which may be empty."""

    expected = "a string"

    def accepts(self, value: Any) -> bool:
        return isinstance(value, str)

    def keywords(self) -> JsonSchema:
        return {"type": "string"}


class NonEmptyString(Shape):
    expected = "a non-empty string"

    def accepts(self, value: Any) -> bool:
        return isinstance(value, str) and value != ""

    def keywords(self) -> JsonSchema:
        return {"type": "string", "minLength": 1}


class Flag(Shape):
    expected = "true or false"

    def accepts(self, value: Any) -> bool:
        return isinstance(value, bool)

    def keywords(self) -> JsonSchema:
        return {"type": "boolean"}


class Count(Shape):
    expected = "a whole number, 0 or more"

    def accepts(self, value: Any) -> bool:
        return type(value) is int and value >= 0

    def keywords(self) -> JsonSchema:
        return {"type": "integer", "minimum": 0}


class Choice(Shape):
    """One of a few constants."""

    def __init__(
        self, choices: Sequence[str | int], description: str = "", *, expected: str = ""
    ) -> None:
        super().__init__(description, expected=expected or _alternatives(choices))
        self.choices = choices

    def accepts(self, value: Any) -> bool:
        # Python takes `true` and `1.0` for `1`, so the type must be the same too.
        return any(type(value) is type(choice) and value == choice for choice in self.choices)

    def refusal(self, value: Any) -> str:
        words = super().refusal(value)
        if isinstance(value, str):
            guess = nearest(value, [choice for choice in self.choices if isinstance(choice, str)])
            if guess:
                return f"{words}; did you mean {quote(guess)}?"
        return words

    def keywords(self) -> JsonSchema:
        return {"enum": list(self.choices)}


def _alternatives(values: Sequence[str | int]) -> str:
    """`"a", "b" or "c"`."""
    *others, last = map(quote, values)
    if not others:
        return last
    return f"{', '.join(others)} or {last}"


class ListOf(Shape):
    """A list. No two of its objects may have the same string under the key `unique`."""

    expected = "a list"

    def __init__(
        self,
        item: Shape,
        description: str = "",
        *,
        expected: str = "",
        may_be_empty: bool = True,
        unique: str | None = None,
    ) -> None:
        super().__init__(description, expected=expected)
        self.item = item
        self.may_be_empty = may_be_empty
        self.unique = unique

    def accepts(self, value: Any) -> bool:
        return isinstance(value, list) and (self.may_be_empty or len(value) > 0)

    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        for position, item in enumerate(value):
            yield from self.item.mismatches(item, (*path, position))
        if self.unique is not None:
            yield from _repeats(value, self.unique, path)

    def keywords(self) -> JsonSchema:
        schema: JsonSchema = {"type": "array", "items": self.item.json_schema()}
        if not self.may_be_empty:
            schema["minItems"] = 1
        return schema


def _repeats(items: list[Any], key: str, path: JsonPath) -> Iterator[Mismatch]:
    first_positions: dict[str, int] = {}
    for position, item in enumerate(items):
        if not (isinstance(item, Mapping) and isinstance(item.get(key), str)):
            continue
        first = first_positions.setdefault(item[key], position)
        if first != position:
            cause = f"repeats {quote(item[key])} from {field_name((*path, first))}"
            yield Mismatch((*path, position, key), cause)


class Table(Shape):
    """An object with known keys. With `keeps_other_keys`, any other key is the user's own.

    Each of `conditions` is a further shape for the whole object, such as `Needs`.
    """

    expected = "an object"

    def __init__(
        self,
        fields: Mapping[str, Shape],
        description: str = "",
        *,
        expected: str = "",
        required: Sequence[str] = (),
        conditions: Sequence[Shape] = (),
        keeps_other_keys: bool = False,
    ) -> None:
        super().__init__(description, expected=expected)
        self.fields = fields
        self.required = required
        self.conditions = conditions
        self.keeps_other_keys = keeps_other_keys

    def accepts(self, value: Any) -> bool:
        return isinstance(value, Mapping)

    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        # An unknown key comes first, since it is often the cause of a missing one.
        for key in value:
            if key not in self.fields and not self.keeps_other_keys:
                hint = did_you_mean(str(key), list(self.fields))
                yield Mismatch((*path, str(key)), f"is not a known key; {hint}")
        for key in self.required:
            if key not in value:
                yield Mismatch((*path, key), "is missing")
        for key in value:
            if key in self.fields:
                yield from self.fields[key].mismatches(value[key], (*path, key))
        for condition in self.conditions:
            yield from condition.mismatches(value, path)

    def keywords(self) -> JsonSchema:
        schema: JsonSchema = {"type": "object"}
        if not self.keeps_other_keys:
            schema["additionalProperties"] = False
        if self.required:
            schema["required"] = list(self.required)
        schema["properties"] = {key: shape.json_schema() for key, shape in self.fields.items()}
        if self.conditions:
            schema["allOf"] = [condition.json_schema() for condition in self.conditions]
        return schema


class Needs(Shape):
    """A condition on a table: where `flag` is true, the key `needed` must be there too."""

    def __init__(self, flag: str, needed: str, cause: str) -> None:
        super().__init__()
        self.flag = flag
        self.needed = needed
        self.cause = cause

    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        if value.get(self.flag) is True and self.needed not in value:
            yield Mismatch((*path, self.flag), self.cause)

    def keywords(self) -> JsonSchema:
        is_set = {"required": [self.flag], "properties": {self.flag: {"const": True}}}
        return {"if": is_set, "then": {"required": [self.needed]}}


class NeedsOneOf(Shape):
    """A condition on a table: at least one of `keys` must be there."""

    def __init__(self, keys: Sequence[str]) -> None:
        super().__init__()
        self.keys = keys

    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        if not any(key in value for key in self.keys):
            yield Mismatch(path, f"needs {_alternatives(self.keys)}")

    def keywords(self) -> JsonSchema:
        return {"anyOf": [{"required": [key]} for key in self.keys]}
