"""Reading a `package.yaml`, from which hpack writes a `.cabal` file."""

import re
from posixpath import basename, dirname

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.checker.languages.haskell.components import Component, Fields, component_of
from archline.checker.languages.support.manifests import (
    Table,
    as_list,
    as_strings,
    as_table,
    string_at,
    value_at,
)
from archline.checker.languages.support.plain_yaml import parse_yaml

_CABAL_NAMES = {
    "main": "main-is",
    "exposed-modules": "exposed-modules",
    "other-modules": "other-modules",
    "reexported-modules": "reexported-modules",
    "signatures": "signatures",
    "generated-exposed-modules": "autogen-modules",
    "generated-other-modules": "autogen-modules",
}


def parse_hpack(path: str, data: bytes) -> list[Component]:
    text = decode(data, "replace")
    tab = re.search(r"(?m)^\t++[\w-]", text)
    if tab:
        raise InvalidInput.at(text, tab.start(), "YAML is indented with spaces")
    top = parse_yaml(data)
    folder = dirname(path)
    package = string_at(top, "name") or basename(folder)
    sections: list[tuple[str | None, object]] = []  # each with its name as a library
    if "library" in top:
        sections.append(("", top["library"]))
    if "executable" in top:
        sections.append((None, top["executable"]))
    sections += as_table(top.get("internal-libraries")).items()
    for kind in ("executables", "tests", "benchmarks"):
        sections += [(None, section) for section in as_table(top.get(kind)).values()]

    components = []
    for library, section in sections:
        fields: Fields = {}
        for table in _with_branches([as_table(section), top]):
            _add_fields(fields, table)
        components.append(component_of(package, folder, library, fields))
    return components


def _with_branches(tables: list[Table]) -> list[Table]:
    """The tables, and those under their `when` at any depth."""
    seen = set(map(id, tables))  # an alias may name one many times
    for table in tables:
        for key in ("when", "then", "else"):
            for branch in as_list(table.get(key)) or [table.get(key)]:
                if isinstance(branch, dict) and id(branch) not in seen:
                    seen.add(id(branch))
                    tables.append(branch)
    return tables


def _add_fields(fields: Fields, table: Table) -> None:
    """Under their names in a `.cabal` file."""
    for key, name in _CABAL_NAMES.items():
        fields.setdefault(name, []).extend(as_strings(table.get(key)))
    for source in as_strings(table.get("source-dirs")):
        fields.setdefault("hs-source-dirs", []).append(f'"{source}"')

    # A list of names and of tables that have a `name`, or else one table by name.
    dependencies = table.get("dependencies")
    names = as_strings(dependencies) + list(as_table(dependencies))
    details = as_list(dependencies) + list(as_table(dependencies).values())
    for detail in details:
        names += as_strings(value_at(detail, "name"))
        fields.setdefault("mixins", []).extend(as_strings(value_at(detail, "mixin")))
    fields.setdefault("build-depends", []).extend(names)
