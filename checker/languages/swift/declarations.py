"""What a Swift file declares, and the scopes in which its local names hold."""

from dataclasses import dataclass, field

from archline.checker.languages.swift import phrases
from archline.checker.languages.swift.facts import Access, Declaration, Kind, Place
from archline.checker.languages.swift.tokens import Tokens, is_capitalised, is_name, is_word

_TYPES = ("class", "struct", "enum", "protocol", "actor")
_FUNCTIONS = ("func", "init", "subscript", "macro")
_AFTER_HEADER = frozenset(
    """{ } ; associatedtype case enum extension func import init let protocol struct subscript
    typealias var""".split()
)
_BEFORE_PATTERN = ("if", "guard", "while", "case", "catch", ",", "(")
_AFTER_PATTERN = frozenset([*"={};", "", "in", "where", "let", "var", "for", "case"])
_DEEPEST_TYPE = 20  # a member's owner is spelled out in full, so deeper ones count as local


@dataclass
class Scope:
    start: int  # positions of tokens, both inside it
    end: int
    within: str = ""  # the dotted name of the type around it
    # Other files can reach what is declared at the top, and in the types that they can reach.
    is_shared: bool = False
    is_type: bool = False
    place: Place = "body"
    access: Access = "internal"  # of what has no modifier
    is_private: bool = False
    body: int = -1  # the position of its `{`
    bound: dict[str, str] = field(default_factory=dict)  # each name's type, or ""


