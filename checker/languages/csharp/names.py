"""The names that a C# file imports and uses."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

from archline.checker.languages.api import ParsedFile, WrittenImport
from archline.checker.languages.csharp.declarations import METHODS, TYPES, Declarations
from archline.checker.languages.csharp.symbols import (
    ROOTED,
    STATIC,
    count_of,
    last_word_of_type,
    plain,
    symbol_of,
    without_arity,
)
from archline.checker.languages.support.declared_names import Declaration
from archline.checker.languages.support.dotted_names import (
    DottedName,
    dotted_names,
    first_word,
    last_word,
    open_block,
)
from archline.checker.languages.support.scopes import Place, Scope, Variable
from archline.checker.languages.support.syntax_trees import SyntaxTree, line_of, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

    from archline.checker.languages.support.dotted_names import Opener

_BLOCKS = """block constructor_declaration operator_declaration conversion_operator_declaration
    indexer_declaration lambda_expression anonymous_method_expression for_statement catch_clause
    foreach_statement using_statement fixed_statement while_statement switch_body query_expression
    switch_expression_arm arrow_expression_clause""".split()
_HOLDS_TYPES = frozenset(
    """base_list type_argument_list qualified_name explicit_interface_specifier as_expression
    primary_constructor_base_type alias_qualified_name""".split()
)
_MEMBERS = ("method_declaration", "property_declaration", "event_declaration")
_MEMBER_HOLDERS = ("member_access_expression", "member_binding_expression", "generic_name")
# What may follow a method that is handed on, and not called.
_AFTER_A_METHOD_GROUP = frozenset([",", ")", ";", "}", "]", ":", "??"])

Form = Literal[
    "using",
    "global using",
    "type",
    "attribute",
    "expression",  # its first word may be a variable, and its last words members
    "member",  # of a value or a type, which may be an extension
    "implied member",  # one that a statement calls without naming it, such as `Deconstruct`
    "lone member",  # with nothing before it, as one from a `using static` has
]
USING_FORMS = ("using", "global using")


class Usage(NamedTuple):
    """How a name is used. Of the uses in code that are alike, only the first is listed.

    A member's symbol is `Name/2` for a call with two arguments, `Name/` where it may be a method
    that is not called, and `Name` where it can only be a property.
    """

    form: Form
    symbol: str
    namespace: str  # the one that it is written in
    bases: str = ""  # of the types around it
    alias: str = ""  # that a `using` gives it
    receiver: str = ""  # the last word of the type that a member is taken from, if that is known


# A use that a member which is declared further on may yet hide: the arguments of `_usage_of`.
_Use = tuple[Form, str, Scope, str, str]


def read_names(tree: SyntaxTree) -> ParsedFile[Usage, Declaration]:
    return _Reader(tree).read()


class _Reader:
    """Goes through a file's dotted names once, in the order of the text."""

    def __init__(self, tree: SyntaxTree) -> None:
        self._tree = tree
        self._declarations = Declarations(tree)
        self._usings: list[WrittenImport[Usage]] = []
        self._first_uses: dict[_Use, tuple[DottedName, int]] = {}  # with the word's position
        self._extern_aliases = {"global"}
        self._qualifiers: dict[DottedName, DottedName] = {}  # what stands before a name's `::`
        self._using: Node | None = None  # the directive whose name is still to come
        self._alias = ""  # that it gives

    def read(self) -> ParsedFile[Usage, Declaration]:
        declarations = self._declarations
        openers: dict[str, Opener] = dict.fromkeys(_BLOCKS, open_block)
        openers |= dict.fromkeys(TYPES, declarations.open_type)
        openers |= dict.fromkeys(METHODS, declarations.open_method)
        openers["extension_declaration"] = declarations.open_extension_block
        openers["field_declaration"] = declarations.open_field
        openers["event_field_declaration"] = declarations.open_field
        openers["namespace_declaration"] = _open_namespace
        openers["constant_pattern"] = _open_pattern
        openers["using_directive"] = self._open_using

        previous = None
        for name in dotted_names(self._tree.root, Scope("file"), openers):
            if name.before == "::" and previous:
                self._qualifiers[name] = previous
            if name.after == "::":
                pass
            elif name.before == "namespace":
                declarations.enter_namespace(symbol_of(name), name.scope)
            elif name.holder == "extern_alias_directive":
                self._extern_aliases.add(symbol_of(name))
            elif self._using and name.scope.kind == "using":
                self._read_using(self._using, name)
            elif not declarations.read(name):
                self._read_use(name, previous)
            previous = name
        imports = self._usings + self._names_in_code()
        return ParsedFile(imports, declarations.all(), self._tree.fault())

    def _open_using(self, node: Node, parent: Node, outer: Scope) -> Scope:
        self._using = node
        self._alias = ""
        return Scope("using", outer)

    def _read_using(self, statement: Node, name: DottedName) -> None:
        if name.after == "=":
            self._alias = symbol_of(name)
        elif name.holder != "tuple_element" or name.field != "name":
            form: Form = "using"
            if statement.children[0].type == "global":
                form = "global using"
            usage = Usage(form, self._symbol(name), name.scope.place.namespace, alias=self._alias)
            self._usings.append(self._as_written(name, usage, line_of(statement)))
            self._using = None

    def _symbol(self, name: DottedName) -> str:
        if name.before != "::" or name not in self._qualifiers:
            return symbol_of(name)
        qualifier = symbol_of(self._qualifiers[name])
        if qualifier in self._extern_aliases:
            return ROOTED + symbol_of(name)
        return f"{qualifier}.{symbol_of(name)}"

    def _read_use(self, name: DottedName, previous: DottedName | None) -> None:
        if name.before == ".":
            if name.holder in _MEMBER_HOLDERS:
                self._read_members(name, 0, _receiver_before(name, previous))
            return
        form = _form_of(name, previous)
        if form is None:
            return
        if form == "type" and len(name.words) > 1 and name.last_parent.type in _MEMBERS:
            name.words.pop()  # it is `IFace.Member`, which implements that member
            name.nodes.pop()
        scope = name.scope
        symbol = self._symbol(name)
        head = first_word(symbol)
        if form in ("type", "attribute"):
            if name.holder == "base_list" and scope.outer:  # a type's members are not seen there
                scope = scope.outer
            if form == "attribute" and "InternalsVisibleTo" in symbol:
                self._declarations.add_friends()
            if not scope.has_type(head):
                self._add(name, form, symbol, scope)
            return

        variable = _variable(name, head)
        if len(name.words) > 1:
            self._read_members(name, 1, name)
        elif variable:
            self._read_implied_member(name, variable)
        if variable or scope.has_type(head):
            return
        if form == "lone member":
            symbol = _member_symbol(name, 0)
        elif name.after == "<" and _arguments_of(name):
            symbol = without_arity(symbol)  # the type arguments are a method's
        self._add(name, form, symbol, scope)

    def _read_members(self, name: DottedName, start: int, receiver: DottedName | None) -> None:
        """Takes the words from `start` on. `receiver` has the one word before them, if any."""
        type_name = ""
        receiver_name = ""
        if receiver:
            word = plain(receiver.words[0])
            variable = _variable(receiver, word)
            if variable:
                type_name = variable.type_name
            else:
                receiver_name = word
        elif name.holder == "member_access_expression":
            type_name = _type_before_dot(name)
        for position in range(start, len(name.words)):
            symbol = _member_symbol(name, position)
            key: _Use = ("member", symbol, name.scope.body, type_name, receiver_name)
            self._first_uses.setdefault(key, (name, position))
            type_name = ""
            receiver_name = ""

    def _read_implied_member(self, name: DottedName, variable: Variable) -> None:
        if variable.type_name and name.before in ("in", "await", "="):
            for symbol in _implied_members(name):
                self._add(name, "implied member", symbol, name.scope, variable.type_name)

    def _add(
        self, name: DottedName, form: Form, symbol: str, scope: Scope, receiver: str = ""
    ) -> None:
        self._first_uses.setdefault((form, symbol, scope.body, receiver, ""), (name, 0))

    def _names_in_code(self) -> list[WrittenImport[Usage]]:
        """The names that may lead to another file."""
        names: dict[Usage, WrittenImport[Usage]] = {}
        for key, (name, position) in self._first_uses.items():
            usage = _usage_of(*key)
            if usage is None or usage in names:
                continue
            if usage.form == "member":
                node = name.nodes[position]
                span = self._tree.span(node, node)
                names[usage] = WrittenImport(line_of(node), name.words[position], span, usage)
            else:
                names[usage] = self._as_written(name, usage, line_of(name.nodes[0]))
        return list(names.values())

    def _as_written(self, name: DottedName, usage: Usage, line: int) -> WrittenImport[Usage]:
        text = ".".join(name.words)
        first = name.nodes[0]
        if name in self._qualifiers:
            text = f"{self._qualifiers[name].words[0]}::{text}"
            first = self._qualifiers[name].nodes[0]
        return WrittenImport(line, text, self._tree.span(first, name.nodes[-1]), usage)


