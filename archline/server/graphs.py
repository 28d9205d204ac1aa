"""What the HTTP store answers. Every call may block, and may run in any thread."""

import errno
import json
import os
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import ArchlineError, InvalidInput
from archline.canonical.base.files import read_file, read_if_present
from archline.canonical.base.rev import rev_of
from archline.canonical.base.wording import did_you_mean, quote
from archline.canonical.format.reader import parse_graph
from archline.canonical.format.serialize import json_with_graph
from archline.canonical.graph.document import SUFFIX, Document, require_document
from archline.canonical.jsontext.exact import parse_graph_json
from archline.canonical.store.file_store import NEW, StaleRev
from archline.checker.config.model import load_config
from archline.checker.engine.run import judge
from archline.checker.project import selection as scope
from archline.checker.project.project import Project
from archline.checker.reporters.json import finding_data
from archline.hooks.store import Store
from archline.hooks.trees.disk import working_tree
from archline.hooks.workspace import Workspace, is_within

_FIELDS = ["rev", "graph", "merge"]
_STATUS_OF_ERRNO = {
    **dict.fromkeys((errno.EACCES, errno.EPERM, errno.EROFS), 403),
    **dict.fromkeys((errno.ENOENT, errno.ENOTDIR, errno.ENAMETOOLONG, errno.ELOOP), 404),
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT, errno.EFBIG), 507),
}


class Answer(NamedTuple):
    status: int
    body: bytes = b""
    etag: str | None = None


class Refused(ArchlineError):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Graphs:
    """The graph files of the repository that holds `folder`, or else of that folder."""

    def __init__(self, folder: str) -> None:
        if not os.path.isdir(folder):
            raise ArchlineError(f"{folder}: no such folder")
        workspace = _workspace_holding(folder)
        self._root, self._in_git = workspace.root, workspace.git is not None
        self._history = workspace.state_folder("history")
        # It need not be called .git.
        own = workspace.git and workspace.git.answer("rev-parse", "--git-common-dir")
        self._git_folder = os.path.realpath(workspace.on_disk(own or ".git"))

    def listing(self) -> Answer:
        rows: list[dict[str, str | None]] = []
        for path in working_tree(self._workspace()).paths:
            try:
                rows.append({"path": path, "rev": rev_of(read_file(self._locate(path)))})
            except (Refused, FileNotFoundError):
                continue
            except (OSError, InvalidInput) as error:
                rows.append({"path": path, "rev": None, "error": _cause(error)})
        return answer(200, {"graphs": rows})

    def get(self, path: str, known: Collection[str]) -> Answer:
        """`known` holds the revs that the client has a copy of."""
        store = self._store(path)
        data = read_file(store.path)
        store.history.remember(data)
        rev = rev_of(data)
        if rev in known or "*" in known:
            return Answer(304, etag=rev)
        try:
            return answer(200, {"rev": rev}, parse_graph(data))._replace(etag=rev)
        except InvalidInput as error:
            return answer(422, {"rev": rev, "error": f"{path}: {error}"})

    def put(self, path: str, body: Iterable[bytes]) -> Answer:
        store = self._store(path)
        rev, graph, merge = _read_request(b"".join(body))
        try:
            rev = store.put(graph, rev, merge=merge)
        except (FileNotFoundError, NotADirectoryError):
            if os.path.isdir(os.path.dirname(store.path)):
                raise
            folder = path.rpartition("/")[0]
            raise Refused(404, f"{path}: there is no folder {folder}; create it first") from None
        except StaleRev as stale:
            error = str(stale).replace(store.path, path)
            why = {"error": error, "changed": stale.changed, "conflicts": stale.conflicts}
            return _with_current(409, store, why)
        if merge:
            # Going on from its own copy, at the new rev, the client would undo what was merged in.
            return _with_current(200, store, self._findings(path))
        return answer(200, {"rev": rev, **self._findings(path)})

    def _findings(self, path: str) -> dict[str, Any]:
        """The write has been made, so a check that cannot run must not look like a failed write."""
        try:
            tree = working_tree(self._workspace())
            project = Project(tree, load_config(tree))
            report = judge(project, scope.named(project, [path], []))
        except (ArchlineError, OSError) as error:
            return {"findings": None, "error": f"saved, but not checked: {_cause(error)}"}
        return {"findings": [finding_data(finding) for finding in report.findings]}

    def _workspace(self) -> Workspace:
        """A new one each time, since threads cannot share its git process."""
        return Workspace(self._root, in_git=self._in_git)

    def _store(self, path: str) -> Store:
        return Store(self._locate(path), self._history)

    def _locate(self, path: str) -> str:
        if not path.endswith(SUFFIX) or "\0" in path:
            raise Refused(404, f"only *{SUFFIX} files are served")
        if {"", ".", ".."} & set(path.replace("\\", "/").split("/")):
            raise Refused(403, "a path goes straight down from the repository's root")
        try:
            real = self._workspace().confined(path)
        except PermissionError as error:
            raise Refused(403, _cause(error)) from None
        steps = [*path.split("/"), *os.path.relpath(real, self._root).split(os.sep)]
        if ".git" in map(str.casefold, steps) or is_within(real, self._git_folder):
            raise Refused(403, "git's own files are not served")
        if not real.endswith(SUFFIX):
            raise Refused(403, f"it is a link to something other than a *{SUFFIX} file")
        if os.path.exists(real) and not os.path.isfile(real):
            raise Refused(404, "it is not a regular file")
        return real


