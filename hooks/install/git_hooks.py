"""Plain git hooks, for use without pre-commit."""

import os
import shlex
from typing import NamedTuple

from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.files import read_if_present, replace_file
from archline.canonical.base.line_ends import to_lf
from archline.hooks.git.process import Git
from archline.hooks.install import managers
from archline.hooks.install.command import PYTHON_ARGUMENTS, archline_command, python_path
from archline.hooks.workspace import Workspace, is_within

# A clean merge makes a commit without running pre-commit.
_HOOKS = ("pre-commit", "pre-merge-commit")
_HEADER = "#!/bin/sh\n# Written by `archline install --git-hook`.\n"
_BEFORE_COMMAND = f"{_HEADER}exec "
_AFTER_COMMAND = " check --staged\n"
_EXECUTABLE = 0o755

# For a hook that is committed. What holds for one machine only is in that clone's config.
_PYTHON_SETTING = "archline.python"
_PORTABLE_SCRIPT = f"""{_HEADER}\
python=$(git config {_PYTHON_SETTING} || true)
if [ -x "$python" ]; then
  exec "$python" {PYTHON_ARGUMENTS} check --staged
fi
exec archline check --staged
"""


class WrittenHooks(NamedTuple):
    names: list[str]  # as the user would type them
    warnings: list[str]


def write_git_hooks(workspace: Workspace, git: Git) -> WrittenHooks:
    """Write hooks that run `check --staged`."""
    folder = managers.folder_to_write(git.own_path("hooks"))
    _require_own_folder(git, folder)
    scripts: dict[str, bytes | None] = {}
    for hook in _HOOKS:
        file = os.path.join(folder, hook)
        scripts[file] = _replaceable_script(workspace, file)

    os.makedirs(folder, exist_ok=True)
    for file, script in scripts.items():
        new_script = _BEFORE_COMMAND + archline_command() + _AFTER_COMMAND
        if _may_be_committed(workspace, git, file):
            git.text("config", "--local", "--replace-all", _PYTHON_SETTING, python_path())
            new_script = _PORTABLE_SCRIPT
        replace_file(file, os.fsencode(new_script), seen=script)
        os.chmod(file, _EXECUTABLE)
    names = [_name_of(workspace, file) for file in scripts]
    return WrittenHooks(names, managers.warnings_for(workspace, folder))


def _replaceable_script(workspace: Workspace, file: str) -> bytes | None:
    """What `file` holds, if anything. Raises `ArchlineError` unless archline wrote it."""
    workspace.require_checked_out(workspace.path_of(file))
    script = read_if_present(file)
    if os.path.lexists(file) and not _is_ours(script or b""):
        raise ArchlineError(
            f"{_name_of(workspace, file)} is another tool's hook, so nothing was installed; "
            + managers.advice_for(script or b"")
        )
    return script


def _name_of(workspace: Workspace, file: str) -> str:
    return os.path.relpath(file, workspace.surroundings.folder)


def _may_be_committed(workspace: Workspace, git: Git, file: str) -> bool:
    """Whether `file`, or what it links to, is in the working tree, even if it is ignored now."""
    real = os.path.realpath(file)
    return is_within(real, workspace.root) and not is_within(real, _git_folder(git))


def _require_own_folder(git: Git, folder: str) -> None:
    real = os.path.realpath(folder)
    is_inside = is_within(real, os.path.realpath(git.root)) or is_within(real, _git_folder(git))
    if is_inside and not _is_set_for_every_repository(git):
        return
    raise ArchlineError(
        f"the hooks are in {real}, which other repositories may share (see core.hooksPath), so "
        "nothing was installed; add `archline check --staged` to the hook there"
    )


def _is_set_for_every_repository(git: Git) -> bool:
    """Whether the user's own config names one folder. It may lie in a repository of dotfiles."""
    setting = git.answer("config", "--show-scope", "--type=path", "core.hooksPath") or ""
    scope, _, folder = setting.partition("\t")
    return scope in ("global", "system") and os.path.isabs(folder)


def _git_folder(git: Git) -> str:
    """The real name of the folder that all the repository's working trees share."""
    return os.path.realpath(os.path.dirname(git.own_path("config")))


def _is_ours(script: bytes) -> bool:
    """Whether archline wrote the script, for whichever Python, and no one has added to it."""
    text = os.fsdecode(to_lf(script))
    if text == _PORTABLE_SCRIPT:
        return True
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
