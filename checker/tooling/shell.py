"""The commands of a shell script whose failure can fail it. Nothing is run."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache

from archline.checker.tooling.shell_syntax import COMPUTED, ParsedScript
from archline.checker.tooling.shell_syntax import Words as Words

# A quote that is never closed ends with the word, so that the word is read only once.
_QUOTED = re.compile(r""" "((?>[^"\\]|\\.)*+)"? | '([^']*+)' """, re.X | re.S)
_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)=(.*)", re.S)
_VARIABLE = re.compile(r"\$(\w+)|\$\{(\w+)(?::?[-=]([^{}]*))?\}")
# In characters. With these, variables that repeat each other stay small.
LONGEST_VALUE = 2000
_LONGEST_COMMAND = 20_000
_MOST_FILLED_IN = 100_000  # in one text


def commands_of(script: str) -> Iterator[Words]:
    """Each command's words, without quotes, and with the script's own variables filled in."""
    variables: dict[str, str] = {}
    parsed = _parsed(script)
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


@lru_cache(maxsize=1024)  # the trees before and after a change have most scripts in common
def _parsed(script: str) -> ParsedScript:
    return ParsedScript(script)


def _filled_in(written: Words, variables: dict[str, str]) -> Words:
    """The words after any assignments, which are added to `variables`."""
    words: Words = []
    size = 0
    for word in written:
        if size > _LONGEST_COMMAND:
            break
        text = _with_values(_QUOTED.sub(_unquoted, word), variables)
        size += len(text)
        assignment = _ASSIGNMENT.fullmatch(text)
        if assignment and not words:
            # `$` is what is left of `$(a $(b))`.
            if assignment[2] not in ("", "$") and COMPUTED not in assignment[2]:
                variables[assignment[1]] = assignment[2][:LONGEST_VALUE]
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

    return substituted(text, _VARIABLE, value)


def with_variables(text: str, reference: re.Pattern[str], values: Mapping[str, str]) -> str:
    """A task runner's text with its own variables filled in. Unknown ones become the shell's."""

    def value(found: re.Match[str]) -> str:
        name = found[1].strip()
        unknown = "${" + re.sub(r"\W", "_", name) + "}"
        return values.get(name, unknown)[:LONGEST_VALUE]

    return substituted(text, reference, value)


def substituted(
    text: str, reference: re.Pattern[str], value_of: Callable[[re.Match[str]], str]
) -> str:
    """As `reference.sub`, but once the text has grown a great deal, the rest are unknown."""
    growth = 0

    def value(found: re.Match[str]) -> str:
        nonlocal growth
        if growth > _MOST_FILLED_IN:
            return COMPUTED + "}"
        result = value_of(found)
        growth += len(result) - len(found[0])
        return result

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
