"""Setting a repository up to run archline."""

import os
import shlex
import sys

from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.files import read_if_present, replace_file
from archline.canonical.graph.document import SUFFIX
from archline.checker.debt import BASELINE_FILE
from archline.hooks.git.process import Git
from archline.hooks.workspace import is_within

# -P keeps a folder named archline, or json, in the user's repository from being imported.
_MODULE = " -P -m archline"
_HEAD = "#!/bin/sh\n# Written by `archline install --git-hook`.\nexec "
_TAIL = f"{_MODULE} check --staged\n"
# A clean merge makes a commit without running pre-commit.
_HOOKS = ("pre-commit", "pre-merge-commit")
_ATTRIBUTE = b"merge=archline"
_MERGED_BY_RECORD = (f"*{SUFFIX}".encode(), BASELINE_FILE.encode())


def archline_command() -> str:
    """This very archline, since editors and GUIs run git without the user's PATH."""
    return shlex.quote(sys.executable.replace(os.sep, "/")) + _MODULE


def install_merge_driver(git: Git) -> bool:
    """Configure the driver in this clone. Returns whether .gitattributes had to be changed."""
    git.text("config", "--local", "--replace-all", "merge.archline.name", "archline, by record")
    git.text("config", "--local", "--replace-all", "merge.archline.driver", _driver_command())
    path = os.path.join(git.root, ".gitattributes")
    if os.path.islink(path):
        raise ArchlineError(".gitattributes is a link, which git ignores; make it a plain file")
    seen = read_if_present(path)
    if b"\0" in (seen or b""):
        raise ArchlineError(
            ".gitattributes looks like UTF-16, which git cannot read; save it as UTF-8"
        )
    lines = (seen or b"").removeprefix(b"\xef\xbb\xbf").splitlines()
    present = {words[0] for words in map(bytes.split, lines) if _ATTRIBUTE in words}
    absent = [pattern for pattern in _MERGED_BY_RECORD if pattern not in present]
    if not absent:
        return False
    data = seen or b""
    end = b"\r\n" if b"\r\n" in data else b"\n"
    if data and not data.endswith(b"\n"):
        data += end
    replace_file(
        path, data + b"".join(b"%b %b%b" % (p, _ATTRIBUTE, end) for p in absent), seen=seen
    )
    return True


def _driver_command() -> str:
    """A driver that fails leaves "ours" with no markers, so any failure leads to a text merge.

    Python exits 1 for a missing module, as the driver does for a conflict: hence `--version`.
    """
    archline = archline_command().replace("%", "%%")
    return (
        f"if {archline} --version >/dev/null 2>&1; then "
        f"{archline} merge --marker-size=%L --name=%P %O %A %B; "
        "case $? in 0) exit 0;; 1) exit 1;; esac; fi; "
        "echo 'archline could not run, so this is a text merge:' %P >&2; "
        "git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B || exit 1"
    )


def install_git_hooks(git: Git) -> list[str]:
    """Write plain git hooks that run `check --staged`, and return their names."""
    script = f"{_HEAD}{archline_command()} check --staged\n"
    folder = git.own_path("hooks")
    homes = (git.root, os.path.dirname(git.own_path("config")))
    if not any(is_within(os.path.realpath(folder), os.path.realpath(home)) for home in homes):
        raise ArchlineError(
            f"core.hooksPath is {folder}, which other repositories may share, so nothing was "
            "installed; add `archline check --staged` to the hook there"
        )
    current = {path: read_if_present(path) for path in (os.path.join(folder, n) for n in _HOOKS)}
    for path, data in current.items():
        if os.path.lexists(path) and not _is_ours(data):
            raise ArchlineError(
                f"{os.path.relpath(path)} is another tool's hook, so nothing was installed; "
                "add `archline check --staged` to it"
            )
    os.makedirs(folder, exist_ok=True)
    for path, data in current.items():
        replace_file(path, os.fsencode(script), seen=data)
        os.chmod(path, 0o755)
    return [os.path.relpath(path) for path in current]


def _is_ours(script: bytes | None) -> bool:
    """One that someone has added to is theirs now."""
    text = os.fsdecode(script or b"")
    if not (text.startswith(_HEAD) and text.endswith(_TAIL)):
        return False
    python = text[len(_HEAD) : -len(_TAIL)]  # an earlier install may name another one
    try:
        return [shlex.quote(word) for word in shlex.split(python)] == [python]
    except ValueError:
        return False
