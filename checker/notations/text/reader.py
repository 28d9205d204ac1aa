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


class NotatedSketch(NamedTuple):
    """A sketch and the notation that it was written in, which in Markdown is not the file's."""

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
        notated = [NotatedSketch(notation, sketch) for sketch in sketches]
        return diagram_file_of(tree, path, notation, notated, interest)


def diagram_file_of(
    tree: Tree, path: str, file_notation: str, sketches: list[NotatedSketch], interest: Interest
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

    for number, (notation, sketch) in enumerate(sketches, 1):
        name = f"{path}#{number}" if has_several else path
        settings = Settings(sketch)
        diagram = diagram_of(name, notation, sketch, settings)
        if settings.skip and interest < Interest.DEMANDED:
            skipped.append(Skipped(name, notation, "it says `archline: skip`", diagram))
            continue
        includes.update(sketch.includes)

        # A matrix beside a file of several diagrams is not meant for each of its sequences.
        matrix_asks_for_it = has_matrix and not (has_several and sketch.other_family)
        if not (settings.opted_in or matrix_asks_for_it):
            reason = _reason_to_skip(sketch, interest)
            if reason:
                skipped.append(Skipped(name, notation, reason, diagram))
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


def _reason_to_skip(sketch: Sketch, interest: Interest) -> str | None:
    if sketch.other_family and interest < Interest.DEMANDED:
        return f"it is {sketch.other_family}"
    if sketch.is_flowchart and interest < Interest.NAMED:
        return "it is a flowchart with no `%% archline:` comment and no matrix of its own"
    return None


def _faults(name: str, notation: str, sketch: Sketch) -> list[Fault]:
    """The faults of the gravest kind that the sketch has."""
    if sketch.errors:
        return [Unreadable(name, found.error, found.place) for found in sketch.errors]
    if sketch.other_family:
        return [NoStructure(name, sketch.place, notation, sketch.other_family)]
    return [IgnoredLine(name, line.place, line.text) for line in sketch.ignored]
