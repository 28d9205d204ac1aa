"""Which records of several revisions are the same record, and which values are the same value."""

from collections import deque
from collections.abc import Callable, Hashable, Sequence
from enum import Enum
from typing import Any, NamedTuple

from archline.canonical.document import (
    Document,
    edge_ends,
    edge_list_key,
    has_positional_ids,
    id_texts,
    is_id,
    require_graph,
)

EDGE_LISTS = ("edges", "links")
_TABLES = ("lanes", "kinds", "classes")


class _Absent(Enum):
    ABSENT = "absent"


ABSENT: Any = _Absent.ABSENT  # not None, which is JSON's null


class Key(NamedTuple):
    """`name` is an id, a table entry's key, an edge's two ends, or None for a header value."""

    section: str
    name: str | tuple[str, str] | None = None
    parallel: int = 0  # tells apart the edges that have the same ends and no id

    def __str__(self) -> str:
        if self.name is None:
            return self.section
        if isinstance(self.name, tuple):
            which = f" #{self.parallel + 1}" if self.parallel else ""
            return f"edge {self.name[0]} -> {self.name[1]}{which}"
        if self.section == "nodes":
            return f"node {self.name}"
        return f"edge {self.name}" if self.section in EDGE_LISTS else f"{self.section}.{self.name}"


def same(a: Any, b: Any) -> bool:
    """Whether two values are the same data. Numbers compare by exact decimal value."""
    return _equal(a, b, lambda x, y: _exact_value(x) == _exact_value(y))


def identical(a: Any, b: Any) -> bool:
    """Whether they are the same data, with every number spelt the same."""
    return _equal(a, b, lambda x, y: False)


def _equal(a: Any, b: Any, respelt: Callable[[str, str], bool]) -> bool:
    pending = [(a, b)]
    while pending:
        a, b = pending.pop()
        if a is b:
            continue
        if isinstance(a, str):
            if a != b:
                return False
        elif isinstance(a, dict):
            if not isinstance(b, dict) or a.keys() != b.keys():
                return False
            pending += zip(a.values(), map(b.__getitem__, a), strict=True)
        elif isinstance(a, list):
            if not isinstance(b, list) or len(a) != len(b):
                return False
            pending += zip(a, b, strict=True)
        elif _is_number(a) and _is_number(b):
            if (x := _spelling(a)) != (y := _spelling(b)) and not respelt(x, y):
                return False
        else:
            return False
    return True


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _spelling(number: float) -> str:
    return getattr(number, "text", None) or repr(number)


def _exact_value(text: str) -> tuple[bool, str, int | str]:
    """Sign, digits and exponent. `Decimal` refuses exponents that JSON allows."""
    mantissa, _, exponent = text.lower().partition("e")
    whole, _, fraction = mantissa.lstrip("-").partition(".")
    padded = (whole + fraction).lstrip("0")
    if not (digits := padded.rstrip("0")):
        return False, "", 0
    shift = len(padded) - len(digits) - len(fraction)
    try:
        return text[0] == "-", digits, int(exponent or 0) + shift
    except ValueError:  # an exponent of thousands of digits
        return text[0] == "-", digits, f"{exponent}{shift:+}"


def align(*documents: Document) -> list[dict[Key, Any]]:
    """Each document's records, table entries and header values, in order, under shared keys.

    The first document is the base. Raises `InvalidInput` if one cannot be read as a graph.
    """
    for document in documents:
        require_graph(document)
    aligned: list[dict[Key, Any]] = [{} for _ in documents]
    for section in dict.fromkeys(key for document in documents for key in document):
        for whole, part in zip(aligned, _align_section(section, documents), strict=True):
            whole.update(part)
    return aligned


def _align_section(section: str, documents: Sequence[Document]) -> list[dict[Key, Any]]:
    holders = [document for document in documents if section in document]
    if all(edge_list_key(document) == section for document in holders):
        return _align_edges(section, [d if section in d else {} for d in documents])
    values = [document[section] for document in holders]
    if section == "nodes" or (any(values) and len({isinstance(v, dict) for v in values}) == 1):
        named = [_by_name(section, document.get(section, {})) for document in documents]
        if None not in named:
            return [entries or {} for entries in named]
    return [{Key(section): d[section]} if section in d else {} for d in documents]


