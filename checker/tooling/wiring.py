"""Following CI and the commit hooks, through scripts and task runners, to the tools they run."""

import posixpath
import re
import shlex
from collections import deque
from functools import cache
from typing import NamedTuple

from archline.checker.files.paths import beside, joined
from archline.checker.tooling.configs import Configs
from archline.checker.tooling.entries import ENTRIES
from archline.checker.tooling.files import Files
from archline.checker.tooling.programs import is_launcher, is_variable, launched, program_of
from archline.checker.tooling.runners import RUNNERS
from archline.checker.tooling.runners.call import Call
from archline.checker.tooling.runners.script_files import script_steps
from archline.checker.tooling.shell import Words, commands_of, option_value
from archline.checker.tooling.steps import Script, Steps, Unseen
from archline.checker.tooling.table import NEVER_FAILS, TOOLS, VERBOSE_WITH_V
from archline.checker.tooling.tool import Tool

# Tasks that each call the next twice have no end in sight. Work is counted in characters.
_MOST_WORK = 10_000_000
_WORK_OF_A_STEP = 50
_LONGEST_WAY = 30
_MOST_LAUNCHERS = 10  # in front of one command
# These run a build that archline does not read.
_OPAQUE = "ant bazel bazelisk buck2 dagger earthly nix nix-build nix-shell pants trunk".split()
# These check no code, even if a tool's name is among their words.
_INERT = re.compile(
    r"""(?: echo | printf | cat | cp | mv | rm | mkdir | touch | chmod | ln | ls | git | gh | grep
          | sed | awk | curl | wget | tar | test | \[+ | which | type | hash | for | case | local
          | function | pip3? | pipx | uv | poetry | rustup | apt | apt-get | brew | prettier
          | (?:action|commit|hado|markdown|style|yaml)lint\S* ) [ ]
      | (?:\S++[ ]){1,2} install\b
      | (?:\S++[ ])? \S*? (?:[fF]ormat|fmt) (?:[ ]|$)""",
    re.X,
)


class Run(NamedTuple):
    """One place from which a tool is run, so that it can fail a commit or a build."""

    tool: Tool
    way: tuple[Script, ...]  # from the file of CI or of the hook, to the tool's own command


class _Match(NamedTuple):
    tool: Tool
    arguments: str  # a pattern
    is_plugin: bool


