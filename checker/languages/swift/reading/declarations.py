"""Reading the declarations of a Swift file into an outline."""

from archline.checker.languages.swift.facts import Access, Declaration
from archline.checker.languages.swift.reading import phrases
from archline.checker.languages.swift.reading.outline import AFTER_HEADER, Outline, Scope
from archline.checker.languages.swift.reading.tokens import Tokens, is_name, is_word

_TYPES = ("class", "struct", "enum", "protocol", "actor")
_FUNCTIONS = ("func", "init", "subscript", "macro")
_BEFORE_PATTERN = ("if", "guard", "while", "case", "catch", ",", "(")
_AFTER_PATTERN = frozenset([*"={};", "", "in", "where", "let", "var", "for", "case"])
_DEEPEST_TYPE = 20  # a member's owner is spelled out in full
_LONGEST_OPERATOR = 5  # tokens


def read_outline(tokens: Tokens) -> Outline:
    return _Reader(tokens).read()


class _Reader:
    """Each of its methods reads what a keyword or a mark starts, and takes its position."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._outline = Outline(tokens)
        self._open = self._outline.open
        self._private_types: set[str] = set()

    def read(self) -> Outline:
        readers = {
            **dict.fromkeys(_TYPES, self._type),
            **dict.fromkeys(_FUNCTIONS, self._function),
            **dict.fromkeys(("let", "var"), self._variable),
            **dict.fromkeys(("typealias", "associatedtype"), self._alias),
            **dict.fromkeys(("set", "willSet", "didSet"), self._setter),
            "extension": self._extension,
            "import": self._import,
            "case": self._cases,
            "for": self._pattern,
            "{": self._block,
        }
        texts = self._tokens.texts
        for position, text in enumerate(texts):
            if text in readers:
                while self._open[-1].end < position:
                    self._open.pop()
                is_label = texts[position + 1] == ":" or position in self._outline.declaring
                if not is_label and texts[position - 1] != ".":
                    readers[text](position)
            elif text.startswith("#if"):
                self._outline.conditions += 1
            elif text.startswith("#endif"):
                self._outline.conditions -= 1
        return self._outline

    def _import(self, keyword: int) -> None:
        if self._outline.conditions > 0:
            self._outline.conditional_imports.add(keyword)
        if self._tokens.texts[keyword + 1] in (*_TYPES, "func", "let", "var", "typealias"):
            self._outline.declaring.add(keyword + 1)

    def _type(self, keyword: int) -> None:
        tokens = self._tokens
        name = keyword + 1
        if not is_word(tokens.texts[name]) or tokens.texts[name] in phrases.MODIFIERS:
            return
        if tokens.texts[name + 1] not in ("{", ":", "<", "where") or tokens.starts_line(name):
            return  # `class func`, or a variable that is called `actor`
        if tokens.texts[name] in AFTER_HEADER:
            return
        outer = self._open[-1]
        access = self._outline.access(keyword)
        scope = self._outline.scope_of_declaration(name)
        inherited = phrases.inherited_types(tokens, tokens.after_generics(name + 1), scope.body)
        self._outline.declare(name, "type", access, types=inherited)
        scope.is_type = True
        scope.is_shared = outer.is_shared
        if outer.is_shared and len(self._open) > _DEEPEST_TYPE:
            scope.is_shared = False
            cause = f"types are nested deeper than the limit of {_DEEPEST_TYPE} levels"
            fault = tokens.masked.fault_at(tokens.starts[keyword], cause)
            self._outline.fault = self._outline.fault or fault
        scope.is_private = access == "private"
        if scope.is_shared:
            scope.within = f"{outer.within}.{tokens.name(name)}".lstrip(".")
        if scope.is_private:
            self._private_types.add(scope.within)
        if tokens.texts[keyword] == "protocol":
            scope.access = access
        self._outline.enter(scope)
        for parameter in phrases.generic_parameters(tokens, name + 1):
            self._outline.declare(parameter, "parameter", access)

    def _extension(self, keyword: int) -> None:
        name, after = self._tokens.dotted_name(keyword + 1)
        if not name or len(self._open) > 1:
            return
        scope = self._outline.scope_of_declaration(after - 1)
        colon = self._tokens.after_generics(after)
        inherited = phrases.inherited_types(self._tokens, colon, scope.body)
        scope.access = self._outline.access(keyword)
        scope.is_private = name in self._private_types
        scope.is_shared = scope.is_type = True
        scope.within = name
        scope.place = "conformance" if inherited else "extension"
        access: Access = "private" if scope.is_private else "public"
        extension = Declaration(
            name=name,
            owner="",
            kind="extension",
            access=access,
            place="body",
            labels=[],
            types=inherited,
            is_conditional=False,
        )
        self._outline.declarations.append(extension)
        self._outline.enter(scope)
        for parameter in phrases.constrained_parameters(self._tokens, after, scope.body):
            self._outline.bind(parameter)

    def _function(self, keyword: int) -> None:
        tokens = self._tokens
        name = keyword
        if tokens.texts[keyword] in ("func", "macro"):
            name += 1
        elif not self._open[-1].is_type:
            return
        generics = name + 1
        while tokens.texts[generics] != "(" and not self._opens_generics(generics):
            if tokens.texts[keyword] == "macro" or generics - name > _LONGEST_OPERATOR:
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
        if tokens.texts[keyword] == "macro":
            self._outline.declare(name, "macro", self._outline.access(keyword))
        elif is_word(tokens.texts[name]):
            self._outline.declare(name, "function", self._outline.access(keyword), labels=labels)
        self._outline.enter(self._outline.scope_of_declaration(name))
        for parameter in phrases.generic_parameters(tokens, generics):
            self._outline.bind(parameter)
        for parameter in names:
            self._outline.bind(parameter)
            if is_word(tokens.texts[parameter - 1]):
                self._outline.declaring.add(parameter - 1)

    def _opens_generics(self, position: int) -> bool:
        return self._tokens.texts[position] == "<" and is_word(self._tokens.texts[position + 1])

    def _alias(self, keyword: int) -> None:
        tokens = self._tokens
        name = keyword + 1
        if not is_word(tokens.texts[name]):
            return
        if tokens.texts[keyword] == "associatedtype":
            self._outline.declare(name, "parameter", self._outline.access(keyword))
            return
        meant = phrases.type_at(tokens, tokens.after_generics(name + 1) + 1)
        self._outline.declare(
            name, "alias", self._outline.access(keyword), types=list(filter(None, [meant]))
        )
        parameters = phrases.generic_parameters(tokens, name + 1)
        if parameters:
            self._outline.enter(self._outline.scope_of_declaration(name))
            for parameter in parameters:
                self._outline.bind(parameter)

    def _variable(self, keyword: int) -> None:
        tokens = self._tokens
        name = keyword + 1
        if not is_word(tokens.texts[name]) or tokens.texts[name + 1] == ".":
            self._pattern(keyword)
            return
        if tokens.texts[keyword - 1] in _BEFORE_PATTERN:
            self._outline.bind(name)
            return
        for each in phrases.variables(tokens, name):
            if self._open[-1].is_shared and tokens.texts[each] != "_":
                types = list(filter(None, [phrases.type_of_variable(tokens, each)]))
                self._outline.declare(each, "value", self._outline.access(keyword), types=types)
            self._outline.bind(each)

    def _setter(self, keyword: int) -> None:
        """The `a` of `set(a) { … }`."""
        if self._tokens.texts[keyword + 3 : keyword + 5] == [")", "{"]:
            self._outline.bind_if_variable(keyword + 2)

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
                self._outline.bind_if_variable(position)
            position += 1

    def _cases(self, keyword: int) -> None:
        tokens = self._tokens
        scope = self._open[-1]
        position = keyword + 1
        while scope.is_type and is_word(tokens.texts[position]):
            self._outline.declare(position, "value", "private" if scope.is_private else "public")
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
            self._outline.enter(Scope(brace, self._tokens.closings[brace], outer.within))
            for position in phrases.closure_head(self._tokens, brace):
                self._outline.bind_if_variable(position)
            if self._tokens.texts[brace - 1] == "catch":
                self._open[-1].bound["error"] = ""
