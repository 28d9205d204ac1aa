"""The files under review."""

import hashlib
import posixpath
import re
from collections.abc import Iterable
from typing import NamedTuple

from archline.canonical.base.errors import LimitExceeded
from archline.canonical.base.line_ends import to_lf
from archline.checker.debt import BASELINE_FILE
from archline.checker.files.patches import Patch
from archline.checker.files.tree import Tree
from archline.checker.outside.owners import Owner, owners_of_files
from archline.checker.project.project import Project

SCHEMA = "archline/packet/1"
_UNWRITTEN_ZONES = ("generated", "vendor")
_LOCK_FILE = re.compile(r".*(\.lock|\.lockb|[.-]lock\.json|-lock\.yaml)|go\.sum")
_OUTPUT_SUFFIXES = ("", ".json", ".md", ".txt")


class ChangedFile(NamedTuple):
    patch: Patch
    owner: Owner
    zone: str  # "" unless it is a source file
    omitted: str  # why its lines are not shown, if they are not
    digest: str  # of its names, and of its content before and after

    @property
    def path(self) -> str:
        return self.patch.path

    def shown_lines(self) -> list[str]:
        """The diff, with today's number before each line that is still there."""
        if self.omitted:
            return []
        lines = []
        for position, (sign, number, text) in enumerate(self.patch.lines):
            if sign == "@":
                lines.append(f"@@ {text}".rstrip())
            elif self.patch.status == "deleted":
                lines.append(f"{position:>5} -{text}")
            elif sign == "-":
                lines.append(f"      -{text}")
            else:
                lines.append(f"{number:>5} {sign}{text}")
        return lines


def changed_files(patches: Iterable[Patch], project: Project, before: Project) -> list[ChangedFile]:
    """The change, less the files that a review itself leaves behind, which would change its id."""
    patches = [patch for patch in patches if not _is_by_product(patch)]
    owners = owners_of_files(project, [patch.path for patch in patches])
    deleted = [patch.path for patch in patches if patch.status == "deleted"]
    if deleted:
        owners |= owners_of_files(before, deleted)
    files = []
    for patch in patches:
        old_zone = _zone(before, patch.old_path)
        zone = _zone(project, patch.path) or old_zone
        digest = _digest(patch, before.tree, project.tree)
        omitted = _why_omitted(patch, zone, old_zone)
        files.append(ChangedFile(patch, owners.get(patch.path, Owner()), zone, omitted, digest))
    return files


def _is_by_product(patch: Patch) -> bool:
    if patch.path == BASELINE_FILE:
        return True
    if patch.status != "added" or patch.is_binary:
        return False
    _, suffix = posixpath.splitext(patch.path)
    if suffix == ".sarif":
        return True
    if suffix not in _OUTPUT_SUFFIXES:
        return False
    text = "\n".join(line.text for line in patch.lines[1:])
    if not text or text.startswith("## Architecture review: "):  # `>` makes the file first
        return True
    is_answer = '"packet"' in text and '"answers"' in text
    return text.lstrip().startswith(("{", "```")) and (is_answer or f'"{SCHEMA}"' in text)


def _zone(project: Project, path: str) -> str:
    if not project.tree.has(path) or project.scanner.sources.kind_of(path) is None:
        return ""
    return project.scanner.zones.of(path)


def _why_omitted(patch: Patch, zone: str, old_zone: str) -> str:
    if patch.is_binary:
        return "it is binary, or git is told not to diff it"
    if _LOCK_FILE.fullmatch(posixpath.basename(patch.path)):
        return "it is a lock file"
    # A change cannot hide an edit by calling the file generated.
    if zone in _UNWRITTEN_ZONES and old_zone in ("", zone):
        return f"it is in the zone {zone}"
    return ""


def _digest(patch: Patch, old_tree: Tree, new_tree: Tree) -> str:
    digest = hashlib.sha256()
    for path, tree in ((patch.old_path, old_tree), (patch.path, new_tree)):
        try:
            data = b"absent"
            if tree.has(path):
                data = b"file " + _content(tree, path)
        except (OSError, LimitExceeded):  # as for a submodule
            data = repr(patch.lines).encode()
        digest.update(repr((path, hashlib.sha256(data).hexdigest())).encode())
    return digest.hexdigest()


def _content(tree: Tree, path: str) -> bytes:
    link = tree.link_text(path)
    if link is not None:
        return link.encode(errors="replace")
    return to_lf(tree.read(path))
