"""What a name means at a place in a Python file. All text here is that of a `StrippedSource`.

A meaning is the dotted name of something imported, such as `importlib.import_module`, or "" for
anything else.
"""

import re
from bisect import bisect_right
from typing import Literal, NamedTuple

from archline.checker.languages.python.lexer import GAP, indent_of, logical_lines

_DEFINITION = re.compile(r"(?:async\s++)?(?P<keyword>def|class)\s++(?P<name>\w++)")
_COMPOUND = re.compile(r"(?:async|if|elif|else|for|while|try|except|finally|with)\b")
_PARAMETER = re.compile(r"[(,*]\s*+(\w++)\s*+(?=[,:=)])")
_IMPORT = re.compile(r"(?:lazy\s++)?(?:from\b\s*+(?P<module>[\w.]++)\s*+)?import\b")
_ASSIGNMENT = re.compile(r"(?P<names>[\w\s,*]++)(?::[^=]*+)?=(?!=)")
_DOTTED = re.compile(r"[\w.]++")
_LOOP_OR_LAMBDA = re.compile(r"\b(?:for|lambda)\b([\w\s,*()]*+)")
_AS_OR_WALRUS = re.compile(r"\bas\s++(\w++)|\b(\w++)\s*+:=")
_OWNER = re.compile(r"(?P<dot>\.\s*+)?(?<!\w)(?P<name>\w++)\s*+\.\s*+\Z")
_LONGEST_OWNER = 200

# The meaning of a name that the file never binds, and so has from Python or from `import *`.
_UNBOUND = {"__import__": "builtins.__import__", "importlib": "importlib"}


class _Binding(NamedTuple):
    offset: int  # from which it holds
    meaning: str


class _Scope:
    """A "line" is the scope of the variables of one line's lambdas and comprehensions."""

    def __init__(
        self, kind: Literal["module", "class", "def", "line"], outer: "_Scope | None", indent: int
    ) -> None:
        self.kind = kind
        self.outer = outer
        self.indent = indent  # that of its header
        self.body_indent: int | None = None
        self.bindings: dict[str, list[_Binding]] = {}

    def bind(self, name: str, meaning: str, offset: int, *, is_certain: bool) -> None:
        """What may not run, such as a fallback for a failed import, leaves an import in force."""
        bindings = self.bindings.setdefault(name, [])
        if is_certain or not bindings or not bindings[-1].meaning.startswith("importlib"):
            bindings.append(_Binding(offset, meaning))

    def meaning(self, name: str, offset: int) -> str:
        """What a name means to code at `offset` in this scope."""
        scope: _Scope | None = self
        runs_later = False  # than the code of `scope`, as the body of a function in it does
        while scope:
            bindings = scope.bindings.get(name)
            if bindings and runs_later and scope.kind != "class":
                return bindings[-1].meaning
            if bindings and not runs_later:
                earlier = bisect_right(bindings, offset, key=lambda binding: binding.offset)
                if earlier or scope.kind == "def":
                    return bindings[earlier - 1].meaning
            runs_later = runs_later or scope.kind == "def"
            scope = scope.outer
        return _UNBOUND.get(name, "")


class Scopes:
    def __init__(self, text: str) -> None:
        self._text = text.replace(GAP, " ")
        scope = _Scope("module", None, indent=-1)
        # The start and the scope of each logical line. An unclosed bracket may leave no such line.
        self._starts = [0]
        self._scopes = [scope]
        for offset, line in logical_lines(self._text):
            indent = indent_of(line)
            while scope.outer and indent <= scope.indent:
                scope = scope.outer
            if scope.body_indent is None:
                scope.body_indent = indent
            scope = _read_line(scope, line.strip(), indent, offset, offset + len(line))
            self._starts.append(offset)
            self._scopes.append(_with_line_variables(scope, line, offset))

    def meaning(self, name: str, offset: int) -> str:
        """That of the name at `offset`, which may be an attribute of a name before it."""
        scope = self._scopes[bisect_right(self._starts, offset) - 1]
        before = self._text[max(offset - _LONGEST_OWNER, 0) : offset]
        if f"{before[-1:]}a".isidentifier() and before:
            return ""  # it is the end of a longer name
        if not before.rstrip().endswith(".") or before.rstrip().endswith("..."):
            return scope.meaning(name, offset)
        owner = _OWNER.search(before)
        if not owner or owner["dot"]:
            return ""
        return f"{scope.meaning(owner['name'], offset)}.{name}"


