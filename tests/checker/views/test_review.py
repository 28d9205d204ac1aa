"""`archline review`."""

import re

from support import graph


def test_review_verdicts(shop):
    assert "review: PASS" in shop.archline("review").stdout
    shop.write({"tools/x.py": ""})
    assert "review: WARN" in shop.archline("review").stdout
    shop.write({"mail/__init__.py": "import web, db\n"})
    done = shop.archline("review")
    assert (done.returncode, "review: BLOCKED" in done.stdout) == (1, True)
    for words in (
        "in the code, at mail/",
        "| decisions | N/A |",
        "```mermaid",
        "import, not drawn",
    ):
        assert words in done.stdout


def test_review_keeps_users_text_as_text(repo):
    name = "<img src=x> ```\n# [a](b) | @all"
    rule = {"id": "R", "source": "a", "deny": ["<*"], "reason": "<script>`x`</script>\n\n## Big"}
    repo.commit({"a.graph.json": graph("a>c", {"id": name}), "a.matrix.json": {"rules": [rule]}})
    edges = [{"from": "a", "to": "c"}, {"from": "a", "to": name}]
    repo.write({"a.graph.json": graph("a>c", {"id": name}, edges=edges)})
    text = repo.archline("review").stdout
    assert "UML023" in text
    assert text.count("```") == 2
    assert not re.search(r"(?<!\\)<(img|script)|(?<!\\)\[a\]|@all|^# |^## Big", text, re.MULTILINE)
