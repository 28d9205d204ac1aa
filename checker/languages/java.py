"""Java: imports and qualified names, by the packages and types that files declare."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from archline.checker.languages.api import Facts, Link, Mention, Sources
from archline.checker.languages.support.declared_names import (
    IN_CODE,
    Binding,
    Declarations,
    dotted_names,
    links_by_mention,
    nearest,
    qualified,
)

_TYPES = frozenset(
    f"{kind}_declaration" for kind in ("class", "interface", "enum", "record", "annotation_type")
)
_VARIABLES = ("variable_declarator", "formal_parameter", "enum_constant")


def extract(data: bytes, suffix: str) -> Facts:
    from archline.checker.languages.support.syntax_trees import SyntaxTree, line_of, text_of

    tree = SyntaxTree(data, "tree_sitter_java")
    package, imports, types = "", list[Mention](), list[str]()
    own_types, variables, used = set[str](), set[str](), dict[str, int]()
    for statement in tree.root.children:
        runs = list(dotted_names(statement)) if statement.child_count else []
        names = [".".join(text_of(word.node) for word in run) for run in runs]
        if statement.type == "import_declaration" and names:
            wildcard = any(child.type == "asterisk" for child in statement.children)
            if len(names) == 1:  # `import module a.b` names no file
                written = f"{names[0]}.*" if wildcard else names[0]
                imports.append(Mention(line_of(statement), written))
                if not wildcard:
                    own_types.add(written.rpartition(".")[2])
            continue
        if statement.type == "package_declaration" and names:
            package = names.pop()  # annotations come before it
        for (first, *rest), name in zip(runs, names, strict=False):
            parent = first.parent.type
            if parent == "type_parameter" or (parent in _TYPES and first.field == "name"):
                own_types.add(name)
                if first.parent == statement:
                    types.append(name)
            elif parent in _VARIABLES and first.field == "name":
                variables.add(name)
            elif first.before != "." and (
                rest
                or first.node.type == "type_identifier"
                or first.before == "@"
                or (parent == "method_reference" and first.before != "::")
            ):
                used.setdefault(name, line_of(first.node))
    in_code = [
        Mention(line, name, form=IN_CODE)
        for name, line in used.items()
        if (head := name.partition(".")[0]) not in own_types
        # A variable `post` in one method does not hide the package `post` from the others.
        and (head not in variables or name.count(".") > 1)
    ]
    declares = [f"namespace {package}", *(f"type {qualified(package, name)}" for name in types)]
    return Facts(imports + in_code, declares, tree.fault())


class Resolver:
    def __init__(self, sources: Sources) -> None:
        self._facts = sources.facts
        self._declared = Declarations(sources, ("java", "javax", "jakarta"))
        self._links_of_code = lru_cache(1)(lambda path: links_by_mention(path, self._bind(path)))

    def resolve(self, path: str, mention: Mention) -> Iterable[Link]:
        name = mention.name.removesuffix(".*")
        if mention.form != IN_CODE and (found := self._declared.type_in(name)) and "." in found:
            return [Link("file", file) for file in self._file(path, found) if file != path]
        links = self._links_of_code(path).get((mention.line, mention.name), [])
        if links or mention.form == IN_CODE or self._declared.owns(name):
            return links
        return [self._declared.missing(name, mention.name)]

    def _file(self, path: str, type_name: str) -> list[str]:
        return nearest(path, self._declared.files("type", type_name))[:1]

    def _bind(self, path: str) -> Iterator[Binding]:
        facts = self._facts(path)
        package = facts.declares[0].partition(" ")[2]
        wildcards = [mention for mention in facts.mentions if mention.name.endswith(".*")]
        for use in facts.mentions:
            if use.form != IN_CODE:
                continue
            head = use.name.partition(".")[0]
            if own := self._file(path, qualified(package, head)):
                yield Binding(own[0], use, implicit=True)
            elif imported := [
                Binding(file, wildcard)
                for wildcard in wildcards
                for file in self._file(path, wildcard.name[:-1] + head)
            ]:
                yield imported[0]
            elif (found := self._declared.type_in(use.name)) and found != head:
                yield Binding(self._file(path, found)[0], use)