def _read_line(scope: _Scope, line: str, indent: int, start: int, end: int) -> _Scope:
    """Binds a line's names, and returns the scope that is open after it."""
    is_certain = indent == scope.body_indent
    definition = _DEFINITION.match(line)
    if definition:
        scope.bind(definition["name"], "", start, is_certain=is_certain)
        header, line = _split_at_colon(line)
        if definition["keyword"] == "class":
            scope = _Scope("class", scope, indent)
        else:
            scope = _Scope("def", scope, indent)
            for name in _PARAMETER.findall(header):
                scope.bind(name, "", start, is_certain=True)
    elif _COMPOUND.match(line):
        header, line = _split_at_colon(line)
        names = ["".join(groups) for groups in _AS_OR_WALRUS.findall(header)]
        if header.startswith(("for", "async")):
            names += _line_variables(header)
        for name in names:
            scope.bind(name, "", start, is_certain=is_certain)
        is_certain = False
    for statement in line.split(";"):
        _read_statement(scope, statement.strip(), start, end, is_certain)
    return scope


def _read_statement(scope: _Scope, statement: str, start: int, end: int, is_certain: bool) -> None:
    """`start` and `end` are those of its line."""
    keywords = _IMPORT.match(statement)
    if keywords:
        for item in statement[keywords.end() :].strip().strip("()").split(","):
            name, meaning = _imported(keywords["module"], item.split())
            scope.bind(name, meaning, start, is_certain=is_certain)
        return
    assignment = _ASSIGNMENT.match(statement)
    if not assignment:
        return
    value = statement[assignment.end() :].strip()
    meaning = ""
    offset = end  # the value is worked out first
    if _DOTTED.fullmatch(value):
        first, dot, rest = value.partition(".")
        meaning = scope.meaning(first, start) + dot + rest
        offset = start
    for name in re.findall(r"\w+", assignment["names"]):
        scope.bind(name, meaning, offset, is_certain=is_certain)


def _imported(module: str | None, words: list[str]) -> tuple[str, str]:
    """The name that one item of an import statement binds, and its meaning."""
    match words:
        case ["*"] if module == "importlib":
            return "import_module", "importlib.import_module"
        case [name, "as", alias] if module:
            return alias, f"{module}.{name}"
        case [name, "as", alias]:
            return alias, name
        case [name] if module:
            return name, f"{module}.{name}"
        case [name]:
            top, _, _ = name.partition(".")
            return top, top
    return "", ""


def _with_line_variables(scope: _Scope, line: str, offset: int) -> _Scope:
    names = _line_variables(line)
    if not names:
        return scope
    inner = _Scope("line", scope, scope.indent)
    for name in names:
        inner.bind(name, "", offset, is_certain=True)
    return inner


def _line_variables(line: str) -> list[str]:
    """The names after each `for` and `lambda`."""
    names = []
    for listed in _LOOP_OR_LAMBDA.findall(line):
        for name in re.findall(r"\w+", listed):
            if name == "in":
                break
            names.append(name)
    return names


def _split_at_colon(line: str) -> tuple[str, str]:
    """The header of a compound statement, and what follows it on its line."""
    depth = 0
    for found in re.finditer(r"[][(){}]|:(?!=)", line):
        if found[0] in "([{":
            depth += 1
        elif found[0] != ":":
            depth -= 1
        elif depth == 0:
            return line[: found.start()], line[found.end() :]
    return line, ""
