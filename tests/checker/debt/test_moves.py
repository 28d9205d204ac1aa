"""A record follows a move that git or the content shows, and never just a vacancy."""

import shutil

import pytest

from debts import (
    BASELINE,
    GATE,
    SHOP,
    SHOP_GRAPH,
    STOCK_IMPORT,
    commit_all,
    new_codes,
    new_codes_everywhere,
    put_on_record,
    records,
    shop_graph,
)
from support import Folder, Repo, graph

OLD = "src/web/old.py"
NEW = "src/web/new.py"
DISALLOWED = ["SRC_DISALLOWED_IMPORT"]


def module(word):
    """A file that imports stock. Those of two words have little in common."""
    return STOCK_IMPORT + "".join(f"{word}_{number} = {number}\n" for number in range(10))


@pytest.fixture
def shop(repo):
    put_on_record(repo, SHOP | {OLD: module("old")})
    return repo


def move(repo, old, new):
    (repo.root / new).parent.mkdir(parents=True, exist_ok=True)
    (repo.root / old).rename(repo.root / new)


def assert_pruning_leads_to(repo, file):
    [before] = records(repo)
    repo.archline("baseline", "--prune")
    [after] = records(repo)
    assert (after["id"], after["about"]["file"]) == (before["id"], file)
    assert new_codes_everywhere(repo) == []


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_plain_mv_with_an_edit(shop, line_end):
    (shop.root / OLD).unlink()
    shop.write({NEW: (module("old") + "more = 1\n").replace("\n", line_end)})
    assert shop.report("check")["findings"] == []
    assert new_codes(shop, *GATE) == []
    assert_pruning_leads_to(shop, NEW)


def test_renames_that_were_committed_without_pruning_and_a_rewrite_since(shop):
    shop.git("branch", "start")
    for old, new in ((OLD, "src/web/a.py"), ("src/web/a.py", "src/web/b.py")):
        shop.git("mv", old, new)
        shop.commit()
    shop.archline("baseline", "mark", records(shop)[0]["id"], "wontfix", "--reason", "Later")
    shop.write({"src/web/b.py": module("rewritten")})
    commit_all(shop)
    move(shop, "src/web/b.py", NEW)
    assert shop.report("check")["findings"] == []
    assert new_codes(shop, "check", "--since", "start") == []
    assert_pruning_leads_to(shop, NEW)


def test_a_move_whose_deletion_was_committed_first(shop):
    move(shop, OLD, NEW)
    shop.commit(None, "Forget the new file", "--all")
    assert shop.report("check")["findings"] == []
    assert new_codes(shop, *GATE) == DISALLOWED  # at the base it was paid


def test_a_file_that_was_recorded_and_renamed_on_a_merged_branch(repo):
    repo.commit(SHOP)
    repo.git("switch", "--create", "topic")
    put_on_record(repo, {OLD: module("old")})
    repo.git("mv", OLD, NEW)
    repo.commit()
    repo.git("switch", "main")
    repo.git("merge", "--no-ff", "--no-commit", "topic")
    assert repo.report("check", "--staged")["findings"] == []
    repo.commit()
    assert repo.report("check")["findings"] == []


def test_a_rename_within_a_merge(shop):
    shop.git("switch", "--create", "topic")
    shop.commit({"notes.txt": ""})
    shop.git("switch", "main")
    shop.git("merge", "--no-ff", "--no-commit", "topic")
    shop.git("mv", OLD, NEW)
    shop.commit()
    assert shop.report("check")["findings"] == []


def test_a_file_that_only_the_index_had(repo):
    repo.stage(SHOP | {OLD: module("old")})
    repo.archline("baseline")
    move(repo, OLD, NEW)
    assert repo.report("check")["findings"] == []


@pytest.mark.parametrize("committed", [False, True])
@pytest.mark.parametrize("path", [NEW, "src/web/deeper/old.py"])
def test_a_new_file_does_not_fill_a_vacancy(shop, path, committed):
    shop.git("rm", OLD)
    if committed:
        shop.commit()
    shop.write({path: module("other")})
    assert new_codes_everywhere(shop) == DISALLOWED
    shop.archline("baseline", "--prune")
    assert (records(shop), new_codes_everywhere(shop)) == ([], DISALLOWED)


