"""A shell script as a flat list of commands, less those whose failure it plainly throws away."""

import re
from collections.abc import Iterator

Words = list[str]

COMPUTED = "${computed"  # how a word starts whose value only running something would tell

_SUBSTITUTION = r""" \$\( (?> "[^"]*+" | '[^']*+' | [^()"'] )*+ \) | `[^`\n]*+` """
_TOKEN = re.compile(
    r"""
      (?P<comment> \#[^\n]*+ | <\#.*?(?:\#>|\Z) )
    | (?P<heredoc> <<-?[ ]*+ ["'\\]? (?P<end>[A-Za-z_]\w*+) ["']? )
    | (?P<redirect> (?:\d|&)? (?:<<<|>>|[<>]) &? [ ]*+ [^\s;&|()<>]*+ )
    | (?P<word> (?> "(?>[^"\\]|\\.)*+" | '[^']*+' | \$\{[^{}\n]*+\} | \\. | """
    + _SUBSTITUTION
    + r""" | [^\s;&|()<>`] )++ )
    | (?P<operator> && | \|\| | [;&|()`\n] )
    """,
    re.X | re.S,
)
_QUOTED_OR_SUBSTITUTION = re.compile(
    rf""" "(?>[^"\\]|\\.)*+"? | '[^']*+' | (?P<substitution> {_SUBSTITUTION} ) """, re.X | re.S
)
_QUOTED_RESULT = re.compile(r'\b(\w++=)"(\$\([^()]*+\))"')
_TO_A_FILE = re.compile(r">>?+ *+(?!&|/dev/)")
_OPERATORS = ("&&", "||", ";", "&", "|", "(", ")", "`", "\n")
_KEYWORDS = ("if", "then", "elif", "else", "fi", "while", "until", "do", "done", "!", "export")
_CLOSERS = {"if": "fi", "do": "done", "case": "esac", "(": ")", "{": "}"}
_DEEPEST = 100

# What is written to a file, or to Azure's agent, may be acted on later.
_DOES_NOTHING = re.compile(r"(?:true|/bin/true|:|(?:echo|printf)(?!.*(?: >|##vso)))(?: |$)")
_SUCCEEDS = re.compile(rf"{_DOES_NOTHING.pattern}|(?:exit 0|(?:test|\[) \$\? (?:=|-eq) 1)(?: |$)")
_FAILS = re.compile(r"(?:exit|return)(?! 0)|false|\w+=")
_KEEPS_STATUS = re.compile(r"exit(?! 0)|\w+=(?:\$\?|\w+)$")


class _Block:
    """The whole script, or what brackets or keywords enclose. The numbers index the commands."""

    def __init__(self, closer: str, start: int) -> None:
        self.closer = closer
        self.start = start
        self.line = start
        self.fallback: int | None = None  # what follows the line's last `||`
        self.branches: int | None = None  # what follows `then`


class ParsedScript:
    def __init__(self, script: str) -> None:
        self.commands: list[Words] = []
        self.last_line = 0  # where it starts among the commands
        self._words: Words = []
        self._blocks = [_Block("", 0)]
        previous = ""
        for token in [*_tokens(script.replace("\\\n", " ")), "\n"]:
            if token in (";", "\n") and previous in ("&&", "||", "|"):
                continue
            if token in (";", "\n") and self._is_at_plain_exit():
                self.last_line = len(self.commands)
                break
            self._take(token)
            previous = token

    def _is_at_plain_exit(self) -> bool:
        starts_line = len(self._blocks) == 1 and self._blocks[0].line == len(self.commands)
        return starts_line and self._words == ["exit", "0"]

    def _take(self, token: str) -> None:
        if re.fullmatch(r"\w+\{", token):  # as PowerShell's `try{`
            token = "{"
        is_punctuation = token in _OPERATORS or token in ("{", "}")
        if is_punctuation and self._words:
            self.commands.append(self._words)
            self._words = []
        if not self._words:
            self._follow_structure(token)
        if token.startswith(">"):
            if self._words[:1] in (["echo"], ["printf"]):
                self._words.append(token)
        elif not is_punctuation and (self._words or token not in _KEYWORDS):
            word = _QUOTED_RESULT.sub(r"\1\2", token)
            self._words.append(_QUOTED_OR_SUBSTITUTION.sub(self._substituted, word))

    def _substituted(self, part: re.Match[str]) -> str:
        """Take in the commands of `$(...)`, and leave an unknown variable in its place."""
        if not part["substitution"]:
            return part[0]
        inner = part[0].removeprefix("$")[1:-1]
        self.commands += ParsedScript(inner).commands
        return COMPUTED + "_" + re.sub(r"\W", "_", inner) + "}"

    def _follow_structure(self, token: str) -> None:
        block = self._blocks[-1]
        here = len(self.commands)
        if token in _CLOSERS:
            self._blocks.append(_Block(_CLOSERS[token], here))
        elif token == "||":
            block.fallback = here
        elif token == "then" and block.branches is None:
            block.branches = here
        elif len(self._blocks) > _DEEPEST:
            return  # each level reads its commands again
        elif token in (";", "\n"):
            self._end_line(block)
        elif token == block.closer:
            self._end_line(block)
            self._blocks.pop()
            if block.branches is not None and self._do_nothing(block.branches):
                self._drop_from(block.start)

    def _end_line(self, block: _Block) -> None:
        if len(self._blocks) == 1 and block.line < len(self.commands):
            self.last_line = block.line
        if block.fallback is not None and self._always_succeed(block.fallback):
            self._drop_from(block.line)
        block.line = len(self.commands)
        block.fallback = None

    def _texts_from(self, start: int) -> list[str]:
        return [" ".join(words) for words in self.commands[start:]]

    def _do_nothing(self, start: int) -> bool:
        texts = self._texts_from(start)
        return bool(texts) and all(map(_DOES_NOTHING.match, texts))

    def _always_succeed(self, start: int) -> bool:
        texts = self._texts_from(start)
        return bool(texts and _SUCCEEDS.match(texts[0])) and not any(map(_FAILS.match, texts))

    def _drop_from(self, start: int) -> None:
        """A `cd` stays, since it holds for what follows."""
        if not any(map(_KEEPS_STATUS.match, self._texts_from(start))):
            self.commands[start:] = [words for words in self.commands[start:] if words[0] == "cd"]


def _tokens(script: str) -> Iterator[str]:
    """Words, operators, and a `>` for each redirection to a file."""
    position = 0
    heredoc_end = ""
    while True:
        token = _TOKEN.search(script, position)
        if token is None:
            return
        position = token.end()
        if token["heredoc"]:
            heredoc_end = token["end"]
        elif token["word"] or token["operator"]:
            yield token[0]
        elif token["redirect"] and _TO_A_FILE.match(token[0]):
            yield ">"
        if token[0] == "\n" and heredoc_end:
            end = re.compile(rf"^[ \t]*+{heredoc_end}$|\Z", re.M).search(script, position)
            assert end
            position = end.end()
            heredoc_end = ""
