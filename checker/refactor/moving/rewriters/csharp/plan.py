"""The namespace of each C# file before and after a move."""

from functools import cache
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.languages.csharp.bases import Bases
from archline.checker.languages.csharp.catalogue import Catalogue
from archline.checker.languages.csharp.declarations import EXTENSIONS
from archline.checker.languages.csharp.names import Usage
from archline.checker.languages.csharp.projects import Projects
from archline.checker.languages.csharp.symbols import ROOTED, STATIC
from archline.checker.languages.scanner import Scanner
from archline.checker.languages.support.names.dotted_names import first_word
from archline.checker.languages.support.names.members import NESTED
from archline.checker.refactor.moving.move import CannotMove, Move
from archline.checker.refactor.moving.rewriters.csharp.folders import Folders
from archline.checker.refactor.moving.rewriters.csharp.source import Source
from archline.checker.refactor.moving.rewriters.csharp.world import Type, World


class Extension(NamedTuple):
    path: str
    namespace: str  # before the move


class GlobalUsing(NamedTuple):
    name: str
    alias: str


class Plan:
    """Each file is known by its path before the move."""

    def __init__(self, move: Move, after: Scanner) -> None:
        self.move = move
        self.files = move.files_in("csharp")
        self.source = cache(self._read_source)
        self.declarations = {path: move.before.parsed(path).declarations for path in self.files}
        projects = Projects(move.before.codebase_of("csharp"))
        new_projects = Projects(after.codebase_of("csharp"))
        self._folders = Folders(move, projects, new_projects)
        self.changed = self._find_changed()  # the new namespace of each file that gets one
        self.before = World(self.declarations, {}, projects, lambda path: path)
        self.after = World(self.declarations, self.changed, new_projects, move.new_path)
        # The files that change their project.
        self.leavers = set(filter(self._changes_project, self.files))
        self.global_usings = cache(self._find_global_usings)
        self._new_namespaces = cache(self._find_new_namespaces)

    def new_namespace(self, path: str, namespace: str) -> str:
        """What becomes of a namespace that is written in a file."""
        return self.changed.get(path, namespace) if namespace else ""

    def new_namespace_of(self, declared: Type) -> str:
        return self.new_namespace(declared.files[0], declared.name.rpartition(".")[0])

    def successor(self, user: str, namespace: str) -> str:
        """What a `using` should name. It follows once the file sees no file of its namespace."""
        if self.after.files_of(user, namespace) or not self.before.has_namespace(user, namespace):
            return namespace
        new_namespaces = self._new_namespaces(self.before.peer_of(user), namespace)
        new_namespaces = {each for each in new_namespaces if self.after.has_namespace(user, each)}
        if not new_namespaces and self.after.has_namespace(user, namespace):
            return namespace
        return min(new_namespaces, default="")

    def _find_new_namespaces(self, user: str, namespace: str) -> set[str]:
        return {self.changed.get(path, namespace) for path in self.before.files_of(user, namespace)}

    def is_inherited(self, path: str, usage: Usage) -> bool:
        """Whether a name starts with a member of a base, or of another part of its own type."""
        word = first_word(usage.symbol)
        spellings = [NESTED + word]
        if usage.form == "expression":
            spellings.append(word)
        heirs = usage.heirs.split()
        return any(self._bases.has_member(path, heir, each) for heir in heirs for each in spellings)

    @cached_property
    def _bases(self) -> Bases:
        return Bases(Catalogue(self.move.before.codebase_of("csharp")))

    @cached_property
    def extensions(self) -> dict[str, list[Extension]]:
        """By the name of a method, a property or an operator."""
        extensions: dict[str, list[Extension]] = {}
        for path, declarations in self.declarations.items():
            for kind, owner, _, members in declarations:
                if kind != EXTENSIONS:
                    continue
                for member in members.split():
                    word = member.removeprefix(STATIC).partition("/")[0]
                    extension = Extension(path, owner.rpartition(".")[0])
                    extensions.setdefault(word, []).append(extension)
        return extensions

    def _find_changed(self) -> dict[str, str]:
        changed = {}
        for path in filter(self.move.moves, self.files):
            namespace = self._folders.new_namespace(path)
            if namespace == self._folders.namespace_of(path):
                continue
            fault = self.move.before.parsed(path).fault
            if fault:
                raise CannotMove.at(path, fault.line, f"it cannot be read in full: {fault.cause}")
            if not self.source(path).namespaces:  # as with an `@` in its name
                raise CannotMove.at(path, 1, "archline cannot rewrite its `namespace` line")
            changed[path] = namespace
        return changed

    def _changes_project(self, path: str) -> bool:
        project = self.before.project_of(path)
        if project is not None:
            project = self.move.new_path(project)
        return project != self.after.project_of(path)

    def _find_global_usings(self, project: str | None) -> list[GlobalUsing]:
        """Those of a project, which is known by its folder before the move."""
        usings = []
        for item in self.before.projects.using_items(project):
            usings.append(GlobalUsing(item.name.removeprefix(ROOTED), item.alias))
        for path in self.files:
            if project not in self.before.projects.compiling(path):
                continue
            for written in self.move.before.parsed(path).imports:
                usage = written.detail
                if usage.form == "global using":
                    usings.append(GlobalUsing(usage.symbol.removeprefix(ROOTED), usage.alias))
        return usings

    def _read_source(self, path: str) -> Source:
        return Source(self.move.text(path))
