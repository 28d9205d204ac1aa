"""What shares a package with the source in other source sets, and must move along with it."""

import posixpath
import re

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import beside, starting_with
from archline.checker.files.tree import Tree
from archline.checker.languages.grammars import is_installed
from archline.checker.refactor.moving.move import CannotMove, Move
from archline.checker.refactor.moving.rewriters.java.access import would_lose_access
from archline.checker.refactor.moving.rewriters.jvm.plan import Plan

_IN_A_ROOT = re.compile(
    r"(?P<root>(?P<sets>(?:.*?/)?src/)[^/]+/(?:java\d*|kotlin|resources)/)(?P<rest>.+)"
)
_TEST_NAMES = ("{}Test", "{}Tests", "{}TestCase", "{}IT", "Test{}")
_SUFFIXES = (".java", ".kt")


class _Alone(Move):
    """The move as it would be if nothing came along."""

    @cached_property
    def steps(self) -> dict[str, str]:
        return {self.source: self.destination}


def twin_steps(move: Move) -> dict[str, str]:
    """The new path of each twin, for a move within one source root."""
    old = _IN_A_ROOT.fullmatch(move.source)
    new = _IN_A_ROOT.fullmatch(move.destination)
    if not old or not new or old["root"] != new["root"] or old["root"].endswith("/resources/"):
        return {}
    roots = _roots_in(move.tree, old["sets"])
    twins = {root + old["rest"]: root + new["rest"] for root in roots if root != old["root"]}
    if not move.is_of_folder:
        return _steps_of_tests(move, twins)
    if not any(path.endswith(_SUFFIXES) for path in _files_in(move.tree, move.source)):
        return {}
    steps: dict[str, str] = {}
    for folder, new_folder in twins.items():
        steps |= _steps_of_folder(move.tree, folder, new_folder)
    return steps


def _roots_in(tree: Tree, source_sets: str) -> list[str]:
    """The roots of one module, each with its last slash."""
    roots = set()
    for path in _files_in(tree, source_sets.rstrip("/")):
        found = _IN_A_ROOT.fullmatch(path)
        if found and found["sets"] == source_sets:
            roots.add(found["root"])
    return sorted(roots)


def _steps_of_folder(tree: Tree, folder: str, new_folder: str) -> dict[str, str]:
    """Where a source set has the new package already, the files join it one by one."""
    files = _files_in(tree, folder)
    if files and not _files_in(tree, new_folder):
        return {folder: new_folder}
    return {path: new_folder + path.removeprefix(folder) for path in files}


def _steps_of_tests(move: Move, twins: dict[str, str]) -> dict[str, str]:
    """A class's own tests follow it only if they use what it shares with its package alone."""
    word, suffix = posixpath.splitext(posixpath.basename(move.source))
    tests = {}
    for twin, new_twin in twins.items():
        for name in [form.format(word) + each for form in _TEST_NAMES for each in _SUFFIXES]:
            if move.tree.has(beside(twin, name)):
                tests[beside(twin, name)] = beside(new_twin, name)
    if not tests or suffix != ".java" or not is_installed("java"):
        return {}
    try:
        plan = Plan(_Alone(move.source, move.destination, move.before, move.scanner_of))
    except CannotMove:
        return {}  # the rewriter will give the same cause, in its turn
    return {test: new_test for test, new_test in tests.items() if would_lose_access(plan, test)}


def _files_in(tree: Tree, folder: str) -> list[str]:
    return [tree.paths[position] for position in starting_with(tree.paths, f"{folder}/")]
