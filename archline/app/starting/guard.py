"""Having every commit checked: the hook in pre-commit's config, and git's hooks to run it."""

from collections.abc import Sequence
from typing import NamedTuple

from archline.app.session import Session
from archline.canonical.base.errors import ArchlineError
from archline.hooks.install import pre_commit
from archline.hooks.install.config_text import HookEntry, snippet
from archline.hooks.install.git_hooks import write_git_hooks
from archline.hooks.install.origin import own_origin
from archline.hooks.workspace import Workspace

_JSON_FORMATTERS = ("pretty-format-json", "prettier", "biome")


class Hook(NamedTuple):
    """The hook as this repository needs it."""

    config: str  # the name of pre-commit's config
    is_configured: bool
    entry: HookEntry

    @property
    def snippet(self) -> str:
        return snippet(self.entry)


class Activation(NamedTuple):
    """What now runs archline at a commit: a `runner` such as pre-commit, `scripts`, or nothing."""

    runner: str | None = None
    was_active: bool = False
    scripts: Sequence[str] = ()  # the names of plain git hooks
    warnings: Sequence[str] = ()

    @property
    def is_active(self) -> bool:
        return self.runner is not None or bool(self.scripts)


def plan_hook(session: Session, extras: Sequence[str]) -> Hook:
    workspace = session.workspace
    config = workspace.name_of(pre_commit.config_path(workspace))
    entry = HookEntry(own_origin(session.surroundings), extras)
    return Hook(config, pre_commit.is_configured(workspace), entry)


def add_hook(session: Session, hook: Hook) -> list[str]:
    """Put it into the config, and return what may keep it from working.

    Raises `ArchlineError` with the cause if the config cannot be edited safely.
    """
    pre_commit.add_hook(session.workspace, hook.entry)
    return _doubts_about(session.workspace, hook.entry)


def faults_of_config(session: Session, hook: Hook) -> list[str]:
    """What the user's own entries do that will get in the hook's way."""
    workspace = session.workspace
    faults = []
    if not pre_commit.mentions(workspace, "entry: archline"):  # which needs no environment
        given = pre_commit.extras_given(workspace)
        if "scan" not in given and not given.issuperset(hook.entry.extras):
            extras = ",".join(hook.entry.extras)
            faults.append(f'the hook needs `additional_dependencies: [".[{extras}]"]` here')
    for formatter in _JSON_FORMATTERS:
        if pre_commit.mentions(workspace, formatter):
            faults.append(f"keep {formatter} off *.graph.json, or it will undo the canonical form")
    return faults


def activate_hook(session: Session) -> Activation:
    """Have git run the hook: through pre-commit or prek if there is one, and else directly."""
    workspace = session.workspace
    git = workspace.require_git("init --install")
    if pre_commit.skips_commits(workspace):
        return Activation(warnings=["add `pre-commit` to the `stages` of archline's hook"])
    runner = pre_commit.active_runner(git)
    if runner is not None:
        return Activation(runner, was_active=True)

    warnings = []
    runner = pre_commit.runner_on_path(workspace)
    # Another tool, such as husky, has the hooks then, or other repositories share them.
    has_hooks_elsewhere = bool(git.answer("config", "core.hooksPath"))
    if runner is not None and not has_hooks_elsewhere:
        try:
            pre_commit.run_install(workspace, runner)
            if pre_commit.active_runner(git) is None:  # the config asks only for other hooks
                pre_commit.run_install(workspace, runner, "--hook-type", "pre-commit")
            return Activation(runner)
        except ArchlineError as error:
            warnings.append(str(error))
    try:
        written = write_git_hooks(workspace, git)
    except ArchlineError as error:
        return Activation(warnings=[*warnings, str(error)])
    return Activation(scripts=written.names, warnings=warnings + written.warnings)


def _doubts_about(workspace: Workspace, entry: HookEntry) -> list[str]:
    origin = entry.origin
    if origin is None:
        doubt = (
            "archline was not installed from git, so the hook runs the one on each user's PATH; "
            "to pin it, give the entry a clone's URL and a `rev` in place of `repo: local`"
        )
        if pre_commit.program_on_path(workspace, "archline") is None:
            return [doubt, "there is no `archline` on your PATH, so pre-commit will not find it"]
        return [doubt]
    doubts = []
    if origin.is_local:
        doubts.append(f"only this machine has {origin.url}; for a team, put its URL in `repo`")
    if origin.has_edits:
        doubts.append(f"{origin.url} has uncommitted edits, which the hook will not have")
    return doubts
