"""Where a Rust `mod`, `use`, path, macro or `include!` leads."""

from archline.checker.files.paths import is_outside
from archline.checker.languages.api import Codebase, Target, WrittenImport
from archline.checker.languages.rust.crates import Crates, included_path
from archline.checker.languages.rust.items import PACKAGE_FOLDER, Form, Item, Usage
from archline.checker.languages.rust.macros import QUOTING_CRATES
from archline.checker.languages.rust.modules import Module
from archline.checker.languages.rust.paths import End, Paths, scopes_around


class Resolver:
    def __init__(self, codebase: Codebase[Usage, Item]) -> None:
        self._codebase = codebase
        self._crates = Crates(codebase)
        self._paths = Paths(self._crates, codebase.report_unreadable)

    def resolve(self, path: str, written: WrittenImport[Usage]) -> list[Target]:
        usage = written.detail
        found: list[Target] = []
        modules = self._modules_of(path, usage.scope)
        for module in modules:
            if not usage.quoted_by or self._is_own_macro(module, usage.quoted_by):
                found += self._targets_from(module, usage)
        # In a file that several crates share, a path need only make sense in one of them.
        sound = [target for target in found if target.kind != "unresolved"]
        if usage.quoted_by:
            found = sound  # the project's own macro may quote too
        itself = [Target("file", module.file) for module in modules]
        return [target for target in dict.fromkeys(sound or found) if target not in itself]

    def companions(self, path: str) -> list[str]:
        """The files of the modules around it. A path links only to the deepest that it names."""
        files = []
        for module in self._modules_of(path, 0):
            outer = module.parent
            while outer:
                files.append(outer.file)
                outer = outer.parent
        return list(filter(self._codebase.tree.has, files))

    def _modules_of(self, path: str, scope: int) -> list[Module]:
        """What a scope is in each crate. A test that borrows the file gives it only doubles."""
        modules = self._crates.modules_at.get((path, scope), [])
        modules = [module for module in modules if not module.is_test]
        if len(modules) > 1 and not self._codebase.is_test(path):
            real = [module for module in modules if not self._codebase.is_test(module.root.file)]
            return real or modules
        return modules

    def _targets_from(self, module: Module, usage: Usage) -> list[Target]:
        if usage.form == "mod":
            return self._module_files(module, usage)
        if usage.form == "include":
            return [self._included_file(module, usage.path)]
        if usage.form == "macro":
            return [Target("file", file) for file in self._macro_files(module, usage.path)]
        targets = self._targets_of_path(module, usage.path, usage.form)
        if self._paths.may_mean_the_crate(module, usage.path.partition("::")[0]):
            targets += self._targets_of_path(module, f"::{usage.path}", usage.form)
        return targets

    def _targets_of_path(self, module: Module, path: str, form: Form) -> list[Target]:
        end = self._paths.follow(module, path, form)
        name = path.removeprefix("::")
        if end.kind == "unresolved":
            return [_missing(name, end.detail)]
        if end.kind == "external":
            return _outside(name, real_crate=end.detail)
        return [Target("file", file) for file in _files_reached(end, module)]

    def _module_files(self, parent: Module, usage: Usage) -> list[Target]:
        files = []
        for path_attribute in usage.module_paths:
            file = self._crates.file_of(parent, usage.path, path_attribute)
            if file:
                files.append(Target("file", file))
        place = self._crates.place_of(parent, usage.path, usage.module_paths[0])
        return files or [_missing(usage.path, place)]

    def _included_file(self, includer: Module, written: str) -> Target:
        path = included_path(includer, written)
        file = path if self._codebase.tree.has(path) else self._codebase.submodule_holding(path)
        if file:
            return Target("file", file)
        return _missing(written.removeprefix(PACKAGE_FOLDER), path)

    def _is_own_macro(self, caller: Module, path: str) -> bool:
        """Whether a macro with a name such as `quote` is one that the project defines."""
        if self._macro_files(caller, path):
            return True
        places = [(caller, path if "::" in path else f"self::{path}")]
        for scope in scopes_around(caller):
            for origin, item in scope.names.imports.get(path, ()):
                places.append((origin, item.target))
        for origin, target in places:
            if target.removeprefix("::").partition("::")[0] in QUOTING_CRATES:
                continue
            end = self._paths.follow(origin, target, "use")
            for module in end.modules:
                if end.detail in module.names.macros or end.detail in module.exported_macros:
                    return True
        return False

    def _macro_files(self, caller: Module, name: str) -> list[str]:
        """The files that define a macro which is called by its bare name, with no `use`."""
        if name in caller.names.macros:
            return [macro.file for macro in caller.names.macros[name]]
        if any(name in scope.names.imports for scope in scopes_around(caller)):
            return []
        inner = caller
        while inner.parent:
            macros = inner.parent.names.macros.get(name, ())
            files = [macro.file for macro in macros if macro.position < inner.position]
            if files:
                return files
            inner = inner.parent
        if caller.named is caller.root and name in caller.root.exported_macros:
            return caller.root.exported_macros[name]
        for crate in caller.root.macro_crates:
            end = self._paths.follow(caller, crate, "extern crate")
            for root in end.modules:
                if name in root.exported_macros:
                    return [root.file]
        return []


def _files_reached(end: End, origin: Module) -> list[str]:
    """The files of the modules at a path's end.

    `#[macro_export]` puts a macro in its crate's root, whose own file may say nothing of it.
    """
    root = origin.root
    if end.kind == "item" and root in end.modules and end.detail not in root.names.imports:
        files = root.exported_macros.get(end.detail)
        if files:
            return files
    return [module.file for module in end.modules]


def _missing(name: str, place: str) -> Target:
    if is_outside(place):
        return Target("unresolved", name)
    return Target("unresolved", name, place)


def _outside(name: str, real_crate: str) -> list[Target]:
    """A path into another project's crate: as written, and by its real name if it was renamed."""
    crate = name.partition("::")[0]
    targets = [Target("external", name)]
    if real_crate and real_crate != crate:
        targets.append(Target("external", real_crate + name.removeprefix(crate)))
    return targets
