"""Finding files by the names that they declare, where a name is reached with no path."""

from collections.abc import Callable, Iterable, Sequence

from archline.checker.languages.api import AnyCodebase, Target
from archline.checker.languages.support.real_files import real_files


class NameIndex:
    """`declared` has each name with a file that declares it.

    `unit_of` gives what a file is built with, such as the folder of its manifest.
    """

    def __init__(
        self,
        codebase: AnyCodebase,
        declared: Iterable[tuple[str, str]],
        unit_of: Callable[[str], object] = lambda path: None,
    ) -> None:
        self._codebase = codebase
        self._unit_of = unit_of
        self._files: dict[str, list[str]] = {}
        for name, file in dict.fromkeys(declared):
            self._files.setdefault(name, []).append(file)

    def __contains__(self, name: str) -> bool:
        return name in self._files

    def files(self, name: str) -> Sequence[str]:
        return self._files.get(name, ())

    def target(self, importer: str, name: str) -> Target | None:
        """Where a name leads. It is None if nothing that the importer can see declares it."""
        return self.choose(importer, name, self.files(name))

    def choose(self, importer: str, name: str, files: Sequence[str]) -> Target | None:
        """The one of the files that the importer means. If nothing decides, it is unresolved."""
        if len(files) > 1:
            files = real_files(self._codebase, files)
        if importer in files:
            return Target("file", importer)
        if not self._codebase.is_test(importer):
            files = [file for file in files if not self._codebase.is_test(file)]
        if len(files) > 1:
            unit = self._unit_of(importer)
            files = [file for file in files if self._unit_of(file) == unit] or files
        if len(files) > 1:
            files = list(filter(self._codebase.is_judged, files)) or files
        if len(files) > 1:
            return Target("unresolved", name)
        if files:
            return Target("file", files[0])
        return None
