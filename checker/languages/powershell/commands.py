"""The commands of PowerShell that load or run a script, or call a function."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from archline.checker.languages.api import Span
from archline.checker.languages.powershell import cmdlets
from archline.checker.languages.powershell.expressions import unscoped
from archline.checker.languages.powershell.statements import StatementWalker
from archline.checker.languages.powershell.syntax import Stage, Word
from archline.checker.languages.support.masked import MaskedText
from archline.checker.languages.support.scripts.folding import (
    HERE,
    UNKNOWN,
    Values,
    absolute,
    either,
    is_plain,
    last_name,
)

_NAME = re.compile(r"(?:script:|global:)?[^\W\d][\w.-]*|[%?]")
_PATH = re.compile(r"""[\w.-]++[\\/]""")
_PARAMETER = re.compile(r"-([a-z]\w*)")
_PARAMETER_WITH_VALUE = re.compile(r"-([A-Za-z]\w*+):(?=\S)")
_OWN_MODULE = re.compile(r"(?i)microsoft\.powershell\.\w++\\")  # before one of its commands
# It only picks out the scripts, or leaves out the tests and the folders.
_HARMLESS_TEST = re.compile(
    r"""(?ix) (?: -not\w*+ | -ne | ! ) .{0,40} (?: test | psiscontainer )
    | -(?: eq | like ) \s++ ['"] \*? \.ps1 ['"]
    """
)
_SHELLS = ("pwsh", "pwsh.exe", "powershell", "powershell.exe")
_TESTS_OR_MAKES_FILES = """test-path set-content add-content out-file new-item copy-item move-item
    invoke-webrequest invoke-restmethod iwr irm""".split()

_How = Literal["load", "run", "module", "name"]


class Use(NamedTuple):
    how: _How
    start: int  # of the command
    span: Span
    paths: Values  # or else the name of a module, a function or a class
    is_deferred: bool


class _Argument(NamedTuple):
    parameter: str  # "" if it is given by position
    span: Span
    values: Values


class Walker(StatementWalker):
    def __init__(self, masked: MaskedText) -> None:
        super().__init__(masked)
        self.uses: list[Use] = []
        self.optional_names: set[str] = set()  # of the files that the script tests for, or makes

    def note_name(self, span: Span, prefix: str = "") -> None:
        name = prefix + unscoped(self.masked.at(span))
        self.uses.append(Use("name", span.start, span, [name], self.in_function))

    def note_modules(self, start: int, span: Span, names: Values, folders: Values) -> None:
        """Each is a path, which is taken from the folders, or else the name of a module."""
        paths = [name for name in names if _is_path(name) or _has_suffix(name)]
        if paths:
            self.uses.append(Use("module", start, span, absolute(paths, folders), self.in_function))
        for name in names:
            if name and name not in paths:
                self.uses.append(Use("module", start, span, [name], self.in_function))

    def stage(self, words: Stage, piped: Values) -> Values:
        first = words[0]
        command = self.written(first)
        module = _OWN_MODULE.match(self.masked.text, first.start, first.end - 1)
        if command in (".", "&") and len(words) > 1:
            if self.written(words[1]) in _SHELLS:
                return self._command(words[1:], piped)
            self._call("load" if command == "." else "run", first, words[1], self.word(words[1]))
            self._arguments_of(words[2:])
        elif command == "using":
            if len(words) > 2 and self.written(words[1]) == "module":
                self.note_modules(first.start, _span(words[2]), self.word(words[2]), [HERE])
        elif module:
            return self._command([Word(module.end(), first.end, first.groups), *words[1:]], piped)
        elif _PATH.match(self.masked.text, first.start, first.end):
            self._call("run", first, first, self.word(first))
            self._arguments_of(words[1:])
        elif self._is_dot_before_path(first):
            path = Word(first.start + 1, first.end, first.groups)
            self._call("load", first, path, self.word(path))
        elif _NAME.fullmatch(command):
            return self._command(words, piped)
        else:
            return self.expression(words)
        return [UNKNOWN]

    def _is_dot_before_path(self, word: Word) -> bool:
        return self.masked.text.startswith(('."', ".$"), word.start)

    def _call(self, how: _How, first: Word, word: Word, values: Values) -> None:
        # A name with no slash is a function's, or is looked for along `PATH`.
        paths = list(filter(_is_path, values))
        if paths:
            paths = self.variables.absolute(paths)
            self.uses.append(Use(how, first.start, _span(word), paths, self.in_function))
        elif _NAME.fullmatch(self.written(word)):
            self.note_name(_span(word))

    def _command(self, words: Stage, piped: Values) -> Values:
        command = self.written(words[0])
        command = cmdlets.ALIASES.get(command, command)
        self.note_name(_span(words[0]))
        if command in ("foreach-object", "where-object"):
            return self._for_each_item(command, words, piped or [UNKNOWN])
        given = self._arguments_of(words[1:], has_switches=command not in _SHELLS)
        named = {each.parameter: each.values for each in given if each.parameter}
        positional = [each.values for each in given if not each.parameter]
        arguments = cmdlets.Arguments(named, positional)
        self._note_scripts(command, words[0], given, piped)
        if command in _TESTS_OR_MAKES_FILES:
            for argument in given:
                self.optional_names.update(map(last_name, argument.values))
        elif command == "set-location":
            self.variables.change_folder(piped or arguments.take("path", "literalpath"))
        elif command == "push-location":
            self.variables.push_folder(piped or arguments.take("path", "literalpath") or ["."])
        elif command == "pop-location":
            self.variables.pop_folder()
        return cmdlets.output_of(command, arguments, piped, self.variables)

    def _note_scripts(
        self, command: str, first: Word, given: Sequence[_Argument], piped: Values
    ) -> None:
        if command == "import-module":
            module = _argument_for(given, "name", "fullyqualifiedname", "")
            if piped:
                module = _Argument("", _span(first), piped)
            if module:
                folders = self.variables.absolute(["."])
                self.note_modules(first.start, module.span, module.values, folders)
            return
        script = None
        if command in _SHELLS:
            script = _argument_for(given, "file", "f", "")
        elif command in ("start-job", "start-threadjob", "invoke-command"):
            script = _argument_for(given, "filepath")
        if script:
            paths = self.variables.absolute(script.values)
            self.uses.append(Use("run", first.start, script.span, paths, self.in_function))

    def _for_each_item(self, command: str, words: Stage, items: Values) -> Values:
        around = self.variables.get("_")
        self.variables.set("_", items)
        given = self._arguments_of(words[1:])
        self.variables.set("_", around)
        if command == "foreach-object":
            is_block = len(given) == 1 and self.masked.text[given[0].span.start] == "{"
            return given[0].values if is_block else [UNKNOWN]
        tests = re.split("(?i)-and|-or", self.masked.source[words[0].end : words[-1].end])
        if all(map(_HARMLESS_TEST.search, tests)):
            return items
        return [UNKNOWN]

    def _arguments_of(self, words: Stage, *, has_switches: bool = True) -> list[_Argument]:
        given: list[_Argument] = []
        parameter = ""
        is_listed = False
        for word in words:
            written = self.written(word)
            named = _PARAMETER.fullmatch(written.removesuffix(":"))
            with_value = _PARAMETER_WITH_VALUE.match(self.masked.text, word.start, word.end)
            if with_value:
                value = Word(with_value.end(), word.end, word.groups)
                given.append(_Argument(with_value[1].lower(), _span(value), self.word(value)))
                parameter = ""
            elif named:
                parameter = named[1]
                is_file = parameter == "file" and not has_switches
                if cmdlets.is_switch(parameter) and not is_file and not written.endswith(":"):
                    given.append(_Argument(parameter, _span(word), [UNKNOWN]))
                    parameter = ""
            elif is_listed and given:
                last = given.pop()
                span = Span(last.span.start, word.end)
                given.append(_Argument(last.parameter, span, either(last.values + self.word(word))))
            elif written != ",":
                given.append(_Argument(parameter, _span(word), self.word(word)))
                parameter = ""
            is_listed = written == ","
        return given


def _argument_for(given: Sequence[_Argument], *parameters: str) -> _Argument | None:
    for parameter in parameters:
        for argument in given:
            if argument.parameter == parameter:
                return argument
    return None


def _span(word: Word) -> Span:
    return Span(word.start, word.end)


def _is_path(value: str) -> bool:
    return "/" in value or not is_plain(value)


def _has_suffix(name: str) -> bool:
    return name.lower().endswith((".ps1", ".psm1", ".psd1", ".dll", ".cdxml"))
