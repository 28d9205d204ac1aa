import pytest


@pytest.fixture
def workspace(repo):
    """The workspace of the `repo` fixture."""
    return repo.session().workspace
