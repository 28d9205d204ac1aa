"""`maxFanIn`: the most other nodes that may depend on a node, or other files on a file."""

from collections.abc import Iterable, Sequence

from archline.canonical.base.schema import Count
from archline.checker.constraints.max_fan_out import TOO_COUPLED, TOO_MANY_EDGES
from archline.checker.languages.registry import LANGUAGES, language_of
from archline.checker.languages.sources import suffix_in
from archline.checker.matrix.constraint import Constraint
from archline.checker.matrix.dependencies import Dependencies
from archline.checker.matrix.judging.fans import FanLimit
from archline.checker.matrix.model import Entry
from archline.checker.matrix.selectors import NODE_KINDS


class MaxFanIn(FanLimit):
    fields = {
        "maxFanIn": Count("The most other nodes that depend on each node, or files on each file.")
    }
    for_edges = TOO_MANY_EDGES
    for_imports = TOO_COUPLED
    words = "is used by"
    remedy = "drop a dependency on it, split it by its users"

    def ends(self, dependencies: Dependencies) -> tuple[Sequence[int], Sequence[int]]:
        return dependencies.targets, dependencies.sources

    def judged_by(self, rule: Entry) -> Iterable[int]:
        """The sources, and all that could import them."""
        names = self.finder.names
        items = set(self.sources_of(rule))
        if any(selector.kind in NODE_KINDS for selector in rule.sources):
            items.update(item for item in range(len(names)) if self._is_owned(item))
        by_path = [selector for selector in rule.sources if selector.kind not in NODE_KINDS]
        languages = _with_kin(names[item] for item in self.finder.all_matches(by_path))
        if languages:
            for item, path in enumerate(names):
                # With no suffix, it may be a script in any language.
                if language_of(path) in languages or not suffix_in(path):
                    items.add(item)
        return items

    def _is_owned(self, item: int) -> bool:
        return self.finder.node_of(item) is not None


def _with_kin(paths: Iterable[str]) -> set[str]:
    """The languages of the files, and those whose files can import them."""
    own = set(filter(None, map(language_of, paths)))
    kin = {name for name, language in LANGUAGES.items() if not own.isdisjoint(language.kin)}
    return own | kin


CONSTRAINT: type[Constraint] = MaxFanIn
