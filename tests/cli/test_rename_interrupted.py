"""A rename that is killed, fails or is raced, at each of its steps."""

import itertools
import shutil
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import archline
from archline.app.moving.rename import RenameRequest, rename_node
from archline.app.store import edit_graph
from debts import BASELINE, MATRIX, SHOP, SHOP_GRAPH, STOCK_IMPORT, put_on_record
from support import Folder, Repo, graph

CHILD = "docs/child.graph.json"
FILES = [SHOP_GRAPH, CHILD, MATRIX, BASELINE]  # in the order in which they are written
RENAME = ("node", "rename", SHOP_GRAPH, "stock", "depot")
JOURNAL = ".git/archline/rename/journal"

# Runs archline, and ACTION just before the STEP-th time that it replaces or deletes a file.
_PROGRAM = """\
import errno, os, signal, sys
from archline.cli import main
action, step = sys.argv.pop(1), int(sys.argv.pop(1))
def count(event, arguments):
    global step
    if event in ("os.rename", "os.remove") and "__pycache__" not in str(arguments[0]):
        step -= 1
        if step == -1:
            exec(action)
sys.addaudithook(count)
main()
"""
KILL = "os.kill(os.getpid(), signal.SIGKILL)"


def interrupted(folder, step, action=KILL, command=RENAME):
    """Step 0 writes the journal, steps 1 to 4 the files, and step 5 deletes the journal."""
    return folder.run(sys.executable, "-P", "-c", _PROGRAM, action, str(step), *command)


def contents(folder):
    return [folder.read(path) for path in FILES]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("shop"))
    child = graph("orders>stock", archline={"parent": f"../{SHOP_GRAPH}"})
    put_on_record(repo, SHOP | {"src/web/old.py": STOCK_IMPORT, CHILD: child})
    return repo


@pytest.fixture
def copy(original, tmp_path):
    numbers = itertools.count()
    return lambda: Repo(shutil.copytree(original.root, tmp_path / str(next(numbers))))


@pytest.fixture
def renamed(original):
    return [data.replace(b'"stock"', b'"depot"') for data in contents(original)]


def test_a_kill_at_any_step_is_settled_before_anything_is_judged(original, copy, renamed):
    outcomes = []
    for step in itertools.count():
        repo = copy()
        if interrupted(repo, step).returncode != -signal.SIGKILL:
            break
        done = repo.archline("check", "--fail-on", "warning")
        assert done.returncode == 0, done.output
        assert contents(repo) in (contents(original), renamed)
        assert not (repo.root / JOURNAL).exists()
        assert "??" not in repo.git("status", "--short")
        outcomes.append((contents(repo) == renamed, done.stderr.partition(" the ")[0]))
    expected = [(False, "")] * 2 + [(False, "Took back")] * 3 + [(True, "Completed"), (True, "")]
    assert outcomes[:7] == expected


def test_a_kill_while_settling(original, copy):
    repo = copy()
    interrupted(repo, 4)
    for _ in range(3):
        assert interrupted(repo, 1, command=["check"]).returncode == -signal.SIGKILL
    repo.session()
    assert contents(repo) == contents(original)


@pytest.mark.parametrize("step", [2, 3, 4])
def test_an_edit_made_after_the_kill_is_kept(original, copy, renamed, step):
    killed = copy()
    interrupted(killed, step)
    choices = [*itertools.combinations(FILES, 1), *itertools.combinations(FILES, 2)]
    for number, edited in enumerate(choices):
        repo = Repo(shutil.copytree(killed.root, f"{killed.root}-{number}"))
        for path in edited:
            key = b"$schema" if path == MATRIX else b"title"
            repo.write({path: repo.read(path).replace(b"{", b'{"%b": "edited",' % key, 1)})
        repo.session()
        is_completed = not set(edited).isdisjoint(FILES[: step - 1])
        for path, before, after in zip(FILES, contents(original), renamed, strict=True):
            assert (b'"depot"' in repo.read(path)) == is_completed, (edited, path)
            if path in edited:
                assert b'"edited"' in repo.read(path)
            else:
                assert repo.read(path) == (after if is_completed else before)


