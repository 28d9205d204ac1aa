"""The names that a Java file imports, declares and uses."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Literal, NamedTuple

from archline.checker.languages.api import ParsedFile, ParseFault, Span, WrittenImport
from archline.checker.languages.java.declarations import BODIES, TYPES, Declarations, name_of_type
from archline.checker.languages.java.new_syntax import (
    MODULE_MARK,
    in_older_syntax,
    with_escapes_read,
)
from archline.checker.languages.support.edited_text import EditedText
from archline.checker.languages.support.lines import Lines
from archline.checker.languages.support.names.declared_names import Declaration
from archline.checker.languages.support.names.dotted_names import (
    DottedName,
    dotted_names,
    open_block,
    open_braces,
)
from archline.checker.languages.support.names.name_limits import NameLimits
from archline.checker.languages.support.names.scopes import Scope
from archline.checker.languages.support.syntax_trees import SyntaxTree, line_of, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

    from archline.checker.languages.support.names.dotted_names import Opener

_BLOCKS = """method_declaration constructor_declaration lambda_expression constructor_body
    switch_block for_statement enhanced_for_statement catch_clause
    try_with_resources_statement""".split()
_MODULE_DIRECTIVES = (
    "requires_module_directive",
    "exports_module_directive",
    "opens_module_directive",
)
# The statements whose names are those of packages and modules.
_HEADERS = ("import_declaration", "package_declaration", "module_declaration", *_MODULE_DIRECTIVES)
# Where a type is spelled with plain identifiers.
_HOLDS_TYPES = frozenset(
    """annotation marker_annotation scoped_identifier record_pattern generic_type
    uses_module_directive provides_module_directive""".split()
)
_CLASS_NAME = re.compile(r'"(\w++(?>\.\w++)++)(?:\$[\w$]*+)?"')  # `$` starts a nested class


class Usage(NamedTuple):
    """How a name is used. Of a name in code, only the first use is listed."""

    form: Literal["import", "import static", "import module", "type", "expression", "string"]
    heirs: str = ""  # the full names of the types around it that have bases


_Parsed = ParsedFile[Usage, Declaration]


def parse(text: str, suffix: str) -> _Parsed:
    """The first declaration is always the file's package, which may be ""."""
    edited = EditedText(text)
    if "\\u" in text:
        edited = with_escapes_read(edited)
    tree = SyntaxTree(edited.text, "tree_sitter_java")
    if tree.root.has_error:
        edited = in_older_syntax(edited)
        tree = SyntaxTree(edited.text, "tree_sitter_java")
    parsed = _Reader(tree).read()
    if edited.text == text:
        return parsed
    return _placed_in(text, edited, parsed)


def _placed_in(text: str, edited: EditedText, parsed: _Parsed) -> _Parsed:
    """What an edited text holds, with the lines and spans of the text itself."""
    lines = Lines(text)
    edited_lines = Lines(edited.text)

    def original_line(line: int) -> int:
        return lines.line_at(edited.original_offset(edited_lines.start_of(line)))

    imports = []
    for written in parsed.imports:
        span = edited.original_span(written.span)
        imports.append(written._replace(line=original_line(written.line), span=span))
    fault = parsed.fault
    if fault:
        fault = ParseFault(original_line(fault.line), fault.cause)
    return ParsedFile(imports, parsed.declarations, fault)