class Outline:
    """`scopes` are in the order of their starts. `declaring` has the tokens that are no uses."""

    def __init__(self, tokens: Tokens) -> None:
        self.scopes = [Scope(0, tokens.count, is_shared=True)]
        self.declarations: list[Declaration] = []
        self.declaring: set[int] = set()
        self.conditional_imports: set[int] = set()
        self._tokens = tokens
        self._open = list(self.scopes)
        self._conditions = 0
        self._private_types: set[str] = set()
        self._read()

    def _read(self) -> None:
        readers = {
            **dict.fromkeys(_TYPES, self._type),
            **dict.fromkeys(_FUNCTIONS, self._function),
            **dict.fromkeys(("let", "var"), self._variable),
            **dict.fromkeys(("typealias", "associatedtype"), self._alias),
            "extension": self._extension,
            "import": self._import,
            "case": self._cases,
            "for": self._pattern,
            "{": self._block,
            ",": self._further_variable,
        }
        texts = self._tokens.texts
        for position, text in enumerate(texts):
            if text in readers:
                while self._open[-1].end < position:
                    self._open.pop()
                is_label = texts[position + 1] == ":" or position in self.declaring
                if not is_label and texts[position - 1] != ".":
                    readers[text](position)
            elif text.startswith("#if"):
                self._conditions += 1
            elif text.startswith("#endif"):
                self._conditions -= 1

    def _import(self, keyword: int) -> None:
        if self._conditions > 0:
            self.conditional_imports.add(keyword)
        if self._tokens.texts[keyword + 1] in (*_TYPES, "func", "let", "var", "typealias"):
            self.declaring.add(keyword + 1)

    def _type(self, keyword: int) -> None:
        tokens = self._tokens
        name = keyword + 1
        if not is_word(tokens.texts[name]) or tokens.texts[name] in phrases.MODIFIERS:
            return
        if tokens.texts[name + 1] not in ("{", ":", "<", "where") or tokens.starts_line(name):
            return  # `class func`, or a variable that is called `actor`
        if tokens.texts[name] in _AFTER_HEADER:
            return
        outer = self._open[-1]
        access = self._access(keyword)
        scope = self._scope_of_declaration(name)
        inherited = phrases.inherited_types(tokens, tokens.after_generics(name + 1), scope.body)
        self._declare(name, "type", access, types=inherited)
        scope.is_type = True
        scope.is_shared = outer.is_shared and len(self._open) < _DEEPEST_TYPE
        scope.is_private = access == "private"
        if scope.is_shared:
            scope.within = f"{outer.within}.{tokens.name(name)}".lstrip(".")
        if scope.is_private:
            self._private_types.add(scope.within)
        if tokens.texts[keyword] == "protocol":
            scope.access = access
        self._enter(scope)
        for parameter in phrases.generic_parameters(tokens, name + 1):
            self._declare(parameter, "parameter", access)

    def _extension(self, keyword: int) -> None:
        name, after = self._tokens.dotted_name(keyword + 1)
        if not name or len(self._open) > 1:
            return
        scope = self._scope_of_declaration(after - 1)
        inherited = phrases.inherited_types(
            self._tokens, self._tokens.after_generics(after), scope.body
        )
        scope.access = self._access(keyword)
        scope.is_private = name in self._private_types
        scope.is_shared = scope.is_type = True
        scope.within = name
        scope.place = "conformance" if inherited else "extension"
        access: Access = "private" if scope.is_private else "public"
        self.declarations.append(
            Declaration(name, "", "extension", access, "body", [], inherited, False)
        )
        self._enter(scope)

    def _function(self, keyword: int) -> None:
        tokens = self._tokens
        name = keyword
        if tokens.texts[keyword] in ("func", "macro"):
            name += 1
        elif not self._open[-1].is_type:
            return
        generics = name + 1
        while tokens.texts[generics] != "(" and not self._opens_generics(generics):
            if tokens.texts[keyword] == "macro" or generics - name > 5:
                return
            if generics >= tokens.count:
                return
            generics += 1  # past an operator, or the `?` of `init?`
        opening = tokens.after_generics(generics)
        if tokens.texts[opening] != "(":
            return
        if tokens.texts[keyword] == "macro" and not is_name(tokens.texts[name]):
            return
        labels, names = phrases.parameters(tokens, opening)
        if is_word(tokens.texts[name]):
            self._declare(name, "function", self._access(keyword), labels=labels)
        self._enter(self._scope_of_declaration(name))
        for parameter in phrases.generic_parameters(tokens, generics):
            self._bind(parameter)
        for parameter in names:
            self._bind(parameter)
            if is_word(tokens.texts[parameter - 1]):
                self.declaring.add(parameter - 1)

    def _opens_generics(self, position: int) -> bool:
        return self._tokens.texts[position] == "<" and is_word(self._tokens.texts[position + 1])

    def _alias(self, keyword: int) -> None:
        tokens = self._tokens
        name = keyword + 1
        if not is_word(tokens.texts[name]):
            return
        if tokens.texts[keyword] == "associatedtype":
            self._declare(name, "parameter", self._access(keyword))
            return
        meant = phrases.type_at(tokens, tokens.after_generics(name + 1) + 1)
        self._declare(name, "alias", self._access(keyword), types=list(filter(None, [meant])))
        parameters = phrases.generic_parameters(tokens, name + 1)
        if parameters:
            self._enter(self._scope_of_declaration(name))
            for parameter in parameters:
                self._bind(parameter)

    def _variable(self, keyword: int) -> None:
        tokens = self._tokens
        name = keyword + 1
        if not is_word(tokens.texts[name]) or tokens.texts[name + 1] == ".":
            self._pattern(keyword)
            return
        if tokens.texts[keyword - 1] not in _BEFORE_PATTERN and tokens.texts[name] != "_":
            types = list(filter(None, [phrases.type_of_variable(tokens, name)]))
            if self._open[-1].is_shared:
                self._declare(name, "value", self._access(keyword), types=types)
        self._bind(name)

    def _further_variable(self, comma: int) -> None:
        """The `b` of `let a = 1, b = 2`."""
        if self._tokens.texts[comma + 2] == "=" and is_name(self._tokens.texts[comma + 1]):
            self._bind(comma + 1)

    def _pattern(self, keyword: int) -> None:
        """The names of `let (a, b)`, `let .some(a)` and `for a in`."""
        texts = self._tokens.texts
        position = keyword + 1
        depth = 0
        while texts[position] not in _AFTER_PATTERN and (depth or texts[position] != ":"):
            if texts[position] == "(":
                depth += 1
            elif texts[position] == ")":
                depth -= 1
                if depth <= 0:
                    break
            else:
                self._bind_if_variable(position)
            position += 1

    def _cases(self, keyword: int) -> None:
        tokens = self._tokens
        scope = self._open[-1]
        position = keyword + 1
        while scope.is_type and is_word(tokens.texts[position]):
            self._declare(position, "value", "private" if scope.is_private else "public")
            position += 1
            while tokens.texts[position] not in (",", "}", ";", "", "case"):
                if tokens.starts_line(position):
                    return
                position = tokens.after(position)
            if tokens.texts[position] != ",":
                return
            position += 1

    def _block(self, brace: int) -> None:
        outer = self._open[-1]
        if outer.body != brace:
            self._enter(Scope(brace, self._tokens.closings[brace], outer.within))
            for position in phrases.closure_head(self._tokens, brace):
                self._bind_if_variable(position)

    def _scope_of_declaration(self, name: int) -> Scope:
        """From after its name to the end of its body, or of its header if it has none."""
        tokens = self._tokens
        outer = self._open[-1]
        position = name + 1
        while position < outer.end and tokens.texts[position] not in _AFTER_HEADER:
            if tokens.texts[position] in ("class", "actor") and tokens.starts_line(position):
                break
            position = tokens.after(position)
        end = position - 1
        if tokens.texts[position] == "{":
            end = tokens.closings[position]
        return Scope(name + 1, end, outer.within, body=position)

    def _enter(self, scope: Scope) -> None:
        self.scopes.append(scope)
        self._open.append(scope)

    def _access(self, keyword: int) -> Access:
        scope = self._open[-1]
        if scope.is_private:
            return "private"
        return phrases.access_before(self._tokens, keyword) or scope.access

    def _declare(
        self,
        position: int,
        kind: Kind,
        access: Access,
        labels: list[str] | None = None,
        types: list[str] | None = None,
    ) -> None:
        scope = self._open[-1]
        if not scope.is_shared:
            self._bind(position)
            return
        self.declaring.add(position)
        self.declarations.append(
            Declaration(
                name=self._tokens.name(position),
                owner=scope.within,
                kind=kind,
                access=access,
                place=scope.place,
                labels=labels or [],
                types=types or [],
                is_conditional=self._conditions > 0,
            )
        )

    def _bind_if_variable(self, position: int) -> None:
        text = self._tokens.texts[position]
        if is_name(text) and not is_capitalised(text) and self._tokens.texts[position - 1] != ".":
            self._bind(position)

    def _bind(self, position: int) -> None:
        """A name that is bound twice with two types has no type that can be trusted."""
        self.declaring.add(position)
        name = self._tokens.name(position)
        type_name = ""
        if not is_capitalised(name):
            type_name = phrases.type_of_variable(self._tokens, position)
        bound = self._open[-1].bound
        if bound.setdefault(name, type_name) != type_name:
            bound[name] = ""
