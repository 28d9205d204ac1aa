"""What `scan --languages` prints."""

from collections.abc import Iterator

from archline.app.languages import Standing, Standings


def as_data(standings: Standings) -> dict[str, object]:
    languages = []
    for each in standings.languages:
        languages.append(
            {
                "id": each.key,
                "title": each.title,
                "suffixes": list(each.suffixes),
                "extra": each.key,
                "needsGrammar": each.needs_grammar,
                "installed": each.is_installed,
                "move": each.can_move,
                "files": each.files,
            }
        )
    unread = [{"title": title, "files": files} for title, files in standings.unread.items()]
    return {"languages": languages, "unread": unread}


def as_lines(standings: Standings) -> Iterator[str]:
    rows = [("language", "files", "reading", "move")]
    for each in standings.languages:
        rows.append((each.title, f"{each.files:,}", _reading(each), "yes" if each.can_move else ""))
    for title, files in standings.unread.items():
        rows.append((title, f"{files:,}", "not read", ""))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for title, count, reading, moves in rows:
        line = f"{title:{widths[0]}}  {count:>{widths[1]}}  {reading:{widths[2]}}  {moves}"
        yield line.rstrip()
    if standings.advice:
        yield f"Some files here lack their grammar: {standings.advice}."


def _reading(language: Standing) -> str:
    if not language.needs_grammar:
        return "built in"
    if language.is_installed:
        return "installed"
    return f"needs .[{language.key}]"
