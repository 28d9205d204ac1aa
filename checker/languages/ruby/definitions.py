"""Every constant that the repository defines, by its full name."""

from collections.abc import Sequence
from posixpath import dirname
from typing import NamedTuple

from archline.checker.languages.ruby.forms import (
    DEFINITIONS,
    TOP_LEVEL,
    Body,
    Declaration,
    starts_of,
)
from archline.checker.languages.ruby.inflection import squashed
from archline.checker.languages.ruby.layout import Layout, Viewpoint


class Definition(NamedTuple):
    """One place at which a constant is defined or reopened."""

    file: str
    kind: str  # one of `DEFINITIONS`, or "implied" for the `A` of `class A::B`
    body: Body
    position: int  # among the file's declarations
    superclass: str
    mixins: list[str]
    methods: list[str]
    root: str | None  # the folder from which the file's path spells the name
    is_autoloaded: bool  # that folder is an autoloader's, or on the load path

    @property
    def is_original(self) -> bool:
        """Whether it surely makes the constant, and does not just add to one."""
        return self.kind == "value" or bool(self.superclass)


class Definitions:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.in_file: dict[str, dict[str, list[Definition]]] = {}
        self.spellings: dict[str, dict[str, None]] = {}  # the full names of classes, by `squashed`
        self.folders_of: dict[str, set[str]] = {}  # in which a namespace has autoloaded files
        self.own_namespaces: set[str] = set()  # top-level ones, after which some file is named
        self.made_here: set[str] = set()  # the constants that are surely no library's
        # What `.rake` files define, by project and name. Rake loads them all together.
        self.in_tasks: dict[str, dict[str, list[Definition]]] = {}
        self._shared: dict[str, dict[Viewpoint, list[Definition]]] = {}
        self._seen: dict[tuple[Viewpoint, str], list[Definition]] = {}
        self._full_names: dict[str, dict[int, str]] = {}  # by file, and then by position
        # The `A` of a nested `class A::B` is looked up, so the plainer names must be known first.
        self._known: set[str] = set()
        for path in layout.paths:
            for name in self._names_in(path).values():
                self._known.update(starts_of(name))
        for path in layout.paths:
            self.add(path, is_shared=True)

    def add(self, path: str, *, is_shared: bool) -> None:
        layout = self._layout
        declarations = layout.codebase.declarations(path)
        self._full_names[path] = self._names_in(path)
        own = self.in_file[path] = {}
        by_position: dict[int, Definition] = {}
        for position, name in self._full_names[path].items():
            kind, written, _, superclass, body = declarations[position]
            root = layout.root_of(path, name)
            is_autoloaded = root is not None and layout.is_root(root)
            found = Definition(path, kind, body, position, superclass, [], [], root, is_autoloaded)
            by_position[position] = found
            own.setdefault(name, []).append(found)
            if "::" in written:
                implied = Definition(
                    path, "implied", "namespaces", position, "", [], [], None, False
                )
                for start in starts_of(name)[:-1]:
                    own.setdefault(start, [implied])
        for declared in declarations:
            if declared.kind == "mixin" and declared.scope in by_position:
                by_position[declared.scope].mixins.append(declared.name)
            elif declared.kind == "method" and declared.scope in by_position:
                by_position[declared.scope].methods.append(declared.name)
        if is_shared:
            self._share(path)

    def _share(self, path: str) -> None:
        viewpoint = self._layout.viewpoint_of(path)
        own = self.in_file[path]
        if path.endswith(".rake"):
            in_tasks = self.in_tasks.setdefault(viewpoint.project, {})
            for name, definitions in own.items():
                in_tasks.setdefault(name, []).extend(definitions)
        # The model `LabTest` has a test's name, and lies where no test does.
        roots = [each.root for found in own.values() for each in found if each.is_autoloaded]
        if viewpoint.is_test and any(map(self._is_for_production, filter(None, roots))):
            viewpoint = viewpoint._replace(is_test=False)
        elif self._layout.is_run_alone(path):
            return
        for name, definitions in own.items():
            self._shared.setdefault(name, {}).setdefault(viewpoint, []).extend(definitions)
            if definitions[0].kind == "class":
                self.spellings.setdefault(squashed(name), {})[name] = None
            if definitions[0].is_autoloaded or definitions[0].is_original:
                self.made_here.add(name)
            if definitions[0].root is not None:
                self.own_namespaces.add(name.partition("::")[0])
            if definitions[0].is_autoloaded and not viewpoint.is_test:
                self.folders_of.setdefault(name.rpartition("::")[0], set()).add(dirname(path))

    def _is_for_production(self, root: str) -> bool:
        return not self._layout.codebase.is_test(f"{root}/any.rb")

    def seen_from(self, viewpoint: Viewpoint, name: str) -> list[Definition]:
        """The definitions that a file at the viewpoint has without requiring them."""
        by_viewpoint = self._shared.get(name)
        if by_viewpoint is None:
            return []
        if (viewpoint, name) not in self._seen:
            seen = self._seen[viewpoint, name] = []
            for owner, definitions in by_viewpoint.items():
                if self._layout.sees(viewpoint, owner):
                    seen += definitions
        return self._seen[viewpoint, name]

    def nesting(self, path: str, scope: int) -> list[str]:
        """What `Module.nesting` gives in a scope of a file: the innermost first."""
        declarations = self._layout.codebase.declarations(path)
        names = []
        while scope != TOP_LEVEL:
            names.append(self._full_names[path][scope])
            scope = declarations[scope].scope
        return names

    def _names_in(self, path: str) -> dict[int, str]:
        declarations = self._layout.codebase.declarations(path)
        names: dict[int, str] = {}
        for position, declared in enumerate(declarations):
            if declared.kind not in DEFINITIONS:
                continue
            if declared.scope == TOP_LEVEL or declared.name.startswith("::"):
                names[position] = declared.name.lstrip(":")
                continue
            name = f"{names[declared.scope]}::{declared.name}"
            if "::" in declared.name and self._layout.root_of(path, name) is None:
                name = self._looked_up(declared, declarations, names)
            names[position] = name
        return names

    def _looked_up(
        self, declared: Declaration, declarations: Sequence[Declaration], names: dict[int, str]
    ) -> str:
        first = declared.name.partition("::")[0]
        scope = declared.scope
        while scope != TOP_LEVEL:
            if f"{names[scope]}::{first}" in self._known:
                return f"{names[scope]}::{declared.name}"
            scope = declarations[scope].scope
        return declared.name
