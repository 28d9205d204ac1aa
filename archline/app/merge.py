"""git's merge driver: three files in, and the result written over ours."""

import re
from typing import NamedTuple

from archline.app.session import Session
from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.files import replace_file
from archline.canonical.base.line_ends import LF, line_end_of, to_lf, with_line_end
from archline.canonical.base.lock import write_lock
from archline.canonical.format.proof import require_same_graph
from archline.canonical.format.reader import parse_graph
from archline.canonical.graph.document import Document, require_graph
from archline.canonical.merge.graphs import merge_graphs
from archline.canonical.merge.lines import merge_by_lines
from archline.hooks.git.process import Git, GitError, tree_name
from archline.hooks.surroundings import Surroundings

USUAL_MARKER_SIZE = 7

_MOST_CONFLICTS = 127  # `git merge-file` exits with their number, and with more for a failure
# git hands over files with no names, so a baseline is known by how it starts.
_BASELINE_START = rb'\{\s*"findings"'


class MergeRequest(NamedTuple):
    """The names of the three files, and the length of conflict markers."""

    base: str
    ours: str
    theirs: str
    marker_size: int = USUAL_MARKER_SIZE


class MergeResult(NamedTuple):
    data: bytes
    is_clean: bool
    notes: list[str]  # for the user


def merge_files(session: Session, request: MergeRequest) -> MergeResult:
    """Merge by record, or as text if a side is not a graph, and write the result over ours."""
    surroundings = session.surroundings
    with surroundings.opening(request.ours) as target, write_lock(target):
        base = surroundings.read(request.base)
        ours = surroundings.read(request.ours)
        theirs = surroundings.read(request.theirs)
        try:
            result = _merge_by_record(base, ours, theirs, request.marker_size)
        except InvalidInput as error:
            result = _merge_as_text(surroundings, request, cause=str(error))
        replace_file(target, result.data, seen=ours)
    return result


def _merge_by_record(base: bytes, ours: bytes, theirs: bytes, marker_size: int) -> MergeResult:
    notes = []
    data = _merge_baselines(base, ours, theirs)
    if data is None:
        data = merge_by_lines(to_lf(base), to_lf(ours), to_lf(theirs))
    if data is None:
        merged = merge_graphs(_parse_base(base), _parse("ours", ours), _parse("theirs", theirs))
        data = merged.text(marker_size)
        notes = [f"conflict at {conflict.key}: {conflict.cause}" for conflict in merged.conflicts]
        if not notes:
            require_same_graph(merged.document, data)
    data = with_line_end(data, _merged_line_end(base, ours, theirs))
    return MergeResult(data, is_clean=not notes, notes=notes)


def _merge_baselines(base: bytes, ours: bytes, theirs: bytes) -> bytes | None:
    """The merged baseline, or None if these are not baselines."""
    if not (re.match(_BASELINE_START, ours) and re.match(_BASELINE_START, theirs)):
        return None
    from archline.checker.debt.merging import merge_baselines  # graphs need none of the checker

    return merge_baselines(base, ours, theirs)


def _merged_line_end(base: bytes, ours: bytes, theirs: bytes) -> bytes:
    """Theirs if we have kept the base's line ends, and otherwise ours."""
    if base and _first_line_end(ours) == _first_line_end(base):
        return _first_line_end(theirs)
    return _first_line_end(ours)


def _first_line_end(data: bytes) -> bytes:
    first_line = data[: data.find(LF) + 1]
    return line_end_of(first_line)


def _parse_base(data: bytes) -> Document:
    if not data:  # both sides added the file
        return {"nodes": []}
    return _parse("base", data)


def _parse(side: str, data: bytes) -> Document:
    try:
        return require_graph(parse_graph(data))
    except InvalidInput as error:
        raise InvalidInput(f"in {side}, {error}") from None


def _merge_as_text(surroundings: Surroundings, request: MergeRequest, cause: str) -> MergeResult:
    names = (request.ours, request.base, request.theirs)
    files = [tree_name(surroundings.absolute(name)) for name in names]
    labels = ("-L", "ours", "-L", "base", "-L", "theirs")
    git = Git(surroundings.folder, surroundings.environment)  # this command needs no repository
    status, data, errors = git.run(
        "merge-file", "--stdout", f"--marker-size={request.marker_size}", *labels, *files
    )
    if not 0 <= status <= _MOST_CONFLICTS:
        raise GitError(f"git merge-file failed: {errors.decode(errors='replace').strip()}")
    notes = [f"merged as text, not by record: {cause}"]
    return MergeResult(data, is_clean=status == 0, notes=notes)
