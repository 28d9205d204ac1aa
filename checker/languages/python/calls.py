"""Calls of `importlib.import_module` and `__import__` whose text says which module they load."""

import ast
import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple

from archline.checker.languages.api import Span, WrittenImport
from archline.checker.languages.python.lexer import GAP, StrippedSource

_IMPORT_MODULE = "importlib.import_module"
_BUILT_IN = "builtins.__import__"
# At the start of a package's name, these stand for the importer's own.
_OWN_NAME = "__name__"
_OWN_PACKAGE = "__package__"

_PARAMETERS = {
    _IMPORT_MODULE: ("name", "package"),
    _BUILT_IN: ("name", "globals", "locals", "fromlist", "level"),
}
_FUNCTIONS = {
    _IMPORT_MODULE: _IMPORT_MODULE,
    _BUILT_IN: _BUILT_IN,
    "importlib.__import__": _BUILT_IN,
}
_OWN_NAMES = {
    _OWN_NAME: _OWN_NAME,
    _OWN_PACKAGE: _OWN_PACKAGE,
    "__spec__.name": _OWN_NAME,
    "__spec__.parent": _OWN_PACKAGE,
}
_MOST_BRACKETS = 200  # that Python allows inside one another
_MOST_LEVELS = 200

_MENTION = re.compile(r"import_(?:module|_)[\s\0]*+(?P<next>\(|as\b)?")
_LONGEST_OWNER = 100  # the `importlib.` of `load = importlib.import_module`
# Few files need these, so `re` compiles them at their first use.
_IMPORTED_AS = r"import_(?:module|_)[\s\0]++as[\s\0]++(\w++)"
_ASSIGNED_TO = (
    r"(?<!\w)(\w++)\s*+(?::[^=\n]{0,99}+)?=[\s\0]*+(?:\w++\.)?(?:import_module|__import__)\b"
)


class Call(NamedTuple):
    """What a call loads."""

    name: str
    detail: list[str] | str  # see `Detail`
    written: ast.expr  # the argument that has the name


class _Candidate(NamedTuple):
    """A call in stripped text."""

    name: str
    start: int
    bracket: int


def read_calls(source: StrippedSource) -> Iterator[tuple[int, WrittenImport[list[str] | str]]]:
    """The import of each such call, with the call's offset in the stripped text."""
    scopes = None
    for name, start, bracket in _candidates(source.text):
        end = _end_of_brackets(source.text, bracket)
        if GAP not in source.text[bracket:end]:
            continue
        line, _ = source.locate(start)
        _, source_start = source.locate(bracket)
        code = "f" + source.original(bracket, end)
        node = _parsed(code)
        if not node or not any(_call_of(function, node) for function in _PARAMETERS):
            continue
        if not scopes:
            from archline.checker.languages.python.scopes import Scopes  # for start-up time

            scopes = Scopes(source.text)
        function = _FUNCTIONS.get(scopes.meaning(name, start))
        call = _call_of(function, node) if function else None
        if call:
            span = _span(call, code, source_start - len("f"))
            yield start, WrittenImport(line, call.name, span, call.detail)


def _candidates(text: str) -> list[_Candidate]:
    """Each call of a name that one of the functions has somewhere in the file."""
    mentions = list(_MENTION.finditer(text))
    if any(map(_may_give_another_name, mentions)):
        return _candidates_under_any_name(text)
    candidates = []
    for mention in mentions:
        if mention["next"] == "(":
            bracket = mention.end() - 1
            if mention[0].startswith("import_module"):
                candidates.append(_Candidate("import_module", mention.start(), bracket))
            elif text.endswith("__", 0, mention.start()):
                candidates.append(_Candidate("__import__", mention.start() - len("__"), bracket))
    return candidates


def _may_give_another_name(mention: re.Match[str]) -> bool:
    if mention["next"]:
        return mention["next"] == "as"
    return "=" in mention.string[max(mention.start() - _LONGEST_OWNER, 0) : mention.start()]


