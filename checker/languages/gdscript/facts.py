"""What is kept of a script, a scene or a resource."""

from typing import Literal, NamedTuple

Form = Literal[
    "preload",  # a path that is followed when the file is loaded. A relative one starts beside it
    "load",  # a path that is followed at run time. A relative one starts at the project
    "name",  # it may be a `class_name` or an autoload
    "node",  # the `Music` of `/root/Music`, which may be an autoload
]


class Reference(NamedTuple):
    form: Form
    uid: str = ""  # what a scene falls back on if its path is out of date
    is_base: bool = False  # the script extends it

    @property
    def is_path(self) -> bool:
        return self.form in ("preload", "load")


class Declaration(NamedTuple):
    kind: Literal["class_name", "member", "uid"]
    name: str
