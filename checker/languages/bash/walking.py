"""Going through a script in the order in which it runs, to learn the paths that it computes."""

from collections import deque
from collections.abc import Sequence
from typing import Literal, NamedTuple

from archline.checker.languages.bash import expansions, invocations
from archline.checker.languages.bash.effects import ASSIGNMENT, Effects
from archline.checker.languages.bash.syntax import Block, Command, Node, Parameter, Part, Word
from archline.checker.languages.support.scripts.folding import (
    ROOT,
    STARTED,
    STARTED_SCRIPT,
    THIS_SCRIPT,
    UNKNOWN,
    Values,
    absolute,
    concatenated,
    either,
    last_name,
)
from archline.checker.languages.support.scripts.variables import FOLDERS, WORKING_FOLDER, Variables

_GIVEN = {
    "0": STARTED_SCRIPT,
    "BASH_ARGV0": STARTED_SCRIPT,
    "BASH_SOURCE": THIS_SCRIPT,
    "BATS_TEST_FILENAME": STARTED_SCRIPT,
    "BATS_TEST_DIRNAME": STARTED,
    "GITHUB_WORKSPACE": ROOT,
    "CI_PROJECT_DIR": ROOT,
}
_TESTS_OR_MAKES_FILES = "[ [[ test cp mv ln install tee touch curl wget".split()


class Use(NamedTuple):
    """A word that names a file to load or to run."""

    how: Literal["load", "run"]
    start: int  # of the command
    word: Word
    paths: Values
    is_deferred: bool


