"""Finding a Python module by its absolute name, along one search path."""

import sys
from collections.abc import Iterator
from functools import cached_property

from archline.checker.languages.api import Target
from archline.checker.languages.python.layout import Layout, SearchPath, inside, is_below
from archline.checker.languages.python.manifests import Root
from archline.checker.languages.python.statements import Members, PythonCodebase

# With those that some supported Python has and another has not, so that all give one answer.
_STANDARD = sys.stdlib_module_names | set(
    "aifc annotationlib asynchat asyncore audioop cgi cgitb chunk compression crypt distutils "
    "imghdr imp lib2to3 mailcap msilib nis nntplib ossaudiodev pipes smtpd sndhdr spwd sunau "
    "telnetlib uu xdrlib".split()
)
# These are loaded before any folder is searched, so no file can stand in for them.
_PRELOADED = {"__main__", "abc", "builtins", "codecs", "io", "os", "site", "stat", "sys", "time"}


class _Module:
    """What an absolute name stands for."""

    def __init__(self, target: Target | None, folders: list[str]) -> None:
        self.target = target  # None for a namespace package of this repository, which has no file
        self.folders = folders  # where its submodules are
        self.members: dict[str, Target | None] = {}  # those that have been looked up


class Finder:
    def __init__(self, codebase: PythonCodebase, layout: Layout, search: SearchPath) -> None:
        self._codebase = codebase
        self._layout = layout
        self._search = search
        self._modules: dict[str, _Module] = {}
        self._mapped_packages = {root.package for root in search.roots}

    def targets(self, name: str, members: Members) -> list[Target]:
        """Where `from name import members` leads, or `import name` if there are none."""
        module = self._modules.get(name) or self._module(name)
        if not (module.folders and members):
            return [module.target] if module.target else []
        targets = []
        for member in members:
            if member not in module.members:
                module.members[member] = self._member(module, name, member)
            target = module.members[member]
            if target and target not in targets:
                targets.append(target)
        return targets

    def package_name(self, folder: str) -> list[str]:
        """The parts of a folder's dotted name, if a source root holds it."""
        for root in self._source_roots:
            if folder == root.folder or is_below(folder, root.folder):
                parts = root.package.split(".") + folder.removeprefix(root.folder).split("/")
                return [part for part in parts if part]
        return []

    @cached_property
    def _source_roots(self) -> list[Root]:
        """Those on this search path, the deepest first."""
        roots = self._layout.source_roots.intersection(self._search.roots)
        return sorted(roots, key=lambda root: (-len(root.folder), root.package, root.folder))

    def _member(self, package: _Module, name: str, member: str) -> Target | None:
        """Where `from name import member` leads: to a submodule, or else to the package."""
        dotted = f"{name}.{member}"
        has_file = package.target is not None and package.target.kind == "file"
        if has_file and dotted not in self._mapped_packages and not self._holds(package, member):
            return package.target
        target = self._module(dotted).target
        if target and target.kind == "external":
            return Target("external", name)
        return target

    def _holds(self, package: _Module, member: str) -> bool:
        return any(self._layout.has(folder, member) for folder in package.folders)

    def _module(self, name: str) -> _Module:
        if name not in self._modules:
            self._modules[name] = self._find(name)
        return self._modules[name]

    def _find(self, name: str) -> _Module:
        found = None
        folders: list[str] = []
        is_in_regular_package = False
        for root, rest in self._candidates(name):
            file, folder = self._layout.look_up(root.folder, rest)
            found = found or file
            if folder is not None:
                folders.append(folder)
            outermost = self._outermost_file(root, rest)
            if outermost:
                is_in_regular_package = True
                # The first regular package of a name hides the others, unless it asks for them.
                if not self._is_open_package(outermost):
                    break
        if found:
            return _Module(Target("file", found), folders)
        if not (is_in_regular_package or self._is_own_namespace(name)):
            return _Module(Target("external", name), folders)
        if folders:
            return _Module(None, folders)
        return _Module(Target("unresolved", name), [])

    def _candidates(self, name: str) -> Iterator[tuple[Root, str]]:
        """Each root that may hold `name`, with the part of the name that lies below it."""
        top, _, _ = name.partition(".")
        for root in self._search.roots:
            if not root.package:
                if self._offers(root.folder, top):
                    yield root, name
            elif name == root.package:
                yield root, ""
            elif name.startswith(f"{root.package}."):
                yield root, name.removeprefix(f"{root.package}.")

    def _offers(self, folder: str, top: str) -> bool:
        """Whether a top-level name is found in a folder of the search path."""
        if top in _STANDARD:
            return top in self._layout.modules[folder] and self._may_hide_standard(folder, top)
        return self._layout.has(folder, top)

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
        if len(self._search.roots) < 2 or "__init__" not in file:
            return False
        return "open package" in self._codebase.parsed(file).declarations

    def _may_hide_standard(self, folder: str, top: str) -> bool:
        """Whether a module in `folder` wins over its namesake in the standard library."""
        if top in _PRELOADED:
            return False
        if folder not in self._search.guessed:
            return folder in self._search.own
        # Scripts do hide it from each other. Modules of a namespace package do not.
        if any(is_below(folder, root.folder) for root in self._source_roots):
            return False
        return not self._is_used_as_package(folder)

    def _is_used_as_package(self, folder: str) -> bool:
        """Whether a file in the folder has a relative import, or one that names the folder."""
        _, _, folder_name = folder.rpartition("/")
        for file in self._layout.files_in(folder):
            for written in self._codebase.parsed(file).imports:
                if written.name.startswith(".") or folder_name in written.name.split("."):
                    return True
        return False

    def _is_own_namespace(self, name: str) -> bool:
        """Whether a folder with no `__init__` is the package meant, and not just its namesake.

        `alembic/env.py` imports the installed alembic, and `google/api/` does not hold all of
        `google`. So the folder must hold modules, and be in a source root or be imported from.
        """
        for root, rest in self._candidates(name):
            folder, package = self._deepest_folder(root, rest)
            if not package or not self._layout.files_in(folder):
                continue
            if root in self._source_roots:
                return True
            for module in self._layout.modules[folder]:
                if f"{package}.{module}" in self._imported_names:
                    return True
        return False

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
                for member in written.detail:
                    names.add(f"{written.name}.{member}")
        return names
