"""Which element a name means, given the packages around it."""

from archline.canonical.base.errors import MAX_NESTING


class Element:
    """Something with a name: a class, a component, a package or a note."""

    def __init__(self, name: str, parent: "Element | None") -> None:
        self.name = name  # without its packages
        self.parent = parent
        self.children: dict[str, Element] = {}
        # As declared, or else as first mentioned. It is None while only a dotted name implies it.
        self.spelling: str | None = None
        self.is_declared = False
        self.is_note = False
        self.id = ""  # given at the end, to each element that has a spelling

    def full_name(self) -> str:
        """The name with those of all its packages in front."""
        names = []
        element = self
        while element.parent is not None:
            names.append(element.name)
            element = element.parent
        return ".".join(reversed(names))

    def container_id(self) -> str | None:
        """The id of the nearest element around it that has one."""
        above = self.parent
        while above is not None:
            if above.id:
                return above.id
            above = above.parent
        return None


class NameTree:
    """A diagram's elements by package. `current` is the package that is open."""

    def __init__(self, separator: str | None) -> None:
        self.separator = separator  # without one, a name means the same in every package
        self._root = Element("", None)
        self.current = self._root
        self._by_name: dict[str, list[Element]] = {}
        self._spelled: list[Element] = []

    def find(self, name: str, *, in_any_package: bool) -> Element:
        """The element that the name means here, which is added if it is new.

        With `in_any_package`, a name that only one element has means that one, wherever it is.
        """
        if self.separator:
            first, *others = name.split(self.separator, MAX_NESTING)
            if others and "" not in others:
                return self._find_by_path(first, others)
        namesakes = self._by_name.get(name, [])
        if namesakes and self.separator is None:
            return namesakes[0]
        if in_any_package and len(namesakes) == 1:
            return namesakes[0]
        return self._child(self.current, name)

    def _find_by_path(self, first: str, others: list[str]) -> Element:
        """The element `a.b.c`. The path starts at the top if `a` is there or is left out."""
        if not first:
            element = self._root
        elif first in self._root.children:
            element = self._root.children[first]
        else:
            element = self._child(self.current, first)
        for name in others:
            element = self._child(element, name)
        return element

    def knows(self, name: str) -> bool:
        """Whether some element, in any package, has the last part of this name."""
        if self.separator:
            _, _, name = name.rpartition(self.separator)
        return name in self._by_name

    def spell(self, element: Element, written: str, *, declares: bool) -> None:
        """Note how an element was written. Its first declaration outweighs any mention."""
        is_first_appearance = element.spelling is None
        is_first_declaration = declares and not element.is_declared
        if is_first_appearance:
            self._spelled.append(element)
        if is_first_appearance or is_first_declaration:
            element.spelling = written.removeprefix(self.separator or "") or written
        if declares:
            element.is_declared = True

    def assign_ids(self) -> None:
        """Give each element its spelling as id, or its full name if an earlier one has that."""
        taken: set[str] = set()
        for element in self._spelled:
            id = element.spelling or ""
            if id in taken:
                id = element.full_name()
            while id in taken:
                id = "." + id
            element.id = id
            taken.add(id)

    def _child(self, parent: Element, name: str) -> Element:
        if name not in parent.children:
            child = Element(name, parent)
            parent.children[name] = child
            self._by_name.setdefault(name, []).append(child)
        return parent.children[name]
