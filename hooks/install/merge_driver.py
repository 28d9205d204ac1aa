"""Setting a clone up to merge graphs by record."""

import codecs
import os

from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.files import replace_file
from archline.canonical.base.line_ends import line_end_of
from archline.canonical.graph.document import SUFFIX
from archline.checker.debt import BASELINE_FILE
from archline.hooks.git.process import Git
from archline.hooks.install.command import archline_command
from archline.hooks.workspace import Workspace

_DRIVER = "archline"
_ATTRIBUTE = f"merge={_DRIVER}".encode()
_GRAPHS = f"*{SUFFIX}".encode()
_GRAPHS_IN_ANY_CASE = b"*.[Gg][Rr][Aa][Pp][Hh].[Jj][Ss][Oo][Nn]"
_MERGED_BY_RECORD = (_GRAPHS, _GRAPHS_IN_ANY_CASE, BASELINE_FILE.encode())

# What `git check-attr` says of an attribute that has no value, and how a user writes that.
_SPELLINGS = {"set": "merge", "unset": "-merge", "unspecified": "!merge"}


def configure_driver(git: Git) -> None:
    """Define the driver in this clone's own config."""
    git.text("config", "--local", "--replace-all", "merge.archline.name", "archline, by record")
    git.text("config", "--local", "--replace-all", "merge.archline.driver", _driver_command())


def add_attributes(workspace: Workspace) -> bool:
    """Have .gitattributes name the driver. Returns whether the file had to be changed."""
    file = workspace.on_disk(".gitattributes")
    if os.path.islink(file):
        raise ArchlineError(".gitattributes is a link, which git ignores; make it a plain file")
    seen = workspace.read_if_present(".gitattributes")
    data = seen or b""
    if b"\0" in data:
        raise ArchlineError(
            ".gitattributes looks like UTF-16, which git cannot read; save it as UTF-8"
        )
    lines = data.splitlines(keepends=True)
    present = [_pattern_with_driver(line) for line in lines]
    absent = [pattern for pattern in _MERGED_BY_RECORD if pattern not in present]
    if not absent:
        return False

    workspace.require_checked_out(".gitattributes")
    # The user's later lines may be exceptions to ours, and must stay later.
    position = len(lines)
    if _GRAPHS in present:
        position = present.index(_GRAPHS) + 1
    line_end = line_end_of(data)
    before = b"".join(lines[:position])
    if before and not before.endswith(b"\n"):
        before += line_end
    added = [pattern + b" " + _ATTRIBUTE + line_end for pattern in absent]
    replace_file(file, b"".join([before, *added, *lines[position:]]), seen=seen)
    return True


def overriding_attributes(git: Git) -> dict[str, list[str]]:
    """The files that git would not merge by record after all, by the attribute that wins."""
    listed = git.fields("ls-files", "-z", "--cached", "--others", "--exclude-standard")
    paths = {path for path in listed if path.lower().endswith(SUFFIX)}
    if not paths:
        paths.add(f"*{SUFFIX}")  # stands for the graphs to come
    paths.add(BASELINE_FILE)
    request = "".join(f"{path}\0" for path in sorted(paths)).encode(errors="surrogateescape")
    fields = git.fields("check-attr", "-z", "--stdin", "merge", input=request)
    overridden: dict[str, list[str]] = {}
    for path, value in zip(fields[::3], fields[2::3], strict=True):
        if value != _DRIVER:
            overridden.setdefault(_SPELLINGS.get(value, f"merge={value}"), []).append(path)
    return overridden


def _pattern_with_driver(line: bytes) -> bytes | None:
    words = line.removeprefix(codecs.BOM_UTF8).split()
    if _ATTRIBUTE in words:
        return words[0]
    return None


def _driver_command() -> str:
    """A shell command that runs `archline merge`, and after any failure a text merge.

    A driver that merely failed would leave "ours" with no markers. `--version` comes first because
    Python exits 1 for a missing module, as the driver does for a conflict.
    """
    archline = archline_command().replace("%", "%%")
    return (
        f"if {archline} --version >/dev/null 2>&1; then "
        f"{archline} merge --marker-size=%L --name=%P %O %A %B; "
        "case $? in 0) exit 0;; 1) exit 1;; esac; fi; "
        "echo 'archline could not run, so this is a text merge:' %P >&2; "
        "git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B || exit 1"
    )
