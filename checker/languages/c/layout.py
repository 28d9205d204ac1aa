"""What the names of files and folders say about a header that no search path finds."""

import posixpath
from collections.abc import Sequence
from functools import cached_property

from archline.checker.files.paths import folders_above, is_outside, joined
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.c.system_headers import SYSTEM_FOLDERS, is_system_header

_PUBLIC_FOLDERS = ("include", "includes", "inc", "public")
_TEMPLATE_ENDINGS = (".in", ".cmake", ".cmake.in", ".cmakein")
_GENERATED_ENDINGS = (".pb.h", ".pb-c.h", "_generated.h", ".generated.h", ".moc", ".h.inc")


class Layout:
    def __init__(self, codebase: AnyCodebase) -> None:
        self._codebase = codebase
        # By name in lower case. Any file can be included, such as a `.def` or an `.inc`.
        self._files: dict[str, list[str]] = {}
        submodules = set(codebase.tree.submodules())
        for path in codebase.tree.paths:
            if path not in submodules:
                self._files.setdefault(path.rpartition("/")[2].lower(), []).append(path)

    def files_called(self, name: str) -> list[str]:
        """The files whose path ends with a name."""
        files = self._files.get(name.rpartition("/")[2].lower(), ())
        return [file for file in files if f"/{file}".endswith(f"/{name}")]

    def files_called_in_any_case(self, name: str) -> list[str]:
        """The same, as a compiler on Windows or macOS would find them."""
        name = name.lower()
        files = self._files.get(name.rpartition("/")[2], ())
        return [file for file in files if f"/{file}".lower().endswith(f"/{name}")]

    def is_double(self, file: str, name: str) -> bool:
        """Whether a file answers to a name only for one who searches a folder of tests."""
        return self._codebase.is_test(file[: -len(name)] + posixpath.basename(name))

    def could_be_meant(self, importer: str, name: str, file: str) -> bool:
        """Whether `<name>` is likely to be this file, and not a namesake on the system."""
        folder = file[: -len(name)].removesuffix("/")  # the one that would have to be searched
        is_public = posixpath.basename(folder).lower() in _PUBLIC_FOLDERS
        if is_system_header(name):
            # Even a folder called `include` often holds stand-ins, for one platform alone.
            is_the_importers = posixpath.dirname(folder) in folders_above(importer)
            return "/" in name and is_public and is_the_importers
        if "/" in name or is_public or folder in folders_above(importer):
            return True
        return importer.endswith(".ino") and self.heads_a_library(name, file)

    def heads_a_library(self, name: str, file: str) -> bool:
        """Whether a header is named after its folder, as `libs/kiln/kiln.h` is."""
        folder = posixpath.dirname(file).removesuffix("/src")
        stem = name.partition(".")[0].lower()
        is_named_so = posixpath.basename(folder).lower() in (stem, f"lib{stem}")
        return is_named_so and not is_system_header(name)

    def submodule_named_in(self, name: str) -> str | None:
        """The submodule that a header's first folder, or else its stem, is named after."""
        if is_system_header(name):
            return None
        first = name.partition("/")[0].partition(".")[0].lower()
        for submodule in self._codebase.tree.submodules():
            if posixpath.basename(submodule).lower() in (first, f"lib{first}"):
                return submodule
        return None

    def places_for_missing(self, name: str, searched: Sequence[str]) -> list[str]:
        """Where a header would be whose folder the project has, below a searched or public one."""
        folder, _, file_name = name.rpartition("/")
        if not folder or name.startswith(SYSTEM_FOLDERS) or self._is_generated(file_name):
            return []
        places = []
        for own in self._source_folders.get(posixpath.basename(folder), ()):
            if not f"/{own}".endswith(f"/{folder}"):
                continue
            base = own.removesuffix(folder).removesuffix("/")
            if base in searched or posixpath.basename(base).lower() in _PUBLIC_FOLDERS:
                place = joined(base, name)
                if not is_outside(place) and not self.is_double(place, name):
                    places.append(place)
        return places

    def _is_generated(self, file_name: str) -> bool:
        """Whether the build is likely to write a header of this name."""
        file_name = file_name.lower()
        if file_name.endswith(_GENERATED_ENDINGS):
            return True
        return any(file_name + ending in self._files for ending in _TEMPLATE_ENDINGS)

    @cached_property
    def _source_folders(self) -> dict[str, list[str]]:
        """The folders that hold C or C++, by their own name."""
        folders: dict[str, list[str]] = {}
        for folder in dict.fromkeys(map(posixpath.dirname, self._codebase.paths)):
            folders.setdefault(posixpath.basename(folder), []).append(folder)
        return folders
