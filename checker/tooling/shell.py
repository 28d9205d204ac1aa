"""The commands of a shell script whose failure can fail it. Nothing is run."""

import re
from collections.abc import Iterator, Mapping

Words = list[str]

_TOKEN = re.compile(
    r"""
      (?P<comment> \#[^\n]*+ | <\#.*?(?:\#>|\Z) )
    | (?P<heredoc> <<-?[ ]*+ ["'\\]? (?P<end>[A-Za-z_]\w*+) ["']? )
    | (?P<redirect> (?:\d|&)? (?:<<<|>>|[<>]) &? [ ]*+ [^\s;&|()<>]*+ )
    | (?P<operator> && | \|\| | [;&|()`\n] )
    | (?P<word> (?: "(?:[^"\\]|\\.)*+" | '[^']*+' | \$\{[^{}\n]*+\} | \\. | [^\s;&|()<>`] )++ )
    """,
    re.X | re.S,
)
_QUOTED = re.compile(r""" "((?:[^"\\]|\\.)*+)" | '([^']*+)' """, re.X | re.S)
_SUBSTITUTION = re.compile(r'"\$\(([^()]*+)\)"')
_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)=(.*)", re.S)
_VARIABLE = re.compile(r"\$(\w+)|\$\{(\w+)(?::?[-=]([^{}]*))?\}")
_KEYWORDS = ("if", "then", "elif", "else", "while", "until", "do", "!", "{", "}", "export")
_SUCCEEDS = re.compile(r"(?:true|/bin/true|:|echo|printf|exit 0|(?:test|\[) \$\? (?:=|-eq) 1)( |$)")
_FAILS = re.compile(r"(?:exit|return)(?! 0)|false|\w+=")
_LONGEST_VALUE = 2000  # so that variables which double each other stay small


def commands_of(script: str) -> Iterator[Words]:
    """Each command's words, without quotes, and with the script's own variables filled in."""
    variables: dict[str, str] = {}
    lists = _lists(script.replace("\\\n", " "))
    heeds_failure = True
    for position, alternatives in enumerate(lists):
        if position == 0 and alternatives == [[["exit", "0"]]]:
            return
        if alternatives[0] and alternatives[0][0][0] == "set":
            heeds_failure = _heeds_failure(alternatives[0][0], heeds_failure, script)
        if not heeds_failure and position < len(lists) - 1:
            continue
        if len(alternatives) > 1 and _always_succeeds(alternatives[-1]):
            alternatives = [[each for each in alternatives[0] if each[0] == "cd"]]
        for commands in alternatives:
            for words in commands:
                words = _filled_in(words, variables)
                if words:
                    yield words


def _heeds_failure(words: Words, so_far: bool, script: str) -> bool:
    """After `set +e`, a failure counts only if the script asks for the status."""
    if words[1:2] == ["+e"]:
        return "$?" in script or "PIPESTATUS" in script or "exit 1" in script
    return so_far or any(re.match(r"-\w*e", word) for word in words[1:])


def _always_succeeds(commands: list[Words]) -> bool:
    texts = [" ".join(words) for words in commands]
    return bool(texts and _SUCCEEDS.match(texts[0])) and not any(map(_FAILS.match, texts))


def _lists(script: str) -> list[list[list[Words]]]:
    """For each line, its alternatives, which `||` divides; and for each of those, its commands."""
    lists: list[list[list[Words]]] = [[[]]]
    words: Words = []
    in_fallback = False  # inside the brackets of `|| { echo failed; exit 1; }`
    previous = ""
    for token in [*_tokens(script), "\n"]:
        if previous == "||" and token in ("{", "("):
            in_fallback = True
        elif token in ("}", ")"):
            in_fallback = False
        if token in ("&&", "||", ";", "&", "|", "(", ")", "`", "\n"):
            if words:
                lists[-1][-1].append(words)
            words = []
            if token == "||":
                lists[-1].append([])
            goes_on = in_fallback or previous in ("&&", "||", "|")
            if token in (";", "\n") and lists[-1] != [[]] and not goes_on:
                lists.append([[]])
        elif words or token not in _KEYWORDS:
            words.append(token)
        previous = token
    return [each for each in lists if each != [[]]]


def _tokens(script: str) -> Iterator[str]:
    position = 0
    heredoc_end = ""
    while True:
        token = _TOKEN.search(script, position)
        if token is None:
            return
        position = token.end()
        if token["heredoc"]:
            heredoc_end = token["end"]
        elif token["word"] and _SUBSTITUTION.fullmatch(token[0].partition("=")[2]):
            yield from _tokens(token[0].partition("=")[2][2:-1])
        elif token["word"] or token["operator"]:
            yield token[0]
        if token[0] == "\n" and heredoc_end:
            end = re.compile(rf"^[ \t]*+{heredoc_end}$|\Z", re.M).search(script, position)
            assert end
            position = end.end()
            heredoc_end = ""


def _filled_in(written: Words, variables: dict[str, str]) -> Words:
    """The words after any assignments, which are added to `variables`."""
    words: Words = []
    for word in written:
        text = _with_values(_QUOTED.sub(_unquoted, word), variables)
        assignment = _ASSIGNMENT.fullmatch(text)
        if assignment and not words:
            if assignment[2] not in ("", "$"):  # `$` is what is left of `$(command)`
                variables[assignment[1]] = assignment[2][:_LONGEST_VALUE]
        elif word.startswith("$"):
            words += text.split()
        elif text:
            words.append(text)
    return words


def _unquoted(quoted: re.Match[str]) -> str:
    return (quoted[1] or quoted[2] or "").replace('\\"', '"')


def _with_values(text: str, variables: Mapping[str, str]) -> str:
    def value(variable: re.Match[str]) -> str:
        return variables.get(variable[1] or variable[2]) or variable[3] or variable[0]

    return _VARIABLE.sub(value, text)


def with_variables(text: str, reference: re.Pattern[str], values: Mapping[str, str]) -> str:
    """A task runner's text with its own variables filled in. Unknown ones become the shell's."""

    def value(found: re.Match[str]) -> str:
        name = found[1].strip()
        unknown = "${" + re.sub(r"\W", "_", name) + "}"
        return values.get(name, unknown)[:_LONGEST_VALUE]

    return reference.sub(value, text)


def option_value(words: Words, *options: str) -> str:
    """What the first of the options that is there is set to, or ""."""
    for position, word in enumerate(words):
        name, _, value = word.partition("=")
        if name in options:
            return value or "".join(words[position + 1 : position + 2])
    return ""


def operands(words: Words, *options_with_values: str) -> Words:
    """The words before any `--` that are neither options, nor their values, nor assignments."""
    found = []
    previous = ""
    for word in words:
        if word == "--":
            break
        if not word.startswith("-") and "=" not in word and previous not in options_with_values:
            found.append(word)
        previous = word
    return found
