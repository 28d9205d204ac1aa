"""The names that a Kotlin file imports, declares and uses."""

import re
from collections import deque

from archline.canonical.base.errors import LimitExceeded
from archline.checker.languages.api import ParsedFile, Span, WrittenImport
from archline.checker.languages.inspector import blanked
from archline.checker.languages.jvm.overloads import ANY_ARGUMENTS, NOT_CALLED
from archline.checker.languages.jvm.spelling import loaded_classes
from archline.checker.languages.kotlin import loose, mending, nodes
from archline.checker.languages.kotlin.declarations import Declarations
from archline.checker.languages.kotlin.header import read_header
from archline.checker.languages.kotlin.lexer import LEXER, plain_code, undisguised, with_templates
from archline.checker.languages.kotlin.loose import LooseName
from archline.checker.languages.kotlin.usage import Usage
from archline.checker.languages.kotlin.uses import Uses
from archline.checker.languages.support.masked import MaskedText
from archline.checker.languages.support.names.declared_names import Declaration
from archline.checker.languages.support.names.dotted_names import DottedName, dotted_names
from archline.checker.languages.support.names.name_limits import TOO_LONG, NameLimits, is_too_long
from archline.checker.languages.support.names.scopes import Scope

_LABELLED = ("this@", "super@", "return@", "@")
_JUMPS = ("break@", "continue@")  # the grammar takes these for labels of their own
_WORD = re.compile(r"[^\s.]++")
_CALL = re.compile(r"[ ]?[({<]")
_CONSTRUCTED = re.compile(rb"([A-Z]\w*+)\(")


def parse(text: str, suffix: str) -> ParsedFile[Usage, Declaration]:
    """The first declaration is always the file's package, which may be ""."""
    masked = LEXER.mask(text)
    code = with_templates(masked, plain_code(masked))
    annotations = mending.annotations_in(masked, code)
    bare = blanked(code, annotations)
    header = read_header(masked, bare)
    if is_too_long(header.package):
        raise LimitExceeded.at(text, header.statements[0].start, TOO_LONG)
    body = blanked(bare, header.statements)
    start = len(body) - len(body.lstrip(" \t\n;"))
    body = blanked(body, [Span(0, start)])  # the grammar lets no `;` come first
    mended = mending.parsed(body)

    declarations = Declarations(header.package)
    loose_names: list[LooseName] = []
    for part in annotations:
        loose_names += loose.names_in(code, part)
    for part in mended.unparsed:
        loose_names += [name._replace(is_top_level=True) for name in loose.names_in(body, part)]
        found = loose.declaration_in(body, part)
        if found:
            declarations.add_top_level(found.declaration, found.modifiers)
    limits = NameLimits()
    uses = _Reader(masked, mended, declarations, sorted(loose_names)).read(limits)

    loaded = [masked.written(span, Usage("string")) for span in loaded_classes(masked)]
    imports = []
    for written in header.imports + uses + loaded:  # the grammar has not seen all of them
        if is_too_long(written.name):
            limits.report(written.line, TOO_LONG)
        else:
            imports.append(written)
    declared = declarations.all(header.jvm_name)
    return ParsedFile(imports, declared, masked.fault() or header.fault or limits.fault)


class _Reader:
    def __init__(
        self,
        masked: MaskedText,
        mended: mending.Mended,
        declarations: Declarations,
        loose_names: list[LooseName],
    ) -> None:
        self._masked = masked
        self._tree = mended.tree
        self._edited = mended.edited
        self._is_mended = mended.is_mended
        self._declarations = declarations
        self._loose_names = deque(loose_names)
        self._uses = Uses()

    def read(self, limits: NameLimits) -> list[WrittenImport[Usage]]:
        file = self._declarations.file
        names = dotted_names(self._tree.root, file, self._declarations.openers())
        for name in limits.within(names):
            if not all(name.words):
                continue  # the grammar has mended an error with an empty word
            spans = self._spans_of(name)
            if self._is_mended:
                name.words = list(map(undisguised, name.words))
            if self._loose_names and self._loose_names[0].span.start < spans[0].start:
                self._read_loose_names(spans[0].start, name.scope, name.nodes[0].start_byte)
            if not self._declarations.read(name):
                self._read_use(name, spans)
            elif len(spans) > 1:  # the receiver of an extension
                self._uses.add_type(name.words[:-1], spans[:-1], name.scope)
        self._read_loose_names(len(self._masked.text), file, 0)
        return self._uses.written(self._masked)

    def _spans_of(self, name: DottedName) -> list[Span]:
        spans = []
        for node in name.nodes:
            span = self._tree.span(node, node)
            if self._is_mended:
                span = self._edited.original_span(span)
            spans.append(span)
        return spans

    def _read_loose_names(self, end: int, scope: Scope, byte: int) -> None:
        """Takes those before the name that starts at the character `end`, and at `byte`."""
        while self._loose_names and self._loose_names[0].span.start < end:
            span, name, is_member, is_top_level = self._loose_names.popleft()
            around = self._declarations.file if is_top_level else scope
            words = name.split(".")
            spans = [Span(*at.span()) for at in _WORD.finditer(self._masked.text, *span)]
            if len(spans) != len(words):  # the file is damaged
                continue
            arguments = NOT_CALLED
            if _CALL.match(self._masked.text, span.end):
                arguments = ANY_ARGUMENTS
            if is_member:
                self._uses.add_members(words, spans, around, arguments)
            else:
                self._uses.add_expression(words, spans, around, byte, arguments)

    def _read_use(self, name: DottedName, spans: list[Span]) -> None:
        if name.before in _LABELLED:
            if len(spans) > 1:
                self._uses.add_members(name.words[1:], spans[1:], name.scope, ANY_ARGUMENTS)
            return
        if name.before == "label" and self._masked.text.endswith(_JUMPS, 0, spans[0].start):
            return
        if name.holder == "user_type":
            if name.before != ".":  # as in `Outer<T>.Inner`
                self._uses.add_type(name.words, spans, name.scope)
            return
        if name.after == "=" and name.holder == "value_argument":
            return
        arguments = nodes.arguments_after(name, self._tree.data)
        if name.holder == "infix_expression" and name.parent.child(1) == name.nodes[0]:
            self._uses.add_members(name.words, spans, name.scope, 1)
        elif name.before in (".", "?.", "::") and name.holder != "callable_reference":
            receiver = self._receiver(name, spans[0].start)
            self._uses.add_members(name.words, spans, name.scope, arguments, receiver)
        else:
            byte = name.nodes[0].start_byte
            self._uses.add_expression(name.words, spans, name.scope, byte, arguments)

    def _receiver(self, member: DottedName, start: int) -> str:
        """The type of what stands before a member's dot, where that is plain to see."""
        if self._masked.source.endswith('".', 0, start):
            return "String"
        before = member.parent.children[0]
        if before.type == "number_literal":  # as a string or a character is too, by now
            written = self._edited.original_span(self._tree.span(before, before))
            if self._masked.text[written.start : written.end].isdigit():
                return "Int"
        if before.type == "identifier":
            word = nodes.word_of(before)
            variable = member.scope.variable(word, before.start_byte)
            if variable:
                return variable.type_name
            if word[:1].isupper():
                return word
        if before.type == "call_expression" and before.children[0].type == "identifier":
            found = _CONSTRUCTED.match(self._tree.data, before.start_byte)
            if found:
                return found[1].decode()
        if before.type == "this_expression" and before.child_count < 2:
            return member.scope.place.bases.partition(" ")[0]
        return ""
