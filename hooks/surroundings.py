"""Where a user stands: a current folder and environment variables.

Only a front end takes these from the process. Everything else is given them, so that one process
can work on several repositories at once.
"""

import contextlib
import os
import sys
from collections.abc import Iterator, Mapping

from archline.canonical.base.files import read_file

# These tell git which repository the current folder belongs to.
_REPOSITORY_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")


class Surroundings:
    """`folder` is absolute and holds no link, as `os.getcwd()` gives it.

    A name is what a user types for a file: absolute, or relative to `folder`.
    """

    def __init__(self, folder: str, environment: Mapping[str, str]) -> None:
        self.folder = folder
        self.environment = environment

    def moved_to(self, name: str) -> "Surroundings":
        """The surroundings in another folder, which may belong to another repository."""
        folder = self.real(name)
        if folder == self.folder:
            return self
        environment = dict(self.environment)
        for variable in _REPOSITORY_VARIABLES:
            environment.pop(variable, None)
        return Surroundings(folder, environment)

    def absolute(self, name: str) -> str:
        return os.path.join(self.folder, name)

    def real(self, name: str) -> str:
        """The absolute name, with every link followed."""
        return os.path.realpath(self.absolute(name))

    def exists(self, name: str) -> bool:
        """Whether anything has that name. A broken link counts."""
        return os.path.lexists(self._to_open(name))

    def is_folder(self, name: str) -> bool:
        return os.path.isdir(self._to_open(name))

    def is_file(self, name: str) -> bool:
        return os.path.isfile(self._to_open(name))

    def read(self, name: str) -> bytes:
        with self.opening(name) as absolute:
            return read_file(absolute)

    @contextlib.contextmanager
    def opening(self, name: str) -> Iterator[str]:
        """Yields the absolute name. An `OSError` about that file then names it as the user did."""
        absolute = self._to_open(name)
        try:
            yield absolute
        except OSError as error:
            if error.filename == absolute:
                error.filename = name
            raise

    def cache_folder(self) -> str:
        """Where the user's programs keep their caches."""
        for variable in ("XDG_CACHE_HOME", "LOCALAPPDATA"):
            if self.environment.get(variable):
                return self.absolute(self.environment[variable])
        return self.absolute(os.path.join(self._home(), ".cache"))

    def _to_open(self, name: str) -> str:
        """The absolute name. An empty one stays empty: it names nothing, not the folder."""
        if not name:
            return ""
        return self.absolute(name)

    def _home(self) -> str:
        """What `os.path.expanduser` would make of `~` in this environment."""
        if sys.platform == "win32":
            return self.environment.get("USERPROFILE", "~")
        if "HOME" in self.environment:
            return self.environment["HOME"] or os.sep
        import pwd  # Windows has no such module

        try:
            return pwd.getpwuid(os.getuid()).pw_dir
        except KeyError:
            return "~"
