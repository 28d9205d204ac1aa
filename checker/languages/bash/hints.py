"""ShellCheck's directives, which say where a path leads that cannot be folded."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from archline.checker.languages.api import Span
from archline.checker.languages.support.scripts.folding import (
    HERE,
    WORKING,
    Values,
    absolute,
    either,
    is_plain,
    leading_variable,
)

_DIRECTIVE = re.compile(r"#\s*shellcheck\s")
_SETTING = re.compile(r"""\b(source|source-path)=(?:"([^"]*)"|'([^']*)'|(\S+))""")
_LINE_WITH_A_COMMAND = re.compile(r"^[ \t]*[^#\s]", re.MULTILINE)


class _Settings(NamedTuple):
    """What the directives above one command say."""

    sources: Values
    folders: Values  # from `source-path`


_NO_SETTINGS = _Settings([], [])


class Hints:
    def __init__(self, text: str, comments: Sequence[Span]) -> None:
        self._by_line_start: dict[int, _Settings] = {}
        for line_start, directives in _directives_by_command(text, comments).items():
            self._by_line_start[line_start] = _settings_in(text, directives)
        # The folders above the first command hold for the whole file.
        self._for_the_file = self._by_line_start.get(_next_command(text, 0), _NO_SETTINGS).folders

    def for_line(self, line_start: int, paths: Values) -> Values:
        """The paths to try, in order, for a `source` on the line that starts there."""
        settings = self._by_line_start.get(line_start, _NO_SETTINGS)
        folders = either(settings.folders + self._for_the_file)
        if settings.sources:
            return absolute(settings.sources[:1], [*folders, HERE, WORKING])
        # ShellCheck takes a leading variable to be one of the folders.
        name, rest = leading_variable(paths[0])
        if name and rest.startswith("/") and is_plain(rest):
            return [folder + rest for folder in folders]
        return []


def _directives_by_command(text: str, comments: Sequence[Span]) -> dict[int, list[Span]]:
    """By the start of the line that has the command below them."""
    directives: dict[int, list[Span]] = {}
    line_start = -1
    for comment in comments:
        if _DIRECTIVE.match(text, comment.start):
            if line_start < comment.start:
                line_start = _next_command(text, comment.end)
            directives.setdefault(line_start, []).append(comment)
    return directives


def _next_command(text: str, position: int) -> int:
    command = _LINE_WITH_A_COMMAND.search(text, position)
    if command is None:
        return len(text)
    return command.start()


def _settings_in(text: str, directives: Sequence[Span]) -> _Settings:
    sources = []
    folders = []
    for directive in directives:
        for setting in _SETTING.finditer(text, *directive):
            path = _from_script_dir(setting[2] or setting[3] or setting[4] or "")
            if setting[1] == "source":
                sources.append(path)
            else:
                folders.append(path)
    if folders:
        folders = absolute(folders, [WORKING])
    return _Settings(sources, folders)


def _from_script_dir(path: str) -> str:
    if path.startswith("SCRIPTDIR"):
        return HERE + path.removeprefix("SCRIPTDIR")
    return path
