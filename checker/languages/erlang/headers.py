"""Where `-include` and `-include_lib` lead."""

from posixpath import basename, dirname, splitext

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import beside, is_outside, joined
from archline.checker.languages.api import AnyCodebase, Target
from archline.checker.languages.beam.modules import is_installed
from archline.checker.languages.beam.standard import OTP_APPLICATIONS
from archline.checker.languages.erlang.applications import Applications
from archline.checker.languages.support.ignored_files import IgnoredFiles
from archline.checker.languages.support.places import file_at, first_file, under_each

_SOURCES_OF_HEADERS = (".asn1", ".asn", ".mib", ".proto", ".dia", ".idl", ".hrl.src", ".hrl.in")


class Headers:
    def __init__(self, codebase: AnyCodebase, applications: Applications) -> None:
        self._codebase = codebase
        self._applications = applications
        self._ignored = IgnoredFiles(codebase.tree)

    def target(self, importer: str, name: str, *, is_library: bool) -> Target | None:
        """It is None for a header that the build makes, or that a variable places."""
        if name.startswith("$"):
            return None
        own = self._applications.of(importer)
        places = under_each(self._search_path(importer, own), name)
        found = first_file(self._codebase, places)
        if found and not is_installed(self._codebase, found.name):
            return found
        if found or is_outside(beside(importer, name)):
            return Target("external", name)
        # Many builds put the folder of all applications on the search path.
        first, _, rest = name.partition("/")
        if rest and not first.startswith(".") and (is_library or rest.startswith("include/")):
            return self._in_application(importer, name)
        found = self._anywhere(importer, name)
        if found or any(map(self._ignored.has, places)):
            return found
        return self._missing(name, self._usual(importer, name))

    def _search_path(self, importer: str, own: str) -> list[str]:
        folders = [dirname(importer), *self._applications.include_folders(own)]
        return [*folders, joined(own, "include"), joined(own, "src"), own]

    def _in_application(self, importer: str, name: str) -> Target | None:
        application, _, rest = name.partition("/")
        own = self._applications.of(importer)
        folders = self._applications.named(application)
        paths = [joined(folder, rest) for folder in folders]
        found = self._applications.choose(importer, name, filter(self._codebase.tree.has, paths))
        if found:
            return found
        expected = self._applications.choose(importer, name, paths)
        if expected and expected.kind == "file":
            return self._missing(name, expected.name)
        outside = OTP_APPLICATIONS | self._applications.dependencies_of(own)
        # An application with no resource file may have any other name.
        if application not in outside and own not in self._applications.names:
            found = file_at(self._codebase, joined(own, rest))
        return found or Target("external", name)

    def _anywhere(self, importer: str, name: str) -> Target | None:
        """A Makefile's `-I` is not read, so a header of that name in any folder will do."""
        namesakes = self._by_name.get(basename(name), ())
        files = [file for file in namesakes if file.endswith(f"/{name}") or file == name]
        return self._applications.choose(importer, name, files)

    def _usual(self, importer: str, name: str) -> str:
        if name.startswith("."):
            return beside(importer, name)
        return ""

    def _missing(self, name: str, expected_at: str) -> Target | None:
        stem, _ = splitext(basename(name))
        if stem.removesuffix("_pb") in self._generated:
            return None
        if expected_at and self._ignored.has(expected_at):
            return None
        return Target("unresolved", name, expected_at)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        files: dict[str, list[str]] = {}
        for path in self._codebase.paths:
            if not is_installed(self._codebase, path):
                files.setdefault(basename(path), []).append(path)
        return files

    @cached_property
    def _generated(self) -> set[str]:
        """The stems of the headers that a build makes from other files."""
        sources = [path for path in self._codebase.tree.paths if path.endswith(_SOURCES_OF_HEADERS)]
        return {basename(path).partition(".")[0] for path in sources}
