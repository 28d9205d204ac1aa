"""A file's `@start` … `@end` blocks, with their comments taken out."""

import re
from collections.abc import Iterator

from archline.checker.model.place import Place
from archline.checker.notations.text.sketch import Line

_START = re.compile(r"[\s\ufeff]*+[@\\]start([a-z]++)(?:\(id=([^)]*+)\))?", re.I)
_END = re.compile(r"\s*+[@\\]end[a-z]", re.I)


class Block:
    def __init__(self, place: Place, kind: str = "uml", name: str | None = None) -> None:
        self.place = place
        self.kind = kind
        self.name = name
        self.lines: list[Line] = []
        self.comments: list[Line] = []
        self.faults: list[tuple[Place, str]] = []

    def fill(self, lines: list[Line]) -> None:
        rest = _continued(lines)
        for text, place in rest:
            text = text.strip().lstrip("\ufeff")
            if text.startswith("/'"):
                text = self._after_comment(Line(text[2:], place), rest)
            if text.startswith("'"):
                self.comments.append(Line(text[1:].strip(), place))
                continue
            if text.endswith("'/") and (start := text.rfind("/'", 0, -2)) >= 0:
                self.comments.append(Line(text[start + 2 : -2].strip(), place))
                text = text[:start].rstrip()
            if text:
                self.lines.append(Line(text, place))

    def _after_comment(self, first: Line, rest: Iterator[Line]) -> str:
        line: Line | None = first
        while line is not None:
            comment, end, after = line.text.partition("'/")
            self.comments.append(Line(comment.strip(), line.place))
            if end:
                return after.strip()
            line = next(rest, None)
        self.faults.append((first.place, "this comment is never closed with '/"))
        return ""


def split_blocks(lines: list[Line]) -> list[Block]:
    starts = [(at, found) for at, line in enumerate(lines) if (found := _START.match(line.text))]
    if not starts:
        whole = Block(lines[0].place if lines else Place("", 1))
        whole.fill(lines)
        return [whole]
    blocks = []
    done = 0
    limits = [at for at, _ in starts[1:]] + [len(lines)]
    for (start, found), limit in zip(starts, limits, strict=True):
        block = Block(lines[start].place, found[1].lower(), found[2])
        block.comments += _comments_in(lines[done:start])
        done = next((at for at in range(start, limit) if _END.match(lines[at].text)), limit)
        block.fill(lines[start + 1 : done])
        if done == limit:
            cause = f"@start{block.kind} is never closed with @end{block.kind}"
            block.faults.append((block.place, cause))
        blocks.append(block)
    blocks[-1].comments += _comments_in(lines[done:])
    return blocks


def _comments_in(lines: list[Line]) -> list[Line]:
    """Outside a block anything may be written, so nothing there is a fault."""
    if not lines:
        return []
    outside = Block(lines[0].place)
    outside.fill(lines)
    return outside.comments


def _continued(lines: list[Line]) -> Iterator[Line]:
    """A backslash at the end of a line joins the next one to it."""
    parts: list[str] = []
    for at, line in enumerate(lines):
        continues = line.text.endswith("\\") and not line.text.endswith("\\\\")
        if continues and at + 1 < len(lines) and not line.text.lstrip().startswith("'"):
            parts.append(line.text[:-1])
        elif parts:
            yield Line("".join(parts) + line.text, lines[at - len(parts)].place)
            parts = []
        else:
            yield line
