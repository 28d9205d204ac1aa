"""Small pieces that messages in every layer are built from."""

import json
from collections.abc import Iterable, Sequence

from archline.canonical.base.errors import JsonPath

_LONGEST_QUOTE = 120
_LONGEST_WORD_COMPARED = 120  # difflib is quadratic in the length of the words
_MOST_KNOWN_WORDS_LISTED = 12


def quote(value: object) -> str:
    """A user's value as it would stand in JSON, cut short if it is long."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    if len(text) > _LONGEST_QUOTE:
        return text[:_LONGEST_QUOTE] + "..."
    return text


def unseen(character: str) -> str:
    """The cause of an error at a character that looks like a space, or like nothing."""
    import unicodedata  # only needed once something is wrong

    name = unicodedata.name(character, "control character").lower()
    return f"U+{ord(character):04X} ({name}) is not allowed here; delete it or type a plain space"


def field_name(path: JsonPath) -> str:
    """`("rules", 2, "allow")` as `rules[2].allow`."""
    name = ""
    for key in path:
        if isinstance(key, int):
            name += f"[{key}]"
        else:
            name += f".{key}"
    return name.removeprefix(".")


def plural(count: int, noun: str) -> str:
    """The count with its noun, as in "1 edge" and "2,000 edges"."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {noun}s"


def some(names: Sequence[str], most: int = 5) -> str:
    """The first few names, and how many follow."""
    listed = ", ".join(names[:most])
    if len(names) > most:
        return f"{listed} and {len(names) - most:,} more"
    return listed


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is most likely a misspelling of, or the first part of."""
    import difflib  # only needed once something is wrong

    known_by_folded = {_folded(name): name for name in known}
    close = difflib.get_close_matches(_folded(word), known_by_folded, n=1)
    if close:
        return known_by_folded[close[0]]
    # As UML022 is the first part of UML022_CYCLE.
    prefix = f"{word.casefold()}_"
    for folded, name in known_by_folded.items():
        if folded.startswith(prefix):
            return name
    return None


def _folded(word: str) -> str:
    return word[:_LONGEST_WORD_COMPARED].casefold()


def did_you_mean(word: str, known: Sequence[str]) -> str:
    """A clause that suggests the nearest known word, or else lists them."""
    if not known:
        return "none is defined"
    guess = nearest(word, known)
    if guess:
        return f"did you mean {quote(guess)}?"
    return f"known: {some(known, _MOST_KNOWN_WORDS_LISTED)}"


def shell_word(path: str) -> str:
    """A path as it can be pasted into a command."""
    import shlex  # only needed once something is wrong

    if path.startswith(("-", ":")):  # it would be taken for an option, or by git for a pattern
        path = f"./{path}"
    return shlex.quote(path)
