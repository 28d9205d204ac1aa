"""Which element a name means, given the packages around it."""

from archline.canonical.base.errors import MAX_NESTING


class Entry:
    """A place in the tree of names. It has no spelling while only a dotted name implies it."""

    def __init__(self, name: str, parent: "Entry | None") -> None:
        self.name = name
        self.parent = parent
        self.children: dict[str, Entry] = {}
        self.spelling: str | None = None  # as declared, or else as first mentioned
        self.is_declared = False
        self.id = ""
        self.is_note = False


class Scopes:
    def __init__(self, separator: str | None) -> None:
        self.separator = separator  # without one, all names share one scope
        self.root = self.current = Entry("", None)
        self._by_name: dict[str, list[Entry]] = {}
        self._spelled: list[Entry] = []

    def find(self, name: str, *, reuse: bool) -> Entry:
        """With `reuse`, a name that is unique in the diagram is found in any package."""
        parts = name.split(self.separator, MAX_NESTING) if self.separator else [name]
        if len(parts) == 1 or not all(parts[1:]):
            known = self._by_name.get(name, [])
            if known and (self.separator is None or (reuse and len(known) == 1)):
                return known[0]
            return self._child(self.current, name)
        entry = self.root if not parts[0] or parts[0] in self.root.children else self.current
        for part in filter(None, parts):
            entry = self._child(entry, part)
        return entry

    def knows(self, name: str) -> bool:
        return (name.rpartition(self.separator)[2] if self.separator else name) in self._by_name

    def spell(self, entry: Entry, written: str, *, declares: bool) -> None:
        if entry.spelling is None:
            self._spelled.append(entry)
        if entry.spelling is None or (declares and not entry.is_declared):
            entry.spelling = written.removeprefix(self.separator or "") or written
        entry.is_declared |= declares

    def assign_ids(self) -> None:
        """An id is the spelling; with the packages in front, if an earlier element has that."""
        taken: set[str] = set()
        for entry in self._spelled:
            entry.id = entry.spelling or ""
            if entry.id in taken:
                entry.id = ".".join(reversed([above.name for above in self._chain(entry)]))
            while entry.id in taken:
                entry.id = "." + entry.id
            taken.add(entry.id)

    def container_of(self, entry: Entry) -> str | None:
        above = entry.parent
        while above and not above.id:
            above = above.parent
        return above.id if above else None

    def _chain(self, entry: Entry) -> list[Entry]:
        chain = []
        while entry.parent:
            chain.append(entry)
            entry = entry.parent
        return chain

    def _child(self, parent: Entry, name: str) -> Entry:
        if name not in parent.children:
            parent.children[name] = Entry(name, parent)
            self._by_name.setdefault(name, []).append(parent.children[name])
        return parent.children[name]
