"""Which files and packages a matrix's selector matches."""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.files.globs import is_glob
from archline.checker.languages.packages import is_part_of, without_scheme
from archline.checker.matrix.finder import Items, NodeFiles, Parts
from archline.checker.matrix.model import Entry, Matrix
from archline.checker.matrix.nodes import NodeFinder
from archline.checker.matrix.on_files.file_names import FileNames
from archline.checker.matrix.on_files.name_list import NameList
from archline.checker.matrix.selectors import (
    NO_CAPTURES,
    NODE_KINDS,
    PACKAGE_KINDS,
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


class _Holding:
    """How many items a node has, and the part that they are in. That is "" if there are several."""

    def __init__(self, part: str) -> None:
        self.count = 0
        self.part = part

    def add(self, count: int, part: str) -> None:
        self.count += count
        if part != self.part:
            self.part = ""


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
        # A selector that uses no capture is matched once, however many values the rule has.
        used = {name for selector in selectors for name in selector.variables}
        captures = {name: value for name, value in captures.items() if name in used}
        key = (tuple(selectors), tuple(captures.items()), whole)
        if key not in self._found:
            self._found[key] = self._with_modules(self._parts_of(selectors, captures, whole))
        return self._found[key]

    def possible(self, selectors: Sequence[Selector], captures: Captures = NO_CAPTURES) -> Set[int]:
        """The items of `parts`, and the modules of which only some files match."""
        parts = self.parts(selectors, captures)
        if not self._modules:
            return parts.keys()
        return parts.keys() | self._modules_with_any(parts)

    def _with_modules(self, parts: Parts) -> Parts:
        """A module matches if all its files do."""
        modules = {}
        for item in sorted(self._modules_with_any(parts)):
            files = self._modules[item]
            if all(map(parts.__contains__, files)):
                names = {parts[file] for file in files}
                modules[item] = names.pop() if len(names) == 1 else self.names[item]
        if not modules:
            return parts
        return parts | modules

    def _modules_with_any(self, parts: Parts) -> set[int]:
        modules: set[int] = set()
        for file in self._modules_by_file.keys() & parts.keys():
            modules.update(self._modules_by_file[file])
        return modules

    @cached_property
    def _modules_by_file(self) -> dict[int, list[int]]:
        modules: dict[int, list[int]] = {}
        for item, files in self._modules.items():
            for file in files:
                modules.setdefault(file, []).append(item)
        return modules

    def values_for(self, selector: Selector) -> Iterable[Captures]:
        if selector.kind in NODE_KINDS:
            return self._owners.nodes.values_for(selector) if self._owners else ()
        if selector.kind not in PATH_KINDS:
            return self._imported_names.with_groups_of(selector, [NO_CAPTURES])
        found: list[Captures] = []
        for names in self._file_names:
            found += names.values_for(selector)
        return found

    def limited_by(self, rule: Entry) -> Items:
        selectors = rule.selectors("only")
        if any(selector.kind in PACKAGE_KINDS for selector in selectors):
            return self._in_repository_or_package
        if self._owners is None:
            return self._in_repository
        listed = self._owners.nodes.all_matches([s for s in selectors if s.kind in NODE_KINDS])
        if listed.isdisjoint(self._owners.nodes.packages):
            return self._in_repository
        return self._in_repository_or_owned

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
        for node, holding in self._holdings(parts).items():
            if holding.count == self._all_holdings[node].count:
                nodes[node] = holding.part or self.node_finder.names[node]
        return nodes

    def nodes_partly_in(self, selectors: Sequence[Selector], captures: Captures) -> set[int]:
        owners = set(map(self.owner_of.get, self.parts(selectors, captures)))
        return self.node_finder.graph.with_containers(each for each in owners if each is not None)

    def nodes_with_files(self) -> set[int]:
        owners = [node for item, node in self.owner_of.items() if item < self.file_count]
        return self.node_finder.graph.with_containers(owners)

    def _parts_of(self, selectors: Sequence[Selector], captures: Captures, whole: bool) -> Parts:
        if len(selectors) != 1:
            merged: Parts = {}
            for selector in reversed(selectors):
                merged.update(self.parts([selector], captures, whole=whole))
            return merged
        [selector] = selectors
        parts = self._matching(selector, captures, whole)
        if not selector.without:
            return parts
        left_out = self.parts(selector.without, captures)
        return {item: parts[item] for item in parts if item not in left_out}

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
    def _in_repository(self) -> Items:
        missing = [item for item, each in self.beyond.items() if each.expected_at]
        return Items({*range(self.file_count), *missing, *self._modules})

    @cached_property
    def _in_repository_or_package(self) -> Items:
        packages = [item for item, each in self.beyond.items() if not each.is_unresolved]
        return Items({*self._in_repository.items, *packages})

    @cached_property
    def _in_repository_or_owned(self) -> Items:
        return Items({*self._in_repository.items, *self.owner_of})

    @cached_property
    def _items_by_node(self) -> dict[int, list[int]]:
        items: dict[int, list[int]] = {}
        for item, node in self.owner_of.items():
            if item not in self._modules:
                items.setdefault(node, []).append(item)
        return items

    def _holdings(self, parts: Parts) -> dict[int, _Holding]:
        """What each node owns of some items, with what its members own."""
        graph = self.node_finder.graph
        holdings: dict[int, _Holding] = {}
        for item, part in parts.items():
            if item in self.owner_of and item not in self._modules:
                holdings.setdefault(self.owner_of[item], _Holding(part)).add(1, part)
        for node in sorted(graph.with_containers(holdings), key=graph.nesting_order, reverse=True):
            if node in graph.parents:
                own = holdings[node]
                holdings.setdefault(graph.parents[node], _Holding(own.part)).add(
                    own.count, own.part
                )
        return holdings

    @cached_property
    def _all_holdings(self) -> dict[int, _Holding]:
        return self._holdings(dict.fromkeys(self.owner_of, ""))