def _open_namespace(node: Node, parent: Node, outer: Scope) -> Scope:
    return Scope("namespace", outer, Place(outer.place.namespace))


def _open_pattern(node: Node, parent: Node, outer: Scope) -> Scope:
    """The grammar takes `Point(1, 2)` and `(A, B)` for constants, as it does a type by itself."""
    return Scope("pattern", outer)


def _variable(name: DottedName, word: str) -> Variable | None:
    return name.scope.variable(word, name.nodes[0].start_byte)


def _usage_of(form: Form, symbol: str, body: Scope, receiver: str, taken_from: str) -> Usage | None:
    """What is left of a use once every member is known.

    `taken_from` is the word before a member, if that is no local variable: a field, or a type.
    """
    namespace, _, bases = body.place
    if taken_from:
        member = body.member(taken_from)
        if member is None:
            return Usage(form, symbol, namespace, bases, "", STATIC + taken_from)
        receiver = member.type_name
    if form in ("member", "implied member"):
        return Usage(form, symbol, namespace, "", "", receiver)
    head = first_word(symbol).partition("/")[0]
    if body.has_member_type(head):
        return None
    if form in ("expression", "lone member") and body.member(head):
        return None
    return Usage(form, symbol, namespace, bases)


def _form_of(name: DottedName, previous: DottedName | None) -> Form | None:
    """What a name may be, going by where it stands. None for a label or the like."""
    holder = name.holder
    if name.field in ("type", "returns"):
        return "type"
    if holder in ("attribute", "qualified_name", "generic_name", "alias_qualified_name"):
        return _form_of_whole(name)
    if holder in _HOLDS_TYPES and name.field != "left":
        return "type"
    if name.after == ":" and name.before in ("{", ",", ";", "}", "("):
        return None  # a label, or a property in a pattern
    if len(name.words) > 1:
        return "expression"
    if name.before == "is":
        return "type"
    if name.scope.kind == "pattern":
        return "expression"
    if holder == "parenthesized_expression":
        return "expression"  # a cast such as `(T)(a)` may be parsed as a call
    if name.before == "(" and previous and previous.words == ["nameof"]:
        return "expression"
    if holder.startswith("preproc") or (name.after == "=" and name.before in ("{", ",")):
        return None
    if name.words[0] in ("nameof", "_", "value"):
        return None
    return "lone member"


