import sys

import pytest

import archline
from support import codes, graph


def contents(folder):
    """The bytes of every file below `folder`, by path."""
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.mark.parametrize("name", archline.__all__)
def test_each_public_name_can_be_the_first_import(folder, name):
    program = f"from archline import {name}; print({name}.__name__)"
    assert folder.run(sys.executable, "-P", "-c", program).output.strip() == name


def test_no_other_name_is_public():
    assert not hasattr(archline, "judge")


def test_check_gives_the_commands_report(folder, monkeypatch):
    messy = graph("a>b").replace(b":", b": ")
    folder.write({"a.graph.json": messy, "m.json": {"default": "deny"}})
    monkeypatch.chdir(folder.root)
    assert archline.check() == folder.report("check")
    report = archline.check(folder.root / "a.graph.json", matrix=folder.root / "m.json")
    assert codes(report) == ["NOT_CANONICAL", "UML023_DISALLOWED_EDGE"]
    with pytest.raises(archline.ArchlineError, match="no such file"):
        archline.check(["gone"])


@pytest.mark.parametrize("staged", [False, True])
def test_check_writes_nothing(repo, monkeypatch, staged):
    drawn = graph({"id": "a", "refs": ["a.py"]}, archline={"reconcile": True})
    repo.stage({"a.graph.json": drawn + b"\n", "a.py": "import os\n"})
    monkeypatch.chdir(repo.root)
    before = contents(repo.root)
    assert "NOT_CANONICAL" in codes(archline.check(staged=staged))
    assert contents(repo.root) == before


def test_check_writes_no_cache_outside_a_repository(folder, monkeypatch, tmp_path_factory):
    drawn = graph({"id": "a", "refs": ["a.py"]}, archline={"reconcile": True})
    folder.write({"a.graph.json": drawn, "a.py": "import os\n"})
    cache = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache))
    monkeypatch.chdir(folder.root)
    assert archline.check()["ok"]
    assert list(cache.iterdir()) == []


def test_a_store_stays_with_its_file_when_the_process_moves(repo, monkeypatch):
    repo.write({"a.graph.json": graph("a>b"), "docs/a.graph.json": graph("c>d")})
    monkeypatch.chdir(repo.root)
    store = archline.Store("a.graph.json", history="revisions")
    monkeypatch.chdir(repo.root / "docs")
    assert store.get().rev == archline.rev_of(graph("a>b"))
    assert list(contents(repo.root / "revisions").values()) == [graph("a>b")]
    with pytest.raises(archline.StaleRev, match=r"^a\.graph\.json is at rev"):
        store.put({"nodes": []}, "new")


def test_check_staged(repo, monkeypatch):
    repo.stage({"a.graph.json": graph("a>a")})
    repo.write({"a.graph.json": graph("a>b")})
    monkeypatch.chdir(repo.root)
    assert (codes(archline.check(staged=True)), codes(archline.check())) == (["UML022_CYCLE"], [])
