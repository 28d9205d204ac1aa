"""What the editor's routes answer. Every call may block, and may run in any thread."""

import os
import posixpath
from collections.abc import Iterable
from http import HTTPStatus

from archline.app.editor.completion import completions
from archline.app.editor.desk import Desk
from archline.app.editor.listing import ListedDiagram, list_diagrams
from archline.app.editor.live_diagram import LiveDiagram
from archline.app.editor.outcomes import SaveRequest
from archline.app.editor.starting import start_empty, start_from_code
from archline.app.editor.verdicts import objections_from
from archline.app.pictures.composing import data_bytes, more_arrows, picture_data
from archline.app.pictures.render import file_of, redraw
from archline.canonical.base.rev import rev_of
from archline.checker.notations.registry import stem_of
from archline.hooks.workspace import Workspace
from archline.server import editor_bodies as bodies
from archline.server.answers import Answer, Refused, answer
from archline.server.editor_bodies import read_body, view_in
from archline.server.served_files import ServedFiles, require_straight_down

Chunks = Iterable[bytes]


class EditorAnswers:
    def __init__(self, workspace: Workspace) -> None:
        workspace = workspace.for_another_thread()
        self._files = ServedFiles(workspace)
        self._desk = Desk(workspace)
        self._sessions = self._desk.sessions
        self.repository_id = rev_of(os.fsencode(workspace.root))

    def diagrams(self) -> Answer:
        listing = list_diagrams(self._sessions.for_looking())
        fields = {
            "repository": listing.repository,
            "repositoryId": self.repository_id,
            "branch": listing.branch,
            "base": listing.base,
            "canDraft": listing.can_draft,
            "diagrams": [_row_of(each) for each in listing.diagrams if self._is_served(each)],
        }
        return answer(HTTPStatus.OK, fields)

    def start(self, chunks: Chunks) -> Answer:
        body = read_body(chunks, bodies.START)
        if body.get("fromCode"):
            started = start_from_code(self._sessions.for_checking())
        else:
            path = body.get("path", "")
            self._files.locate(path)
            started = start_empty(self._sessions.plain(), path, body.get("title") or "")
        self._desk.watcher.expire()
        return answer(HTTPStatus.OK, {"name": started.name, "notes": started.notes})

    def stamp(self, name: str) -> Answer:
        stamp = None
        if name:
            stamp = self._follow(name).stamp()
        list_stamp = self._desk.watcher.state().stamp_of_diagrams()
        return answer(HTTPStatus.OK, {"stamp": stamp, "listStamp": list_stamp})

    def picture(self, chunks: Chunks) -> Answer:
        body = read_body(chunks, bodies.PICTURE)
        diagram = self._follow(body["name"])
        live = diagram.picture(view_in(body))
        fields = {
            "rev": live.rev,
            "stamp": live.stamp,
            "checked": live.is_checked,
            "checkFailure": live.check_failure,
            "notices": live.notices,
        }
        data = data_bytes(picture_data(live.picture) | fields)
        diagram.check_soon()
        return Answer(HTTPStatus.OK, data)

    def arrows(self, chunks: Chunks) -> Answer:
        body = read_body(chunks, bodies.ARROWS)
        live = self._follow(body["name"]).picture_on_show(view_in(body))
        pairs = [(source, target) for source, target in body["pairs"]]
        return answer(HTTPStatus.OK, {"svg": more_arrows(live.picture, pairs)})

    def verdicts(self, chunks: Chunks) -> Answer:
        body = read_body(chunks, bodies.VERDICTS)
        diagram = self._follow(body["name"]).diagram()
        found = objections_from(self._sessions.for_looking(), diagram, body["from"])
        objections = {target: objection._asdict() for target, objection in found.items()}
        return answer(HTTPStatus.OK, {"objections": objections})

    def paths(self, name: str, prefix: str) -> Answer:
        folder, slash, _ = prefix.rpartition("/")
        if slash:
            require_straight_down(folder)
        diagram = self._follow(name).diagram()
        paths = completions(self._sessions.plain(), diagram, prefix)
        return answer(HTTPStatus.OK, {"paths": paths})

    def export(self, chunks: Chunks) -> Answer:
        body = read_body(chunks, bodies.EXPORT)
        page_view = view_in(body)
        if body["format"] == "html":  # it closes containers by itself, and needs all their arrows
            page_view = page_view._replace(view=page_view.view._replace(closed=frozenset()))
        live = self._follow(body["name"]).checked_picture(page_view)
        data = file_of(live.picture, body["format"], body.get("theme", "auto"))
        stem = posixpath.basename(stem_of(live.picture.diagram.file))
        fields = {"fileName": f"{stem}.{body['format']}", "text": data.decode()}
        return answer(HTTPStatus.OK, fields)

    def redraw(self, chunks: Chunks) -> Answer:
        body = read_body(chunks, bodies.REDRAW)
        diagram = self._follow(body["name"]).diagram()
        path = diagram.path_setting("picture")
        if path is None:
            raise Refused(HTTPStatus.UNPROCESSABLE_ENTITY, f"{diagram.name} names no picture")
        redraw(self._sessions.plain(), diagram, path)
        self._desk.watcher.expire()
        return answer(HTTPStatus.OK, {"path": path})

    def edits(self, chunks: Chunks) -> Answer:
        body = read_body(chunks, bodies.EDITS)
        self._files.locate(body["name"])
        overrule = None
        if "keep" in body:
            overrule = body.get("seen")
        saved = self._desk.save(SaveRequest(body["name"], body["rev"], body["edits"], overrule))
        fields = {
            "rev": saved.rev,
            "ownRev": saved.own_rev,
            "merged": saved.is_merged,
            "undo": saved.undo,
            "notes": saved.notes,
        }
        return answer(HTTPStatus.OK, fields)

    def _follow(self, name: str) -> LiveDiagram:
        return self._desk.follow(name, self._files.path_of_diagram(name))

    def _is_served(self, diagram: ListedDiagram) -> bool:
        try:
            self._files.path_of_diagram(diagram.name)
        except Refused:
            return False
        return True


def _row_of(diagram: ListedDiagram) -> dict[str, object]:
    return {**diagram._asdict(), "editable": diagram.notation == "graph"}
