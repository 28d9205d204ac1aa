"""Opening folders until the picture tells something."""

import heapq
import posixpath
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from archline.canonical.base.errors import LimitExceeded
from archline.checker.files.globs import covered
from archline.checker.files.paths import folders_above
from archline.checker.refactor.drafting.code import CodeToDraw
from archline.checker.refactor.drafting.parts import (
    GROUPING_FOLDERS,
    Part,
    dividing_folder,
    families,
    modules,
    plain_subfolders,
    subfolders,
)

_FEWEST_LEAVES = 5
_ENOUGH_LEAVES = 20  # past this, a folder needs some size to be a node
_MOST_LEAVES = 30
_MOST_LEAVES_WITH_MODULES = 14  # if not all fit; files have many more edges than folders
_MOST = 1 / 2
_LARGEST_SHARE = 1 / 3
_SMALL_SHARE = 0.02
_SHARE_OF_A_DETAIL = 0.04
_FEWEST_FILES_TO_OPEN = 8  # fewer are taken in at a glance
_FEWEST_MODULES = 4
_WEIGHT_OF_A_PACKAGE = 4


class _PlacedPart(NamedTuple):
    part: Part
    holder: Part
    depth: int  # 1 at the top level


def open_to_depth(code: CodeToDraw, folder: str, depth: int) -> Part:
    """The folder, with a part for each one down to `depth` levels below it."""
    top = Part(posixpath.basename(folder), folder, list(code.files))
    level = [top]
    for _ in range(depth):
        for part in level:
            part.take_out(plain_subfolders(part.folder or "", part.files))
        level = [member for part in level for member in part.members]
        if not level:
            break
    return top


def open_by_size(code: CodeToDraw) -> Part:
    """The folder in which the code divides, with as many parts as a reader can take in."""
    return _Opening(code).run()


