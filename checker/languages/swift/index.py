"""What one Swift module declares, by name."""

from typing import NamedTuple

from archline.checker.languages.api import Codebase
from archline.checker.languages.swift.facts import Declaration, Use
from archline.checker.languages.swift.modules import Module


class Found(NamedTuple):
    declaration: Declaration
    file: str
    module: Module


class Index:
    def __init__(self, codebase: Codebase[Use, Declaration], module: Module) -> None:
        self.by_owner: dict[tuple[str, str], list[Found]] = {}  # and by name
        self.by_name: dict[str, list[Found]] = {}  # whatever the owner
        self.extensions: dict[str, list[Found]] = {}  # by the type that each extends
        self.exports: list[tuple[str, str]] = []  # each `@_exported import`, with its file
        for file in module.files:
            parsed = codebase.parsed(file)
            for declaration in parsed.declarations:
                found = Found(declaration, file, module)
                name = declaration.name
                if declaration.kind == "extension":
                    self.extensions.setdefault(name, []).append(found)
                else:
                    self.by_owner.setdefault((declaration.owner, name), []).append(found)
                    self.by_name.setdefault(name, []).append(found)
            for written in parsed.imports:
                if written.detail.form == "exported import":
                    self.exports.append((written.name, file))
