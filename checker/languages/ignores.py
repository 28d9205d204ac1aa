"""Reading `archline: ignore` comments, and finding the imports that each covers."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from archline.checker.languages.api import (
    IgnoreComment,
    Inspects,
    LanguageSupport,
    Span,
    WrittenImport,
    without_bad_bytes,
)
from archline.checker.languages.inspector import blanked, inspector_for
from archline.checker.languages.support.lines import Lines

_MARKER = re.compile(r"archline:[ \t]*ignore(?![\w-])")
_OPENING = re.compile(r"\s*(?:\#+|//+!?|\{?/\*+!?|<!--|\*)?\s*")  # `*` goes on with a block
_CLOSING = re.compile(r"(?:\*/\}?|-->)\Z")
_RULE = r'"[^"]*"|[^\s,]+'
_RULES = re.compile(rf"[ \t]+(?:{_RULE})(?:[ \t]*,[ \t]*(?:{_RULE}))*,?")
# One comment may speak to several tools, and what it tells the others is no reason.
_NEXT_PRAGMA = re.compile(
    r"""(?x) \s (?: \# | // ) \s*
    (?: (?: archline | type | ty | pyright | mypy | pylint | ruff | isort | fmt | pragma ):
      | (?i: noqa | nosec | nolint | nosonar ) \b | tach-ignore | eslint- | @ts- )
    """
)
_BEFORE_REASON = re.compile(r"\A(?:\#|//|--?|:)(?:\s+|\Z)")


class _Marker(NamedTuple):
    """The words `archline: ignore` in a comment."""

    comment: Span
    start: int
    rest: str  # of its line in the comment
    is_first: bool  # no other words stand before it on that line


def read_ignores(
    support: LanguageSupport[Any, Any],
    data: bytes,
    suffix: str,
    imports: Sequence[WrittenImport[Any]],
) -> Sequence[IgnoreComment]:
    """A file's ignore comments, in order."""
    file = inspector_for(support, data, suffix)
    ignores = file.foreign_ignores(imports)
    if _MARKER.search(file.text):
        ignores += _own_ignores(file, imports)
    if not ignores:
        return ()  # as the cache gives it back
    return sorted(ignores, key=lambda comment: comment.line)


def _own_ignores(
    file: Inspects[Any], imports: Sequence[WrittenImport[Any]]
) -> Iterator[IgnoreComment]:
    comments = file.comments()
    markers = [marker for comment in comments for marker in _markers_in(file.text, comment)]
    if not markers:
        return
    lines = Lines(file.text)
    code = blanked(file.text, comments).split("\n")
    by_line = _imports_by_line(file, imports, lines)

    covered: dict[Span, list[int]] = {}  # by comment
    passed_on: dict[int, list[int]] = {}  # what a comment alone covers, by its first line
    for marker in reversed(markers):
        first = lines.line_at(marker.comment.start)
        last = lines.line_at(marker.comment.end - 1)
        if code[first - 1].strip() or code[last - 1].strip():
            covered[marker.comment] = sorted({*by_line.get(first, ()), *by_line.get(last, ())})
        elif marker.is_first:  # and not after code that was commented out
            below = by_line.get(last + 1) or passed_on.get(last + 1, [])
            covered[marker.comment] = below
            passed_on[first] = below

    for marker in markers:
        if marker.comment in covered:
            rules, reason = _rules_and_reason(marker.rest)
            yield IgnoreComment(
                line=lines.line_at(marker.start),
                rules=rules,
                reason=reason,
                is_tach=False,
                names=[],
                import_lines=covered[marker.comment],
            )


def _markers_in(text: str, comment: Span) -> Iterator[_Marker]:
    """Those that start a line of the comment, or follow a `#` or `//`. Any other is prose."""
    if not _MARKER.search(text, comment.start, comment.end):
        return
    offset = comment.start
    for line in _CLOSING.sub("", text[comment.start : comment.end]).split("\n"):
        for found in _MARKER.finditer(line):
            is_first = bool(_OPENING.fullmatch(line, 0, found.start()))
            if is_first or line[: found.start()].rstrip().endswith(("#", "//")):
                yield _Marker(comment, offset + found.start(), line[found.end() :], is_first)
        offset += len(line) + 1


def _imports_by_line(
    file: Inspects[Any], imports: Sequence[WrittenImport[Any]], lines: Lines
) -> dict[int, list[int]]:
    """For each line, the `line` of the imports whose statements take it in."""
    by_line: dict[int, set[int]] = {}
    for written in imports:
        statement = file.statement(written)
        first = min(written.line, lines.line_at(statement.start))
        last = max(written.line, lines.line_at(statement.end - 1))
        for line in range(first, last + 1):
            by_line.setdefault(line, set()).add(written.line)
    return {line: sorted(import_lines) for line, import_lines in by_line.items()}


def _rules_and_reason(rest: str) -> tuple[list[str], str]:
    rest = _NEXT_PRAGMA.split(without_bad_bytes(rest), maxsplit=1)[0]
    rules = []
    listed = _RULES.match(rest)
    if listed:
        for rule in re.findall(_RULE, listed[0]):
            rules.append(rule.strip('"'))
        rest = rest[listed.end() :]
    return rules, _BEFORE_REASON.sub("", rest.strip())
