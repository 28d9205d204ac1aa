"""git's merge driver: three files in, and the result written over ours."""

import os
import re
from typing import NamedTuple

from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.files import read_file, replace_file
from archline.canonical.base.lock import write_lock
from archline.canonical.format.proof import require_same_graph
from archline.canonical.format.reader import parse_graph
from archline.canonical.graph.document import Document, require_graph
from archline.canonical.merge.graphs import merge_graphs
from archline.canonical.merge.lines import merge_by_lines
from archline.hooks.git.process import Git, GitError, tree_name

_SIDES = ("base", "ours", "theirs")
_MOST_CONFLICTS = 127  # `git merge-file` exits with their number, and with more for a failure


class Result(NamedTuple):
    data: bytes
    is_clean: bool
    notes: list[str]


def merge_files(base: str, ours: str, theirs: str, marker_size: int = 7) -> Result:
    with write_lock(ours):
        versions = [read_file(path) for path in (base, ours, theirs)]
        try:
            result = _by_record(versions, marker_size)
        except InvalidInput as error:
            data, is_clean = _by_text(base, ours, theirs, marker_size)
            notes = [f"merged as text, not by record: {error}"]
            result = Result(data, is_clean, notes)
        replace_file(ours, result.data, seen=versions[1])
    return result


def _by_record(versions: list[bytes], marker_size: int) -> Result:
    was, mine, other = (data[: data.find(b"\n") + 1].endswith(b"\r\n") for data in versions)
    notes = []
    unix = (data.replace(b"\r\n", b"\n") if b"\r" in data else data for data in versions)
    text = _merged_baseline(versions) or merge_by_lines(*unix)
    if text is None:
        merged = merge_graphs(*map(_read, _SIDES, versions))
        text = merged.text(marker_size)
        notes = [f"conflict at {conflict.key}: {conflict.cause}" for conflict in merged.conflicts]
        if not notes:
            require_same_graph(merged.document, text)
    crlf = other if mine == was and versions[0] else mine
    return Result(text.replace(b"\n", b"\r\n") if crlf else text, not notes, notes)


def _merged_baseline(versions: list[bytes]) -> bytes | None:
    """git hands over files with no names, so a baseline is known by how it starts."""
    if not all(re.match(rb'\{\s*"findings"', data) for data in versions[1:]):
        return None
    from archline.checker.debt.baseline import merge_baselines

    return merge_baselines(*versions)


def _read(side: str, data: bytes) -> Document:
    if side == "base" and not data:  # both sides added the file
        return {"nodes": []}
    try:
        return require_graph(parse_graph(data))
    except InvalidInput as error:
        raise InvalidInput(f"in {side}, {error}") from None


def _by_text(base: str, ours: str, theirs: str, marker_size: int) -> tuple[bytes, bool]:
    options = (f"--marker-size={marker_size}", "-L", "ours", "-L", "base", "-L", "theirs")
    paths = (tree_name(os.path.abspath(path)) for path in (ours, base, theirs))
    status, data, errors = Git(os.getcwd(), os.environ).run(
        "merge-file", "--stdout", *options, *paths
    )
    if not 0 <= status <= _MOST_CONFLICTS:
        raise GitError(f"git merge-file failed: {errors.decode(errors='replace').strip()}")
    return data, status == 0
