"""What is kept of a Ruby file."""

from typing import Literal, NamedTuple

from archline.checker.languages.api import Codebase, ParsedFile, WrittenImport

TOP_LEVEL = -1  # the scope outside any class or module
COMPUTED = "?"  # for a superclass or a mixin that is no plain constant
_MOST_PARTS = 20

Kind = Literal[
    "class",  # its `value` is its superclass
    "module",
    "value",  # any other constant
    "mixin",  # what its scope includes or prepends
    "method",  # one that is called on its scope itself, as after `def self.name`
    "load_path",  # a path template for a folder in which `require` or an autoloader looks
    "inflection",  # a file's name, whose `value` is the constant in it
    "irregular",  # a plural, whose `value` is its singular
    "extension",  # what `create_makefile` builds
    "gem_name",
    "gem_dependency",
    "require_path",
]
DEFINITIONS = ("class", "module", "value")

# What the body of a class or a module holds. One with only "namespaces" just wraps others.
Body = Literal["code", "constants", "namespaces"]


class Declaration(NamedTuple):
    kind: Kind
    name: str  # as it is written
    scope: int = TOP_LEVEL  # the position, among the declarations, of the class or module around it
    value: str = ""
    body: Body = "code"


class Usage(NamedTuple):
    # A "superclass" is a constant that cannot mean the class itself, which is its `scope`.
    # An "association" is a class that Active Record finds by a symbol or a string.
    form: Literal["require", "load", "constant", "superclass", "association", "plural_association"]
    # The path template of a `require` or a `load`, or the method that is called on a constant.
    value: str = ""
    scope: int = TOP_LEVEL
    is_optional: bool = False  # the code is ready for it to be missing
    is_deferred: bool = False

    @property
    def is_path(self) -> bool:
        return self.form in ("require", "load")


Written = WrittenImport[Usage]
Parsed = ParsedFile[Usage, Declaration]
RubyCodebase = Codebase[Usage, Declaration]


def starts_of(name: str) -> list[str]:
    """`A`, `A::B` and `A::B::C` for `A::B::C`."""
    parts = name.split("::", _MOST_PARTS)
    return ["::".join(parts[:count]) for count in range(1, len(parts) + 1)]
