"""Moves between the modules and source sets of a build, and moves of whole modules."""

import posixpath
import re
from collections.abc import Iterator

from archline.canonical.base.wording import quote
from archline.checker.files.paths import folders_above, joined
from archline.checker.languages.api import Span
from archline.checker.languages.jvm.source_sets import place_of
from archline.checker.languages.jvm.spelling import package_in
from archline.checker.refactor.moving.move import CannotMove, Edit, Move
from archline.checker.refactor.moving.rewriters.jvm.plan import Plan
from archline.checker.refactor.moving.rewriters.shared.libraries import keep_libraries
from archline.checker.refactor.moving.rewriters.shared.reading import plain_files, refusal_at
from archline.checker.refactor.moving.rewriters.shared.relative_paths import folders_of, followed

_POM_PATH = re.compile(
    r"(?s)<!--.*?(?:-->|\Z)|<(?:module|subproject|relativePath)>\s*+(?P<path>[^<\s$]++)\s*+</"
)
_INTERNAL = re.compile(r"\binternal\s(?:[^(=:{\n]|<[^>\n]*+>)*?(?P<word>\w++)\s*+[(=:{\n]")
_GRADLE_BUILDS = ("build.gradle", "build.gradle.kts")
_GRADLE_SETTINGS = ("settings.gradle", "settings.gradle.kts")


def keep_builds_whole(plan: Plan) -> None:
    move = plan.move
    _keep_gradle_projects(move)
    leavers = {path for path in filter(move.moves, plan.packages) if _changes_part(plan, path)}
    if not leavers:
        return
    parts: dict[object, list[str]] = {}  # the files that come to be built together
    for path in sorted(leavers):
        new_path = move.new_path(path)
        is_built = plan.before.builds.of(path) is not None
        if is_built and place_of(path).source_set and not place_of(new_path).source_set:
            raise CannotMove.at(path, 1, f"{new_path} would be in no source set of the build")
        is_test = move.unedited.zones.is_test(new_path)
        part = (plan.after.builds.of(new_path), place_of(new_path), is_test)
        parts.setdefault(part, []).append(path)
    others = [other for other in plan.packages if other not in leavers]
    for paths in parts.values():
        neighbours = [other for other in others if _shares_libraries(plan, paths[0], other)]
        keep_libraries(move, paths, neighbours, _library_of)
    for user in plan.packages:
        for used, line in plan.used_by(user).items():
            if used in plan.packages and (user in leavers) != (used in leavers):
                _keep_in_sight(plan, user, used, line)


def _changes_part(plan: Plan, path: str) -> bool:
    """Whether a file changes its module or its source set."""
    move = plan.move
    new_path = move.new_path(path)
    module = plan.before.builds.of(path)
    if module is not None:
        module = move.new_path(module)
    if module != plan.after.builds.of(new_path):
        return True
    return place_of(path).source_set != place_of(new_path).source_set


def _shares_libraries(plan: Plan, path: str, other: str) -> bool:
    builds = plan.after.builds
    module = builds.of(plan.move.new_path(path))
    return builds.of(plan.move.new_path(other)) == module and plan.will_be_built_with(path, other)


def _library_of(name: str) -> str:
    return ".".join(package_in(name).split(".")[:3])


def _keep_in_sight(plan: Plan, user: str, used: str, line: int) -> None:
    move = plan.move
    distance = plan.after.builds.distance(move.new_path(user), move.new_path(used))
    # Gradle hides what a module's own dependencies use, unless they say otherwise.
    allowed = max(plan.before.builds.distance(user, used) or 0, 1)
    if not plan.will_be_built_with(user, used) or (distance or 0) > allowed:
        cause = f"it uses {used}, which its part of the build would no longer depend on"
        raise CannotMove.at(user, line, cause)
    if distance and used.endswith(".kt") and user.endswith(".kt"):
        for declaration in _INTERNAL.finditer(plan.source(used).code):
            offset = plan.source(user).words.get(declaration["word"])
            if offset is not None or declaration["word"] in ("constructor", "set"):
                cause = f"it may use {quote(declaration['word'])}, which is internal in {used}"
                raise refusal_at(move, user, offset or 0, cause)


def _keep_gradle_projects(move: Move) -> None:
    """A project's folder gives it the name by which the settings and other projects know it."""
    for path in move.renames:
        folder, new_folder = folders_of(move, path)
        if posixpath.basename(path) not in _GRADLE_BUILDS or folder == new_folder:
            continue
        above = [joined(each, name) for each in folders_above(path) for name in _GRADLE_SETTINGS]
        settings = next(filter(move.tree.has, above), None)
        if settings and not move.moves(settings):
            cause = f"archline cannot rewrite the Gradle scripts that name the project in {folder}"
            raise CannotMove.at(settings, 1, cause)


def pom_edits(move: Move) -> Iterator[Edit]:
    for path in plain_files(move):
        if posixpath.basename(path) != "pom.xml":
            continue
        text = move.text(path)
        folder, new_folder = folders_of(move, path)
        for found in _POM_PATH.finditer(text):
            if found["path"]:
                new_text = followed(move, found["path"], folder, new_folder)
                yield Edit(path, Span(*found.span("path")), new_text)
        parent = followed(move, "../pom.xml", folder, new_folder)
        if parent != "../pom.xml" and "</parent>" in text and "<relativePath" not in text:
            yield from _relative_path(move, path, parent)


def _relative_path(move: Move, path: str, parent: str) -> Iterator[Edit]:
    """Unless it is told, Maven looks for the parent in the folder above."""
    if not move.tree.has(joined(posixpath.dirname(path), "../pom.xml")):
        return
    before = move.text(path).partition("</parent>")[0].rstrip()
    last_line = before.rpartition("\n")[2]
    indent = last_line.removesuffix(last_line.lstrip())
    element = f"\n{indent}<relativePath>{parent}</relativePath>"
    yield Edit(path, Span(len(before), len(before)), element)
