"""`sync` makes a matrix's selectors follow files that have moved."""

import codecs
import json
import os

import pytest

from debts import GATE, MATRIX, commit_all, new_codes_everywhere, put_on_record, records
from support import as_bytes, graph


def code(*paths):
    """Files that git can tell apart."""
    return {path: f"NAME = {path!r}\n" for path in paths}


def denying(*selectors):
    return json.dumps({"rules": [{"id": "R1", "source": {"path": "app"}, "deny": selectors}]})


def move(repo, old, new):
    (repo.root / new).parent.mkdir(parents=True, exist_ok=True)
    repo.git("mv", old, new)


def assert_quiet(repo):
    repo.git("add", "--all")
    for command in (["check"], ["check", "--staged"]):
        report = repo.report(*command)
        assert report["findings"] + report["warnings"] == [], command
    assert repo.report(*GATE)["gate"]["added"] == []


TREE = code("app/main.py", "src/db.py", "src/a/api/x.py", "src/a/own.py", "src/b/api/y.py")
BOTH_APIS = ["src/a/api>src/a/public", "src/b/api>src/b/public"]
MOVES = {
    "a folder": ("path", "src/a", ["src/a>src/c"], "src/c"),
    "a folder above": ("path", "src/a/api", ["src>lib/core"], "lib/core/a/api"),
    "a file": ("path", "src/db.py", ["src/db.py>store/rows.py"], "store/rows.py"),
    "a slash": ("path", "src/a/", ["src/a>c"], "c/"),
    "all inside": ("path", "src/a/**", ["src/a>c"], "c/**"),
    "a star": ("path", "src/*/api", ["src>lib"], "lib/*/api"),
    "a suffix": ("path", "src/**/*.py", ["src>lib/core"], "lib/core/**/*.py"),
    "no folders for two stars": ("path", "src/**/db.py", ["src>lib"], "lib/**/db.py"),
    "a name after a star": ("path", "src/*/api", BOTH_APIS, "src/*/public"),
    "a name between stars": ("path", "src/*/api/*.py", BOTH_APIS, "src/*/public/*.py"),
    "a name anywhere": ("path", "**/api", BOTH_APIS, "**/public"),
    "to the root": ("path", "src/*.py", ["src/db.py>db.py"], "*.py"),
    "two moves": ("path", "src/a", ["src/a>src/c", "src>lib"], "lib/c"),
    "a module": ("module", "src/db", ["src/db.py>src/rows.py"], "src/rows"),
    "a module's folder": ("module", "src/a", ["src/a>lib/c"], "lib/c"),
    "a module's children": ("module", "src/*", ["src>lib"], "lib/*"),
    "a module that grows": ("module", "src/db", ["src/db.py>src/db/__init__.py"], "src/db"),
    "a glob that still matches": ("path", "src/*/api", ["src/a>src/c"], "src/*/api"),
}


@pytest.mark.parametrize(("kind", "before", "moves", "after"), MOVES.values(), ids=MOVES)
def test_a_selector_follows(repo, kind, before, moves, after):
    repo.commit(TREE | {MATRIX: denying({kind: before})})
    for each in moves:
        move(repo, *each.split(">"))
    assert repo.archline("sync").returncode == 0
    assert repo.read(MATRIX) == as_bytes(denying({kind: after}))
    repo.git("add", "--all")
    assert repo.archline("hook").output == ""


EVERYWHERE = """\
// ROOT stays in a comment
{"within": [{"path": "TOP", "not": [{"path": "TOP/gen"}]}],
 "layers": [{"name": "up", "members": [{"path": "TOP/f"}]},
            {"name": "down", "members": [{"module": "TOP/db"}]}],
 "rules": [
  {"id": "ROOT", "source": {"path": "TOP/f/{name}", "not": [{"path": "TOP/f/b"}]}, /* é */
   "only": [{"module": "TOP/db", "exact": true}, {"path": "TOP/f/{name}/api.py"}],
   "except": [{"from": {"path": "TOP/f/a/api.py"}, "to": [{"path": "TOP/f/b"}], "reason": "ROOT"}]},
  {"id": "stack", "layers": [[{"path": "TOP/f"}], {"independent": [{"module": "TOP/db"}]}],
   "exhaustive": [{"path": "TOP/f"}]},
  {"id": "api", "source": [{"path": "TOP"}],
   "interface": {"of": [{"path": "TOP/f/*"}], "expose": ["api.*"]}},
  {"id": "used", "source": {"path": "TOP/f/b"}, "reachableFrom": [{"path": "TOP/f/a/api.py"}]},
 ]}"""


