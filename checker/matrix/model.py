"""A matrix that has been read and found sound."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from archline.canonical.base.errors import InvalidInput, JsonPath
from archline.checker.files.paths import beside, joined
from archline.checker.model.place import Place

# What one entry of each section is called.
SECTIONS = {"layers": "layer", "rules": "rule", "limits": "limit"}


class InvalidMatrix(Exception):
    """A matrix has faults, each with its line. None of its rules applies."""

    def __init__(self, errors: Sequence[InvalidInput]) -> None:
        self.errors = errors


class Entry:
    """One item of a matrix's `layers`, `rules` or `limits`.

    The keys that all entries of a section share are attributes. Each constraint reads its own keys
    from `values`.
    """

    def __init__(self, matrix: "Matrix", section: str, position: int, values: Mapping[str, Any]):
        self._matrix = matrix
        self.path: JsonPath = (section, position)
        self.values = values
        self.noun = SECTIONS[section]
        self.name: str = values.get("id") or values["name"]
        self.source: str | None = values.get("source")
        self.edge_kind: str | None = values.get("edgeKind")
        self.adr: str | None = values.get("adr")
        self.type_only: str | None = values.get("typeOnly")  # "count" or "ignore", if it says

    def __str__(self) -> str:
        """`rule R1`."""
        return f"{self.noun} {self.name}"

    def patterns(self, key: str) -> Sequence[str]:
        patterns: Sequence[str] = self.values.get(key, ())
        return patterns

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

    def adr_paths(self) -> list[str]:
        """Where its decision record may be: from the repository root, or else from the matrix."""
        path, _, _ = (self.adr or "").partition("#")
        if not path:
            return []
        return [joined("", path), beside(self._matrix.file, path)]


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

    def place_of(self, path: JsonPath) -> Place:
        return Place(self.file, self._line_of(path))

    def _entries(self, section: str) -> list[Entry]:
        entries = []
        for position, values in enumerate(self.values.get(section, ())):
            entries.append(Entry(self, section, position, values))
        return entries
