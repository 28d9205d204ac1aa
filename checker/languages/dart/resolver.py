"""Where the URI of a Dart directive leads."""

from collections.abc import Iterator, Mapping

from archline.checker.files.paths import beside, is_outside, joined
from archline.checker.languages.api import Codebase, Target, WrittenImport
from archline.checker.languages.dart.directives import Keyword
from archline.checker.languages.dart.generated import is_generated
from archline.checker.languages.dart.packages import Packages
from archline.checker.languages.dart.uris import PackageUri, decoded, is_relative, package_uri
from archline.checker.languages.support.ignored_files import IgnoredFiles
from archline.checker.languages.support.places import file_at


class Resolver:
    def __init__(self, codebase: Codebase[Keyword, None]) -> None:
        self._codebase = codebase
        self._ignored = IgnoredFiles(codebase.tree)
        self.packages = Packages(codebase)

    def resolve(self, path: str, written: WrittenImport[Keyword]) -> list[Target]:
        target = self.locate(path, written.name)
        if target.kind == "file":
            # The library's `part` is the link. One back from the part would be a false cycle.
            if target.name == path or written.detail == "part of":
                return []
        elif target.expected_at and self._is_generated(target.expected_at):
            return []
        return [target]

    def companions(self, path: str) -> Iterator[str]:
        """The library of a part."""
        for written in self._codebase.parsed(path).imports:
            if written.detail == "part of":
                target = self.locate(path, written.name)
                if target.kind == "file":
                    yield target.name

    def locate(self, path: str, uri: str) -> Target:
        """What a URI in the file `path` names. An outside name has no `package:` before it."""
        in_package = package_uri(uri)
        if in_package:
            return self._in_package(path, uri, in_package)
        if is_relative(uri):
            return self._at(self._relative_to(path, decoded(uri)), uri)
        return Target("external", uri)

    def library_folder(self, path: str) -> str | None:
        """The `lib` folder that a file is in, which gives it a `package:` URI."""
        home = self.packages.home_of(path)
        if home is not None and path.startswith(joined(home, "lib") + "/"):
            return joined(home, "lib")
        return None

    def _relative_to(self, path: str, relative: str) -> str:
        """In `lib`, a URI is taken from the file's `package:` URI, so a `..` too many is lost."""
        if not relative:
            return path
        plain = beside(path, relative)
        lib = self.library_folder(path)
        if lib is None:
            return plain
        inside = joined(lib, beside(path.removeprefix(lib), relative).lstrip("/"))
        if self._codebase.tree.has(plain) and not self._codebase.tree.has(inside):
            return plain  # as where the file is run by its path
        return inside

    def _in_package(self, path: str, uri: str, named: PackageUri) -> Target:
        home = self.packages.home_of(path)
        seen: Mapping[str, str | None] = {}
        if home is not None:
            seen = self.packages.seen_from(home)
        folder = seen.get(named.package)
        if folder is not None:
            return self._at(joined(folder, f"lib/{named.path}"), uri)

        # No manifest leads to a folder, but a tool may link the packages all the same.
        files = []
        for namesake in self.packages.namesakes(named.package):
            file = joined(namesake, f"lib/{named.path}")
            is_downloaded = named.package in seen and not self.packages.pubspec(namesake).is_private
            if self._codebase.tree.has(file) and not is_downloaded:
                files.append(file)
        if len(files) == 1:
            return Target("file", files[0])
        if files and named.package not in seen:
            return Target("unresolved", uri)
        if home is None and "/lib/" in f"/{path}":
            cause = "no pubspec.yaml is above it, so its `package:` imports cannot be placed"
            self._codebase.report_unreadable(path, 1, cause)
        return _external(uri)

    def _at(self, file: str, uri: str) -> Target:
        if is_outside(file):
            return _external(uri)
        return file_at(self._codebase, file) or Target("unresolved", uri, file)

    def _is_generated(self, path: str) -> bool:
        home = self.packages.home_of(path)
        pubspec = None if home is None else self.packages.pubspec(home)
        return is_generated(path, self._codebase.tree, pubspec) or self._ignored.has(path)


def _external(uri: str) -> Target:
    return Target("external", uri.removeprefix("package:"))
