"""`# tach-ignore` comments, read as tach 0.35 reads them."""

import re
from collections.abc import Sequence

from archline.checker.languages.api import IgnoreComment, Span
from archline.checker.languages.support.lines import Lines, imports_by_line

# With anything else after it, such as a comma or a `#`, tach takes it for an ordinary comment.
_DIRECTIVE = re.compile(r"# *tach-ignore(?:\((?P<reason>[^)]*)\))?(?P<names>(?:\s+[\w.]+)*)\s*\Z")
_IMPORTED = re.compile(r"(?:\A|,|\(|\bimport\b)\s*(?!import\b)([\w.]+)")


def tach_ignores(
    text: str, comments: Sequence[Span], statements: Sequence[tuple[int, Span]]
) -> list[IgnoreComment]:
    """Each is about one line: its own or, if it stands alone, the next.

    On a statement's first line it covers the statement, and on a later one the names of that line.
    """
    lines = Lines(text)
    source_lines = text.split("\n")
    by_line = imports_by_line(statements, lines)
    ignores = []
    for comment in comments:
        directive = _DIRECTIVE.search(text, comment.start, comment.end)
        if directive is None:
            continue
        line = lines.line_at(comment.start)
        meant = line
        if not text[lines.start_of(line) : comment.start].strip():
            meant = line + 1
        names = directive["names"].split()
        covered = []
        import_lines = by_line.get(meant, [])
        if meant in import_lines:
            covered = [meant]
        elif import_lines:
            on_line = _names_on(source_lines[meant - 1], only=names)
            if on_line:
                names = on_line
                covered = import_lines
        ignores.append(
            IgnoreComment(
                line=line,
                rules=[],
                reason=(directive["reason"] or "").strip(),
                is_tach=True,
                names=names,
                import_lines=covered,
            )
        )
    return ignores


def _names_on(line: str, only: list[str]) -> list[str]:
    """The names that a later line of a statement imports, or those of `only` that mean one."""
    code, _, _ = line.partition("#")
    imported = _IMPORTED.findall(code)
    if not only:
        return imported
    return [name for name in only if any(_may_mean(name, each) for each in imported)]


def _may_mean(name: str, imported: str) -> bool:
    return imported.endswith(name) or name.endswith(f".{imported}")
