"""Splitting masked PowerShell into statements, the stages of their pipelines, and words."""

import re
from dataclasses import dataclass, field

DEEPEST = 50  # brackets inside brackets, well within Python's own limit

_PIECE = re.compile(
    r"""(?x)
      (?P<text> [^][(){}\s;|&,=+]++ | \+\+ | (?<=>)& )
    | (?P<goes_on> \s*+ (?= \|(?!\|) ) \| \s*+ )
    | (?P<end> ; | && | \|\|
        | \n (?! \s*+ (?: \{ | (?i: else | elseif | catch | finally ) (?![\w-]) ) ) \s*+ )
    | (?P<blank> [^\S\n]++ | \s++ )
    | (?P<opening> [(\[{] )
    | (?P<closing> [)\]}] )
    | (?P<operator> \+?= | [,+] ) \s*+
    | (?P<call> & )
    """
)
# A block is a word of its own, but for a table such as `@{…}` and a method's block.
_TAKES_A_BLOCK = re.compile(r"@\Z|\.(?:foreach|where)\Z", re.IGNORECASE)
_COMMAND = re.compile(r"[A-Za-z_][\w-]*+|[.%]")  # or a keyword: a bracket after it starts a word
_HAS_A_BLOCK = re.compile(
    r"if|for|foreach|while|switch|try|trap|function|filter|class|enum|begin|process|end|:\w+",
    re.IGNORECASE,
)
_PARAM = re.compile("param", re.IGNORECASE)
_GOES_ON = re.compile(r"\s*+(?:else|elseif|catch|finally)(?![\w-])", re.IGNORECASE)
_BLOCK_BELOW = re.compile(r"[^\S\n]*+\n\s*+\{")


@dataclass
class Word:
    """What stands between spaces and operators, with the brackets in it."""

    start: int
    end: int
    groups: "list[Group]" = field(default_factory=list)


Stage = list[Word]
Statement = list[Stage]


@dataclass
class Group:
    bracket: str
    start: int
    end: int = 0  # past its closing bracket
    statements: list[Statement] = field(default_factory=lambda: [[[]]])

    def stages(self) -> list[Stage]:
        """Those of all its statements, less the empty ones."""
        return [stage for statement in self.statements for stage in statement if stage]

    def word_at(self, start: int, *, is_new: bool = False) -> Word:
        """The word that goes on at that offset, or else a new one."""
        words = self.statements[-1][-1]
        if is_new or not words or words[-1].end != start:
            words.append(Word(start, start))
        return words[-1]


def read_script(text: str) -> tuple[Group, int | None]:
    """The whole script as one group, and the offset at which it is nested too deeply to go on."""
    script = Group("{", 0, len(text))
    opened = [script]
    stands_alone = False  # the last piece did, so that the next starts a word
    for piece in _PIECE.finditer(text):
        group = opened[-1]
        kind = piece.lastgroup
        if kind == "text":
            group.word_at(piece.start(), is_new=stands_alone).end = piece.end()
        elif kind == "end":
            group.statements.append([[]])
        elif kind == "goes_on":
            group.statements[-1].append([])
        elif kind in ("operator", "call"):
            group.word_at(piece.start(), is_new=True).end = piece.end(kind)
        elif kind == "opening":
            if len(opened) > DEEPEST:
                return script, piece.start()
            opened.append(_open(text, group, piece.start(), stands_alone))
        elif kind == "closing" and group is not script:
            opened.pop().end = piece.end()
            statements = opened[-1].statements
            statements[-1][-1][-1].end = piece.end()
            if _is_complete(text, statements[-1]):
                statements.append([[]])
        stands_alone = kind in ("operator", "call")
    return script, None


def _is_complete(text: str, statement: Statement) -> bool:
    """Whether the bracket that was just closed ends the statement, with no `;` after it."""
    words = statement[-1]
    end = words[-1].end
    if text[end - 1] == ")" and len(words) > 1:
        return bool(_PARAM.fullmatch(text, words[-2].start, words[-2].end))
    if text[end - 1] != "}" or _GOES_ON.match(text, end):
        return False
    if len(statement) == 1 and _HAS_A_BLOCK.fullmatch(text, words[0].start, words[0].end):
        return True
    return bool(_BLOCK_BELOW.match(text, end))


def _open(text: str, around: Group, start: int, starts_word: bool) -> Group:
    word = around.word_at(start, is_new=starts_word)
    if text[start] == "{":
        is_apart = not _TAKES_A_BLOCK.search(text, max(word.start, start - len(".foreach")), start)
    else:
        is_apart = not word.groups and bool(_COMMAND.fullmatch(text, word.start, start))
    if is_apart and word.start < start:
        word = around.word_at(start, is_new=True)
    group = Group(text[start], start, len(text))
    word.groups.append(group)
    word.end = len(text)  # until the group is closed
    return group
