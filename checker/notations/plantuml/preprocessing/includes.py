"""Finding the lines that an `!include` stands for, and the data that `%load_json` does."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput, LimitExceeded
from archline.checker.files.paths import beside, is_outside
from archline.checker.files.tree import Tree
from archline.checker.model.place import Place
from archline.checker.notations.plantuml.blocks import DiagramBlock, split_blocks
from archline.checker.notations.plantuml.preprocessing.budget import (
    STEPS_OF_A_REPEAT,
    ExpansionBudget,
)
from archline.checker.notations.plantuml.preprocessing.values import Json, parse_json
from archline.checker.notations.text.sketch import Line, Sketch, split_lines

MAX_INCLUDE_DEPTH = 16

_LIBRARY = re.compile(r"<|[a-z]++://", re.IGNORECASE)  # `<C4/C4_Context>`, or a URL
_C4_FILE_NAME = re.compile(
    r"C4(?:_(?:Context|Container|Component|Dynamic|Deployment|Sequence))?\.puml"
)
_WINDOWS_DRIVE = re.compile(r"[a-z]:/", re.IGNORECASE)
_REPEATABLE = ("include_many", "includesub")  # the other keywords read a file only once
# Each file of a chain that multiplies is also read by itself, so each must be refused at once.
_STEPS_OF_READING_AGAIN = 100


class _FilePart(NamedTuple):
    path: str
    part: str  # what follows the `!` in `file!part`: a diagram's number or name, or a sub's name


class Includes:
    """The files that one diagram includes. What goes wrong is noted in the sketch."""

    def __init__(self, sketch: Sketch, tree: Tree, budget: ExpansionBudget) -> None:
        self.libraries: list[str] = []  # named, and never fetched
        self._sketch = sketch
        self._tree = tree
        self._budget = budget
        self._being_read = [_FilePart(sketch.place.file, "")]  # the innermost is last
        self._already_read: set[_FilePart] = set()
        self._blocks_by_path: dict[str, list[DiagramBlock]] = {}
        self._data_by_path: dict[str, Json] = {}

    def enter(self, keyword: str, target: str, place: Place) -> list[Line] | None:
        """The lines to read, if any. The caller calls `leave` when it has read them."""
        self._budget.spend(len(target), steps=STEPS_OF_A_REPEAT)
        if _LIBRARY.match(target):
            self.libraries.append(target)
            return None
        name, _, part = target.replace("\\", "/").partition("!")
        path = beside(place.file, name)
        if self._is_copy_of_c4(path):
            self.libraries.append(path)
            return None
        try:
            _require_inside(name, path)
            return self._enter_file(keyword, _FilePart(path, part))
        except LimitExceeded as error:  # going on could meet it any number of times
            raise LimitExceeded(f"cannot include {name}: {error}") from None
        except InvalidInput as error:
            self._sketch.fail(place, f"cannot include {name}: {error}", type(error))
        except OSError as error:
            self._sketch.fail(place, f"cannot include {name}: {error.strerror}")
        return None

    def leave(self) -> None:
        self._being_read.pop()

    def folder_of_diagram(self) -> str:
        """The way from the file that is being read to the diagram's own folder."""
        diagrams_folder = posixpath.dirname(self._sketch.place.file)
        present_folder = posixpath.dirname(self._being_read[-1].path)
        return posixpath.relpath(f"/{diagrams_folder}", f"/{present_folder}")

    def load_json(self, target: str, default: Json) -> Json | None:
        """The data in a file beside the diagram, or `default` if there is none, as in PlantUML.

        That of a library or a URL is not known. Raises `InvalidInput` for a file that is no use.
        """
        if _LIBRARY.match(target):
            return None
        path = beside(self._sketch.place.file, target.replace("\\", "/"))
        try:
            _require_inside(target, path)
            if path not in self._data_by_path:
                self._sketch.includes.append(path)
                self._data_by_path[path] = self._read_data(path, default)
        except InvalidInput as error:
            raise type(error)(f"cannot load {target}: {error}") from None
        except OSError as error:
            raise InvalidInput(f"cannot load {target}: {error.strerror}") from None
        return self._data_by_path[path]

    def _read_data(self, path: str, default: Json) -> Json:
        if not (self._tree.has(path) or self._tree.leaves_out(path)):
            return default
        lines = self._read_file(path)
        self._budget.allow_for_file(path, lines)
        data = parse_json("\n".join(line.text for line in lines))
        if data is None:
            raise InvalidInput("it is not JSON")
        return data

    def _enter_file(self, keyword: str, wanted: _FilePart) -> list[Line] | None:
        if wanted in self._being_read:
            raise InvalidInput("the includes form a loop")
        if len(self._being_read) > MAX_INCLUDE_DEPTH:
            raise LimitExceeded(f"includes nest deeper than the limit of {MAX_INCLUDE_DEPTH}")
        is_repeat = wanted in self._already_read
        if is_repeat and keyword not in _REPEATABLE:
            return None
        if is_repeat:
            self._budget.spend(0, steps=_STEPS_OF_READING_AGAIN)
        self._already_read.add(wanted)
        blocks = self._blocks_of(wanted.path)
        if keyword == "includesub":
            self._budget.spend(0, steps=sum(len(block.lines) for block in blocks))
            lines = _lines_of_sub(blocks, wanted.part)
        else:
            self._budget.spend(0, steps=len(blocks))
            block = _block_called(blocks, wanted.part)
            if not is_repeat:
                self._sketch.errors += block.errors
                self._sketch.comments += block.comments
            lines = block.lines
        self._being_read.append(wanted)
        return lines

    def _is_copy_of_c4(self, path: str) -> bool:
        """Whether the file holds C4's macros, which are known already.

        Its name is not enough, since a diagram of the user's may have the same.
        """
        if not _C4_FILE_NAME.fullmatch(posixpath.basename(path)) or is_outside(path):
            return False
        try:
            blocks = self._blocks_of(path)
        except (InvalidInput, OSError):
            # Forget the attempt, so that reading it as any other file reports the error.
            del self._blocks_by_path[path]
            self._sketch.includes.pop()
            return False
        return any(line.text.startswith("!unquoted") for line in _all_lines(blocks))

    def _blocks_of(self, path: str) -> list[DiagramBlock]:
        """The file's blocks. One that cannot be read raises the first time, and then has none."""
        if path not in self._blocks_by_path:
            self._sketch.includes.append(path)
            self._blocks_by_path[path] = []
            lines = self._read_file(path)
            self._budget.allow_for_file(path, lines)
            self._blocks_by_path[path] = split_blocks(lines)
        return self._blocks_by_path[path]

    def _read_file(self, path: str) -> list[Line]:
        if self._tree.has(path):
            return split_lines(decode(self._tree.read(path)), path)
        if self._tree.leaves_out(path):
            raise InvalidInput("it needs a `git add`")
        raise InvalidInput("there is no such file")


