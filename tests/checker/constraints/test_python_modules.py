"""`only` and `interface` on Python's modules."""

from support import check_files


def messages(rule, files):
    report = check_files(files | {"architecture.matrix.json": {"rules": [{"id": "R", **rule}]}})
    return [finding["message"] for finding in report["findings"]]


def test_an_empty_only_leaves_each_part_to_itself():
    files = {"p/__init__.py": "", "p/a/x.py": "import os, p.a.y, p.b", "p/a/y.py": "", "p/b.py": ""}
    [message] = messages({"source": {"module": "p/*"}, "only": []}, files)
    assert "p/a may not depend on p/b.py, but only on itself" in message


def test_index_py_does_not_stand_for_its_package():
    files = {"p/__init__.py": "", "p/index.py": "", "main.py": "from p.index import find"}
    rule = {"source": {"path": "**"}, "interface": {"of": {"module": "p"}, "expose": ["find"]}}
    [message] = messages(rule, files)
    assert "p does not expose index.find" in message
