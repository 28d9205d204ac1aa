"""Finding the lines that an `!include` stands for."""

import re

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput, LimitExceeded
from archline.checker.files.paths import beside, is_outside
from archline.checker.files.tree import Tree
from archline.checker.model.place import Place
from archline.checker.notations.plantuml.blocks import Block, split_blocks
from archline.checker.notations.plantuml.macros import Budget
from archline.checker.notations.text.sketch import Line, Sketch, split_lines

MAX_INCLUDE_DEPTH = 16

_LIBRARY = re.compile(r"<|[a-z]++://", re.I)
_COPY_OF_C4 = re.compile(
    r"C4(?:_(?:Context|Container|Component|Dynamic|Deployment|Sequence))?\.puml"
)
_DRIVE = re.compile(r"[a-z]:/", re.I)


class Includes:
    def __init__(self, sketch: Sketch, tree: Tree, budget: Budget) -> None:
        self.libraries: list[str] = []  # named, and never fetched
        self.open = [(sketch.place.file, "")]  # the chain of files being read, with their parts
        self._sketch = sketch
        self._tree = tree
        self._budget = budget
        self._files: dict[str, list[Block]] = {}
        self._seen: set[tuple[str, str]] = set()

    def enter(self, directive: str, target: str, place: Place) -> list[Line] | None:
        """The lines to read, if any. The caller pops `open` when it has read them."""
        if _LIBRARY.match(target):
            self.libraries.append(target)
            return None
        name, _, part = target.replace("\\", "/").partition("!")
        path = beside(place.file, name)
        if _COPY_OF_C4.fullmatch(path.rpartition("/")[2]) and self._holds_c4(path):
            self.libraries.append(path)
            return None
        try:
            if is_outside(path) or _DRIVE.match(name):
                raise InvalidInput("it is outside the repository")
            if (path, part) in self.open:
                raise InvalidInput("the includes form a loop")
            if len(self.open) > MAX_INCLUDE_DEPTH:
                raise LimitExceeded(f"includes nest deeper than the limit of {MAX_INCLUDE_DEPTH}")
            if (path, part) in self._seen and directive not in ("include_many", "includesub"):
                return None
            self._seen.add((path, part))
            blocks = self._blocks(path)
            lines = _sub(blocks, part) if directive == "includesub" else self._lines(blocks, part)
        except InvalidInput as error:
            self._sketch.fail(place, f"cannot include {name}: {error}", type(error))
        except OSError as error:
            self._sketch.fail(place, f"cannot include {name}: {error.strerror}")
        else:
            self.open.append((path, part))
            return lines
        return None

    def _holds_c4(self, path: str) -> bool:
        """C4's macros are known already. A diagram of the user's may have the same file name."""
        try:
            blocks = [] if is_outside(path) else self._blocks(path)
        except (InvalidInput, OSError):
            del self._files[path]  # reading it again reports the fault
            self._sketch.includes.pop()
            return False
        return any(line.text.startswith("!unquoted") for block in blocks for line in block.lines)

    def _blocks(self, path: str) -> list[Block]:
        if path not in self._files:
            self._sketch.includes.append(path)
            self._files[path] = []
            if not self._tree.has(path):
                unstaged = self._tree.leaves_out(path)
                raise InvalidInput("it needs a `git add`" if unstaged else "there is no such file")
            lines = split_lines(decode(self._tree.read(path)), path)
            self._budget.allow_file(path, lines)
            self._files[path] = split_blocks(lines)
        return self._files[path]

    def _lines(self, blocks: list[Block], part: str) -> list[Line]:
        for number, block in enumerate(blocks):
            if part in ("", str(number), block.name):
                for place, cause in block.faults:
                    self._sketch.fail(place, cause)
                self._sketch.comments += block.comments
                return block.lines
        raise InvalidInput(f"it has no diagram {part}" if blocks else "it cannot be read")


def _sub(blocks: list[Block], part: str) -> list[Line]:
    lines = []
    inside = found = False
    for line in (line for block in blocks for line in block.lines):
        words = line.text.split(None, 2)
        if words[0].lower() in ("!startsub", "!endsub"):
            inside = words[1:] == [part]
            found |= inside
        elif inside:
            lines.append(line)
    if not found:
        raise InvalidInput(f"it has no !startsub {part}")
    return lines
