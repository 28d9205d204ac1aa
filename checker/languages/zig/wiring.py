"""The names that a build script gives to modules.

A build script is a program, whose API changes with each release. So this looks only for the calls
that name a module, and follows constants and functions back to the module's root file.
"""

import re
from bisect import bisect_left
from functools import cache
from typing import NamedTuple

from archline.checker.languages.support.masked import MaskedText

_SIGNS = ("Module", "Import(", "addPackage", "Pkg")
_NAMING = re.compile(
    r"""(?x)
      \. (?P<method> addImport | addAnonymousImport | addModule | addAnonymousModule | addOptions
                   | addPackagePath | modules \. put ) \s*+ \( \s*+ (?: [\w.]++ \s*+ , \s*+ )?
      (?P<name> "++ ) \s*+ , \s*+
    | \. name \s*+ = \s*+ (?P<field> "++ ) \s*+ , \s*+ \. (?: module | source | path ) \s*+ = \s*+
    """
)
_DEFINITION = re.compile(
    r"""(?x) \b (?: (?: const | var ) \s++ (?P<constant> \w++ ) \s*+ (?: : [^=;\n]{0,99}+ )? = \s*+
                  | fn \s++ (?P<function> \w++ ) \s*+
                  | if \s*+ \( )
    """
)
_CAPTURE = re.compile(r"\s*+\|(\w++)\|")
_FIELD = re.compile(r"(?>\w++\.)++(\w++)\s*+[,)}]")
_CREATION = re.compile(
    r"(?:try\s++)?[\w.]*?\b(?:createModule|add(?:Module|Executable|Test|\w*Library|Object))\s*+\("
)
_ROOT_FIELD = re.compile(r"\.(?:root_source_file|source_file|root_module)\s*+=\s*+")
_PATH = re.compile(
    r"""(?x) (?: (?P<owner> \w++ ) \. path \s*+ \( | [\w.]*? \b relative \(
               | \. \{ \s*+ \. (?: path | cwd_relative ) \s*+ = )?
    \s*+ (?P<path> "++ ) (?! \s*+ \+ )
    """
)
_DEPENDENCY = re.compile(r'\w++\.(?:dependency|lazyDependency)\s*+\(\s*+(?P<name>"++)')
_MODULE_OF = re.compile(r'(?:\.\?)?\s*+\.module\s*+\(\s*+(?P<name>"++)')
_NAME = re.compile(r"(?:try\s++)?(\w++)(?>\.root_module)?+\s*+(?=(?P<next>.))", re.DOTALL)
_RETURN = re.compile(r"\breturn\s++")
_RECEIVER = re.compile(r"\b\w++(?:\.root_module)?\Z")
_LONGEST_RECEIVER = 100
_LONGEST_CALL = 4000  # so that calls inside calls are not searched again and again
_MOST_STEPS = 8


class Wire(NamedTuple):
    """One name of a module. Both `file` and `dependency` are "" for one that is generated."""

    name: str
    file: str  # its root, from the build's folder; or else its name in the dependency
    dependency: str
    importer: str  # the root of the module that knows it by this name, where that is plain
    is_exported: bool


class _Module(NamedTuple):
    file: str = ""
    dependency: str = ""


def wires_in(masked: MaskedText) -> list[Wire]:
    if not any(sign in masked.text for sign in _SIGNS):
        return []
    return _Script(masked).wires()


