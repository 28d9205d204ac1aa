import pytest

from archline.hooks.workspace import Workspace


@pytest.fixture
def workspace(repo):
    """The workspace of the `repo` fixture."""
    return Workspace(str(repo.root), in_git=True)
