"""The commands of a shell script whose failure can fail it. Nothing is run."""

import re
from collections.abc import Iterator, Mapping

from archline.checker.tooling.shell_syntax import COMPUTED, ParsedScript
from archline.checker.tooling.shell_syntax import Words as Words

# A quote that is never closed ends with the word, so that the word is read only once.
_QUOTED = re.compile(r""" "((?:[^"\\]|\\.)*+)"? | '([^']*+)' """, re.X | re.S)
_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)=(.*)", re.S)
_VARIABLE = re.compile(r"\$(\w+)|\$\{(\w+)(?::?[-=]([^{}]*))?\}")
_LONGEST_VALUE = 2000  # so that variables which double each other stay small


def commands_of(script: str) -> Iterator[Words]:
    """Each command's words, without quotes, and with the script's own variables filled in."""
    variables: dict[str, str] = {}
    parsed = ParsedScript(script)
    asks_for_status = "$?" in script or "PIPESTATUS" in script or "exit 1" in script
    heeds_failure = True
    for position, written in enumerate(parsed.commands):
        if written[:2] == ["set", "+e"]:
            heeds_failure = asks_for_status
        elif written[0] == "set" and re.search(r" -\w*e|-o errexit", " ".join(written)):
            heeds_failure = True
        if heeds_failure or position >= parsed.last_line:
            words = _filled_in(written, variables)
            if words:
                yield words


def _filled_in(written: Words, variables: dict[str, str]) -> Words:
    """The words after any assignments, which are added to `variables`."""
    words: Words = []
    for word in written:
        text = _with_values(_QUOTED.sub(_unquoted, word), variables)
        assignment = _ASSIGNMENT.fullmatch(text)
        if assignment and not words:
            # `$` is what is left of `$(a $(b))`.
            if assignment[2] not in ("", "$") and COMPUTED not in assignment[2]:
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
