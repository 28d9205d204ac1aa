"""Where the requires and constants of a Ruby file lead."""

from collections.abc import Iterator

from archline.checker.languages.api import Target
from archline.checker.languages.ruby.constants import Constants
from archline.checker.languages.ruby.definitions import Definitions
from archline.checker.languages.ruby.forms import RubyCodebase, Usage, Written
from archline.checker.languages.ruby.homes import Homes
from archline.checker.languages.ruby.layout import Layout
from archline.checker.languages.ruby.load_path import LoadPath
from archline.checker.languages.ruby.lookup import Ancestry, Lookup
from archline.checker.languages.support.citing import WholeFileResolver


class Resolver(WholeFileResolver[Usage]):
    def __init__(self, codebase: RubyCodebase) -> None:
        self._codebase = codebase
        self._layout = Layout(codebase)
        self._load_path = LoadPath(self._layout)
        self._definitions = Definitions(self._layout)
        self._ancestry = Ancestry(self._layout, self._definitions)
        self._homes = Homes(self._layout, self._definitions)

    def links(self, path: str) -> Iterator[tuple[Written, Target]]:
        is_template = self._layout.viewpoint_of(path).is_template
        for written, target in self._all_links(path):
            if target.kind != "unresolved" or not is_template:
                yield written, target

    def _all_links(self, path: str) -> Iterator[tuple[Written, Target]]:
        """Those of the requires first, as each stands for the constants that it brings in."""
        imports = self._codebase.parsed(path).imports
        requires = [written for written in imports if written.detail.is_path]
        required: dict[str, list[str]] = {"file": [], "external": [], "unresolved": []}
        # A file that is loaded at once is not deferred for being loaded in a method too.
        for written in sorted(requires, key=lambda written: written.detail.is_deferred):
            target = self._load_path.target(path, written)
            if target:
                required[target.kind].append(target.name)
                yield written, target

        lookup = self._lookup_for(path, required["file"])
        constants = Constants(self._layout, self._definitions, self._homes, lookup)
        libraries = set(required["external"])
        for written in imports:
            if written.detail.is_path:
                continue
            for target in filter(None, constants.targets(written)):
                if target.kind != "external" or not _is_part_of(target.name, libraries):
                    yield written, target
            if lookup.fault:
                self._codebase.report_unreadable(path, written.line, lookup.fault)
                lookup.fault = ""

    def _lookup_for(self, path: str, required: list[str]) -> Lookup:
        if path not in self._definitions.in_file:  # a script that only its `#!` shows to be Ruby
            self._definitions.add(path, is_shared=False)
        return Lookup(self._layout, self._definitions, self._ancestry, path, required)


def _is_part_of(feature: str, libraries: set[str]) -> bool:
    while feature and feature not in libraries:
        feature = feature.rpartition("/")[0]
    return bool(feature)
