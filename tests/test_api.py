import pytest

import archline
from support import codes, graph


def test_every_public_name_loads_and_no_other():
    assert all(callable(getattr(archline, name)) for name in archline.__all__)
    assert not hasattr(archline, "judge")


def test_check_gives_the_commands_report_and_writes_nothing(folder, monkeypatch):
    messy = graph("a>b").replace(b":", b": ")
    folder.write({"a.graph.json": messy, "m.json": {"default": "deny"}})
    monkeypatch.chdir(folder.root)
    assert archline.check() == folder.report("check")
    report = archline.check(folder.root / "a.graph.json", matrix=folder.root / "m.json")
    assert codes(report) == ["NOT_CANONICAL", "UML023_DISALLOWED_EDGE"]
    assert folder.read("a.graph.json") == messy
    with pytest.raises(archline.ArchlineError, match="no such file"):
        archline.check(["gone"])


def test_check_staged(repo, monkeypatch):
    repo.stage({"a.graph.json": graph("a>a")})
    repo.write({"a.graph.json": graph("a>b")})
    monkeypatch.chdir(repo.root)
    assert (codes(archline.check(staged=True)), codes(archline.check())) == (["UML022_CYCLE"], [])
