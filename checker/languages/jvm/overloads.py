"""Which of the things that have one name a use of it means, though no type is inferred.

A function's parameters are spelled as the last words of their types, with spaces between. One that
has a default value has `OPTIONAL` in front, and one that takes any number has `REPEATED`.
"""

from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.languages.jvm.catalogue import Catalogue, Meaning
from archline.checker.languages.jvm.common_members import (
    BASIC_TYPES,
    COMMON_MEMBERS,
    DEFAULT_FUNCTIONS,
)
from archline.checker.languages.jvm.kinds import (
    ALIAS,
    FUNCTION,
    INTERFACE,
    OVERRIDES,
    PROPERTY,
    TYPE_KINDS,
)
from archline.checker.languages.support.names.declared_names import Declaration
from archline.checker.languages.support.names.dotted_names import last_word
from archline.checker.languages.support.names.members import NESTED, Members

OPTIONAL = "="
REPEATED = "*"
ANY_RECEIVER = "Any"
ANY_PARAMETERS = REPEATED + ANY_RECEIVER

# In place of the number of a call's arguments.
NOT_CALLED = -1
ANY_ARGUMENTS = -2  # it may or may not be a call


class Use(NamedTuple):
    form: str  # "type", "expression", or "member" for a name after a dot
    receivers: Sequence[str]  # the last words of the types that it may be a member of
    arguments: int


class Guess(NamedTuple):
    """That a word means an extension, though the type before its dot is not known."""

    word: str
    arguments: int
    receiver: str  # of the extension
    is_property: bool


class Overloads:
    """`words` are those that a file has. It is likely to deal with a type that it names."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._declared = catalogue.declared
        self.members_of = cache(self._find_members_of)

    def fitting(self, meanings: Sequence[Meaning], use: Use) -> list[Meaning]:
        """Those that can be used in this way at all."""
        return [meaning for meaning in meanings if _fits(meaning.declaration, use)]

    def likeliest(
        self, meanings: Sequence[Meaning], use: Use, words: Collection[str]
    ) -> list[Meaning]:
        """Those that are left when all that is known of a use has been weighed."""
        fitting = self.fitting(meanings, use)
        # In Scala, an alias may have the name of an object.
        aliases = [each for each in fitting if each.declaration.kind == ALIAS]
        if use.form == "type":
            return aliases or fitting
        fitting = [each for each in fitting if each not in aliases] or fitting
        if use.arguments >= 0:
            fitting = [each for each in fitting if not self._is_interface(each)] or fitting
        on_receiver = [each for each in fitting if self._extends_one_of(each, use.receivers)]
        if on_receiver:
            exact = [each for each in on_receiver if _receiver_of(each) in use.receivers]
            return _on_named_types(exact or on_receiver, words)
        plain = [each for each in fitting if not _receiver_of(each)]
        return plain or _on_named_types(fitting, words)

    def certain(
        self, meanings: Sequence[Meaning], word: str, use: Use, words: Collection[str]
    ) -> Meaning | None:
        """What a name with no import of its own means, unless that is in doubt."""
        likeliest = self.likeliest(meanings, use, words)
        if len({meaning.files for meaning in likeliest}) != 1 or self.is_member(word, use):
            return None
        meant = likeliest[0]
        is_kotlin_function = meant.declaration.kind == FUNCTION and meant.files[0].endswith(".kt")
        if is_kotlin_function and word in DEFAULT_FUNCTIONS and use.form != "member":
            return None  # only the types of its arguments could tell
        if word not in COMMON_MEMBERS and word not in self._overridden:
            return meant
        # A library's class may well have a member of this name, which would come first.
        if is_extension(meant):
            is_safe = self.guess_behind(meant, word, use) is None
        else:
            is_safe = all(map(self.is_wholly_known, use.receivers))
        return meant if is_safe else None

    def guess_behind(self, meant: Meaning, word: str, use: Use) -> Guess | None:
        """None unless it is an extension, and the receiver of the use is not known to fit it."""
        if not is_extension(meant) or self._extends_one_of(meant, use.receivers):
            return None
        return Guess(word, use.arguments, _receiver_of(meant), meant.declaration.kind == PROPERTY)

    def holds(self, guess: Guess, types: Collection[str]) -> bool:
        """Whether a guess is safe in a file that deals with these types.

        A member of any of them would come first. A type of the repository has to be among them.
        """
        if self.is_member(guess.word, Use("member", list(types), guess.arguments)):
            return False
        if not self._members.named(guess.receiver):
            # A property is often added to one class of a library because another has it.
            return not guess.is_property or guess.receiver in BASIC_TYPES
        return any(guess.receiver in self._members.ancestors(each) for each in types)

    def is_member(self, word: str, use: Use) -> bool:
        """Whether one of the use's receivers may have a member that it means."""
        spellings = _spellings(word, use)
        return any(not self.members_of(each).isdisjoint(spellings) for each in use.receivers)

    def is_a_member(self, word: str) -> bool:
        """Whether any type has it. Few words in code are such."""
        return word in self._all_members

    def is_wholly_known(self, type_word: str) -> bool:
        """Whether the repository declares a type, and all that it derives from."""
        return all(map(self._members.named, self._members.ancestors(type_word)))

    def has_member(self, type_word: str, word: str) -> bool:
        return self.is_member(word, Use("expression", [type_word], ANY_ARGUMENTS))

    def _is_interface(self, meaning: Meaning) -> bool:
        declaration = meaning.declaration
        interfaces = self._declared.files(INTERFACE, declaration.name)
        return declaration.kind in TYPE_KINDS and bool(interfaces)

    def _extends_one_of(self, meaning: Meaning, receivers: Sequence[str]) -> bool:
        extended = _receiver_of(meaning)
        return any(extended in self._members.ancestors(receiver) for receiver in receivers)

    def _find_members_of(self, type_word: str) -> set[str]:
        """The members that a type may have, whichever type of that name is meant."""
        members: set[str] = set()
        for ancestor in self._members.ancestors(type_word):
            for type_name in self._members.named(ancestor):
                members |= self._members.own(type_name)
        return members

    @cached_property
    def _members(self) -> Members:
        aliases = [declaration for _, declaration in self._declared.of_kind(ALIAS)]
        return Members(self._declared.type_declarations() + aliases, interfaces=())

    @cached_property
    def _all_members(self) -> set[str]:
        words: set[str] = set()
        for declaration in self._declared.type_declarations():
            words.update(member.strip("~+/") for member in declaration.members.split())
        return words

    @cached_property
    def _overridden(self) -> set[str]:
        words: set[str] = set()
        for _, declaration in self._declared.of_kind(OVERRIDES):
            words.update(declaration.members.split())
        return words


