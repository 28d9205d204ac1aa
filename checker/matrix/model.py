"""A matrix that has been read and found sound."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import InvalidInput, JsonPath
from archline.checker.files.paths import beside, joined
from archline.checker.matrix.selectors import NODE_KINDS, Selector, selectors_of
from archline.checker.model.place import Place

# What one entry of each section is called.
SECTIONS = {"layers": "layer", "rules": "rule", "limits": "limit"}
# The keys of a rule that limit a number.
SIZE_KEYS: tuple[str, ...] = ("maxLines", "maxFiles")
FAN_KEYS = ("maxFanOut", "maxFanIn")
_ONLY_WORDS = ("id", "name", "reason", "adr")


class InvalidMatrix(Exception):
    """A matrix has faults, each with its line. None of its rules applies."""

    def __init__(self, errors: Sequence[InvalidInput]) -> None:
        self.errors = errors


class SelectorUse:
    """A selector, and where an entry has it. `keys` lead to it from the entry.

    `forbids` says that more gets through once it matches nothing. One that `is_left_out` stands in
    the `not` of another.
    """

    def __init__(
        self,
        selector: Selector,
        entry: "Entry",
        keys: JsonPath,
        *,
        forbids: bool,
        is_left_out: bool = False,
    ) -> None:
        self.selector = selector
        self.entry = entry
        self.keys = keys
        self.key = keys[0]
        self.forbids = forbids
        self.is_left_out = is_left_out
        self.path: JsonPath = (*entry.path, *keys)

    @property
    def place(self) -> Place:
        return self.entry.place(*self.keys)

    @property
    def is_in_list(self) -> bool:
        """In a rule's `layers`, a lone selector is a layer, and its neighbours are other layers."""
        return isinstance(self.keys[-1], int) and (self.key != "layers" or len(self.keys) > 2)

    def draws_on(self, other: "SelectorUse") -> bool:
        """Whether the other selector of its entry can capture what this one has in braces."""
        if other.is_left_out:
            return False
        if other.key == "except":
            return other.keys[:3] == (*self.keys[:2], "from")
        return other.key in ("source", "layers", "members")

    def and_those_left_out(self) -> Iterator["SelectorUse"]:
        yield self
        for position, selector in enumerate(self.selector.without):
            keys = (*self.keys, "not", position)
            inner = SelectorUse(selector, self.entry, keys, forbids=False, is_left_out=True)
            yield from inner.and_those_left_out()


class Entry:
    """One item of a matrix's `layers`, `rules` or `limits`.

    The keys that all entries of a section share are attributes. Each constraint reads its own keys
    from `values`.
    """

    def __init__(self, matrix: "Matrix", section: str, position: int, values: Mapping[str, Any]):
        self._matrix = matrix
        self.path: JsonPath = (section, position)
        self.values = values
        self.stated_keys = {key for key, value in values.items() if value is not False}
        self.noun = SECTIONS[section]
        self.name: str = values.get("id") or values["name"]
        self.edge_kind: str | None = values.get("edgeKind")
        self.adr: str | None = values.get("adr")
        self.type_only: str | None = values.get("typeOnly")
        # The reader sets the rest, since it knows which keys hold selectors.
        self.uses: list[SelectorUse] = []
        self.names_files = False  # or packages
        self.names_nodes = True  # one that does not is judged with no diagram
        self.is_plain = True  # it says the same of all the imports between two nodes

    def __str__(self) -> str:
        """`rule R1`."""
        return f"{self.noun} {self.name}"

    def classify(self, uses: Sequence[SelectorUse], *, is_qualified: bool) -> None:
        """By the selectors that decide its verdicts, and whether it spares some imports."""
        objects = [use.selector for use in uses if not use.selector.is_bare]
        self.names_files = any(selector.kind not in NODE_KINDS for selector in objects)
        if self.names_files:
            self.names_nodes = any(use.selector.kind in NODE_KINDS for use in uses)
        has_captures = any(selector.captures for selector in objects)
        self.is_plain = not (self.names_files or has_captures or is_qualified)

    def selectors(self, *keys: str | int) -> list[Selector]:
        """Those of the value that `keys` lead to inside the entry."""
        return self._selectors_by_keys.get(keys, [])

    @cached_property
    def _selectors_by_keys(self) -> dict[JsonPath, list[Selector]]:
        selectors: dict[JsonPath, list[Selector]] = {}
        for use in self.uses:
            if not use.is_left_out:
                for length in range(len(use.keys)):
                    selectors.setdefault(use.keys[: length + 1], []).append(use.selector)
        return selectors

    @property
    def sources(self) -> list[Selector]:
        return self.selectors("source")

    @property
    def permissions(self) -> list[Selector]:
        """What it lets its sources use under a default of deny."""
        return self.selectors("allow") + self.selectors("only")

    @property
    def has_limit(self) -> bool:
        return not self.values.keys().isdisjoint((*SIZE_KEYS, *FAN_KEYS))

    @property
    def takes_in_members(self) -> bool:
        """Whether a container in `source`, `allow` or `deny` always stands for its members too.

        Plain ids do that only where the code is held to the diagram, as in the first release.
        """
        selectors = self.sources + self.permissions + self.selectors("deny")
        return any(each.names_files or each.captures for each in selectors)

    @property
    def effect(self) -> dict[str, Any]:
        """Its values, less those that change no verdict."""
        return {key: value for key, value in self.values.items() if key not in _ONLY_WORDS}

    def place(self, *keys: str | int) -> Place:
        """Where the entry is written, or the value that `keys` lead to inside it."""
        return self._matrix.place_of((*self.path, *keys))

    @property
    def way_out(self) -> str:
        """The advice for someone who finds that the entry itself is wrong."""
        return f"change {self.name} at {self.place()}"

    @property
    def reason(self) -> str:
        """The user's own words for why it exists, with the decision record that it cites."""
        reason: str = self.values.get("reason", "")
        if self.adr:
            return f"{reason} See {self.adr}".lstrip()
        return reason

    @property
    def evidence(self) -> dict[str, object]:
        """The rule, as the JSON report cites it."""
        if self.adr:
            return {"rule": self.name, "decision": self.adr}
        return {"rule": self.name}

    def adr_paths(self) -> list[str]:
        """Where its decision record may be: from the repository root, or else from the matrix."""
        path, _, _ = (self.adr or "").partition("#")
        if not path:
            return []
        return [joined("", path), beside(self._matrix.file, path)]


