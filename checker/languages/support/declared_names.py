"""Finding files by the names that they declare, as Java and C# do.

Only top-level types are declared. A nested type or a member is in the file of the type that its
name starts with.
"""

from collections.abc import Collection, Iterable
from posixpath import dirname
from typing import Any, NamedTuple

from archline.checker.files.paths import folders_above
from archline.checker.languages.api import Codebase, Target
from archline.checker.languages.support.dotted_names import first_word, prefixes

# The kinds of declaration that every such language has. It may add its own.
NAMESPACE = "namespace"
TYPE = "type"

# The line and name by which a file's imports are told apart.
ImportKey = tuple[int, str]


class Declaration(NamedTuple):
    kind: str
    name: str  # fully qualified


class DeclaredNames:
    """The files that declare each name.

    `platform` has the first words of namespaces that a repository adds to but does not own.
    """

    def __init__(self, codebase: Codebase[Any, Declaration], platform: Collection[str]) -> None:
        self._platform = platform
        self._files: dict[tuple[str, str], list[str]] = {}
        for path in codebase.paths:
            for declaration in codebase.parsed(path).declarations:
                self._files.setdefault(declaration, []).append(path)

    def files(self, kind: str, name: str) -> list[str]:
        return self._files.get((kind, name), [])

    def namespaces(self) -> list[str]:
        return [name for kind, name in self._files if kind == NAMESPACE]

    def type_in(self, name: str) -> str | None:
        """The declared type that a fully qualified name is, or lies inside."""
        for prefix in prefixes(name):
            if self.files(TYPE, prefix):
                return prefix
        return None

    def owns(self, namespace: str) -> bool:
        """Whether a namespace is the repository's own."""
        if first_word(namespace) in self._platform:
            return False
        return bool(self.files(NAMESPACE, namespace))

    def missing(self, name: str, shown_as: str) -> Target:
        """The target of a fully qualified name that no file declares."""
        if any(map(self.owns, prefixes(name))):
            return Target("unresolved", shown_as)
        return Target("external", shown_as)


def nearest(path: str, files: list[str]) -> list[str]:
    """Those of `files` that share the most folders with `path`, the shallowest first."""
    if len(files) < 2:
        return files
    if path in files:
        return [path]
    for folder in folders_above(path):
        inside = [file for file in files if file.startswith(f"{folder}/")]
        if inside:
            return sorted(inside, key=_depth_then_path)
    return sorted(files, key=_depth_then_path)


def nearest_one(path: str, files: list[str]) -> str | None:
    """The first that `nearest` gives, if there is one."""
    if not files:
        return None
    return nearest(path, files)[0]


def _depth_then_path(file: str) -> tuple[int, str]:
    return file.count("/"), file


class Binding(NamedTuple):
    """A file that a name in code leads to."""

    file: str
    cited: ImportKey  # the import that brings the name in, or else the name itself
    is_implicit: bool = False  # it is visible with no import and no qualifier


def targets_by_import(path: str, bindings: Iterable[Binding]) -> dict[ImportKey, list[Target]]:
    """The files that the code of `path` leads to. One that is named often is cited at the first."""
    targets: dict[ImportKey, list[Target]] = {}
    seen = {path}
    for binding in bindings:
        if binding.file in seen:
            continue
        if binding.is_implicit and dirname(binding.file) == dirname(path):
            continue
        seen.add(binding.file)
        targets.setdefault(binding.cited, []).append(Target("file", binding.file))
    return targets
