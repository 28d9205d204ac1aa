"""The draft as a graph document, with the edges that the code has."""

import posixpath
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from archline.canonical.base.errors import ArchlineError
from archline.canonical.format.serialize import serialize_graph
from archline.canonical.graph.document import Document, Record
from archline.checker.config.model import Config
from archline.checker.files.overlay import OverlayTree
from archline.checker.project.inputs import in_its_project
from archline.checker.project.project import Project
from archline.checker.refactor.drafting.code import CodeToDraw
from archline.checker.refactor.drafting.extras import Extra
from archline.checker.refactor.drafting.nodes import nodes_for
from archline.checker.refactor.drafting.opening import open_by_size, open_to_depth
from archline.checker.refactor.drafting.parts import Part, dividing_folder, plain_subfolders

GRAPH_FILE = "architecture.graph.json"


class NothingToDraw(ArchlineError):
    """There is no code to draft a diagram from."""


class Draft(NamedTuple):
    document: Document
    extras: Sequence[Extra]  # the edges hold only if these are put into their zones
    unjudged: Mapping[str, str]  # the folders beside the nodes that have none, each with the cause


def draft(
    project: Project, folders: Sequence[str], depth: int | None, *, leave_out_extras: bool = True
) -> Draft:
    """A diagram of the code in some folders, or with none, of the whole repository.

    With a `depth`, its nodes are the folders that many levels down.
    """
    code = CodeToDraw(project, folders or [""])
    # A zone would take files away from the rules that judge them already.
    has_rules = project.pointers() or project.matrices.of_code
    if leave_out_extras and not has_rules:
        code.read_the_product()
    else:
        code.read_everything()
    if not code.files:
        where = ", ".join(filter(None, folders)) or "the repository"
        raise NothingToDraw(f"{where} has no source file that archline would judge")
    if depth is None:
        top = open_by_size(code)
    elif folders:
        top = open_to_depth(code, code.root, depth)
    else:
        top = open_to_depth(code, dividing_folder(code.files), depth)

    settings: Record = {"order": "sorted", "reconcile": True}
    if code.root:
        settings["root"] = code.root
    document = {"archline": settings, "nodes": nodes_for(code, top), "edges": []}
    document["edges"] = _edges(code, document)
    return Draft(document, code.extras, _unjudged_folders(code, top))


def _with_extras(config: Config, extras: Sequence[Extra]) -> Config:
    """The config with each extra in its zone."""
    zones = dict(config.zones)
    for extra in extras:
        zones[extra.zone] = (*zones.get(extra.zone, ()), extra.path)
    return config._replace(zones=zones)


def _edges(code: CodeToDraw, document: Document) -> list[Record]:
    """The imports that a check of the nodes would find, less those that a rule forbids."""
    tree = OverlayTree(code.project.tree, {GRAPH_FILE: serialize_graph(document)})
    project = code.project.at(tree, _with_extras(code.project.config, code.extras))
    [diagram] = project.diagrams.read(GRAPH_FILE).diagrams
    imports = in_its_project(diagram, project).imports
    assert imports is not None
    reconciliation = imports.reconciliation
    edges: list[Record] = []
    for pair in imports.pairs:
        if reconciliation.permits(*pair) and not reconciliation.is_nested(pair):
            ends = diagram.graph.ends_of(*pair)
            edges.append({"from": ends.source, "to": ends.target})
    return edges


def _unjudged_folders(code: CodeToDraw, top: Part) -> dict[str, str]:
    with_code = {part.name for part in plain_subfolders(top.folder or "", code.files)}
    causes = {}
    for part in plain_subfolders(top.folder or "", sorted(code.unjudged)):
        if part.name in with_code:
            continue
        counts = [code.unjudged[file] for file in part.files]
        cause = counts[0]
        if "unread" in counts:
            cause = "its language is not read"
        causes[posixpath.join(top.folder or "", part.name)] = cause
    return causes
