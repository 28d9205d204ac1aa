"""What an Elixir file names and declares."""

from typing import Literal, NamedTuple

Kind = Literal[
    "module",  # called, built as a struct or named by a directive, so that it must be there
    "use",
    "alias",  # one that its file does not use, which may be the mere start of other names
    "type",  # in a typespec, which the compiler does not count as a dependency
    "value",  # an atom like any other, such as the name of a process
    "value in type",  # the same in a typespec
    "optional",  # the code asks whether it is there
    "file",  # a path from the file's own folder
    "project file",  # a path from the working folder
    "templates",  # a pattern of `embed_templates`
]

NO_USE = -1


class Reference(NamedTuple):
    kind: Kind
    name: str  # with the file's own aliases expanded
    # Where the name of the last `use` before it starts, if that may give its first word a meaning.
    last_use: int = NO_USE
    prefix: str = ""  # what Phoenix's `scope` puts before it
    argument: str = ""  # the atom that a `use` passes
    previous_use: int = NO_USE  # of a `use`


# The kinds of declaration, besides a module. These three are named for their *owner*: a module,
# for what stands in its body, or `Module function`, for what that function quotes.
ALIAS = "alias"  # its values are the short name and the full one
USE = "use"  # the module and the argument
UNQUOTE = "unquote"  # the other owner whose code is taken in

EMBEDS = "embeds"  # a module, with the pattern of its templates

# Those of a `mix.exs`.
APPLICATION = "application"
UMBRELLA = "umbrella"  # the folder of its applications
PUBLISHED = "published"  # a dependency that is downloaded
LOCAL = "local"  # any other, with its path if that is written out
BORROWED = "borrowed"  # the folder of another project, whose `lib` it compiles too


def owner_in(module: str, function: str) -> str:
    return f"{module} {function}"