class _Reader:
    def __init__(self, tree: SyntaxTree) -> None:
        self._tree = tree
        self._file = Scope("file")
        self._declarations = Declarations(tree)
        self._imports: list[WrittenImport[Usage]] = []
        self._loaded: list[WrittenImport[Usage]] = []
        self._header = tree.root  # the last statement of `_HEADERS`
        # By spelling, whether it is a type, and the body that it stands in.
        self._first_uses: dict[tuple[str, bool, Scope], DottedName] = {}

    def read(self) -> _Parsed:
        openers: dict[str, Opener] = dict.fromkeys([*_BLOCKS, *TYPES], open_block)
        openers |= dict.fromkeys(BODIES, self._declarations.open_body)
        openers |= dict.fromkeys(_HEADERS, self._open_header)
        openers["module_body"] = open_block
        openers["block"] = open_braces
        limits = NameLimits()
        for name in limits.within(dotted_names(self._tree.root, self._file, openers)):
            if name.scope.kind in _HEADERS:
                self._read_header(name)
            elif not self._declarations.read(name):
                self._read_use(name)
        imports = self._imports + self._names_in_code() + self._loaded
        return ParsedFile(imports, self._declarations.all(), limits.fault or self._tree.fault())

    def _open_header(self, node: Node, parent: Node, outer: Scope) -> Scope:
        self._header = node
        return Scope(node.type, outer)

    def _read_header(self, name: DottedName) -> None:
        kind = name.scope.kind
        if kind == "import_declaration":
            self._read_import(name)
        elif name.before in ("package", "module", "requires", "transitive", "static", "exports"):
            self._declarations.read_header(name, self._header)
        elif kind not in _MODULE_DIRECTIVES:
            self._read_use(name)  # in an annotation

    def _read_import(self, name: DottedName) -> None:
        words = name.words
        last = name.nodes[-1]
        usage = Usage("import")
        if name.after == "*":
            words = [*words, "*"]
            last = name.following
        elif words[-1] == MODULE_MARK and len(words) > 1:
            words = words[:-1]
            last = name.nodes[-2]
            usage = Usage("import module")
        elif name.before == "static":  # it may be a method, which hides no type
            usage = Usage("import static")
        else:
            self._file.types.add(words[-1])
        span = self._tree.span(name.nodes[0], last)
        self._imports.append(WrittenImport(line_of(self._header), ".".join(words), span, usage))

    def _read_use(self, name: DottedName) -> None:
        if name.before == ".":
            return  # a member of what an expression gives
        first = name.nodes[0]
        is_type = name.holder in _HOLDS_TYPES or first.type == "type_identifier"
        if name.after == "@" and self._has_dot_after(name):
            return  # the rest of `a.b.@Marked C` follows
        if name.holder == "scoped_type_identifier" and first.start_byte > name.parent.start_byte:
            name.words[:1] = name_of_type(name.parent).split(".")
            name.nodes[0] = name.parent
        if is_type and name.before == "new" and _is_made_by_an_object(name):
            return
        if name.after == "::":
            is_type = is_type or name.following.children[-1].type == "new"
        elif name.after in ("this", "super"):
            is_type = True
        elif not is_type and len(name.words) == 1 and name.after != "<":
            return
        if name.words[-2:] == ["Class", "forName"] and name.after == "(":
            self._read_loaded_class(name.following)
        head = name.words[0]
        key = (".".join(name.words), is_type, name.scope.body)
        if key in self._first_uses or head in ("var", "$") or name.scope.has_type(head):
            return
        if is_type or not self._is_a_variable(name):
            self._first_uses[key] = name

    def _has_dot_after(self, name: DottedName) -> bool:
        between = self._tree.data[name.nodes[-1].end_byte : name.following.start_byte]
        return between.strip() == b"."

    def _is_a_variable(self, name: DottedName) -> bool:
        head = name.words[0]
        byte = name.nodes[0].start_byte
        return bool(name.scope.variable(head, byte)) or self._declarations.patterns.has(head, byte)

    def _read_loaded_class(self, arguments: Node) -> None:
        """Takes the name in `Class.forName("a.B")`."""
        literal = next(iter(arguments.named_children), arguments)
        found = _CLASS_NAME.fullmatch(text_of(literal))
        if found:
            start = self._tree.span_inside_quotes(literal).start
            span = Span(start, start + len(found[1]))
            self._loaded.append(WrittenImport(line_of(literal), found[1], span, Usage("string")))

    def _names_in_code(self) -> list[WrittenImport[Usage]]:
        """The names that may lead to another file with no import of their own."""
        names: dict[tuple[str, Usage], WrittenImport[Usage]] = {}
        for (spelling, is_type, body), name in self._first_uses.items():
            head = name.words[0]
            if body.has_member_type(head) or self._declarations.is_type_parameter(name):
                continue
            if is_type:
                usage = Usage("type", body.place.bases)
            elif body.member(head) or not _may_hold_a_type(name):
                continue
            else:
                usage = Usage("expression", body.place.bases)
            if (spelling, usage) not in names:
                span = self._tree.span(name.nodes[0], name.nodes[-1])
                line = line_of(name.nodes[0])
                names[spelling, usage] = WrittenImport(line, spelling, span, usage)
        return list(names.values())


def _is_made_by_an_object(name: DottedName) -> bool:
    """Whether it is the `Inner` of `outer.new Inner()`, which is looked up in the object's type."""
    return name.holder == "object_creation_expression" and name.parent.children[0].type != "new"


def _may_hold_a_type(expression: DottedName) -> bool:
    """A lone word is a type only in `Type::method` and `Type.<T>method()`."""
    if len(expression.words) > 1 or expression.after == "::":
        return True
    return expression.holder == "method_invocation"
