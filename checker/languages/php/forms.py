"""What is kept of a PHP file."""

from typing import Literal, NamedTuple

from archline.checker.languages.api import ParsedFile, WrittenImport

# Each has its own table of names. "class" stands for interfaces, traits and enums too.
Kind = Literal["class", "function", "const"]


class Declaration(NamedTuple):
    kind: Kind
    name: str  # with its namespace
    path: str = ""  # the value of a constant as a path template, if it can be folded


class Usage(NamedTuple):
    form: Kind | Literal["include"]
    # The full names that it stands for: a `use` of a namespace has each one that is reached
    # through it. An include has its path template.
    names: list[str]
    # "import" is a `use`. A "bare" function or constant falls back to the global namespace.
    style: Literal["import", "bare", "exact"] = "exact"
    is_optional: bool = False  # the code asks whether it exists
    is_deferred: bool = False
    is_blade: bool = False  # it is code only if the file is a Blade template


Written = WrittenImport[Usage]
Parsed = ParsedFile[Usage, Declaration]


def key_of(kind: str, name: str) -> str:
    """What two spellings of a name share. Only the last part of a constant's has a case."""
    if kind == "const":
        namespace, _, last = name.rpartition("\\")
        return f"const {namespace.lower()}\\{last}"
    return f"{kind} {name.lower()}"


def last_part(name: str) -> str:
    return name.rpartition("\\")[2]
