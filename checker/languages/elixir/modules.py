"""The files that define each module, and what a module is that none of them defines."""

from functools import cache
from posixpath import basename

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import joined
from archline.checker.languages.api import Codebase, Target
from archline.checker.languages.beam.modules import MODULE, Declaration, is_installed
from archline.checker.languages.beam.standard import is_standard
from archline.checker.languages.elixir.projects import Projects
from archline.checker.languages.elixir.references import USE, Reference
from archline.checker.languages.erlang.modules import ErlangModules
from archline.checker.languages.support.name_index import NameIndex
from archline.checker.languages.support.names.dotted_names import prefixes
from archline.checker.languages.support.real_files import real_files


def squashed(name: str) -> str:
    """The same for the application `phoenix_pubsub` and its module `Phoenix.PubSub`."""
    return name.lower().replace("_", "").replace(".", "")


class Modules:
    def __init__(self, codebase: Codebase[Reference, Declaration], projects: Projects) -> None:
        self._codebase = codebase
        self._projects = projects
        self._macro_users: set[str] = set()  # modules in which a library may define others
        declared = []
        for path in codebase.paths:
            if is_installed(codebase, path):
                continue
            for kind, name, values in codebase.declarations(path):
                if kind == MODULE:
                    declared.append((name, path))
                elif kind == USE and not is_standard(values[0]):
                    self._macro_users.add(name)
        self._names = {name for name, _ in declared}
        self._index = NameIndex(codebase, declared, projects.of)
        self._owners = cache(self._find_owners)
        self._families = cache(self._find_families)

    def find(self, importer: str, module: str) -> Target | None:
        """Where a module is in the repository, if the importer can see it."""
        files = self._index.files(module)
        if not files:
            return self._in_erlang(importer, module) or self._route_helpers(importer, module)
        if importer in files:
            return Target("file", importer)
        seen = [file for file in files if self._projects.sees(importer, file)]
        seen = real_files(self._codebase, seen)
        compiled = [file for file in seen if not file.endswith(".exs")]
        if not compiled and (is_standard(module) or not self._sees_scripts(importer, seen)):
            return None
        if len(compiled) == 1 and not self._may_be_double(importer, module, compiled[0]):
            return Target("file", compiled[0])
        return self._index.choose(importer, module, compiled or seen)

    def is_own(self, importer: str, module: str) -> bool:
        """Whether its name starts as those of the importer's project do, and as no library's."""
        if is_standard(module):
            return False
        project = self._projects.of(importer)
        if project is None:
            root = module.partition(".")[0]
            own = self._codebase.declarations(importer)
            return any(each.kind == MODULE and each.name.partition(".")[0] == root for each in own)
        if self._owner(project, module) != "own":
            return False
        # Beside `phoenix_pubsub`, Phoenix itself cannot tell whose `Phoenix.Tracker` is.
        root, *rest = module.split(".")
        if f"{squashed(root)}_" in self._families(project):
            return len(rest) > 1 and self.starts_others(f"{root}.{rest[0]}")
        return True

    def is_dependency(self, importer: str, module: str) -> bool:
        project = self._projects.of(importer)
        return project is not None and self._owner(project, module) == "library"

    def may_be_generated(self, module: str) -> bool:
        """A macro can define modules under the name of the one that uses it."""
        around = [name for name in prefixes(module) if name in self._names and name != module]
        return bool(around) and around[0] in self._macro_users

    def starts_others(self, name: str) -> bool:
        return name in self._namespaces

    def _owner(self, project: str, module: str) -> str:
        owners = self._owners(project)
        for prefix in prefixes(module):
            if squashed(prefix) in owners:
                return owners[squashed(prefix)]
        return ""

    def _find_owners(self, folder: str) -> dict[str, str]:
        """Whether each start of a name is a "library"'s or the project's "own"."""
        reach = self._projects.reach(folder).values()
        owners = {}
        for project in reach:
            for name in [*project.published, *(each.name for each in project.local)]:
                owners[squashed(name)] = "library"
        for project in reach:
            for name in filter(None, (project.name, project.namespace)):
                owners[squashed(name)] = "own"
                owners.setdefault(f"{squashed(name)}web", "own")
        return owners

    def _find_families(self, folder: str) -> set[str]:
        """How the names of the libraries start, up to an underscore."""
        reach = self._projects.reach(folder).values()
        names = [name for project in reach for name in project.published]
        return {name[: name.find("_") + 1] for name in names}

    def _sees_scripts(self, importer: str, scripts: list[str]) -> bool:
        """Compiled code knows no script but its project's own."""
        if importer.endswith(".ex"):
            return all(basename(script) == "mix.exs" for script in scripts)
        return True

    def _may_be_double(self, importer: str, module: str, file: str) -> bool:
        """Whether the only file with a module may stand in for a library's, in tests."""
        if not self._codebase.is_test(file) or self.is_own(importer, module):
            return False
        library = joined(self._projects.of(file) or "", "lib")  # where `test` is only a name
        return not file.startswith(f"{library}/") or self._codebase.is_test(f"{library}/a.ex")

    def _in_erlang(self, importer: str, module: str) -> Target | None:
        if module[0].isupper():
            found = self._erlang.find(importer, f"Elixir.{module}")
            if found:
                return found
        return self._erlang.find(importer, module)

    def _route_helpers(self, importer: str, module: str) -> Target | None:
        """Phoenix defines `Router.Helpers` in the router."""
        if not module.endswith("Router.Helpers"):
            return None
        return self.find(importer, module.removesuffix(".Helpers"))

    @cached_property
    def _erlang(self) -> ErlangModules:
        return ErlangModules(self._codebase)

    @cached_property
    def _namespaces(self) -> set[str]:
        return {prefix for name in self._names for prefix in prefixes(name.rpartition(".")[0])}
