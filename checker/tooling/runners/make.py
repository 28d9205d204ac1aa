"""make and just, whose files both have targets with prerequisites and recipes."""

import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from archline.checker.files.paths import joined
from archline.checker.tooling.files import Files
from archline.checker.tooling.runners.call import Call
from archline.checker.tooling.shell import LONGEST_VALUE, operands, option_value, with_variables
from archline.checker.tooling.steps import Script, Steps
from archline.checker.tooling.worklist import Worklist

_ASSIGNMENT = re.compile(r"(?:export |override )?([\w.-]++)[ \t]*+([:?+!]*+)=(.*)")
_INCLUDE = re.compile(r"(?:-?include|import\??) +(.*)")
_DEFINE = re.compile(r"(?:export |override )?define +([\w.-]+)")
_RULE = re.compile(r"([^:#\s][^:#]*+)::?([^#]*+)")
_MAKE_VARIABLE = re.compile(r"(?<!\$)\$[({]([\w.-]++)[)}]")
_JUST_VARIABLE = re.compile(r"\{\{([^{}]*+)\}\}")
_MAKE_OPTIONS = ("-C", "--directory", "-f", "--file")
_JUST_OPTIONS = ("-d", "--working-directory", "-f", "--justfile")


class _Rule:
    """What a rule says of each of its targets."""

    def __init__(self, file: str, prerequisites: list[str]) -> None:
        self.file = file
        self.prerequisites = prerequisites
        self.recipe: list[str] = []


class _Recipes:
    """What a Makefile or a justfile says, with the files that it includes."""

    def __init__(self, files: Files, path: str, *, is_just: bool) -> None:
        self._is_just = is_just
        self._reference = _JUST_VARIABLE if is_just else _MAKE_VARIABLE
        self._values = {"MAKE": "make", "just_executable()": "just"}
        self.targets: dict[str, list[_Rule]] = {}
        self.folder = posixpath.dirname(path)
        paths = Worklist([path])
        for each in paths:
            for pattern in self._read(each, files.text(each)):
                paths.add(files.included_by(joined(self.folder, pattern)))

    def default(self) -> list[str]:
        named = self._values.get(".DEFAULT_GOAL", "").split()
        return named or [name for name in self.targets if not name.startswith(".")][:1]

    def scripts(self, goal: str) -> Iterator[Script]:
        """The recipes of that target and of all that it needs. A `-` lets a line fail."""
        names = Worklist([goal])
        seen: set[_Rule] = set()
        for name in names:
            for rule in self.targets.get(name, ()):
                if rule not in seen:
                    seen.add(rule)
                    names.add(rule.prerequisites)
                    yield from self._scripts_of(rule, goal)

    def _scripts_of(self, rule: _Rule, goal: str) -> Iterator[Script]:
        yield Script(rule.file, "", self.folder, goal)  # it is reached, even with no recipe
        recipe = self._filled_in(self._filled_in("\n".join(rule.recipe)))
        for line in recipe.split("\n"):
            text = line.replace("$$", "$").lstrip("@+ \t")
            if not text.startswith("-"):
                yield Script(rule.file, text, self.folder, goal)

    def _filled_in(self, text: str) -> str:
        return with_variables(text, self._reference, self._values)

    def _read(self, path: str, text: str) -> list[str]:
        """Take in one file, and give the patterns of those that it includes."""
        includes = []
        current: _Rule | None = None
        indents = ("\t", " ") if self._is_just else ("\t",)
        lines = text.replace("\\\n", " ").split("\n")
        self._read_defines(lines)
        for line in lines:
            assignment = _ASSIGNMENT.match(line.strip())
            include = _INCLUDE.match(line)
            if line.startswith(indents) and current:
                current.recipe.append(line)
            elif _DEFINE.match(line):
                current = None  # rules inside it are still read, since `eval` may make them real
            elif assignment:
                self._assign(assignment[1], assignment[2], assignment[3])
            elif include:
                includes += self._filled_in(include[1]).replace("'", "").replace('"', "").split()
            elif _RULE.match(line):
                current = self._add_rule(path, line)
        return includes

    def _read_defines(self, lines: list[str]) -> None:
        name = ""
        start = 0
        for number, line in enumerate(lines):
            define = _DEFINE.match(line)
            if define:
                name = define[1]
                start = number + 1
            elif name and line.startswith("endef"):
                self._values[name] = "\n".join(lines[start:number]).strip()
                name = ""

    def _assign(self, name: str, operator: str, written: str) -> None:
        value = self._filled_in(written.partition(" #")[0].strip())
        if self._is_just:
            value = value.strip("\"'")
        if operator == "+":
            value = f"{self._values.get(name, '')} {value}"
        if "$(" not in value:  # a function's result is not known
            self._values[name] = value[:LONGEST_VALUE]

    def _add_rule(self, path: str, line: str) -> _Rule | None:
        written = _RULE.match(self._filled_in(line))
        if written is None:
            return None
        names = written[1].lstrip("@").split()
        if self._is_just:
            names = names[:1]  # the rest are parameters
        prerequisites, _, recipe = written[2].partition(";")
        rule = _Rule(path, re.findall(r"[^\s()|]+", prerequisites))
        rule.recipe.append(recipe)
        for name in names:
            self.targets.setdefault(name, []).append(rule)
        return rule


def make_steps(call: Call) -> Steps:
    if {"-i", "--ignore-errors", "-n", "--dry-run"} & set(call.arguments):
        return
    folder = joined(call.folder, option_value(call.arguments, "-C", "--directory"))
    given = option_value(call.arguments, "-f", "--file")
    names = [given] if given else ["GNUmakefile", "makefile", "Makefile"]
    path = call.files.nearest(folder, *names)
    arguments = []
    for previous, word in pairwise(["", *call.arguments]):
        is_count = previous in ("-j", "--jobs", "-l") and re.match(r"[\d$]", word)
        if not is_count:
            arguments.append(word)
        if word.endswith("$"):  # the rest is cut off, as in `-j$((1 + 1)) check`
            yield call.unseen()
    yield from _steps(call, path, operands(arguments, *_MAKE_OPTIONS))


def just_steps(call: Call) -> Steps:
    given = option_value(call.arguments, "-f", "--justfile")
    names = [given] if given else ["justfile", "Justfile", ".justfile"]
    path = call.files.nearest(call.folder, *names)
    yield from _steps(call, path, operands(call.arguments, *_JUST_OPTIONS))


@lru_cache(maxsize=16)  # a Makefile may call itself from each of its targets
def _recipes_in(files: Files, path: str, program: str) -> _Recipes:
    return _Recipes(files, path, is_just=program == "just")


def _steps(call: Call, path: str | None, names: list[str]) -> Steps:
    if path is None:
        yield call.unseen()
        return
    recipes = _recipes_in(call.files, path, call.program)
    if any(name not in recipes.targets for name in names):
        yield call.unseen()
    for goal in names or recipes.default():
        yield Script(path, "", recipes.folder, goal)  # it is looked for there, even if it is gone
        yield from recipes.scripts(goal)
