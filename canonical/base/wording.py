"""Small pieces that messages in every layer are built from."""

import json
from collections.abc import Iterable, Sequence

from archline.canonical.base.errors import JsonPath

_LONGEST_QUOTE = 120


def quote(value: object) -> str:
    """A user's value as it would stand in JSON, cut short if it is long."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def unseen(character: str) -> str:
    """Names a character that cannot be told from a space, or from nothing, by looking."""
    import unicodedata  # only needed once something is wrong

    name = unicodedata.name(character, "control character").lower()
    return f"U+{ord(character):04X} ({name}) is not allowed here; delete it or type a plain space"


def field_name(path: JsonPath) -> str:
    """`("rules", 2, "allow")` as `rules[2].allow`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
    return "".join(steps).removeprefix(".")


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def some(names: Sequence[str], most: int = 5) -> str:
    """The first few names, and how many follow."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is most likely a slip for."""
    import difflib  # only needed once something is wrong

    # difflib is quadratic in the length of the words.
    by_folded = {name[:_LONGEST_QUOTE].casefold(): name for name in known}
    close = difflib.get_close_matches(word[:_LONGEST_QUOTE].casefold(), by_folded, n=1)
    close = close or [name for name in by_folded if name.startswith(f"{word.casefold()}_")]
    return by_folded[close[0]] if close else None


def did_you_mean(word: str, known: Sequence[str]) -> str:
    """A clause that suggests the nearest known word, or else lists them."""
    if guess := nearest(word, known):
        return f"did you mean {quote(guess)}?"
    return f"known: {some(known, 12)}" if known else "none is defined"


def shell_word(path: str) -> str:
    """A path as it can be pasted into a command."""
    import shlex  # only needed once something is wrong

    return shlex.quote(f"./{path}" if path.startswith("-") else path)
