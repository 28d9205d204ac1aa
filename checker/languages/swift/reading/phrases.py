"""The parts of Swift's declarations and calls. Each function takes where its part starts."""

from archline.checker.languages.swift.facts import (
    OPTIONAL,
    TRAILING_CLOSURE,
    UNLABELLED,
    VARIADIC,
    Access,
)
from archline.checker.languages.swift.reading.tokens import Tokens, is_capitalised, is_name, is_word

_ACCESS: dict[str, Access] = {
    "private": "private",
    "fileprivate": "private",
    "internal": "internal",
    "package": "public",
    "public": "public",
    "open": "public",
}
MODIFIERS = frozenset(
    """__consuming borrowing class consuming convenience distributed dynamic final indirect infix
    lazy mutating nonisolated nonmutating optional override postfix prefix required static unowned
    weak""".split()
).union(_ACCESS)
_BEFORE_TYPE = ("some", "any", "inout", "borrowing", "consuming", "sending", "isolated")
_IN_CLOSURE_HEAD = frozenset([*",([.?<>@_", "->", "async", "throws", "any", "Self", "Any"])
# Both in tokens.
_LONGEST_CLOSURE_HEAD = 40
_LONGEST_MODIFIERS = 30


def access_before(tokens: Tokens, keyword: int) -> Access | None:
    """That which the modifiers before a declaration's keyword give. `private(set)` gives none."""
    position = keyword - 1
    while keyword - position < _LONGEST_MODIFIERS:
        text = tokens.texts[position]
        if text in _ACCESS and tokens.texts[position - 1] not in (".", "="):
            return _ACCESS[text]
        if text == ")" and tokens.texts[position - 3] in MODIFIERS:
            position -= 4
        elif text in MODIFIERS:
            position -= 1
        else:
            break
    return None


def type_at(tokens: Tokens, position: int) -> str:
    """The name of the type that is written here, or "" if it has none."""
    if tokens.texts[position] in _BEFORE_TYPE:
        position += 1
    if tokens.texts[position] == "[":
        if any(tokens.texts[each] == ":" for each in tokens.inside(position)):
            return "Dictionary"
        return "Array"
    name, _ = tokens.dotted_name(position)
    return name


def type_of_variable(tokens: Tokens, name: int) -> str:
    """The type that a variable is said to have, or is made as. Otherwise ""."""
    if tokens.texts[name + 1] == ":":
        return type_at(tokens, name + 2)
    if tokens.texts[name + 1] != "=":
        return ""
    if tokens.texts[name + 2].startswith('"'):
        if tokens.texts[name + 3] in (".", "==", "!="):
            return ""
        return "String"
    made, end = tokens.dotted_name(name + 2)
    end = tokens.after_generics(end)
    if tokens.texts[end] != "(" or tokens.texts[tokens.after(end)] in (".", "?", "!", "["):
        return ""
    if is_capitalised(made.rpartition(".")[2]):
        return made
    return ""


def variables(tokens: Tokens, first: int) -> list[int]:
    """The positions of the names that `let a = 1, b, c: Int` declares."""
    names = [first]
    position = first + 1
    while tokens.texts[position] not in ("", ";", "}", "let", "var"):
        if tokens.texts[position - 1] == ",":
            if is_name(tokens.texts[position]) and tokens.texts[position + 1] in (",", ":", "="):
                names.append(position)
        elif tokens.starts_line(position):
            break
        position = max(tokens.after(position), tokens.after_generics(position))
    return names


def constrained_parameters(tokens: Tokens, position: int, end: int) -> list[int]:
    """The positions of `A` and `B` in an extension's `where A: P, B.C == Q`."""
    names = []
    is_in_clause = False
    while position < end:
        before = tokens.texts[position - 1]
        is_in_clause = is_in_clause or before == "where"
        if is_in_clause and before in ("where", ",") and is_name(tokens.texts[position]):
            names.append(position)
        position = max(tokens.after(position), tokens.after_generics(position))
    return names


def generic_parameters(tokens: Tokens, opening: int) -> list[int]:
    """The positions of the names that `<T: Equatable, each U>` declares."""
    names = []
    position = opening + 1
    end = tokens.after_generics(opening)
    while position < end:
        is_first = tokens.texts[position - 1] in ("<", ",", "each", "let")
        if is_first and is_name(tokens.texts[position]):
            names.append(position)
        position = max(tokens.after(position), tokens.after_generics(position))
    return names


def inherited_types(tokens: Tokens, colon: int, end: int) -> list[str]:
    """Those of `: A, @unchecked B<C>`, in a header that ends at `end`."""
    if tokens.texts[colon] != ":":
        return []
    names = []
    position = colon + 1
    while position < end and tokens.texts[position] != "where":
        name, after = tokens.dotted_name(position)
        if name and tokens.texts[position - 1] not in ("@", "~"):
            names.append(name)
        position = max(tokens.after_generics(after), position + 1)
    return names


def parameters(tokens: Tokens, opening: int) -> tuple[list[str], list[int]]:
    """The labels of a function's parameters, and the positions of their inner names."""
    labels: list[str] = []
    names = []
    for position in tokens.inside(opening):
        text = tokens.texts[position]
        if text == ":" and is_word(tokens.texts[position - 1]):
            label = position - 1
            if is_word(tokens.texts[label - 1]):
                label -= 1
            labels.append(tokens.name(label))
            names.append(position - 1)
        elif labels and text == "=":
            labels[-1] = labels[-1].rstrip(OPTIONAL) + OPTIONAL
        elif labels and text == "..." and not labels[-1].endswith(OPTIONAL):
            labels[-1] += VARIADIC
    return labels, names


def argument_labels(tokens: Tokens, position: int) -> list[str] | None:
    """The labels of the call that follows a name, or None if none does."""
    if tokens.texts[position] == "<" and tokens.touches_last(position):
        position = tokens.after_generics(position)
    if tokens.texts[position] == "{":
        return _trailing_closures(tokens, position)
    if tokens.texts[position] != "(" or tokens.starts_line(position):
        return None
    labels = []
    for each in tokens.inside(position):
        if each == position + 1 or tokens.texts[each - 1] == ",":
            if tokens.texts[each + 1] == ":" and is_word(tokens.texts[each]):
                labels.append(tokens.name(each))
            else:
                labels.append(UNLABELLED)
    return labels + _trailing_closures(tokens, tokens.after(position))


def _trailing_closures(tokens: Tokens, position: int) -> list[str]:
    """One mark for each closure of `{ … } label: { … }`."""
    marks = []
    while tokens.texts[position] == "{":
        marks.append(TRAILING_CLOSURE)
        label = tokens.after(position)
        if tokens.texts[label + 1] != ":":
            break
        position = label + 2
    return marks


def closure_head(tokens: Tokens, brace: int) -> range:
    """The positions between a closure's `{` and its `in`. Any other block has none."""
    position = brace + 1
    for _ in range(_LONGEST_CLOSURE_HEAD):
        text = tokens.texts[position]
        if text == "in":
            return range(brace + 1, position)
        if text not in _IN_CLOSURE_HEAD and not is_name(text):
            break
        position = tokens.after(position)
    return range(0)
