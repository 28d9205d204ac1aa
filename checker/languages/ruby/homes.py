"""Which of the files that define or reopen a constant is the one that a use of it depends on."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from archline.checker.languages.ruby.definitions import Definition, Definitions
from archline.checker.languages.ruby.forms import starts_of
from archline.checker.languages.ruby.layout import Layout, Viewpoint
from archline.checker.languages.ruby.lookup import Lookup
from archline.checker.languages.ruby.standard import CORE_CONSTANTS

_Rank = tuple[bool, ...]  # the earlier a place, the more it weighs


class _Likeliest(NamedTuple):
    """No list has more than two files, which is enough to show that nothing decides."""

    overall: list[Definition]
    by_method: dict[str, list[Definition]]


class Homes:
    def __init__(self, layout: Layout, definitions: Definitions) -> None:
        self._layout = layout
        self._definitions = definitions
        self._shared: dict[tuple[Viewpoint, str], _Likeliest] = {}

    def of(self, lookup: Lookup, constant: str, method: str = "") -> list[Definition]:
        """The definitions that it may mean. A mere namespace has none, nor has a library's class.

        `method` is what is called on the constant, if anything.
        """
        viewpoint = lookup.viewpoint
        shared = self._likeliest(viewpoint, constant)
        others = shared.by_method.get(method) or shared.overall
        own = self._eligible(viewpoint, constant, lookup.own(constant))
        if not own:
            return others
        # A file that makes the class itself, as a migration may make a model, means its own.
        made_here = [each for each in own if each.file == lookup.path and _is_made_whole(each)]

        def rank(each: Definition) -> _Rank:
            return (
                *self._standing(viewpoint, each),
                method in each.methods,
                each.file == lookup.path,
                each.file in lookup.required,
                *self._nearness(viewpoint, each),
            )

        return made_here or _best(own + others, rank)

    def _likeliest(self, viewpoint: Viewpoint, constant: str) -> _Likeliest:
        """As far as that does not depend on the very file that asks."""
        if (viewpoint, constant) not in self._shared:
            seen = self._definitions.seen_from(viewpoint, constant)
            eligible = self._eligible(viewpoint, constant, seen)
            found = _best(eligible, partial(self._standing, viewpoint))
            by_method: dict[str, list[Definition]] = {}
            if len(found) > 1:
                for each in found:
                    for method in each.methods:
                        by_method.setdefault(method, []).append(each)
            for method, definitions in by_method.items():
                by_method[method] = self._nearest(viewpoint, definitions)
            overall = self._nearest(viewpoint, found)
            self._shared[viewpoint, constant] = _Likeliest(overall, by_method)
        return self._shared[viewpoint, constant]

    def _eligible(
        self, viewpoint: Viewpoint, constant: str, definitions: list[Definition]
    ) -> list[Definition]:
        if not definitions or constant in CORE_CONSTANTS:
            return []
        first = constant.partition("::")[0]
        libraries = self._layout.libraries_of(viewpoint.project)
        is_in_library = first in CORE_CONSTANTS or libraries.has_namespace(first)
        around = set(starts_of(constant)[:-1]) - CORE_CONSTANTS
        if is_in_library and self._definitions.made_here.isdisjoint(around):
            # Any other may just be a patch to the library's own class.
            definitions = [each for each in definitions if each.is_autoloaded or each.is_original]
        return list(filter(_is_more_than_a_wrapper, definitions))

    def _standing(self, viewpoint: Viewpoint, definition: Definition) -> _Rank:
        projects = self._layout.projects
        related = projects.related(projects.by_folder[viewpoint.project])
        return (
            projects.of(definition.file).folder in related,
            definition.is_autoloaded,
            definition.is_original,
            definition.root is not None,
            definition.body == "code",
        )

    def _nearness(self, viewpoint: Viewpoint, definition: Definition) -> _Rank:
        owner = self._layout.viewpoint_of(definition.file)
        return (owner == viewpoint, not owner.is_test)

    def _nearest(self, viewpoint: Viewpoint, definitions: list[Definition]) -> list[Definition]:
        nearest = _best(definitions, partial(self._nearness, viewpoint))
        real_path = self._layout.codebase.real_path
        return list({real_path(each.file): each for each in nearest}.values())[:2]


def _is_made_whole(definition: Definition) -> bool:
    return definition.is_original and definition.body != "namespaces"


def _is_more_than_a_wrapper(definition: Definition) -> bool:
    return definition.body != "namespaces" or definition.root is not None or definition.is_original


def _best(definitions: list[Definition], rank: Callable[[Definition], _Rank]) -> list[Definition]:
    if len(definitions) < 2:
        return definitions
    ranks = list(map(rank, definitions))
    highest = max(ranks)
    return [each for each, own in zip(definitions, ranks, strict=True) if own == highest]
