"""Where a Python import leads."""

from archline.checker.languages.api import Target
from archline.checker.languages.python.finder import Finder
from archline.checker.languages.python.layout import Layout, SearchPath, folder_of
from archline.checker.languages.python.statements import PythonCodebase, PythonImport


class Resolver:
    def __init__(self, codebase: PythonCodebase) -> None:
        self._codebase = codebase
        self._layout = Layout(codebase)
        # The row "hook with reconcile, Django" asks for a finder at every import.
        self._finder_by_file: dict[str, Finder] = {}
        self._finder_by_folder: dict[str, Finder] = {}
        self._finder_by_search_path: dict[SearchPath, Finder] = {}

    def resolve(self, path: str, written: PythonImport) -> list[Target]:
        finder = self._finder_by_file.get(path) or self._finder_for(path)
        name = written.name
        if name[0] == ".":
            return self._relative(finder, folder_of(path), written)
        targets = finder.targets(name, written.detail)
        if "." not in name and targets and targets[0].name == path and "__init__" not in path:
            return [Target("external", name)]  # `import redis` in a script called redis.py
        return targets

    def _finder_for(self, path: str) -> Finder:
        folder = folder_of(path)
        if folder not in self._finder_by_folder:
            search = self._layout.search_path(path)
            if search not in self._finder_by_search_path:
                self._finder_by_search_path[search] = Finder(self._codebase, self._layout, search)
            self._finder_by_folder[folder] = self._finder_by_search_path[search]
        finder = self._finder_by_folder[folder]
        self._finder_by_file[path] = finder
        return finder

    def _relative(self, finder: Finder, folder: str, written: PythonImport) -> list[Target]:
        rest = written.name.lstrip(".")
        levels_up = len(written.name) - len(rest) - 1

        # A package's name need not follow its folders, and a namespace may span several.
        package = finder.package_name(folder)
        if levels_up < len(package):
            parts = package[: len(package) - levels_up]
            if rest:
                parts.append(rest)
            targets = finder.targets(".".join(parts), written.detail)
            if all(target.kind == "file" for target in targets):
                return targets

        for _ in range(levels_up):
            if not folder:
                return [Target("unresolved", written.name)]
            folder = folder_of(folder)
        return self._below(folder, rest, written)

    def _below(self, base: str, dotted: str, written: PythonImport) -> list[Target]:
        """Where a relative import leads, whose dots have led to the folder `base`."""
        file, folder = self._layout.look_up(base, dotted)
        if not file and folder is None:
            return [Target("unresolved", written.name)]
        if file and (folder is None or not written.detail):
            return [Target("file", file)]
        assert folder is not None

        targets = []
        for member in written.detail:
            submodule, subfolder = self._layout.look_up(folder, member)
            if submodule:
                target = Target("file", submodule)
            elif subfolder is not None:
                continue  # a namespace package has no file
            elif file:
                target = Target("file", file)
            elif dotted:
                target = Target("unresolved", f"{written.name}.{member}")
            else:
                target = Target("unresolved", written.name + member)
            if target not in targets:
                targets.append(target)
        return targets
