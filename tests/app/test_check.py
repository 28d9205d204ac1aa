"""`check --staged` and `hook` on real repositories, without pre-commit in between."""

import pytest

from support import Repo, codes, graph

GRAPH = "docs/shop.graph.json"
MATRIX = "docs/architecture.matrix.json"
GOOD = graph("a>b")
CYCLE = graph("a>b", "b>a")
DENY = {"rules": [{"id": "R1", "source": "a", "deny": ["b"]}]}
STAGED = ("check", "--staged")


def bound_to(ref, *parts):
    return graph("a>b", {"id": "a", "refs": [ref]}, *parts)


def link(repo, path, target):
    (repo.root / path).parent.mkdir(parents=True, exist_ok=True)
    (repo.root / path).symlink_to(target)
    repo.git("add", path)


@pytest.fixture(params=[STAGED, ("hook",)], ids=" ".join)
def mode(request):
    return request.param


@pytest.fixture
def found(repo, mode):
    return lambda: codes(repo.report(*mode))


def test_clean_commit_is_silent(repo, mode):
    repo.stage({GRAPH: GOOD})
    done = repo.archline(*mode)
    assert (done.returncode, done.output) == (0, "")


def test_needs_a_repository(folder, mode):
    done = folder.archline(*mode)
    assert done.returncode == 2 and "needs a git repository" in done.stderr


def test_staged_reads_the_index_alone(repo):
    repo.stage({GRAPH: CYCLE})
    repo.write({GRAPH: GOOD})
    assert codes(repo.report(*STAGED, cwd="docs")) == ["UML022_CYCLE"]
    repo.stage({GRAPH: GOOD})
    repo.write({GRAPH: CYCLE, MATRIX: DENY})
    assert codes(repo.report(*STAGED)) == []


def test_fix_at_commit_stops_it_and_never_stages(repo, mode):
    repo.stage({GRAPH: GOOD + b"\n"})
    done = repo.archline(*mode, "--fix")
    assert done.returncode == 1 and f"git add {GRAPH}" in done.output
    assert repo.read(GRAPH) == GOOD
    assert repo.git("show", f":{GRAPH}").encode() == GOOD + b"\n"


def test_fix_in_the_working_tree_passes(repo):
    repo.write({GRAPH: GOOD + b"\n"})
    done = repo.archline("check", "--fix")
    assert (done.returncode, repo.read(GRAPH)) == (0, GOOD)
    assert "git add" not in done.output


def test_staged_fix_skips_a_file_with_unstaged_edits(repo):
    repo.stage({GRAPH: GOOD + b"\n", "b.graph.json": GOOD + b"\n"})
    repo.write({GRAPH: CYCLE + b"\n"})
    done = repo.archline(*STAGED, "--fix")
    assert done.returncode == 1 and f"git add -p {GRAPH}" in done.output
    assert (repo.read(GRAPH), repo.read("b.graph.json")) == (CYCLE + b"\n", GOOD)


def test_fix_writes_nothing_for_a_push(repo):
    repo.commit({GRAPH: GOOD})
    repo.commit({GRAPH: GOOD + b"\n"})
    refs = {"PRE_COMMIT_FROM_REF": "HEAD~", "PRE_COMMIT_TO_REF": "HEAD"}
    assert codes(repo.report("hook", "--fix", GRAPH, env=refs)) == ["NOT_CANONICAL"]
    assert repo.read(GRAPH) == GOOD + b"\n"


def test_push_is_measured_from_the_merge_base(repo):
    repo.commit({GRAPH: CYCLE})
    repo.git("branch", "topic")
    repo.commit({GRAPH: GOOD})
    repo.git("switch", "topic")
    repo.commit({"notes.txt": "Notes\n"})
    refs = {"PRE_COMMIT_FROM_REF": "main", "PRE_COMMIT_TO_REF": "topic"}
    assert codes(repo.report("hook", env=refs)) == []


def test_intent_to_add_is_not_in_the_commit(repo, found):
    repo.write({"draft.graph.json": "{", "src/a.py": "a = 1\n"})
    repo.git("add", "--intent-to-add", ".")
    repo.stage({GRAPH: bound_to("src/a.py")})
    assert found() == ["REF_UNRESOLVED"]
    repo.stage({"src/a.py": ""})
    assert found() == []


