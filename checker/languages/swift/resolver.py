"""Where the imports and the names of a Swift file lead."""

from collections.abc import Iterator
from functools import cache, partial
from posixpath import basename, commonpath

from archline.checker.files.globs import covered
from archline.checker.languages.api import Codebase, Target, WrittenImport
from archline.checker.languages.support.citing import WholeFileResolver
from archline.checker.languages.swift.facts import Declaration, Use
from archline.checker.languages.swift.names.index import Found, ModuleIndex
from archline.checker.languages.swift.names.lookup import Lookup
from archline.checker.languages.swift.names.types import TYPE_KINDS, full_name
from archline.checker.languages.swift.names.view import View
from archline.checker.languages.swift.projects.imported_modules import ImportedModules, nearest
from archline.checker.languages.swift.projects.layout import Layout
from archline.checker.languages.swift.projects.modules import Module

_Link = tuple[WrittenImport[Use], Target]


class Resolver(WholeFileResolver[Use]):
    def __init__(self, codebase: Codebase[Use, Declaration]) -> None:
        self._codebase = codebase
        self._layout = Layout(codebase)
        self._modules = ImportedModules(codebase, self._layout)
        self._index = cache(partial(ModuleIndex, codebase))
        self._imports = cache(self._imports_in)
        self._headers = cache(self._without_swift)
        self._whole = cache(_some_file_of)
        self._extending_outside = cache(self._files_extending_outside_types)

    def links(self, path: str) -> list[_Link]:
        links: list[_Link] = []
        for module in self._layout.modules_of(path):
            view = View(path, module, self._imports(path), self._modules, self._index)
            links += self._links_in(view)
        return sorted(links, key=lambda link: link[0].span)

    def companions(self, path: str) -> Iterator[str]:
        """The extensions of its types, and those of outside types, whose uses are hard to see."""
        for module in self._layout.modules_of(path):
            extensions = self._index(module).extensions
            for declaration in self._codebase.declarations(path):
                if declaration.kind == "type":
                    yield from (each.file for each in extensions.get(full_name(declaration), ()))
            yield from self._extending_outside(module)

    def _links_in(self, view: View) -> list[_Link]:
        lookup = Lookup(view, self._has_import)
        is_reported = False
        links: list[_Link] = []
        for written in self._codebase.parsed(view.path).imports:
            if not written.detail.is_import:
                for meaning in lookup.meanings(written):
                    links += self._links_to(view, written, meaning)
                if lookup.fault and not is_reported:
                    self._codebase.report_unreadable(view.path, written.line, lookup.fault)
                    is_reported = True
        cited = {written.span for written, _ in links}
        for written in self._imports(view.path):
            if written.span not in cited:
                links += [(written, target) for target in self._of_bare_import(view, written)]
        return links

    def _links_to(
        self, view: View, written: WrittenImport[Use], meaning: list[Found]
    ) -> Iterator[_Link]:
        chosen = self._choose(view, meaning)
        if not chosen and meaning[0].declaration.kind in TYPE_KINDS:
            yield written, Target("unresolved", meaning[0].declaration.name)
        for found in chosen:
            opening = view.opening_for(found)
            yield opening.written or written, Target("file", found.file)
            if opening.written and opening.through:
                yield opening.written, Target("file", opening.through)

    def _choose(self, view: View, meaning: list[Found]) -> list[Found]:
        """The one that is meant, or one for each branch of an `#if`. None if nothing decides."""
        by_file = {found.file: found for found in meaning}
        choices = list(by_file.values())
        if len(choices) == 1:
            return choices
        is_type = choices[0].declaration.kind != "function"
        if is_type and all(self._is_conditional(view, found) for found in choices):
            return choices
        modules = {found.module for found in choices}
        if len(modules) == len(choices) and len({module.name for module in modules}) == 1:
            return choices  # one module, with a target for each platform
        if is_type and all(found.module.is_guessed for found in choices):
            choices = nearest(view.path, choices, lambda found: found.file)
        if len(choices) == 1:
            return choices
        return []

    def _is_conditional(self, view: View, found: Found) -> bool:
        written = view.opening_for(found).written
        if written and written.detail.form == "conditional import":
            return True
        return found.declaration.is_conditional or found.file in found.module.for_some_platforms

    def _of_bare_import(self, view: View, written: WrittenImport[Use]) -> list[Target]:
        """Where an import leads of which no use was found. It is a dependency all the same."""
        name, _, only = written.name.partition(".")
        modules = self._modules.find(view.module, name, written.detail.form == "testable import")
        if not isinstance(modules, list):
            return [modules]
        targets = []
        for module in modules:
            if not module.files:
                targets += self._headers(module)
            elif only:
                targets += self._of_one_name(view, written.name)
            elif module is not view.module and view.openings[module][0].written == written:
                targets.append(self._whole(module))
        return targets

    def _of_one_name(self, view: View, imported: str) -> list[Target]:
        module, _, name = imported.partition(".")
        found = view.declared("", name.partition(".")[0])
        own = [each for each in found if each.module.name == module]
        targets = [Target("file", each.file) for each in own or found]
        return targets or [Target("unresolved", imported)]

    def _without_swift(self, module: Module) -> list[Target]:
        """A target in C or Objective-C is imported through its public headers."""
        submodule = self._codebase.submodule_holding(module.folder)
        if submodule:
            return [Target("file", submodule)]
        if module.is_binary:
            return [Target("external", module.name)]
        files = list(covered(module.folder, self._codebase.tree.paths))
        if not files:
            return [Target("unresolved", module.name, f"{module.folder}/{module.name}.swift")]
        headers = [file for file in files if file.endswith(".h")]
        umbrella = [file for file in headers if basename(file) == f"{module.name}.h"]
        public = [file for file in headers if file.startswith(f"{module.folder}/include/")]
        return [Target("file", file) for file in umbrella or public or headers or files[:1]]

    def _imports_in(self, path: str) -> list[WrittenImport[Use]]:
        return [each for each in self._codebase.parsed(path).imports if each.detail.is_import]

    def _has_import(self, path: str, module: str) -> bool:
        return any(written.name == module for written in self._imports(path))

    def _files_extending_outside_types(self, module: Module) -> list[str]:
        index = self._index(module)
        files = []
        for name, extensions in index.extensions.items():
            if ("", name.partition(".")[0]) not in index.by_owner:
                files += [found.file for found in extensions]
        return list(dict.fromkeys(files))


def _some_file_of(module: Module) -> Target:
    if len(module.files) == 1:
        return Target("file", module.files[0], one_of=tuple(module.files))
    folder = module.folder or commonpath(module.files) or "."
    return Target("file", folder, one_of=tuple(module.files))
