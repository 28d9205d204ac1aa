"""Each Rust crate's tree of modules, as its `mod` items build it."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from archline.checker.files.paths import folders_above, joined
from archline.checker.languages.api import Sources
from archline.checker.languages.rust.cargo import Cargo, Package

_NO_PACKAGE = Package([], {}, False)


class Declaration(NamedTuple):
    kind: str  # "mod", "inline", "use", "glob", "extern" or "type"
    scope: str  # the inline modules around it
    name: str
    target: str  # what is used, or a module's `path` attribute
    reach: str  # "pub", "test" or ""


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
        self.globs: list[tuple[Module, bool]] = []  # each with whether it is public
        self.imports: list[Declaration] = []
        self.names: set[str] = set()  # of its types, and of what it imports
        self.public: set[str] = set()
        self.has_unseen_names = False

    def is_within(self, other: "Module") -> bool:
        module: Module | None = self
        while module and module is not other:
            module = module.parent
        return module is other


class Crates:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self.roots: dict[str, Module] = {}
        # By file and inline scope. A file may be part of several crates.
        self.places: dict[tuple[str, str], list[Module]] = {}
        self._loaded: dict[tuple[Module, str, bool], Module] = {}
        packages = Cargo(sources).packages()
        for package in packages.values():
            for file in package.roots:
                if file not in self.roots and sources.tree.has(file):
                    self.roots[file] = Module(file, posixpath.dirname(file), package, None)
                    self._grow(self.roots[file])
        self._adopt_strays(packages)

    def file_of(self, parent: Module, name: str, attribute: str) -> str | None:
        """The file that `mod name;` reads."""
        if attribute:
            candidates = [joined(parent.path_base, attribute)]
        else:
            candidates = [joined(parent.folder, name + end) for end in (".rs", "/mod.rs")]
        return next(filter(self._sources.tree.has, candidates), None)

    def _adopt_strays(self, packages: dict[str, Package]) -> None:
        """Place each file that no visible `mod` reaches where its path suggests."""

        def parents_first(file: str) -> tuple[int, bool]:
            name = posixpath.basename(file)
            return file.count("/") - (name == "mod.rs"), name not in ("lib.rs", "main.rs")

        for file in sorted(self._sources.paths, key=parents_first):
            if (file, "") in self.places:
                continue
            above = folders_above(file)
            package = next((packages[at] for at in above if at in packages), _NO_PACKAGE)
            name = posixpath.basename(file)
            is_root = name in ("lib.rs", "main.rs")
            folder = above[0] if is_root or name == "mod.rs" else file.removesuffix(".rs")
            parent = None if is_root else next(self._owners(posixpath.dirname(folder)), None)
            module = Module(file, folder, package, parent)
            if parent:
                parent.modules.setdefault(posixpath.basename(folder), [module])
            self._grow(module)

    def _owners(self, folder: str) -> Iterator[Module]:
        inside = (joined(folder, name) for name in ("mod.rs", "lib.rs", "main.rs"))
        for file in (f"{folder}.rs", *inside):
            yield from self.places.get((file, ""), ())

    def _grow(self, first: Module) -> None:
        waiting = [first]
        while waiting:
            top = waiting.pop()
            scopes = {"": top}
            self.places.setdefault((top.file, ""), []).append(top)
            is_rust = top.file.endswith(".rs")
            for text in self._sources.facts(top.file).declares if is_rust else ():
                item = Declaration._make(text.split("\0"))
                module = scopes[item.scope]
                if item.reach == "pub" and item.kind != "glob":
                    module.public.add(item.name)
                if item.kind == "inline":
                    scope = f"{item.scope}::{item.name}".removeprefix("::")
                    scopes[scope] = self._inline(module, item)
                    self.places.setdefault((top.file, scope), []).append(scopes[scope])
                elif item.kind == "mod":
                    waiting += self._load(module, item)
                else:
                    if item.kind != "glob":
                        module.names.add(item.name)
                    if item.kind != "type":
                        module.imports.append(item)

    def _inline(self, parent: Module, item: Declaration) -> Module:
        base = parent.path_base if item.target else parent.folder
        child = Module(parent.file, joined(base, item.target or item.name), parent.package, parent)
        child.path_base = child.folder
        self._attach(parent, child, item)
        return child

    def _load(self, parent: Module, item: Declaration) -> list[Module]:
        """The module, if its file is still to be read."""
        if (file := self.file_of(parent, item.name, item.target)) is None:
            return []
        key = parent.root, file, parent.is_test or item.reach == "test"
        is_new = key not in self._loaded
        if is_new:
            folder = posixpath.dirname(file) if item.target else joined(parent.folder, item.name)
            self._loaded[key] = Module(file, folder, parent.package, parent)
        self._attach(parent, self._loaded[key], item)
        return [self._loaded[key]] * is_new

    def _attach(self, parent: Module, child: Module, item: Declaration) -> None:
        if item.reach == "test":
            child.is_test = True
        else:
            parent.modules.setdefault(item.name, []).append(child)
