"""C#: `using`s and qualified names, by the namespaces and types that files declare.

A mention's `members` are the namespace that it is written in and, for a `using`, its alias.
A generic type is spelled as in .NET metadata, with a backtick and the number of its parameters.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from posixpath import dirname
from typing import TYPE_CHECKING

from archline.checker.files.paths import folders_above
from archline.checker.languages.api import Facts, Link, Mention, Sources
from archline.checker.languages.support.declared_names import (
    IN_CODE,
    Binding,
    Declarations,
    Word,
    dotted_names,
    links_by_mention,
    nearest,
    prefixes,
    qualified,
)

if TYPE_CHECKING:
    from tree_sitter import Node

_TYPES = frozenset(
    f"{kind}_declaration" for kind in "class struct interface enum record delegate".split()
)
_VALUES = frozenset(
    "variable_declarator parameter property_declaration event_declaration".split(),
)
_HOLDS_TYPES = frozenset(
    """base_list type_argument_list attribute generic_name as_expression is_expression
    constant_pattern explicit_interface_specifier primary_constructor_base_type
    alias_qualified_name""".split()
)
_STRUCTURE = """
(namespace_declaration name: (_) @name) @namespace
(file_scoped_namespace_declaration name: (_) @name) @namespace
(using_directive) @using
"""
_ROOTED = "global::"


def extract(data: bytes, suffix: str) -> Facts:
    from archline.checker.languages.support.syntax_trees import SyntaxTree, line_of

    tree = SyntaxTree(data, "tree_sitter_c_sharp")
    usings, declares, used = list[Mention](), list[str](), dict[tuple[str, str, bool], int]()
    own_types, values = set[str](), set[str]()
    scopes = [(tree.root.end_byte + 1, "")]  # where each open namespace ends, and its name
    ahead = sorted(
        (match.get("using") or match["namespace"] for match in tree.matches(_STRUCTURE)),
        key=lambda node: -node.start_byte,
    )
    type_end, alias, qualifier = 0, "", ""
    for run in dotted_names(tree.root) if tree.root.child_count else ():
        first, name = run[0], ".".join(map(_spelling, run))
        at, parent = first.node.start_byte, first.parent
        while len(scopes) > 1 and scopes[-1][0] <= at:
            scopes.pop()
        scope = scopes[-1][1]
        if parent.type == "alias_qualified_name" and first.field == "alias":
            qualifier = name
            continue
        if first.before == "::":
            name = f"{qualifier}::{name}" if qualifier == "global" else f"{qualifier}.{name}"
        if ahead and ahead[-1].start_byte <= at:  # the first name of a namespace or a `using`
            while len(ahead) > 1 and ahead[-2].start_byte <= at:  # as in `using N = int[];`
                ahead.pop()
                alias = ""
            if parent.type == "using_directive" and first.field == "name":
                alias = name
                continue
            opening = ahead.pop()
            if opening.type != "using_directive":
                end = opening.end_byte if opening.type == "namespace_declaration" else scopes[0][0]
                scopes.append((end, qualified(scope, name)))
                declares.append(f"namespace {scopes[-1][1]}")
                continue
            if at < opening.end_byte:
                form = "global" if opening.children[0].type == "global" else "using"
                usings.append(Mention(line_of(opening), name, (scope, alias), form=form))
                alias = ""
                continue
            alias = ""  # it stood for a type with no name in it, such as `int[]`
        if first.field == "name" and parent.type in _TYPES:
            modifiers = _modifiers(parent)
            if at < type_end or b"file" in modifiers:
                own_types.add(name)
            else:
                kinds = ("type", "partial") if b"partial" in modifiers else ("type",)
                declares += (f"{kind} {qualified(scope, name)}" for kind in kinds)
            type_end = max(type_end, parent.end_byte)
        elif first.field == "name" and parent.type == "type_parameter":
            own_types.add(name)
        elif first.field == "name" and parent.type in _VALUES:
            values.add(name)
        elif first.field == "name" and parent.type == "method_declaration":
            if _is_extension(parent):
                declares.append(f"extension {qualified(scope, name.partition('`')[0])}")
        else:
            in_expression = parent.type == "member_access_expression"
            for use in _uses(run, name):
                used.setdefault((use, scope, in_expression), line_of(first.node))
    in_code = [
        Mention(line, name, (scope,), form=IN_CODE)
        for (name, scope, in_expression), line in used.items()
        if (head := name.partition(".")[0]) not in own_types
        and not (in_expression and head in values)
    ]
    return Facts(usings + in_code, list(dict.fromkeys(declares)), tree.fault())


def _spelling(word: Word) -> str:
    name = (word.node.text or b"").decode(errors="replace").removeprefix("@")
    if word.parent.type == "generic_name" or (word.field == "name" and word.parent.type in _TYPES):
        after = word.node.next_sibling
        if after and after.type in ("type_argument_list", "type_parameter_list"):
            return f"{name}`{1 + sum(child.type == ',' for child in after.children)}"
    return name


def _modifiers(node: "Node") -> list[bytes | None]:
    return [child.text for child in node.children if child.type == "modifier"]


def _is_extension(method: "Node") -> bool:
    parameters = method.child_by_field_name("parameters")
    return any(b"this" in _modifiers(one) for one in (parameters.children if parameters else ()))


def _uses(run: list[Word], name: str) -> Iterator[str]:
    """What a dotted name may stand for: a type, or, with a dot in front, an extension method."""
    first, last = run[0], run[-1]
    if last.before == ".":
        call = last.parent.next_sibling
        if last.parent.type == "generic_name" or (call and call.type == "argument_list"):
            yield "." + _spelling(last).partition("`")[0]
    if first.before == ".":
        return
    if len(run) > 1 or first.field in ("type", "returns") or first.parent.type in _HOLDS_TYPES:
        yield name
        holder = last.parent if len(run) == 1 else last.parent.parent
        if holder and holder.type == "attribute":
            yield f"{name}Attribute"


class Resolver:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._declared = Declarations(sources, ("System", "Microsoft", "Windows"))
        self._namespaces = {
            prefix for name in self._declared.names("namespace") for prefix in prefixes(name)
        }
        self._projects = [path for path in sources.tree.paths if path.endswith(".csproj")]
        self._project_folders = set(map(dirname, self._projects))
        self._links_of_code = lru_cache(1)(lambda path: links_by_mention(path, self._bind(path)))

    def resolve(self, path: str, mention: Mention) -> Iterable[Link]:
        links = self._links_of_code(path).get((mention.line, mention.name), [])
        if mention.form == IN_CODE:
            return links
        name = self._full_name(mention)
        if found := self._declared.type_in(name):
            return [Link("file", file) for file in self._files(path, found) if file != path]
        if self._declared.owns(name):
            return links
        missing = self._declared.missing(name, re.sub(r"`\d+|^global::", "", mention.name))
        holds_only_namespaces = missing.kind == "unresolved" and name in self._namespaces
        return links if holds_only_namespaces else [*links, missing]

    def _full_name(self, using: Mention) -> str:
        """The innermost namespace that holds a `using`'s first word decides what it means."""
        if using.name.startswith(_ROOTED):
            return using.name.removeprefix(_ROOTED)
        head = using.name.partition(".")[0]
        scopes = (scope for scope in prefixes(using.members[0]) if self._has(scope, head))
        return qualified(next(scopes, ""), using.name)

    def _has(self, namespace: str, member: str) -> bool:
        name = qualified(namespace, member)
        return name in self._namespaces or bool(self._declared.files("type", name))

    def _files(self, path: str, name: str | None) -> list[str]:
        """The nearest file that declares a type, with its other parts in the same project."""
        files = nearest(path, self._declared.files("type", name or ""))[:1]
        parts = self._declared.files("partial", name or "")
        if files and files[0] in parts and files[0] != path:
            return [part for part in parts if self._project(part) == self._project(files[0])]
        return files

    def _project(self, path: str) -> str | None:
        return next((up for up in folders_above(path) if up in self._project_folders), None)

    def _bind(self, path: str) -> Iterator[Binding]:
        mentions = self._sources.facts(path).mentions
        usings: dict[str, list[tuple[str, str, Mention | None]]] = {}
        for using in (mention for mention in mentions if mention.form != IN_CODE):
            scope, alias = using.members
            usings.setdefault(scope, []).append((self._full_name(using), alias, using))
        for name, alias in self._global_usings.get(self._project(path), ()):
            usings.setdefault("", []).append((name, alias, None))
        for use in (mention for mention in mentions if mention.form == IN_CODE):
            if use.name.startswith(_ROOTED):
                found = self._declared.type_in(use.name.removeprefix(_ROOTED))
                yield from (Binding(file, use) for file in self._files(path, found))
                continue
            for scope in (*prefixes(use.members[0]), ""):
                if (bound := self._look_up(path, use, scope, usings.get(scope, ()))) is not None:
                    yield from bound
                    break

    def _look_up(
        self, path: str, use: Mention, scope: str, usings: Sequence[tuple[str, str, Mention | None]]
    ) -> list[Binding] | None:
        """What a name means in one namespace, or None if the search goes on outwards."""
        head, _, rest = use.name.partition(".")
        if head and self._has(scope, head):
            found = self._declared.type_in(qualified(scope, use.name))
            implicit = found == qualified(scope, head)
            return [Binding(file, use, implicit) for file in self._files(path, found)]
        for name, alias, using in usings:
            if alias and alias == head:
                found = self._declared.type_in(qualified(name, rest))
                return [Binding(file, using or use) for file in self._files(path, found)]
        bound = [
            Binding(file, using or use)
            for name, alias, using in usings
            if not alias
            for file in (
                self._files(path, f"{name}.{head}")
                if head
                else nearest(path, self._declared.files("extension", f"{name}.{rest}"))
            )
        ]
        return bound or None

    @cached_property
    def _global_usings(self) -> dict[str | None, list[tuple[str, str]]]:
        """The names and aliases that hold throughout each project."""
        found: dict[str | None, list[tuple[str, str]]] = {}
        for path in self._sources.paths:
            found.setdefault(self._project(path), []).extend(
                (self._full_name(mention), mention.members[1])
                for mention in self._sources.facts(path).mentions
                if mention.form == "global"
            )
        for path in self._projects:
            found.setdefault(dirname(path), []).extend(self._using_items(path))
        return found

    def _using_items(self, project: str) -> list[tuple[str, str]]:
        from xml.etree import ElementTree

        try:
            root = ElementTree.fromstring(self._sources.tree.read(project))
        except (OSError, ValueError, LookupError, ElementTree.ParseError) as error:
            line = getattr(error, "position", (1,))[0]
            cause = getattr(error, "strerror", None) or error
            self._sources.complain(project, line, f"it cannot be read as XML: {cause}")
            return []
        return [
            (name.strip(), item.get("Alias", ""))
            for item in root.iterfind(".//{*}Using[@Include]")
            for name in item.attrib["Include"].split(";")
        ]