def _require_inside(name: str, path: str) -> None:
    """Refuse a file outside the repository. `name` is as written, and `path` where that leads."""
    if is_outside(path) or _WINDOWS_DRIVE.match(name):
        raise InvalidInput("it is outside the repository")


def _block_called(blocks: list[DiagramBlock], part: str) -> DiagramBlock:
    """The block with that name or number, counted from 0. For "" it is the first."""
    if not blocks:
        raise InvalidInput("it cannot be read")
    for number, block in enumerate(blocks):
        if part in ("", str(number), block.name):
            return block
    raise InvalidInput(f"it has no diagram {part}")


def _lines_of_sub(blocks: list[DiagramBlock], name: str) -> list[Line]:
    """The lines between each `!startsub NAME` and its `!endsub`."""
    lines = []
    is_inside = False
    was_found = False
    for line in _all_lines(blocks):
        first_word, *other_words = line.text.split(maxsplit=2)
        if first_word.lower() in ("!startsub", "!endsub"):
            is_inside = other_words == [name]
            was_found = was_found or is_inside
        elif is_inside:
            lines.append(line)
    if not was_found:
        raise InvalidInput(f"it has no !startsub {name}")
    return lines


def _all_lines(blocks: list[DiagramBlock]) -> Iterator[Line]:
    for block in blocks:
        yield from block.lines
