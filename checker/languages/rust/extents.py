"""How far the thing that an attribute stands on reaches.

It is an item, a statement, or one element of a list: a field, a variant, a parameter or an arm.
Each function returns the index just past what it names. In doubt it is the earlier one, because
what is taken for test code is not judged.
"""

from archline.checker.languages.rust.tokens import CLOSERS, OPENERS, Tokens, is_name, is_string

_QUALIFIERS = ("unsafe", "safe", "async", "default", "auto", "const", "extern", "gen")
_ITEMS_WITH_A_BODY = ("fn", "struct", "enum", "union", "trait", "impl", "mod", "macro")
_ITEMS_WITH_A_SEMICOLON = ("use", "let", "static", "type")
_BLOCK_STARTS = ("{", "if", "match", "for", "while", "loop", "unsafe")
_BEFORE_A_CLOSURE = (":", "=", "=>", "move", "async", "return")
_NEVER_IN_TYPE_ARGUMENTS = (";", "=>", ".", "|", "#")
_BEFORE_ANY_CLOSURE = (*_BEFORE_A_CLOSURE, "(", "[", "{", "}", ",", ";", "&", "mut", "break")
_JOINING_WORDS = ("as", "else", "for", "if", "in", "where")
_LONGEST_PARAMETERS = 200  # of a closure, in tokens
_ANGLE_DEPTH = {"<": 1, ">": -1}


def end_of_attributed(tokens: Tokens, first_attribute: int, start: int) -> int:
    """`start` is the first token after the attributes."""
    words = tokens.words
    if words[first_attribute - 1] == "if":  # a branch of `cfg_if!`
        return tokens.after(start)
    start = _past_visibility(tokens, _past_repeated_attributes(tokens, start))
    if _ends_in_a_template(tokens, start):
        return start + 1
    return _end_by_syntax(tokens, first_attribute, start)


def _past_repeated_attributes(tokens: Tokens, at: int) -> int:
    """Past each `$(#[$name])*` of a macro's template."""
    while tokens.words[at : at + 3] == ["$", "(", "#"]:
        at = tokens.after(at + 1) + 1
    return at


def _past_visibility(tokens: Tokens, at: int) -> int:
    word, second = tokens.words[at : at + 2]
    if word == "pub" and second == "(":
        return tokens.after(at + 1)
    if word == "pub" or (word.startswith("$") and word in tokens.visibility_variables):
        return at + 1
    return at


def _ends_in_a_template(tokens: Tokens, at: int) -> bool:
    """Whether a macro's variable or repetition may be the end of the thing, as `$body` is."""
    word, following = tokens.words[at : at + 2]
    if not word.startswith("$"):
        return False
    before = tokens.words[at - 1]
    if word == "$":
        return before in ("]", ")", "=>")  # and not, say, in `impl<$($name),*>`
    if before in ("]", "=>") and following in ("{", "if", "for"):
        return True
    if following in _JOINING_WORDS:
        return False
    return following[:1].isalnum() or following.startswith(("$", "#", "_", "'", '"'))


def _end_by_syntax(tokens: Tokens, first_attribute: int, start: int) -> int:
    words = tokens.words
    if _is_in_a_closures_parameters(words, first_attribute):
        return min(_end_of_element(tokens, start), _end_of_parameters(tokens, start - 1))
    at = start
    while words[at] in _QUALIFIERS or is_string(words[at]):
        at += 1
    word, second = words[at : at + 2]
    if word in _ITEMS_WITH_A_BODY and (word == "impl" or _is_name_or_variable(second)):
        return _end_of_item(tokens, at)
    if _is_in_a_list(words, first_attribute):
        return _end_of_element(tokens, start)
    if word == "macro_rules" or (word == "{" and at > start):
        return _end_of_item(tokens, at)
    if word in _ITEMS_WITH_A_SEMICOLON or words[start] in ("const", "extern"):
        return _past_semicolon(tokens, at)
    if _starts_a_block(words, start):
        return _end_of_blocks(tokens, start)
    return _end_of_element(tokens, start)


def end_of_else_branches(tokens: Tokens, at: int) -> int:
    if tokens.words[at] != "else":
        return at
    return _end_of_blocks(tokens, at)


def _is_in_a_list(words: list[str], at: int) -> bool:
    if words[at - 1] in ("(", "["):
        return words[at - 2] not in ("!", "$")  # a macro may be given items
    return words[at - 1] in (",", "<")


def _is_in_a_closures_parameters(words: list[str], attribute: int) -> bool:
    if words[attribute - 1] not in ("|", ","):
        return False
    depth = 0
    for at in reversed(range(max(attribute - _LONGEST_PARAMETERS, 0), attribute)):
        word = words[at]
        if word in CLOSERS:
            depth += 1
        elif word in OPENERS:
            depth -= 1
        if depth < 0 or (depth == 0 and word in (";", "=>")):
            break
        if depth == 0 and word == "|":
            return words[at - 1] in _BEFORE_ANY_CLOSURE
    return False


