"""Finding the file that a path or a search path leads to, and the manifest that a file is under."""

from collections.abc import Iterable
from posixpath import dirname

from archline.checker.files.paths import folders_above, is_outside, joined, starting_with
from archline.checker.languages.api import AnyCodebase, Target

# In characters. No file has a longer one, and listing the folders above it would take long.
LONGEST_PATH = 4096


def file_at(codebase: AnyCodebase, path: str) -> Target | None:
    """The file at a normalised path, or the submodule in which it would lie."""
    if codebase.tree.has(path):
        return Target("file", path)
    submodule = codebase.submodule_holding(path)
    if submodule:
        return Target("file", submodule)
    return None


def first_file(codebase: AnyCodebase, paths: Iterable[str]) -> Target | None:
    """The first of the paths that is a file. Failing that, the first that lies in a submodule."""
    in_submodule = None
    for path in paths:
        if codebase.tree.has(path):
            return Target("file", path)
        in_submodule = in_submodule or file_at(codebase, path)
    return in_submodule


def target_at(codebase: AnyCodebase, path: str, name: str) -> Target:
    """Where an import of `name` leads that can only mean the file at `path`."""
    if is_outside(path):
        return Target("external", name)
    return file_at(codebase, path) or Target("unresolved", name, path)


def has_folder(codebase: AnyCodebase, folder: str) -> bool:
    return not folder or bool(starting_with(codebase.tree.paths, f"{folder}/"))


class Manifests:
    """The manifests whose paths end in one of `endings`, such as "/mix.exs" or ".cabal"."""

    def __init__(self, codebase: AnyCodebase, *endings: str) -> None:
        self.paths = [path for path in codebase.tree.paths if f"/{path}".endswith(endings)]
        self.by_folder: dict[str, list[str]] = {}
        for path in self.paths:
            self.by_folder.setdefault(dirname(path), []).append(path)
        self._nearest: dict[str, str | None] = {}  # by folder

    def folder_above(self, path: str) -> str | None:
        """The nearest folder around a file that has one of them."""
        folder = dirname(path)
        if folder not in self._nearest:
            with_manifest = filter(self.by_folder.__contains__, folders_above(path))
            self._nearest[folder] = next(with_manifest, None)
        return self._nearest[folder]


def under_each(folders: Iterable[str], *paths: str) -> list[str]:
    """Each of the paths in the first folder, then each in the second, as a search path is tried."""
    return [joined(folder, path) for folder in folders for path in paths]