@pytest.mark.parametrize(
    ("mark", "encoding", "line_end"),
    [
        (b"", "utf-8", "\n"),
        (codecs.BOM_UTF8, "utf-8", "\r\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
    ],
)
def test_selectors_follow_wherever_they_stand_and_no_other_byte_changes(
    repo, mark, encoding, line_end
):
    def matrix(top):
        text = EVERYWHERE.replace("TOP", top).replace("ROOT", "shop").replace("\n", line_end)
        return mark + text.encode(encoding)

    files = code("shop/db.py", "shop/gen/x.py", "shop/f/b/api.py")
    repo.commit(files | {"shop/f/a/api.py": "from ..b import api\n", MATRIX: matrix("shop")})
    move(repo, "shop", "магазин")
    done = repo.archline("sync")
    assert done.returncode == 0, done.output
    assert f"{MATRIX}: move shop/gen to магазин/gen in within\n" in done.stderr
    assert repo.read(MATRIX) == matrix("магазин")
    assert_quiet(repo)


@pytest.mark.parametrize("how", ["on disk", "staged", "committed"])
def test_a_move_is_seen_and_new_files_may_have_joined_it(repo, how):
    repo.commit(TREE | {MATRIX: denying({"path": "src/a"})})
    os.rename(repo.root / "src/a", repo.root / "src/c")
    repo.write(code("src/c/new.py"))
    if how != "on disk":
        repo.git("add", "--all")
    if how == "committed":
        repo.commit()
    assert repo.archline("sync").stderr.splitlines() == [
        f"{MATRIX}: move src/a to src/c in deny of rule R1",
        f"`archline check` now has no findings for {MATRIX}.",
    ]
    assert_quiet(repo)
    assert "move" not in repo.archline("sync").stderr


BY_HAND = {
    "a regex": ({"regex": "^src/a/"}, "src/a>src/c", "src/a/api/x.py is now src/c/api/x.py"),
    "a regex that narrows": ({"path": "src", "regex": "/a/"}, "src/a>src/c", 'the regex "/a/"'),
    "a merge": ({"path": "src/a/api"}, "src/a/api/x.py>src/b/api/x.py", "match src/b/api/y.py"),
    "a name with braces": ({"path": "src/a"}, "src/a>src/{c}", "are now src/{c}/api/x.py"),
}


@pytest.mark.parametrize(("selector", "change", "words"), BY_HAND.values(), ids=BY_HAND)
def test_what_cannot_follow_is_left_to_the_user(repo, selector, change, words):
    repo.commit(TREE | {MATRIX: denying(selector)})
    move(repo, *change.split(">"))
    done = repo.archline("sync")
    assert done.returncode == 1
    assert f"{MATRIX}: by hand, update " in done.stderr
    assert words in done.stderr
    assert repo.read(MATRIX) == as_bytes(denying(selector))


def test_a_folder_that_is_split_follows_most_of_its_files(repo):
    repo.commit(TREE | code("src/a/more.py") | {MATRIX: denying({"path": "src/a"})})
    move(repo, "src/a/own.py", "own/own.py")
    move(repo, "src/a", "src/c")
    done = repo.archline("sync")
    assert done.returncode == 1
    assert "add to deny of rule R1 what has moved elsewhere: own/own.py (line 1)" in done.stderr
    assert repo.read(MATRIX) == as_bytes(denying({"path": "src/c"}))


def test_empty_package_markers_go_with_their_folders(repo):
    """They are all alike, so git pairs them in the order of their names."""

    def matrix(first, second):
        rules = [
            {"id": "R1", "source": {"path": first}, "deny": [{"path": second}]},
            {"id": "R2", "source": {"module": second, "exact": True}, "deny": [{"path": "app"}]},
        ]
        return json.dumps({"rules": rules})

    markers = {"a/__init__.py": "", "b/__init__.py": ""}
    repo.commit(code("a/x.py", "b/y.py", "app/main.py") | markers | {MATRIX: matrix("a", "b")})
    move(repo, "a", "z")
    move(repo, "b", "c")
    done = repo.archline("sync")
    assert done.returncode == 0, done.output
    assert repo.read(MATRIX) == as_bytes(matrix("z", "c"))
    assert_quiet(repo)


def test_a_named_matrix_is_the_only_one_that_changes(repo):
    matrix = denying({"path": "src/a"})
    repo.commit(TREE | {MATRIX: matrix, "docs/more.matrix.json": matrix})
    move(repo, "src/a", "src/c")
    assert repo.archline("sync", "more.matrix.json", cwd="docs").returncode == 0
    assert repo.read("docs/more.matrix.json") == as_bytes(denying({"path": "src/c"}))
    assert repo.read(MATRIX) == as_bytes(matrix)


def test_a_diagram_s_matrix_follows_before_any_edge_is_drawn(repo):
    nodes = [{"id": "app", "refs": ["app"]}, {"id": "db", "refs": ["db"]}]
    diagram = graph(nodes=nodes, archline={"reconcile": True})
    repo.commit(code("app/main.py", "db/rows.py") | {"a.graph.json": diagram})
    repo.commit({MATRIX: denying({"path": "db"})})
    move(repo, "db", "store")
    repo.write({"app/main.py": "import store.rows\n"})
    assert "draw" not in repo.archline("sync", "a.graph.json").stderr
    assert repo.read(MATRIX) == as_bytes(denying({"path": "store"}))


def test_a_broken_matrix_is_not_written(repo):
    broken = denying({"path": "src/a", "colour": "red"})
    repo.commit(TREE | {MATRIX: broken})
    move(repo, "src/a", "src/c")
    assert repo.archline("sync").returncode == 1
    assert repo.read(MATRIX) == as_bytes(broken)


def test_a_link_to_a_matrix_stays_a_link(repo):
    repo.write(TREE | {"rules/all.matrix.json": denying({"path": "src/a"})})
    (repo.root / MATRIX).symlink_to("rules/all.matrix.json")
    commit_all(repo)
    move(repo, "src/a", "src/c")
    assert repo.archline("sync").returncode == 0
    assert (repo.root / MATRIX).is_symlink()
    assert repo.read(MATRIX) == as_bytes(denying({"path": "src/c"}))


IN_DEBT = {
    "shop/web/direct.py": "from ..db import rows\n\nDIRECT = 1\n",
    "shop/web/page.py": "from ..util import text\n\nPAGE = 1\n",
    "shop/util/text.py": "from ..db import rows\n\nTEXT = 1\n",
    "shop/db/rows.py": "from . import keys\n\nROWS = 1\n",
    "shop/db/keys.py": "from . import rows\n\nKEYS = 1\n",
    MATRIX: """{"rules": [
        {"id": "R1", "source": {"path": "shop/web"}, "deny": [{"path": "shop/db"}],
         "transitive": true},
        {"id": "R2", "source": {"path": "shop"}, "acyclic": "files"},
        {"id": "R3", "source": {"module": "shop"}, "acyclic": "siblings"},
        {"id": "R4", "layers": [{"path": "shop/db"}, {"path": "shop/web"}]}]}""",
}


@pytest.mark.parametrize("change", ["shop>store", "shop/web>shop/site", "shop/db>shop/sql"])
def test_the_debt_of_imports_chains_and_cycles_follows(repo, change):
    put_on_record(repo, IN_DEBT)
    assert len(records(repo)) == 5
    move(repo, *change.split(">"))
    for file in repo.root.glob("*/*/*.py"):
        if change.endswith("sql"):
            file.write_text(file.read_text().replace("..db", "..sql"))
    repo.git("add", "--all")
    assert repo.archline("sync").returncode == 0
    assert_quiet(repo)
    commit_all(repo)
    assert_quiet(repo)
    [page] = repo.root.glob("*/*/page.py")
    page.with_name("new.py").write_text("from ..util import text\n")
    assert new_codes_everywhere(repo) == ["SRC_DISALLOWED_IMPORT"]
