"""Which nodes of a graph a matrix's selector matches."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from contextlib import contextmanager
from typing import TYPE_CHECKING

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import ArchlineError, LimitExceeded
from archline.canonical.base.wording import quote
from archline.checker.files.globs import id_matcher, is_glob, literal_prefix
from archline.checker.files.paths import starting_with
from archline.checker.matrix.finder import Finder, Items, NodeFiles, Parts
from archline.checker.matrix.model import Entry
from archline.checker.matrix.selectors import NO_CAPTURES, PACKAGE_KINDS, Captures, Selector
from archline.checker.model.graph import Graph, look_up, strings_in

if TYPE_CHECKING:  # most matrices have only bare patterns
    from archline.checker.matrix.on_files.name_list import NameList


class NodeFinder(Finder):
    """With `with_members`, a pattern that matches a container matches all that is in it too.

    `files` gives what the nodes own. A selector by path matches a node if it matches all that.
    """

    def __init__(
        self,
        graph: Graph,
        *,
        with_members: bool = False,
        files: Callable[[], NodeFiles] | None = None,
    ) -> None:
        self.graph = graph
        self.names = graph.ids
        self._with_members = with_members
        self._files = files
        self._found: dict[str, Sequence[int]] = {}
        self._limited: dict[tuple[bool, bool], Items] = {}

    @property
    def knows_files(self) -> bool:
        return self._files is not None

    def serves(self, entry: Entry) -> bool:
        return self.knows_files or not entry.names_files

    def with_members(self) -> "NodeFinder":
        if self._with_members:
            return self
        return self._twin_with_members

    def parts(
        self,
        selectors: Sequence[Selector],
        captures: Captures = NO_CAPTURES,
        *,
        whole: bool = False,
    ) -> Parts:
        parts: Parts = {}
        by_files = [selector for selector in selectors if selector.names_files]
        if by_files and self._files:
            parts = self._files().nodes_wholly_in(by_files, captures, whole=whole)
        for selector in reversed(selectors):
            if not selector.names_files:
                parts.update(self.named(self.select(selector, captures), whole=whole))
        return parts

    def possible(self, selectors: Sequence[Selector], captures: Captures = NO_CAPTURES) -> Set[int]:
        nodes = set(self.parts(selectors, captures))
        by_files = [selector for selector in selectors if selector.names_files]
        if by_files and self._files:
            nodes |= self._files().nodes_partly_in(by_files, captures)
        return nodes

    def conceivable(self, selectors: Sequence[Selector]) -> Set[int]:
        """The nodes that they may match, whichever files there are."""
        if any(selector.names_files or selector.placeholders for selector in selectors):
            return self.everything
        return self.all_matches(selectors)

    def values_for(self, selector: Selector) -> Iterable[Captures]:
        from archline.checker.matrix.on_files.name_list import id_captures

        if selector.kind not in ("id", "tag"):
            return self._files().values_for(selector) if self._files else ()
        found: list[Captures] = [NO_CAPTURES]
        if selector.kind == "id" and "{" in selector.text:
            found = list(id_captures(selector.text, self._every_id()))
        with _naming_its_matrix(selector):
            return self._ids.with_groups_of(selector, found)

    def limited_by(self, rule: Entry) -> Items:
        """A node with no files is out of reach of a list of paths."""
        selectors = rule.selectors("only")
        by_nodes = [selector for selector in selectors if not selector.names_files]
        has_packages = any(selector.kind in PACKAGE_KINDS for selector in selectors)
        has_packages = has_packages or not self.packages.isdisjoint(self.all_matches(by_nodes))
        is_by_nodes = bool(by_nodes) or not rule.names_files
        key = (is_by_nodes, has_packages)
        if key not in self._limited:
            nodes: set[int] = set()
            if is_by_nodes:
                nodes = set(range(len(self.names))) - self.packages
            elif self._files:
                nodes = self._files().nodes_with_files()
            if has_packages:
                nodes |= self.packages
            self._limited[key] = Items(nodes)
        return self._limited[key]

    @cached_property
    def packages(self) -> set[int]:
        """The nodes that stand for outside packages."""
        return {node for node, _ in self.graph.field("packages")}

    def select(self, selector: Selector, captures: Captures = NO_CAPTURES) -> Sequence[int]:
        """The nodes that a selector by id or tag matches. Of its `not`, only those count too."""
        if selector.is_bare:
            return self.find(selector.text)
        text = selector.text_with(captures)
        if selector.kind == "tag":
            nodes = set(self._tagged(text))
        else:
            nodes = set(self.find(text))
        if selector.regex:
            with _naming_its_matrix(selector):
                nodes.intersection_update(self._ids.matching(selector, captures))
        for other in selector.without:
            if not other.names_files:
                nodes.difference_update(self.select(other, captures))
        return sorted(nodes)

    def node_of(self, item: int) -> int:
        return item

    def named_by(self, selector: Selector, captures: Captures) -> Sequence[int]:
        """The nodes that a selector's id or tag fits, less those that only come as members."""
        text = selector.text_with(captures)
        if selector.kind == "tag":
            return self._with_tag(text)
        return self._with_id(text)

    def has_node_of(self, selector: Selector) -> bool:
        """Whether a selector by id or tag matches anything, with any values of its captures."""
        if selector.is_bare:
            return bool(self.find(selector.text))
        return any(self.select(selector, captures) for captures, _ in self.groups([selector]))

    def find(self, pattern: str) -> Sequence[int]:
        """The nodes that the pattern matches. Each pattern is matched only once."""
        if pattern not in self._found:
            self._found[pattern] = self._match(pattern)
        return self._found[pattern]

    def find_any(self, patterns: Iterable[str]) -> set[int]:
        """The nodes that one or more of the patterns match."""
        return set().union(*map(self.find, patterns))

    def named(self, nodes: Sequence[int], *, whole: bool) -> Parts:
        """Each node with its id, or with `whole`, that of its outermost container among them."""
        parts = {node: self.names[node] for node in nodes}
        if whole and self.graph.containers:
            for node in sorted(nodes, key=self.graph.nesting_order):
                parts[node] = parts.get(self.graph.parents.get(node, node), parts[node])
        return parts

    def _tagged(self, tag: str) -> Sequence[int]:
        return self._add_members(self._with_tag(tag))

    def _with_tag(self, tag: str) -> list[int]:
        return self._nodes_by_tag.get(tag, [])

    @cached_property
    def _nodes_by_tag(self) -> dict[str, list[int]]:
        nodes: dict[str, list[int]] = {}
        for node, tags in self.graph.field("tags"):
            for tag in set(strings_in(tags)):
                nodes.setdefault(tag, []).append(node)
        return nodes

    def _every_id(self) -> Iterable[str]:
        """Each id, and each member's with its container's before it, as a pattern may spell it."""
        yield from self.names
        dotted = ""
        lengths: dict[int, int] = {}  # each container's starts that of all its members
        for node in self.graph.with_members(self.graph.containers):
            if node in self.graph.parents:
                dotted = f"{dotted[: lengths[self.graph.parents[node]]]}.{self.names[node]}"
                yield dotted
            else:
                dotted = self.names[node]
            lengths[node] = len(dotted)

    @cached_property
    def _ids(self) -> "NameList":
        from archline.checker.matrix.on_files.name_list import NameList

        return NameList((name, node) for node, name in enumerate(self.names))

    @cached_property
    def _twin_with_members(self) -> "NodeFinder":
        return NodeFinder(self.graph, with_members=True, files=self._files)

    def _match(self, pattern: str) -> Sequence[int]:
        nodes = self._with_id(pattern)
        if self._with_members:
            nodes = self._add_members(nodes)
        return nodes

    def _with_id(self, pattern: str) -> list[int]:
        nodes = self._by_id(pattern)
        if self.graph.containers:
            nodes = sorted({*nodes, *self._by_container(pattern)})
        return nodes

    def _add_members(self, nodes: list[int]) -> list[int]:
        return sorted(self.graph.with_members(nodes))

    def _by_id(self, pattern: str) -> list[int]:
        index = self.graph.index
        if not is_glob(pattern):
            if pattern in index:
                return [index[pattern]]
            return []
        prefix = literal_prefix(pattern)
        span = starting_with(self._sorted_ids, prefix)
        ids = self._sorted_ids[span.start : span.stop]
        if span and pattern != prefix + "*":
            ids = list(filter(id_matcher(pattern), ids))
        return list(look_up(index, ids))

    def _by_container(self, pattern: str) -> list[int]:
        """The nodes that the pattern matches by way of their containers' ids.

        `back.*` also means the members of the container `back` that match `*`. Containers may be
        nested, and their ids may have dots, so the pattern is tried at each dot.
        """
        found: list[int] = []
        # A container that was reached, and where the rest of the pattern starts.
        pending: list[tuple[int | None, int]] = [(None, 0)]
        seen = set(pending)
        while pending:
            outer, start = pending.pop()
            for container, rest in self._containers_at(pattern, start):
                is_inside = outer is None or self.graph.contains(outer, container)
                if is_inside and (container, rest) not in seen:
                    found += self._members_matching(container, pattern[rest:])
                    seen.add((container, rest))
                    pending.append((container, rest))
        return found

    def _containers_at(self, pattern: str, start: int) -> list[tuple[int, int]]:
        """Each container whose id and a dot stand at `start`, with the offset after that dot."""
        containers = []
        text = pattern[start : start + self._longest_container_id + 1]
        for offset, character in enumerate(text):
            if character != ".":
                continue
            node = self.graph.index.get(text[:offset])
            if node is not None and node in self.graph.containers:
                containers.append((node, start + offset + 1))
        return containers

    def _members_matching(self, container: int, pattern: str) -> list[int]:
        graph = self.graph
        # Go through the members, or the ids that start as the pattern does: whichever are fewer.
        same_start = starting_with(self._sorted_ids, literal_prefix(pattern))
        if len(same_start) <= graph.member_count(container):
            return [node for node in self._by_id(pattern) if graph.contains(container, node)]
        matches = id_matcher(pattern)
        return [node for node in graph.members(container) if matches(graph.ids[node])]

    @cached_property
    def _sorted_ids(self) -> list[str]:
        return sorted(self.graph.ids)

    @cached_property
    def _longest_container_id(self) -> int:
        return max(map(len, self.graph.names(self.graph.containers)))


@contextmanager
def _naming_its_matrix(selector: Selector) -> Iterator[None]:
    """A regex can turn out too slow on some diagram's ids, long after its matrix was read."""
    try:
        yield
    except LimitExceeded as error:
        regex = quote(selector.regex)
        raise ArchlineError(f"{selector.file}: the selector {regex}: {error.cause}") from None
