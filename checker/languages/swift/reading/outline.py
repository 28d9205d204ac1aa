"""What a Swift file declares, and the scopes in which its local names hold."""

from dataclasses import dataclass, field

from archline.checker.languages.api import ParseFault
from archline.checker.languages.swift.facts import Access, Declaration, Kind, Place
from archline.checker.languages.swift.reading import phrases
from archline.checker.languages.swift.reading.tokens import Tokens, is_capitalised, is_name

AFTER_HEADER = frozenset(
    """{ } ; associatedtype case enum extension func import init let protocol struct subscript
    typealias var""".split()
)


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
    """It is filled from the file's start to its end. A `position` is that of a name."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self.scopes = [Scope(0, tokens.count, is_shared=True)]  # in the order of their starts
        self.declarations: list[Declaration] = []
        self.declaring: set[int] = set()  # the tokens that are no uses
        self.conditional_imports: set[int] = set()
        self.fault: ParseFault | None = None
        # The scopes, and the number of `#if`s, around the place that is being read.
        self.open = list(self.scopes)
        self.conditions = 0

    def scope_of_declaration(self, name: int) -> Scope:
        """From after its name to the end of its body, or of its header if it has none."""
        tokens = self._tokens
        outer = self.open[-1]
        position = name + 1
        while position < outer.end and tokens.texts[position] not in AFTER_HEADER:
            if self._starts_declaration(position):
                break
            position = tokens.after(position)
        end = position - 1
        if tokens.texts[position] == "{":
            end = tokens.closings[position]
        return Scope(name + 1, end, outer.within, body=position)

    def _starts_declaration(self, position: int) -> bool:
        """These words may stand in a header too, as in `protocol P: class`, but before no name."""
        texts = self._tokens.texts
        return texts[position] in ("class", "actor", "macro") and is_name(texts[position + 1])

    def enter(self, scope: Scope) -> None:
        self.scopes.append(scope)
        self.open.append(scope)

    def access(self, keyword: int) -> Access:
        scope = self.open[-1]
        if scope.is_private:
            return "private"
        return phrases.access_before(self._tokens, keyword) or scope.access

    def declare(
        self,
        position: int,
        kind: Kind,
        access: Access,
        labels: list[str] | None = None,
        types: list[str] | None = None,
    ) -> None:
        scope = self.open[-1]
        if not scope.is_shared:
            self.bind(position)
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
                is_conditional=self.conditions > 0,
            )
        )

    def bind_if_variable(self, position: int) -> None:
        text = self._tokens.texts[position]
        if is_name(text) and not is_capitalised(text) and self._tokens.texts[position - 1] != ".":
            self.bind(position)

    def bind(self, position: int) -> None:
        """A name that is bound twice with two types has no type that can be trusted."""
        self.declaring.add(position)
        name = self._tokens.name(position)
        type_name = ""
        if not is_capitalised(name):
            type_name = phrases.type_of_variable(self._tokens, position)
        bound = self.open[-1].bound
        if bound.setdefault(name, type_name) != type_name:
            bound[name] = ""
