"""The namespace that a file gets from its new folder."""

import posixpath
import re
from collections import Counter
from functools import cache

from archline.canonical.base.wording import quote
from archline.checker.languages.csharp.projects import Projects
from archline.checker.languages.support.names.declared_names import NAMESPACE
from archline.checker.languages.support.names.dotted_names import qualified
from archline.checker.refactor.moving.move import CannotMove, Move
from archline.checker.refactor.moving.rewriters.shared.relative_paths import folders_of, is_inside

_ROOT_NAMESPACE = re.compile(r"<RootNamespace>\s*+([\w.]++)\s*+<")
_KEYWORDS = frozenset(
    """abstract as base bool break byte case catch char checked class const continue decimal default
    delegate do double else enum event explicit extern false finally fixed float for foreach goto if
    implicit in int interface internal is lock long namespace new null object operator out override
    params private protected public readonly ref return sbyte sealed short sizeof stackalloc static
    string struct switch this throw true try typeof uint ulong unchecked unsafe ushort using virtual
    void volatile while""".split()
)


class Folders:
    """By custom, a namespace is that of the project, and then the folders inside the project."""

    def __init__(self, move: Move, before: Projects, after: Projects) -> None:
        self._move = move
        self._before = before
        self._after = after
        self._roots_of = cache(self._find_roots)

    def namespace_of(self, path: str) -> str:
        """It is empty unless the file has just one."""
        declarations = self._move.before.parsed(path).declarations
        names = [each.name for each in declarations if each.kind == NAMESPACE]
        return names[0] if len(names) == 1 else ""

    def new_namespace(self, path: str) -> str:
        """A namespace that did not agree with its folder stays as it is."""
        namespace = self.namespace_of(path)
        folder, new_folder = folders_of(self._move, path)
        project = self._before.of(path)
        new_project = self._after.of(self._move.new_path(path))
        if not namespace or folder == new_folder:
            return namespace
        if project is None or new_project is None:
            return self._without_project(path, namespace)
        root = _less_folders(namespace, folder.removeprefix(project))
        if root not in self._roots_of(project):
            return namespace
        if new_project != self._move.new_path(project):
            root = next(iter(self._roots_of(new_project)), root)
        return _with_folders(path, root or "", new_folder.removeprefix(new_project)) or namespace

    def _without_project(self, path: str, namespace: str) -> str:
        """The root is where the folder and the namespace cease to agree, from their ends."""
        folder, new_folder = folders_of(self._move, path)
        folders = folder.split("/")
        words = namespace.split(".")
        while folders and words and folders[-1] == words[-1]:
            folders.pop()
            words.pop()
        root = "/".join(folders)
        if root == folder or self._move.moves(root) or not is_inside(new_folder, root):
            return namespace
        return _with_folders(path, ".".join(words), new_folder.removeprefix(root)) or namespace

    def _find_roots(self, project: str) -> list[str]:
        """The project's namespace as most of its files show it, and as its own file has it."""
        shown: Counter[str] = Counter()
        for path in self._move.files_in("csharp"):
            if self._before.of(path) == project and self.namespace_of(path):
                inner = posixpath.dirname(path).removeprefix(project)
                root = _less_folders(self.namespace_of(path), inner)
                if root is not None:
                    shown[root] += 1
        roots = [root for root, _ in shown.most_common(1)]
        for path in project_files(self._move, project):
            name = posixpath.basename(path).removesuffix(".csproj").replace("-", "_")
            roots += _ROOT_NAMESPACE.findall(self._move.text(path)) or [name]
        return roots


def project_files(move: Move, project: str) -> list[str]:
    paths = [path for path in move.tree.paths if path.endswith(".csproj")]
    return [path for path in paths if posixpath.dirname(path) == project]


def _words_of(folders: str) -> list[str]:
    """As Visual Studio spells them."""
    return re.findall(r"[^/.]+", re.sub("[- ]", "_", folders))


def _less_folders(namespace: str, folders: str) -> str | None:
    """What comes before the folders in a namespace. None if it does not end with them."""
    words = namespace.split(".")
    ending = _words_of(folders)
    length = len(words) - len(ending)
    if length < 0 or words[length:] != ending:
        return None
    return ".".join(words[:length])


def _with_folders(path: str, root: str, folders: str) -> str:
    for word in _words_of(folders):
        if not word.isidentifier() or word in _KEYWORDS:
            raise CannotMove.at(path, 1, f"a namespace's name cannot have {quote(word)} in it")
    return qualified(root, *_words_of(folders))