def test_a_file_that_was_there_already_inherits_nothing(shop):
    shop.commit({NEW: module("old").removeprefix(STOCK_IMPORT)})
    shop.git("rm", OLD)
    shop.write({NEW: module("old")})
    assert new_codes_everywhere(shop) == DISALLOWED


def test_another_imported_file_does_not_fill_a_vacancy(repo):
    put_on_record(repo, SHOP | {OLD: "import stock.a\n", "src/stock/a.py": "A = 1\n"})
    repo.git("mv", "src/stock/a.py", "src/stock/b.py")
    repo.write({OLD: "import stock.b\n"})
    assert new_codes_everywhere(repo) == []
    repo.write({"src/stock/b.py": "def other():\n    pass\n"})
    assert new_codes_everywhere(repo) == DISALLOWED


@pytest.mark.parametrize("state", ["on disk", "staged", "committed"])
def test_moved_folders_whose_short_files_have_all_their_imports_rewritten(repo, state):
    put_on_record(repo, SHOP | {OLD: STOCK_IMPORT})
    move(repo, "src/web", "src/front")
    move(repo, "src/stock", "src/depot")
    repo.write(dict.fromkeys(["src/front/old.py", "src/orders/__init__.py"], "import depot\n"))
    repo.write({SHOP_GRAPH: shop_graph(web="src/front", stock="src/depot")})
    if state == "staged":
        repo.git("add", "--all")
    if state == "committed":
        commit_all(repo)
    assert repo.report("check")["findings"] == []
    assert new_codes(repo, *GATE) == []
    assert_pruning_leads_to(repo, "src/front/old.py")


def test_identical_files_that_git_pairs_crosswise(repo):
    def project(first, second):
        refs = {"web": "web", "one": first, "two": second}
        nodes = [{"id": name, "refs": [ref]} for name, ref in refs.items()]
        files = dict.fromkeys([f"{first}/__init__.py", f"{second}/__init__.py"], "")
        files["web/a.py"] = f"import {first}\nimport {second}\n"
        return files | {SHOP_GRAPH: graph(*nodes, archline={"reconcile": True})}

    put_on_record(repo, project("aa", "bb"))
    repo.git("rm", "-r", "aa", "bb")
    repo.write(project("zz", "yy"))
    assert new_codes_everywhere(repo) == []


UNOWNED = {"src/misc/a.py": module("a"), "src/misc/b.py": module("b"), "src/etc/c.py": module("c")}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("src/misc/a.py", "src/misc/z.py"),
        ("src/misc/a.py", "src/tools/a.py"),
        ("src/misc/a.py", "src/etc/a.py"),
        ("src/etc/c.py", "src/misc/c.py"),
        ("src/misc", "src/tools"),
    ],
)
def test_unowned_files_take_their_records_along(repo, old, new):
    put_on_record(repo, SHOP | UNOWNED)
    move(repo, old, new)
    assert new_codes_everywhere(repo) == []
    repo.archline("baseline", "--prune")
    assert new_codes_everywhere(repo) == []
    named = sorted(part for record in records(repo) for part in record["parts"])
    assert named == sorted(path.replace(old, new) for path in UNOWNED)


def test_a_unit_and_a_shared_ref_follow_their_folders(repo):
    def diagram(shared):
        nodes = [{"id": name, "refs": [f"{shared}/*.txt"]} for name in "ab"]
        return {SHOP_GRAPH: graph(*nodes, "a>b", kinds={"job": {"roots": ["jobs/*"]}})}

    put_on_record(repo, diagram("x") | {"x/a.txt": "x", "jobs/mail/run.txt": "Mail"})
    assert len(records(repo)) == 2
    move(repo, "x", "y")
    move(repo, "jobs/mail", "jobs/post")
    repo.write(diagram("y"))
    assert new_codes_everywhere(repo) == []
    repo.write({"jobs/post/run.txt": "Something else"})
    assert new_codes_everywhere(repo) == ["UNIT_UNMAPPED"]


@pytest.mark.parametrize("place", ["shallow clone", "plain folder"])
def test_without_history_a_file_that_kept_its_name_follows_its_folder(shop, tmp_path, place):
    shop.git("mv", "src/web", "src/front")
    shop.commit({SHOP_GRAPH: shop_graph(web="src/front")})
    shop.git("clone", "--depth=1", shop.root.as_uri(), str(tmp_path / "copy"))
    copy = Folder(tmp_path / "copy")
    if place == "plain folder":
        shutil.rmtree(copy.root / ".git")
    assert copy.report("check")["findings"] == []


