"""The modules of Elixir and Erlang, and the files that do not count as a project's own.

Both spell a module alike in their indexes and their targets: `Shop.Cart` and `lists`.
"""

from collections.abc import Sequence
from typing import NamedTuple

from archline.checker.files.paths import joined
from archline.checker.languages.api import AnyCodebase

MODULE = "module"  # the kind of declaration that both languages have

_SAMPLE_FOLDERS = frozenset(["example", "examples", "sample", "samples", "fixtures", "templates"])


class Declaration(NamedTuple):
    kind: str
    name: str
    values: Sequence[str]  # what they mean depends on the kind


def module_of_atom(atom: str) -> str:
    """The module that an atom names. To Erlang, `Shop.Cart` is `'Elixir.Shop.Cart'`."""
    return atom.removeprefix("Elixir.")


def is_installed(codebase: AnyCodebase, path: str) -> bool:
    """Whether a build tool put the file there, so that it is a part of an outside package."""
    rooted = f"/{path}"
    if "/_build/" in rooted:
        return True
    above, found, _ = rooted.partition("/deps/")
    if not found:
        return False

    def has(name: str) -> bool:
        return codebase.tree.has(joined(above.removeprefix("/"), name))

    # With erlang.mk, a project may keep its own applications in `deps`.
    return has("mix.exs") or (has("rebar.config") and not has("erlang.mk"))


def is_in_sample(path: str, seen_from: str) -> bool:
    """Whether a file belongs to an example or a fixture that the other file is no part of."""
    folders = path.split("/")[:-1]
    for depth, name in enumerate(folders):
        if name in ("src", "lib"):
            return False  # the folders below only sort a project's modules
        if name in _SAMPLE_FOLDERS:
            return not seen_from.startswith("/".join(folders[: depth + 1]) + "/")
    return False
