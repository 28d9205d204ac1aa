"""Where an `#include` leads."""

import posixpath

from archline.checker.files.paths import beside, folders_above, is_outside, joined
from archline.checker.languages.api import Codebase, Target, WrittenImport
from archline.checker.languages.c.directives import Form

# Even a folder called `include` often holds stand-ins for these, for one platform alone.
_SYSTEM_HEADERS = frozenset(
    f"{name}.h"
    for name in """assert complex ctype dirent dlfcn endian errno fcntl fenv float fnmatch getopt
    glob grp iconv inttypes io iso646 limits locale malloc math memory netdb poll process pthread
    pwd regex sched search semaphore setjmp signal stdalign stdarg stdatomic stdbool stddef stdint
    stdio stdlib stdnoreturn string strings syslog termios tgmath threads time uchar unistd utime
    wchar wctype windows""".split()
)
_SYSTEM_FOLDERS = ("sys/", "arpa/", "net/", "netinet/", "linux/", "asm/", "bits/", "mach/")
_PUBLIC_FOLDERS = ("include", "includes", "inc", "public")


class Resolver:
    def __init__(self, codebase: Codebase[Form, None]) -> None:
        self._tree = codebase.tree
        self._include_dirs = codebase.include_dirs
        # Any file can be included, such as a `.def` or an `.inc`.
        self._files_by_name: dict[str, list[str]] = {}
        for path in codebase.tree.paths:
            self._files_by_name.setdefault(posixpath.basename(path), []).append(path)

    def resolve(self, path: str, written: WrittenImport[Form]) -> list[Target]:
        name = written.name.replace("\\", "/")
        is_quoted = written.detail == "quotes"
        places = [joined(folder, name) for folder in self._include_dirs]
        if is_quoted:
            places.insert(0, beside(path, name))
        for place in places:
            if place != path and self._tree.has(place):
                return [Target("file", place)]
        if is_quoted and places[0] == path:
            return []  # the file includes itself

        if name.startswith("/"):
            return [Target("external", written.name)]
        ending = posixpath.normpath(name)
        if is_outside(ending) or name.startswith("./"):
            return [Target("unresolved", written.name)]
        files = self._other_files_ending_with(ending, path)
        if not is_quoted:
            files = [file for file in files if _could_be_meant(path, ending, file)]
        if not files:
            return [Target("external", written.name)]
        if len(files) > 1:
            return [Target("unresolved", written.name)]
        return [Target("file", files[0])]

    def _other_files_ending_with(self, ending: str, importer: str) -> list[str]:
        files = []
        for file in self._files_by_name.get(posixpath.basename(ending), ()):
            if file != importer and f"/{file}".endswith(f"/{ending}"):
                files.append(file)
        return files


def _could_be_meant(importer: str, name: str, file: str) -> bool:
    """Whether `<name>` may be a file of the repository, and not a namesake on the system."""
    if name in _SYSTEM_HEADERS or name.startswith(_SYSTEM_FOLDERS) or "." not in name:
        return False
    if "/" in name:
        return True
    folder = posixpath.dirname(file)
    is_public = posixpath.basename(folder).lower() in _PUBLIC_FOLDERS
    return is_public or folder in folders_above(importer)
