"""Where each `__init__.py` has moved. Most are empty, so git pairs them by their order alone."""

from collections import Counter
from collections.abc import Mapping
from posixpath import basename, dirname

from archline.checker.files.paths import folders_above

_MARKER = "/__init__.py"


def with_markers_in_place(new_by_old: Mapping[str, str]) -> dict[str, str]:
    """The same old and new paths, paired so that each marker goes where its folder went."""
    moves = dict(new_by_old)
    markers = [old for old, new in moves.items() if old.endswith(_MARKER) and new.endswith(_MARKER)]
    if len(markers) < 2:
        return moves
    folders = _folder_moves(moves)
    old_by_new = {moves[old]: old for old in markers}
    for old in markers:
        folder = next((each for each in folders_above(old) if each in folders), None)
        if folder is None:
            continue
        expected = folders[folder] + old.removeprefix(folder)
        if expected in old_by_new:
            rival = old_by_new[expected]
            moves[rival] = moves[old]
            old_by_new[moves[rival]] = rival
            moves[old] = expected
            old_by_new[expected] = old
    return moves


def _folder_moves(moves: Mapping[str, str]) -> dict[str, str]:
    """What each folder has become for most of its other files."""
    votes: dict[str, Counter[str]] = {}
    for old, new in moves.items():
        if old.endswith(_MARKER):
            continue
        while "/" in old and basename(old) == basename(new):
            old = dirname(old)
            new = dirname(new)
            votes.setdefault(old, Counter())[new] += 1
    return {folder: counts.most_common(1)[0][0] for folder, counts in votes.items()}