class ScanStart:
    """A matrix's `scan`."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self.starts = selectors_of(values["from"])
        self.stops = selectors_of(values.get("stopAt", []))
        self.follows_types = values.get("typeOnly") != "ignore"


class Matrix:
    """`values` is its JSON, and `line_of` finds a value of that in the file."""

    def __init__(
        self, file: str, values: Mapping[str, Any], line_of: Callable[[JsonPath], int | None]
    ) -> None:
        self.file = file
        self.values = values
        self._line_of = line_of
        self.deny_by_default = values.get("default") == "deny"
        self.sections = {section: self._entries(section) for section in SECTIONS}
        self.layers = self.sections["layers"]
        self.rules = self.sections["rules"]
        self.limits = self.sections["limits"]
        self.entries = [*self.layers, *self.rules]  # those that have selectors
        self.within = selectors_of(values.get("within", []))
        self.unjudged = selectors_of(values.get("unjudged", []))
        self.scan = ScanStart(values["scan"]) if "scan" in values else None
        self.is_simple = False  # the reader says whether it needs only the commonest constraints

    @property
    def settings(self) -> dict[str, Any]:
        """Its values besides the entries."""
        return {key: value for key, value in self.values.items() if key not in SECTIONS}

    @property
    def uses(self) -> Iterator[SelectorUse]:
        """Every selector of its entries."""
        for entry in self.entries:
            yield from entry.uses

    @property
    def own_selectors(self) -> dict[JsonPath, list[Selector]]:
        """Those that stand beside the entries, by the keys that lead to each list."""
        lists: dict[JsonPath, list[Selector]] = {("within",): self.within}
        lists[("unjudged",)] = self.unjudged
        if self.scan:
            lists["scan", "from"] = self.scan.starts
            lists["scan", "stopAt"] = self.scan.stops
        return lists

    @property
    def all_selectors(self) -> list[Selector]:
        """Those of its entries and its own, with those that they leave out."""
        selectors = [each for listed in self.own_selectors.values() for each in listed]
        for selector in selectors:  # which grows on the way
            selectors += selector.without
        return selectors + [use.selector for use in self.uses]

    @cached_property
    def needs_no_diagram(self) -> bool:
        """Whether some of its entries judge the code by themselves."""
        return not all(entry.names_nodes for entry in self.entries)

    @cached_property
    def denies_files_by_default(self) -> bool:
        """Whether its default of deny is about files, as it allows by path and names no node."""
        if not self.deny_by_default or any(e.names_nodes for e in self.entries):
            return False
        return any(rule.permissions for rule in self.rules)

    def place_of(self, path: JsonPath) -> Place:
        return Place(self.file, self._line_of(path))

    def _entries(self, section: str) -> list[Entry]:
        entries = []
        for position, values in enumerate(self.values.get(section, ())):
            entries.append(Entry(self, section, position, values))
        return entries
