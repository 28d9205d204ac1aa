"""The source file behind an entry of a package in the repository."""

import posixpath
from collections.abc import Iterator, Sequence

from archline.checker.files.paths import joined
from archline.checker.languages.typescript.files import DECLARATIONS, Files, strings
from archline.checker.languages.typescript.tsconfigs import Tsconfigs

_OUTPUT_FOLDERS = frozenset(
    "dist build lib out output esm cjs es umd commonjs module types typings dts esm5".split()
)
_FORMAT_MARKS = (".esm", ".es", ".cjs", ".umd", ".min", ".module", ".modern")


class Packages:
    def __init__(self, files: Files, tsconfigs: Tsconfigs) -> None:
        self._files = files
        self._tsconfigs = tsconfigs

    def at(self, place: str, typed: bool) -> str | None:
        """The file at `place`, or else the entry of the folder there."""
        return self._files.file(place, typed) or self.main(place, typed)

    def main(self, folder: str, typed: bool) -> str | None:
        manifest = self._files.manifest(joined(folder, "package.json"))
        code, types = ("module", "main"), ("typings", "types")
        targets = strings([manifest.get(f) for f in (types + code if typed else code + types)])
        return (
            self.entry(folder, targets, typed)
            or self.entry(folder, strings(manifest.get("source")), typed)
            or self._files.index(folder, typed)
            or (self._files.index(joined(folder, "src"), typed) if targets else None)
        )

    def entry(self, folder: str, targets: Sequence[str], typed: bool) -> str | None:
        """The first target that exists, or whose source does."""
        for target in targets:
            built = joined(folder, target)
            for place in self._places(folder, built):
                if found := self._files.file(place, typed) or self._files.index(place, typed):
                    return found
        return None

    def _places(self, folder: str, built: str) -> Iterator[str]:
        yield built
        for declaration, code in DECLARATIONS.items():
            if built.endswith(declaration):
                built = built.removesuffix(declaration) + code
        for source in self._sources(folder, built):
            yield source
            stem, suffix = posixpath.splitext(source)
            if suffix in DECLARATIONS.values():  # a bundler chooses the suffix by the format
                yield posixpath.splitext(stem)[0] if stem.endswith(_FORMAT_MARKS) else stem

    def _sources(self, folder: str, built: str) -> Iterator[str]:
        """By the package's tsconfig where that tells, and then by custom."""
        usual = [joined(folder, "src"), joined(folder, "source"), folder]
        for config in self._tsconfigs.in_folder(folder):
            roots = config.places("rootDir") or [*config.places("include"), *usual]
            for output in config.places("outDir") + config.places("declarationDir"):
                if built.startswith(output + "/"):
                    yield from (joined(root, built[len(output) + 1 :]) for root in roots)
        first, _, rest = built.removeprefix(folder).lstrip("/").partition("/")
        while rest and first in _OUTPUT_FOLDERS:
            yield from (joined(root, rest) for root in usual)
            first, _, rest = rest.partition("/")
        yield built
