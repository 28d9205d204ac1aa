"""Rust: a path leads to the file of the deepest module that it names.

A mention's first member is the inline modules around it. Those of a `mod` go on with its `path`
attributes.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from archline.checker.languages.api import Facts, Link, Mention, Sources
from archline.checker.languages.rust.modules import Crates, Declaration, Module

_BUILT_IN = ("std", "core", "alloc", "proc_macro", "test")


def extract(data: bytes, suffix: str) -> Facts:
    from archline.checker.languages.rust.reader import read

    return read(data)


class _End(NamedTuple):
    """How a path ends. A "local" one starts at a type, or at something already imported."""

    kind: Literal["module", "item", "local", "external", "unresolved"]
    modules: list[Module]


class Resolver:
    def __init__(self, sources: Sources) -> None:
        self._crates = Crates(sources)
        self._bind_imports()

    def resolve(self, path: str, mention: Mention) -> Iterator[Link]:
        scope, *attributes = mention.members
        links: dict[Link, None] = {}
        for module in self._crates.places.get((path, scope), ()):
            if module.is_test:
                continue
            kind = "unresolved"
            if mention.form == "mod":
                files = [self._crates.file_of(module, mention.name, a) for a in attributes or [""]]
            else:
                kind, reached = self._follow(module, mention.name, mention.form)
                files = [end.file for end in reached]
            if any(files):
                links.update({Link("file", file): None for file in files if file})
            elif kind in ("external", "unresolved"):
                name = mention.name.removeprefix("::")
                links[Link("external" if kind == "external" else "unresolved", name)] = None
        # In a file that several crates share, a path need only make sense in one of them.
        sound = [link for link in links if link.kind != "unresolved"]
        return (link for link in sound or links if link != ("file", path))

    def _bind_imports(self) -> None:
        """Imports of modules may rest on each other in any order, so go on until none is added."""
        modules = [module for place in self._crates.places.values() for module in place]
        waiting = [(module, item) for module in modules for item in module.imports]
        while len(left := [pair for pair in waiting if not self._bind(*pair)]) < len(waiting):
            waiting = left
        for module, item in left:
            module.has_unseen_names |= item.kind == "glob"

    def _bind(self, module: Module, item: Declaration) -> bool:
        kind, reached = self._follow(module, item.target, item.kind)
        if kind == "module" and item.kind == "glob":
            module.globs += [(source, item.reach == "pub") for source in reached]
        elif kind == "module":
            known = module.modules.get(item.name, [])
            module.modules[item.name] = list(dict.fromkeys(known + reached))
        return kind == "module"

    def _follow(self, origin: Module, path: str, form: str) -> _End:
        first, *rest = path.split("::")
        if is_global := not first and bool(rest):
            first, *rest = rest
        end = self._start(origin, first, form, is_global)
        for position, name in enumerate(rest, 1):
            if end.kind != "module":
                break
            if name == "super":
                found = [module.parent for module in end.modules if module.parent]
            else:
                found = [inner for at in end.modules for inner in _modules(at, name, origin)]
            if found:
                end = _End("module", list(dict.fromkeys(found)))
                continue
            # A macro can define an item unseen, so only a name that must be a module is missed.
            must_be_module = name == "super" or (position < len(rest) and name[:1].islower())
            if must_be_module and not any(_may_have(at, name, origin) for at in end.modules):
                return _End("unresolved", [])
            return _End("item", end.modules)
        return end

    def _start(self, origin: Module, name: str, form: str, is_global: bool) -> _End:
        root, package = origin.root, origin.package
        if name == "crate" or (name, form) == ("self", "extern"):
            return _End("module", [root])
        if name == "self":
            return _End("module", [origin])
        if name == "super":
            return _End("module", [origin.parent]) if origin.parent else _End("unresolved", [])
        scope = root if package.is_2015 and (is_global or form != "path") else origin
        if form != "extern":
            may_be_local = package.is_2015 or not is_global
            if may_be_local and (found := _modules(scope, name, origin)):
                return _End("module", found)
            # An `extern crate` in the root names the crate for every module.
            for item in root.imports:
                if item.kind == "extern" and item.name == name:
                    return self._start(origin, item.target, "extern", is_global)
        if library := package.crates.get(name):
            crate = self._crates.roots.get(library)
            return _End("module", [crate]) if crate else _End("unresolved", [])
        if name in package.crates or name in _BUILT_IN or form == "extern":
            return _End("external", [])
        if scope is not origin and _may_have(scope, name, origin):
            return _End("item", [scope])
        if form == "path" or not name[:1].islower() or _may_have(origin, name, origin):
            return _End("local", [])
        return _End("unresolved" if package.roots else "external", [])


def _through_globs(module: Module, viewer: Module) -> Iterator[Module]:
    """The module, and then those whose names it takes with `*`."""
    order, seen = [module], {module}
    for current in order:
        yield current
        for source, is_public in current.globs:
            if source not in seen and (is_public or viewer.is_within(current)):
                seen.add(source)
                order.append(source)


def _modules(module: Module, name: str, viewer: Module) -> list[Module]:
    for at in _through_globs(module, viewer):
        if name in at.modules and (at is module or name in at.public or viewer.is_within(at)):
            return at.modules[name]
    return []


def _may_have(module: Module, name: str, viewer: Module) -> bool:
    return any(name in at.names or at.has_unseen_names for at in _through_globs(module, viewer))
