"""Where the names in an Elixir file lead."""

from collections.abc import Iterator

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import beside, joined
from archline.checker.languages.api import Codebase, Target, WrittenImport
from archline.checker.languages.beam.modules import MODULE, Declaration
from archline.checker.languages.beam.standard import is_standard
from archline.checker.languages.elixir.injected import Aliases, InjectedAliases, expanded
from archline.checker.languages.elixir.modules import Modules
from archline.checker.languages.elixir.projects import Projects
from archline.checker.languages.elixir.references import NO_USE, Kind, Reference
from archline.checker.languages.elixir.scopes import is_too_long
from archline.checker.languages.elixir.templates import TEMPLATE_SUFFIXES
from archline.checker.languages.elixir.views import Views
from archline.checker.languages.support.citing import WholeFileResolver
from archline.checker.languages.support.ignored_files import IgnoredFiles
from archline.checker.languages.support.places import file_at, target_at

_Written = WrittenImport[Reference]
_PATHS = ("file", "project file", "templates")


class Resolver(WholeFileResolver[Reference]):
    def __init__(self, codebase: Codebase[Reference, Declaration]) -> None:
        self._codebase = codebase
        self._projects = Projects(codebase)
        self._modules = Modules(codebase, self._projects)
        self._ignored = IgnoredFiles(codebase.tree)
        self._injected = InjectedAliases(codebase, self._modules)

    def links(self, path: str) -> Iterator[tuple[_Written, Target]]:
        project = self._projects.of(path)
        if project is not None:
            self._projects.reach(project)  # which reports a `mix.exs` that cannot be read
        declarations = self._codebase.declarations(path)
        own = {each.name for each in declarations if each.kind == MODULE}
        named = [(written, name) for written, name in self._in_full(path) if name not in own]
        optional = {name for written, name in named if written.detail.kind == "optional"}
        # A template of no known module may be a generator's, and be meant for another project.
        is_stray = path.endswith(TEMPLATE_SUFFIXES) and path not in self._views.owners
        # A type is cited only where nothing that runs leads to its module.
        for written, name in sorted(named, key=lambda each: each[0].type_only):
            kind = written.detail.kind
            if name in optional or is_stray:
                kind = "optional"
            if kind in _PATHS:
                targets = self._files(path, kind, name)
            else:
                targets = [self._module(path, kind, name)]
            for target in filter(None, targets):
                yield written, target

    def companions(self, path: str) -> list[str]:
        """The templates that are compiled into a file's module."""
        return self._views.templates_of.get(path, [])

    def _in_full(self, path: str) -> Iterator[tuple[_Written, str]]:
        """Each import with its name, once the aliases from other files are expanded too."""
        after_use: dict[int, Aliases] = {NO_USE: {}}
        if path.endswith(TEMPLATE_SUFFIXES) and path in self._views.owners:
            after_use[NO_USE] = self._injected.of_module(*self._views.owners[path])
        for written in self._codebase.parsed(path).imports:
            reference = written.detail
            name = expanded(reference.name, after_use.get(reference.last_use, {}))
            yield written, reference.prefix + name
            if reference.kind == "use":
                before = after_use.get(reference.previous_use, {})
                brought = self._injected.of_use(path, name, reference.argument)
                after_use[written.span.start] = before
                if not brought.items() <= before.items():
                    after_use[written.span.start] = {**before, **brought}

    def _module(self, path: str, kind: Kind, name: str) -> Target | None:
        if is_too_long(name):
            return Target("external", name)  # no file can define it
        modules = self._modules
        if kind == "value in type":
            kind = "value"
        found = modules.find(path, name)
        if found and (found.kind == "file" or kind != "value"):
            return found
        if found:
            return None
        if kind == "alias" and modules.starts_others(name) and not is_standard(name):
            return None
        if modules.is_own(path, name):
            if kind in ("value", "optional") or modules.may_be_generated(name):
                return None
            return Target("unresolved", name)
        is_known = is_standard(name) or modules.is_dependency(path, name)
        if kind == "value" and "." not in name and not is_known:
            return None  # one word by itself is as likely to name a process
        return Target("external", name)

    def _files(self, path: str, kind: Kind, name: str) -> list[Target | None]:
        if kind == "templates":
            return [Target("file", template) for template in self._views.embedded(path, name)]
        if kind == "file":
            target = target_at(self._codebase, beside(path, name), name)
            if target.expected_at and self._ignored.has(target.expected_at):
                return []  # each developer writes their own
            return [target]
        # The working folder is usually the project's, but nothing says so.
        return [file_at(self._codebase, joined(self._projects.of(path) or "", name))]

    @cached_property
    def _views(self) -> Views:
        return Views(self._codebase)
