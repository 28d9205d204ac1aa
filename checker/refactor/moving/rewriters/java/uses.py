"""Whether one Java file will still be allowed all that it uses of its package."""

from __future__ import annotations

from typing import TYPE_CHECKING

from archline.canonical.base.wording import quote
from archline.checker.languages.java.declarations import modifiers_of
from archline.checker.languages.support.names.dotted_names import prefixes
from archline.checker.languages.support.syntax_trees import line_of, text_of
from archline.checker.refactor.moving.java_classes import (
    PACKAGE_PRIVATE,
    RESTRICTED,
    Class,
    Kind,
    Member,
    field_text,
    type_name_of,
)
from archline.checker.refactor.moving.move import CannotMove
from archline.checker.refactor.moving.rewriters.java.expressions import (
    Expressions,
    Types,
    count_of_arguments,
)
from archline.checker.refactor.moving.rewriters.java.hierarchy import Found, Hierarchy
from archline.checker.refactor.moving.rewriters.jvm.plan import Plan

if TYPE_CHECKING:
    from tree_sitter import Node

_USE = """[
    (type_identifier) (scoped_type_identifier) (identifier) (annotation) (marker_annotation)
    (field_access) (method_invocation) (method_reference) (object_creation_expression)
    (explicit_constructor_invocation) (import_declaration)
] @use"""
_NAMING_FIELDS = ("name", "field", "key")
_NO_VALUE_IN = """method_reference scoped_identifier import_declaration package_declaration
    labeled_statement break_statement continue_statement""".split()


