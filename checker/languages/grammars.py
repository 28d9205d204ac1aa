"""Which languages can be read with what is installed. Each has an extra named as its key."""

import os
from collections.abc import Iterable, Set
from functools import cache
from importlib.util import find_spec

from archline.canonical.base.errors import MissingExtra
from archline.checker.languages.registry import LANGUAGES

# Nearly every project has some of these, so reading them is not yet reading the project.
_SHELLS = {"bash", "powershell"}


def is_installed(language: str) -> bool:
    """Whether the grammars that a language needs, if any, are there."""
    return bool(grammar_version(language))


def require_a_grammar(languages: Set[str]) -> None:
    """Raises `MissingExtra` if not one of the languages can be read."""
    wanted = languages - _SHELLS
    if wanted and not any(map(is_installed, wanted)):
        titles = ", ".join(sorted(LANGUAGES[language].title for language in wanted))
        raise MissingExtra(f"reading {titles} needs a grammar; {advice_for(wanted)}")


def advice_for(languages: Iterable[str]) -> str:
    """How to install the grammars of those languages."""
    advice = MissingExtra.advice(",".join(sorted(languages)), hook=True)
    return f"{advice}; `.[scan]` has every language"


@cache
def grammar_version(language: str) -> str:
    """A text that changes when a grammar is reinstalled, and is empty if one is missing."""
    version = ":"
    grammars = LANGUAGES[language].grammars
    if not grammars:
        return version
    for module in (*grammars, "tree_sitter"):
        spec = find_spec(module)
        if spec is None or spec.origin is None:
            return ""
        microseconds = os.stat(spec.origin).st_mtime_ns // 1000
        version += f"{microseconds:x}"[-8:]  # the last digits are enough, and keep the keys short
    return version
