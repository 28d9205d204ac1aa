"""ShellCheck's directives, which say where a path leads that cannot be folded."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from archline.checker.languages.api import Span
from archline.checker.languages.support.scripts.folding import (
    HERE,
    WORKING,
    Values,
    absolute,
    is_plain,
    leading_variable,
)

_DIRECTIVE = re.compile(r"#\s*shellcheck\s")
_SETTING = re.compile(r"""\b(source|source-path)=(?:"([^"]*)"|'([^']*)'|(\S+))""")
_FIRST_COMMAND = re.compile(r"^[ \t]*[^#\s]", re.MULTILINE)


class Hints:
    def __init__(self, text: str, comments: Sequence[Span]) -> None:
        # Each list of settings holds for the command on the line that starts at its offset.
        self._offsets: list[int] = []
        self._settings: list[list[tuple[str, str]]] = []
        self._text = text
        self._for_the_file: list[tuple[str, str]] = []
        first = _FIRST_COMMAND.search(text)
        for comment in comments:
            if _DIRECTIVE.match(text, comment.start):
                self._add(comment)
        if first and self._offsets[:1] == [first.start()]:
            self._for_the_file = [each for each in self._settings[0] if each[0] == "source-path"]

    def _add(self, comment: Span) -> None:
        if not self._offsets or self._offsets[-1] < comment.start:
            command = _FIRST_COMMAND.search(self._text, comment.end)
            self._offsets.append(command.start() if command else len(self._text))
            self._settings.append([])
        for found in _SETTING.finditer(self._text, comment.start, comment.end):
            self._settings[-1].append((found[1], found[2] or found[3] or found[4] or ""))

    def for_line(self, line_start: int, paths: Values) -> Values:
        """The paths to try, in order, for a `source` on the line that starts there."""
        settings = self._for_the_file
        position = bisect_left(self._offsets, line_start)
        if self._offsets[position : position + 1] == [line_start]:
            settings = self._settings[position] + settings
        folders = [_from_script_dir(value) for key, value in settings if key == "source-path"]
        folders = absolute(folders, [WORKING]) if folders else []
        named = [_from_script_dir(value) for key, value in settings if key == "source"]
        if named:
            return absolute(named[:1], [*folders, HERE, WORKING])
        # ShellCheck takes a leading variable to be one of the folders.
        name, rest = leading_variable(paths[0])
        if folders and name and rest.startswith("/") and is_plain(rest):
            return [folder + rest for folder in folders]
        return []


def _from_script_dir(path: str) -> str:
    if path.startswith("SCRIPTDIR"):
        return HERE + path.removeprefix("SCRIPTDIR")
    return path
