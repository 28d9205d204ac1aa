"""Where a Python import leads."""

from archline.checker.languages.api import Target
from archline.checker.languages.python.finder import Finder
from archline.checker.languages.python.folders import folder_of, inside
from archline.checker.languages.python.layout import Layout
from archline.checker.languages.python.search_paths import SearchPath, SearchPaths
from archline.checker.languages.python.statements import Members, PythonCodebase, PythonImport


class Resolver:
    def __init__(self, codebase: PythonCodebase) -> None:
        self._codebase = codebase
        self._layout = Layout(codebase)
        self._search_paths = SearchPaths(self._layout)
        # The row "hook with reconcile, Django" asks for a finder at every import.
        self._finder_by_file: dict[str, Finder] = {}
        self._search_by_folder: dict[str, SearchPath] = {}
        self._finders: dict[tuple[str, tuple[str, ...], bool, str], Finder] = {}

    def resolve(self, path: str, written: PythonImport) -> list[Target]:
        finder = self._finder_by_file.get(path) or self.finder_for(path)
        name = written.name
        detail = written.detail
        if isinstance(detail, str):
            name = _from_package(path, name, detail)
            detail = []
            if not name:
                return [Target("unresolved", written.name)]
        if name[0] == ".":
            return self._relative(finder, folder_of(path), name, detail)
        targets = finder.targets(name, detail)
        if "." not in name and targets and targets[0].name == path and "__init__" not in path:
            return self._of_own_name(finder, path, name) or targets
        return targets

    def companions(self, path: str) -> list[str]:
        """The `__init__.py` of each package around a module, and the stubs of all those."""
        modules = [path.rpartition(".")[0]]
        folder = path
        while folder:
            folder = folder_of(folder)
            modules.append(inside(folder, "__init__"))
        files = [module + suffix for module in modules for suffix in (".py", ".pyi")]
        return list(filter(self._codebase.tree.has, files))

    def finder_for(self, path: str) -> Finder:
        folder = folder_of(path)
        search = self._search_by_folder.get(folder)
        if not search:
            search = self._search_paths.of(path)
            self._search_by_folder[folder] = search
        shuns_tests = search.has_several_roots and not self._codebase.is_test(path)
        script = ""
        if "script metadata" in self._codebase.declarations(path):
            script = path
        key = (search.folder, search.linted_from, shuns_tests, script)
        if key not in self._finders:
            finder = Finder(
                self._codebase, self._layout, search, shuns_tests=shuns_tests, script=script
            )
            self._finders[key] = finder
        self._finder_by_file[path] = self._finders[key]
        return self._finders[key]

    def _of_own_name(self, finder: Finder, path: str, name: str) -> list[Target]:
        """`import redis` in a script called redis.py, unlike `from shop import cart` in cart.py."""
        if Target("file", path) in finder.targets(name, []):
            return [Target("external", name)]
        return []

    def _relative(self, finder: Finder, folder: str, name: str, members: Members) -> list[Target]:
        rest = name.lstrip(".")
        levels_up = len(name) - len(rest) - 1

        # A package's name need not follow its folders, and a namespace may span several.
        package = self._layout.package_name(folder)
        if levels_up < len(package):
            parts = package[: len(package) - levels_up]
            if rest:
                parts.append(rest)
            targets = finder.targets(".".join(parts), members)
            if all(target.kind == "file" for target in targets):
                return targets

        for _ in range(levels_up):
            if not folder:
                return [Target("unresolved", name)]
            folder = folder_of(folder)
        return self._below(folder, name, members)

    def _below(self, base: str, name: str, members: Members) -> list[Target]:
        """Where a relative import leads, whose dots have led to the folder `base`."""
        dotted = name.lstrip(".")
        file, folder = self._layout.look_up(base, dotted)
        if not file and folder is None:
            return [Target("unresolved", name, inside(base, dotted.replace(".", "/")))]
        if file and (folder is None or not members):
            return [_file(file)]
        assert folder is not None

        targets = []
        for member in members:
            submodule, subfolder = self._layout.look_up(folder, member)
            if submodule:
                target = _file(submodule)
            elif subfolder is not None:
                continue  # a namespace package has no file
            elif file:
                target = _file(file)
            elif dotted:
                target = Target("unresolved", f"{name}.{member}", inside(folder, member))
            else:
                target = Target("unresolved", name + member, inside(folder, member))
            if target not in targets:
                targets.append(target)
        return targets


def _file(path: str) -> Target:
    """Its constructor takes twice as long, in the row "check, Home Assistant, cold"."""
    return tuple.__new__(Target, ("file", path, "", ()))


def _from_package(path: str, name: str, package: str) -> str:
    """A relative name that starts from `package`, as the file's own statement would write it.

    It is "" if the dots lead out of the package.
    """
    start, *parts = package.split(".")
    module, _, _ = path.rpartition("/")[2].rpartition(".")
    is_relative = start in ("__name__", "__package__")
    if not is_relative:
        parts.insert(0, start)
    elif start == "__name__" and module != "__init__":
        parts.insert(0, module)

    rest = name.lstrip(".")
    levels_up = len(name) - len(rest) - 1
    kept = parts[: max(len(parts) - levels_up, 0)]
    dotted = ".".join(filter(None, [*kept, rest]))
    if is_relative:
        return "." * (1 + max(levels_up - len(parts), 0)) + dotted
    return dotted if kept else ""