def _is_name_or_variable(word: str) -> bool:
    return is_name(word) or word.startswith("$")


def _is_inside(word: str) -> bool:
    """Whether the brackets around, or the file, go on at this word."""
    return word != "" and word not in CLOSERS


def _past_semicolon(tokens: Tokens, at: int) -> int:
    while _is_inside(tokens.words[at]):
        if tokens.words[at] == ";" or _ends_in_a_template(tokens, at):
            return at + 1
        at = tokens.after(at)
    return at


def _end_of_item(tokens: Tokens, at: int) -> int:
    angle_depth = 0  # braces in `<…>` hold a constant, and are not the body
    while _is_inside(tokens.words[at]):
        if _ends_in_a_template(tokens, at):
            return at + 1
        word = tokens.words[at]
        at = tokens.after(at)
        angle_depth += _ANGLE_DEPTH.get(word, 0)
        if word == ";" or (word == "{" and angle_depth <= 0):
            break
    return at


def _starts_a_block(words: list[str], at: int) -> bool:
    """Whether an expression needs no `;` or `,` after it, as `if a {}` and `m! {}` do not."""
    if words[at] in _BLOCK_STARTS or (words[at].startswith("'") and words[at + 1] == ":"):
        return True
    if words[at] in ("const", "try") and words[at + 1] == "{":
        return True
    while _is_name_or_variable(words[at]) or words[at] == "::":
        at += 1
    return words[at] == "!" and words[at + 1] == "{"


def _end_of_blocks(tokens: Tokens, start: int) -> int:
    words = tokens.words
    at = start
    is_in_pattern = False
    while _is_inside(words[at]) and words[at] != ";":
        if _ends_in_a_template(tokens, at):
            return at + 1
        word = words[at]
        is_in_condition = words[at - 1] == "unsafe" and at - 1 > start
        if word in ("let", "for"):
            is_in_pattern = True
        elif word in ("=", "in"):
            is_in_pattern = False
        at = tokens.after(at)
        if word != "{" or is_in_pattern or is_in_condition:
            continue
        if words[at] in (".", "?"):
            return _end_of_element(tokens, at)
        if words[at] != "else":
            break
    return at


def _end_of_element(tokens: Tokens, start: int) -> int:
    """Up to a `,` or a `;` that belongs to no type arguments and to no closure's parameters."""
    words = tokens.words
    is_type_parameter = _is_type_parameter(words, start)
    angle_depth = 0
    comma = None  # the first since a `<`. It is the end, if that `<` proves to be a comparison.
    at = start
    while _is_inside(words[at]):
        word = words[at]
        if word in _NEVER_IN_TYPE_ARGUMENTS or (word == ":" and words[at - 2] == ","):
            if comma:
                break
            angle_depth = 0
        if word == ";" or (word == "," and not angle_depth) or _ends_in_a_template(tokens, at):
            return at + 1
        if word == "{" and is_type_parameter and not angle_depth and words[at - 1] != "=":
            return at  # the body after a `where` clause
        if word == "=>" and _starts_a_block(words, at + 1):
            return _end_of_blocks(tokens, at + 1)
        if word == "|" and words[at - 1] in _BEFORE_A_CLOSURE:
            at = _end_of_parameters(tokens, at)
            continue
        if word == "," and not comma:
            comma = at
        elif word == "<" and _may_open_type_arguments(tokens, at):
            angle_depth += 1
        elif word == ">" and angle_depth:
            angle_depth -= 1
            if not angle_depth:
                comma = None
        elif word == ">" and is_type_parameter:
            return at
        at = tokens.after(at)
    return comma or at


def _is_type_parameter(words: list[str], at: int) -> bool:
    word = words[at]
    if word == "const" or (word.startswith("'") and not word.endswith("'")):
        return True
    if words[at + 1] == ">":
        return True
    return (word[:1].isupper() or word.startswith("$")) and words[at + 1] in (":", "=")


def _may_open_type_arguments(tokens: Tokens, at: int) -> bool:
    """Whether a `<` follows no number, variable or call, as that of a comparison does."""
    before = tokens.words[at - 1]
    if before in ("for", "as", "mut", "const"):
        return True
    if before[:1].islower():
        return not tokens.follows_a_space(at)
    return not (before[:1].isdigit() or before in CLOSERS)


def _end_of_parameters(tokens: Tokens, first_bar: int) -> int:
    at = first_bar + 1
    while _is_inside(tokens.words[at]):
        if tokens.words[at] == "|":
            return at + 1
        at = tokens.after(at)
    return at
