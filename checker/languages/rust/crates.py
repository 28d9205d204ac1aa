"""Each Rust crate's tree of modules, as its `mod` items build it."""

import posixpath

from archline.checker.files.paths import beside, folders_above, joined
from archline.checker.languages.api import Codebase
from archline.checker.languages.rust.cargo import NO_PACKAGE, Cargo, Package
from archline.checker.languages.rust.items import PACKAGE_FOLDER, Item, Usage
from archline.checker.languages.rust.modules import Macro, Module
from archline.checker.languages.support.manifests import read_manifest

_ROOT_FILES = ("lib.rs", "main.rs")
_MOST_MOUNTS = 64  # of one file in one crate. Files that each mount the next twice would never end.


class Crates:
    def __init__(self, codebase: Codebase[Usage, Item]) -> None:
        self._codebase = codebase
        self.roots: dict[str, Module] = {}  # by file
        # By file and scope. A file may be part of several crates.
        self.modules_at: dict[tuple[str, int], list[Module]] = {}
        self.globs: list[tuple[Module, Item]] = []  # each with where it is written
        # By crate, file, and whether it is there for tests; then by the scope that mounts it.
        self._mounts: dict[tuple[Module, str, bool], dict[Module, Module]] = {}
        self._unread: list[Module] = []
        cargo = Cargo(codebase)
        self.library_names = set(cargo.library_names)
        packages = cargo.packages()
        for package in packages.values():
            for file in package.roots:
                if file not in self.roots and codebase.tree.has(file):
                    self.roots[file] = Module(file, posixpath.dirname(file), package, parent=None)
                    self._load_tree(self.roots[file])
        for file in sorted(codebase.paths, key=_parents_first):
            if (file, 0) not in self.modules_at:
                self._place_by_path(file, _package_of(file, packages))

    def root_at(self, file: str) -> Module | None:
        """The crate that starts at a file, or the submodule that would hold it."""
        if file not in self.roots:
            submodule = self._codebase.submodule_holding(file)
            if submodule is None:
                return None
            self.roots[file] = _unseen_module(submodule)
        return self.roots[file]

    def place_of(self, parent: Module, name: str, path_attribute: str) -> str:
        """Where `mod name;` looks: at the file of its `path`, or at a stem."""
        if path_attribute:
            return joined(parent.path_base, path_attribute)
        return joined(parent.folder, name)

    def file_of(self, parent: Module, name: str, path_attribute: str) -> str | None:
        """The file that `mod name;` reads, or the submodule that would hold it."""
        place = self.place_of(parent, name, path_attribute)
        candidates = [place] if path_attribute else [f"{place}.rs", f"{place}/mod.rs"]
        for file in candidates:
            if self._codebase.tree.has(file):
                return file
        return self._codebase.submodule_holding(place)

    def _place_by_path(self, file: str, package: Package) -> None:
        """Place a file that no visible `mod` reaches where its path suggests."""
        folder, name = posixpath.split(file)
        if name in _ROOT_FILES:
            if name == "lib.rs":
                crate = posixpath.basename(folder.removesuffix("/src"))
                self.library_names.add(crate.replace("-", "_"))
            self._load_tree(Module(file, folder, package, parent=None))
            return
        if name != "mod.rs":
            folder = file.removesuffix(".rs")
        parent_folder, module_name = posixpath.split(folder)
        parent = self._module_of_folder(parent_folder)
        module = Module(file, folder, package, parent)
        if parent:
            module.position = len(self._codebase.declarations(parent.file))
            parent.names.strays.setdefault(module_name, module)
        self._load_tree(module)

    def _module_of_folder(self, folder: str) -> Module | None:
        """The module whose submodules would be in a folder."""
        inside = [joined(folder, name) for name in ("mod.rs", *_ROOT_FILES)]
        for file in [f"{folder}.rs", *inside]:
            if (file, 0) in self.modules_at:
                return self.modules_at[file, 0][0]
        return None

    def _load_tree(self, first: Module) -> None:
        """Read a module's file, and those of all the modules below it."""
        self._unread.append(first)
        while self._unread:
            self._load_file(self._unread.pop())

    def _load_file(self, top: Module) -> None:
        if not top.file.endswith(".rs"):
            self._pass_over(top)
            return
        scopes = [top]
        for position, item in enumerate(self._codebase.declarations(top.file)):
            module = scopes[item.scope]
            if item.visibility == "public" and item.kind != "glob":
                module.names.public.add(item.name)
                if item.kind in ("mod", "inline mod"):
                    module.names.public_modules.add(item.name)
            if item.is_stand_in and item.name in module.package.crates:
                module.names.stand_ins.add(item.name)
                module.root.has_stand_ins = True
            if item.kind in ("inline mod", "block"):
                scopes.append(_add_inner_scope(module, item, position))
            elif item.kind == "mod":
                self._add_file_module(module, item, position)
            elif item.kind == "include":
                self._add_included_file(module, item, position)
            elif item.kind == "macro":
                _add_macro(module, item, position)
            elif item.kind == "type":
                module.names.types.add(item.name)
            elif item.kind == "glob":
                self.globs.append((module, item))
            else:
                module.names.imports.setdefault(item.name, []).append((module, item))
                if item.mark == "macro_use":
                    module.root.macro_crates.append(item.target)
        for file in {top.file, self._codebase.real_path(top.file)}:
            for number, module in enumerate(scopes):
                self.modules_at.setdefault((file, number), []).append(module)

    def _pass_over(self, module: Module) -> None:
        """Report a file that is Rust under another suffix, if it may name any item."""
        module.names.has_unseen = True
        if module.is_test or self._codebase.is_test(module.root.file):
            return
        data = read_manifest(self._codebase, module.file, bytes) or b""
        if b"::" in data:
            line = data.count(b"\n", 0, data.index(b"::")) + 1
            cause = "it is compiled as Rust, but is read only if its name ends in .rs"
            self._codebase.report_unreadable(module.file, line, cause)

    def _add_file_module(self, parent: Module, item: Item, position: int) -> None:
        file = self.file_of(parent, item.name, item.target)
        if file is None:
            return
        mounts = self._mounts_of(file, parent, item)
        if self._codebase.submodule_holding(file):
            mounts.setdefault(parent, _unseen_module(file))
        if self._needs_a_mount(file, parent, mounts):
            folder = posixpath.dirname(file) if item.target else joined(parent.folder, item.name)
            mounts[parent] = _child_of(parent, file, folder, item, position)
            self._unread.append(mounts[parent])
        if item.visibility != "test":
            child = mounts.get(parent) or next(iter(mounts.values()))
            parent.names.modules.setdefault(item.name, []).append(child)

    def _mounts_of(self, file: str, parent: Module, item: Item) -> dict[Module, Module]:
        is_test = parent.is_test or item.visibility == "test"
        return self._mounts.setdefault((parent.root, file, is_test), {})

    def _needs_a_mount(self, file: str, parent: Module, mounts: dict[Module, Module]) -> bool:
        """Whether a file is to be read below `parent`, where its `super` has another meaning."""
        if not mounts:
            return True
        if parent in mounts or any(map(parent.is_within, mounts.values())):
            return False
        if len(mounts) < _MOST_MOUNTS:
            return True
        if not parent.is_test:
            cause = f"it is part of more than the limit of {_MOST_MOUNTS} modules of one crate"
            self._codebase.report_unreadable(file, 1, cause)
        return False

    def _add_included_file(self, includer: Module, item: Item, position: int) -> None:
        file = included_path(includer, item.target)
        if not self._codebase.tree.has(file) or self._codebase.submodule_holding(file):
            includer.names.has_unseen |= item.visibility != "test"
            return
        mounts = self._mounts_of(file, includer, item)
        if not self._needs_a_mount(file, includer, mounts):
            includer.names.has_unseen = True  # its names have gone to another module
            return
        part = _child_of(includer, file, posixpath.dirname(file), item, position)
        if item.visibility != "test":
            part.names = includer.names
            part.named = includer.named
            part.outer = includer.outer
        mounts[includer] = part
        self._unread.append(part)


