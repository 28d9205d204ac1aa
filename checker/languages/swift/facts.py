"""What is kept of a Swift file: the names that it declares, and those that it uses."""

from typing import Literal, NamedTuple

Access = Literal["private", "internal", "public"]
# A "parameter" is a generic one or an associated type. It hides other names, and is never linked.
Kind = Literal["type", "alias", "parameter", "extension", "function", "macro", "value"]
# A "conformance" is an extension that adopts a protocol, whose members have that protocol's names.
Place = Literal["body", "extension", "conformance"]
Form = Literal[
    "import",
    "conditional import",
    "testable import",
    "exported import",
    "name",  # it is looked up in the scopes around it
    "macro",  # it follows a `#`
    "member",  # it follows a dot
]

UNLABELLED = "_"
TRAILING_CLOSURE = "{"  # it stands for each closure after a call's brackets
OPTIONAL = "?"  # it ends the label of a parameter with a default
VARIADIC = "*"


class Declaration(NamedTuple):
    name: str  # dotted only for an extension
    owner: str  # the dotted name of the type that it is a member of, or ""
    kind: Kind
    access: Access
    place: Place
    labels: list[str]  # of a function's parameters
    types: list[str]  # those that a type inherits, that an alias stands for, or that a value has
    is_conditional: bool  # under `#if`


class Use(NamedTuple):
    """The name is a chain such as `Shop.Cart.shared?.total`, up to the first call."""

    form: Form
    within: str = ""  # the dotted name of the type around it
    receiver: str = ""  # the type of what stands before a member, if the file says
    labels: list[str] | None = None  # of the arguments, if its last part is called

    @property
    def is_import(self) -> bool:
        return self.form.endswith("import")
