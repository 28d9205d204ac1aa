"""A Rust module, or another scope, with the names that it holds."""

import posixpath
from typing import NamedTuple

from archline.checker.languages.rust.cargo import Package
from archline.checker.languages.rust.items import Item


class Glob(NamedTuple):
    """A `use source::*`."""

    source: "Module"
    is_public: bool


class Macro(NamedTuple):
    """A `macro_rules!` that can be called by its bare name."""

    position: int  # among a module's items: only those after it see the macro
    file: str


class Names:
    """What a scope declares. A file shares these with the one that includes it."""

    def __init__(self) -> None:
        # A name stands for several things where `cfg` chooses between them.
        self.modules: dict[str, list[Module]] = {}
        self.imports: dict[str, list[tuple[Module, Item]]] = {}  # each with where it is written
        self.macros: dict[str, list[Macro]] = {}
        self.strays: dict[str, Module] = {}  # files in its folder that no visible `mod` reaches
        self.stand_ins: set[str] = set()  # see `Item`
        self.types: set[str] = set()
        self.public: set[str] = set()
        self.public_modules: set[str] = set()
        self.globs: list[Glob] = []
        self.has_unseen = False  # it takes names from something that cannot be read


class Module:
    """A module, a block that declares names, or a file that `include!` puts into either."""

    def __init__(self, file: str, folder: str, package: Package, parent: "Module | None") -> None:
        self.file = file
        self.folder = folder  # where the files of its submodules are
        self.path_base = posixpath.dirname(file)  # where a `path` attribute starts
        self.package = package
        self.parent = parent  # the scope that declares it
        self.root: Module = parent.root if parent else self
        self.named = self  # what `self` means in it
        self.outer: Module | None = None  # for a block, the scope whose names it sees too
        self.is_test: bool = parent is not None and parent.is_test
        self.position = 0  # among its parent's items
        self.shares_macros = False  # with what follows it in its parent
        self.names = Names()
        # Of a crate's root alone.
        self.exported_macros: dict[str, list[str]] = {}  # the files that define each
        self.has_stand_ins = False  # for any of its dependencies
        self.macro_crates: list[str] = []  # those of each `#[macro_use] extern crate`

    def above(self) -> "Module | None":
        """What `super` means in it."""
        parent = self.named.parent
        return parent.named if parent else None

    def is_within(self, other: "Module") -> bool:
        module: Module | None = self
        while module and module.names is not other.names:
            module = module.parent
        return module is not None
