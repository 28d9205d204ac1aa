"""Setting a clone up to run archline."""

from typing import NamedTuple

from archline.app.session import Session
from archline.hooks.install.git_hooks import WrittenHooks, write_git_hooks
from archline.hooks.install.merge_driver import (
    add_attributes,
    configure_driver,
    overriding_attributes,
)


class InstalledDriver(NamedTuple):
    changed_attributes: bool  # whether .gitattributes had to be changed
    overridden: dict[str, list[str]]  # the paths that it is not in force for, by their attribute


def install_git_hooks(session: Session) -> WrittenHooks:
    """Write plain git hooks that run `check --staged`."""
    git = session.workspace.require_git("install")
    return write_git_hooks(session.workspace, git)


def install_merge_driver(session: Session) -> InstalledDriver:
    """Have git merge graphs by record."""
    git = session.workspace.require_git("install")
    configure_driver(git)
    changed_attributes = add_attributes(session.workspace)
    return InstalledDriver(changed_attributes, overriding_attributes(git))
