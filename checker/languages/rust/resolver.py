"""Where a Rust `mod`, `use` or path leads."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from archline.checker.languages.api import Codebase, Target, WrittenImport
from archline.checker.languages.rust.modules import Crates, Glob, Module
from archline.checker.languages.rust.reader import Form, Item, Usage

_BUILT_IN = ("std", "core", "alloc", "proc_macro", "test")


class _End(NamedTuple):
    """How a path ends. A "local" one starts at a type, or at something already imported."""

    kind: Literal["module", "item", "local", "external", "unresolved"]
    modules: list[Module]  # the deepest that it reaches


_LOCAL = _End("local", [])
_EXTERNAL = _End("external", [])
_UNRESOLVED = _End("unresolved", [])


class Resolver:
    def __init__(self, codebase: Codebase[Usage, Item]) -> None:
        self._crates = Crates(codebase)
        self._bind_imports()

    def resolve(self, path: str, written: WrittenImport[Usage]) -> list[Target]:
        usage = written.detail
        found: list[Target] = []
        for module in self._crates.modules_at.get((path, usage.scope), ()):
            if not module.is_test:
                found += self._targets_from(module, usage)
        # In a file that several crates share, a path need only make sense in one of them.
        sound = [target for target in found if target.kind != "unresolved"]
        itself = Target("file", path)
        return [target for target in dict.fromkeys(sound or found) if target != itself]

    def _targets_from(self, module: Module, usage: Usage) -> list[Target]:
        if usage.form == "mod":
            return self._module_files(module, usage) or [Target("unresolved", usage.path)]
        end = self._follow(module, usage.path, usage.form)
        if end.kind == "external" or end.kind == "unresolved":
            return [Target(end.kind, usage.path.removeprefix("::"))]
        return [Target("file", reached.file) for reached in end.modules]

    def _module_files(self, parent: Module, usage: Usage) -> list[Target]:
        files = []
        for path_attribute in usage.module_paths or [""]:
            file = self._crates.file_of(parent, usage.path, path_attribute)
            if file:
                files.append(Target("file", file))
        return files

    def _bind_imports(self) -> None:
        """Give each module the modules that it imports.

        Imports may rest on each other in any order, so this goes on until none is added.
        """
        waiting: list[tuple[Module, Item]] = []
        for modules in self._crates.modules_at.values():
            for module in modules:
                for item in module.imports:
                    waiting.append((module, item))
        while True:
            unbound = []
            for module, item in waiting:
                if not self._bind(module, item):
                    unbound.append((module, item))
            if len(unbound) == len(waiting):
                break
            waiting = unbound
        for module, item in unbound:
            if item.kind == "glob":
                module.has_unseen_names = True

    def _bind(self, module: Module, item: Item) -> bool:
        """Add what an import names to its module, and return whether that is a module."""
        form: Form = "extern crate" if item.kind == "extern crate" else "use"
        end = self._follow(module, item.target, form)
        if end.kind != "module":
            return False
        if item.kind == "glob":
            for source in end.modules:
                module.globs.append(Glob(source, is_public=item.visibility == "public"))
        else:
            known = module.modules.get(item.name, [])
            module.modules[item.name] = list(dict.fromkeys(known + end.modules))
        return True

    def _follow(self, origin: Module, path: str, form: Form) -> _End:
        is_global = path.startswith("::")
        first, *rest = path.removeprefix("::").split("::")
        end = self._start(origin, first, form, is_global)
        for position, name in enumerate(rest, 1):
            if end.kind != "module":
                break
            end = _step(end.modules, name, origin, is_last=position == len(rest))
        return end

    def _start(self, origin: Module, name: str, form: Form, is_global: bool) -> _End:
        """Where the first name of a path leads. A global path has `::` before it."""
        if name == "crate" or (name == "self" and form == "extern crate"):
            return _End("module", [origin.root])
        if name == "self":
            return _End("module", [origin])
        if name == "super":
            return _End("module", [origin.parent]) if origin.parent else _UNRESOLVED
        package = origin.package
        if form == "extern crate":
            return self._crate(origin, name) or _EXTERNAL

        scope = origin
        if package.is_2015 and (is_global or form == "use"):
            scope = origin.root
        if package.is_2015 or not is_global:
            found = _submodules(scope, name, origin)
            if found:
                return _End("module", found)
        # An `extern crate` in the root names the crate for every module.
        for item in origin.root.imports:
            if item.kind == "extern crate" and item.name == name:
                return self._start(origin, item.target, "extern crate", is_global)
        crate = self._crate(origin, name)
        if crate:
            return crate

        if scope is not origin and _may_have(scope, name, origin):
            return _End("item", [scope])
        if form == "path in code" or not _is_module_like(name) or _may_have(origin, name, origin):
            return _LOCAL
        return _UNRESOLVED if package.roots else _EXTERNAL

    def _crate(self, origin: Module, name: str) -> _End | None:
        """Where the name of a dependency or of a built-in crate leads, if it is one."""
        crates = origin.package.crates
        library = crates.get(name)
        if library and library in self._crates.roots:
            return _End("module", [self._crates.roots[library]])
        if library:
            return _UNRESOLVED
        if name in crates or name in _BUILT_IN:
            return _EXTERNAL
        return None


def _step(modules: list[Module], name: str, viewer: Module, *, is_last: bool) -> _End:
    """Where a later name of a path leads from the modules that it has reached."""
    found: list[Module] = []
    for module in modules:
        if name != "super":
            found += _submodules(module, name, viewer)
        elif module.parent:
            found.append(module.parent)
    if found:
        return _End("module", list(dict.fromkeys(found)))
    # A macro can define an item unseen, so only a name that must be a module is missed.
    must_be_module = name == "super" or (not is_last and _is_module_like(name))
    if must_be_module and not any(_may_have(module, name, viewer) for module in modules):
        return _UNRESOLVED
    return _End("item", modules)


def _is_module_like(name: str) -> bool:
    """Whether a name starts in lower case, as a module's does and a type's does not."""
    return name[:1].islower()


def _through_globs(module: Module, viewer: Module) -> Iterator[Module]:
    """The module, and then those whose names it takes with `*`, as far as `viewer` may see."""
    queue = [module]
    seen = {module}
    for current in queue:  # which grows on the way
        yield current
        for glob in current.globs:
            if glob.source not in seen and (glob.is_public or viewer.is_within(current)):
                seen.add(glob.source)
                queue.append(glob.source)


def _submodules(module: Module, name: str, viewer: Module) -> list[Module]:
    """The modules that a name stands for in `module`."""
    for holder in _through_globs(module, viewer):
        if name not in holder.modules:
            continue
        if holder is module or name in holder.public_names or viewer.is_within(holder):
            return holder.modules[name]
    return []


def _may_have(module: Module, name: str, viewer: Module) -> bool:
    """Whether a name may stand for anything but a module in `module`."""
    for holder in _through_globs(module, viewer):
        if name in holder.names or holder.has_unseen_names:
            return True
    return False
