"""What shares a package of Java or Kotlin with the source in other source sets, and moves along."""

import posixpath
import re

from archline.canonical.base.errors import InvalidInput, LimitExceeded
from archline.checker.files.paths import beside, starting_with
from archline.checker.files.tree import Tree
from archline.checker.languages.api import decode_unicode
from archline.checker.languages.grammars import is_installed
from archline.checker.languages.support.syntax_trees import SyntaxTree
from archline.checker.refactor.moving.java_classes import RESTRICTED, Class, classes_in

_IN_A_ROOT = re.compile(
    r"(?P<root>(?P<sets>(?:.*?/)?src/)[^/]+/(?:java\d*|kotlin|resources)/)(?P<rest>.+)"
)
_TEST_NAMES = ("{}Test", "{}Tests", "{}TestCase", "{}IT", "Test{}")
_SUFFIXES = (".java", ".kt")


def twin_steps(tree: Tree, source: str, destination: str) -> dict[str, str]:
    """The new path of each twin, for a move within one source root."""
    old = _IN_A_ROOT.fullmatch(source)
    new = _IN_A_ROOT.fullmatch(destination)
    if not old or not new or old["root"] != new["root"] or old["root"].endswith("/resources/"):
        return {}
    roots = _roots_in(tree, old["sets"])
    twins = {root + old["rest"]: root + new["rest"] for root in roots if root != old["root"]}
    if tree.has(source):
        return _steps_of_tests(tree, source, twins)
    if not any(path.endswith(_SUFFIXES) for path in _files_in(tree, source)):
        return {}
    steps: dict[str, str] = {}
    for folder, new_folder in twins.items():
        steps |= _steps_of_folder(tree, folder, new_folder)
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


def _steps_of_tests(tree: Tree, source: str, twins: dict[str, str]) -> dict[str, str]:
    """A class's own tests follow it only if they name what it shares with its package alone."""
    word, suffix = posixpath.splitext(posixpath.basename(source))
    names = [form.format(word) + each for form in _TEST_NAMES for each in _SUFFIXES]
    tests = {}
    for twin, new_twin in twins.items():
        for name in names:
            if tree.has(beside(twin, name)) and beside(twin, name) != beside(new_twin, name):
                tests[beside(twin, name)] = beside(new_twin, name)
    if not tests or suffix != ".java" or not is_installed("java"):
        return {}
    try:
        syntax = SyntaxTree(_text_of(tree, source), "tree_sitter_java")
    except LimitExceeded:
        return {}  # the move reports that in its turn
    classes = list(classes_in(syntax, source, "").values())
    return {old: new for old, new in tests.items() if _needs_package(_text_of(tree, old), classes)}


def _needs_package(test: str, classes: list[Class]) -> bool:
    """It goes by the words alone. The rewriter refuses any access that this has missed."""
    words = set(re.findall(r"\w+", test))
    members = set(re.findall(r"[.:]\s*+(\w+)", test))
    constructed = set(re.findall(r"\b(\w++)\s*+[(<]", test))
    for owner in classes:
        if owner.access in RESTRICTED and owner.word in words:
            return True
        has_static_imports = f".{owner.word}.*" in test
        for member in owner.members:
            if member.access not in RESTRICTED:
                continue
            if member.name in members or (has_static_imports and member.name in words):
                return True
            if member.kind == "constructor" and owner.word in constructed:
                return True
    return False


def _text_of(tree: Tree, path: str) -> str:
    """It is empty for a file that cannot be read, which the move reports in its turn."""
    try:
        text, _ = decode_unicode(tree.read(path))
    except (OSError, InvalidInput):
        return ""
    return text


def _files_in(tree: Tree, folder: str) -> list[str]:
    return [tree.paths[position] for position in starting_with(tree.paths, f"{folder}/")]