def _by_name(section: str, value: Any) -> dict[Key, Any] | None:
    """None for a value whose parts cannot be told apart, and which is therefore one value."""
    if isinstance(value, dict):
        return {Key(section, name): entry for name, entry in value.items()}
    if not isinstance(value, list):
        return None
    names: list[Any]
    if section == "nodes" and has_positional_ids(value):
        names = list(range(len(value)))
    else:
        listed = section in _TABLES  # these may be lists of bare names
        names = [e.get("id") if isinstance(e, dict) else e if listed else None for e in value]
    if not all(map(is_id, names)):
        return None
    entries = {Key(section, str(name)): entry for name, entry in zip(names, value, strict=True)}
    return entries if len(entries) == len(value) else None


def _align_edges(section: str, documents: Sequence[Document]) -> list[dict[Key, Any]]:
    known: dict[tuple[str, str], list[Any]] = {}  # by ends, the first version seen of each edge
    in_base: dict[tuple[str, str], int] = {}
    aligned: list[dict[Key, Any]] = []
    for document in documents:
        edges = document.get(section, [])
        keys: dict[int, Key] = {}
        groups: dict[tuple[str, str], list[int]] = {}
        starts, ends = map(id_texts, edge_ends(document))
        for at, pair in enumerate(zip(starts, ends, strict=True)):
            if "id" in edges[at]:
                keys[at] = Key(section, str(edges[at]["id"]))
            else:
                groups.setdefault(pair, []).append(at)
        for pair, group in groups.items():
            slots = _match(
                [edges[at] for at in group], known.setdefault(pair, []), in_base.get(pair, 0)
            )
            for at, slot in zip(group, slots, strict=True):
                keys[at] = Key(section, pair, slot)
        if not aligned:
            in_base = {pair: len(group) for pair, group in groups.items()}
        aligned.append({keys[at]: edge for at, edge in enumerate(edges)})
    return aligned


def _content(value: Any) -> Hashable:
    """Equal for two values exactly when they are the same."""
    tokens: list[Hashable] = []
    pending = [value]
    while pending:
        value = pending.pop()
        if isinstance(value, dict):
            tokens.append(names := tuple(sorted(value)))
            pending += map(value.__getitem__, names)
        elif isinstance(value, list):
            tokens.append((list, len(value)))
            pending += value
        else:
            tokens.append(_exact_value(_spelling(value)) if _is_number(value) else value)
    return tuple(tokens)


def _fields(*names: str) -> Callable[[Any], Hashable]:
    return lambda edge: _content([edge.get(name) for name in names])


_SURE_SIGNS = (_content, _fields("kind", "label"))
_LIKELY_SIGNS = (_fields("kind"), _fields("label"), _fields())


def _match(edges: list[Any], known: list[Any], in_base: int) -> list[int]:
    """The place in `known` of each of these parallel edges. New ones are added to it.

    Only an edge of the base can have been edited. Two that were added apart from each other
    are one edge only if they agree in kind and label.
    """
    if len(edges) == len(known) == in_base == 1:
        return [0]
    slots: dict[int, int] = {}
    stages = [(sign, range(in_base)) for sign in (*_SURE_SIGNS, *_LIKELY_SIGNS)]
    stages += [(sign, range(in_base, len(known))) for sign in _SURE_SIGNS]
    for sign, candidates in stages if known else ():
        taken = set(slots.values())
        free: dict[Hashable, deque[int]] = {}
        for slot in candidates:
            if slot not in taken:
                free.setdefault(sign(known[slot]), deque()).append(slot)
        for at, edge in enumerate(edges if free else ()):
            if at not in slots and (alike := free.get(sign(edge))):
                slots[at] = alike.popleft()
    for at, edge in enumerate(edges):
        if at not in slots:
            slots[at] = len(known)
            known.append(edge)
    return [slots[at] for at in range(len(edges))]
