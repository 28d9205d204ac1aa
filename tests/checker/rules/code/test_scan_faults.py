"""Source files that cannot be read."""

import pytest

from archline.canonical.base.errors import MissingExtra
from archline.checker.languages import grammars, parsed_files
from support import check_files, codes, graph

BUILT_IN = ("python", "bash")


@pytest.mark.parametrize("content", ['x = """', b"# coding: nope\n", b"x = '\xe9'\n"])
def test_a_file_that_cannot_be_scanned_is_reported(shop, content):
    assert codes(check_files(shop() | {"web/bad.py": content})) == ["SRC_UNREADABLE"]


def test_a_missing_grammar_is_reported_and_never_passes(shop, monkeypatch):
    for module in (grammars, parsed_files):
        monkeypatch.setattr(module, "grammar_version", lambda name: ":" * (name in BUILT_IN))
    (finding,) = check_files(shop() | {"web/a.ts": "", "web/b.ts": ""})["findings"]
    assert ("2 files" in finding["message"], ".[typescript]" in finding["help"]) == (True, True)
    diagram = graph({"id": "web", "refs": ["web"]}, archline={"reconcile": True})
    with pytest.raises(MissingExtra):
        check_files({"a.graph.json": diagram, "web/a.cs": "", "web/build.sh": ""})
