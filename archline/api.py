"""The parts of the public API that put several layers together."""

import os
from collections.abc import Iterable
from typing import Any

from archline.app.check import Options, check_staged, check_working_tree
from archline.checker.reporters.json import as_data

StrPath = str | os.PathLike[str]


def check(
    paths: StrPath | Iterable[StrPath] = (),
    *,
    staged: bool = False,
    matrix: StrPath | None = None,
    since: str | None = None,
) -> dict[str, Any]:
    """The report that `archline check --format json` prints. Writes no file.

    With no paths, the current folder's whole repository is checked. Raises `ArchlineError`
    where the command would exit 2.
    """
    listed: Iterable[StrPath] = [paths] if isinstance(paths, str | os.PathLike) else paths
    names = [os.fspath(path) for path in listed]
    options = Options(matrix=None if matrix is None else os.fspath(matrix), since=since)
    return as_data((check_staged if staged else check_working_tree)(names, options).report)
