"""Moves from one project to another, and out of the reach of a project's settings."""

import posixpath
import re
from functools import cache, partial

from archline.canonical.base.wording import quote
from archline.checker.files.paths import folders_above, joined
from archline.checker.files.tree import Tree
from archline.checker.languages.support.names.declared_names import TYPE
from archline.checker.languages.support.names.dotted_names import last_word
from archline.checker.refactor.moving.move import CannotMove
from archline.checker.refactor.moving.rewriters.csharp.folders import project_files
from archline.checker.refactor.moving.rewriters.csharp.plan import Plan
from archline.checker.refactor.moving.rewriters.shared.libraries import (
    files_used_by,
    keep_libraries,
)
from archline.checker.refactor.moving.rewriters.shared.reading import refusal_at

_INHERITED = ("Directory.Build.props", "Directory.Build.targets", "Directory.Packages.props")
_IMPLICIT_USINGS = re.compile(r"(?i)<ImplicitUsings>\s*+(?:enable|true)")
_INTERNAL = re.compile(r"\binternal\b(?:[^;{=(]*?\b(?P<word>\w++)\s*+(?:<[^<>]*+>\s*+)?[;{=(:])")


def keep_projects_whole(plan: Plan) -> None:
    move = plan.move
    for path, new_path in move.renames.items():
        if path.endswith(".csproj"):
            for name in _INHERITED:
                old = _nearest(move.tree, path, name)
                if move.new_path(old) != _nearest(move.unedited.tree, new_path, name):
                    raise CannotMove.at(path, 1, f"another {name} would hold for it, or none")
    for path in filter(move.moves, plan.files):
        is_built = plan.before.projects.is_compiled(path)
        if is_built != plan.after.projects.is_compiled(move.new_path(path)):
            raise CannotMove.at(path, 1, "a `Compile Remove` holds for only one of its places")
    if plan.leavers:
        _Leavers(plan).check()


def _nearest(tree: Tree, path: str, name: str) -> str:
    above = [joined(folder, name) for folder in folders_above(path)]
    return next(filter(tree.has, above), "")


class _Leavers:
    """The checks on the files that change their project."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._settings_of = cache(self._read_settings)
        self._is_a_friend = cache(self._find_if_friend)
        self._internal_words = cache(partial(_internal_words, plan))

    def check(self) -> None:
        plan = self._plan
        by_peer: dict[str, list[str]] = {}
        for path in sorted(plan.leavers):
            self._keep_settings(path)
            by_peer.setdefault(plan.after.peer_of(path), []).append(path)
        others = [file for file in plan.files if file not in plan.leavers]
        for peer, paths in by_peer.items():
            neighbours = [file for file in others if plan.after.sees(peer, file)]
            keep_libraries(plan.move, paths, neighbours, _library_of)
        for user in plan.files:
            for used, line in files_used_by(plan.move, user).items():
                if used in plan.declarations and (user in plan.leavers) != (used in plan.leavers):
                    self._keep_in_sight(user, used, line)

    def _keep_settings(self, path: str) -> None:
        plan = self._plan
        project = plan.before.project_of(path)
        new_project = plan.after.project_of(path)
        if new_project is None:
            raise CannotMove.at(path, 1, f"{plan.move.new_path(path)} would be in no project")
        if any(each.is_global for each in plan.source(path).usings):
            raise CannotMove.at(path, 1, "its project would lose a `global using`")
        new_settings = self._settings_of(new_project)
        if "Sdk" not in new_settings:
            raise CannotMove.at(path, 1, f"the project in {new_project} lists its files one by one")
        has_implicit = project is not None and _IMPLICIT_USINGS.search(self._settings_of(project))
        if has_implicit and not _IMPLICIT_USINGS.search(new_settings):
            raise CannotMove.at(path, 1, f"the project in {new_project} has no `ImplicitUsings`")
        lost = set(plan.global_usings(project)) - set(plan.global_usings(new_project))
        for using in sorted(lost):
            is_mended = not using.alias and plan.before.has_namespace(path, using.name)
            if not is_mended:
                cause = f"the project in {new_project} has no global using of {quote(using.name)}"
                raise CannotMove.at(path, 1, cause)

    def _read_settings(self, project: str) -> str:
        """The text of a project's file, and of what it inherits."""
        move = self._plan.move
        files = project_files(move, project)
        files += [_nearest(move.tree, joined(project, "_"), name) for name in _INHERITED]
        return "\n".join(move.text(path) for path in files if path)

    def _keep_in_sight(self, user: str, used: str, line: int) -> None:
        plan = self._plan
        if not plan.after.sees(user, used):
            cause = f"it uses {used}, which would be in a project that its own does not reference"
            raise CannotMove.at(user, line, cause)
        project = plan.after.project_of(used)
        users_project = plan.after.project_of(user)
        if project in (None, users_project) or self._is_a_friend(users_project or "", project):
            return
        words = plan.source(user).words
        for word in self._internal_words(used):
            if word in words:
                cause = f"it may use {quote(word)}, which is internal in {used}"
                raise refusal_at(plan.move, user, words[word], cause)

    def _find_if_friend(self, users_project: str, project: str) -> bool:
        plan = self._plan
        sources = [path for path in plan.files if plan.before.project_of(path) == project]
        text = "\n".join([self._settings_of(project), *map(plan.move.text, sources)])
        for file in project_files(plan.move, users_project):
            name = re.escape(posixpath.basename(file).removesuffix(".csproj"))
            if re.search(rf'InternalsVisibleTo[^"\n]*+"{name}[",]', text):
                return True
        return False


def _library_of(name: str) -> str:
    return ".".join(name.split(".")[:3])


def _internal_words(plan: Plan, path: str) -> list[str]:
    """A type is internal unless it says otherwise."""
    code = plan.source(path).masked.text
    words = [found["word"] for found in _INTERNAL.finditer(code)]
    for declaration in plan.declarations[path]:
        word, _, _ = last_word(declaration.name).partition("`")
        if declaration.kind == TYPE and not re.search(rf"\bpublic\b[^;{{=(]*\b{word}\b", code):
            words.append(word)
    return words
