import sys

import click

from archline.app.store import PutRequest, put_graph, undeclared_ids
from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import MAX_FILE_BYTES, InvalidInput
from archline.canonical.base.wording import some
from archline.canonical.format.reader import parse_graph
from archline.canonical.graph.document import Document, require_document
from archline.canonical.jsontext.exact import parse_graph_json
from archline.cli.console import show, tell
from archline.cli.sessions import session_for_file
from archline.cli.storing import file_argument, refusals


@click.command("put", short_help="Write a whole graph, unless the file has changed since.")
@file_argument
@click.option("--rev", required=True, help="The rev that the graph was read at, or `new`.")
@click.option("--merge", is_flag=True, help="If the file has changed, merge unless it conflicts.")
def command(file: str, rev: str, merge: bool) -> None:
    """Write the graph on standard input, unless that would undo someone's work.

    Prints the new rev. If the file is no longer at REV, writes nothing and exits 3.
    """
    with refusals("<stdin>", merge_advice=", or pass --merge"):
        graph = _graph_in(sys.stdin.buffer.read(MAX_FILE_BYTES + 1))
        undeclared = undeclared_ids(graph)
        result = put_graph(session_for_file(file), PutRequest(file, graph, rev, merge=merge))
    show(result.rev + "\n")
    if result.is_merged:
        tell("Merged with newer work. Get the file again before the next put, or that undoes it.")
    if undeclared:
        tell(f"Warning: a commit will be refused, since nothing declares {some(undeclared)}.")


def _graph_in(data: bytes) -> Document:
    """The graph in the input, which is a graph or what `get` prints."""
    try:
        return parse_graph(data)
    except InvalidInput:
        value = parse_graph_json(decode(data)).value
        is_from_get = isinstance(value, dict) and value.keys() == {"rev", "graph"}
        if not is_from_get:
            raise
    return require_document(value["graph"])
