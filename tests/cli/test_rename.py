"""`node rename`, and all that follows it."""

import codecs
import json
import os

import pytest

from archline import rev_of
from archline.app.moving.rename import RenameRequest, rename_node
from archline.canonical.graph.edits import EditRefused
from debts import (
    BASELINE,
    GATE,
    MATRIX,
    SHOP,
    SHOP_GRAPH,
    STOCK_IMPORT,
    commit_all,
    new_codes_everywhere,
    put_on_record,
    records,
    shop_graph,
)
from support import as_bytes, graph

A = "a.graph.json"


def rename(folder, old, new, name=A):
    return rename_node(folder.session(), RenameRequest(name, old, new))


def assert_quiet(repo):
    repo.git("add", "--all")
    for command in (["check"], ["check", "--staged"], GATE):
        report = repo.report(*command)
        added = report.get("gate", {}).get("added", report["findings"] + report["warnings"])
        assert added == [], command


def snapshot(folder):
    files = [path for path in folder.root.rglob("*") if path.is_file() and ".git" not in path.parts]
    return {path: path.read_bytes() for path in files}


def rules(*rows, **more):
    numbered = [{"id": f"R{number}", **row} for number, row in enumerate(rows, 1)]
    return json.dumps({"rules": numbered, **more})


def test_the_matrix_and_the_debt_follow_and_a_new_violation_is_refused(repo):
    put_on_record(repo, SHOP | {"src/web/old.py": STOCK_IMPORT})
    [before] = records(repo)
    done = repo.archline("node", "rename", f"../{SHOP_GRAPH}", "stock", "depot", cwd="src")
    assert done.stdout == rev_of(repo.read(SHOP_GRAPH)) + "\n"
    assert done.stderr == f"Updated ../{MATRIX}.\nUpdated ../{BASELINE}.\n"
    assert records(repo) == [before | {"about": before["about"] | {"to": "depot"}}]
    assert_quiet(repo)
    repo.write({"src/web/new.py": STOCK_IMPORT})
    assert new_codes_everywhere(repo) == ["SRC_DISALLOWED_IMPORT"]


COMMENTED = """\
// "stock" is the name
{ "layers": [{"name": "stock", "members": ["web"]}, {"name": "x", "members": [ "NAME", ]}],
\t"rules": [ /* "source": "stock" { */
    {"id": "stock", "deny": ["orders","NAME"], "reason": "stock \\" // é", "source": "web"}
    {"id": "R2", "source": "NAME", "allow": ["orders"]},  // stock
  ],
}"""


