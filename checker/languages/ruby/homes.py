"""Which of the files that define or reopen a constant is the one that a use of it depends on."""

from collections.abc import Callable

from archline.checker.languages.ruby.definitions import Definition, Definitions
from archline.checker.languages.ruby.layout import Layout, Viewpoint
from archline.checker.languages.ruby.lookup import Lookup
from archline.checker.languages.ruby.standard import CORE_CONSTANTS

_Preference = Callable[[Definition], bool]


class Homes:
    def __init__(self, layout: Layout, definitions: Definitions) -> None:
        self._layout = layout
        self._definitions = definitions
        self._shared: dict[tuple[Viewpoint, str], list[Definition]] = {}

    def of(self, lookup: Lookup, constant: str, method: str = "") -> list[Definition]:
        """The definitions that it may mean. A mere namespace has none, nor has a library's.

        `method` is what is called on the constant, if anything.
        """
        viewpoint = lookup.viewpoint
        if (viewpoint, constant) not in self._shared:
            seen = self._definitions.seen_from(viewpoint, constant)
            self._shared[viewpoint, constant] = self._best(viewpoint, constant, seen)
        own = lookup.own(constant)
        if not own and len(self._shared[viewpoint, constant]) < 2:
            return self._shared[viewpoint, constant]
        # A file that makes the class itself, as a migration may make a model, means its own.
        made_here = [each for each in own if each.file == lookup.path and _is_made_whole(each)]
        candidates = made_here or own + self._shared[viewpoint, constant]
        found = self._best(viewpoint, constant, candidates)
        return _preferred(
            found,
            lambda each: method in each.methods,
            lambda each: each.file == lookup.path,
            lambda each: each.file in lookup.required,
            lambda each: self._layout.viewpoint_of(each.file) == viewpoint,
            lambda each: self._layout.codebase.is_judged(each.file),
        )

    def _best(
        self, viewpoint: Viewpoint, constant: str, definitions: list[Definition]
    ) -> list[Definition]:
        """The likeliest, as far as that does not depend on the very file that asks."""
        layout = self._layout
        first = constant.partition("::")[0]
        if constant in CORE_CONSTANTS:
            return []
        if first in CORE_CONSTANTS or layout.libraries_of(viewpoint.project).has_namespace(first):
            # Any other may just be a patch to the library's own class.
            definitions = [each for each in definitions if each.is_autoloaded or each.is_original]
        related = layout.projects.related(layout.projects.by_folder[viewpoint.project])
        return _preferred(
            [each for each in definitions if each.body != "namespaces" or _is_named(each)],
            lambda each: layout.viewpoint_of(each.file).project in related,
            lambda each: each.is_autoloaded,
            lambda each: each.is_original,
            lambda each: each.root is not None,
            lambda each: each.body == "code",
        )


def _is_made_whole(definition: Definition) -> bool:
    return definition.is_original and definition.body != "namespaces"


def _is_named(definition: Definition) -> bool:
    """Whether a body with only other classes in it is still more than a wrapper."""
    return definition.root is not None or definition.is_original


def _preferred(definitions: list[Definition], *preferences: _Preference) -> list[Definition]:
    for is_preferred in preferences:
        if len(definitions) < 2:
            break
        definitions = list(filter(is_preferred, definitions)) or definitions
    return definitions
