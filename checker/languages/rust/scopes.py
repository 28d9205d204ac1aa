"""The blocks that declare names of their own, as `fn f() { use a::b; }` does."""

from archline.checker.languages.rust.tokens import NO_BRACKET, TYPE_KEYWORDS, Tokens, is_name

_BEFORE_A_BRANCH = ("]", "else", "=>")  # as in `cfg_if!`, `cfg_select!` and `macro_rules!`


def declaring_blocks(tokens: Tokens) -> set[int]:
    """The `{` of each block in which a name may stand for another thing than it does outside."""
    words = tokens.words
    blocks = set()
    seen = set()
    for at in tokens.keywords:
        if not _may_shadow_a_module(words, at):
            continue
        opener = tokens.bracket_around[at]
        while opener != NO_BRACKET and opener not in seen:
            seen.add(opener)
            if _is_a_scope(tokens, opener):
                blocks.add(opener)
                break
            opener = tokens.bracket_around[opener]
    return {opener for opener in blocks if words[opener - 2] != "mod"}


def is_in_a_fallback(tokens: Tokens, keyword: int) -> bool:
    """Whether an item stands right in the `else` of a `cfg_if!`, or the `_` of a `cfg_select!`."""
    words = tokens.words
    opener = tokens.bracket_around.get(keyword, NO_BRACKET)
    if opener == NO_BRACKET or _is_a_scope(tokens, opener):
        return False
    return words[opener - 1] == "else" or words[opener - 2 : opener] == ["_", "=>"]


def _may_shadow_a_module(words: list[str], at: int) -> bool:
    if words[at] in TYPE_KEYWORDS:
        return is_name(words[at + 1]) and words[at + 1][0].islower()
    if words[at] == "extern":
        return words[at + 1] == "crate"
    return words[at + 1] != "<"


def _is_a_scope(tokens: Tokens, opener: int) -> bool:
    """Whether a bracket keeps its names to itself. What a macro is given, it declares around it."""
    words = tokens.words
    if words[opener] != "{" or _belongs_to_a_macro(words, opener):
        return False
    around = tokens.bracket_around[opener]
    if around == NO_BRACKET or words[opener - 1] not in _BEFORE_A_BRANCH:
        return True
    return not _belongs_to_a_macro(words, around)


def _belongs_to_a_macro(words: list[str], opener: int) -> bool:
    if words[opener - 1] == "!":
        return words[opener - 2] != "->"  # a function that never returns
    return words[opener - 3] == "macro_rules"
