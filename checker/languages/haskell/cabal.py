"""Reading a `.cabal` file, and `cabal.project`, which has the same form."""

import re
from posixpath import split
from typing import NamedTuple

from archline.canonical.base.errors import InvalidInput
from archline.checker.languages.haskell.components import (
    Component,
    Fields,
    add_fields,
    component_of,
    setup_of,
    words_in,
)
from archline.checker.languages.support.lexed_manifests import manifest_text

_FIELD = re.compile(r"([\w-]++)\s*+:(.*)")
_HEADING = re.compile(r'([A-Za-z][\w-]*+)\s*+"?([\w.-]*+)')
_PROGRAMS = ("executable", "test-suite", "benchmark", "foreign-library")


class Section(NamedTuple):
    kind: str
    name: str
    fields: Fields


def parse_cabal(path: str, data: bytes) -> list[Component]:
    folder, file_name = split(path)
    top, *sections = sections_in(data)
    [package, *_] = words_in(top.fields, "name") or [file_name.removesuffix(".cabal")]
    common: dict[str, Fields] = {}
    components = []
    for kind, name, fields in sections:
        for imported in words_in(fields, "import"):
            add_fields(fields, common.get(imported, {}))
        if kind == "common":
            common[name] = fields
        elif kind == "library":
            components.append(component_of(package, folder, name, fields))
        elif kind == "custom-setup":
            components.append(setup_of(package, folder, fields.get("setup-depends", [])))
        elif kind in _PROGRAMS:
            components.append(component_of(package, folder, None, fields))
    if "exposed-modules" in top.fields:  # as it was before there were sections
        components.append(component_of(package, folder, "", top.fields))
    return components


def sections_in(data: bytes) -> list[Section]:
    """The first has the fields that stand outside any section."""
    text = manifest_text(data)
    sections = [Section("", "", {})]
    value: list[str] = []  # the lines of the last field
    values: list[tuple[Fields, str, list[str]]] = []
    field_column = None
    for number, line in enumerate(text.split("\n"), start=1):
        words = line.strip()
        if not words or words.startswith("--"):
            continue
        column = len(line) - len(line.lstrip())
        if field_column is not None and column > field_column:
            value.append(words)
            continue
        field_column = None
        words = words.lstrip("{} \t")
        field = _FIELD.match(words)
        heading = _HEADING.match(words)
        if field:
            field_column = column
            value = [field[2]]
            section = sections[-1] if column else sections[0]
            values.append((section.fields, field[1].lower(), value))
        elif heading and heading[1].lower() not in ("if", "elif", "else"):
            name = "" if heading[2].startswith("--") else heading[2]
            sections.append(Section(heading[1].lower(), name, {}))
        elif words and not heading and not words.startswith("--"):
            raise InvalidInput("this line is neither a field nor the start of a section", number)
    for fields, name, lines in values:
        fields.setdefault(name, []).append("\n".join(each.partition(" --")[0] for each in lines))
    return sections
