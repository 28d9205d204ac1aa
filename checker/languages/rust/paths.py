"""Following a Rust path, name by name, from the scope in which it is written."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from archline.checker.files.paths import joined
from archline.checker.languages.rust.crates import Crates
from archline.checker.languages.rust.glob_index import GlobIndex
from archline.checker.languages.rust.items import Form, Item
from archline.checker.languages.rust.modules import Glob, Module

BUILT_IN_CRATES = ("std", "core", "alloc", "proc_macro", "test")
_PRIMITIVES = frozenset(
    """bool char str f16 f32 f64 f128 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize""".split()
)
_LONGEST_CHAIN = 64  # of imports that rest on each other, well within Python's recursion limit


class End(NamedTuple):
    """How a path ends. A "local" one starts at a type, or at something already imported."""

    kind: Literal["module", "item", "local", "external", "unresolved"]
    modules: Sequence[Module] = ()  # the deepest that it reaches
    # For "item", its name. For "external", the crate's real name. For "unresolved", where the
    # file would be.
    detail: str = ""
    may_be_elsewhere: bool = False  # `cfg` chooses between these modules and an unseen one


_LOCAL = End("local")


class Paths:
    def __init__(self, crates: Crates, report_unreadable: Callable[[str, int, str], None]) -> None:
        self._crates = crates
        self._report_unreadable = report_unreadable
        self._imported: dict[tuple[Module, Item], End | None] = {}  # None while it is followed
        self._depth = 0
        self._glob_index = GlobIndex()
        self._bind_globs()
        self._glob_index.are_globs_bound = True

    def _bind_globs(self) -> None:
        """Give each scope the modules whose names it takes with `*`.

        These may rest on each other in any order, so this goes on until none is added.
        """
        waiting = self._crates.globs
        while True:
            unbound = []
            for module, item in waiting:
                end = self.follow(module, item.target, "use")
                if end.kind != "module":
                    unbound.append((module, item))
                    continue
                for source in end.modules:
                    module.names.globs.append(Glob(source, is_public=item.visibility == "public"))
                module.names.has_unseen |= end.may_be_elsewhere
            self._imported.clear()
            if len(unbound) == len(waiting):
                break
            waiting = unbound
        for module, item in unbound:
            if _is_module_like(item.name):  # an enum has only its variants to give
                module.names.has_unseen = True

    def follow(self, origin: Module, path: str, form: Form) -> End:
        is_global = path.startswith("::")
        first, *rest = path.removeprefix("::").split("::")
        end = self._start(origin, first, form, is_global)
        for position, name in enumerate(rest, 1):
            if end.kind != "module":
                break
            end = self._step(end, name, origin, is_last=position == len(rest))
        return end

    def _start(self, origin: Module, name: str, form: Form, is_global: bool) -> End:
        """Where the first name of a path leads. A global path has `::` before it."""
        if name == "crate" or (name == "self" and form == "extern crate"):
            return End("module", [origin.root])
        if name == "self":
            return End("module", [origin.named])
        if name == "super":
            above = origin.above()
            return End("module", [above]) if above else End("unresolved")
        if form == "extern crate":
            return self.crate(origin, name) or self._undeclared_crate(name)

        is_from_root = origin.package.is_2015 and (is_global or form == "use")
        scopes = []
        if is_from_root:
            scopes = [origin.root]
        elif not is_global:
            scopes = scopes_around(origin)
        hidden = None
        for scope in scopes:
            hidden = self._look_up(scope, name, origin)
            if hidden and hidden.kind == "module":
                return hidden
            if hidden:
                break
        found = None if hidden else self._crate_in_prelude(origin, name)
        if found:
            return found
        if scopes and not hidden and name in scopes[-1].names.strays:
            return End("module", [scopes[-1].names.strays[name]])

        if is_from_root and origin is not origin.root and self._may_have(origin.root, name, origin):
            return End("item", [origin.root], name)
        if hidden or not _is_module_like(name) or name in _PRIMITIVES:
            return _LOCAL
        return self._unknown_start(origin, name, form)

    def _unknown_start(self, origin: Module, name: str, form: Form) -> End:
        """Where a path leads that starts with no module and no dependency."""
        scopes = scopes_around(origin)
        if any(self._declares(scope, name, origin) for scope in scopes):
            return _LOCAL
        if name in origin.package.other_spellings:
            return End("external", detail=origin.package.other_spellings[name])
        has_manifest = bool(origin.package.roots)
        is_ours = name in self._crates.library_names
        may_be_unseen = any(self._may_have(scope, name, origin) for scope in scopes)
        if not has_manifest and not is_ours:
            return _LOCAL if may_be_unseen and form != "use" else End("external")
        # A macro can declare a module unseen, and its arguments need not be Rust.
        if may_be_unseen or (form == "path in code" and not is_ours):
            return _LOCAL
        return End("unresolved")

    def _crate_in_prelude(self, origin: Module, name: str) -> End | None:
        """A dependency, or a crate that an `extern crate` in the root names for every module."""
        for _, item in origin.root.names.imports.get(name, ()):
            if item.kind == "extern crate":
                end = self._start(origin, item.target, "extern crate", is_global=False)
                if end.kind == "external" and not end.detail:
                    return End("external", detail=item.target)
                return end
        return self.crate(origin, name)

    def crate(self, origin: Module, name: str) -> End | None:
        """Where the name of a dependency or of a built-in crate leads, if it is one."""
        dependency = origin.package.crates.get(name)
        if dependency is None:
            return End("external") if name in BUILT_IN_CRATES else None
        if not dependency.library:
            return End("external", detail=dependency.real_name)
        root = self._crates.root_at(dependency.library)
        if root is None:
            return End("unresolved", detail=dependency.library)
        return End("module", [root])

    def _undeclared_crate(self, name: str) -> End:
        if name in self._crates.library_names:
            return End("unresolved")
        return End("external")

    def _step(self, reached: End, name: str, viewer: Module, *, is_last: bool) -> End:
        """Where a later name of a path leads from the modules that it has reached."""
        found: list[Module] = []
        may_be_elsewhere = reached.may_be_elsewhere
        for module in reached.modules:
            end = self._member(module, name, viewer)
            if end:
                found += end.modules
                may_be_elsewhere |= end.may_be_elsewhere
        if found:
            return End("module", list(dict.fromkeys(found)), "", may_be_elsewhere)
        if name == "super":
            return End("unresolved")
        # A macro can define an item unseen, so only a name that must be a module is missed.
        must_be_module = not is_last and _is_module_like(name) and not may_be_elsewhere
        if must_be_module and not any(
            self._may_have(each, name, viewer) for each in reached.modules
        ):
            return End("unresolved", detail=joined(reached.modules[0].folder, name))
        return End("item", reached.modules, name)

    def _member(self, module: Module, name: str, viewer: Module) -> End | None:
        if name == "super":
            above = module.above()
            return End("module", [above]) if above else None
        end = self._look_up(module, name, viewer)
        if end is None and name in module.names.strays:
            return End("module", [module.names.strays[name]])
        return end

    def _look_up(self, scope: Module, name: str, viewer: Module) -> End | None:
        """The modules that a name stands for in a scope, or "local" for what hides any others."""
        for holder in self._through_globs(scope, name, viewer):
            names = holder.names
            if not (name in names.modules or name in names.imports or name in names.types):
                continue
            if holder is scope or name in names.public or viewer.is_within(holder):
                end = self._own_meaning(holder, name, viewer)
                if end:
                    return end
        return None

    def _own_meaning(self, holder: Module, name: str, viewer: Module) -> End | None:
        """The same without globs. A function or a macro hides no module of its name."""
        modules = list(holder.names.modules.get(name, ()))
        shows_another = name in holder.names.public and name not in holder.names.public_modules
        if modules and shows_another and not viewer.is_within(holder):
            modules = []  # after `mod fire; pub use fire::fire;`, others see only the function
        is_other = name in holder.names.types
        for origin, item in holder.names.imports.get(name, ()):
            end = self._follow_import(origin, item)
            if end and end.kind == "module":
                modules += end.modules
                is_other |= end.may_be_elsewhere
            elif end and _may_be_a_module_or_type(item, end):
                is_other = True
        if modules:
            return End("module", list(dict.fromkeys(modules)), "", may_be_elsewhere=is_other)
        return _LOCAL if is_other else None

    def _follow_import(self, origin: Module, item: Item) -> End | None:
        """Where an import leads, or None for one that would rest on itself."""
        key = (origin, item)
        if key in self._imported:
            return self._imported[key]
        if self._depth >= _LONGEST_CHAIN:
            cause = f"more than the limit of {_LONGEST_CHAIN} `use` items rest on one another"
            self._report_unreadable(origin.file, 1, cause)
            return None
        self._imported[key] = None
        self._depth += 1
        form: Form = "extern crate" if item.kind == "extern crate" else "use"
        self._imported[key] = self.follow(origin, item.target, form)
        self._depth -= 1
        return self._imported[key]

    def _through_globs(self, module: Module, name: str, viewer: Module) -> Iterator[Module]:
        """The module, and then those that may give it a name by `*`, as far as `viewer` may see."""
        queue = [module]
        seen = {module}
        for current in queue:  # which grows on the way
            yield current
            for glob in self._glob_index.globs_for(current, name, viewer):
                if glob.source not in seen and (glob.is_public or viewer.is_within(current)):
                    seen.add(glob.source)
                    queue.append(glob.source)

    def may_mean_the_crate(self, origin: Module, name: str) -> bool:
        """Whether all that hides a dependency is a stand-in, which some builds lack."""
        if not origin.root.has_stand_ins or origin.package.is_2015:
            return False
        if name not in origin.package.crates:
            return False
        for scope in scopes_around(origin):
            for holder in self._through_globs(scope, name, origin):
                names = holder.names
                count = len(names.modules.get(name, ())) + len(names.imports.get(name, ()))
                if count:
                    return count == 1 and name in names.stand_ins
        return False

    def _declares(self, module: Module, name: str, viewer: Module) -> bool:
        """Whether a name is seen to stand for anything but a module in `module`."""
        for holder in self._through_globs(module, name, viewer):
            names = holder.names
            if name in names.types or name in names.macros:
                return True
            for _, item in names.imports.get(name, ()):
                if item.kind == "extern crate" or not item.target.startswith(f"{name}::"):
                    return True
        return False

    def _may_have(self, module: Module, name: str, viewer: Module) -> bool:
        """Whether a name may stand for anything but a module in `module`."""
        if self._declares(module, name, viewer):
            return True
        return any(holder.names.has_unseen for holder in self._through_globs(module, name, viewer))


def _may_be_a_module_or_type(item: Item, end: End) -> bool:
    """Whether an import that leads to no module here hides a crate or a module of its name."""
    if item.kind == "extern crate" or item.mark == "called":
        return False
    if item.target.removeprefix("::").partition("::")[0] == item.name:
        return False  # `use anyhow::anyhow;`
    if end.kind != "item":
        return True
    return any(
        end.detail in module.names.types or end.detail in module.names.imports
        for module in end.modules
    )


def _is_module_like(name: str) -> bool:
    """Whether a name starts in lower case, as a module's does and a type's does not."""
    return name[:1].islower()


def scopes_around(origin: Module) -> list[Module]:
    """The scopes whose names can be used bare: the blocks from the inside, and their module."""
    scopes = [origin]
    while origin.outer:
        origin = origin.outer
        scopes.append(origin)
    return scopes