def test_what_cannot_be_settled_is_left_alone_and_explained(copy, renamed):
    repo = copy()
    interrupted(repo, 2)
    matrix = repo.read(MATRIX)
    repo.write({SHOP_GRAPH: repo.read(SHOP_GRAPH) + b"\n", MATRIX: "{"})
    before = contents(repo)
    done = repo.archline("check")
    assert done.returncode == 2 and f"{MATRIX}:1" in done.stderr and JOURNAL in done.stderr
    assert contents(repo) == before
    repo.write({MATRIX: matrix})
    assert repo.session().notice.startswith("Completed")
    assert contents(repo)[1:] == renamed[1:]


def test_files_that_the_user_restored_stay_restored(original, copy):
    repo = copy()
    interrupted(repo, 3)
    repo.git("checkout", ".")
    assert repo.session().notice == ""
    assert contents(repo) == contents(original) and not (repo.root / JOURNAL).exists()


def test_the_journal_outlasts_pre_commits_stash(original, copy):
    repo = copy()
    interrupted(repo, 3)
    repo.git("stash")
    repo.session(env={"PRE_COMMIT": "1"})
    repo.git("stash", "pop")
    assert repo.session().notice.startswith("Took back")
    assert contents(repo) == contents(original)


def test_a_store_that_was_open_already_settles_it(original, copy, monkeypatch):
    repo = copy()
    monkeypatch.chdir(repo.root)
    store = archline.Store(SHOP_GRAPH)
    rev = store.rev()
    interrupted(repo, 3)
    assert store.get().rev == rev
    assert contents(repo) == contents(original)


def test_in_a_plain_folder_a_command_from_another_folder_settles_it(original, copy, monkeypatch):
    folder = Folder(copy().root)
    shutil.rmtree(folder.root / ".git")
    monkeypatch.setenv("XDG_CACHE_HOME", f"{folder.root}-cache")
    interrupted(folder, 3)
    assert folder.session(cwd="docs").notice.startswith("Took back")
    assert contents(folder) == contents(original)


@pytest.mark.parametrize("step", range(5))
def test_a_full_disk_changes_nothing(original, copy, step):
    repo = copy()
    done = interrupted(repo, step, "raise OSError(errno.ENOSPC, 'No space left on device')")
    assert done.returncode == 2 and "No space left" in done.stderr
    assert contents(repo) == contents(original) and not (repo.root / JOURNAL).exists()


@pytest.mark.parametrize("path", FILES)
def test_an_editor_that_saves_meanwhile_wins(original, copy, path):
    repo = copy()
    done = interrupted(repo, 0, f"open({path!r}, 'a').write('  ')")
    assert done.returncode == 3 and "Nothing was written" in done.stderr
    assert contents(repo) == [original.read(each) + b"  " * (each == path) for each in FILES]


def test_renames_and_edits_at_once_lose_nothing(folder):
    names = [f"n{number}" for number in range(6)]
    matrix = {"rules": [{"id": "R", "source": "top", "deny": names}]}
    child = graph(*names, archline={"parent": f"../{SHOP_GRAPH}"})
    folder.write({SHOP_GRAPH: graph("top", *names), CHILD: child, MATRIX: matrix})

    def work(name):
        start = CHILD if name in names[::2] else SHOP_GRAPH
        rename_node(folder.session(), RenameRequest(start, name, name.upper()))
        edit_graph(folder.session(), CHILD, lambda editor: editor.add_node(f"new-{name}", {}))

    with ThreadPoolExecutor(len(names)) as pool:
        list(pool.map(work, names))
    for name in names:
        assert f'"new-{name}"'.encode() in folder.read(CHILD)
        for path in (SHOP_GRAPH, CHILD, MATRIX):
            assert f'"{name.upper()}"'.encode() in folder.read(path)