def is_extension(meaning: Meaning) -> bool:
    return bool(_receiver_of(meaning))


def _receiver_of(meaning: Meaning) -> str:
    if meaning.declaration.kind in TYPE_KINDS:
        return ""
    return last_word(meaning.declaration.extends)


def _on_named_types(extensions: list[Meaning], words: Collection[str]) -> list[Meaning]:
    """Those whose receivers the file names, or else all."""
    named = []
    for meaning in extensions:
        if all(word in words for word in meaning.declaration.extends.split(".")):
            named.append(meaning)
    return named or extensions


def _spellings(word: str, use: Use) -> list[str]:
    """How a member that the use could mean is spelled in a type's declaration."""
    if use.form == "type":
        return [NESTED + word]
    if use.arguments == NOT_CALLED:
        return [NESTED + word, word]
    if use.arguments == ANY_ARGUMENTS:
        return [NESTED + word, word, f"{word}/"]
    return [NESTED + word, f"{word}/"]


def _fits(declaration: Declaration, use: Use) -> bool:
    if declaration.kind in TYPE_KINDS:
        return use.form != "member"
    if use.form == "type" or (use.form == "member" and not declaration.extends):
        return False
    if declaration.kind == PROPERTY:
        return use.arguments < 0 or not declaration.extends
    if declaration.kind != FUNCTION or use.arguments == ANY_ARGUMENTS:
        return True
    parameters = declaration.members.split()
    required = [each for each in parameters if not each.startswith((OPTIONAL, REPEATED))]
    if use.arguments < len(required):
        return False
    return use.arguments <= len(parameters) or REPEATED in declaration.members