def answer(status: int, fields: Mapping[str, Any], graph: Document | None = None) -> Answer:
    if graph is not None:
        return Answer(status, json_with_graph(fields, graph))
    return Answer(status, json.dumps(fields, separators=(",", ":")).encode() + b"\n")


def failure(error: Exception) -> Answer:
    status = 500
    if isinstance(error, Refused):
        status = error.status
    elif isinstance(error, InvalidInput):
        status = 422
    elif isinstance(error, OSError):
        status = _STATUS_OF_ERRNO.get(error.errno or 0, 500)
    return answer(status, {"error": _cause(error)})


def _workspace_holding(folder: str) -> Workspace:
    """`Workspace.around` prefers the current folder's, which may be wider than what was named."""
    start = Path(folder).resolve()
    if start == Path.cwd():
        return Workspace.around()
    root = next((above for above in (start, *start.parents) if (above / ".git").exists()), None)
    return Workspace(str(root or start), in_git=root is not None)


def _cause(error: Exception) -> str:
    if isinstance(error, OSError):
        return error.strerror or str(error)
    return str(error) if isinstance(error, ArchlineError) else f"internal error: {error!r}"


def _read_request(body: bytes) -> tuple[str, Document, bool]:
    fields = parse_graph_json(decode(body)).value
    if not isinstance(fields, dict):
        raise InvalidInput('the body must be an object with "rev" and "graph"')
    rev, merge = fields.get("rev"), fields.get("merge", False)
    if rev is None or rev == "":
        raise Refused(428, f'send the "rev" that the graph was read at, or "{NEW}" to create it')
    for key in fields:
        if key not in _FIELDS:
            raise InvalidInput(f"unknown field {quote(key)}; {did_you_mean(key, _FIELDS)}")
    if not isinstance(rev, str):
        raise InvalidInput('"rev" must be a string')
    if not isinstance(merge, bool):
        raise InvalidInput('"merge" must be true or false')
    if "graph" not in fields:
        raise InvalidInput('the body has no "graph"')
    return rev, require_document(fields["graph"]), merge


def _with_current(status: int, store: Store, fields: Mapping[str, Any]) -> Answer:
    """The rev and the graph come from one read, so they belong together whoever else writes."""
    data = read_if_present(store.path)
    if data is None:
        return answer(status, {"rev": NEW, **fields, "graph": None})
    store.history.remember(data)
    fields = {"rev": rev_of(data), **fields}
    try:
        return answer(status, fields, parse_graph(data))
    except InvalidInput:
        return answer(status, {**fields, "graph": None})
