"""Which records of several revisions are the same record, and which values are the same value."""

from collections import Counter, deque
from collections.abc import Callable, Hashable, Sequence
from enum import Enum
from itertools import cycle
from typing import Any, NamedTuple

from archline.canonical.graph.document import (
    Document,
    edge_ends,
    edge_list_key,
    end_keys,
    has_positional_ids,
    id_texts,
    is_id,
    require_graph,
)

EDGE_LISTS = ("edges", "links")
_TABLES = ("lanes", "kinds", "classes")
_MOST_PAIRS_WEIGHED = 40_000  # of edited parallel edges, which takes quadratic time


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


class Doubt(NamedTuple):
    """Parallel edges that one document has changed so that which is which is only a guess."""

    document: int
    keys: list[Key]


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


def align(*documents: Document, doubts: list[Doubt] | None = None) -> list[dict[Key, Any]]:
    """Each document's records, table entries and header values, in order, under shared keys.

    The first document is the base. Raises `InvalidInput` if one cannot be read as a graph.
    Guesses are added to `doubts`.
    """
    for document in documents:
        require_graph(document)
    aligned: list[dict[Key, Any]] = [{} for _ in documents]
    for section in dict.fromkeys(key for document in documents for key in document):
        parts = _align_section(section, documents, [] if doubts is None else doubts)
        for whole, part in zip(aligned, parts, strict=True):
            whole.update(part)
    return aligned


def _align_section(
    section: str, documents: Sequence[Document], doubts: list[Doubt]
) -> list[dict[Key, Any]]:
    holders = [document for document in documents if section in document]
    if all(edge_list_key(document) == section for document in holders):
        return _align_edges(section, [d if section in d else {} for d in documents], doubts)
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


def _align_edges(
    section: str, documents: Sequence[Document], doubts: list[Doubt]
) -> list[dict[Key, Any]]:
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
            slots, guessed = _match(
                [edges[at] for at in group], known.setdefault(pair, []), in_base.get(pair, 0)
            )
            if guessed:
                doubts.append(Doubt(len(aligned), [Key(section, pair, n) for n in guessed]))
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


def _kind_and_label(edge: Any) -> Hashable:
    return _content([edge.get("kind"), edge.get("label")])


def _match(edges: list[Any], known: list[Any], in_base: int) -> tuple[list[int], list[int]]:
    """The place in `known` of each of these parallel edges, and the places that are in doubt.

    New edges are added to `known`. Only an edge of the base can have been edited. Two that were
    added apart from each other are one edge only if they agree in kind and label.
    """
    if len(edges) == len(known) == in_base == 1:
        return [0], []
    slots: dict[int, int] = {}

    def pair_by(sign: Callable[[Any], Hashable], candidates: range) -> None:
        taken = set(slots.values())
        free: dict[Hashable, deque[int]] = {}
        for slot in candidates:
            if slot not in taken:
                free.setdefault(sign(known[slot]), deque()).append(slot)
        for at, edge in enumerate(edges if free else ()):
            if at not in slots and (alike := free.get(sign(edge))):
                slots[at] = alike.popleft()

    pair_by(_content, range(in_base))
    edited = {at: edge for at, edge in enumerate(edges) if at not in slots}
    missing = {slot: known[slot] for slot in sorted(set(range(in_base)) - set(slots.values()))}
    if len(edited) * len(missing) > _MOST_PAIRS_WEIGHED:
        pair_by(_kind_and_label, range(in_base))
        pair_by(lambda edge: None, range(in_base))
        rivals = [*zip(edited, cycle(missing)), *zip(cycle(edited), missing)]
    else:
        rivals = _pair_by_likeness(edited, missing, slots) if edited and missing else []
    for sign in (_content, _kind_and_label):
        pair_by(sign, range(in_base, len(known)))
    for at, edge in enumerate(edges):
        if at not in slots:
            slots[at] = len(known)
            known.append(edge)
    guessed = {place for at, slot in rivals for place in (slots[at], slot)}
    return [slots[at] for at in range(len(edges))], sorted(guessed)


def _pair_by_likeness(
    edited: dict[int, Any], missing: dict[int, Any], slots: dict[int, int]
) -> list[tuple[int, int]]:
    """Add to `slots` the pairs that share the most fields. Returns those that tied with another."""

    def facts(edge: Any) -> set[Hashable]:
        ends = end_keys(edge) or ()
        return {(name, _content(value)) for name, value in edge.items() if name not in ends}

    before = {slot: facts(edge) for slot, edge in missing.items()}
    by_likeness: dict[int, list[tuple[int, int]]] = {}
    for at, edge in edited.items():
        now = facts(edge)
        for slot, then in before.items():
            by_likeness.setdefault(len(now & then), []).append((at, slot))
    rivals, taken = [], set[int]()
    for likeness in sorted(by_likeness, reverse=True):
        pairs = [(at, n) for at, n in by_likeness[likeness] if at not in slots and n not in taken]
        of_edge, of_slot = Counter(at for at, _ in pairs), Counter(slot for _, slot in pairs)
        for at, slot in pairs:
            if of_edge[at] > 1 or of_slot[slot] > 1:
                rivals.append((at, slot))
            if at not in slots and slot not in taken:
                slots[at] = slot
                taken.add(slot)
    return rivals
