"""What a module's name can stand for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(eq=False)
class Module:
    """As much of a module as is known: the modules inside it."""

    members: dict[str, "Named"] = field(default_factory=dict)
    is_complete: bool = True  # False if it may have other members
    source: str = ""  # the file from which its members have yet to be read
    wrapped_folder: str | None = None  # for one that dune writes, where its members' files lie
    replaces_standard: bool = False  # as `Core` does, whose `List` is not the standard one


class Named(NamedTuple):
    module: Module
    files: Sequence[str] = ()  # that a use of the name links to
    is_ambiguous: bool = False


def unknown() -> Named:
    return Named(Module(is_complete=False))
