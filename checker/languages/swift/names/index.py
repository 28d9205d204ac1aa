"""What Swift files declare, by name."""

from collections.abc import Iterable
from typing import NamedTuple

from archline.checker.languages.api import Codebase
from archline.checker.languages.swift.facts import Declaration, Use
from archline.checker.languages.swift.projects.modules import Module


class Found(NamedTuple):
    declaration: Declaration
    file: str
    module: Module


class Index:
    def __init__(self, declarations: Iterable[Found]) -> None:
        self.by_owner: dict[tuple[str, str], list[Found]] = {}  # and by name
        self.by_name: dict[str, list[Found]] = {}  # whatever the owner
        # Both by the type that each extends. The second has those that adopt a protocol.
        self.extensions: dict[str, list[Found]] = {}
        self.conformances: dict[str, list[Found]] = {}
        for found in declarations:
            self._add(found)

    def _add(self, found: Found) -> None:
        declaration = found.declaration
        name = declaration.name
        if declaration.kind == "extension":
            self.extensions.setdefault(name, []).append(found)
            if declaration.types:
                self.conformances.setdefault(name, []).append(found)
        else:
            self.by_owner.setdefault((declaration.owner, name), []).append(found)
            self.by_name.setdefault(name, []).append(found)


class ModuleIndex(Index):
    """What a module's files share. The private names of each, which often repeat, are apart."""

    def __init__(self, codebase: Codebase[Use, Declaration], module: Module) -> None:
        self.exports: list[tuple[str, str]] = []  # each `@_exported import`, with its file
        self.private: dict[str, list[Found]] = {}  # by file
        shared = []
        for file in module.files:
            parsed = codebase.parsed(file)
            for declaration in parsed.declarations:
                found = Found(declaration, file, module)
                if declaration.access == "private":
                    self.private.setdefault(file, []).append(found)
                else:
                    shared.append(found)
            for written in parsed.imports:
                if written.detail.form == "exported import":
                    self.exports.append((written.name, file))
        super().__init__(shared)
