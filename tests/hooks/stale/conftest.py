import pytest
from stale_support import AGENT, FILE, drawn


@pytest.fixture
def started(repo):
    repo.commit({FILE: drawn()})
    return repo


@pytest.fixture
def overwritten(started):
    """An agent labelled `a`; an old copy that labels `b` is staged."""
    started.commit({FILE: drawn(a="Agent's")}, "Label a", *AGENT)
    started.stage({FILE: drawn(b="Mine")})
    return started
