"""Which element a name means, given the packages around it."""

from archline.canonical.errors import MAX_NESTING


class Entry:
    """A place in the tree of names. It has no id while only a dotted name implies it."""

    def __init__(self, name: str, parent: "Entry | None") -> None:
        self.name = name
        self.parent = parent
        self.children: dict[str, Entry] = {}
        self.id: str | None = None
        self.is_note = False


class Scopes:
    def __init__(self) -> None:
        self.separator: str | None = "."
        self.root = self.current = Entry("", None)
        self._by_name: dict[str, list[Entry]] = {}
        self._ids: set[str] = set()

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
        return name in self._by_name or name in self._ids

    def identify(self, entry: Entry, written: str) -> str:
        """The name as first written; with its packages in front, if another element has that."""
        if entry.id is None:
            id = written.removeprefix(self.separator or "") or written
            if id in self._ids:
                id = ".".join(reversed([above.name for above in self._chain(entry)]))
            while id in self._ids:
                id = "." + id
            entry.id = id
            self._ids.add(id)
        return entry.id

    def container_of(self, entry: Entry) -> str | None:
        above = entry.parent
        while above and above.id is None:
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
