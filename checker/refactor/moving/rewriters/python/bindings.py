"""Which statements give a name its value, in each scope of a Python file."""

import ast
from dataclasses import dataclass, field
from typing import NamedTuple

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Binding(NamedTuple):
    """`statement` and `alias` are those of an import, and None for any other way to bind a name."""

    statement: ast.Import | ast.ImportFrom | None = None
    alias: ast.alias | None = None


@dataclass(eq=False)
class Scope:
    outer: "Scope | None" = None
    is_class: bool = False
    names: dict[str, list[Binding]] = field(default_factory=dict)
    shared: dict[str, "Scope"] = field(default_factory=dict)  # by `global` and `nonlocal`

    def holder_of(self, name: str) -> "Scope | None":
        """The scope whose variable a name in this one means. A class hides its own from methods."""
        if name in self.shared:
            return self.shared[name].holder_of(name)
        scope: Scope | None = self
        while scope and (name not in scope.names or (scope.is_class and scope is not self)):
            scope = scope.outer
        return scope


class Use(NamedTuple):
    """A name that is read, with the attributes that follow it, as in `shop.cart.total`."""

    scope: Scope
    words: list[str]
    nodes: list[ast.expr]  # that end with each word


class Bindings:
    def __init__(self, tree: ast.Module) -> None:
        self.top = Scope()
        self.scopes = [self.top]
        self.uses: list[Use] = []
        self.exported: set[str] = set()  # by `__all__`
        pending: list[tuple[ast.AST, Scope]] = [(tree, self.top)]
        while pending:
            pending += reversed(self._visit(*pending.pop()))

    def of(self, use: Use) -> list[Binding]:
        holder = use.scope.holder_of(use.words[0])
        if holder is None:
            return []
        return holder.names[use.words[0]]

    def everywhere(self, name: str) -> list[Binding]:
        return [binding for scope in self.scopes for binding in scope.names.get(name, ())]

    def _visit(self, node: ast.AST, scope: Scope) -> list[tuple[ast.AST, Scope]]:
        """Note what the node itself does, and return what is inside it, each with its scope."""
        if isinstance(node, ast.Attribute | ast.Name):
            return self._visit_name(node, scope)
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                name = alias.asname or alias.name.partition(".")[0]
                self._bind(scope, name, Binding(node, alias))
            return []
        if isinstance(node, ast.Global):
            scope.shared.update(dict.fromkeys(node.names if scope.outer else (), self.top))
        elif isinstance(node, ast.Nonlocal) and scope.outer:
            scope.shared.update(dict.fromkeys(node.names, scope.outer))
        elif isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign) and scope is self.top:
            self._note_exports(node)
        # A function, a class, `except … as`, and the patterns of `match` have these fields.
        for bound in (getattr(node, "name", None), getattr(node, "rest", None)):
            if isinstance(bound, str):
                self._bind(scope, bound, Binding())
        if isinstance(node, (*_FUNCTIONS, ast.ClassDef, *_COMPREHENSIONS)):
            return self._open_scope(node, scope)
        return [(child, scope) for child in ast.iter_child_nodes(node)]

    def _visit_name(self, node: ast.expr, scope: Scope) -> list[tuple[ast.AST, Scope]]:
        nodes = [node]
        words: list[str] = []
        while isinstance(node, ast.Attribute):
            words.insert(0, node.attr)
            node = node.value
            nodes.insert(0, node)
        if not isinstance(node, ast.Name):
            return [(node, scope)]
        if isinstance(node.ctx, ast.Load):
            self.uses.append(Use(scope, [node.id, *words], nodes))
        else:
            self._bind(scope, node.id, Binding())
        return []

    def _open_scope(self, node: ast.AST, outer: Scope) -> list[tuple[ast.AST, Scope]]:
        """Decorators, defaults, bases and a comprehension's first source are read outside it."""
        inner = Scope(outer, is_class=isinstance(node, ast.ClassDef))
        self.scopes.append(inner)
        if isinstance(node, _COMPREHENSIONS):
            first, *_ = node.generators
            children = [child for child in ast.iter_child_nodes(node) if child is not first]
            inside = [(child, inner) for child in (first.target, *first.ifs, *children)]
            return [(first.iter, outer), *inside]
        assert isinstance(node, (*_FUNCTIONS, ast.ClassDef))
        if not isinstance(node, ast.ClassDef):
            for argument in ast.iter_child_nodes(node.args):
                if isinstance(argument, ast.arg):
                    self._bind(inner, argument.arg, Binding())
        body = set(node.body) if isinstance(node.body, list) else {node.body}
        return [(child, inner if child in body else outer) for child in ast.iter_child_nodes(node)]

    def _bind(self, scope: Scope, name: str, binding: Binding) -> None:
        scope.shared.get(name, scope).names.setdefault(name, []).append(binding)

    def _note_exports(self, statement: ast.stmt) -> None:
        inside = list(ast.walk(statement))
        if any(isinstance(node, ast.Name) and node.id == "__all__" for node in inside):
            for node in inside:
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    self.exported.add(node.value)