class Wiring:
    def __init__(self, files: Files, configs: Configs) -> None:
        self._files = files
        self._configs = configs
        self.runs: list[Run] = []  # the most direct first
        self.unseen: set[Unseen] = set()
        self.commands: set[str] = set()
        self.reached: set[Script] = set()
        self.stopped_at = ""  # the file in which there was too much to follow, if any
        self._work = 0
        self._ahead: deque[tuple[Script, ...]] = deque()
        for entry in ENTRIES:
            self._add(entry(files), ())
        while self._ahead and not self.stopped_at:
            self._follow(self._ahead.popleft())
        self.unseen.update(files.unreadable.values())

    def _add(self, steps: Steps, way: tuple[Script, ...]) -> None:
        for step in steps:
            if not self._can_afford(step.file, 0):
                return
            if isinstance(step, Unseen):
                self.unseen.add(step)
            elif len(way) > _LONGEST_WAY:
                self._files.note_unreadable(step.file, cause=f"over {_LONGEST_WAY} calls deep")
            elif step not in self.reached and not _calls_itself(step, way):
                self._work += len(step.text)
                self.reached.add(step)
                self._ahead.append((*way, step))

    def _can_afford(self, file: str, characters: int) -> bool:
        """Count one more step or command."""
        self._work += _WORK_OF_A_STEP + characters
        if self._work > _MOST_WORK and not self.stopped_at:
            self.stopped_at = file
        return not self.stopped_at

    def _follow(self, way: tuple[Script, ...]) -> None:
        script = way[-1]
        folder = script.folder
        for words in commands_of(script.text):
            if not self._can_afford(script.file, sum(map(len, words))):
                return
            if words[0] in ("cd", "pushd"):
                folder = self._folder_named(words[-1], folder, script)
            else:
                self._add(self._run(words, folder, way), way)

    def _run(self, words: Words, folder: str, way: tuple[Script, ...]) -> Steps:
        """Note the tools that a command runs, and give what it leads to."""
        script = way[-1]

        def is_known(word: str) -> bool:
            return _is_program(word) or " " in word or bool(self._file_named(word, folder, script))

        for _ in range(_MOST_LAUNCHERS):
            if _is_computed(words):
                yield Unseen(script.file, " ".join(words), may_run_anything=True)
            inner = launched(words, is_known)
            if inner is None:
                break
            if not inner:
                return
            folder = joined(folder, option_value(words[: -len(inner)], "--directory"))
            words = inner
            if " " in words[0]:  # as after `bash -c`
                yield script._replace(text=words[0], folder=folder)
                return

        program = program_of(words[0])
        arguments = " ".join(words[1:])
        self.commands.update((" ".join(words), " ".join([program, *words[1:]])))
        path = self._file_named(words[0], folder, script)
        is_tool = self._note_tools(program, arguments, way)
        if program in RUNNERS:
            call = Call(self._files, way[0], script, folder, program, words[1:])
            yield from RUNNERS[program](call)
        elif path is not None and not is_tool:
            yield from script_steps(self._files, path, folder)
            if words[1:] and _is_program(words[1]) and not re.search("install|setup", program):
                # A wrapper, as in `./in-venv.sh mypy`.
                yield script._replace(text=shlex.join(words[1:]), folder=folder)
        elif not is_tool and not _INERT.match(f"{program} {arguments}"):
            is_opaque = program in _OPAQUE or words[0].startswith(("${matrix", "${computed"))
            yield Unseen(script.file, " ".join(words), may_run_anything=is_opaque)

    def _note_tools(self, program: str, arguments: str, way: tuple[Script, ...]) -> bool:
        """Returns whether the command is understood, even if it turns out to be no gate."""
        matches = _matches_by_program().get(program, [])
        is_understood = any(program == each.tool.name.lower() for each in matches)
        for tool, pattern, is_plugin in matches:
            if not re.search(pattern, arguments):
                continue
            is_understood = is_understood or not is_plugin
            if re.search(NEVER_FAILS, arguments):
                continue
            if arguments == "-v" and program not in VERBOSE_WITH_V:
                continue
            if tool.unless and re.search(tool.unless, arguments):
                continue
            needs_config = is_plugin or not re.search(tool.needs_config_unless, arguments)
            if not needs_config or self._configs.of(tool):
                self.runs.append(Run(tool, way))
        return is_understood

    def _folder_named(self, word: str, folder: str, script: Script) -> str:
        """Where `cd` leads. Subshells are not kept apart, so it may start further back."""
        for start in (folder, script.folder, ""):
            target = joined(start, _past_variables(word))
            if not target or self._files.has_folder(target):
                return target
        return script.folder

    def _file_named(self, word: str, folder: str, script: Script) -> str | None:
        if "/" not in word and "." not in word.strip("."):
            return None  # it is looked for on PATH
        name = _past_variables(word.replace("\\", "/")).lstrip("/")
        for path in (joined(folder, name), joined("", name), beside(script.file, name)):
            if self._files.tree.has(path):
                return path
        if "$" in word or word.startswith("/"):
            namesakes = self._files.named(posixpath.basename(name).replace("*", ""))
            if len(namesakes) == 1:
                return namesakes[0]
        return None


def _calls_itself(step: Script, way: tuple[Script, ...]) -> bool:
    """Whether the way has been through it, if from another folder or with fewer arguments."""
    for earlier in way:
        is_same_task = earlier.file == step.file and earlier.task == step.task
        if is_same_task and step.text.startswith(earlier.text):
            return True
    return False


def _is_program(word: str) -> bool:
    """Whether it names a program that archline knows."""
    program = program_of(word)
    return program in RUNNERS or program in _matches_by_program() or is_launcher(word)


def _is_computed(words: Words) -> bool:
    """Whether the program is an unknown variable, and no word tells what it stands for."""
    if not is_variable(words[0]) or _INERT.match(" ".join([program_of(words[0]), *words[1:], ""])):
        return False
    return not any(_is_program(word) for word in words if word != ".")


def _past_variables(path: str) -> str:
    """`scripts/lint` for `$ROOT/scripts/lint`."""
    if "$" not in path:
        return path
    return path.rpartition("$")[2].partition("/")[2]


@cache
def _matches_by_program() -> dict[str, list[_Match]]:
    matches: dict[str, list[_Match]] = {}
    for tool in TOOLS:
        for commands, is_plugin in ((tool.commands, False), (tool.plugin_of, True)):
            for programs, arguments in commands.items():
                for program in programs.split():
                    matches.setdefault(program, []).append(_Match(tool, arguments, is_plugin))
    return matches
