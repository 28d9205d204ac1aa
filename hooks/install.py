"""Setting a repository up to run archline."""

import os
import shlex
import sys

from archline.canonical.errors import ArchlineError
from archline.canonical.files import read_if_present, replace_file
from archline.hooks.git import Git

_SIGNATURE = "# Written by `archline install --git-hook`."
# A clean merge makes a commit without running pre-commit.
_HOOKS = ("pre-commit", "pre-merge-commit")


def archline_command() -> str:
    """This very archline, since editors and GUIs run git without the user's PATH."""
    # -P keeps a folder named archline, or json, in the user's repository from being imported.
    return f"{shlex.quote(sys.executable.replace(os.sep, '/'))} -P -m archline"


def install_git_hooks(git: Git) -> list[str]:
    """Write plain git hooks that run `check --staged`, and return their names."""
    script = f"#!/bin/sh\n{_SIGNATURE}\nexec {archline_command()} check --staged\n"
    folder = git.own_path("hooks")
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
    lines = (script or b"").splitlines()
    return len(lines) == 3 and lines[1] == _SIGNATURE.encode()
