"""What a script of sbt or Mill says of its projects. It is a program, so that may not be all."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from archline.checker.languages.jvm.scala_lexer import LEXER
from archline.checker.languages.jvm.spelling import plain_name
from archline.checker.languages.support.lexed_manifests import manifest_text, masked_if_sound
from archline.checker.languages.support.masked import MaskedText

UNKNOWN = ""  # a dependency that is computed

_WORD = r"(?:\w++|`[^`\n]++`)"
_DEFINITION = re.compile(rf"^[ ]{{0,2}}(?:lazy[ ]++)?(val|def)[ ]++({_WORD})", re.MULTILINE)
_PROJECT = re.compile(r"=[\s({]*+(?:\w*[pP]roject\w*+|\w*[mM]odule\w*+)\b")
_FOLDER = re.compile(r'(?:\bin\s*+\(?|\bProject\s*+\([^()]{0,200}?)\s*+\bfile\(\s*+(?=")')
_DEPENDS_ON = re.compile(r"\bdependsOn\s*+\(")
_REFERENCE = re.compile(rf"{_WORD}(?>\.{_WORD})*+")
_MILL_MARKS = re.compile(
    rf"""^ (?P<indent>[ \t]*+) (?P<keyword>object|trait|class) [ ]++ (?P<name>{_WORD})
    | \b (?:m|compileM|runM)oduleDeps \b [^=\n]{{0,80}}+ = [^(]{{0,120}}+ \(""",
    re.VERBOSE | re.MULTILINE,
)


class _Body(NamedTuple):
    """That of an object or a trait, which is known by its indent, as it may have no braces."""

    indent: int
    folder: str | None  # None for a trait


class Project(NamedTuple):
    name: str  # by which the script knows it
    folder: str | None  # from the script's, if that is spelled out
    uses: Sequence[str]  # the names of other projects


def parse_sbt(data: bytes) -> list[Project]:
    masked, code = _read(data)
    projects = []
    definitions = list(_DEFINITION.finditer(code))
    ends = [found.start() for found in definitions[1:]] + [len(code)]
    shared: list[str] = []  # what a function adds to the projects that it makes
    for definition, end in zip(definitions, ends, strict=False):
        uses = []
        for call in _DEPENDS_ON.finditer(code, definition.end(), end):
            uses += [name.partition(".")[0] for name in _arguments(masked, code, call.end() - 1)]
        if not _PROJECT.search(code, definition.end(), min(end, definition.end() + 200)):
            continue
        if definition[1] == "def":
            shared += uses
            continue
        folder = None
        found = _FOLDER.search(code, definition.end(), end)
        if found and found.end() in masked.strings:
            folder = masked.at(masked.strings[found.end()].content)
        projects.append(Project(plain_name(definition[2]), folder, uses))
    return [project._replace(uses=[*project.uses, *shared]) for project in projects]


def parse_mill(data: bytes) -> list[Project]:
    """A module's folder is named as its object is, inside that of the object around it."""
    masked, code = _read(data)
    uses: dict[str, list[str]] = {}  # by folder
    around: list[_Body] = []
    in_traits = []  # any module may extend a trait, and so have its dependencies
    for found in _MILL_MARKS.finditer(code):
        if found["indent"] is not None:
            while around and around[-1].indent >= len(found["indent"]):
                around.pop()
        folder = around[-1].folder if around else None
        if found["keyword"] == "object":
            word = plain_name(found["name"])
            module = "" if word == "package" else f"{folder or ''}/{word}".lstrip("/")
            around.append(_Body(len(found["indent"]), module))
            uses[module] = [] if folder is None else [folder.replace("/", ".")]  # as tests do
        elif found["keyword"]:
            around.append(_Body(len(found["indent"]), None))
        elif folder is None:
            in_traits = [UNKNOWN]
        else:
            names = _arguments(masked, code, found.end() - 1)
            uses[folder] += [name.removeprefix("build.") for name in names]
    return [
        Project(folder.replace("/", "."), folder, used + in_traits) for folder, used in uses.items()
    ]


def _read(data: bytes) -> tuple[MaskedText, str]:
    """The script, and its masked text with the names in backticks put back."""
    masked = masked_if_sound(LEXER, manifest_text(data))
    code = re.sub("'++", lambda found: masked.source[found.start() : found.end()], masked.text)
    return masked, code


def _arguments(masked: MaskedText, code: str, opening: int) -> list[str]:
    """The name that each argument of a call starts with."""
    end = masked.closing(opening)
    commas = [found.start() for found in re.compile(",").finditer(code, opening, end)]
    names = []
    for start, stop in pairwise([opening, *commas, end]):
        argument = code[start + 1 : stop].strip()
        found = _REFERENCE.match(argument)
        if argument:
            names.append(plain_name(found[0]) if found else UNKNOWN)
    return names
