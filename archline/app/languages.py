"""Where each language stands: whether it can be read here, and how much of it the project has."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from archline.app.session import Session
from archline.checker.files.globs import any_covers
from archline.checker.languages.grammars import advice_for, is_installed
from archline.checker.languages.registry import LANGUAGES, MOVABLE


class Standing(NamedTuple):
    key: str  # also the name of its extra
    title: str
    suffixes: Sequence[str]
    needs_grammar: bool
    is_installed: bool
    can_move: bool
    files: int


class Standings(NamedTuple):
    languages: list[Standing]  # those with the most files first
    unread: dict[str, int]  # the number of files of each other language, by its title
    advice: str  # how to install the grammars that the project's files lack, if any do


def standings(session: Session, names: Sequence[str]) -> Standings:
    """Counts the files of every zone in the files and folders that are named, or else all."""
    wanted = [session.workspace.path_of(name) for name in names] or [""]
    read: Counter[str] = Counter()
    unread: Counter[str] = Counter()
    with session.working_project() as project:
        sources = project.scanner.sources
        for path in sources.candidates:
            kind = any_covers(wanted, path) and sources.kind_of(path)
            if kind and kind.language:
                read[kind.language] += 1
            elif kind:
                unread[kind.title] += 1
    languages = [_standing(key, read[key]) for key in LANGUAGES]
    languages.sort(key=lambda each: (-each.files, each.title.lower()))
    lacking = [key for key in read if not is_installed(key)]
    advice = advice_for(lacking) if lacking else ""
    return Standings(languages, dict(unread.most_common()), advice)


def _standing(key: str, files: int) -> Standing:
    language = LANGUAGES[key]
    return Standing(
        key,
        language.title,
        language.suffixes,
        needs_grammar=bool(language.grammars),
        is_installed=is_installed(key),
        can_move=key in MOVABLE,
        files=files,
    )
