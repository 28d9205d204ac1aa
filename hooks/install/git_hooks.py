"""Plain git hooks, for use without pre-commit."""

import os
import shlex

from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.files import read_if_present, replace_file
from archline.hooks.git.process import Git
from archline.hooks.install.command import PYTHON_ARGUMENTS, archline_command
from archline.hooks.workspace import Workspace, is_within

# A clean merge makes a commit without running pre-commit.
_HOOKS = ("pre-commit", "pre-merge-commit")
_BEFORE_COMMAND = "#!/bin/sh\n# Written by `archline install --git-hook`.\nexec "
_AFTER_COMMAND = " check --staged\n"
_EXECUTABLE = 0o755


def write_git_hooks(workspace: Workspace, git: Git) -> list[str]:
    """Write hooks that run `check --staged`. Returns their names, as the user would type them."""
    current_folder = workspace.surroundings.folder
    folder = git.own_path("hooks")
    _require_own_folder(git, folder)
    scripts: dict[str, bytes | None] = {}
    for hook in _HOOKS:
        file = os.path.join(folder, hook)
        workspace.require_checked_out(workspace.path_of(file))
        scripts[file] = read_if_present(file)
    for file, script in scripts.items():
        if os.path.lexists(file) and not _is_ours(script or b""):
            raise ArchlineError(
                f"{os.path.relpath(file, current_folder)} is another tool's hook, so nothing was "
                "installed; add `archline check --staged` to it"
            )

    os.makedirs(folder, exist_ok=True)
    new_script = os.fsencode(_BEFORE_COMMAND + archline_command() + _AFTER_COMMAND)
    for file, script in scripts.items():
        replace_file(file, new_script, seen=script)
        os.chmod(file, _EXECUTABLE)
    return [os.path.relpath(file, current_folder) for file in scripts]


def _require_own_folder(git: Git, folder: str) -> None:
    git_folder = os.path.dirname(git.own_path("config"))
    for own in (git.root, git_folder):
        if is_within(os.path.realpath(folder), os.path.realpath(own)):
            return
    raise ArchlineError(
        f"core.hooksPath is {folder}, which other repositories may share, so nothing was "
        "installed; add `archline check --staged` to the hook there"
    )


def _is_ours(script: bytes) -> bool:
    """Whether archline wrote the script, for whichever Python, and no one has added to it."""
    text = os.fsdecode(script)
    after_python = f" {PYTHON_ARGUMENTS}{_AFTER_COMMAND}"
    if not (text.startswith(_BEFORE_COMMAND) and text.endswith(after_python)):
        return False
    python = text[len(_BEFORE_COMMAND) : -len(after_python)]
    return _is_one_quoted_word(python)


def _is_one_quoted_word(text: str) -> bool:
    try:
        words = shlex.split(text)
    except ValueError:
        return False
    return len(words) == 1 and shlex.quote(words[0]) == text
