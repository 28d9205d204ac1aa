"""Setting a clone up to run archline."""

from archline.app.session import Session
from archline.hooks.install.git_hooks import write_git_hooks
from archline.hooks.install.merge_driver import add_attributes, configure_driver


def install_git_hooks(session: Session) -> list[str]:
    """Write plain git hooks that run `check --staged`, and return their names."""
    git = session.workspace.require_git("install")
    return write_git_hooks(session.workspace, git)


def install_merge_driver(session: Session) -> bool:
    """Have git merge graphs by record. Returns whether .gitattributes had to be changed."""
    git = session.workspace.require_git("install")
    configure_driver(git)
    return add_attributes(session.workspace)
