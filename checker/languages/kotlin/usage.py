"""How a Kotlin file uses a name."""

from typing import Literal, NamedTuple

from archline.checker.languages.jvm.overloads import NOT_CALLED

# A "member" stands after a dot, and so may be an extension. A "string" is in `Class.forName`.
Form = Literal["import", "type", "expression", "member", "string"]


class Usage(NamedTuple):
    """Of a name in code, only the first use of each kind is listed."""

    form: Form
    alias: str = ""  # what an import has after `as`
    # The last words of the types whose members it may be, with spaces between: the type before
    # its dot if that is known, or else the bases and receivers of what it stands in.
    receivers: str = ""
    arguments: int = NOT_CALLED
