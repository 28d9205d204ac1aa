"""One server for each module, on a repository that is put back as it was before each test."""

import shutil

import pytest
from clients.editing import EditorClient
from clients.served import serving

from archline import rev_of
from support import Repo


@pytest.fixture(scope="module")
def _served(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("served") / "repo")
    repo.commit({"README.md": "Hello\n"})
    repo.git("tag", "start")
    with serving(repo.root) as client:
        yield repo, client


@pytest.fixture
def repo(_served):
    repo, _ = _served
    repo.git("checkout", "-qf", "-B", "main", "start")
    repo.git("clean", "-fdxq")
    shutil.rmtree(repo.root / ".git/archline/history", ignore_errors=True)
    return repo


@pytest.fixture
def client(_served, repo):
    _, client = _served
    return client


class OpenFile(EditorClient):
    """The page on one file, with what another writer can do to that."""

    def __init__(self, repo, client, name):
        super().__init__(client, name)
        self._repo = repo

    def read(self):
        return self._repo.read(self.name)

    def write(self, data):
        self._repo.write({self.name: data})

    def replace(self, old, new):
        """As a text editor does it."""
        assert old in self.read()
        self.write(self.read().replace(old, new))

    def agent(self, noun, verb, *arguments):
        done = self._repo.archline(noun, verb, self.name, *arguments)
        assert done.returncode == 0, done.output

    def forget_history(self):
        shutil.rmtree(self._repo.root / ".git/archline/history")


@pytest.fixture
def open_file(repo, client, request):
    """`open_file(data)` writes a diagram under a name that the server has not seen before."""

    def write_and_open(data, suffix=".graph.json"):
        page = OpenFile(repo, client, f"docs/{rev_of(request.node.nodeid.encode())}{suffix}")
        page.write(data)
        return page

    return write_and_open