def test_a_moved_file_that_cannot_be_read_keeps_its_record(shop):
    written = shop.read(BASELINE)
    shop.git("mv", OLD, NEW)
    shop.write({NEW: '"""\n' + module("old")})
    shop.archline("baseline", "--prune")
    assert shop.read(BASELINE) == written


def test_git_is_asked_nothing_about_the_past_while_no_recorded_path_is_gone(shop, tmp_path):
    shop.write({NEW: module("other")})
    trace = tmp_path / "trace"
    shop.report("check", env={"GIT_TRACE": str(trace)})
    commands = {line.partition("git ")[2].split()[0] for line in trace.read_text().splitlines()}
    assert commands == {"ls-files"}


@pytest.mark.parametrize("committed", [False, True])
@pytest.mark.parametrize("init", ["", "\n"])
def test_an_empty_file_does_not_show_that_a_folder_moved(repo, init, committed):
    put_on_record(repo, SHOP | {"src/web/a/util.py": module("a"), "src/web/a/__init__.py": init})
    repo.git("rm", "-r", "src/web/a")
    if committed:
        repo.commit()
    repo.write({"src/web/b/util.py": module("b"), "src/web/b/__init__.py": init})
    assert new_codes_everywhere(repo) == DISALLOWED


@pytest.mark.parametrize("committed", [False, True])
@pytest.mark.parametrize(("word", "expected"), [("old", []), ("other", DISALLOWED)])
def test_an_imported_package_s_empty_file_goes_only_with_its_folder(
    repo, word, expected, committed
):
    def package(name, word):
        files = {f"src/stock/{name}/__init__.py": "", f"src/stock/{name}/a.py": module(word)}
        return files | {"src/web/a.py": f"import stock.{name}\n"}

    put_on_record(repo, SHOP | package("old", "old"))
    repo.git("rm", "-r", "src/stock/old")
    repo.write(package("new", word))
    if committed:
        commit_all(repo)
    assert new_codes(repo) == expected
    repo.git("add", "--all")
    assert new_codes(repo) == expected


def test_a_later_file_of_one_line_is_no_copy(repo):
    put_on_record(repo, SHOP | {OLD: STOCK_IMPORT})
    repo.git("rm", OLD)
    repo.commit()
    repo.write({NEW: STOCK_IMPORT})
    assert new_codes_everywhere(repo) == DISALLOWED


def test_a_change_does_not_bring_back_a_file_that_was_gone_before(shop):
    shop.git("rm", OLD)
    shop.commit()
    shop.stage({NEW: module("old")})
    assert new_codes(shop, "check", "--staged") == DISALLOWED


def test_in_a_shallow_clone_an_added_file_is_no_namesake(repo, tmp_path):
    put_on_record(repo, SHOP | {"src/web/a/views.py": module("a")})
    repo.git("rm", "-r", "src/web/a")
    repo.commit()
    repo.git("clone", "--depth=1", repo.root.as_uri(), str(tmp_path / "copy"))
    copy = Repo(tmp_path / "copy")
    copy.write({"src/web/b/views.py": module("b")})
    assert new_codes_everywhere(copy) == DISALLOWED


def git_commands(repo, trace, *command):
    trace.unlink(missing_ok=True)
    report = repo.report(*command, env={"GIT_TRACE": str(trace)})
    assert {finding["code"] for finding in report["findings"]} <= {"BASELINE_STALE"}
    return trace.read_text()


def test_records_that_pile_up_cost_no_search_each(repo, tmp_path):
    files = [f"src/web/p{number}/views.py" for number in range(40)]
    put_on_record(repo, SHOP | {OLD: module("old")} | {path: module(path[8:-9]) for path in files})
    for path in files:
        repo.git("rm", path)
        repo.commit()
    repo.git("mv", OLD, NEW)
    assert " log " not in git_commands(repo, tmp_path / "trace", "check", "--staged")
    repo.commit()
    commands = git_commands(repo, tmp_path / "trace", "check")
    assert (commands.count(" log "), commands.count(" ls-tree ")) == (1, 1)
