"""The paths in project files and solutions, and the namespaces of `Using` items."""

import posixpath
import re
from collections.abc import Iterator

from archline.checker.files.paths import joined, starting_with
from archline.checker.languages.api import Span
from archline.checker.languages.support.names.dotted_names import last_word, qualified
from archline.checker.refactor.moving.move import Edit, Move
from archline.checker.refactor.moving.rewriters.csharp.plan import Plan
from archline.checker.refactor.moving.rewriters.shared.reading import plain_files
from archline.checker.refactor.moving.rewriters.shared.relative_paths import (
    folders_of,
    followed_pattern,
)

_PROJECTS = (".csproj", ".fsproj", ".vbproj", ".proj", ".slnx")
_IMPORTED = (".props", ".targets", ".projitems")
_OWN_FOLDER = "$(MSBuildThisFileDirectory)"
_ELEMENT = re.compile(
    r"(?s)<!--.*?(?:-->|\Z)|<(?P<tag>\w++)(?P<attributes>[^<>]*+)>(?P<text>[^<]*+)"
)
_ATTRIBUTE = re.compile(r'\b(?:Include|Update|Remove|Exclude|Project|Path)\s*+=\s*+"([^"]*+)"')
_LISTED = re.compile(r"[^;\s](?:[^;\n]*[^;\s])?")
_IN_SOLUTION = re.compile(r'(?m)^Project\([^\n,]*+,\s*+"([^"\n]++)"')
_NAMING_NO_PATH = """Using Reference PackageReference PackageVersion GlobalPackageReference
    FrameworkReference InternalsVisibleTo AssemblyAttribute Link DependentUpon""".split()


def path_edits(move: Move) -> Iterator[Edit]:
    for path in plain_files(move):
        if path.endswith(".sln"):
            for project in _IN_SOLUTION.finditer(move.text(path)):
                yield from _edit_of(move, path, Span(*project.span(1)), move.text(path))
        elif path.endswith(_PROJECTS + _IMPORTED):
            text = move.text(path)
            for span in _paths_in(path, text):
                yield from _edit_of(move, path, span, text)


def _paths_in(path: str, text: str) -> Iterator[Span]:
    """In an imported file, a plain path starts at the project, and cannot be followed."""
    for element in _ELEMENT.finditer(text):
        if not element["tag"] or element["tag"] in _NAMING_NO_PATH:
            continue
        values = [each.span(1) for each in _ATTRIBUTE.finditer(text, *element.span("attributes"))]
        if re.search(r"[/\\]", element["text"]):
            values.append(element.span("text"))
        for value in values:
            for listed in _LISTED.finditer(text, *value):
                if listed[0].startswith(_OWN_FOLDER):
                    start = listed.end() - len(listed[0].removeprefix(_OWN_FOLDER).lstrip("/\\"))
                    yield Span(start, listed.end())
                elif path.endswith(_PROJECTS) or element["tag"] == "Import":
                    yield Span(*listed.span())


def _edit_of(move: Move, path: str, span: Span, text: str) -> Iterator[Edit]:
    """Only a path that leads to something is followed."""
    written = text[span.start : span.end]
    folder, new_folder = folders_of(move, path)
    start = written.replace("\\", "/")
    if "*" in start:
        start = posixpath.dirname(start.partition("*")[0])
    place = joined(folder, start)
    if not move.tree.has(place) and not starting_with(move.tree.paths, posixpath.join(place, "")):
        return
    new_text = followed_pattern(move, written, folder, new_folder)
    if "/" not in written and "\\" in text:
        new_text = new_text.replace("/", "\\")
    if new_text != written:
        yield Edit(path, span, new_text)


def using_item_edits(plan: Plan) -> Iterator[Edit]:
    for path in plain_files(plan.move):
        if not path.endswith((".csproj", *_IMPORTED)):
            continue
        text = plan.move.text(path)
        for element in _ELEMENT.finditer(text):
            if element["tag"] == "Using":
                for name in _ATTRIBUTE.finditer(text, *element.span("attributes")):
                    yield Edit(path, Span(*name.span(1)), _new_name(plan, path, name[1]))


def _new_name(plan: Plan, user: str, name: str) -> str:
    namespace, _, word = name.rpartition(".")
    for declared in plan.before.member(user, namespace, word).types:
        return qualified(plan.new_namespace_of(declared), last_word(name))
    return plan.successor(user, name) or name
