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

_ATTRIBUTE = b"merge=archline"
_MERGED_BY_RECORD = (f"*{SUFFIX}".encode(), BASELINE_FILE.encode())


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
    present = _patterns_with_driver(data)
    absent = [pattern for pattern in _MERGED_BY_RECORD if pattern not in present]
    if not absent:
        return False

    workspace.require_checked_out(".gitattributes")
    line_end = line_end_of(data)
    if data and not data.endswith(b"\n"):
        data += line_end
    for pattern in absent:
        data += pattern + b" " + _ATTRIBUTE + line_end
    replace_file(file, data, seen=seen)
    return True


def _patterns_with_driver(attributes: bytes) -> set[bytes]:
    patterns = set()
    for line in attributes.removeprefix(codecs.BOM_UTF8).splitlines():
        words = line.split()
        if _ATTRIBUTE in words:
            patterns.add(words[0])
    return patterns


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
