"""The pages that a reviewer holds a change to: decision records, and the config's references."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence

from archline.checker.config.model import ReviewSettings
from archline.checker.files.globs import covered
from archline.checker.matrix.model import Matrix
from archline.checker.outside.texts import Texts
from archline.checker.project.decision_records import is_accepted
from archline.checker.reporters.json import Data
from archline.checker.views.packet.questions import PROSE_SUFFIXES

_USUAL_FOLDER = re.compile(r"(^|/)(adrs?|(architecture-)?decision(s|-records))/", re.IGNORECASE)
_NO_RECORD = re.compile(r"(readme|index)\.|.*template", re.IGNORECASE)


def accepted_decisions(
    texts: Texts, settings: Sequence[ReviewSettings], matrices: Iterable[Matrix]
) -> list[Data]:
    """Those that any of the settings lead to, and those that rules cite."""
    tree = texts.tree
    found: set[str] = set()
    for each in settings:
        if each.decisions is None:
            found.update(filter(_USUAL_FOLDER.search, tree.paths))
        else:
            found.update(_covered(each.decisions, tree.paths))
    paths = set(filter(_may_be_a_record, found))
    for matrix in matrices:
        for rule in matrix.rules:
            paths.update(filter(tree.has, rule.adr_paths()))
    accepted = [path for path in sorted(paths) if is_accepted("\n".join(texts.lines(path)))]
    return [_page(path, texts) for path in accepted]


def reference_pages(texts: Texts, settings: Sequence[ReviewSettings]) -> list[Data]:
    globs = [glob for each in settings for glob in each.references]
    return [_page(path, texts) for path in sorted(set(_covered(globs, texts.tree.paths)))]


def _covered(globs: Sequence[str], paths: Sequence[str]) -> Iterator[str]:
    for glob in globs:
        yield from covered(glob, paths)


def _may_be_a_record(path: str) -> bool:
    name = posixpath.basename(path)
    return name.lower().endswith(PROSE_SUFFIXES) and not _NO_RECORD.match(name)


def _page(path: str, texts: Texts) -> Data:
    lines = texts.lines(path)
    if not lines or any("\0" in line for line in lines):
        return {"file": path, "omitted": "it cannot be read as text"}
    return {"file": path, "text": "\n".join(lines)}
