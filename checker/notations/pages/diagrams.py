"""From a page's blocks to its diagrams: their names, and which of them are judged."""

from typing import NamedTuple

from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.line_ends import text_to_lf
from archline.canonical.base.registry import Registry
from archline.checker.files.tree import Tree
from archline.checker.model.diagram_file import DiagramFile, Skipped
from archline.checker.model.place import Place
from archline.checker.notations.pages.blocks import (
    Block,
    Finder,
    is_diagram_language,
    notation_of_language,
    opts_in,
    stray_comments,
)
from archline.checker.notations.pages.shown_files import ShownFiles, skipped_file
from archline.checker.notations.registry import NOTATIONS, PACKAGE, Interest
from archline.checker.notations.text.reader import (
    NamedSketch,
    TextReader,
    diagram_file_of,
    skipped_family,
)
from archline.checker.notations.text.sketch import Line, Sketch, require_short_line
from archline.checker.notations.unread import UNREAD_BLOCKS, is_in_unread_notation, skipped_unread

_FINDERS: Registry[Finder] = Registry(f"{PACKAGE}.pages", "FINDER")
_FENCED_NOTATIONS = tuple(name for name in NOTATIONS if NOTATIONS[name].fences)
_READERS: Registry[TextReader] = Registry(PACKAGE, "READER", _FENCED_NOTATIONS, inner="reader")


class _Entry(NamedTuple):
    """One diagram of a page. A block of PlantUML may hold several."""

    block: Block
    sketch: Sketch | None = None  # None if it is not read


class Page:
    """The diagrams in a page's text.

    First in number come the Markdown fences that opt in, then other blocks that do, then the rest.
    `parent` settings store those numbers, so no illustration may shift them.
    """

    def __init__(self, tree: Tree, path: str, notation: str, text: str) -> None:
        self._tree = tree
        self._path = path
        self._notation = notation
        # Not `split_lines`, since a line outside the diagrams may have any length.
        rows = enumerate(text_to_lf(text).split("\n"), 1)
        lines = [Line(row, Place(path, number)) for number, row in rows]
        self._fences: list[Block] = []  # that opt in
        self._opted_in: list[Block] = []  # of any other form
        self._others: list[Block] = []
        for block in filter(_is_diagram, _FINDERS[notation](lines)):
            if not opts_in(block):
                self._others.append(block)
            elif block.is_plain_fence:
                self._fences.append(block)
            else:
                self._opted_in.append(block)
        self._others += stray_comments(lines, self._fences + self._opted_in)

    def needs_exact_text(self, interest: Interest) -> bool:
        """Whether bytes that could not be decoded might change a verdict."""
        if self._fences or self._opted_in:
            return True
        if interest == Interest.FOUND:
            return False
        return any("\N{REPLACEMENT CHARACTER}" in block.text for block in self._others)

    def read(self, interest: Interest) -> DiagramFile:
        fences = self._entries(self._fences, is_judged=True)
        opted_in = fences + self._entries(self._opted_in, is_judged=True)
        judges_all = interest == Interest.NAMED
        if interest == Interest.DEMANDED:
            # Whoever demands "the page's diagram" means one that opts in, if there is any.
            judges_all = not opted_in
        blocks, shown_files = self._others_and_their_files()
        entries = opted_in + self._entries(blocks, is_judged=judges_all)
        names = self._names(fences, opted_in, entries)

        sketches = []
        skipped = []
        for position, (name, entry) in enumerate(zip(names, entries, strict=True)):
            notation = notation_of_language(entry.block.language)
            if notation and entry.sketch and (judges_all or position < len(opted_in)):
                sketches.append(NamedSketch(name, notation, entry.sketch))
            else:
                skipped.append(_skipped(name, entry))
        file = diagram_file_of(self._tree, self._path, self._notation, sketches, interest)
        file.skipped = [*file.skipped, *skipped]
        file.shown_files = shown_files
        if judges_all and interest == Interest.DEMANDED:
            file.bystanders = {each.name for each in skipped}
        else:
            file.bystanders = set(names[len(opted_in) :])
        return file

    def _others_and_their_files(self) -> tuple[list[Block], list[str]]:
        """The blocks that do not opt in, less those that show a diagram file; and those files."""
        blocks = []
        shown_files: list[str] = []
        files = ShownFiles(self._tree, self._path)
        for block in self._others:
            paths = files.called(block.file_name)
            shown_files += paths
            if not paths:
                blocks.append(block)
        return blocks, shown_files

    def _names(
        self, fences: list[_Entry], opted_in: list[_Entry], every: list[_Entry]
    ) -> list[str]:
        """Each list starts with the one before it. A lone diagram in the first has no number."""
        names = [f"{self._path}#{number}" for number in range(1, len(every) + 1)]
        first_with_any = fences or opted_in or every
        if len(first_with_any) == 1:
            names[0] = self._path
        return names

    def _entries(self, blocks: list[Block], *, is_judged: bool) -> list[_Entry]:
        entries = []
        for block in blocks:
            try:
                sketches = self._sketches(block)
            except InvalidInput:
                if is_judged:
                    raise
                sketches = []  # it was read only to tell its family
            entries += [_Entry(block, sketch) for sketch in sketches] or [_Entry(block)]
        return entries

    def _sketches(self, block: Block) -> list[Sketch]:
        notation = notation_of_language(block.language)
        if notation is None or not block.lines:
            return []
        for line in block.lines:
            require_short_line(line.text, line.place.line)
        return _READERS[notation].sketches(block.lines, self._tree)


def _is_diagram(block: Block) -> bool:
    if not is_diagram_language(block.language):
        return False
    if block.file_name:
        return True
    if block.language in UNREAD_BLOCKS and not is_in_unread_notation(block.language, block.text):
        return False
    return block.text.strip() != ""


def _skipped(name: str, entry: _Entry) -> Skipped:
    block = entry.block
    notation = notation_of_language(block.language)
    if notation and not (block.lines or block.file_name):
        reason = "its `archline:` comment is in no kind of block that archline takes for a diagram"
        advice = "put it in a block that the page draws, such as a `mermaid` or `plantuml` fence"
        return Skipped(name, notation, block.place, reason, advice)
    if notation is None:
        return skipped_unread(name, block.place, UNREAD_BLOCKS[block.language])
    if block.file_name:
        return skipped_file(name, notation, block)
    if entry.sketch and entry.sketch.other_family:
        return skipped_family(name, notation, block.place, entry.sketch.other_family)
    comment = NOTATIONS[notation].opt_in
    advice = f"add the line `{comment}` to it; `archline check PAGE` judges it as an illustration"
    return Skipped(name, notation, block.place, "it has no `archline:` comment", advice)