class Walker:
    def __init__(self, *, is_bats: bool) -> None:
        self.variables = Variables(_GIVEN)
        self.uses: list[Use] = []
        self.optional_names: set[str] = set()  # of the files that the script tests for, or makes
        self._is_bats = is_bats
        self._effects = Effects(self.variables)
        self._functions: deque[Block] = deque()
        self._in_function = False

    def walk(self, script: Block) -> None:
        """Functions come last, as they are called after the variables around them are set."""
        self._run(script.head)
        self._in_function = True
        while self._functions:
            self._effects.local_names = set(FOLDERS)
            self.variables.enter()
            self._run_block(self._functions.popleft())
            changes = self.variables.leave()
            for name in self._effects.local_names:
                changes.pop(name, None)
            self.variables.merge([changes, {}])

    def _run(self, nodes: Sequence[Node]) -> Values:
        """Run commands, and return what any of them prints."""
        printed: Values = []
        for position, node in enumerate(nodes):
            if isinstance(node, Command):
                if node.after == "||" and _first_word(node) in ("true", ":"):
                    self._allow_failure(nodes[position - 1])
                output = self._run_command(node)
                if node.after == "|" and _first_word(node) == "sort":
                    continue
                if node.after == "|":
                    printed = []
                printed += output
            elif node.is_function:
                self._functions.append(node)
            else:
                printed += self._run_block(node)
        return printed

    def _allow_failure(self, command: Node) -> None:
        if isinstance(command, Command) and self.uses and self.uses[-1].word in command.words:
            self.optional_names.update(map(last_name, self.uses[-1].paths))

    def _run_block(self, block: Block) -> Values:
        listed = [value for word in block.words[1:] for value in self._fields(word)]
        if block.kind == "case" and block.words:
            self._values(block.words[0].parts)
        self.variables.enter()
        if block.kind == "for" and block.words:
            self.variables.set(block.words[0].written, either(listed) or [UNKNOWN])
        printed = self._run(block.head)
        outcomes = []
        for branch in block.branches:
            self.variables.enter()
            printed += self._run(branch)
            outcomes.append(self.variables.leave())
        if not block.has_else:
            outcomes.append({})
        self.variables.merge(outcomes)
        changes = self.variables.leave()
        if block.kind != "subshell" and block.after in ("&&", "||"):
            self.variables.merge([changes, {}])
        elif block.kind != "subshell" and not block.after:
            self.variables.merge([changes])
        return printed

    def _run_command(self, command: Command) -> Values:
        for word in command.inputs:
            self._values(word.parts)
        for word in command.outputs:
            self.optional_names.update(map(last_name, self._values(word.parts)))
        words = command.words
        settings = 0
        while settings < len(words) and ASSIGNMENT.match(words[settings].written):
            values = self._assigned(words[settings])
            settings += 1
            if ASSIGNMENT.match(words[-1].written):  # else it is for this command alone
                self._effects.assign(words[settings - 1], values, is_certain=not command.after)
        words = words[settings:]
        arguments = [self._assigned(word) for word in words]
        firsts = [values[0] for values in arguments]
        position = invocations.program_position(firsts, is_bats=self._is_bats)
        if position == len(words):
            return []
        program = firsts[position]
        if program.startswith(("/bin/", "/usr/bin/")):
            program = last_name(program)
        self._note_use(words[0].start, words[position:], arguments[position:])
        arguments = arguments[position + 1 :]
        if program in _TESTS_OR_MAKES_FILES:
            for values in arguments:
                self.optional_names.update(map(last_name, values))
        self._effects.apply(program, words[position + 1 :], arguments, command.after)
        return expansions.output_of(program, arguments, self.variables.get(WORKING_FOLDER))

    def _note_use(self, start: int, words: Sequence[Word], arguments: Sequence[Values]) -> None:
        program, *rest = [values[0] for values in arguments]
        how: Literal["load", "run"] = "run"
        if program in ("source", ".") and rest:
            how = "load"
            position = 2 if rest[0] == "--" and len(rest) > 1 else 1
            paths = arguments[position]
        elif program == "load" and self._is_bats and rest:
            how = "load"
            position = 1
            paths = absolute(list(map(_as_bats_helper, arguments[1])), [STARTED])
        elif invocations.is_shell(program):
            script = invocations.script_position(rest)
            if script is None:
                return
            position = script + 1
            paths = arguments[position]
        else:
            position = 0
            paths = invocations.as_programs(arguments[0], words[0].written)
        if paths:
            paths = self.variables.absolute(paths)
            self.uses.append(Use(how, start, words[position], paths, self._in_function))

    def _assigned(self, word: Word) -> Values:
        """The values of a word. For `name=(…)` they are those of the elements."""
        if word.elements is None:
            return self._values(word.parts)
        return either(value for each in word.elements for value in self._fields(each)) or [""]

    def _fields(self, word: Word) -> Values:
        """The items that a word gives to a list."""
        [first, *others] = word.parts or [""]
        if isinstance(first, Parameter) and first.subscript in ("@", "*") and not others:
            return self.variables.get(f"{first.name}[@]")
        fields = []
        for value in self._values(word.parts):
            pieces = [value]
            if not word.written.startswith(("'", '"')):
                pieces = value.split()
            for piece in pieces:
                fields += expansions.with_braces_expanded(piece)
        return fields

    def _values(self, parts: Sequence[Part]) -> Values:
        if len(parts) == 1 and isinstance(parts[0], str):
            return [parts[0]]
        values = [""]
        for part in parts:
            if isinstance(part, str):
                ends = [part]
            elif isinstance(part, Parameter):
                ends = self._expanded(part)
            else:
                self.variables.enter()
                ends = either(self._run(part.body)) or [UNKNOWN]
                self.variables.leave()
            values = concatenated(values, ends)
        return values

    def _expanded(self, parameter: Parameter) -> Values:
        values = self.variables.get(WORKING_FOLDER if parameter.name == "PWD" else parameter.name)
        if parameter.subscript not in ("", "0"):
            values = [UNKNOWN]
        if not parameter.operator and not parameter.operand:
            return values
        operands = self._values(parameter.operand)
        values = expansions.with_operator(values, parameter.operator, operands)
        if parameter.operator.endswith("="):
            self.variables.set(parameter.name, values)
        return values


def _as_bats_helper(path: str) -> str:
    if path.endswith((".bash", ".sh")):
        return path
    return f"{path}.bash"


def _first_word(command: Command) -> str:
    if command.words:
        return command.words[0].written
    return ""
