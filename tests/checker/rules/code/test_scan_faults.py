"""Source files that cannot be read."""

import pytest

from archline.checker.languages import scanner
from support import check_files, codes, graph


@pytest.mark.parametrize("content", ['x = """', b"# coding: nope\n", b"x = '\xe9'\n"])
def test_a_file_that_cannot_be_scanned_is_reported(shop, content):
    assert codes(check_files(shop() | {"web/bad.py": content})) == ["SRC_UNREADABLE"]


def test_a_missing_grammar_is_reported_and_never_passes(shop, monkeypatch):
    monkeypatch.setattr(scanner, "_grammar_version", lambda language: ":" * (language == "python"))
    (finding,) = check_files(shop() | {"web/a.ts": "", "web/b.ts": ""})["findings"]
    assert ("2 files" in finding["message"], ".[scan]" in finding["help"]) == (True, True)
    diagram = graph({"id": "web", "refs": ["web"]}, archline={"reconcile": True})
    with pytest.raises(scanner.MissingExtra):
        check_files({"a.graph.json": diagram, "web/a.cs": ""})
