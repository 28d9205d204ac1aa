"""The hook knows which pages opt in, and reads no other that a commit leaves alone."""

import pytest

from archline.app.check import CheckRequest
from archline.hooks.git.process import Git
from support import codes, graph, run_hook

BOUND = '<pre class="mermaid">\nflowchart LR\n%% ArchLine: refs a=src/a.txt\na --> b\n</pre>\n'
SITE = {
    f"site/{number}.html": f'<pre class="mermaid">graph LR; a --> b{number}</pre>'
    for number in range(250)
}


def pages_read_by_hook(repo, monkeypatch):
    paths = []
    read_blob = Git.blob

    def noting_blob(git, name, path):
        paths.append(path)
        return read_blob(git, name, path)

    with monkeypatch.context() as patch:
        patch.setattr(Git, "blob", noting_blob)
        report = run_hook(repo.session(), CheckRequest()).report
    return [path for path in paths if path in SITE] + [each.name for each in report.skipped]


@pytest.mark.parametrize("staged", [{"notes.txt": "x"}, {"archline.toml": 'typeOnly = "ignore"'}])
def test_untouched_pages_are_not_read(repo, monkeypatch, staged):
    repo.commit(SITE | {"a.graph.json": graph("a>b")})
    repo.stage(staged)
    assert pages_read_by_hook(repo, monkeypatch) == []  # with a cold cache
    assert pages_read_by_hook(repo, monkeypatch) == []


def test_a_touched_page_with_no_diagram_starts_no_run(repo):
    repo.commit({"a.html": "<p>", "b.rst": "B", "a.graph.json": graph("a>b")})
    repo.stage({"a.html": "<p>More"})
    repo.git("rm", "-q", "b.rst")
    assert run_hook(repo.session(), CheckRequest(["a.html"])).report.project is None


@pytest.mark.parametrize("others", [{}, SITE], ids=["alone", "in a site"])
@pytest.mark.parametrize("disk", ["the same", "UTF-16", "edited", "assumed unchanged", "gone"])
def test_an_untouched_page_that_opts_in_is_held_to_the_tree(repo, others, disk):
    page = BOUND.encode("utf-16") if disk == "UTF-16" else BOUND
    repo.commit(others | {"a.html": page, "src/a.txt": "a"})
    repo.git("rm", "-q", "src/a.txt")
    if disk == "assumed unchanged":
        repo.git("update-index", "--assume-unchanged", "a.html")
    if disk in ("edited", "assumed unchanged"):
        repo.write({"a.html": "<p>"})
    if disk == "gone":
        (repo.root / "a.html").unlink()
    for _ in ("cold", "warm"):
        assert codes(repo.report("check", "--staged")) == ["REF_UNRESOLVED"]


def test_a_page_that_comes_to_opt_in_is_noticed(repo):
    repo.commit(SITE | {"src/a.txt": "a"})
    assert repo.archline("hook").returncode == 0
    repo.commit({"site/7.html": BOUND})
    repo.git("rm", "-q", "src/a.txt")
    assert codes(repo.report("hook")) == ["REF_UNRESOLVED"]
