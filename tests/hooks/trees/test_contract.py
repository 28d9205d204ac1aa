"""What holds for every kind of tree.

Each kind is made to hold `FILES`. Where it can be, it is surrounded by what it must not see: other
content in HEAD, in the index or on disk, and `OTHER`, a file that it does not have.
"""

import os

import pytest

from archline.checker.files.overlay import OverlayTree
from archline.checker.files.tree import MemoryTree, blob_id
from archline.hooks.git.change import staged_change
from archline.hooks.trees.disk import FolderTree, WorkingTree
from archline.hooks.trees.listed import CommitTree, IndexBefore, IndexTree
from archline.hooks.trees.staged import StagedTree, StashedTree

# In code point order, in which `a/` comes between `a.` and `a0`, and capitals come first.
FILES = {
    "Z.py": b"import a\n",
    "a-b.txt": b"\0\xff not text",
    "a.py": b"crlf = 1\r\n",
    "a/[id]/deep.py": b"deep = 1\n",
    "a/empty.txt": b"",
    "a0 with space.py": b"no_last_line_end = 1",
    "café.py": "é = 1\n".encode(),
    "図/面.py": b"import a\n",
    "𝒳.txt": b"beyond the basic plane\n",
}
OTHER = "a/other.py"
OTHER_FILES = {OTHER: b"other = 1\n", "a.py": b"other = 2\n", "café.py": b"other = 3\n"}


def memory(repo, workspace):
    return MemoryTree(dict(reversed(FILES.items())))


def overlay(repo, workspace):
    repo.commit(FILES | OTHER_FILES)
    repo.git("rm", "図/面.py")
    written = {path: FILES[path] for path in ("図/面.py", "café.py", "a.py")}
    return OverlayTree(IndexTree(workspace.git), written, removed=[OTHER])


def folder(repo, workspace):
    repo.write(FILES | {"node_modules/x.js": b""})
    return FolderTree(workspace)


def working(repo, workspace):
    repo.commit(OTHER_FILES)
    (repo.root / OTHER).unlink()
    repo.write(FILES | {".git/info/exclude": "*.log\n", "ignored.log": b""})
    return WorkingTree(workspace, workspace.git)


def stashed(repo, workspace):
    repo.commit(OTHER_FILES)
    repo.git("rm", "--cached", OTHER)
    repo.stage(FILES)
    return StashedTree(workspace, workspace.git, intent_to_add_file(repo, workspace))


def staged(repo, workspace):
    stage_between_others(repo)
    return StagedTree(workspace, workspace.git, intent_to_add_file(repo, workspace))


def index(repo, workspace):
    stage_between_others(repo)
    return IndexTree(workspace.git, intent_to_add_file(repo, workspace))


def index_before(repo, workspace):
    commit_under_others(repo)
    change = staged_change(workspace.git)
    return IndexBefore(workspace.git, IndexTree(workspace.git), change.old_entries, change.added)


def commit(repo, workspace):
    commit_under_others(repo)
    return CommitTree(workspace.git, "HEAD")


def stage_between_others(repo):
    repo.commit(OTHER_FILES)
    repo.git("rm", OTHER)
    repo.stage(FILES)
    repo.write(OTHER_FILES)


def commit_under_others(repo):
    repo.commit(FILES)
    repo.stage(OTHER_FILES)
    repo.git("rm", "図/面.py")
    repo.git("mv", "a-b.txt", "renamed.txt")


def intent_to_add_file(repo, workspace):
    repo.write({"later.py": b"later = 1\n"})
    repo.git("add", "--intent-to-add", "later.py")
    return staged_change(workspace.git).intent_to_add


KINDS = [memory, overlay, folder, working, stashed, staged, index, index_before, commit]
# The files of which each kind knows the content id. Any other kind knows that of every file.
IDENTIFIED = {
    memory: [],
    folder: [],
    working: [],
    stashed: [path for path in FILES if path.endswith(".py")],
}


@pytest.fixture(params=KINDS)
def kind(request):
    return request.param


@pytest.fixture
def tree(kind, repo, workspace):
    return kind(repo, workspace)


def test_paths_are_every_file_in_code_point_order(tree):
    assert list(tree.paths) == list(FILES) == sorted(FILES)
    assert list(tree.submodules()) == []


def test_has_each_file_and_nothing_else(tree):
    assert list(filter(tree.has, FILES)) == list(FILES)
    others = [OTHER, "later.py", "", "a", "a/", "z.py", "a/../a.py", "../repo/a.py", "a\0"]
    assert list(filter(tree.has, others)) == []


