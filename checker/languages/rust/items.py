"""What the reader finds in a Rust file, as the cache keeps it.

A file's scopes are numbered. The file itself is 0, and each item that opens one takes the next.
"""

from typing import Literal, NamedTuple

Form = Literal["mod", "use", "extern crate", "path in code", "macro", "include"]
ItemKind = Literal[
    "mod", "inline mod", "block", "include", "use", "glob", "extern crate", "type", "macro"
]
Visibility = Literal["public", "private", "test"]
# "called" is for an imported name that the file uses as a function or a macro.
Mark = Literal["", "macro_use", "macro_export", "called"]

# At the start of the path of an `include!`, this stands for the folder of the package.
PACKAGE_FOLDER = "$CARGO_MANIFEST_DIR/"


class Usage(NamedTuple):
    """How a name is used."""

    form: Form
    path: str  # in full: `use a::{b::c}` has the name `b::c` and the path `a::b::c`
    scope: int
    module_paths: list[str]  # from the `path` attributes of a `mod`; "" is the usual file
    quoted_by: str  # the path of a macro such as `quote`, if the name is in its arguments


class Item(NamedTuple):
    """Something that gives a scope a name, or opens another scope."""

    kind: ItemKind
    scope: int
    name: str
    target: str  # the path that is used or included, or a module's `path` attribute
    visibility: Visibility
    mark: Mark
    is_stand_in: bool  # only a build that lacks something has it, as under `cfg(not(…))`
