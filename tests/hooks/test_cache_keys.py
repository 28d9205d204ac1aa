"""Whatever decides a cached answer is part of its key."""

import os

import pytest

import archline
from support import codes, graph


def test_the_same_text_is_read_anew_in_another_language(repo):
    text = '#include "b.h"\n'  # a comment in Python
    repo.commit({"a.py": text, "a.c": text, "b.h": "\n"})
    for _ in ("cold", "warm"):
        assert repo.archline("scan").stdout == "a.c:1: b.h\n"


def test_the_same_text_is_read_anew_under_another_suffix(repo):
    text = 'import "./b";\n'  # only text in a component, outside its <script>
    repo.commit({"a.ts": text, "a.vue": text, "b.ts": "\n"})
    for _ in ("cold", "warm"):
        assert repo.archline("scan").stdout == "a.ts:1: b.ts\n"


def test_a_ref_that_a_diagram_has_gained_is_watched(repo):
    repo.commit({"a.graph.json": graph("a>b"), "src/b.txt": "Text\n"})
    repo.stage({"notes.txt": "Notes\n"})
    assert codes(repo.report("hook")) == []  # which caches a diagram without refs
    repo.commit({"a.graph.json": graph("a>b", {"id": "b", "refs": ["src/b.txt"]})})
    repo.git("rm", "src/b.txt")
    assert codes(repo.report("hook")) == ["REF_UNRESOLVED"]


# An upgrade after which every import is found one line further down.
_NEW_READER = """
SUPPORT.parse = lambda text, suffix: parse("\\n" + text, suffix)
"""


def scan_with(package, repo):
    return repo.archline("scan", env={"PYTHONPATH": str(package.parent)}).stdout


def test_an_upgraded_archline_does_not_read_the_old_cache(repo, installed):
    repo.commit({"a.py": "import b\n", "b.py": "\n"})
    assert scan_with(installed, repo) == "a.py:1: b.py\n"
    with open(installed / "checker/languages/python/__init__.py", "a") as module:
        module.write(_NEW_READER)
    assert scan_with(installed, repo) == "a.py:2: b.py\n"


@pytest.mark.parametrize("module", ["canonical/base/encoding.py", "checker/project/outline.py"])
def test_an_upgrade_that_keeps_a_module_s_size_starts_a_new_cache(repo, installed, module):
    repo.commit({"a.py": "import b\n", "b.py": "\n"})
    cache = repo.root / ".git/archline/cache"
    for _ in ("cold", "warm"):
        scan_with(installed, repo)
        assert len(list(cache.glob("resolved-*"))) == 1
    os.utime(installed / module, (1, 1))
    scan_with(installed, repo)
    assert len(list(cache.glob("resolved-*"))) == 2


def test_an_installer_s_record_stands_for_the_code(repo, installed):
    repo.commit({"a.py": "import b\n", "b.py": "\n"})
    record = installed.parent / f"archline-{archline.__version__}.dist-info/RECORD"
    record.parent.mkdir()
    for number, hashes in enumerate(["one", "two", "three", "four", "five"], start=1):
        record.write_text(hashes)
        scan_with(installed, repo)
        os.utime(installed / "canonical/base/encoding.py", (number, number))
        scan_with(installed, repo)
        versions = list((repo.root / ".git/archline/cache").glob("resolved-*"))
        assert len(versions) == min(number, 4)  # the oldest are removed
