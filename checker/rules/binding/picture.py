"""A diagram against the picture of it that is committed."""

from collections.abc import Iterator

from archline.canonical.base.errors import InvalidInput
from archline.checker.files.paths import is_outside
from archline.checker.files.tree import Tree
from archline.checker.model.codes import Code
from archline.checker.model.diagram import Diagram
from archline.checker.model.findings import Finding, Subject
from archline.checker.model.fixes import Command, Fix, Redraw
from archline.checker.project.inputs import Inputs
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


def check(inputs: Inputs) -> Iterator[Finding]:
    for checked in inputs.diagrams:
        diagram = checked.diagram
        path = diagram.path_setting("picture")
        if path is None:
            continue
        # A change to the code alone must not be blocked by a picture that was stale already.
        is_touched = inputs.change is not None and path in inputs.change.touched
        if is_touched or checked in inputs.drawings:
            fault = _fault(diagram, path, inputs.project.tree)
            if fault:
                yield _finding(diagram, path, fault, inputs.project.tree)


def _fault(diagram: Diagram, path: str, tree: Tree) -> str | None:
    # Listing the codes imports this module, and need not wait for these.
    from archline.checker.pictures.reading import figure_of
    from archline.checker.pictures.seal import is_true_to

    if not tree.has(path):
        return "is missing"
    try:
        picture = tree.read(path)
    except (OSError, InvalidInput):
        return "cannot be read"
    if is_true_to(picture, figure_of(diagram)):
        return None
    return "is out of date"


def _finding(diagram: Diagram, path: str, fault: str, tree: Tree) -> Finding:
    fix = Fix("run {}", Command("archline render", diagram.file), edit=Redraw(diagram, path))
    if is_outside(path):
        fault = "is not inside the repository"
        fix = Fix("name a file inside it")
    elif not tree.has(path) and tree.leaves_out(path):
        fault = "is on disk, but git has no file of it"
        fix = Fix("run {}", Command("git add", path))
    return Finding(
        PICTURE_STALE,
        diagram.place_of(("archline", "picture")),
        f"the picture {path} {fault}",
        subject=Subject(),
        fix=fix,
        evidence={"picture": path},
        diagram=diagram.name,
    )


RULE: Rule = check
