"""Going through a script in the order in which it runs, to learn the paths that it computes."""

from collections import deque
from collections.abc import Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from archline.checker.languages.bash import expansions, invocations
from archline.checker.languages.bash.effects import ASSIGNMENT, Effects
from archline.checker.languages.bash.syntax import Block, Command, Node, Word
from archline.checker.languages.bash.values import WordFolder
from archline.checker.languages.support.scripts.folding import (
    UNKNOWN,
    Values,
    either,
    last_name,
)
from archline.checker.languages.support.scripts.variables import FOLDERS, WORKING_FOLDER

_TESTS_OR_MAKES_FILES = "[ [[ test cp mv ln install tee touch curl wget".split()


class Use(NamedTuple):
    """A word that names a file to load or to run."""

    how: Literal["load", "run"]
    start: int  # of the command
    word: Word
    paths: Values
    is_deferred: bool


class Walker(WordFolder):
    def __init__(self, *, is_bats: bool) -> None:
        super().__init__()
        self.uses: list[Use] = []
        self.optional_names: set[str] = set()  # of the files that the script tests for, or makes
        self._is_bats = is_bats
        self._effects = Effects(self.variables)
        self._functions: deque[Block] = deque()
        self._in_function = False

    def walk(self, script: Block) -> None:
        """Functions come last, as they are called after the variables around them are set."""
        self.run(script.head)
        self._in_function = True
        while self._functions:
            self._effects.local_names = set(FOLDERS)
            self.variables.enter()
            self._run_block(self._functions.popleft())
            changes = self.variables.leave()
            for name in self._effects.local_names:
                changes.pop(name, None)
            self.variables.merge([changes, {}])

    def run(self, nodes: Sequence[Node]) -> Values:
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
        listed = [value for word in block.words[1:] for value in self.fields(word)]
        if block.kind == "case" and block.words:
            self.values(block.words[0].parts)
        self.variables.enter()
        if block.kind == "for" and block.words:
            self.variables.set(block.words[0].written, either(listed) or [UNKNOWN])
        printed = self.run(block.head)
        outcomes = []
        for branch in block.branches:
            self.variables.enter()
            printed += self.run(branch)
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
            self.values(word.parts)
        for word in command.outputs:
            self.optional_names.update(map(last_name, self.values(word.parts)))
        words = self._past_assignments(command)
        arguments = [self.word_values(word) for word in words]
        firsts = [values[0] for values in arguments]
        position = invocations.program_position(firsts, is_bats=self._is_bats)
        if position == len(words):
            return []
        program = invocations.program_name(firsts[position])
        self._note_use(words[0].start, words[position:], arguments[position:])
        arguments = arguments[position + 1 :]
        if program in _TESTS_OR_MAKES_FILES:
            for values in arguments:
                self.optional_names.update(map(last_name, values))
        self._effects.apply(program, words[position + 1 :], arguments, command.after)
        return expansions.output_of(program, arguments, self.variables.get(WORKING_FOLDER))

    def _past_assignments(self, command: Command) -> list[Word]:
        """Make the assignments with which a command starts, and return its other words."""
        assignments = list(takewhile(lambda word: ASSIGNMENT.match(word.written), command.words))
        others = command.words[len(assignments) :]
        for word in assignments:
            values = self.word_values(word)
            if not others:  # else they hold for this command alone
                self._effects.assign(word, values, is_certain=not command.after)
        return others

    def _note_use(self, start: int, words: Sequence[Word], arguments: Sequence[Values]) -> None:
        script = invocations.script_in(words[0].written, arguments, is_bats=self._is_bats)
        if script:
            paths = self.variables.absolute(script.paths)
            word = words[script.position]
            self.uses.append(Use(script.how, start, word, paths, self._in_function))


def _first_word(command: Command) -> str:
    if command.words:
        return command.words[0].written
    return ""