def _candidates_under_any_name(text: str) -> list[_Candidate]:
    """Slower, as it looks at every call."""
    names = {"import_module", "__import__"}
    names.update(re.findall(_IMPORTED_AS, text), re.findall(_ASSIGNED_TO, text))
    candidates = []
    for call in re.finditer(r"(?<!\w)(\w++)[\s\0]*+\(", text):
        if call[1] in names:
            candidates.append(_Candidate(call[1], call.start(), call.end() - 1))
    return candidates


def _end_of_brackets(text: str, start: int) -> int:
    """The offset just past the bracket that closes the one at `start`, or else `start`."""
    depth = 0
    for found in re.compile(r"[()]").finditer(text, start):
        depth += 1 if found[0] == "(" else -1
        if depth == 0:
            return found.end()
        if depth > _MOST_BRACKETS:
            break
    return start


def _parsed(code: str) -> ast.Call | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            node = ast.parse(code, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    if isinstance(node, ast.Call):
        return node
    return None  # in a damaged file, Python and the lexer may pair the brackets differently


def _call_of(function: str, node: ast.Call) -> Call | None:
    """What the function would load with these arguments, if their text says."""
    arguments = dict(zip(_PARAMETERS[function], node.args, strict=False))
    for keyword in node.keywords:
        arguments[keyword.arg or ""] = keyword.value
    name = _text_of(arguments.get("name"))
    if name is None:
        return None
    written = arguments["name"]
    start, dot, rest = name.partition(".")
    if start in (_OWN_NAME, _OWN_PACKAGE):
        return Call(dot + rest, start, written) if _is_module_name(rest) else None
    if function == _BUILT_IN:
        return _built_in_call(name, arguments)
    if _is_module_name(name):
        return Call(name, [], written)
    package = _text_of(arguments.get("package")) or ""
    if name.startswith(".") and _is_module_name(package) and _is_relative_name(name):
        return Call(name, package, written)
    return None


def _built_in_call(name: str, arguments: dict[str, ast.expr]) -> Call | None:
    match arguments.get("level", ast.Constant(0)):
        case ast.Constant(value=0) | ast.UnaryOp(op=ast.USub()) if _is_module_name(name):
            dots = ""
        case ast.Constant(value=int(level)) if 0 < level < _MOST_LEVELS and _is_relative_name(name):
            dots = "." * level
        case _:
            return None
    members = []
    match arguments.get("fromlist"):
        case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
            for item in items:
                member = _text_of(item) or ""
                if member.isidentifier():
                    members.append(member)
    return Call(dots + name, members, arguments["name"])


def _text_of(node: ast.expr | None) -> str | None:
    """The value of an expression that is made of strings and the importer's own names."""
    pieces = []
    pending = [node]
    while pending:
        match pending.pop():
            case ast.Constant(value=str(text)):
                pieces.append(text)
            case ast.BinOp(left=left, op=ast.Add(), right=right):
                pending += [right, left]
            case ast.JoinedStr(values=values):
                pending += reversed(values)
            case ast.FormattedValue(value=value, conversion=-1, format_spec=None):
                pending.append(value)
            case ast.Name(id=name) if name in _OWN_NAMES and not pieces:
                pieces.append(name)
            case ast.Attribute(value=ast.Name(id="__spec__"), attr="name" | "parent" as attribute):
                pieces.append(_OWN_NAMES[f"__spec__.{attribute}"])
            case _:
                return None
    return "".join(pieces)


def _is_module_name(name: str) -> bool:
    """Unlike a statement, a call can load `0001_initial` or `my-script`."""
    return all(f"_{part}".replace("-", "_").isidentifier() and part for part in name.split("."))


def _is_relative_name(name: str) -> bool:
    rest = name.lstrip(".")
    return not rest or _is_module_name(rest)


def _span(call: Call, code: str, code_start: int) -> Span:
    """Where the name stands in the source or, if it is not in one piece, its argument."""
    node = call.written
    lines = code.split("\n")
    column = len(lines[node.lineno - 1].encode()[: node.col_offset].decode())
    start = code_start + sum(len(line) + 1 for line in lines[: node.lineno - 1]) + column
    argument = ast.get_source_segment(code, node) or ""
    if call.name not in argument:
        return Span(start, start + len(argument))
    start += argument.rindex(call.name)
    return Span(start, start + len(call.name))
