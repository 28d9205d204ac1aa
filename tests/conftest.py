import os
import shutil

import pytest
from hypothesis import HealthCheck, settings
from possessive import watch_patterns

from support import PROJECT, Folder, Repo

pytest_plugins = ["browser", "guarded"]
watch_patterns()

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")

# Without cached bytecode, every run of the command would compile archline anew.
_FOREIGN = ("GIT_", "PRE_COMMIT", "ARCHLINE_", "NO_COLOR", "FORCE_COLOR", "PYTHONDONTWRITE")


@pytest.fixture(autouse=True, scope="session")
def _own_environment(tmp_path_factory):
    """Neither the developer's git settings nor a hook that runs the tests may reach them."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(_FOREIGN):
                patch.delenv(name)
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        patch.setenv("GIT_EDITOR", "true")
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        for role in ("AUTHOR", "COMMITTER"):
            patch.setenv(f"GIT_{role}_NAME", "Test")
            patch.setenv(f"GIT_{role}_EMAIL", "test@example.com")
        yield


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "folder")


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "repo")


@pytest.fixture
def example(repo):
    """A repository that holds examples/shop, committed."""
    shutil.copytree(PROJECT / "examples" / "shop", repo.root, dirs_exist_ok=True)
    repo.git("add", ".")
    repo.commit()
    return repo


@pytest.fixture
def installed(tmp_path):
    """A copy of the archline package, laid out as pip installs it, which a test may change."""
    package = tmp_path / "site" / "archline"
    layers = ("canonical", "checker", "hooks")
    shutil.copytree(PROJECT / "archline", package, ignore=shutil.ignore_patterns(*layers))
    for layer in layers:
        shutil.copytree(PROJECT / layer, package / layer)
    return package