def test_ref_into_a_submodule(repo, found):
    inner = Repo(repo.root / "vendor/lib")
    inner.commit({"src/a.py": "a = 1\n", "faulty.graph.json": "{"})
    repo.git("add", "vendor/lib")
    repo.stage({GRAPH: bound_to("vendor/lib/src/a.py")})
    assert found() == []
    repo.commit()
    repo.git("rm", "--cached", "vendor/lib")
    assert found() == ["REF_UNRESOLVED"]


def test_fix_goes_through_a_link(repo, mode):
    repo.stage({"data/real.json": GOOD + b"\n"})
    link(repo, GRAPH, "../data/real.json")
    done = repo.archline(*mode, "--fix")
    assert (repo.root / GRAPH).is_symlink() and repo.read("data/real.json") == GOOD
    assert "git add data/real.json" in done.output


@pytest.mark.parametrize(
    ("path", "before", "after", "code"),
    [
        (GRAPH, GOOD, CYCLE, "UML022_CYCLE"),
        (MATRIX, {"rules": [{"id": "R1", "source": "a", "allow": ["b"]}]}, DENY, "UML023"),
    ],
    ids=["diagram", "matrix"],
)
def test_editing_the_target_of_a_link_edits_the_link(repo, found, path, before, after, code):
    repo.stage({"docs/other.graph.json": GOOD, "data/real.json": before})
    link(repo, "data/step", "real.json")
    link(repo, path, "../data/step")
    repo.commit()
    repo.stage({"data/real.json": after})
    [finding] = found()
    assert finding.startswith(code)


def test_link_through_a_linked_folder(repo, found):
    repo.stage({"v1/real.json": GOOD, "v2/real.json": CYCLE})
    link(repo, "current", "v1")
    link(repo, GRAPH, "../current/real.json")
    assert found() == []
    repo.commit()
    repo.git("rm", "current")
    link(repo, "current", "v2")
    assert found() == ["UML022_CYCLE"]


def test_link_to_itself(repo, found):
    link(repo, GRAPH, "shop.graph.json")
    assert found() == ["GRAPH_INVALID"]


def test_link_to_an_untracked_file_is_refused(repo, found):
    repo.write({"real.json": GOOD})
    link(repo, GRAPH, "../real.json")
    assert found() == ["GRAPH_INVALID"]


def test_link_out_of_the_repository_is_neither_read_nor_written(repo, folder, mode):
    folder.write({"real.json": GOOD + b"\n"})
    link(repo, GRAPH, folder.root / "real.json")
    done = repo.archline(*mode, "--fix")
    assert done.returncode == 1 and "outside the repository" in done.output
    assert folder.read("real.json") == GOOD + b"\n"


def test_only_its_own_settings_in_pyproject_affect_a_diagram(repo, found):
    settings = '[tool.archline.severity]\nUML022_CYCLE = "off"\n'
    repo.commit({GRAPH: CYCLE, "b.graph.json": GOOD + b"\n", "pyproject.toml": settings})
    repo.stage({"pyproject.toml": f'[project]\nname = "shop"\n{settings}'})
    assert found() == []
    repo.stage({"pyproject.toml": '[project]\nname = "shop"\n'})
    assert sorted(found()) == ["NOT_CANONICAL", "UML022_CYCLE"]


def test_deleting_a_matrix_hands_its_diagram_to_the_next(repo, found):
    repo.commit({GRAPH: GOOD, "docs/shop.matrix.json": {"default": "allow"}, MATRIX: DENY})
    repo.git("rm", "docs/shop.matrix.json")
    assert found() == ["UML023_DISALLOWED_EDGE"]


def test_deleting_a_named_matrix(repo, found):
    repo.commit({"a.graph.json": graph("b>a", archline={"matrix": "r.json"}), "r.json": DENY})
    repo.git("rm", "r.json")
    assert found() == ["MATRIX_INVALID"]


def test_only_binding_findings_count_when_only_the_tree_changes(repo, found):
    repo.commit({GRAPH: bound_to("src", "b>a") + b"\n", "src/a.py": "a = 1\n"})
    repo.stage({"src/b.py": "b = 2\n"})
    assert found() == []
    repo.git("rm", "-rf", "src")
    assert found() == ["REF_UNRESOLVED"]


def test_new_unit_of_a_kind_is_noticed(repo, found):
    node = {"id": "a", "kind": "app", "refs": ["apps/a"]}
    content = graph("a>b", node, kinds={"app": {"roots": ["apps/*"]}})
    repo.commit({GRAPH: content, "apps/a/main.py": "a = 1\n"})
    repo.stage({"apps/c/main.py": "c = 1\n"})
    assert found() == ["UNIT_UNMAPPED"]
