"""Reading a file in a text notation: from its sketches to the diagrams that are judged."""

from collections.abc import Callable
from typing import NamedTuple

from archline.canonical.base.encoding import decode
from archline.checker.files.tree import Tree
from archline.checker.model.diagram import Diagram
from archline.checker.model.diagram_file import DiagramFile, Skipped
from archline.checker.model.faults import Fault, IgnoredLine, NoStructure, Unreadable
from archline.checker.model.place import Place
from archline.checker.notations.registry import Interest, matrix_beside
from archline.checker.notations.text.diagram import diagram_of
from archline.checker.notations.text.settings import Settings
from archline.checker.notations.text.sketch import Line, Sketch, split_lines


class NamedSketch(NamedTuple):
    """A sketch, its diagram's name, and its notation, which in a page is not the file's."""

    name: str
    notation: str
    sketch: Sketch


class TextReader:
    """The `Reader` of a text notation, made from its function that turns lines into sketches."""

    def __init__(self, sketches: Callable[[list[Line], Tree], list[Sketch]]) -> None:
        self.sketches = sketches

    def __call__(self, tree: Tree, path: str, notation: str, interest: Interest) -> DiagramFile:
        text = decode(tree.read(path))
        lines = split_lines(text, path)
        if text.strip():
            sketches = self.sketches(lines, tree)
        else:
            placeholder = Sketch(Place(path, 1))
            placeholder.other_family = "an empty file"
            sketches = [placeholder]
        named = []
        for number, sketch in enumerate(sketches, 1):
            name = f"{path}#{number}" if len(sketches) > 1 else path
            named.append(NamedSketch(name, notation, sketch))
        return diagram_file_of(tree, path, notation, named, interest)


def diagram_file_of(
    tree: Tree, path: str, file_notation: str, sketches: list[NamedSketch], interest: Interest
) -> DiagramFile:
    """The file that holds these sketches, each of which is to be judged or else skipped."""
    diagrams: list[Diagram] = []
    faults: list[Fault] = []
    skipped: list[Skipped] = []
    includes: set[str] = set()
    is_unreadable = False
    # A file that is demanded is read whatever lies beside it, so no listing is needed.
    has_matrix = interest < Interest.DEMANDED and matrix_beside(tree, path) is not None
    has_several = len(sketches) > 1

    for name, notation, sketch in sketches:
        settings = Settings(sketch)
        diagram = diagram_of(name, notation, sketch, settings)
        if settings.skip and interest < Interest.DEMANDED:
            reason = "it says `archline: skip`"
            skipped.append(Skipped(name, notation, sketch.place, reason, "remove `skip`", diagram))
            continue
        includes.update(sketch.includes)

        # A matrix beside a file of several diagrams is not meant for each of its sequences.
        matrix_asks_for_it = has_matrix and not (has_several and sketch.other_family)
        if not (settings.opted_in or matrix_asks_for_it):
            if sketch.other_family and interest < Interest.DEMANDED:
                skipped.append(skipped_family(name, notation, sketch.place, sketch.other_family))
                continue
            if sketch.is_flowchart and interest < Interest.NAMED:
                skipped.append(_skipped_flowchart(name, notation, sketch.place, diagram))
                continue

        faults += _faults(name, notation, sketch)
        if diagram is None:
            is_unreadable = True
        else:
            diagrams.append(diagram)

    return DiagramFile(
        path,
        file_notation,
        diagrams=diagrams,
        faults=faults,
        is_unreadable=is_unreadable,
        skipped=skipped,
        includes=sorted(includes),
    )


def skipped_family(name: str, notation: str, place: Place, family: str) -> Skipped:
    advice = "archline does not check this kind; it checks component, class and C4 diagrams"
    return Skipped(name, notation, place, f"it is {family}", advice)


def _skipped_flowchart(name: str, notation: str, place: Place, diagram: Diagram | None) -> Skipped:
    reason = "it is a flowchart with no `%% archline:` comment and no matrix of its own"
    advice = "add the line `%% archline:` to it, or name its file to `archline check`"
    return Skipped(name, notation, place, reason, advice, diagram)


def _faults(name: str, notation: str, sketch: Sketch) -> list[Fault]:
    """The faults of the gravest kind that the sketch has."""
    if sketch.errors:
        return [Unreadable(name, found.error, found.place) for found in sketch.errors]
    if sketch.other_family:
        return [NoStructure(name, sketch.place, notation, sketch.other_family)]
    return [IgnoredLine(name, line.place, line.text) for line in sketch.ignored]
