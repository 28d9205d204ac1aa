"""Reading a shell script into commands, and the blocks that hold them."""

import re
from dataclasses import dataclass

from archline.checker.languages.bash.commands import CommandReader
from archline.checker.languages.bash.syntax import (
    Block,
    Command,
    Damage,
    Node,
    parsed_only_when_run,
)

_START = re.compile(
    r"""(?x)
      (?P<operator> ;;&? | ;& | && | \|\| | \|&? | ; | &(?!>) | [()] )
    | (?P<function> function [ \t]+ [^\s(){}]++ (?: [ \t]* \( [ \t]* \) )?
        | [^\s;&|()<>'"`$\\=]++ [ \t]* \( [ \t]* \) )
    | (?P<bats> @test [ \t] [^\n]{0,1000} [ \t] \{ (?= [\s:] | \Z ) )
    | (?P<keyword> if | then | elif | else | fi | case | esac | for | select | while | until | do
        | done | \{ | \} | \[\[ | ! | time (?: [ \t]+ -p )?
        | coproc (?: [ \t]+ \w+ (?= [ \t]+ \{ ) )? )
      (?= [\s;&|()<>`] | \\\n | \Z )
    """
)
_IN = re.compile(r"in(?=[\s;]|\\\n)")
_ESAC = re.compile(r"esac(?=[\s;&|)<>]|\Z)")
_OPENERS = {"fi": "if", "done": "do", "esac": "case", "}": "{", ")": "("}


@dataclass
class _Open:
    """A block that is being read."""

    block: Block
    opener: str
    closer: str


class Parser(CommandReader):
    def __init__(self, text: str, offset: int = 0, depth: int = 0) -> None:
        super().__init__(text, offset, depth)
        self.script = Block("group", offset)  # after damage, it has what came before
        self._open = [_Open(self.script, "", "")]
        self._after = ""  # the operator before the next command
        self._expects_body = False  # of a function

    def read(self) -> None:
        """Read all of the text into `script`. Raises `Damage`."""
        self._read_while_open(1)

    def commands_in_brackets(self) -> list[Node]:
        around = (self._after, self._expects_body)
        block = Block("subshell", self.offset + self.position)
        self.descend()
        self._open.append(_Open(block, "(", ")"))
        self._after = ""
        self.position += 1
        self._read_while_open(len(self._open))
        self._after, self._expects_body = around
        return block.head

    def commands_in(self, text: str, start: int) -> list[Node]:
        inner = Parser(text, self.offset + start, self.depth)
        with parsed_only_when_run():
            inner.descend()
            inner.read()
        self.comments += inner.comments
        return inner.script.head

    def _read_while_open(self, level: int) -> None:
        while len(self._open) >= level:
            self.skip_lines()
            if self.position == len(self.text):
                innermost = self._open[-1]
                if innermost.opener:
                    raise Damage(innermost.block.start, f"'{innermost.opener}' is never closed")
                return
            start = _START.match(self.text, self.position)
            if start is None:
                self.read_command(self._new_command())
            elif start.lastgroup == "function":
                self.position = start.end()
                self._expects_body = True
            elif start.lastgroup == "bats":
                self.position = start.end()
                self._expects_body = True
                self._take("{", start.start())
            elif start[0] == "[[":
                self.read_test(self._new_command())
            elif not self.skip_arithmetic():
                self.position = start.end()
                self._take(start[0], start.start())

    def _new_command(self) -> Command:
        command = Command(self._after)
        self._open[-1].block.add(command)
        self._after = ""
        self._expects_body = False
        return command

    def _take(self, token: str, position: int) -> None:
        innermost = self._open[-1]
        if token in ("&&", "||", "|", "|&"):
            self._after = token.replace("|&", "|")
        elif token in _OPENERS:
            self._close(token, position)
        elif token in ("then", "elif", "else", "do"):
            self._start_branch(token, position)
        elif token in (";;", ";&", ";;&"):
            if innermost.opener != "case":
                raise self.damage(position, f"'{token}' has no matching 'case'")
            self._read_patterns(innermost.block)
        elif token == "{" and innermost.block.kind == "for" and not innermost.block.branches:
            innermost.closer = "}"
            innermost.block.branches.append([])
        else:
            self._open_block(token, self.offset + position)

    def _open_block(self, token: str, start: int) -> None:
        if token == "{":
            self._enter(Block("group", start), token, "}")
        elif token == "(":
            self._enter(Block("subshell", start), token, ")")
        elif token == "if":
            self._enter(Block("if", start), token, "fi")
        elif token in ("while", "until"):
            self._enter(Block("while", start), token, "done")
        elif token in ("for", "select"):
            self._read_loop_head(self._enter(Block("for", start), token, "done"))
        elif token == "case":
            self._read_case_head(self._enter(Block("case", start), token, "esac"))

    def _enter(self, block: Block, opener: str, closer: str) -> Block:
        self.descend()
        block.after = self._after
        block.is_function = self._expects_body
        self._after = ""
        self._expects_body = False
        self._open[-1].block.add(block)
        self._open.append(_Open(block, opener, closer))
        return block

    def _close(self, token: str, position: int) -> None:
        if self._open[-1].closer != token:
            raise self.damage(position, f"'{token}' has no matching '{_OPENERS[token]}'")
        self._open.pop()
        self._after = ""
        self.depth -= 1

    def _start_branch(self, token: str, position: int) -> None:
        innermost = self._open[-1]
        if innermost.closer != ("done" if token == "do" else "fi"):
            raise self.damage(position, f"'{token}' is out of place")
        block = innermost.block
        # The test of an `elif` is taken as the start of its branch.
        if token != "then" or not block.branches:
            block.branches.append([])
        block.has_else = token == "else"
        self._after = ""

    def _read_loop_head(self, block: Block) -> None:
        self.skip_blanks()
        if self.skip_arithmetic():
            return
        block.words.append(self.word())
        self.skip_lines()
        if _IN.match(self.text, self.position):
            listed = Command("")
            self.read_command(listed)
            block.words += listed.words[1:]

    def _read_case_head(self, block: Block) -> None:
        self.skip_blanks()
        block.words.append(self.word())
        self.skip_lines()
        if not _IN.match(self.text, self.position):
            raise Damage(block.start, "'case' has no 'in'")
        self.position += len("in")
        self._read_patterns(block)

    def _read_patterns(self, block: Block) -> None:
        """Read up to the commands of the next branch of a `case`, or up to its end."""
        self.skip_lines()
        if _ESAC.match(self.text, self.position) or self.position == len(self.text):
            return
        start = self.position
        if self.text.startswith("(", start):
            self.position += 1
            self.skip_blanks()
        while not self.text.startswith(")", self.position):
            if self.text.startswith("|", self.position):
                self.position += 1
            elif not self.word().written:
                raise self.damage(start, "a pattern of 'case' has no ')'")
            self.skip_blanks()
        self.position += 1
        block.branches.append([])
