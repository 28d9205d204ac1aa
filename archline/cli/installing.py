"""Setting a clone up, and telling what was done. `install` and `init --install` share this."""

from collections.abc import Sequence
from typing import NamedTuple

from archline.app.session import Session
from archline.app.starting.guard import Activation, Hook, activate_hook, add_hook, faults_of_config
from archline.app.starting.install import install_merge_driver
from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.wording import some
from archline.cli.console import show, tell


class Installed(NamedTuple):
    files: Sequence[str]  # the names of those to commit
    is_active: bool  # whether the next commit will be checked


def install_driver(session: Session) -> bool:
    """Returns whether .gitattributes had to be changed."""
    driver = install_merge_driver(session)
    tell("Installed the merge driver in this clone.")
    if driver.changed_attributes:
        tell("Updated .gitattributes; commit it.")
    for attribute, paths in driver.overridden.items():
        tell(
            f"Warning: `{attribute}` overrides the driver for {some(paths)}. Look further down "
            ".gitattributes, in those of subfolders, and in .git/info/attributes."
        )
    return driver.changed_attributes


def install_everything(session: Session, hook: Hook) -> Installed:
    """The merge driver, the hook in pre-commit's config, and git's hooks."""
    files = []
    if install_driver(session):
        files.append(session.workspace.name_of(".gitattributes"))
    if hook.is_configured:
        tell(f"{hook.config} has the hook already.")
    else:
        try:
            doubts = add_hook(session, hook)
        except ArchlineError as error:
            tell(f"Left {hook.config} as it is: {error}.")
            tell("No commit is checked yet. Add this, and run `archline init --install` again:")
            show(hook.snippet)
            return Installed(files, is_active=False)
        tell(f"Added the hook to {hook.config}.")
        files.append(hook.config)
        _warn_of(doubts)
    _warn_of(faults_of_config(session, hook))
    activation = activate_hook(session)
    _tell_of_activation(activation)
    return Installed(files, activation.is_active)


def _warn_of(warnings: Sequence[str]) -> None:
    for warning in warnings:
        tell(f"Warning: {warning}.")


def _tell_of_activation(activation: Activation) -> None:
    if activation.was_active:
        tell(f"{activation.runner} runs at each commit already.")
    elif activation.runner is not None:
        tell(f"Ran `{activation.runner} install`, so each commit in this clone is checked.")
    elif activation.scripts:
        tell(f"Installed {some(activation.scripts)}, so each commit in this clone is checked.")
    _warn_of(activation.warnings)
    if not activation.is_active:
        tell("No commit is checked yet. Do as the warning says, or run `pre-commit install`.")
