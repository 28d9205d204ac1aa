"""A session works in the surroundings that it is given, whatever those of the process are."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from archline.app.check import CheckRequest, check_staged, check_working_tree
from archline.app.debt.baseline import update_baseline
from archline.app.diff import diff_graphs
from archline.app.fmt import format_files, graph_paths
from archline.app.merge import MergeRequest, merge_files
from archline.app.pictures.convert import convert
from archline.app.recover import recover
from archline.app.starting.init import draft_graph
from archline.app.starting.install import install_git_hooks
from archline.app.store import edit_graph
from archline.app.sync import SyncRequest, sync
from support import Repo, graph, run_hook

FILE = "docs/a.graph.json"


def found(result):
    return [(finding.place.file, finding.code.name) for finding in result.report.findings]


@pytest.fixture
def session(repo, tmp_path, monkeypatch):
    """A session in `repo`/docs, while the process is set up for quite another repository."""
    repo.commit({FILE: graph("a>b"), "src/web/a.py": "import db.b\n", "src/db/b.py": ""})
    repo.stage({FILE: graph("a>b", "b>a")})
    session = repo.session(cwd="docs")

    other = Repo(tmp_path / "other")
    other.commit({"a.graph.json": b"broken"})
    monkeypatch.chdir(other.root)
    monkeypatch.setenv("GIT_DIR", str(other.root / ".git"))
    monkeypatch.setenv("GIT_WORK_TREE", str(other.root))
    monkeypatch.setenv("GIT_INDEX_FILE", str(other.root / ".git" / "index"))
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", "no-such-ref")
    monkeypatch.setenv("PRE_COMMIT_TO_REF", "no-such-ref")
    yield session
    assert other.git("status", "--porcelain") == ""
    assert not (other.root / ".git" / "archline").exists()


@pytest.mark.parametrize("check", [check_working_tree, check_staged, run_hook])
def test_a_check_takes_names_from_the_sessions_folder(repo, session, check):
    repo.write({"docs/m.json": {"rules": [{"id": "R", "source": "b", "deny": ["a"]}]}})
    result = check(session, CheckRequest(["a.graph.json"], matrix="m.json"))
    assert sorted(found(result)) == [(FILE, "UML022_CYCLE"), (FILE, "UML023_DISALLOWED_EDGE")]


def test_a_hint_and_a_fix_start_from_the_sessions_folder(repo, session):
    repo.write({FILE: graph("a>b") + b"\n"})
    [finding] = check_working_tree(session, CheckRequest()).report.findings
    assert "run `archline fmt a.graph.json`" in str(finding.fix)
    assert check_working_tree(session, CheckRequest(fix=True)).rewritten == ["a.graph.json"]
    assert repo.read(FILE) == graph("a>b")


def test_fmt(repo, session):
    repo.write({FILE: graph("a>b") + b"\n"})
    paths = graph_paths(session, ["."], on_skipped=print)
    [result] = format_files(session, paths, "write")
    assert (result.path, result.state) == (FILE, "rewritten")
    assert repo.read(FILE) == graph("a>b")


def test_diff_and_convert(session):
    for names in (["a.graph.json"], ["HEAD:./a.graph.json"], [f"HEAD:{FILE}", "a.graph.json"]):
        assert [change.verb for change in diff_graphs(session, *names).changes] == ["added"]
    assert "b --> a" in convert(session, "a.graph.json", "mermaid").text


def test_an_edit_and_recover(repo, session):
    edit_graph(session, "a.graph.json", lambda editor: editor.add_node("c", {}))
    assert not recover(session, "a.graph.json").recovered
    assert repo.read(FILE) == graph("a>b", "b>a", "c")


def test_init_sync_and_baseline(session):
    drafted = draft_graph(session, "../src", depth=1)
    assert (drafted.name, drafted.nodes) == ("../architecture.graph.json", 3)
    result = sync(session, SyncRequest(drafted.name), on_step=print)
    assert result.paths == ["architecture.graph.json"]
    assert "UML022_CYCLE" in update_baseline(session, add=True).codes


def test_install(repo, session):
    [first, _] = install_git_hooks(session).names
    assert first == os.path.join("..", ".git", "hooks", "pre-commit")
    assert repo.read(".git/hooks/pre-commit").endswith(b" check --staged\n")


def test_a_text_merge(repo, session):
    repo.write({"docs/base": "a\n\nb\n", "docs/ours": "A\n\nb\n", "docs/theirs": "a\n\nB\n"})
    assert merge_files(session, MergeRequest("base", "ours", "theirs")).is_clean
    assert repo.read("docs/ours") == b"A\n\nB\n"


@pytest.mark.parametrize("name", ["gone.graph.json", ""])
def test_a_missing_file_is_named_as_it_was_typed(session, name):
    with pytest.raises(FileNotFoundError) as caught:
        diff_graphs(session, name, "a.graph.json")
    assert caught.value.filename == name


def test_a_push_is_read_from_the_sessions_environment(repo):
    repo.commit({FILE: graph("a>a")})
    pushing = repo.session(env={"PRE_COMMIT_LOCAL_BRANCH": "main"})
    assert found(run_hook(pushing, CheckRequest())) == [(FILE, "UML022_CYCLE")]
    assert found(run_hook(repo.session(), CheckRequest())) == []


def test_two_threads_on_two_repositories(tmp_path):
    def check_often(name):
        repo = Repo(tmp_path / name)
        repo.commit({f"{name}.graph.json": graph("a>b")})
        repo.stage({f"{name}.graph.json": graph("a>b", "b>a")})
        return [found(run_hook(repo.session(), CheckRequest())) for _ in range(10)]

    with ThreadPoolExecutor(2) as pool:
        left, right = pool.map(check_often, ["left", "right"])
    assert left == [[("left.graph.json", "UML022_CYCLE")]] * 10
    assert right == [[("right.graph.json", "UML022_CYCLE")]] * 10
