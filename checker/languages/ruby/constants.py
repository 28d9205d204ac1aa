"""Where a constant that a file names leads."""

from collections.abc import Iterator
from functools import cache, partial

from archline.checker.languages.api import Target
from archline.checker.languages.ruby.definitions import Definitions
from archline.checker.languages.ruby.forms import Written, starts_of
from archline.checker.languages.ruby.homes import Homes
from archline.checker.languages.ruby.inflection import singulars_of, squashed, underscored
from archline.checker.languages.ruby.layout import Layout
from archline.checker.languages.ruby.lookup import Lookup, Meaning
from archline.checker.languages.ruby.standard import CORE_CONSTANTS
from archline.checker.languages.support.real_files import real_files

# In these, `has_many` names another of their own kind, and not a model.
_NO_MODELS = ("Serializer", "Resource", "Blueprint", "Dashboard")


class Constants:
    """For one file, whose view `lookup` has."""

    def __init__(
        self, layout: Layout, definitions: Definitions, homes: Homes, lookup: Lookup
    ) -> None:
        self._layout = layout
        self._definitions = definitions
        self._homes_of = cache(partial(homes.of, lookup))
        self._lookup = lookup
        self._libraries = layout.libraries_of(lookup.viewpoint.project)

    def targets(self, written: Written) -> Iterator[Target | None]:
        usage = written.detail
        nesting = self._definitions.nesting(self._lookup.path, usage.scope)
        if usage.form in ("association", "plural_association"):
            yield self._associated(written, nesting[0])
            return
        if usage.form == "superclass":
            meaning = self._lookup.meaning(written.name, nesting[1:], but=nesting[0])
        else:
            meaning = self._lookup.meaning(written.name, nesting)
        yield from map(self._home_of, meaning.heirs)
        if not meaning.constant:
            yield self._unknown(written.name.lstrip(":"), nesting)
        elif meaning.rest:
            yield self._missing_member(written, meaning)
        else:
            yield self._home_of(meaning.constant, usage.value) or self._of_library(meaning.constant)

    def _home_of(self, constant: str, method: str = "") -> Target | None:
        homes = self._homes_of(constant, method)
        files = real_files(self._layout.codebase, [each.file for each in homes])
        if len(files) == 1:
            return Target("file", files[0])
        # Each of several programs may set a plain `ROOT` for the files that it loads.
        if not files or (constant.isupper() and "::" not in constant):
            return None
        return self._file_named_after(constant) or Target("unresolved", constant)

    def _file_named_after(self, constant: str) -> Target | None:
        file = self._layout.file_named_after(self._lookup.viewpoint, constant)
        return Target("file", file) if file else None

    def _of_library(self, name: str) -> Target | None:
        first = name.partition("::")[0]
        if first not in CORE_CONSTANTS and self._libraries.has_namespace(first):
            return Target("external", self._libraries.feature_for(name))
        return None

    def _unknown(self, name: str, nesting: list[str]) -> Target | None:
        """A name that no file defines is some gem's, unless it looks like an inherited one."""
        first = name.partition("::")[0]
        if first in CORE_CONSTANTS or self._libraries.has_namespace(first):
            return self._of_library(name)
        if name.isupper() and "::" not in name:
            return None
        outermost = nesting[-1] if nesting else ""
        if self._of_library(outermost) and not self._home_of(outermost):
            return None  # the file reopens a library's module, which has constants of its own
        return Target("external", self._libraries.feature_for(name))

    def _missing_member(self, written: Written, meaning: Meaning) -> Target | None:
        """For `A::B`, where some file defines `A` and none defines `B`."""
        name = "::".join([meaning.constant, *meaning.rest])
        parts = name.split("::")
        if self._libraries.has_gem_for(parts):
            return Target("external", self._libraries.feature_for(name))
        homes = self._homes_of(meaning.constant, "const_missing")
        if any(each.kind != "module" for each in homes):
            return self._home_of(meaning.constant)  # it may inherit or make the constant
        if parts[0] in CORE_CONSTANTS:
            return None
        # Where some file has a `Shop::Rails`, `Rails::Engine` in `Shop` can still be the gem's.
        library = self._of_library(written.name.lstrip(":"))
        if library:
            return library
        if not homes and (
            self._of_library(name) or parts[0] not in self._definitions.own_namespaces
        ):
            return Target("external", self._libraries.feature_for(name))
        missing = f"{meaning.constant}::{meaning.rest[0]}"
        by_path = self._file_named_after(missing)
        if by_path:
            return by_path
        has_hook = any("const_missing" in each.methods for each in homes)
        is_open = has_hook or self._lookup.has_unknown_ancestor(meaning.constant)
        if is_open or written.detail.is_optional:
            return self._home_of(meaning.constant)
        return Target("unresolved", name, self._place_for(missing))

    def _place_for(self, constant: str) -> str:
        """Where an autoloader would look, if just one of its roots has the namespace's folder."""
        namespace, _, last = constant.rpartition("::")
        folders = self._definitions.folders_of.get(namespace, set())
        if len(folders) != 1 or last.isupper():
            return ""
        return f"{min(folders)}/{underscored(last)}.rb"

    def _associated(self, written: Written, model: str) -> Target | None:
        """Active Record tries each namespace in the model's name, whatever the nesting."""
        if model.endswith(_NO_MODELS):
            return None
        words = [written.name]
        if written.detail.form == "plural_association":
            words = singulars_of(written.name, self._layout.irregular)
        prefixes = [f"{start}::" for start in reversed(starts_of(model))]
        if written.name.startswith("::"):
            prefixes = []
        for word in words:
            for prefix in [*prefixes, ""]:
                constant = self._class_spelled(prefix + word.lstrip(":"))
                if constant:
                    return self._home_of(constant) or self._of_library(constant)
        if "::" not in written.name:
            return None
        return self._of_library(written.name.lstrip(":"))

    def _class_spelled(self, name: str) -> str:
        if self._lookup.has(name):
            return name
        alike = self._definitions.spellings.get(squashed(name), ())
        spellings = list(filter(self._lookup.has, alike))
        if len(spellings) == 1:
            return spellings[0]
        return ""
