"""What the commands and members that work on paths make of known values."""

from collections.abc import Sequence
from typing import NamedTuple

from archline.checker.languages.support.scripts.folding import (
    OWN_NAME,
    ROOT,
    TESTED_NAME,
    UNKNOWN,
    Values,
    concatenated,
    either,
    last_name,
    parent,
)
from archline.checker.languages.support.scripts.variables import WORKING_FOLDER, Variables

ALIASES = {
    "%": "foreach-object",
    "foreach": "foreach-object",
    "?": "where-object",
    "where": "where-object",
    "select": "select-object",
    "sort": "sort-object",
    "gci": "get-childitem",
    "dir": "get-childitem",
    "ls": "get-childitem",
    "gi": "get-item",
    "ipmo": "import-module",
    "iex": "invoke-expression",
    "cd": "set-location",
    "pushd": "push-location",
    "popd": "pop-location",
    "pwd": "get-location",
}
# The parameters of those commands that take no value.
_SWITCHES = """parent leaf resolve recurse force file directory global passthru verbose debug
    disablenamechecking noclobber skipeditioncheck usewindowspowershell ascustomobject relative
    extension leafbase qualifier noqualifier isabsolute noprofile nologo noninteractive noexit
    """.split()
_SAME_PATH = ("fullname", "path", "providerpath", "pspath", "tostring", "getfullpath")
_ITS_FOLDER = ("parent", "directory", "directoryname", "psparentpath", "getdirectoryname")


class Arguments(NamedTuple):
    named: dict[str, Values]  # by the name as it is written, in lower case
    positional: list[Values]

    def take(self, *names: str) -> Values:
        """The argument for a parameter, which may be cut short, or else the next by position."""
        given = self.given(*names)
        if given is None and self.positional:
            return self.positional.pop(0)
        return given or []

    def given(self, *names: str) -> Values | None:
        for written, values in self.named.items():
            if any(name.startswith(written) for name in names):
                return values
        return None


def is_switch(name: str) -> bool:
    return name in _SWITCHES or (len(name) > 2 and "recurse".startswith(name)) or name == "r"


def output_of(command: str, arguments: Arguments, piped: Values, variables: Variables) -> Values:
    if command == "get-location":
        return variables.get(WORKING_FOLDER)
    if command == "git" and ["--show-toplevel"] in arguments.positional:
        return [ROOT]
    if command == "sort-object":
        return piped or [UNKNOWN]
    if command == "select-object" and arguments.given("expandproperty"):
        return member(piped or [UNKNOWN], arguments.take("expandproperty")[0].lower(), [])
    paths = piped or arguments.take("path", "literalpath")
    if command == "get-childitem":
        return _children(variables.absolute(paths or ["."]), arguments)
    if not paths:
        return [UNKNOWN]
    if command == "join-path":
        children = [arguments.take("childpath"), *arguments.positional]
        further = arguments.given("additionalchildpath") or []
        return joined_paths([paths, *children, *([each] for each in further)])
    if command == "split-path":
        return _split(paths, arguments)
    if command in ("resolve-path", "convert-path", "get-item"):
        return variables.absolute(paths)
    return [UNKNOWN]


def _split(paths: Values, arguments: Arguments) -> Values:
    if arguments.given("leaf"):
        return either(map(last_name, paths))
    if arguments.named.keys() & {"leafbase", "extension", "qualifier", "noqualifier", "isabsolute"}:
        return [UNKNOWN]
    return either(map(parent, paths))


def joined_paths(parts: Sequence[Values]) -> Values:
    paths = parts[0]
    for part in parts[1:]:
        paths = concatenated(paths, part, "/")
    return paths or [UNKNOWN]


def _children(paths: Values, arguments: Arguments) -> Values:
    """The globs for what `Get-ChildItem` lists."""
    left_out = arguments.given("exclude") or []
    if arguments.given("directory") or not all("test" in each.lower() for each in left_out):
        return [UNKNOWN]
    names = arguments.take("filter", "include") or ["*.ps1"]
    between = "/**/" if arguments.given("recurse") else "/"
    globs = []
    for path in paths:
        folder, _, name = path.rpartition("/")
        if name.lower().endswith((".ps1", ".psm1", ".psd1")):
            globs.append(folder + between + name)
        else:
            globs += concatenated([path.removesuffix("/*")], names, between)
    return either(globs)


def member(values: Values, name: str, arguments: Sequence[Values]) -> Values:
    """The value of a path's property, or of a call of its method."""
    if name in _SAME_PATH:
        return values
    if name in _ITS_FOLDER:
        return either(map(parent, values))
    if name == "name":
        return either(map(last_name, values))
    if name == "combine":
        return joined_paths([values, *arguments])
    if name == "replace" and len(arguments) == 2:
        return replaced(values, arguments[0][0], arguments[1][0])
    return [UNKNOWN]


def replaced(values: Values, old: str, new: str) -> Values:
    """Only Pester's custom is known: a test finds its script by taking `.Tests` from its name."""
    old = old.lower().replace("/", "").rstrip("$")  # each backslash has become a slash
    if old and "a.tests.ps1".replace(old, new) == "a.ps1":
        return [value.replace(OWN_NAME, TESTED_NAME) for value in values]
    return [UNKNOWN]
