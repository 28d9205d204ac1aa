"""Folding PowerShell's words and expressions."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence

from archline.checker.languages.api import Span
from archline.checker.languages.powershell import cmdlets
from archline.checker.languages.powershell.lexer import SINGLE_QUOTES
from archline.checker.languages.powershell.syntax import Group, Word
from archline.checker.languages.support.masked import MaskedText
from archline.checker.languages.support.scripts.folding import (
    HERE,
    ROOT,
    THIS_SCRIPT,
    UNKNOWN,
    Values,
    concatenated,
    either,
)
from archline.checker.languages.support.scripts.variables import WORKING_FOLDER, Variables

VARIABLE = re.compile(r"\$(?:((?:\w++:(?=\w))?\w++)|\{([^{}\n]*+)\})")
_GIVEN = {
    "psscriptroot": HERE,
    "pscommandpath": THIS_SCRIPT,
    "home": "~",
    "env:home": "~",
    "env:userprofile": "~",
    "env:github_workspace": ROOT,
    "env:build_sourcesdirectory": ROOT,
    "env:appveyor_build_folder": ROOT,
}
_SCOPE = re.compile(r"\A(?:script|global|local|private|using):")
_OWN_PATH = re.compile(r"\$(?:script:)?myinvocation\.mycommand(?:\.definition|\.source)?", re.I)
_PATH_CLASS = re.compile(r"\[(?:system\.)?io\.path\]::(\w+)(?=\()", re.IGNORECASE)
_MEMBER = re.compile(r"\.(\w+)")
_TYPE = re.compile(r"\[([A-Za-z_]\w*)(?:\[\])?\]")


def unscoped(name: str) -> str:
    """The name of a variable or a function, as it is compared."""
    return _SCOPE.sub("", name.lower())


def variable_name(found: re.Match[str]) -> str:
    name = unscoped(found[1] or found[2])
    return {"psitem": "_", "pwd": WORKING_FOLDER}.get(name, name)


class WordFolder(ABC):
    """Each group is gone through exactly once, as it may load a script whatever its value."""

    def __init__(self, masked: MaskedText) -> None:
        self.masked = masked
        self.variables = Variables(_GIVEN)

    @abstractmethod
    def group(self, group: Group) -> Values:
        """Go through the statements in brackets, and return what they give."""

    @abstractmethod
    def note_name(self, span: Span, prefix: str = "") -> None:
        """Note the use of a function, or with the prefix "[" that of a class."""

    def written(self, word: Word) -> str:
        """The word in lower case, or "" if it has brackets and so is no name."""
        if word.groups:
            return ""
        return self.masked.source[word.start : word.end].lower()

    def expression(self, words: Sequence[Word]) -> Values:
        operands = [self.word(word) for word in words]
        operators = [self.written(word) for word in words[1::2]]
        if len(operands) % 2 == 0:
            return [UNKNOWN]
        if operators in (["-replace"], ["-replace", ","]):
            new = operands[4][0] if len(operators) == 2 else ""
            return cmdlets.replaced(operands[0], operands[2][0], new)
        if set(operators) == {","}:
            return either(value for values in operands[::2] for value in values)
        if not set(operators) <= {"+"}:
            return [UNKNOWN]
        values = operands[0]
        for word, operand in zip(words[2::2], operands[2::2], strict=True):
            if self.masked.text.startswith("@", word.start) or "*" in values[0]:
                values = either([*values, *operand])  # lists of files
            else:
                values = concatenated(values, operand)
        return values

    def word(self, word: Word) -> Values:
        groups = {group.start: group for group in word.groups}
        values, position = self._primary(word, groups)
        while position < word.end:
            member = _MEMBER.match(self.masked.text, position, word.end)
            if member is None:
                values = concatenated(values, self._expanded(Span(position, word.end), groups))
                break
            position = member.end()
            name = member[1].lower()
            arguments = []
            if position in groups:
                call = groups.pop(position)
                position = call.end
                arguments = self._arguments_of_method(values, name, call)
            values = cmdlets.member(values, name, arguments)
        for group in groups.values():
            self.group(group)
        return values or [UNKNOWN]

    def _primary(self, word: Word, groups: dict[int, Group]) -> tuple[Values, int]:
        """The value with which a word starts, and where that ends. It takes the groups it reads."""
        source = self.masked.source
        start = word.start
        while start in groups and source[start] == "[":
            static = _PATH_CLASS.match(source, start)
            if static and static.end() in groups:
                call = groups.pop(static.end())
                first, *others = self._arguments(call)
                return cmdlets.member(first, static[1].lower(), others), call.end
            start = groups[start].end  # a cast
        if source.startswith("::", start):
            return [UNKNOWN], word.end
        string = self.masked.strings.get(start)
        if string and source[string.span.end - 1] in SINGLE_QUOTES:
            return [_as_path(self.masked.at(string.content))], string.span.end
        if string and source[start] == "@":
            return [UNKNOWN], string.span.end
        if string:
            return self._expanded(string.content, groups), string.span.end
        own_path = _OWN_PATH.match(source, start, word.end)
        if own_path:
            return [THIS_SCRIPT], own_path.end()
        variable = VARIABLE.match(source, start, word.end)
        if variable:
            return self.variables.get(variable_name(variable)), variable.end()
        opening = start + 1 if source.startswith(("$", "@"), start) else start
        if opening in groups:
            group = groups.pop(opening)
            return self.group(group), group.end
        return self._expanded(Span(start, word.end), groups), word.end

    def _arguments_of_method(self, receiver: Values, name: str, call: Group) -> list[Values]:
        if name != "foreach":
            return self._arguments(call)
        around = self.variables.get("_")
        self.variables.set("_", receiver)
        arguments = self._arguments(call)
        self.variables.set("_", around)
        return arguments

    def _arguments(self, call: Group) -> list[Values]:
        stages = call.stages()
        if call.bracket != "(" or len(stages) != 1:
            return [self.group(call) or [UNKNOWN]]
        return [self.expression(words) for words in self.split_at_commas(stages[0])]

    def split_at_commas(self, words: Sequence[Word]) -> list[list[Word]]:
        items: list[list[Word]] = [[]]
        for word in words:
            if self.written(word) == ",":
                items.append([])
            else:
                items[-1].append(word)
        return items

    def _expanded(self, span: Span, groups: dict[int, Group]) -> Values:
        """The text of a string or a bare word, with its variables and `$(…)` filled in."""
        source = self.masked.source
        values = [""]
        position = span.start
        while position < span.end:
            dollar = source.find("$", position, span.end)
            if dollar == -1:
                dollar = span.end
            text = source[position:dollar]
            ends = [UNKNOWN if "[" in text or "`" in text else _as_path(text)]
            variable = VARIABLE.match(source, dollar, span.end)
            position = dollar + 1
            if variable:
                ends = concatenated(ends, self.variables.get(variable_name(variable)))
                position = variable.end()
            elif position in groups and dollar < span.end:
                group = groups.pop(position)
                ends = concatenated(ends, self.group(group) or [UNKNOWN])
                position = group.end
            values = concatenated(values, ends)
        return values

    def note_type(self, group: Group) -> None:
        """A class is named in square brackets."""
        found = _TYPE.fullmatch(self.masked.text, group.start, group.end)
        if found:
            self.note_name(Span(*found.span(1)), "[")


def _as_path(text: str) -> str:
    return text.replace("\\", "/")
