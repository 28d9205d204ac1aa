"""What a language provides.

`extract` says what a file's text holds. Its result is cached by content, so it may depend on
nothing else. `Resolver` says where each import leads among today's paths, and is never cached.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple, Protocol

from archline.canonical.base.encoding import UTF16_MARKS, decode
from archline.checker.files.tree import Tree


class Mention(NamedTuple):
    """One import, as it is written."""

    line: int  # where the statement starts
    name: str
    members: Sequence[str] = ()  # what is taken from it, where that can name other files
    type_only: bool = False
    form: str = ""  # whatever else the language's resolver needs to know


class Facts(NamedTuple):
    mentions: Sequence[Mention] = ()
    declares: Sequence[str] = ()  # packages, types or modules, in the language's own spelling
    fault: tuple[int, str] | None = None  # the line and cause, if imports may have been missed


class Link(NamedTuple):
    # "unresolved" is a relative or in-repository name that leads nowhere.
    kind: Literal["file", "external", "unresolved"]
    target: str  # a path for a file, and otherwise the name as it is written


class Sources(NamedTuple):
    """What a resolver may look at."""

    tree: Tree
    paths: Sequence[str]  # every file of this language, sorted
    facts: Callable[[str], Facts]
    include_dirs: Sequence[str]
    # Reports a manifest that cannot be read, by path, line and cause.
    complain: Callable[[str, int, str], None]


class Resolves(Protocol):
    def resolve(self, path: str, mention: Mention) -> Iterable[Link]: ...


class LanguageModule(Protocol):
    def extract(self, data: bytes, suffix: str) -> Facts:
        """May raise `InvalidInput` for a file of which nothing can be read."""

    def Resolver(self, sources: Sources) -> Resolves: ...


def ascii_compatible(data: bytes) -> bytes:
    """A legacy encoding in a comment or a string does not disturb a parser, but UTF-16 would."""
    is_wide = data.startswith(UTF16_MARKS) or b"\0" in data[:4]
    return decode(data).encode() if is_wide else data
