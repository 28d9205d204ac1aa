"""Finding a Python module by its absolute name, along one search path."""

from collections.abc import Iterator
from posixpath import splitext

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import Target
from archline.checker.languages.python.folders import inside
from archline.checker.languages.python.layout import Layout
from archline.checker.languages.python.manifests import Root
from archline.checker.languages.python.precedence import Precedence
from archline.checker.languages.python.search_paths import SearchPath
from archline.checker.languages.python.statements import Members, PythonCodebase


class _Module:
    """What an absolute name stands for."""

    def __init__(self, target: Target | None, folders: list[str]) -> None:
        self.target = target  # None for a namespace package of this repository, which has no file
        self.folders = folders  # where its submodules are
        self.members: dict[str, Target | None] = {}  # those that have been looked up


class Finder:
    def __init__(
        self,
        codebase: PythonCodebase,
        layout: Layout,
        search: SearchPath,
        *,
        shuns_tests: bool,
        script: str,
    ) -> None:
        self._codebase = codebase
        self._layout = layout
        self._search = search
        self._precedence = Precedence(
            codebase, layout, search, shuns_tests=shuns_tests, script=script
        )
        self._modules: dict[str, _Module] = {}
        self._mapped_packages = {root.package for root in search.roots}
        self._mapped_parents = {package.rpartition(".")[0] for package in self._mapped_packages}

    def targets(self, name: str, members: Members) -> list[Target]:
        """Where `from name import members` leads, or `import name` if there are none."""
        module = self._modules.get(name) or self._module(name)
        if not (members and (module.folders or self._holds_a_mapped_package(name))):
            return [module.target] if module.target else []
        targets = []
        for member in members:
            if member not in module.members:
                module.members[member] = self._member(module, name, member)
            target = module.members[member]
            if target and target not in targets:
                targets.append(target)
        return targets

    def place_of(self, name: str) -> str | None:
        """The path of a module of the repository, less its suffix, or the folder of a package."""
        module = self._module(name)
        if module.folders:
            return module.folders[0]
        if module.target and module.target.kind == "file":
            return splitext(module.target.name)[0]
        return (module.target and module.target.expected_at) or None

    def package_name(self, folder: str) -> list[str]:
        return self._layout.package_name(folder)

    def _member(self, package: _Module, name: str, member: str) -> Target | None:
        """Where `from name import member` leads: to a submodule, or else to the package."""
        dotted = f"{name}.{member}"
        has_file = package.target is not None and package.target.kind == "file"
        if has_file and not self._is_mapped(dotted) and not self._holds(package, member):
            return package.target
        target = self._module(dotted).target
        if target and target.kind == "external":
            return Target("external", name)
        return target

    def _is_mapped(self, package: str) -> bool:
        """Whether a manifest gives that name to a folder."""
        return package in self._mapped_packages or package in self._search.others.packages

    def _holds_a_mapped_package(self, name: str) -> bool:
        return name in self._mapped_parents or name in self._search.others.parents_of_packages

    def _holds(self, package: _Module, member: str) -> bool:
        return any(self._layout.has(folder, member) for folder in package.folders)

    def _module(self, name: str) -> _Module:
        if name not in self._modules:
            self._modules[name] = self._find(name)
        return self._modules[name]

    def _find(self, name: str) -> _Module:
        found = None
        folders: list[str] = []
        expected_at = ""  # once a regular package is found to hold it
        for root, rest in self._candidates(name):
            file, folder = self._layout.look_up(root.folder, rest)
            found = found or file
            if folder is not None:
                folders.append(folder)
            outermost = self._outermost_file(root, rest)
            if outermost:
                expected_at = expected_at or _path_of(root, rest)
                # The first regular package of a name hides the others, unless it asks for them.
                if not self._is_open_package(outermost):
                    break
        if found:
            return _Module(Target("file", found), folders)
        if expected_at and self._has_a_longer_name(name):
            return _Module(Target("external", name), folders)
        expected_at = expected_at or self._place_in_own_namespace(name)
        if not expected_at:
            return _Module(self._off_the_path(name), folders)
        if folders:
            return _Module(None, folders)
        return _Module(Target("unresolved", name, expected_at), [])

    def _has_a_longer_name(self, name: str) -> bool:
        """Whether the package that `name` was sought in is known as a member of a namespace.

        `import poetry.factory` in `src/mill/poetry/` does not mean `mill.poetry`.
        """
        root, _ = next(self._candidates(name))
        namespace = self._layout.package_name(root.folder)
        if root.package or not namespace:
            return False
        top, _, _ = name.partition(".")
        longer = ".".join([*namespace, top])
        return longer in self._imported_names or self._is_imported_from(
            inside(root.folder, top), longer
        )

    def _off_the_path(self, name: str) -> Target:
        """Where a name leads that no root has."""
        top, _, _ = name.partition(".")
        layout = self._layout
        folder = self._search.folder
        is_package = top in layout.package_names
        may_be_own = is_package or layout.has_submodules or len(layout.projects) > 1
        if not may_be_own or self._precedence.is_installed(top):
            return Target("external", name)
        if layout.has_submodules:
            submodule = layout.dependencies.submodule_for(folder, top)
            if submodule:
                return Target("file", submodule)
        if self._precedence.roots_for(top):
            return Target("external", name)  # another part of a shared namespace
        if is_package or layout.dependencies.is_own(folder, top):
            return Target("unresolved", name)
        return Target("external", name)

    def _candidates(self, name: str) -> Iterator[tuple[Root, str]]:
        """Each root that may hold `name`, with the part of the name that lies below it."""
        top, _, _ = name.partition(".")
        for root in self._precedence.roots_for(top):
            if not root.package:
                yield root, name
            elif name == root.package:
                yield root, ""
            elif name.startswith(f"{root.package}."):
                yield root, name.removeprefix(f"{root.package}.")

    def _outermost_file(self, root: Root, rest: str) -> str | None:
        """The file of the first regular package or module on the way to `rest`."""
        folder = root.folder
        if root.package and folder in self._layout.packages:
            return self._layout.packages[folder]
        for part in rest.split("."):
            file, below = self._layout.look_up(folder, part)
            if file or below is None:
                return file
            folder = below
        return None

    def _is_open_package(self, file: str) -> bool:
        # Reading the file is worth it only where another root could add to the package.
        if not self._search.has_several_roots or "__init__" not in file:
            return False
        return "open package" in self._codebase.declarations(file)

    def _place_in_own_namespace(self, name: str) -> str:
        """Where a module would be in a folder with no `__init__`, or "" if that is a namesake.

        `alembic/env.py` imports the installed alembic, and `google/api/` does not hold all of
        `google`. So the folder must hold modules, and be in a source root, be imported from, or
        have a project's name.
        """
        for root, rest in self._candidates(name):
            folder, package = self._deepest_folder(root, rest)
            if not package or not self._layout.files_in(folder):
                continue
            is_in_sources = root in self._layout.source_roots
            if (
                is_in_sources
                or self._is_imported_from(folder, package)
                or self._is_project(package)
            ):
                return _path_of(root, rest) or "."
        return ""

    def _is_imported_from(self, folder: str, package: str) -> bool:
        modules = self._layout.modules.get(folder, ())
        return any(f"{package}.{module}" in self._imported_names for module in modules)

    def _is_project(self, package: str) -> bool:
        if not self._layout.manifests:
            return False
        return self._layout.dependencies.is_own(self._search.folder, package)

    def _deepest_folder(self, root: Root, rest: str) -> tuple[str, str]:
        """The last folder that exists on the way to `rest`, and its name as a package."""
        folder = root.folder
        parts = [root.package] if root.package else []
        for part in rest.split("."):
            if inside(folder, part) not in self._layout.modules:
                break
            folder = inside(folder, part)
            parts.append(part)
        return folder, ".".join(parts)

    @cached_property
    def _imported_names(self) -> set[str]:
        """Every name that any file imports, also with each of its members."""
        names = set()
        for path in self._codebase.paths:
            for written in self._codebase.parsed(path).imports:
                names.add(written.name)
                if isinstance(written.detail, list):
                    names.update(f"{written.name}.{member}" for member in written.detail)
        return names


def _path_of(root: Root, rest: str) -> str:
    """The path of a module below a root, without a suffix."""
    return inside(root.folder, rest.replace(".", "/"))
