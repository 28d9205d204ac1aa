"""The imports in a file's syntax tree.

Compiling a query for these grammars costs more than parsing many files, so the keywords are found
in the bytes, and the tree is asked only what each of them is.
"""

import re
from collections.abc import Iterator

from tree_sitter import Node

from archline.canonical.base.encoding import UTF16_MARKS, decode
from archline.checker.languages.api import Facts, Mention
from archline.checker.languages.support.syntax_trees import line_of, text_of
from archline.checker.languages.typescript.parsing import TYPE_STAND_IN, parse

_KEYWORD = re.compile(
    re.escape(TYPE_STAND_IN)
    + rb"""(?:[0-9a-f]{2})+|import\b|export\b|require\b|module(?=\s*+["']\.)"""
)
_REFERENCE = re.compile(r"""///\s*<reference\s[^>]*?\bpath\s*=\s*(["'])(.+?)\1""")
_ESCAPE = re.compile(r"\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|u\{([\da-fA-F]{1,6})\}|\r?\n|(.))")
_TYPE_HOLDERS = frozenset(
    "type_alias_declaration type_annotation type_arguments type_query type_predicate constraint "
    "default_type index_type_query mapped_type_clause opting_type_annotation index_signature "
    "omitting_type_annotation adding_type_annotation".split()
)
_CASTS = ("as_expression", "satisfies_expression")


def facts_of(data: bytes, suffix: str) -> Facts:
    if data.startswith(UTF16_MARKS) or b"\0" in data[:4]:
        data = decode(data).encode()
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    tree, source = parse(data, suffix)
    mentions = list(_references(tree.root))
    for keyword in _KEYWORD.finditer(source):
        node = tree.root.descendant_for_byte_range(*keyword.span())
        # Within a comment, a string or a longer name, the node is wider than the word.
        if node and node.byte_range == keyword.span() and (mention := _mention(node)):
            mentions.append(mention)
    return Facts(mentions, fault=tree.fault())


def _references(root: Node) -> Iterator[Mention]:
    """Triple-slash directives count only above the first statement."""
    for node in root.children:
        if node.type not in ("comment", "hash_bang_line"):
            return
        if found := _REFERENCE.match(text_of(node)):
            yield Mention(line_of(node), found[2], type_only=True, form="reference")


def _mention(keyword: Node) -> Mention | None:
    if spelled := (keyword.text or b"").partition(TYPE_STAND_IN)[2]:
        module = bytes.fromhex(spelled.decode()).decode(errors="replace")
        is_code = keyword.type.endswith("identifier")
        return Mention(line_of(keyword), module, type_only=True) if is_code else None
    holder = keyword.parent
    if holder and holder.type == "import":
        keyword, holder = holder, holder.parent
    if holder is None:
        return None
    type_only, form, line = False, "", line_of(keyword)
    match holder.type:
        case "import_statement" | "export_statement" if not keyword.is_named:
            name = _literal(holder.child_by_field_name("source"))
            type_only = name is not None and _takes_only_types(holder)
        case "import_require_clause" if not keyword.is_named and holder.parent:
            name, form = _literal(holder.child_by_field_name("source")), "require"
            type_only, line = _says_type(holder.parent), line_of(holder.parent)
        case "call_expression" if keyword.type == "import":
            name, type_only = _first_argument(holder), _is_type(holder)
        case "call_expression" if keyword.text == b"require":
            name, form = _first_argument(holder), "require"
        case "module" if not keyword.is_named:  # `declare module "./x"` adds to that file's types
            name, type_only = _literal(holder.child_by_field_name("name")), True
        case _:
            return None
    return Mention(line, name, (), type_only, form) if name else None


def _says_type(node: Node) -> bool:
    return any(child.type in ("type", "typeof") for child in node.children)


def _takes_only_types(statement: Node) -> bool:
    if _says_type(statement):
        return True
    parts = _parts(statement)
    if parts[0].type == "import_clause":
        parts = _parts(parts[0])
    if not parts or parts[0].type not in ("named_imports", "export_clause"):
        return False
    names = _parts(parts[0])
    return bool(names) and all(map(_says_type, names))


def _is_type(node: Node) -> bool:
    """Whether `import(…)` stands where a type does."""
    holder = node.parent
    if holder is None:
        return False
    if holder.type == "member_expression":  # a promise has only these members
        member = holder.child_by_field_name("property")
        return member is not None and member.text not in (b"then", b"catch", b"finally")
    if holder.type == "unary_expression":  # `f<typeof import("x")>(y)` is read as a comparison
        return _says_type(holder)
    if holder.type in _CASTS:
        return holder.start_byte != node.start_byte
    return holder.type in _TYPE_HOLDERS or holder.type.endswith("_type")


def _parts(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def _first_argument(call: Node) -> str | None:
    arguments = call.child_by_field_name("arguments")
    parts = _parts(arguments) if arguments and arguments.type == "arguments" else []
    return _literal(parts[0]) if parts else None


def _literal(node: Node | None) -> str | None:
    if node is None or node.type not in ("string", "template_string"):
        return None
    if any(child.type == "template_substitution" for child in node.children):
        return None
    return _ESCAPE.sub(_unescaped, text_of(node)[1:-1])


def _unescaped(escape: re.Match[str]) -> str:
    if digits := escape[1] or escape[2] or escape[3]:
        code = int(digits, 16)
        return escape[0] if 0xD800 <= code <= 0xDFFF or code > 0x10FFFF else chr(code)
    return escape[4] or ""
