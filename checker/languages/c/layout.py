"""What the names of files and folders say about a header that no search path finds."""

import posixpath
from collections.abc import Sequence
from functools import cache

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import beside, folders_above, joined
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.c.system_headers import SYSTEM_FOLDERS, is_system_header

_PUBLIC_FOLDERS = ("include", "includes", "inc", "public")
_TEMPLATE_ENDINGS = (".in", ".cmake", ".cmake.in", ".cmakein")
_GENERATED_ENDINGS = (".pb.h", ".pb-c.h", "_generated.h", ".generated.h", ".moc", ".h.inc")
_FOLDERS_OF_DOUBLES = ("mock", "fake", "stub", "double", "shim")


def folder_to_search(file: str, name: str) -> str:
    """The folder from which a name leads to a file whose path ends with it."""
    return file[: -len(name)].removesuffix("/")


def is_in_reach(importer: str, file: str, name: str) -> bool:
    """Whether a name leads to a file from above the importer, or an `include` or `src` there."""
    folder = folder_to_search(file, name)
    if _is_public(folder) or posixpath.basename(folder) == "src":
        folder = posixpath.dirname(folder)
    return folder in folders_above(importer)


class Layout:
    def __init__(self, codebase: AnyCodebase) -> None:
        self._codebase = codebase
        # By name in lower case. Any file can be included, such as a `.def`.
        self._files: dict[str, list[str]] = {}
        self._paths = set(codebase.tree.paths).difference(codebase.tree.submodules())
        for path in codebase.tree.paths:
            if path in self._paths:
                self._files.setdefault(path.rpartition("/")[2].lower(), []).append(path)
        self._by_folder_name = cache(self._group_by_folder_name)

    def has(self, path: str) -> bool:
        """Whether a path is a file's. A submodule's is not."""
        return path in self._paths

    def may_have(self, name: str) -> bool:
        """Whether any file is called what a name ends with. For most outside headers, none is."""
        return name.rpartition("/")[2].lower() in self._files

    def files_called(self, name: str) -> list[str]:
        """The files whose path ends with a name."""
        return [file for file in self._ending_like(name) if f"/{file}".endswith(f"/{name}")]

    def _files_called_in_any_case(self, name: str) -> list[str]:
        """The same, as a compiler on Windows or macOS would find them."""
        name = name.lower()
        return [file for file in self._ending_like(name) if f"/{file}".lower().endswith(f"/{name}")]

    def _ending_like(self, name: str) -> Sequence[str]:
        """The files whose path has the last two parts of a name, in any case."""
        folder, _, file_name = name.lower().rpartition("/")
        if not folder:
            return self._files.get(file_name, ())
        return self._by_folder_name(file_name).get(posixpath.basename(folder), ())

    def _group_by_folder_name(self, file_name: str) -> dict[str, list[str]]:
        """A large tree has hundreds of files with a name such as `util.h`."""
        groups: dict[str, list[str]] = {}
        for file in self._files.get(file_name, ()):
            groups.setdefault(posixpath.basename(posixpath.dirname(file)).lower(), []).append(file)
        return groups

    def in_any_case(self, path: str) -> str | None:
        for file in self._files_called_in_any_case(path):
            if file.lower() == path.lower():
                return file
        return None

    def namesakes(self, importer: str, name: str, *, is_quoted: bool) -> list[str]:
        """The other files whose path ends with a header's name, less the doubles of tests."""
        files = self.files_called(name)
        if not files and is_quoted and not is_system_header(name.lower()):
            own = self.in_any_case(beside(importer, name))
            files = [own] if own else self._files_called_in_any_case(name)
        files = [file for file in files if file != importer]
        real = [file for file in files if not self.is_double(importer, file, name)]
        if real or not is_quoted:
            return real
        # With no real file, a test's own helper may be meant, but not a double of an outside one.
        return [file for file in files if not _is_among_doubles(file)]

    def distinct(self, files: list[str]) -> list[str]:
        """One path for each file, as symlinks may give it several."""
        return list({self._codebase.real_path(file): file for file in files}.values())

    def is_double(self, importer: str, file: str, name: str) -> bool:
        """Whether a name leads to a file only from a folder of tests, and the importer is none."""
        if name.startswith("."):
            return False
        in_searched_folder = file[: -len(name)] + name.rpartition("/")[2]
        return self._codebase.is_test(in_searched_folder) and not self._codebase.is_test(importer)

    def could_be_meant(self, importer: str, name: str, file: str) -> bool:
        """Whether `<name>` is likely to be this file, and not a namesake on the system."""
        folder = folder_to_search(file, name)
        if is_system_header(name):
            # Even a folder called `include` often holds stand-ins, for one platform alone.
            is_the_importers = posixpath.dirname(folder) in folders_above(importer)
            return "/" in name and _is_public(folder) and is_the_importers
        if "/" in name or _is_public(folder) or folder in folders_above(importer):
            return True
        return importer.endswith(".ino") and _heads_a_library(name, file)

    def may_be_bundled(self, importer: str, name: str) -> bool:
        """Whether only the build knows if `<kiln.h>` is the system's or `libs/kiln/kiln.h`."""
        if not self.may_have(name):
            return False
        files = self.namesakes(importer, name, is_quoted=False)
        return any(_heads_a_library(name, file) for file in files)

    def places_for_missing(self, importer: str, name: str, searched: Sequence[str]) -> list[str]:
        """Where a header would be whose folder the project has, below a searched or public one."""
        folder, _, _ = name.rpartition("/")
        if not folder or name.startswith(SYSTEM_FOLDERS) or self.is_generated(name):
            return []
        places = []
        for own in self._source_folders.get(posixpath.basename(folder), ()):
            base = folder_to_search(own, folder)
            if f"/{own}".endswith(f"/{folder}") and (base in searched or _is_public(base)):
                places.append(joined(base, name))
        return [place for place in places if not self.is_double(importer, place, name)]

    def has_template(self, path: str) -> bool:
        """Whether a file such as `config.h.in` stands where a header would."""
        return any(self._codebase.tree.has(path + ending) for ending in _TEMPLATE_ENDINGS)

    def is_generated(self, name: str) -> bool:
        """Whether the build is likely to write a header of this name."""
        file_name = posixpath.basename(name).lower()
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


def _is_public(folder: str) -> bool:
    return posixpath.basename(folder).lower() in _PUBLIC_FOLDERS


def _is_among_doubles(file: str) -> bool:
    folder = posixpath.dirname(file).lower()
    return any(word in folder for word in _FOLDERS_OF_DOUBLES)


def _heads_a_library(name: str, file: str) -> bool:
    """Whether a header is named after its folder, as `libs/kiln/kiln.h` is."""
    folder = posixpath.dirname(file).removesuffix("/src")
    stem = name.partition(".")[0].lower()
    is_named_so = posixpath.basename(folder).lower() in (stem, f"lib{stem}")
    return is_named_so and not is_system_header(name)
