"""What is read from a script: the scripts that it loads or runs, and what it leaves to others."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from archline.checker.languages.api import Codebase, ParsedFile, WrittenImport
from archline.checker.languages.support.scripts.folding import Values


class Reference(NamedTuple):
    # A script that is loaded shares its variables and functions, and one that is run does not.
    # The last two are PowerShell's: a module, and the name of a function or a class.
    how: Literal["load", "run", "module", "name"]
    paths: Values
    hints: Values  # from a linter's comments. The first that is a file counts, if no path does.
    is_optional: bool = False  # the script makes the file, or does without it
    is_deferred: bool = False


class Definition(NamedTuple):
    kind: Literal["variable", "name"]
    name: str
    values: Values  # of a variable


ScriptImport = WrittenImport[Reference]
Script = ParsedFile[Reference, Definition]
Scripts = Codebase[Reference, Definition]


def each_once(imports: Iterable[ScriptImport]) -> list[ScriptImport]:
    """The first import of each path. It is deferred only if all of them are."""
    first: dict[tuple[str, ...], ScriptImport] = {}
    for written in sorted(imports, key=lambda each: each.span):
        reference = written.detail
        key = (reference.how, *reference.paths, *reference.hints)
        earlier = first.setdefault(key, written)
        if earlier.detail.is_deferred and not reference.is_deferred:
            first[key] = earlier._replace(detail=earlier.detail._replace(is_deferred=False))
    return list(first.values())
