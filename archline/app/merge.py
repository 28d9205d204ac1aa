"""git's merge driver: three files in, and the result written over ours."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from archline.app.session import Session
from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.files import replace_file
from archline.canonical.base.line_ends import LF, line_end_of, to_lf, with_line_end
from archline.canonical.base.lock import write_lock
from archline.canonical.format.proof import require_same_graph
from archline.canonical.format.reader import parse_graph
from archline.canonical.graph.document import Document, require_graph
from archline.canonical.jsontext.parsed import ParsedJson
from archline.canonical.merge.bases import halves_of
from archline.canonical.merge.graphs import Merged, merge_graphs
from archline.canonical.merge.lines import merge_by_lines
from archline.canonical.merge.markers import USUAL_MARKERS, Markers
from archline.canonical.merge.references import has_broken_references
from archline.hooks.git.process import Git, GitError, tree_name
from archline.hooks.surroundings import Surroundings

USUAL_MARKER_SIZE = USUAL_MARKERS.size

_STYLES_WITH_BASE = ("diff3", "zdiff3")
_MOST_CONFLICTS = 127  # `git merge-file` exits with their number, and with more for a failure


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


class _Versions(NamedTuple):
    base: bytes
    ours: bytes
    theirs: bytes


def merge_files(session: Session, request: MergeRequest) -> MergeResult:
    """Merge by record, or as text if an input is not a graph, and write the result over ours."""
    surroundings = session.surroundings
    with surroundings.opening(request.ours) as target, write_lock(target):
        versions = _Versions(
            base=surroundings.read(request.base),
            ours=surroundings.read(request.ours),
            theirs=surroundings.read(request.theirs),
        )
        result = _Merge(surroundings, request, versions).result()
        replace_file(target, result.data, seen=versions.ours)
    return result


class _Merge:
    def __init__(
        self, surroundings: Surroundings, request: MergeRequest, versions: _Versions
    ) -> None:
        self._surroundings = surroundings
        self._request = request
        self._versions = versions
        self._git = Git(surroundings.folder, surroundings.environment)  # it needs no repository

    def result(self) -> MergeResult:
        try:
            return self._by_record()
        except InvalidInput as error:
            as_text = self._as_text(cause=str(error))
        if as_text.is_clean:
            return self._unless_broken(as_text)
        return as_text

    def _by_record(self) -> MergeResult:
        base, ours, theirs = self._versions
        bases = halves_of(base) or (base,)
        if _is_baseline(ours) and _is_baseline(theirs):
            return self._finished(_merge_baselines(bases, ours, theirs))
        data = merge_by_lines(to_lf(base), to_lf(ours), to_lf(theirs))
        if data is not None:
            return self._finished(data)
        first_base, *other_bases = map(_parse_base, bases)
        return self._of_graphs(
            merge_graphs(first_base, _parse("ours", ours), _parse("theirs", theirs), *other_bases)
        )

    def _as_text(self, cause: str) -> MergeResult:
        request = self._request
        names = (request.ours, request.base, request.theirs)
        files = [tree_name(self._surroundings.absolute(name)) for name in names]
        labels = ("-L", "ours", "-L", "base", "-L", "theirs")
        status, data, errors = self._git.run(
            "merge-file", "--stdout", f"--marker-size={request.marker_size}", *labels, *files
        )
        if not 0 <= status <= _MOST_CONFLICTS:
            raise GitError(f"git merge-file failed: {errors.decode(errors='replace').strip()}")
        notes = [f"merged as text, not by record: {cause}"]
        return MergeResult(data, is_clean=status == 0, notes=notes)

    def _unless_broken(self, as_text: MergeResult) -> MergeResult:
        """The clean text merge, unless it has made a broken graph of two sound ones."""
        try:
            ours = _parse("ours", self._versions.ours)
            theirs = _parse("theirs", self._versions.theirs)
        except InvalidInput:
            return as_text
        with suppress(InvalidInput):
            if not has_broken_references(parse_graph(as_text.data), ours, theirs):
                return as_text
        # Taking each side for a base makes a conflict of whatever they differ on.
        marked = self._of_graphs(merge_graphs(ours, ours, theirs, theirs))
        note = (
            "the base is unreadable and a text merge breaks the graph; all that differs is marked"
        )
        return marked._replace(notes=[note])

    def _of_graphs(self, merged: Merged) -> MergeResult:
        if not merged.conflicts:
            data = merged.text()
            require_same_graph(merged.document, data)
            return self._finished(data)
        markers = Markers(self._request.marker_size, self._shows_base())
        notes = [f"conflict at {conflict.key}: {conflict.cause}" for conflict in merged.conflicts]
        return self._finished(merged.text(markers), notes)

    def _shows_base(self) -> bool:
        try:
            return self._git.answer("config", "merge.conflictStyle") in _STYLES_WITH_BASE
        except GitError:  # a merge by record needs no git
            return False

    def _finished(self, data: bytes, conflicts: Sequence[str] = ()) -> MergeResult:
        data = with_line_end(data, _merged_line_end(*self._versions))
        return MergeResult(data, is_clean=not conflicts, notes=list(conflicts))


def _is_baseline(data: bytes) -> bool:
    """git hands over files with no names, so a baseline is known by its keys."""
    if b'"findings"' not in data:
        return False
    if b'"nodes"' not in data:
        return True
    value = ParsedJson(data, comments=False).value
    return isinstance(value, dict) and "nodes" not in value


def _merge_baselines(bases: Sequence[bytes], ours: bytes, theirs: bytes) -> bytes:
    """The merged baseline. Raises `InvalidInput` unless it is the same from each of the bases."""
    from archline.checker.debt.merging import merge_baselines  # graphs need none of the checker

    results = {merge_baselines(base, ours, theirs) for base in bases}
    if len(results) > 1:
        raise InvalidInput("the two sides differ on a record, and so do their merge bases")
    return results.pop()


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
