"""A diagram against the picture of it that is committed."""

from collections.abc import Iterator
from typing import NamedTuple

from archline.canonical.base.errors import InvalidInput
from archline.checker.files.paths import is_outside
from archline.checker.files.tree import Tree
from archline.checker.model.codes import Code
from archline.checker.model.diagram import Diagram
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Command, Fix, Redraw
from archline.checker.project.inputs import Inputs
from archline.checker.project.project import Project
from archline.checker.rules.rule import Rule

_RELABEL = "$ archline node set docs/shop.graph.json web label=Shopfront\n"
_COMMIT = "$ git add docs\n$ archline check --staged\n"

# Its examples are shell steps, run in a copy of examples/shop.
PICTURE_STALE = Code(
    "PICTURE_STALE",
    "error",
    category="binding",
    meaning="The file that a graph names as its `picture` is missing, was edited, or shows "
    "another version of the graph.",
    why="Most readers see only the picture, and believe it.",
    fix="Run `archline render`, or give the hook `--fix`, and commit the picture.",
    bad=_RELABEL + _COMMIT,
    good=_RELABEL + "$ archline render\n" + _COMMIT,
    recordable=False,
)


class _Fault(NamedTuple):
    words: str  # they follow the picture's name
    fix: Fix


def check(inputs: Inputs) -> Iterator[Finding]:
    for checked in inputs.diagrams:
        diagram = checked.diagram
        path = diagram.path_setting("picture")
        if path is None:
            continue
        # A change to the code alone must not be blocked by a picture that was stale already.
        is_touched = inputs.change is not None and path in inputs.change.touched
        if not (is_touched or checked in inputs.drawings):
            continue
        fault = _fault(diagram, path, inputs.project)
        if fault is not None:
            yield Finding(
                PICTURE_STALE,
                diagram.place_of(("archline", "picture")),
                f"the picture {path} {fault.words}",
                subject=Subject(),
                fix=fault.fix,
                evidence={"picture": path},
                diagram=diagram.name,
            )


def _fault(diagram: Diagram, path: str, project: Project) -> _Fault | None:
    # Listing the codes imports this module, and need not wait for these.
    from archline.checker.pictures.reading import figure_of
    from archline.checker.pictures.seal import is_anothers_work, is_true_to

    if is_outside(path):
        return _Fault("is not inside the repository", Fix("name a file inside it"))
    picture = _read(project.tree, path)
    if picture is not None and is_true_to(picture, figure_of(diagram)):
        return None
    rival = project.diagrams.other_with_picture(path, diagram.file)
    if rival is not None:
        return _Fault(f"is that of {rival} too", Fix("give each graph a picture of its own"))
    if picture is not None and is_anothers_work(picture):
        return _Fault("was not drawn by archline", Fix("name another file, or delete this one"))
    if picture is None and project.tree.leaves_out(path):
        fix = Fix("run {}, with --force if git ignores it", Command("git add", path))
        return _Fault("is on disk, but git has no file of it", fix)
    command = Command("archline render", diagram.file)
    fix = Fix("run {}, and stage the picture", command, edit=Redraw(diagram, path))
    if picture is None:
        return _Fault("is missing", fix)
    return _Fault("is out of date", fix)


def _read(tree: Tree, path: str) -> bytes | None:
    if not tree.has(path):
        return None
    try:
        return tree.read(path)
    except (OSError, InvalidInput):
        return None


RULE: Rule = check
