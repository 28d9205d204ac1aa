"""What the HTTP store answers. Every call may block, and may run in any thread."""

import os
from collections.abc import Iterable, Mapping
from http import HTTPStatus
from typing import NamedTuple

from archline.app.check import findings_of_file
from archline.app.session import Session
from archline.app.store import get_bytes, listed_paths
from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import ArchlineError, InvalidInput
from archline.canonical.base.rev import rev_of
from archline.canonical.base.schema import Flag, Shape, String, Table
from archline.canonical.format.reader import parse_graph
from archline.canonical.graph.document import Document, require_document
from archline.canonical.jsontext.exact import parse_graph_json
from archline.canonical.store.file_store import StaleRev
from archline.canonical.store.history import NEW
from archline.checker.reporters.json import finding_data
from archline.hooks.git.sparse import NotCheckedOut
from archline.hooks.store import WorkspaceStore
from archline.hooks.workspace import Workspace
from archline.server.answers import Answer, Refused, answer, cause_of
from archline.server.preconditions import Preconditions
from archline.server.served_files import ServedFiles

_PUT_BODY = Table(
    {"rev": String(), "graph": Shape(), "merge": Flag()},
    expected='an object with "rev" and "graph"',
    required=("rev", "graph"),
)
_NO_REV = (
    f'send the "rev" that the graph was read at, or "{NEW}" to create it; '
    "the headers If-Match with that rev, and If-None-Match: *, do the same"
)


class _PutBody(NamedTuple):
    graph: Document
    rev: str  # "" where the preconditions give it
    merge: bool


class _PreconditionFailed(Exception):
    """Its words follow the file's name."""


class Graphs:
    """The graph files of one workspace."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace.for_another_thread()
        self._files = ServedFiles(self._workspace)

    def listing(self) -> Answer:
        rows: list[dict[str, str | None]] = []
        session = self._new_session()
        for path in listed_paths(session):
            try:
                data = session.workspace.read_named(self._files.locate(path))
                rows.append({"path": path, "rev": rev_of(data)})
            except (Refused, FileNotFoundError):
                continue
            except (OSError, InvalidInput) as error:
                rows.append({"path": path, "rev": None, "error": cause_of(error)})
        return answer(HTTPStatus.OK, {"graphs": rows})

    def get(self, path: str, preconditions: Preconditions) -> Answer:
        """The graph and its rev, unless the client has a copy of that rev."""
        data = get_bytes(self._new_session(), self._files.locate(path))
        rev = rev_of(data)
        if not preconditions.if_match_holds(rev):
            fields = {"rev": rev, "error": f"{path} {preconditions.objection(rev)}"}
            return answer(HTTPStatus.PRECONDITION_FAILED, fields)
        if not preconditions.if_none_match_holds(rev):
            return Answer(HTTPStatus.NOT_MODIFIED, etag=rev)
        try:
            return answer(HTTPStatus.OK, {"rev": rev}, parse_graph(data), etag=rev)
        except InvalidInput as error:
            fields = {"rev": rev, "error": f"{path}: {error}"}
            return answer(HTTPStatus.UNPROCESSABLE_ENTITY, fields)

    def put(self, path: str, chunks: Iterable[bytes], preconditions: Preconditions) -> Answer:
        session = self._new_session()
        file = self._files.locate(path)
        store = WorkspaceStore(session.workspace, file)
        try:
            if preconditions.are_given:  # they come before whatever is wrong with the body
                _require(preconditions, _rev_or_new(store))
            body = _read_body(b"".join(chunks), preconditions)
            new_rev = _write(store, body, preconditions)
        except _PreconditionFailed as objection:
            error = {"error": f"{path} {objection}"}
            return _with_current_graph(HTTPStatus.PRECONDITION_FAILED, error, session, file)
        except (FileNotFoundError, NotADirectoryError):
            if os.path.isdir(os.path.dirname(file)):
                raise
            folder, _, _ = path.rpartition("/")
            message = f"{path}: there is no folder {folder}; create it first"
            raise Refused(HTTPStatus.NOT_FOUND, message) from None
        except NotCheckedOut as refusal:
            raise Refused(HTTPStatus.FORBIDDEN, str(refusal)) from None
        except StaleRev as stale:
            fields = {
                "error": str(stale).replace(file, path),
                "changed": stale.changed,
                "conflicts": stale.conflicts,
            }
            return _with_current_graph(HTTPStatus.CONFLICT, fields, session, file)

        findings = _findings_after_save(session, path)
        if body.merge:
            # Going on from its own copy, at the new rev, the client would undo what was merged in.
            return _with_current_graph(HTTPStatus.OK, findings, session, file)
        return answer(HTTPStatus.OK, {"rev": new_rev, **findings})

    def _new_session(self) -> Session:
        return Session(self._workspace.for_another_thread(), use_cache=False)


def _write(store: WorkspaceStore, body: _PutBody, preconditions: Preconditions) -> str:
    """The new rev. Raises `_PreconditionFailed` or `StaleRev`."""

    def rev_given(current_rev: str) -> str:
        _require(preconditions, current_rev)
        return body.rev or current_rev

    try:
        return store.put_if(body.graph, rev_given, merge=body.merge)
    except StaleRev as stale:
        _require(preconditions, stale.rev)  # a text editor takes no lock
        raise


def _require(preconditions: Preconditions, rev: str) -> None:
    objection = preconditions.objection(rev)
    if objection is not None:
        raise _PreconditionFailed(objection)


def _rev_or_new(store: WorkspaceStore) -> str:
    try:
        return store.rev()
    except FileNotFoundError:
        return NEW


def _read_body(body: bytes, preconditions: Preconditions) -> _PutBody:
    fields = parse_graph_json(decode(body)).value
    # A missing rev has a status of its own, whatever else is wrong.
    if isinstance(fields, dict) and fields.get("rev") in (None, ""):
        if not preconditions.give_the_rev:
            raise Refused(HTTPStatus.PRECONDITION_REQUIRED, _NO_REV)
        fields["rev"] = ""
    _PUT_BODY.require(fields, "the body")
    return _PutBody(require_document(fields["graph"]), fields["rev"], fields.get("merge", False))


def _findings_after_save(session: Session, path: str) -> dict[str, object]:
    """The answer's fields. A check that cannot run must not look like a failed write."""
    try:
        findings = findings_of_file(session, path)
    except (ArchlineError, OSError) as error:
        return {"findings": None, "error": f"saved, but not checked: {cause_of(error)}"}
    return {"findings": [finding_data(finding) for finding in findings]}


def _with_current_graph(
    status: HTTPStatus, fields: Mapping[str, object], session: Session, file: str
) -> Answer:
    """`fields`, with a rev and a graph from one read, so that they agree whoever else writes."""
    try:
        data = get_bytes(session, file)
    except FileNotFoundError:
        return answer(status, {"rev": NEW, **fields, "graph": None})
    fields = {"rev": rev_of(data), **fields}
    try:
        return answer(status, fields, parse_graph(data))
    except InvalidInput:
        return answer(status, {**fields, "graph": None})
