"""The files that one import of many selects: `import.meta.glob` and `require.context`."""

import posixpath
import re
import warnings
from collections.abc import Callable, Iterator

from archline.canonical.base.errors import InvalidInput
from archline.checker.files.paths import is_outside, starting_with
from archline.checker.languages.api import Target
from archline.checker.languages.typescript.files import Files
from archline.checker.languages.typescript.forms import GLOB
from archline.checker.languages.typescript.globs import Glob, expanded, split_glob
from archline.checker.languages.typescript.names import is_relative
from archline.checker.languages.typescript.places import unresolved

# A regular expression of the user's is run only if it cannot backtrack for long.
_MOST_REPEATS = 3
_MOST_CHOICES = 256
_LONGEST_PATTERN = 300


class Selection:
    """`folder_named` gives the folder that the importer means by a name, or None."""

    def __init__(
        self, files: Files, importer: str, folder_named: Callable[[str], str | None]
    ) -> None:
        self._files = files
        self._importer = importer
        self._folder_named = folder_named

    def targets(self, name: str, detail: list[str]) -> list[Target]:
        kind, *options = detail
        try:
            if kind == GLOB:
                return self._of_glob(name, options[0], options[1:])
            return self._of_context(name, options[0], options[1])
        except InvalidInput:
            return unresolved(name)

    def _of_glob(self, name: str, base: str, exclusions: list[str]) -> list[Target]:
        excluded: set[Target] = set()
        for exclusion in exclusions:
            if not exclusion.startswith("**"):
                excluded.update(self._matching(exclusion, base))
        anywhere = [Glob(pattern) for pattern in exclusions if pattern.startswith("**")]

        targets = []
        for target in self._matching(name, base):
            if target.kind != "file":
                targets.append(target._replace(name=name))
            elif target not in excluded and not any(it.matches(target.name) for it in anywhere):
                targets.append(target)
        return targets

    def _matching(self, name: str, base: str) -> Iterator[Target]:
        for pattern in expanded(name):
            start, rest = split_glob(pattern)
            if base and is_relative(start):
                start = posixpath.join(base, start)
            if pattern.startswith("**"):
                start = "/"
            yield from self._below(start, Glob(rest, hides_dot_files=True), None)

    def _of_context(self, name: str, files: str, expression: str) -> list[Target]:
        glob = Glob(files, hides_dot_files=True)
        return list(self._below(name, glob, _compiled(expression)))

    def _below(self, name: str, glob: Glob, pattern: re.Pattern[str] | None) -> Iterator[Target]:
        codebase = self._files.codebase
        folder = self._folder_named(posixpath.join(name, ""))
        if folder is None or is_outside(folder):
            yield from unresolved(name)
            return
        submodule = codebase.submodule_holding(folder)
        prefix = posixpath.join(folder, "")
        positions = starting_with(codebase.tree.paths, prefix)
        if submodule:
            yield Target("file", submodule)
        elif not positions:
            yield from unresolved(name, [folder])
        for position in positions:
            path = codebase.tree.paths[position]
            rest = path.removeprefix(prefix)
            if path not in self._files.paths:
                is_selected = glob.may_match_inside(rest)  # it is a submodule
            else:
                is_selected = glob.matches(rest) and _passes(pattern, rest)
            if is_selected and path != self._importer and "node_modules/" not in rest:
                yield Target("file", path)


def _passes(pattern: re.Pattern[str] | None, path: str) -> bool:
    return pattern is None or bool(pattern.search(f"./{path}"))


def _compiled(literal: str) -> re.Pattern[str]:
    """A regular expression of JavaScript's. Raises `InvalidInput` if it cannot be run safely."""
    source, _, flags = literal.removeprefix("/").rpartition("/")
    if not literal.startswith("/") or len(source) > _LONGEST_PATTERN or _may_be_slow(source):
        raise InvalidInput("it is computed, or too intricate")
    source = re.sub(r"\(\?<(?=\w)", "(?P<", source)
    try:
        with warnings.catch_warnings(action="ignore"):  # about sets that later Pythons may nest
            return re.compile(source, re.IGNORECASE if "i" in flags else 0)
    except (re.error, OverflowError, ValueError) as error:
        raise InvalidInput(str(error)) from None


def _may_be_slow(source: str) -> bool:
    plain = re.sub(r"\\.|\[(?>[^\]\\]|\\.)*+\]", "x", source).replace("(?", "(")
    plain = re.sub(r"\(:?\(![^()*+{]*+\)[.x]\)", "x", plain)  # `((?!word).)` is one character
    repeats = len(re.findall(r"[*+{]", plain))
    choices = 2 ** plain.count("?")
    for group in re.split(r"[()]", plain):
        choices *= group.count("|") + 1
    return repeats > _MOST_REPEATS or choices > _MOST_CHOICES or bool(re.search(r"\)[*+{]", plain))
