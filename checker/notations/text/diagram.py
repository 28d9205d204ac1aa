"""Turning one sketch, with its settings, into a diagram."""

from archline.canonical.base.errors import InvalidInput, JsonPath
from archline.canonical.graph.document import Record
from archline.checker.model.diagram import Diagram
from archline.checker.model.place import Place
from archline.checker.notations.registry import notation_of
from archline.checker.notations.text.settings import Settings
from archline.checker.notations.text.sketch import Sketch

_KEYS_THAT_HOLD_AN_ID = ("id", "parent", "from", "to")


def diagram_of(name: str, notation: str, sketch: Sketch, settings: Settings) -> Diagram | None:
    """The sketch as a diagram, or None if it shows no structure or has an error.

    The sketch's records become the diagram's, and an error found here is added to the sketch.
    """
    if sketch.other_family or sketch.errors:
        return None
    ref_places = _add_refs(sketch, settings)
    nodes = list(sketch.nodes.values())
    if settings.real_ids:
        for record in nodes + sketch.edges:
            _replace_aliases(record, settings.real_ids)
    document = {"archline": settings.header, "nodes": nodes, "edges": sketch.edges}
    names = list(sketch.nodes)

    def place_of(path: JsonPath) -> Place:
        """Where a part of the document was written."""
        match path:
            case ("nodes", int(node), "refs", int(ref)):
                return ref_places[names[node]][ref]
            case ("nodes", int(node), *_) if node < len(names):
                return sketch.node_places[names[node]]
            case ("edges", int(edge), *_):
                return sketch.edge_places[edge]
            case ("archline", str(key)) if key in settings.places:
                return settings.places[key]
        return sketch.place

    conventions = None
    if not _asks_for_every_check(notation, sketch, settings):
        conventions = sketch.conventions
        conventions.unread_text = "\n".join(line.text for line in sketch.ignored)
    try:
        return Diagram(sketch.place.file, notation, document, place_of, name, conventions)
    except InvalidInput as error:
        sketch.fail(place_of(error.path), error.cause)
        return None


def _asks_for_every_check(notation: str, sketch: Sketch, settings: Settings) -> bool:
    if settings.opted_in or settings.refs or settings.real_ids:  # the last two may be included
        return True
    # A file that is one flowchart is judged only on request, and so to name it is to opt in.
    return sketch.is_flowchart and notation_of(sketch.place.file) == notation


def _add_refs(sketch: Sketch, settings: Settings) -> dict[str, list[Place]]:
    """Give the nodes their refs, and return for each node the place of each of them.

    A ref's place is that of its comment, since that is the line to mend.
    """
    aliases = {real_id: alias for alias, real_id in settings.real_ids.items()}
    places: dict[str, list[Place]] = {}
    for setting in settings.refs:
        name = aliases.get(setting.node, setting.node)
        node = sketch.mention(name, setting.place)
        for ref in setting.refs:
            node.setdefault("refs", []).append(ref)
            places.setdefault(name, []).append(setting.place)
    return places


def _replace_aliases(record: Record, real_ids: dict[str, str]) -> None:
    """Put the real ids into a node or an edge, and drop a label that then only repeats the id."""
    for key in _KEYS_THAT_HOLD_AN_ID:
        if key in record:
            record[key] = real_ids.get(record[key], record[key])
    if "id" in record and record.get("label") == record["id"]:
        del record["label"]
