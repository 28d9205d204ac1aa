"""Which files and packages a matrix's selector matches."""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.files.globs import is_glob
from archline.checker.languages.packages import is_part_of, without_scheme
from archline.checker.matrix.finder import NodeFiles, Parts
from archline.checker.matrix.model import Entry, Matrix
from archline.checker.matrix.nodes import NodeFinder
from archline.checker.matrix.on_files.file_names import FileNames
from archline.checker.matrix.on_files.name_list import NameList
from archline.checker.matrix.selectors import (
    NO_CAPTURES,
    NODE_KINDS,
    PATH_KINDS,
    Captures,
    Selector,
)


class Beyond(NamedTuple):
    """Where an import leads, if that is no file of the tree."""

    name: str  # as it is imported
    is_unresolved: bool = False
    is_standard: bool = False
    expected_at: tuple[str, ...] = ()  # where the file of an unresolved one would be
    owner: int | None = None  # its node
    one_of: tuple[int, ...] = ()  # the files of a module, if it is not known which is used


class Owners(NamedTuple):
    """A diagram's nodes, and the node of each file that has one."""

    nodes: NodeFinder
    of_item: Mapping[int, int]


class FileFinder(NodeFiles):
    """The items are `paths`, and then what lies `beyond` them.

    `file_names` give the names that path selectors match. They may be other than today's paths.
    """

    def __init__(
        self,
        paths: Sequence[str],
        file_names: Sequence[FileNames],
        beyond: Sequence[Beyond] = (),
        owners: Owners | None = None,
        *,
        serves_all: bool = False,
    ) -> None:
        self.file_count = len(paths)
        self.beyond = dict(enumerate(beyond, len(paths)))
        self.names = [*paths, *(each.name for each in beyond)]
        self._modules = {item: each.one_of for item, each in self.beyond.items() if each.one_of}
        self._owners = owners
        self._serves_all = serves_all
        missing = []
        for item, each in self.beyond.items():
            missing += [(path, item) for path in each.expected_at]
        self._file_names = list(file_names)
        if missing:
            self._file_names.append(FileNames(missing))
        self._found: dict[object, Parts] = {}

    def serves(self, entry: Entry) -> bool:
        return self._serves_all or entry.names_nodes == (self._owners is not None)

    def parts(
        self,
        selectors: Sequence[Selector],
        captures: Captures = NO_CAPTURES,
        *,
        whole: bool = False,
    ) -> Parts:
        if len(selectors) == 1:
            return self._with_modules(self._parts_of(selectors[0], captures, whole))
        parts: Parts = {}
        for selector in reversed(selectors):
            parts.update(self._parts_of(selector, captures, whole))
        return self._with_modules(parts)

    def possible(self, selectors: Sequence[Selector], captures: Captures = NO_CAPTURES) -> Set[int]:
        """The items of `parts`, and the modules of which only some files match."""
        items = self.parts(selectors, captures).keys()
        if not self._modules:
            return items
        return items | {
            item for item, files in self._modules.items() if not items.isdisjoint(files)
        }

    def _with_modules(self, parts: Parts) -> Parts:
        """A module matches if all its files do."""
        modules = {}
        for item, files in self._modules.items():
            if all(map(parts.__contains__, files)):
                names = {parts[file] for file in files}
                modules[item] = names.pop() if len(names) == 1 else self.names[item]
        if not modules:
            return parts
        return parts | modules

    def values_for(self, selector: Selector) -> Iterable[Captures]:
        if selector.kind in NODE_KINDS:
            return self._owners.nodes.values_for(selector) if self._owners else ()
        if selector.kind not in PATH_KINDS:
            return self._imported_names.with_groups_of(selector, [NO_CAPTURES])
        found: list[Captures] = []
        for names in self._file_names:
            found += names.values_for(selector)
        return found

    def limited_by(self, rule: Entry) -> Set[int]:
        selectors = rule.selectors("only")
        if any(selector.kind in ("package", "standard") for selector in selectors):
            return self._in_repository_or_package
        if self._owners is None:
            return self._in_repository
        listed = self._owners.nodes.all_matches([s for s in selectors if s.kind in NODE_KINDS])
        if listed.isdisjoint(node for node, _ in self._owners.nodes.graph.field("packages")):
            return self._in_repository
        return self._in_repository.union(self.owner_of)

    def prepare(self, matrix: Matrix) -> None:
        """Searches for all the matrix's regexes in a few processes, rather than one for each."""
        selectors = [selector for selector in matrix.all_selectors if selector.regex]
        self._search([(each, NO_CAPTURES) for each in selectors if not each.placeholders])
        with_values = []
        for use in matrix.uses:
            if use.selector.regex and use.selector.placeholders:
                capturing = [other.selector for other in use.entry.uses if use.draws_on(other)]
                with_values += [(use.selector, values) for values, _ in self.groups(capturing)]
        self._search(with_values)

    @cached_property
    def owner_of(self) -> Mapping[int, int]:
        """The node of each item that has one."""
        if self._owners is None:
            return {}
        owners = dict(self._owners.of_item)
        for item, each in self.beyond.items():
            if each.owner is not None:
                owners[item] = each.owner
        return owners

    @property
    def node_finder(self) -> NodeFinder:
        assert self._owners is not None
        return self._owners.nodes

    def node_of(self, item: int) -> int | None:
        return self.owner_of.get(item)

    def nodes_wholly_in(
        self, selectors: Sequence[Selector], captures: Captures, *, whole: bool
    ) -> Parts:
        parts = self.parts(selectors, captures, whole=whole)
        nodes = {}
        for node in self.nodes_partly_in(selectors, captures):
            names = set(map(parts.get, self._items_within[node]))
            if None in names:
                continue
            nodes[node] = self.node_finder.names[node]
            if len(names) == 1:
                nodes[node] = parts[self._items_within[node][0]]
        return nodes

    def nodes_partly_in(self, selectors: Sequence[Selector], captures: Captures) -> set[int]:
        nodes: set[int] = set()
        for owner in set(map(self.owner_of.get, self.parts(selectors, captures))):
            if owner is not None:
                nodes.update(self.node_finder.graph.lineage(owner))
        return nodes

    def nodes_with_files(self) -> set[int]:
        held = self._items_within.items()
        return {node for node, items in held if min(items) < self.file_count}

    def _parts_of(self, selector: Selector, captures: Captures, whole: bool) -> Parts:
        key = (selector, tuple(captures.items()), whole)
        if key not in self._found:
            parts = self._matching(selector, captures, whole)
            if selector.without:
                left_out = self.parts(selector.without, captures)
                parts = {item: parts[item] for item in parts if item not in left_out}
            self._found[key] = parts
        return self._found[key]

    def _matching(self, selector: Selector, captures: Captures, whole: bool) -> Parts:
        if selector.kind in NODE_KINDS:
            return self._of_nodes(selector, captures, whole)
        if selector.kind not in PATH_KINDS:
            return self._beyond_matching(selector, captures)
        parts: Parts = {}
        for names in self._file_names:
            found = names.matching(selector, captures)
            if selector.regex and selector.kind != "regex":
                narrowed = names.paths.matching(selector, captures)
                found = {item: path for item, path in narrowed.items() if item in found}
            parts = found | parts if parts else found
        if selector.regex and whole:
            return dict.fromkeys(
                parts, selector.text_with(captures) or selector.regex_with(captures)
            )
        return parts

    def _of_nodes(self, selector: Selector, captures: Captures, whole: bool) -> Parts:
        if self._owners is None:
            return {}
        parts: Parts = {}
        nodes = self._owners.nodes
        for node, name in nodes.named(nodes.select(selector, captures), whole=whole).items():
            parts.update(dict.fromkeys(self._items_by_node.get(node, ()), name))
        return parts

    def _beyond_matching(self, selector: Selector, captures: Captures) -> Parts:
        package = selector.text_with(captures)
        items: Iterable[int] = self.beyond
        if selector.regex:
            items = self._imported_names.matching(selector, captures)
        parts = {}
        for item in items:
            each = self.beyond[item]
            if each.one_of:
                continue
            if selector.kind == "unresolved":
                is_match = each.is_unresolved
            elif selector.kind == "standard":
                is_match = each.is_standard
            else:
                is_match = not each.is_unresolved and is_part_of(each.name, package)
            if is_match:
                parts[item] = each.name if is_glob(package) or not package else package
        return parts

    def _search(self, wanted: Iterable[tuple[Selector, Captures]]) -> None:
        for_paths = set()
        for_imports = set()
        for selector, captures in wanted:
            if selector.regex and selector.kind in PATH_KINDS:
                for_paths.add(selector.regex_with(captures))
            elif selector.regex and selector.kind not in NODE_KINDS:
                for_imports.add(selector.regex_with(captures))
        for names in self._file_names:
            names.paths.prepare(for_paths)
        self._imported_names.prepare(for_imports)

    @cached_property
    def _imported_names(self) -> NameList:
        return NameList((without_scheme(each.name), item) for item, each in self.beyond.items())

    @cached_property
    def _in_repository(self) -> set[int]:
        missing = [item for item, each in self.beyond.items() if each.expected_at]
        return {*range(self.file_count), *missing, *self._modules}

    @cached_property
    def _in_repository_or_package(self) -> set[int]:
        packages = [item for item, each in self.beyond.items() if not each.is_unresolved]
        return self._in_repository.union(packages)

    @cached_property
    def _items_by_node(self) -> dict[int, list[int]]:
        items: dict[int, list[int]] = {}
        for item, node in self.owner_of.items():
            if item not in self._modules:
                items.setdefault(node, []).append(item)
        return items

    @cached_property
    def _items_within(self) -> dict[int, list[int]]:
        """What each node owns, with what its members own."""
        items: dict[int, list[int]] = {}
        for owner, owned in self._items_by_node.items():
            for node in self.node_finder.graph.lineage(owner):
                items.setdefault(node, []).extend(owned)
        return items