def included_path(includer: Module, written: str) -> str:
    if written.startswith(PACKAGE_FOLDER):
        return joined(includer.package.folder, written.removeprefix(PACKAGE_FOLDER))
    return beside(includer.file, written)


def _unseen_module(submodule: str) -> Module:
    module = Module(submodule, submodule, NO_PACKAGE, parent=None)
    module.names.has_unseen = True
    return module


def _child_of(parent: Module, file: str, folder: str, item: Item, position: int) -> Module:
    child = Module(file, folder, parent.package, parent)
    child.position = position
    child.shares_macros = item.mark == "macro_use"
    if item.visibility == "test":
        child.is_test = True
    return child


def _add_inner_scope(parent: Module, item: Item, position: int) -> Module:
    if item.kind == "block":
        block = _child_of(parent, parent.file, parent.folder, item, position)
        block.path_base = parent.path_base
        block.named = parent.named
        block.outer = parent
        return block
    if item.target:
        folder = joined(parent.path_base, item.target)
    else:
        folder = joined(parent.folder, item.name)
    child = _child_of(parent, parent.file, folder, item, position)
    child.path_base = folder
    if item.visibility != "test":
        parent.names.modules.setdefault(item.name, []).append(child)
    return child


def _add_macro(module: Module, item: Item, position: int) -> None:
    if item.mark == "macro_use":  # the module's own `#![macro_use]`
        module.shares_macros = True
        return
    file = module.file
    if item.mark == "macro_export" and not module.is_test:
        module.root.exported_macros.setdefault(item.name, []).append(file)
    module.names.macros.setdefault(item.name, []).append(Macro(position, file))
    while module.shares_macros and module.parent and not module.is_test:
        module.parent.names.macros.setdefault(item.name, []).append(Macro(module.position, file))
        module = module.parent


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
    return NO_PACKAGE