@pytest.mark.parametrize(
    ("mark", "encoding", "line_end"),
    [
        (b"", "utf-8", "\n"),
        (codecs.BOM_UTF8, "utf-8", "\r\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "\n"),
        (codecs.BOM_UTF32_LE, "utf-32-le", "\n"),
    ],
)
def test_a_matrix_keeps_every_other_byte(folder, mark, encoding, line_end):
    def matrix(name):
        text = COMMENTED.replace("NAME", name).replace("\n", line_end)
        return mark + text.encode(encoding)

    folder.write({A: graph("web", "stock>orders"), MATRIX: matrix("st\\u006fck")})
    rename(folder, "stock", 'склад "1"')
    assert folder.read(MATRIX) == matrix('склад \\"1\\"')


@pytest.mark.parametrize(
    ("path", "settings", "more"),
    [
        ("docs/a.matrix.json", {}, {}),
        ("docs/architecture.matrix.json", {}, {}),
        ("rules/own.json", {"matrix": "../rules/own.json"}, {}),
        ("rules/all.json", {}, {"archline.toml": 'matrix = "rules/all.json"'}),
    ],
)
def test_only_the_matrix_that_applies_changes(folder, path, settings, more):
    matrix = rules({"source": "a", "deny": ["b"]})
    folder.write(
        {f"docs/{A}": graph("b>a", archline=settings), path: matrix, MATRIX: matrix, **more}
    )
    assert rename(folder, "b", "bee", f"docs/{A}").rewritten == [path]
    assert folder.read(path) == as_bytes(rules({"source": "a", "deny": ["bee"]}))
    assert folder.read(MATRIX) == as_bytes(matrix)


INSIDE = [{"id": "back"}, {"id": "db", "parent": "back"}, {"id": "job", "parent": "back"}]
PATTERNS = {
    "a glob that still matches": (["s.a", "s.b"], "s.a>s.c", ["s.*"], ["s.*"]),
    "a glob that others need": (["s.a", "s.b"], "s.a>t", ["s.*"], ["s.*", "t"]),
    "a glob for that node alone": (["s.a"], "s.a>t", ["s.?"], ["t"]),
    "a glob of its name": (["stock"], "stock>depot", ["stock*"], ["depot*"]),
    "a glob beside its name": (["s.a", "s.b"], "s.a>t", ["s.*", "s.a"], ["s.*", "t"]),
    "a glob, and its new name": (["s.a", "s.b"], "s.a>s.c", ["s.*", "s.a"], ["s.*", "s.c"]),
    "a longer name": (["s", "s.a"], "s>t", ["s.a", "s"], ["s.a", "t"]),
    "a container": (INSIDE, "back>rear", ["back.*", "back"], ["rear.*", "rear"]),
    "a member": (INSIDE, "db>store", ["back.db"], ["back.store"]),
    "a container and a prefix": (
        [*INSIDE, "back.x"],
        "back>rear",
        ["back.*"],
        ["back.*", "rear.*"],
    ),
}


@pytest.mark.parametrize(("nodes", "change", "before", "after"), PATTERNS.values(), ids=PATTERNS)
def test_each_pattern_keeps_its_nodes(repo, nodes, change, before, after):
    names = [node if isinstance(node, str) else node["id"] for node in nodes]
    drawn = graph(*(f"{name}>web" for name in names), *nodes)
    repo.commit({A: drawn, MATRIX: rules({"source": "web", "deny": before})})
    rename(repo, *change.split(">"))
    assert repo.read(MATRIX) == as_bytes(rules({"source": "web", "deny": after}))
    assert_quiet(repo)


def test_a_shared_matrix_keeps_the_name_that_another_diagram_needs(repo):
    matrix = '{"rules": [\n  {"id": "R1", "source": "web", "deny": ["db"]}\n]}\n'
    put_on_record(repo, {A: graph("web>db"), "b.graph.json": graph("db>web"), MATRIX: matrix})
    kept, namesake = rename(repo, "db", "store").notes
    assert kept.startswith('"db" in deny of rule R1')
    assert namesake.startswith("db is also at b.graph.json:3,")
    assert_quiet(repo)
    rename(repo, "web", "site")
    assert repo.read(MATRIX).decode().splitlines()[1] == (
        '  {"id": "R1", "source": ["web", "site"], "deny": ["db", "store"]}'
    )
    assert repo.read("b.graph.json") == graph("db>web")
    assert_quiet(repo)


@pytest.mark.parametrize("deny", [["db", "store"], ["store", "db"]])
def test_the_last_diagram_to_rename_takes_the_old_name_out(folder, deny):
    matrix = rules({"source": "web", "deny": deny})
    folder.write({A: graph("db>web"), "b.graph.json": graph("store>web"), MATRIX: matrix})
    rename(folder, "db", "store")
    assert folder.read(MATRIX) == as_bytes(rules({"source": "web", "deny": ["store"]}))


def test_debt_follows_a_node_that_leaves_a_glob(repo):
    matrix = rules({"source": "s.*", "deny": ["db"]})
    put_on_record(repo, {A: graph("s.a>db", "s.b>db", "s.a>s.b"), MATRIX: matrix})
    rename(repo, "s.a", "t")
    assert {record["about"]["rule"] for record in records(repo)} == {"R1"}
    assert_quiet(repo)


@pytest.mark.parametrize(
    ("matrix", "words"),
    [
        (rules({"source": "a", "allow": ["x*"]}, default="deny"), '"x*" in allow of rule R1'),
        (rules({"source": "x*", "deny": ["c"]}), '"x*" in source of rule R1'),
        ('{"rules": [', f"{MATRIX}:1"),
    ],
    ids=["newly allowed", "newly denied", "a broken matrix"],
)
def test_a_rename_that_would_change_a_verdict_is_refused(folder, matrix, words):
    folder.write({A: graph("a>x1", "b>c"), MATRIX: matrix})
    before = snapshot(folder)
    done = folder.archline("node", "rename", A, "b", "x2")
    assert (done.returncode, done.stdout) == (1, "")
    assert words in done.stderr
    assert snapshot(folder) == before


def test_coming_under_a_rule_that_it_keeps_is_only_noted(folder):
    folder.write({A: graph("x1>a", "b>a"), MATRIX: rules({"source": "a", "deny": ["x*"]})})
    [note] = rename(folder, "b", "x2").notes
    assert '"x*" in deny of rule R1' in note


def test_a_matrix_that_was_updated_first_is_left_alone(folder):
    folder.write({A: graph("a>b"), MATRIX: rules({"source": "a", "allow": ["c"]}, default="deny")})
    assert rename(folder, "b", "c")[1:] == ([], [], [])


def child_of(parent, *parts):
    return graph(*parts, archline={"parent": parent})


LEVELS = {
    A: graph("a>b"),
    "sub/child.graph.json": child_of(f"../{A}", "a>m", "m>b"),
    "sibling.mmd": f"flowchart LR\n%% archline: parent={A}\na --> b\n",
    "sub/grandchild.graph.json": child_of("child.graph.json", "m>b"),
    "below.graph.json": child_of("sibling.mmd", "a>b"),
    "stranger.graph.json": graph("a>b"),
}


@pytest.mark.parametrize("start", [A, "sub/child.graph.json", "sub/grandchild.graph.json"])
def test_every_level_that_shares_the_node_follows(repo, start):
    repo.commit(LEVELS)
    done = repo.archline("node", "rename", start, "b", "bee")
    assert "sibling.mmd:3: rename b to bee in this text diagram too.\n" in done.stderr
    for path, content in LEVELS.items():
        expected = as_bytes(content)
        if path != "stranger.graph.json":
            expected = expected.replace(b'"b"', b'"bee"')
        assert repo.read(path) == expected
    repo.write({"sibling.mmd": LEVELS["sibling.mmd"].replace("> b", "> bee")})
    assert_quiet(repo)


def test_a_node_of_the_child_alone_leaves_the_parent_be(folder):
    folder.write(LEVELS)
    result = rename(folder, "m", "mid", "sub/child.graph.json")
    assert (result.rewritten, result.to_edit) == (["sub/grandchild.graph.json"], [])


@pytest.mark.parametrize(
    ("child", "words"),
    [(child_of(A, "b>bee"), "already"), (child_of(A, "a>b")[:-4], "cannot be read")],
)
def test_a_child_that_cannot_follow_stops_it(folder, child, words):
    folder.write({A: graph("a>b"), "child.graph.json": child})
    with pytest.raises(EditRefused, match=f"child.graph.json.*{words}"):
        rename(folder, "b", "bee")
    assert folder.read(A) == graph("a>b")


def test_a_copy_that_is_not_judged_leaves_the_matrix_be(folder):
    folder.write({"new.json": graph("b>a"), MATRIX: rules({"source": "a", "deny": ["b"]})})
    assert rename(folder, "b", "bee", "new.json").rewritten == []
    assert folder.read("new.json") == graph("bee>a")


def test_it_works_where_git_does_not(repo):
    repo.commit(SHOP)
    repo.write({".git/HEAD": "damaged"})
    assert rename(repo, "stock", "depot", SHOP_GRAPH).rewritten == [MATRIX]


def test_links_stay_links(repo):
    repo.write({"data/a.json": graph("b>a"), "data/m.json": rules({"source": "a", "deny": ["b"]})})
    os.symlink("data/a.json", repo.root / A)
    os.symlink("data/m.json", repo.root / MATRIX)
    commit_all(repo)
    assert rename(repo, "b", "bee").rewritten == ["data/m.json"]
    assert (repo.root / A).is_symlink() and (repo.root / MATRIX).is_symlink()
    assert repo.read(A) == graph("bee>a")


@pytest.mark.parametrize(
    ("files", "arguments", "status"),
    [
        ({}, ["stock", "orders"], 1),
        ({}, ["stok", "depot"], 1),
        ({}, ["stock", "depot", "--rev", "0" * 16], 3),
        ({BASELINE: "{"}, ["stock", "depot"], 2),
        ({"archline.toml": "["}, ["stock", "depot"], 2),
        ({SHOP_GRAPH: shop_graph()[:-3]}, ["stock", "depot"], 1),
    ],
)
def test_a_refusal_changes_nothing(repo, files, arguments, status):
    repo.commit(SHOP | files)
    before = snapshot(repo)
    assert repo.archline("node", "rename", SHOP_GRAPH, *arguments).returncode == status
    assert snapshot(repo) == before


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write any file")
def test_a_read_only_matrix_changes_nothing(repo):
    repo.commit(SHOP)
    (repo.root / MATRIX).chmod(0o444)
    done = repo.archline("node", "rename", SHOP_GRAPH, "stock", "depot")
    assert (done.returncode, done.stderr) == (2, f"archline: {MATRIX}: Permission denied\n")
    assert repo.git("status", "--short") == ""


def test_renaming_anothers_new_node_and_back_is_no_stale_save(repo):
    repo.commit({A: graph("a>b"), "child.graph.json": child_of(A, "a>b")})
    newer = {A: graph("a>b", "b>c"), "child.graph.json": child_of(A, "a>b", "b>c")}
    repo.commit(newer, "Add c", "--author", "Agent <agent@example.com>")
    for old, new in (("c", "sea"), ("sea", "c")):
        rename(repo, old, new)
        assert_quiet(repo)
        repo.commit()


def test_removing_a_node_leaves_no_reference_in_a_table(folder):
    folder.write({A: graph("a", "b", labels=[{"node": "b", "text": "Hot"}])})
    assert "would leave 1 reference dangling" in folder.archline("node", "rm", A, "b").stderr
    folder.archline("node", "rm", A, "b", "--cascade")
    assert folder.read(A) == graph("a", labels=[{"text": "Hot"}])
