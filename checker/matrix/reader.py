"""The dependency matrix: reading one, and refusing it whole if any part is wrong."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

import orjson

from archline.canonical.base.errors import InvalidInput, JsonPath
from archline.canonical.base.wording import did_you_mean, field_name, quote
from archline.checker.files.paths import beside, joined
from archline.checker.model.place import Place

KEYS = ("$schema", "default", "layers", "rules", "limits")
LAYER_KEYS = ("name", "members")
RULE_KEYS = ("id", "source", "allow", "deny", "require", "reason", "typeOnly", "transitive", "adr")
LIMIT_KEYS = ("id", "edgeKind", "maxIncoming", "maxChain", "reason")


class Layer(NamedTuple):
    name: str
    members: tuple[str, ...]


class Rule(NamedTuple):
    id: str
    source: str | None
    allow: tuple[str, ...]
    deny: tuple[str, ...]
    require: bool
    reason: str
    type_only: str | None  # "count" or "ignore", if the rule has a say
    transitive: bool
    adr: str | None


class Limit(NamedTuple):
    id: str
    edge_kind: str
    max_incoming: int | None
    max_chain: int | None
    reason: str


class Matrix(NamedTuple):
    file: str
    deny_by_default: bool
    layers: tuple[Layer, ...]
    rules: tuple[Rule, ...]
    limits: tuple[Limit, ...]
    place_of: Callable[[JsonPath], Place]

    def places_of_adr(self, rule: Rule) -> list[str]:
        """From the repository root, or else from the matrix."""
        path = (rule.adr or "").partition("#")[0]
        return [joined("", path), beside(self.file, path)] if path else []


class InvalidMatrix(Exception):
    def __init__(self, faults: list[InvalidInput]) -> None:
        self.faults = faults


def read_matrix(file: str, data: bytes) -> Matrix:
    """Raises `InvalidMatrix` with every fault, each with its line."""
    try:
        value, line_of = _parse(data)
    except InvalidInput as error:
        raise InvalidMatrix([error]) from None
    return build_matrix(file, value, line_of)


def build_matrix(file: str, value: Any, line_of: Callable[[JsonPath], int | None]) -> Matrix:
    faults = [
        InvalidInput(f"{field_name(path) or 'the matrix'} {cause}", line_of(path), path=path)
        for path, cause in _faults(value)
    ]
    if faults:
        raise InvalidMatrix(faults)
    return Matrix(
        file,
        value.get("default") == "deny",
        tuple(Layer(layer["name"], tuple(layer["members"])) for layer in value.get("layers", ())),
        tuple(map(_rule, value.get("rules", ()))),
        tuple(map(_limit, value.get("limits", ()))),
        lambda path: Place(file, line_of(path)),
    )


def _parse(data: bytes) -> tuple[Any, Callable[[JsonPath], int]]:
    @cache
    def exactly() -> tuple[Any, Callable[[JsonPath], int]]:
        from archline.canonical.base.encoding import decode
        from archline.canonical.jsontext.exact import parse_commented_json
        from archline.canonical.jsontext.locate import TextLines

        exact = parse_commented_json(decode(data))
        return exact.value, TextLines(exact.text).line_of

    # Importing the exact reader slows the hook, and plain JSON does not need it: a key that
    # orjson dropped as a repeat would have taken its quotes along.
    try:
        value = orjson.loads(data)
        if b"\\" not in data and orjson.dumps(value).count(b'"') == data.count(b'"'):
            return value, lambda path: exactly()[1](path)
    except (orjson.JSONDecodeError, orjson.JSONEncodeError):
        pass
    return exactly()


def _rule(rule: dict[str, Any]) -> Rule:
    return Rule(
        rule["id"],
        rule.get("source"),
        tuple(rule.get("allow", ())),
        tuple(rule.get("deny", ())),
        rule.get("require", False),
        rule.get("reason", ""),
        rule.get("typeOnly"),
        rule.get("transitive", False),
        rule.get("adr"),
    )


def _limit(limit: dict[str, Any]) -> Limit:
    most = (limit.get("maxIncoming"), limit.get("maxChain"))
    return Limit(limit["id"], limit["edgeKind"], *most, limit.get("reason", ""))


_Faults = Iterator[tuple[JsonPath, str]]


def _faults(matrix: Any) -> _Faults:
    yield from _object_faults(matrix, (), KEYS, ())
    if not isinstance(matrix, dict):
        return
    if not isinstance(matrix.get("$schema", ""), str):
        yield ("$schema",), "must be a string"
    if matrix.get("default", "allow") not in ("allow", "deny"):
        yield ("default",), f'must be "allow" or "deny", not {quote(matrix["default"])}'
    for key, entry_faults in (
        ("layers", _layer_faults),
        ("rules", _rule_faults),
        ("limits", _limit_faults),
    ):
        entries = matrix.get(key, [])
        if not isinstance(entries, list):
            yield (key,), "must be a list"
            continue
        for position, entry in enumerate(entries):
            yield from entry_faults(entry, (key, position))
        if key != "layers":
            yield from _repeated_ids(key, entries)


def _layer_faults(layer: Any, path: JsonPath) -> _Faults:
    yield from _object_faults(layer, path, LAYER_KEYS, LAYER_KEYS)
    if isinstance(layer, dict):
        yield from _text_faults(layer, path, "name")
        yield from _pattern_faults(layer, path, "members")


def _rule_faults(rule: Any, path: JsonPath) -> _Faults:
    yield from _object_faults(rule, path, RULE_KEYS, ("id",))
    if not isinstance(rule, dict):
        return
    yield from _text_faults(rule, path, "id", "source", "adr")
    yield from _pattern_faults(rule, path, "allow", "deny")
    if not isinstance(rule.get("reason", ""), str):
        yield (*path, "reason"), "must be a string"
    if rule.get("typeOnly", "count") not in ("count", "ignore"):
        yield (*path, "typeOnly"), f'must be "count" or "ignore", not {quote(rule["typeOnly"])}'
    if not isinstance(rule.get("transitive", False), bool):
        yield (*path, "transitive"), "must be true or false"
    elif rule.get("transitive") and "deny" not in rule:
        yield (*path, "transitive"), 'needs a "deny" list to hold along chains'
    if not isinstance(rule.get("require", False), bool):
        yield (*path, "require"), "must be true or false"
    elif rule.get("require") and "allow" not in rule:
        yield (*path, "require"), 'needs an "allow" list that says what is required'


def _limit_faults(limit: Any, path: JsonPath) -> _Faults:
    yield from _object_faults(limit, path, LIMIT_KEYS, ("id", "edgeKind"))
    if not isinstance(limit, dict):
        return
    yield from _text_faults(limit, path, "id", "edgeKind", "reason")
    bounds = [key for key in ("maxIncoming", "maxChain") if key in limit]
    if not bounds:
        yield path, 'needs "maxIncoming" or "maxChain"'
    for key in (key for key in bounds if type(limit[key]) is not int or limit[key] < 0):
        yield (*path, key), f"must be a whole number, 0 or more, not {quote(limit[key])}"


def _repeated_ids(key: str, entries: list[Any]) -> _Faults:
    seen: dict[str, int] = {}
    for position, entry in enumerate(entries):
        if isinstance(entry, dict) and isinstance(entry.get("id"), str):
            first = seen.setdefault(entry["id"], position)
            if first != position:
                yield (key, position, "id"), f"repeats {quote(entry['id'])} from {key}[{first}]"


def _object_faults(
    value: Any, path: JsonPath, known: tuple[str, ...], required: tuple[str, ...]
) -> _Faults:
    if not isinstance(value, dict):
        yield path, "must be an object"
        return
    for key in value:
        if key not in known:
            yield (*path, str(key)), f"is not a known key; {did_you_mean(str(key), known)}"
    yield from (((*path, key), "is missing") for key in required if key not in value)


def _text_faults(owner: dict[str, Any], path: JsonPath, *keys: str) -> _Faults:
    for key in keys:
        if key in owner and not (isinstance(owner[key], str) and owner[key]):
            yield (*path, key), f"must be a non-empty string, not {quote(owner[key])}"


def _pattern_faults(owner: dict[str, Any], path: JsonPath, *keys: str) -> _Faults:
    for key in (key for key in keys if key in owner):
        if not isinstance(owner[key], list) or not owner[key]:
            yield (*path, key), f"must be a list of one or more patterns, not {quote(owner[key])}"
            continue
        for position, pattern in enumerate(owner[key]):
            if not (isinstance(pattern, str) and pattern):
                yield (*path, key, position), f"must be a non-empty string, not {quote(pattern)}"
