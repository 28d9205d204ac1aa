"""Fixtures for repositories whose commits go through pre-commit."""

import os
import runpy
import shutil
import sys

import pytest
from filelock import FileLock

from support import PROJECT, Repo, graph

SNAPSHOT = runpy.run_path(str(PROJECT / "examples" / "snapshot.py"))


class Guarded(Repo):
    """A repository whose commits and pushes go through pre-commit."""

    def __init__(self, root, cache):
        self.cache = cache
        super().__init__(root)

    def run(self, *command, env=None, **options):
        home = {"PRE_COMMIT_HOME": str(self.cache / "pre-commit")}
        return super().run(*command, env=home | (env or {}), **options)

    def use(self, hook="archline-check", *args):
        source = {"repo": (self.cache / "archline").as_uri(), "rev": SNAPSHOT["TAG"]}
        hooks = [{"id": hook, "args": list(args)}]
        self.stage({".pre-commit-config.yaml": {"repos": [source | {"hooks": hooks}]}})

    def pre_commit(self, *arguments):
        return self.run(sys.executable, "-m", "pre_commit", *arguments)

    def accepts(self, *arguments):
        """`git commit` must run the hook and make a commit."""
        made, output = self._try_commit(arguments)
        assert made and "Passed" in output, output
        return output

    def refuses(self, because, *arguments):
        made, output = self._try_commit(arguments)
        assert not made and because in output, output
        return output

    def _try_commit(self, arguments):
        before = self.run("git", "rev-parse", "HEAD").stdout
        done = self.run("git", "commit", "--message", "Change", *arguments)
        made = self.run("git", "rev-parse", "HEAD").stdout != before
        assert made == (done.returncode == 0), done.output
        return made, done.output


@pytest.fixture(autouse=True)
def _keep_bytecode(monkeypatch):
    """These tests start archline many times, and compiling it costs more than running it."""
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


@pytest.fixture(scope="session")
def hook_cache(tmp_path_factory, _own_environment):
    """A snapshot of archline and pre-commit's environment for it, built once for all workers."""
    base = tmp_path_factory.getbasetemp()
    cache = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base).resolve() / "hook-cache"
    with FileLock(f"{cache}.lock"):
        if not cache.exists():
            SNAPSHOT["publish"](cache / "archline")
            first = Guarded(cache / "first", cache)
            first.use()
            done = first.pre_commit("install", "--install-hooks", "-tpre-commit", "-tpre-push")
            assert done.returncode == 0, done.output
            (first.root / ".git/hooks").rename(cache / "git-hooks")
    assert (cache / "git-hooks").exists(), "pre-commit could not install archline"
    return cache


@pytest.fixture
def guarded(tmp_path, hook_cache):
    """No commit yet; the pre-commit config is staged."""
    repo = Guarded(tmp_path / "guarded", hook_cache)
    shutil.copytree(hook_cache / "git-hooks", repo.root / ".git/hooks", dirs_exist_ok=True)
    repo.use()
    return repo


@pytest.fixture
def shop_files():
    stock = {"id": "stock", "refs": ["src/stock"]}
    return {
        "docs/shop.graph.json": graph("web>orders", "orders>stock", stock),
        "docs/architecture.matrix.json": {
            "rules": [{"id": "R1", "source": "web", "deny": ["stock"]}]
        },
        "src/stock/shelves.py": "shelves = {}\n",
        "notes.txt": "Notes\n",
    }


@pytest.fixture
def shop(guarded, shop_files):
    guarded.commit(shop_files)
    return guarded