def test_reads_the_very_bytes(tree):
    assert {path: tree.read(path) for path in FILES} == FILES
    assert {path: tree.read_identified(path) for path in FILES} == FILES
    assert {path: tree.view_for_outline(path).read(path) for path in FILES} == FILES
    assert not tree.expects_crlf("a.py")


@pytest.mark.parametrize("path", ["nowhere.py", "a/nowhere/é.py"])
def test_a_missing_file(tree, path):
    with pytest.raises(FileNotFoundError):
        tree.read(path)
    assert tree.content_id(path) is None
    assert not tree.leaves_out(path)


def test_never_reads_outside_the_root(tree, repo):
    (repo.root.parent / "outside.py").write_bytes(b"outside = 1\n")
    with pytest.raises(OSError):
        tree.read("../outside.py")


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
def test_a_link_out_of_a_folder_that_was_read_is_not_followed(repo, workspace):
    repo.write({"a/inside.py": b"inside = 1\n"})
    (repo.root.parent / "outside.py").write_bytes(b"outside = 1\n")
    (repo.root / "a" / "up").symlink_to(repo.root.parent)
    tree = FolderTree(workspace)
    assert tree.read("a/inside.py") == b"inside = 1\n"
    with pytest.raises(OSError, match="it leads outside the repository"):
        tree.read("a/up/outside.py")


def test_content_ids_agree_with_git(kind, tree, repo):
    known = [path for path in FILES if tree.content_id(path)]
    assert known == IDENTIFIED.get(kind, list(FILES))
    for path in known:
        by_git = repo.git("hash-object", "--stdin", input=FILES[path]).strip()
        assert tree.content_id(path) == by_git == blob_id(FILES[path])
    assert tree.content_id(OTHER) is None


def test_a_source_file_with_unstaged_edits_has_no_id(repo, workspace):
    edited = ["a.py", "a/[id]/deep.pyi", "web/図.tsx", "lib/io.c++"]
    left_alone = ["b.py", "web/b.ts"]
    repo.commit(dict.fromkeys(edited + left_alone, "\n"))
    repo.write(dict.fromkeys(edited, "edited\n"))
    tree = StashedTree(workspace, workspace.git, ())
    assert list(filter(tree.content_id, edited + left_alone)) == left_alone


def test_only_a_checkout_says_that_it_leaves_a_file_out(kind, tree, repo):
    repo.write({".git/info/exclude": "*.log\n", "ignored.log": b""})
    assert tree.leaves_out("ignored.log") == (kind in (working, stashed, staged))


@pytest.mark.parametrize("make", [IndexTree, lambda git: CommitTree(git, "HEAD")])
def test_a_name_that_is_not_utf8_is_sorted_by_code_point(repo, workspace, make):
    # As bytes, git has them the other way round.
    latin1 = b"\xff.txt".decode(errors="surrogateescape")
    private = "\ue000.txt"
    blob = repo.git("hash-object", "-w", "--stdin", input="text\n").strip()
    rows = f"100644 {blob}\t{latin1}\n100644 {blob}\t{private}\n"
    repo.git("update-index", "--index-info", input=rows.encode(errors="surrogateescape"))
    repo.commit()
    tree = make(workspace.git)
    assert list(tree.paths) == [latin1, private]
    assert tree.read(latin1) == b"text\n"


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
def test_the_index_before_a_change_has_the_old_links_and_submodules(repo, workspace):
    (repo.root / "link").symlink_to("a.txt")
    repo.git("add", "link")
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},old")
    repo.commit({"a.txt": "A\n", "b.txt": "B\n"})
    (repo.root / "link").unlink()
    (repo.root / "link").symlink_to("b.txt")
    repo.git("add", "link")
    repo.git("update-index", "--force-remove", "old")
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'2' * 40},new")

    change = staged_change(workspace.git)
    now = IndexTree(workspace.git)
    before = IndexBefore(workspace.git, now, change.old_entries, change.added)
    assert (before.read("link"), now.read("link")) == (b"A\n", b"B\n")
    assert (before.submodules(), now.submodules()) == (["old"], ["new"])
    assert before.content_id("link") is None
    assert before.links_through({"a.txt"}, lambda link: True) == {"link"}


def test_the_index_lists_a_path_in_conflict_once(repo, workspace):
    repo.commit({"a.txt": "base\n", "b.txt": "B\n"})
    repo.git("switch", "--create", "side")
    repo.commit({"a.txt": "theirs\n"})
    repo.git("switch", "main")
    repo.commit({"a.txt": "ours\n"})
    assert repo.run("git", "merge", "side").returncode == 1
    tree = IndexTree(workspace.git)
    assert list(tree.paths) == ["a.txt", "b.txt"]
    assert (tree.read("a.txt"), tree.read("b.txt")) == (b"theirs\n", b"B\n")
