"""What a translator is given, and what it returns."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from archline.checker.model.place import Place
from archline.checker.project.project import Project


class PeerConfig(NamedTuple):
    """Another linter's config, and how that linter is run. Paths start at the repository root."""

    project: Project
    path: str
    text: str
    working_folder: str
    folders: Sequence[str]  # those that the linter is given on its command line


class Omission(NamedTuple):
    """A rule or a setting that the matrix does not uphold, or upholds only in part."""

    name: str
    place: Place
    cause: str


class Translation(NamedTuple):
    tool: str
    matrix: dict[str, Any]
    folders: Sequence[str]  # where the code that it judges lies
    omissions: Sequence[Omission] = ()
    notes: Sequence[str] = ()  # differences that let nothing more through
    python_path: Sequence[str] = ()  # what `pythonPath` in archline's own config must have