class _Script:
    def __init__(self, masked: MaskedText) -> None:
        self._masked = masked
        self._text = masked.text
        # By name, where the value of each constant starts, and where each function does.
        self._constants: dict[str, list[int]] = {}
        self._functions: dict[str, int] = {}
        self._function_starts: list[int] = []
        self._at_top: dict[str, int] = {}  # the constants outside any function
        self._created: dict[str, list[int]] = {}  # those whose value makes a module
        for found in _DEFINITION.finditer(self._text):
            self._define(found)
        self._roots = [found.end() for found in _ROOT_FIELD.finditer(self._text)]  # their values
        self._returned_by = cache(self._find_returned)

    def _define(self, found: re.Match[str]) -> None:
        if found["function"]:
            self._functions[found["function"]] = found.end()
            self._function_starts.append(found.end())
            return
        name = found["constant"]
        if name is None:  # as in `if (b.lazyDependency(…)) |name|`
            capture = _CAPTURE.match(self._text, self._masked.closing(found.end() - 1) + 1)
            if capture is None:
                return
            name = capture[1]
        self._constants.setdefault(name, []).append(found.end())
        if self._text[found.start() - 1 : found.start()] in ("", "\n"):
            self._at_top[name] = found.end()
        if _CREATION.match(self._text, found.end()):
            self._created.setdefault(name, []).append(found.end())

    def wires(self) -> list[Wire]:
        wires = []
        for found in _NAMING.finditer(self._text):
            name = self._string(found.start("name" if found["method"] else "field"))
            module = self._module_at(found.end())
            is_exported = found["method"] in ("addModule", "modules.put")
            if module is None and found["method"] not in ("addOptions", "addAnonymousImport"):
                continue
            file, dependency = module or _Module()
            wires.append(Wire(name, file, dependency, self._importer(found), is_exported))
        return wires

    def _importer(self, naming: re.Match[str]) -> str:
        if naming["method"]:
            module = self._receiver_of(naming.start())
        else:
            module = self._owner_of_entry(naming.start())
        if module and not module.dependency:
            return module.file
        return ""

    def _receiver_of(self, dot: int) -> _Module | None:
        receiver = _RECEIVER.search(self._text, max(0, dot - _LONGEST_RECEIVER), dot)
        if receiver is None:
            return None
        return self._module_at(receiver.start(), is_receiver=True)

    def _owner_of_entry(self, entry: int) -> _Module | None:
        """An entry of `.imports` follows, as a rule, the root in the same struct."""
        position = bisect_left(self._roots, entry)
        if position == 0:
            return None
        root = self._roots[position - 1]
        if entry - root >= _LONGEST_CALL or ";" in self._text[root:entry]:
            return None
        return self._module_at(root)

    def _module_at(self, start: int, *, is_receiver: bool = False) -> _Module | None:
        """The module that the expression which starts there gives, if that can be told.

        The call that follows a receiver is no part of it.
        """
        for _ in range(_MOST_STEPS):
            path = _PATH.match(self._text, start)
            if path and self._is_dependency(path["owner"], start):
                return _Module()
            if path:
                return _Module(self._string(path.start("path")))
            of_dependency = self._of_dependency(start)
            if of_dependency:
                return of_dependency
            following = self._step(start, is_receiver)
            if following is None:
                return None
            start = following
            is_receiver = False
        return None

    def _step(self, start: int, is_receiver: bool) -> int | None:
        """Where the expression starts that the one at `start` takes its root from."""
        creation = _CREATION.match(self._text, start)
        if creation and not is_receiver:
            return self._root_in(creation.end() - 1)
        if self._text.startswith(".{", start):
            return self._root_in(start + 1)
        name = _NAME.match(self._text, start)
        if name is None:
            return None
        if name["next"] == "(":
            return self._returned_by(name[1])
        if name["next"] == "." and not is_receiver:
            field = _FIELD.match(self._text, start)
            return self._passed_in(field[1]) if field else None
        return self._value_of(name[1], start) or self._passed_in(name[1])

    def _root_in(self, opening: int) -> int | None:
        closing = min(self._masked.closing(opening), opening + _LONGEST_CALL)
        field = _ROOT_FIELD.search(self._text, opening, closing)
        return field.end() if field else None

    def _value_of(self, name: str, use: int) -> int | None:
        """Where the value starts of the constant that is in scope."""
        values = self._constants.get(name, [])
        position = bisect_left(values, use)
        if position == 0:
            return self._at_top.get(name)
        value = values[position - 1]
        if bisect_left(self._function_starts, value) == bisect_left(self._function_starts, use):
            return value
        return self._at_top.get(name)

    def _passed_in(self, name: str) -> int | None:
        """A parameter or a field is as a rule named after the one module that it is given."""
        created = self._created.get(name, [])
        return created[0] if len(created) == 1 else None

    def _find_returned(self, function: str) -> int | None:
        if function not in self._functions:
            return None
        body = self._text.find("{", self._masked.closing(self._functions[function]))
        returned = _RETURN.search(self._text, body, self._masked.closing(body))
        return returned.end() if returned else None

    def _is_dependency(self, name: str | None, use: int) -> bool:
        value = self._value_of(name or "", use)
        return value is not None and bool(_DEPENDENCY.match(self._text, value))

    def _of_dependency(self, start: int) -> _Module | None:
        """`b.dependency("a", …).module("b")`, also with a constant for the first call."""
        call = _DEPENDENCY.match(self._text, start)
        name = _NAME.match(self._text, start)
        if name is None:
            return None
        if call:
            end = self._masked.closing(self._text.index("(", start)) + 1
        else:
            end = name.end()
            value = self._value_of(name[1], start)
            call = _DEPENDENCY.match(self._text, value) if value else None
        module = _MODULE_OF.match(self._text, end)
        if call is None or module is None:
            return None
        return _Module(self._string(module.start("name")), self._string(call.start("name")))

    def _string(self, start: int) -> str:
        string = self._masked.strings.get(start)
        return self._masked.at(string.content) if string else ""