class _Opening:
    def __init__(self, code: CodeToDraw) -> None:
        self._code = code
        folder = dividing_folder(code.files)
        self.top = Part(posixpath.basename(folder), folder, list(code.files))
        self._subfolders = cache(partial(subfolders, code))
        self._ways_to_packages: set[str] = set()  # the packages with code, and all around them
        for package in code.packages.folders:
            if any(covered(package, code.files)):
                self._ways_to_packages.update([package, *folders_above(package)])

    def run(self) -> Part:
        self.top.take_out(self._subfolders(self.top))
        self._open_folders()
        self._open_flat_folder()
        self._put_back_the_smallest()
        self._put_back_details_of_packages()
        return self.top

    def _leaves(self) -> list[Part]:
        """The parts that have files of their own, the largest first."""
        leaves = [part for part in self.top.walk() if part.files]
        return sorted(leaves, key=self._share, reverse=True)

    def _share(self, part: Part) -> float:
        return len(part.files) / len(self._code.files)

    def _open_folders(self) -> None:
        while True:
            leaves = self._leaves()
            closed = [part for part in leaves if not part.members]
            worth_it = [part for part in closed if self._is_worth_opening(part, len(leaves))]
            if not worth_it:
                return
            if len(leaves) < _FEWEST_LEAVES:
                del worth_it[1:]  # the largest may give enough leaves by itself
            for part in worth_it:
                part.take_out(self._subfolders(part))

    def _is_worth_opening(self, part: Part, leaves: int) -> bool:
        members = self._subfolders(part)
        if not members:
            return False
        if any(member.folder in self._ways_to_packages for member in members):
            return True  # each package of a workspace is a node
        is_small = len(part.files) < _FEWEST_FILES_TO_OPEN
        if self._share(part) > _MOST and not is_small:
            return True
        sizes = [len(each.files) for each in members if self._share(each) >= _SMALL_SHARE]
        is_group = part.name in GROUPING_FOLDERS and not self._is_package(part)
        if is_group and len(members) > 1:
            return True
        if len(sizes) < 2 or sum(sizes) < _MOST * len(part.files):
            return False  # it would come apart into one large piece and some crumbs
        if is_small and self._is_package(part):
            return False
        return leaves < _FEWEST_LEAVES or (self._share(part) > _LARGEST_SHARE and not is_small)

    def _open_flat_folder(self) -> None:
        """Where one folder's own files are most of the code, its main modules become nodes."""
        leaves = self._leaves()
        largest = leaves[0]
        if self._share(largest) <= _MOST:
            return
        found = modules(largest)
        if len(found) < _FEWEST_MODULES:
            return
        if len(leaves) >= _FEWEST_LEAVES and len(largest.files) < _FEWEST_FILES_TO_OPEN:
            return
        if len(leaves) + len(found) <= _ENOUGH_LEAVES:
            largest.take_out(found)
            return
        ranked = sorted(families(found), key=self._bytes_in, reverse=True)
        count = _MOST_LEAVES_WITH_MODULES - len(leaves)
        # More are worth their edges only if they keep the folder from being most of the code.
        files_left = len(largest.files)
        for taken, module in enumerate(ranked[: max(_MOST_LEAVES - len(leaves), 0)], start=1):
            files_left -= len(module.files)
            if files_left <= _MOST * len(self._code.files):
                count = max(count, taken)
                break
        largest.take_out(ranked[: max(count, 0)])

    def _bytes_in(self, module: Part) -> int:
        size = 0
        for file in module.files:
            with suppress(OSError, LimitExceeded):  # the check will report it
                size += len(self._code.project.tree.read(file))
        return size

    def _put_back_the_smallest(self) -> None:
        """Their files stay with the folder around them."""
        placed = list(_placed_parts(self.top))
        positions = {each.part: position for position, each in enumerate(placed)}
        weakest_first = []
        for position, each in enumerate(placed):
            if not each.part.members:
                weakest_first.append((self._claim_to_a_node(each), position))
        heapq.heapify(weakest_first)
        leaves = len(self._leaves())
        while weakest_first:
            _, position = heapq.heappop(weakest_first)
            weakest = placed[position]
            if leaves <= self._room_for(weakest):
                return
            holder = weakest.holder
            if holder.files:  # or else it takes the leaf's place among the leaves
                leaves -= 1
            holder.put_back(weakest.part)
            if not holder.members and holder is not self.top:
                claim = self._claim_to_a_node(placed[positions[holder]])
                heapq.heappush(weakest_first, (claim, positions[holder]))

    def _put_back_details_of_packages(self) -> None:
        """Where a workspace's packages make the picture, a small folder in one only adds edges."""
        if sum(map(self._is_package, self.top.walk())) <= _FEWEST_LEAVES:
            return
        leaves = [each for each in _placed_parts(self.top) if not each.part.members]
        for leaf in sorted(leaves, key=self._claim_to_a_node):
            if leaf.holder is self.top or not self._is_package(leaf.holder):
                continue
            share = self._share(leaf.part)
            is_detail = share < _SHARE_OF_A_DETAIL and not self._is_package(leaf.part)
            if is_detail and share + self._share(leaf.holder) <= _LARGEST_SHARE:
                leaf.holder.put_back(leaf.part)

    def _room_for(self, leaf: _PlacedPart) -> int:
        """The most leaves that a picture may have and still show this one."""
        is_small = self._share(leaf.part) < _SMALL_SHARE
        is_plain_folder = leaf.part.folder is not None and not self._is_package(leaf.part)
        if is_small and is_plain_folder and leaf.depth > 1:
            return _ENOUGH_LEAVES
        return _MOST_LEAVES

    def _claim_to_a_node(self, leaf: _PlacedPart) -> tuple[int, float]:
        """A part near the top tells more than a deep one of its size, and so does a package."""
        claim = len(leaf.part.files) / leaf.depth
        if self._is_package(leaf.part):
            claim *= _WEIGHT_OF_A_PACKAGE
        return self._room_for(leaf), claim

    def _is_package(self, part: Part) -> bool:
        return part.folder in self._code.packages.folders


def _placed_parts(holder: Part, depth: int = 1) -> Iterator[_PlacedPart]:
    for member in holder.members:
        yield _PlacedPart(member, holder, depth)
        yield from _placed_parts(member, depth + 1)
