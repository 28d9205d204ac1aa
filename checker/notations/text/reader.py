"""From the sketches that a text notation's reader draws, to diagrams."""

from collections.abc import Sequence
from importlib import import_module

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput, JsonPath
from archline.canonical.graph.document import Document
from archline.checker.files.tree import Tree
from archline.checker.matrix import MATRIX_SUFFIX
from archline.checker.model.diagram import Diagram
from archline.checker.model.diagram_file import DiagramFile, Skipped
from archline.checker.model.faults import Fault, IgnoredLine, NoStructure, Unreadable
from archline.checker.model.place import Place
from archline.checker.notations.registry import Interest, stem_of
from archline.checker.notations.text.settings import Settings
from archline.checker.notations.text.sketch import Line, Sketch, split_lines


def read(tree: Tree, path: str, notation: str, interest: Interest) -> DiagramFile:
    lines = split_lines(decode(tree.read(path)), path)
    if not any(line.text.strip() for line in lines):  # a placeholder, which no reader need know
        blank = Sketch(Place(path, 1))
        blank.other_family = "an empty file"
        return source_of(tree, path, notation, [(notation, blank)], interest)
    drawn = [(notation, sketch) for sketch in sketches_of(lines, notation, tree)]
    return source_of(tree, path, notation, drawn, interest)


def sketches_of(lines: list[Line], notation: str, tree: Tree) -> list[Sketch]:
    found: list[Sketch] = import_module(f"archline.checker.notations.{notation}.reader").sketches(
        lines, tree
    )
    return found


def source_of(
    tree: Tree, path: str, notation: str, drawn: Sequence[tuple[str, Sketch]], interest: Interest
) -> DiagramFile:
    """`drawn` has each sketch of the file, with its own notation."""
    diagrams, faults, skipped = list[Diagram](), list[Fault](), list[Skipped]()
    includes = set[str]()
    has_matrix, broken = tree.has(stem_of(path) + MATRIX_SUFFIX), False
    for number, (written_in, sketch) in enumerate(drawn, 1):
        name = path if len(drawn) == 1 else f"{path}#{number}"
        settings = Settings(sketch)
        diagram = _diagram(name, written_in, sketch, settings)
        # A matrix beside a file of several diagrams is not meant for each of its sequences.
        asked = has_matrix and (len(drawn) == 1 or not sketch.other_family)
        wanted = Interest.DEMANDED if settings.opted_in or asked else interest
        if settings.skip and interest < Interest.DEMANDED:
            skipped.append(Skipped(name, written_in, "it says `archline: skip`", diagram))
            continue
        includes.update(sketch.includes)
        if reason := _reason_to_skip(sketch, wanted):
            skipped.append(Skipped(name, written_in, reason, diagram))
        else:
            faults += _faults(name, sketch, written_in)
            diagrams += [diagram] if diagram else []
            broken |= diagram is None
    return DiagramFile(
        path,
        notation,
        diagrams=diagrams,
        faults=faults,
        is_unreadable=broken,
        skipped=skipped,
        includes=sorted(includes),
    )


def _reason_to_skip(sketch: Sketch, interest: Interest) -> str | None:
    if sketch.other_family and interest < Interest.DEMANDED:
        return f"it is {sketch.other_family}"
    if sketch.is_flowchart and interest < Interest.NAMED:
        return "it is a flowchart with no `%% archline:` comment and no matrix of its own"
    return None


def _faults(name: str, sketch: Sketch, notation: str) -> list[Fault]:
    if sketch.faults:
        return [Unreadable(name, error, place) for place, error in sketch.faults]
    if sketch.other_family:
        return [NoStructure(name, sketch.place, notation, sketch.other_family)]
    return [IgnoredLine(name, place, text) for text, place in sketch.ignored]


def _diagram(name: str, notation: str, sketch: Sketch, settings: Settings) -> Diagram | None:
    if sketch.other_family or sketch.faults:
        return None
    aliases = {real: alias for alias, real in settings.real_ids.items()}
    # A ref's finding stands at its comment, since that is the line to mend.
    ref_places: dict[tuple[str, int], Place] = {}
    for node, refs, place in settings.refs:
        record = sketch.mention(aliases.get(node, node), place)
        for ref in refs:
            ref_places[record["id"], len(record.setdefault("refs", []))] = place
            record["refs"].append(ref)
    ids = list(sketch.nodes)

    def place_of(path: JsonPath) -> Place:
        match path:
            case ("nodes", int(node), "refs", int(ref)):
                return ref_places[ids[node], ref]
            case ("nodes", int(node), *_) if node < len(ids):
                return sketch.node_places[ids[node]]
            case ("edges", int(edge), *_):
                return sketch.edges[edge][1]
            case ("archline", str(key)) if key in settings.places:
                return settings.places[key]
        return sketch.place

    try:
        return Diagram(sketch.place.file, notation, _document(sketch, settings), place_of, name)
    except InvalidInput as error:
        sketch.fail(place_of(error.path), error.cause)
        return None


def _document(sketch: Sketch, settings: Settings) -> Document:
    nodes, edges = list(sketch.nodes.values()), [edge for edge, _ in sketch.edges]
    if settings.real_ids:
        for record in (*nodes, *edges):
            for key in record.keys() & ("id", "parent", "from", "to"):
                record[key] = settings.real_ids.get(record[key], record[key])
            if "id" in record and record.get("label") == record["id"]:
                del record["label"]
    return {"archline": settings.header, "nodes": nodes, "edges": edges}