class Uses:
    """`restricted` has the members of the file's package that are neither public nor private."""

    def __init__(
        self, plan: Plan, hierarchy: Hierarchy, path: str, restricted: dict[str, list[Member]]
    ) -> None:
        self._plan = plan
        self._hierarchy = hierarchy
        self._path = path
        self._restricted = restricted  # by name
        static_imports = []
        for each in plan.source(path).imports:
            if each.is_static and each.is_wildcard:
                static_imports += hierarchy.by_full_name(each.full_name, path)
        self._expressions = Expressions(hierarchy, path, static_imports)

    def check(self) -> None:
        file = self._hierarchy.file(self._path)
        for match in file.tree.matches(_USE):
            self._check_use(match["use"])
        for heir in file.classes.values():
            self._check_implied_super(heir)

    def _check_use(self, node: Node) -> None:
        expressions = self._expressions
        match node.type:
            case "type_identifier" | "scoped_type_identifier" if _is_whole_or_first(node):
                self._check_types(node, expressions.named(type_name_of(node), node))
            case "annotation" | "marker_annotation":
                self._check_types(node, expressions.named(field_text(node, "name"), node))
            case "identifier" if text_of(node) in self._restricted and _is_a_value(node):
                if not expressions.is_variable(node):
                    self._check_member(node, None, "field", text_of(node))
            case "field_access":
                self._check_member(node, node.children[0], "field", field_text(node, "field"))
            case "method_invocation":
                receiver = node.child_by_field_name("object")
                self._check_member(node, receiver, "method", field_text(node, "name"))
            case "method_reference" if node.children[-1].type == "new":
                self._check_creation(node, expressions.type_of(node.children[0]))
            case "method_reference":
                self._check_member(node, node.children[0], "method", text_of(node.children[-1]))
            case "object_creation_expression":
                self._check_creation(node, expressions.type_of(node))
            case "explicit_constructor_invocation" if field_text(node, "constructor") == "super":
                self._check_creation(node, expressions.bases_around(node))
            case "import_declaration":
                self._check_import(node)

    def _check_import(self, node: Node) -> None:
        name = text_of(next(each for each in node.children if each.type.endswith("identifier")))
        for prefix in prefixes(name):
            self._check_types(node, self._hierarchy.by_full_name(prefix, self._path))
        holder, _, word = name.rpartition(".")
        for owner in self._hierarchy.by_full_name(holder, self._path):
            for member in self._restricted.get(word, ()):
                if member.owner in self._hierarchy.ancestors(owner):
                    self._check_found(node, Found(member, ()), None)

    def _check_types(self, place: Node, types: Types) -> None:
        for used in types or ():
            if not self._plan.are_parted(self._path, used.path):
                continue
            if used.access == "protected" and used.outer and self._heirs_around(place, used.outer):
                continue
            if used.word and used.access in RESTRICTED:
                raise self._refusal(place, quote(used.word), used.access, used)

    def _check_member(self, place: Node, receiver: Node | None, kind: Kind, name: str) -> None:
        count = count_of_arguments(place)
        if receiver is None:
            for found in self._expressions.unqualified(place, kind, name, count):
                self._check_found(place, found, None)
            return
        types = self._expressions.type_of(receiver)
        if types is None:  # so it may be any member of that name
            for member in self._restricted.get(name, ()):
                if member.kind == kind and member.takes(count):
                    self._check_found(place, Found(member, self._parted_heirs(member)), [])
            return
        is_own = receiver.type in ("this", "super")
        if not is_own:
            self._check_types(place, types)
        for owner in types:
            for found in self._hierarchy.members(owner, kind, name, count):
                self._check_found(place, found, None if is_own else types)

    def _parted_heirs(self, member: Member) -> tuple[Class, ...]:
        heirs = []
        for path in filter(lambda path: path.endswith(".java"), self._plan.changed):
            for heir in self._hierarchy.file(path).classes.values():
                if member.owner in self._hierarchy.ancestors(heir):
                    heirs.append(heir)
        return tuple(heirs)

    def _check_creation(self, place: Node, types: Types) -> None:
        """Only a subclass's own constructor may call one that is protected."""
        is_of_heir = place.type == "explicit_constructor_invocation"
        is_of_heir = is_of_heir or place.children[-1].type == "class_body"
        self._check_types(place, types)
        for owner in types or ():
            self._check_constructor(place, owner, count_of_arguments(place), is_of_heir=is_of_heir)

    def _check_implied_super(self, heir: Class) -> None:
        for member in heir.members:
            if member.kind != "constructor" or not heir.word:
                continue
            body = member.node.child_by_field_name("body")
            statements = body.named_children if body else []
            if all(each.type != "explicit_constructor_invocation" for each in statements):
                for base in self._hierarchy.bases(heir):
                    self._check_constructor(member.node, base, 0, is_of_heir=True)

    def _check_constructor(self, place: Node, owner: Class, count: int, is_of_heir: bool) -> None:
        for member, _ in self._hierarchy.members(owner, "constructor", "", count):
            self._check_parameters(place, member)
            if member.access == "protected" and is_of_heir:
                continue
            if member.access in RESTRICTED and self._plan.are_parted(self._path, owner.path):
                what = f"a constructor of {quote(owner.word)}"
                raise self._refusal(place, what, member.access, owner)

    def _check_found(self, place: Node, found: Found, receivers: Types) -> None:
        """`receivers` is None for the class's own member."""
        member, heirs = found
        owner = member.owner
        is_parted = self._plan.are_parted(self._path, owner.path)
        self._check_parameters(place, member)
        if member.access == PACKAGE_PRIVATE:
            # A class in another package does not inherit it, and does not pass it on.
            is_cut_off = any(self._plan.are_parted(heir.path, owner.path) for heir in heirs)
            if is_parted or is_cut_off:
                raise self._refusal(place, quote(member.name), member.access, owner)
        is_guarded = member.access == "protected" and is_parted
        if is_guarded and not self._may_use_protected(place, member, receivers):
            raise self._refusal(place, quote(member.name), member.access, owner)

    def _check_parameters(self, place: Node, member: Member) -> None:
        """A lambda, or the array for `...`, is of its parameter's type without naming it."""
        arguments = place.child_by_field_name("arguments")
        kinds = {each.type for each in arguments.named_children} if arguments else set()
        has_lambda = not kinds.isdisjoint(("lambda_expression", "method_reference"))
        for name in member.parameters:
            if has_lambda or name.endswith("..."):
                owner = member.owner
                self._check_types(place, self._hierarchy.named(name.rstrip("."), owner.path, owner))

    def _may_use_protected(self, place: Node, member: Member, receivers: Types) -> bool:
        """A subclass may, on the class itself or on objects of its own kind."""
        heirs = self._heirs_around(place, member.owner)
        if receivers is None or "static" in modifiers_of(member.node):
            return bool(heirs)
        ancestors = self._hierarchy.ancestors
        return any(heir in ancestors(receiver) for heir in heirs for receiver in receivers)

    def _heirs_around(self, place: Node, base: Class) -> list[Class]:
        around = self._expressions.around(place)
        return [heir for heir in around if base in self._hierarchy.ancestors(heir)]

    def _refusal(self, place: Node, what: str, access: str, owner: Class) -> CannotMove:
        cause = f"it uses {what}, which is {access} in {owner.path}"
        return CannotMove.at(self._path, line_of(place), f"{cause}; make that public first")


def _is_whole_or_first(node: Node) -> bool:
    """False for the `B` of `A.B`."""
    holder = node.parent
    return holder is None or holder.type != "scoped_type_identifier" or holder.child(0) == node


def _is_a_value(identifier: Node) -> bool:
    holder = identifier.parent
    if holder is None or holder.type in _NO_VALUE_IN:
        return holder is not None and holder.child(0) == identifier
    return all(holder.child_by_field_name(name) != identifier for name in _NAMING_FIELDS)
