"""The source file behind an entry of a package in the repository."""

import posixpath
from collections.abc import Iterator, Sequence

from archline.checker.files.paths import joined
from archline.checker.languages.support.manifests import as_strings
from archline.checker.languages.typescript.files import DESCRIBED_SUFFIX, Files
from archline.checker.languages.typescript.tsconfigs import Tsconfigs

_CODE_FIELDS = ("module", "main")
_TYPE_FIELDS = ("typings", "types")
_OUTPUT_FOLDERS = frozenset(
    "dist build lib out output esm cjs es umd commonjs module types typings dts esm5".split()
)
_FORMAT_MARKS = (".esm", ".es", ".cjs", ".umd", ".min", ".module", ".modern")


class Packages:
    """Unless it `guesses`, it finds only what Node would, with no build."""

    def __init__(self, files: Files, tsconfigs: Tsconfigs, *, guesses: bool = True) -> None:
        self._files = files
        self._guesses = guesses
        self._tsconfigs = tsconfigs

    def at(self, place: str, typed: bool) -> str | None:
        """The file at `place`, or else the main entry of the folder there."""
        return self._files.file(place, typed) or self.main(place, typed)

    def main(self, folder: str, typed: bool) -> str | None:
        """The file that stands for a folder: by its package.json, or else its index."""
        manifest = self._files.package_json(folder)
        fields = _CODE_FIELDS + _TYPE_FIELDS
        if typed:
            fields = _TYPE_FIELDS + _CODE_FIELDS
        entries = as_strings([manifest.get(field) for field in fields])
        found = (
            self.entry(folder, entries, typed)
            or self.entry(folder, as_strings(manifest.get("source")), typed)
            or self._files.index(folder, typed)
        )
        if entries and not found and self._guesses:
            return self._files.index(joined(folder, "src"), typed)
        return found

    def entry(self, folder: str, entries: Sequence[str], typed: bool) -> str | None:
        """The first of some paths in a package that exists, or whose source does."""
        for entry in entries:
            for place in self._places(folder, joined(folder, entry)):
                found = self._files.file(place, typed) or self._files.index(place, typed)
                if found:
                    return found
        return None

    def entry_of_map(self, folder: str, entries: Sequence[str], typed: bool) -> str | None:
        """The same for `exports` and `imports`, in which Node implies no suffix and no index."""
        found = self.entry(folder, entries, typed)
        if found and not self._guesses:
            places = [joined(folder, entry) for entry in entries]
            if any(found.startswith((f"{place}.", f"{place}/")) for place in places):
                return None
        return found

    def _places(self, folder: str, built: str) -> Iterator[str]:
        """A path that a build writes, and then those that it may be built from."""
        yield built
        if not self._guesses:
            return
        for declaration, described in DESCRIBED_SUFFIX.items():
            if built.endswith(declaration):
                built = built.removesuffix(declaration) + described
        for source in self._sources(folder, built):
            yield source
            stem, suffix = posixpath.splitext(source)
            if suffix in DESCRIBED_SUFFIX.values():  # a bundler chooses the suffix by the format
                if stem.endswith(_FORMAT_MARKS):
                    stem, _ = posixpath.splitext(stem)
                yield stem

    def _sources(self, folder: str, built: str) -> Iterator[str]:
        """The same path below the sources: by the package's tsconfig, and then by custom."""
        usual_roots = [joined(folder, "src"), joined(folder, "source"), folder]
        for config in self._tsconfigs.in_folder(folder):
            roots = config.places("rootDir") or config.places("include") + usual_roots
            for output in config.places("outDir") + config.places("declarationDir"):
                if built.startswith(f"{output}/"):
                    for root in roots:
                        yield joined(root, built.removeprefix(f"{output}/"))
        first, _, rest = built.removeprefix(folder).lstrip("/").partition("/")
        while rest and first in _OUTPUT_FOLDERS:
            for root in usual_roots:
                yield joined(root, rest)
            first, _, rest = rest.partition("/")
        yield built
