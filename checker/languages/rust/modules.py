"""Each Rust crate's tree of modules, as its `mod` items build it."""

import posixpath
from typing import NamedTuple

from archline.checker.files.paths import folders_above, joined
from archline.checker.languages.api import Codebase
from archline.checker.languages.rust.cargo import Cargo, Package
from archline.checker.languages.rust.reader import Item, Usage

_NO_PACKAGE = Package(roots=[], crates={}, is_2015=False)
_ROOT_FILES = ("lib.rs", "main.rs")


class Module:
    def __init__(self, file: str, folder: str, package: Package, parent: "Module | None") -> None:
        self.file = file
        self.folder = folder  # where the files of its submodules are
        self.path_base = posixpath.dirname(file)  # where a `path` attribute starts
        self.package = package
        self.parent = parent
        self.root: Module = parent.root if parent else self
        self.is_test: bool = parent is not None and parent.is_test
        # A name stands for several modules where `cfg` chooses between them.
        self.modules: dict[str, list[Module]] = {}
        self.globs: list[Glob] = []
        self.imports: list[Item] = []
        self.names: set[str] = set()  # of its types, and of what it imports
        self.public_names: set[str] = set()
        self.has_unseen_names = False  # it takes `*` from something that is no module here

    def is_within(self, other: "Module") -> bool:
        module: Module | None = self
        while module and module is not other:
            module = module.parent
        return module is other


class Glob(NamedTuple):
    """A `use source::*`."""

    source: Module
    is_public: bool


class Crates:
    def __init__(self, codebase: Codebase[Usage, Item]) -> None:
        self._codebase = codebase
        self.roots: dict[str, Module] = {}  # by file
        # By file and inline scope. A file may be part of several crates.
        self.modules_at: dict[tuple[str, str], list[Module]] = {}
        # By crate, file, and whether it is there for tests.
        self._loaded: dict[tuple[Module, str, bool], Module] = {}
        packages = Cargo(codebase).packages()
        for package in packages.values():
            for file in package.roots:
                if file not in self.roots and codebase.tree.has(file):
                    self.roots[file] = Module(file, posixpath.dirname(file), package, parent=None)
                    self._load_tree(self.roots[file])
        for file in sorted(codebase.paths, key=_parents_first):
            if (file, "") not in self.modules_at:
                self._place_by_path(file, _package_of(file, packages))

    def file_of(self, parent: Module, name: str, path_attribute: str) -> str | None:
        """The file that `mod name;` reads."""
        if path_attribute:
            candidates = [joined(parent.path_base, path_attribute)]
        else:
            stem = joined(parent.folder, name)
            candidates = [f"{stem}.rs", f"{stem}/mod.rs"]
        for file in candidates:
            if self._codebase.tree.has(file):
                return file
        return None

    def _place_by_path(self, file: str, package: Package) -> None:
        """Place a file that no visible `mod` reaches where its path suggests."""
        folder, name = posixpath.split(file)
        if name in _ROOT_FILES:
            self._load_tree(Module(file, folder, package, parent=None))
            return
        if name != "mod.rs":
            folder = file.removesuffix(".rs")
        parent_folder, module_name = posixpath.split(folder)
        parent = self._module_of_folder(parent_folder)
        module = Module(file, folder, package, parent)
        if parent:
            parent.modules.setdefault(module_name, [module])
        self._load_tree(module)

    def _module_of_folder(self, folder: str) -> Module | None:
        """The module whose submodules would be in a folder."""
        inside = [joined(folder, name) for name in ("mod.rs", *_ROOT_FILES)]
        for file in [f"{folder}.rs", *inside]:
            if (file, "") in self.modules_at:
                return self.modules_at[file, ""][0]
        return None

    def _load_tree(self, first: Module) -> None:
        """Read a module's file, and those of all the modules below it."""
        waiting = [first]
        while waiting:
            waiting += self._load_file(waiting.pop())

    def _load_file(self, top: Module) -> list[Module]:
        """Fill a module from its file, and return the submodules whose files are still unread."""
        self.modules_at.setdefault((top.file, ""), []).append(top)
        if not top.file.endswith(".rs"):
            return []
        by_scope = {"": top}
        unread = []
        for item in self._codebase.parsed(top.file).declarations:
            module = by_scope[item.scope]
            if item.visibility == "public" and item.kind != "glob":
                module.public_names.add(item.name)
            if item.kind == "inline mod":
                scope = f"{item.scope}::{item.name}".removeprefix("::")
                by_scope[scope] = _add_inline_module(module, item)
                self.modules_at.setdefault((top.file, scope), []).append(by_scope[scope])
            elif item.kind == "mod":
                new = self._add_file_module(module, item)
                if new:
                    unread.append(new)
            else:
                if item.kind != "glob":
                    module.names.add(item.name)
                if item.kind != "type":
                    module.imports.append(item)
        return unread

    def _add_file_module(self, parent: Module, item: Item) -> Module | None:
        """Follow a `mod name;`, and return the module if it is new to the crate."""
        file = self.file_of(parent, item.name, item.target)
        if file is None:
            return None
        key = (parent.root, file, parent.is_test or item.visibility == "test")
        if key in self._loaded:
            _attach(parent, self._loaded[key], item)
            return None
        folder = posixpath.dirname(file) if item.target else joined(parent.folder, item.name)
        child = Module(file, folder, parent.package, parent)
        self._loaded[key] = child
        _attach(parent, child, item)
        return child


def _add_inline_module(parent: Module, item: Item) -> Module:
    if item.target:
        folder = joined(parent.path_base, item.target)
    else:
        folder = joined(parent.folder, item.name)
    child = Module(parent.file, folder, parent.package, parent)
    child.path_base = folder
    _attach(parent, child, item)
    return child


def _attach(parent: Module, child: Module, item: Item) -> None:
    if item.visibility == "test":
        child.is_test = True
    else:
        parent.modules.setdefault(item.name, []).append(child)


def _parents_first(file: str) -> tuple[int, bool]:
    """A sort key that puts a module's file before those of its submodules."""
    name = posixpath.basename(file)
    depth = file.count("/")
    if name == "mod.rs":
        depth -= 1
    return depth, name not in _ROOT_FILES


def _package_of(file: str, packages: dict[str, Package]) -> Package:
    for folder in folders_above(file):
        if folder in packages:
            return packages[folder]
    return _NO_PACKAGE