def _form_of_whole(name: DottedName) -> Form:
    """The form of a name whose first word is inside a node for a longer name."""
    if name.before in ("[", ",", ":", "::"):
        whole: Node | None = name.last_parent
        while whole and whole.type in ("qualified_name", "generic_name", "alias_qualified_name"):
            whole = whole.parent
        if whole and whole.type == "attribute":
            return "attribute"
    if name.last_parent.type == "member_access_expression":
        return "expression"
    if name.holder == "generic_name" and name.scope.kind != "pattern" and _arguments_of(name):
        return "lone member"
    return "type"


def _arguments_of(name: DottedName) -> Node | None:
    """The arguments that the last word of a name is called with."""
    if name.after == "(" and name.following.type == "argument_list":
        return name.following
    if name.after != "<" or name.last_parent.type != "generic_name":
        return None
    around = name.last_parent.parent
    if around and around.type in ("member_access_expression", "member_binding_expression"):
        if around.end_byte != name.last_parent.end_byte:
            return None
        around = around.parent
    if around and around.type == "invocation_expression":
        return around.child_by_field_name("arguments")
    return None


def _member_symbol(name: DottedName, position: int) -> str:
    word = plain(name.words[position])
    if position + 1 < len(name.words):
        return word
    arguments = _arguments_of(name)
    if arguments:
        return f"{word}/{count_of(arguments)}"
    if name.after in _AFTER_A_METHOD_GROUP or name.last_parent.type == "generic_name":
        return f"{word}/"
    return word


def _receiver_before(name: DottedName, previous: DottedName | None) -> DottedName | None:
    """The `a` of `a?.b` or `a!.b`."""
    if previous and previous.after in ("?", "!") and len(previous.words) == 1:
        is_adjacent = previous.nodes[0].end_byte + 2 == name.nodes[0].start_byte
        if is_adjacent and previous.before != ".":
            return previous
    return None


def _type_before_dot(name: DottedName) -> str:
    """The type of what a member is taken from, where the syntax alone tells it."""
    value = name.parent.child(0)
    if value is None:
        return ""
    kind = value.type
    if kind == "this":
        return last_word(name.scope.place.owner)
    if kind in ("string_literal", "interpolated_string_expression"):
        return "String"
    if kind == "integer_literal" and text_of(value).isdigit():
        return "Int32"
    if kind == "object_creation_expression":
        return last_word_of_type(value.child_by_field_name("type"))
    if kind in ("predefined_type", "generic_name"):
        return STATIC + last_word_of_type(value)
    return ""


def _implied_members(name: DottedName) -> list[str]:
    """The methods that a statement calls on a variable without naming them."""
    if name.holder == "foreach_statement":
        return ["GetEnumerator/0", "GetAsyncEnumerator/0"]
    if name.holder == "await_expression":
        return ["GetAwaiter/0"]
    if name.holder == "from_clause":
        return ["Select/1", "SelectMany/2"]
    if name.holder == "assignment_expression":
        left = name.parent.children[0]
        if left.type in ("tuple_expression", "declaration_expression"):
            return ["Deconstruct/"]
    return []
