"""Whatever decides a cached answer is part of its key."""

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
