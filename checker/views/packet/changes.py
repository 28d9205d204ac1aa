"""The files under review."""

import hashlib
import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from archline.canonical.base.errors import LimitExceeded
from archline.canonical.base.line_ends import to_lf
from archline.checker.files.patches import Patch, coarse_diff
from archline.checker.files.tree import Tree
from archline.checker.outside.owners import Owner, owners_of_files
from archline.checker.outside.texts import Texts
from archline.checker.project.project import Project
from archline.checker.views.packet.by_products import is_by_product
from archline.checker.views.packet.excerpts import diff_lines, shown_numbers

UNWRITTEN_ZONES = ("generated", "vendor")
_LOCK_FILE = re.compile(r".*(\.lock|\.lockb|[.-]lock\.json|-lock\.yaml)|go\.sum")


class ChangedFile(NamedTuple):
    patch: Patch
    owner: Owner
    zone: str  # "" unless it is a source file
    omitted: str  # why its lines are not shown, if they are not
    digest: str  # of its names, and of its content before and after
    shown: Collection[int]  # the numbers of the lines that the reviewer gets
    lines: Sequence[str]  # those lines, and the removed ones
    subject: Owner  # its owner, or for a test, that of what it imports most

    @property
    def path(self) -> str:
        return self.patch.path

    def numbered_text(self) -> list[str]:
        """All the lines that have a number: today's, or those of a file that is deleted."""
        is_deleted = self.patch.status == "deleted"
        return [line.text for line in self.patch.lines if is_deleted or line.sign != "-"]


def changed_files(patches: Iterable[Patch], project: Project, before: Project) -> list[ChangedFile]:
    """The change, less the files that a review itself leaves behind, which would change its id.

    Each patch has all the lines of its file.
    """
    texts = Texts(project.tree)
    old_texts = Texts(before.tree)
    patches = [patch for patch in patches if not is_by_product(patch, texts)]
    owners = owners_of_files(project, [patch.path for patch in patches])
    deleted = [patch.path for patch in patches if patch.status == "deleted"]
    if deleted:
        owners |= owners_of_files(before, deleted)
    files = []
    for patch in patches:
        old_zone = _zone(before, patch.old_path)
        zone = _zone(project, patch.path) or old_zone
        digest = _digest(patch, before.tree, project.tree)
        has_lone_cr = any("\r" in line.text for line in patch.lines)
        if has_lone_cr or (patch.is_binary and zone):
            patch = _as_text(patch, old_texts, texts)
        omitted = _why_omitted(patch, zone, old_zone)
        shown: Collection[int] = ()
        lines = []
        if not omitted:
            shown = shown_numbers(patch, is_source=zone != "")
            lines = list(diff_lines(patch, shown))
        owner = owners.get(patch.path, Owner())
        subject = owner
        if zone == "test":
            subject = _tested_owner(patch.path, project, owners) or owner
        files.append(ChangedFile(patch, owner, zone, omitted, digest, shown, lines, subject))
    return files


def _tested_owner(path: str, project: Project, owners: dict[str, Owner]) -> Owner | None:
    """The owner of most of the changed code that a test imports."""
    scanner = project.scanner
    if not project.tree.has(path) or not scanner.can_read(path):
        return None
    imported = [found.target for found in scanner.imports_of(path) if found.target in owners]
    counts = Counter(owners[each] for each in imported if not scanner.zones.is_test(each))
    return max(sorted(counts), key=counts.__getitem__, default=None)


def _as_text(patch: Patch, old: Texts, new: Texts) -> Patch:
    """The patch of a file as an editor shows it, where git sees a binary or other lines."""
    old_lines = old.lines(patch.old_path)
    new_lines = new.lines(patch.path)
    if not old_lines and not new_lines:
        return patch
    return patch._replace(is_binary=False, lines=list(coarse_diff(old_lines, new_lines)))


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
    if zone in UNWRITTEN_ZONES and old_zone in ("", zone):
        return f"it is in the zone {zone}"
    return ""


def _digest(patch: Patch, old_tree: Tree, new_tree: Tree) -> str:
    digest = hashlib.sha256(patch.new_mode.encode())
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
