"""How a Scala file uses a name."""

from typing import Literal, NamedTuple

NOWHERE = -1
IN_THE_FILE = -2

IMPORTS = ("import", "wildcard", "given")
IN_CODE = ("type", "expression", "member")
# A "member" stands after a dot, and so may be an extension. A "string" is in `Class.forName`, and
# a "script" is the path of a file. A "package" clause leads nowhere, but opens a package.
Form = Literal[
    "package", "import", "wildcard", "given", "type", "expression", "member", "string", "script"
]


class Usage(NamedTuple):
    """Of a name in code, only the first use in each surrounding is listed.

    An import or a package clause is referred to by its place in the file's `imports`.
    """

    form: Form
    prefix: str = ""  # what stands before the braces of an import, or the package around a clause
    opened: int = NOWHERE  # the innermost wildcard or package clause that holds here
    via: int = NOWHERE  # the import that gives its first word, or `IN_THE_FILE`
    # The last words of the types whose members it may be, with spaces between: the type before
    # its dot if that is known, or else the bases of what it stands in.
    receivers: str = ""
    words: str = ""  # those that a wildcard leaves out, or those of the type after `given`
    is_in_function: bool = False
