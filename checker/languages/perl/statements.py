"""What each kind of Perl statement loads."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from archline.checker.languages.perl.names import (
    Reference,
    Word,
    is_package,
    loaded_by_eval,
    packages_in,
    words_in,
)
from archline.checker.languages.perl.strings import PerlStrings
from archline.checker.languages.perl.syntax import arguments_of, items_of
from archline.checker.languages.support.loading.constant_strings import (
    THIS_FILE,
    THIS_FOLDER,
    is_known,
)
from archline.checker.languages.support.syntax_trees import SyntaxTree, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_LOAD_FIRST_ARGUMENT = ("Mojo::Base", "aliased", "autouse", "ok")
_RELATIVE_LIBS = ("lib::abs", "lib::relative", "rlib")
_COMPOSERS = ("extends", "with")  # of Moose, Moo, Role::Tiny and their like
_TEST_LOADERS = ("require_ok", "use_ok")
_LOADERS = ("load_class", "load_optional_class", "require_module", "try_load_class", "use_module")
_USES_ROLES = re.compile(rb"\buse[ \t]+[\w:]{0,200}?(?:Moo|Mouse|Role|Mojo::Base)")
_IS_ISA = re.compile(r"(?:our\s*)?@(?:[\w:]+::)?ISA")


class Statements:
    def __init__(self, tree: SyntaxTree, is_program: bool) -> None:
        self.roots: list[str] = []  # of the statements so far, in the order in which they are tried
        self._strings = PerlStrings(tree, is_program)
        self._uses_roles = _USES_ROLES.search(tree.data) is not None

    def references_in(self, statement: Node) -> Iterator[Reference]:
        match statement.type:
            case "use_statement":
                return self._use(statement)
            case "require_expression":
                return self._require(statement)
            case "eval_expression":
                return self._eval_or_do(statement)
            case "class_statement":
                return _class(statement)
            case "assignment_expression":
                return _set_isa(statement, items_of(*statement.named_children))
        return self._call(statement)

    def _use(self, statement: Node) -> Iterator[Reference]:
        name = statement.child_by_field_name("module")
        if name is None or not is_package(text_of(name)):
            return
        module = text_of(name)
        yield Reference(Word(name, module), "module", module, statement)
        arguments = arguments_of(statement)
        if module in ("base", "parent"):
            # `-norequire` says that the name does not tell which file has the class.
            if all(word.text != "-norequire" for word in words_in(arguments)):
                yield from _each(packages_in(arguments), "base", statement)
        elif module in _LOAD_FIRST_ARGUMENT:
            first = list(words_in(arguments[:1]))[:1]
            yield from _each([word for word in first if is_package(word.text)], "base", statement)
        elif module == "if":
            for word in packages_in(arguments[1:2])[:1]:
                yield Reference(word, "module", word.text, statement, is_optional=True)
        elif module == "lib" and statement.children[0].type != "no":
            self.roots[:0] = self._folders(arguments)
        elif module in _RELATIVE_LIBS:
            self.roots[:0] = map(_from_this_folder, self._folders(arguments))

    def _require(self, statement: Node) -> Iterator[Reference]:
        for operand in items_of(*statement.named_children)[:1]:
            if operand.type == "bareword":
                yield from _each(packages_in([operand]), "module", statement)
            else:
                yield from self._file(operand, statement, is_optional=False)

    def _eval_or_do(self, statement: Node) -> Iterator[Reference]:
        for operand in items_of(*statement.named_children)[:1]:
            if operand.type != "filename":
                for word in loaded_by_eval(operand):
                    yield Reference(word, "module", word.text, statement, is_optional=True)
                continue
            for path in items_of(*operand.named_children)[:1]:
                yield from self._file(path, statement, is_optional=True)  # `do` does not die

    def _call(self, call: Node) -> Iterator[Reference]:
        function = call.child_by_field_name("function")
        _, _, name = text_of(function or call).rpartition("::")
        if name in _COMPOSERS:
            strings = [item for item in arguments_of(call) if item.type != "bareword"]
            for word in packages_in(strings):
                if self._uses_roles or "::" in word.text:
                    yield Reference(word, "base", word.text, call, not self._uses_roles)
        elif name in _TEST_LOADERS or name in _LOADERS:
            for word in packages_in(arguments_of(call)[:1])[:1]:
                yield Reference(word, "base", word.text, call, is_optional=name in _LOADERS)
        elif name in ("push", "unshift"):
            arguments = arguments_of(call)
            yield from _set_isa(call, arguments)
            if arguments and text_of(arguments[0]) == "@INC":
                position = 0 if name == "unshift" else len(self.roots)
                self.roots[position:position] = self._folders(arguments[1:])

    def _file(self, path: Node, statement: Node, is_optional: bool) -> Iterator[Reference]:
        value = self._strings.fold(path)
        if is_known(value):
            written = path.child_by_field_name("content") or path
            yield Reference(Word(written, text_of(written)), "file", value, statement, is_optional)

    def _folders(self, arguments: list[Node]) -> list[str]:
        folders = []
        for argument in arguments:
            if argument.type == "quoted_word_list":
                folders += [word.text for word in words_in([argument])]
            else:
                folders.append(self._strings.fold(argument))
        return list(filter(is_known, folders))


def _each(packages: list[Word], kind: str, statement: Node) -> Iterator[Reference]:
    for word in packages:
        yield Reference(word, kind, word.text, statement)


def _set_isa(statement: Node, operands: list[Node]) -> Iterator[Reference]:
    """`@ISA` names a class's parents, and loads none of them."""
    if operands and _IS_ISA.fullmatch(text_of(operands[0])):
        yield from _each(packages_in(operands[1:]), "use", statement)


def _class(statement: Node) -> Iterator[Reference]:
    """`class A :isa(B) :does(C)`, in Perl itself or with Object::Pad."""
    attributes = statement.child_by_field_name("attributes")
    for attribute in attributes.named_children if attributes else ():
        value = attribute.child_by_field_name("value")
        if value and text_of(attribute).startswith(("isa", "does")):
            name, _, _ = text_of(value).partition(" ")  # a version may follow
            if is_package(name):
                yield Reference(Word(value, name), "base", name, statement)


def _from_this_folder(folder: str) -> str:
    if folder.startswith((THIS_FILE, "/")):
        return folder
    return f"{THIS_FOLDER}/{folder}"
