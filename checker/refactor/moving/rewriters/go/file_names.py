"""What the name and the place of a file tell Go's tools, and must go on telling them."""

import posixpath
import re

from archline.canonical.base.wording import quote
from archline.checker.refactor.moving.move import CannotMove, Move
from archline.checker.refactor.moving.rewriters.go.packages import Packages
from archline.checker.refactor.moving.rewriters.shared.relative_paths import folders_of

_SYSTEMS = """aix android darwin dragonfly freebsd hurd illumos ios js linux nacl netbsd openbsd
    plan9 solaris wasip1 windows zos""".split()
_PROCESSORS = """386 amd64 amd64p32 arm armbe arm64 arm64be loong64 mips mipsle mips64 mips64le
    mips64p32 mips64p32le ppc ppc64 ppc64le riscv riscv64 s390 s390x sparc sparc64 wasm""".split()
_BUILT_WITH_GO = (".s", ".S", ".syso", ".c", ".cc", ".cpp", ".cxx", ".m", ".swig")
# A folder's name that Go takes in an import path. It keeps out what Windows reserves.
_ELEMENT = re.compile(
    r"""(?ax)
    (?! (?i: con | prn | aux | nul | (?: com | lpt ) [1-9] ) (?: \. | \Z ) )
    (?! [^.]* ~ \d++ (?: \. | \Z ) )
    [\w.~+-]++ (?<! \. )
    """
)


def refuse_new_meanings(move: Move, packages: Packages) -> None:
    for path in filter(move.moves, move.files_in("go")):
        new_path = move.new_path(path)
        if _conditions(path) != _conditions(new_path):
            cause = f"as {posixpath.basename(new_path)}, it would be part of other builds"
            raise CannotMove.at(path, 1, cause)
        folder, new_folder = folders_of(move, path)
        home = packages.before.home_of(folder)
        new_home = packages.after.home_of(new_folder)
        if home is not None and new_home is None:
            raise CannotMove.at(path, 1, f"{new_path} would be in no module")
        _keep_import_path(
            path, path.removeprefix(home or ""), new_path.removeprefix(new_home or "")
        )
        place = _vendored_as(path.removeprefix(home or ""))
        if place != _vendored_as(new_path.removeprefix(new_home or "")):
            raise CannotMove.at(path, 1, "only `go mod vendor` may change what is in vendor/")
    if not move.is_of_folder:
        _keep_other_languages(move, packages)


def _keep_import_path(path: str, in_module: str, new_in_module: str) -> None:
    """A package needs a valid one even if nothing imports it. Test data is no package."""
    folders = posixpath.dirname(in_module).split("/")
    if "testdata" in folders:
        return
    new_folders = list(filter(None, posixpath.dirname(new_in_module).split("/")))
    for name in new_folders:
        # The last one names the package's directory, which may not look like an option.
        is_valid = _ELEMENT.fullmatch(name) and not (name == new_folders[-1] and name[0] in "-~+")
        if not is_valid and name not in folders:
            raise CannotMove.at(path, 1, f"an import path of Go cannot have {quote(name)} in it")


def _conditions(path: str) -> list[str]:
    """The parts of a name that decide when the file is built, as in `a_linux_arm_test.go`."""
    name = posixpath.basename(path)
    if name.startswith((".", "_")) or not name.endswith(".go"):
        return ["never"]
    words = name.partition(".")[0].split("_")[1:]
    conditions = []
    for known in (["test"], _PROCESSORS, _SYSTEMS):
        if words and words[-1] in known:
            conditions.append(words.pop())
    return conditions


def _vendored_as(path: str) -> str:
    return f"/{path}".partition("/vendor/")[2]


def _keep_other_languages(move: Move, packages: Packages) -> None:
    """Assembly and C are built with the Go files of their folder."""
    folder, new_folder = folders_of(move, move.source)
    if folder == new_folder or folder not in packages.files:
        return
    for path in move.tree.paths:
        if not path.endswith(_BUILT_WITH_GO) or posixpath.dirname(path) != folder:
            continue
        if move.source == path or move.source.endswith(".go"):
            cause = f"{path} is built with the Go files beside it; move the whole package instead"
            raise CannotMove.at(move.source, 1, cause)
