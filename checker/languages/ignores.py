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
)
from archline.checker.languages.inspector import blanked, inspector_for
from archline.checker.languages.support.lines import Lines, imports_by_line

_MARKER = re.compile(r"archline:[^\S\n]*ignore(?![\w-])")
_OPENING = re.compile(
    r"""(?x) \s*
    (?: \#+[\['] ? | <\# | //+!? | \{?/\*+!? | \(\*+ | <!-- | --+ (?:\[=*\[)? | \{- | %+ | ;+
      | \*  # goes on with a block
    )? \s*
    """
)
_BLOCK_OPENINGS = ("/*", "{/*", "<!--", "(*", "{-", "<#", "#[", "##[", "--[")
_CLOSING = re.compile(r"(?:\*/\}?|-->|\*\)|-\}|\#>|\]\#+|\]=*\])\Z")
_RULE = r'"[^"]*"|[^\s,]+'
_RULES = re.compile(rf"\s+(?:{_RULE})(?:\s*,\s*(?:{_RULE}))*,?")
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
    rest: str  # of its line in the comment, up to the end of the next marker
    opens_line: bool  # that line starts with these words, here or at an earlier marker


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
        ignores += reversed(list(_own_ignores(file, imports)))
    if not ignores:
        return ()  # as the cache gives it back
    return sorted(ignores, key=lambda comment: comment.line)


def _own_ignores(
    file: Inspects[Any], imports: Sequence[WrittenImport[Any]]
) -> Iterator[IgnoreComment]:
    """From the last to the first, since a comment above another covers what that one does."""
    comments = file.comments()
    markers = [marker for comment in comments for marker in _markers_in(file.text, comment)]
    if not markers:
        return
    lines = Lines(file.text)
    has_code = [bool(line.strip()) for line in blanked(file.text, comments).split("\n")]
    by_line = imports_by_line([(each.line, file.statement(each)) for each in imports], lines)

    passed_on: dict[int, list[int]] = {}  # what a comment alone covers, by its first line
    for marker in reversed(markers):
        line = lines.line_at(marker.start)
        first = lines.line_at(marker.comment.start)
        last = lines.line_at(marker.comment.end - 1)
        if has_code[first - 1] or has_code[last - 1]:
            covered = sorted({*by_line.get(first, ()), *by_line.get(last, ())})
        elif line in by_line:  # inside a statement, or beside an import that is itself a comment
            covered = by_line[line]
        elif marker.opens_line:
            covered = by_line.get(last + 1) or passed_on.get(last + 1, [])
            passed_on[first] = covered
        else:
            continue  # it trails code that was commented out
        rules, reason = _rules_and_reason(marker.rest)
        yield IgnoreComment(line, rules, reason, is_tach=False, names=[], import_lines=covered)


def _markers_in(text: str, comment: Span) -> Iterator[_Marker]:
    """Those that start a line of the comment, or follow a `#` or `//`. Any other is prose."""
    if not _MARKER.search(text, comment.start, comment.end):
        return
    offset = comment.start
    words = text[comment.start : comment.end]
    if words.startswith(_BLOCK_OPENINGS):
        words = _CLOSING.sub("", words)
    for line in words.split("\n"):
        opening = _OPENING.match(line)
        assert opening
        opens_line = bool(_MARKER.match(line, opening.end()))
        spans = _markers_on(line, opening.end())
        ends = [span.end for span in spans[1:]] + [len(line)]
        for span, end in zip(spans, ends, strict=False):
            yield _Marker(comment, offset + span.start, line[span.end : end], opens_line)
        offset += len(line) + 1


def _markers_on(line: str, first_word: int) -> list[Span]:
    spans = []
    done = 0
    for found in _MARKER.finditer(line):
        before = line[done : found.start()]
        if found.start() == first_word or before.rstrip().endswith(("#", "//")):
            spans.append(Span(*found.span()))
        done = found.end()
    return spans


def _rules_and_reason(rest: str) -> tuple[list[str], str]:
    rest = _NEXT_PRAGMA.split(rest, maxsplit=1)[0]
    rules = []
    listed = _RULES.match(rest)
    if listed:
        for rule in re.findall(_RULE, listed[0]):
            rules.append(rule.strip('"'))
        rest = rest[listed.end() :]
    return rules, _BEFORE_REASON.sub("", rest.strip())
