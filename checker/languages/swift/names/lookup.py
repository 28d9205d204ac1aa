"""The declarations that the names in one Swift file stand for."""

import re
from collections.abc import Callable, Iterator

from archline.checker.languages.api import WrittenImport
from archline.checker.languages.swift import sdk
from archline.checker.languages.swift.facts import TRAILING_CLOSURE, Use
from archline.checker.languages.swift.names.index import Found
from archline.checker.languages.swift.names.signatures import fits
from archline.checker.languages.swift.names.types import TYPE_KINDS, Types, enclosing, full_name
from archline.checker.languages.swift.names.view import View
from archline.checker.languages.swift.projects.modules import Module
from archline.checker.languages.swift.reading.tokens import is_capitalised

_Labels = list[str] | None
_NO_CALLS = (None, [TRAILING_CLOSURE])  # `if done {` looks like one with a closure
_KITS = ("AppKit", "UIKit")
_PART = re.compile(r"\w+")


class Lookup:
    """`imports` says whether a file has an import of a module."""

    def __init__(self, view: View, imports: Callable[[str, str], bool]) -> None:
        self._view = view
        self._types = Types(view)
        self._imports = imports

    @property
    def fault(self) -> str:
        """Why a meaning may have been missed so far, or ""."""
        return self._types.fault

    def meanings(self, written: WrittenImport[Use]) -> Iterator[list[Found]]:
        """For each part of a chain that depends on a declaration, those that it could be."""
        use = written.detail
        parts = _PART.findall(written.name)
        if use.form == "macro":
            at_top = self._at_top(parts[0], None)
            macros = [each for each in at_top if each.declaration.kind == "macro"]
            linked = self._linked(macros, None)
            if linked:
                yield linked
            return
        if use.labels is not None and is_capitalised(parts[-1]):
            parts.append("init")
        if not any(map(self._view.declares, parts)):
            return
        type_name = use.receiver
        found: list[Found] = []
        if use.receiver and use.receiver != use.within:
            type_name = self._types.meant_by(use.receiver, use.within)
        for number, part in enumerate(parts):
            labels = use.labels if number == len(parts) - 1 else None
            is_first = number == 0 and use.form == "name"
            if is_first:
                found = self._in_scope(part, use.within, labels)
            elif number == 1 and use.form == "name" and self._is_module(type_name):
                found = self._in_module(type_name, part, labels)
            else:
                found = self._of_same_type(self._member(type_name, part, labels), found)
            linked = self._linked(found, labels)
            if linked:
                yield linked
            type_name = self._type_after(type_name, part, found, is_first)

    def _in_scope(self, name: str, within: str, labels: _Labels) -> list[Found]:
        """A member of a type around it, or else a name at the top of a module."""
        outers = enclosing(within)
        for outer in outers:
            found = self._types.member(outer, name, labels)
            if found:
                return found
        found = self._at_top(name, labels)
        if not found:
            return []
        for outer in outers:
            for ancestor in filter(self._types.is_outside, self._types.lineage(outer)):
                if sdk.has_inner_type(ancestor, name) or sdk.may_be_the_sdks(name, labels):
                    return []
        return found

    def _at_top(self, name: str, labels: _Labels) -> list[Found]:
        """The file's own name hides its module's, which hides any that is imported."""
        view = self._view
        found = self._types.declared("", name, labels)
        if not found or sdk.may_be_a_standard_function(name, labels):
            return []
        own = [each for each in found if each.module is view.module]
        if own:
            return own
        taken_by_name = [each for each in found if view.opening_for(each).only]
        if taken_by_name:
            return taken_by_name
        if name in sdk.SWIFTUI_TYPES and "SwiftUI" in view.imported_names:
            found = [each for each in found if self._imports(each.file, "SwiftUI")]
        modules = {each.module for each in found}
        hidden = {module for module in modules if self._is_hidden(module, found)}
        return [each for each in found if each.module not in hidden]

    def _is_hidden(self, module: Module, namesakes: list[Found]) -> bool:
        """A module's name hides that of a module which it imports."""
        others = [each for each in namesakes if each.module is not module]
        return any(self._imports(each.file, module.name) for each in others)

    def _is_module(self, name: str) -> bool:
        is_known = any(module.name == name for module in self._view.openings)
        return bool(name) and is_known and self._types.is_outside(name)

    def _in_module(self, module: str, name: str, labels: _Labels) -> list[Found]:
        found = self._types.declared("", name, labels)
        return [each for each in found if each.module.name == module] or found

    def _member(self, type_name: str, name: str, labels: _Labels) -> list[Found]:
        if not self._view.declares(name):
            return []
        if type_name:
            found = self._types.member(type_name, name, labels)
            if found or not self._types.may_have_more(type_name):
                return found
        return self._by_name_alone(name, labels)

    def _of_same_type(self, members: list[Found], owners: list[Found]) -> list[Found]:
        """Less those of another module's type that has the same name as the one that was meant."""
        if not owners or owners[0].declaration.kind not in TYPE_KINDS:
            return members
        namesakes = self._types.declaring(full_name(owners[0].declaration))
        others = {each.module for each in namesakes} - {each.module for each in owners}
        return [each for each in members if each.module not in others]

    def _by_name_alone(self, name: str, labels: _Labels) -> list[Found]:
        """What the repository adds to an outside type, under a name that nothing else has."""
        if name == "init" or sdk.may_be_the_sdks(name, labels):
            return []
        found = []
        for each in self._view.named(name):
            declaration = each.declaration
            if not declaration.owner or not fits(declaration, labels):
                continue
            if self._is_for_other_platform(each.file):
                continue
            if declaration.place != "extension" or not self._types.is_outside(declaration.owner):
                return []
            if declaration.kind == "function" and labels is None:
                return []
            is_modifier = declaration.owner == "View" and declaration.kind == "function"
            if not (is_modifier or sdk.is_distinctive(name, labels)):
                return []
            found.append(each)
        return found

    def _is_for_other_platform(self, file: str) -> bool:
        """Whether one of the two files is written for the Mac alone, and the other for iOS."""
        ours = {kit for kit in _KITS if kit in self._view.imported_names}
        theirs = {kit for kit in _KITS if self._imports(file, kit)}
        return bool(ours and theirs) and ours.isdisjoint(theirs)

    def _linked(self, found: list[Found], labels: _Labels) -> list[Found]:
        """Less what is only reached through its type, and what may be the SDK's overload."""
        if any(each.file == self._view.path for each in found):
            return []
        for declaration, file, _ in found:
            if declaration.kind == "parameter":
                return []
            if not declaration.owner or declaration.kind in TYPE_KINDS:
                continue
            if declaration.place == "body" or self._is_for_other_platform(file):
                return []
            is_common = sdk.may_be_the_sdks(declaration.name, labels)
            is_doubtful = self._types.is_outside(declaration.owner) or labels in _NO_CALLS
            if declaration.kind == "function" and is_common and is_doubtful:
                return []
        return found

    def _type_after(self, type_name: str, part: str, found: list[Found], is_first: bool) -> str:
        """The type whose member the next part of a chain is, or ""."""
        if not found:
            if is_capitalised(part) and (type_name or is_first):
                return f"{type_name}.{part}".lstrip(".")
            return ""
        declaration = found[0].declaration
        if declaration.kind in TYPE_KINDS:
            return full_name(declaration)
        if declaration.kind == "value" and declaration.types:
            return self._types.meant_by(declaration.types[0], declaration.owner)
        return ""
