"""`archline move` in real repositories: what follows the code, and that it is all or nothing."""

import json
import os
import subprocess
import sys

import pytest

from support import codes, graph

GRAPH = "architecture.graph.json"
MATRIX = "architecture.matrix.json"
BASELINE = ".archline/baseline.json"
NODES = [{"id": name, "refs": [f"src/{name}"]} for name in ("web", "orders", "stock")]
SHOP = {
    GRAPH: graph(*NODES, "web>orders", "orders>stock", archline={"reconcile": True}),
    MATRIX: {"rules": [{"id": "R1", "source": "web", "deny": ["stock"]}]},
    "src/web/__init__.py": "import orders\n",
    "src/orders/__init__.py": "import stock.count\n",
    "src/stock/__init__.py": "",
    "src/stock/count.py": "N = 1\n",
}


def on_disk(repo):
    """Every file and folder, with each file's bytes."""
    found = {}
    for file in repo.root.rglob("*"):
        path = file.relative_to(repo.root).as_posix()
        if path.split("/")[0] != ".git":
            found[path] = file.read_bytes() if file.is_file() else None
    return found


def text_of(repo, path):
    return (repo.root / path).read_text(encoding="utf-8")


def move(repo, *arguments):
    done = repo.archline("move", *arguments)
    assert done.returncode == 0, done.output
    return done.output


def assert_commits_quietly(repo):
    repo.git("add", "-A")
    assert codes(repo.report("check", "--staged")) == []
    assert codes(repo.report("check")) == []


def test_refs_public_selectors_and_debt_follow_a_folder(repo):
    stock = {"id": "stock", "refs": ["src/stock/"], "public": ["src/stock/*.py"]}
    rule = {"id": "R2", "source": {"path": "src/web"}, "deny": [{"module": "src/stock/count"}]}
    matrix = "// why\n" + json.dumps({"rules": [*SHOP[MATRIX]["rules"], rule]})
    diagram = graph(*NODES[:2], stock, "web>orders", "orders>stock", archline={"reconcile": True})
    repo.commit(SHOP | {GRAPH: diagram, MATRIX: matrix, "src/web/old.py": "import stock.count\n"})
    repo.archline("baseline")
    baseline = text_of(repo, BASELINE)
    repo.commit({BASELINE: baseline})

    output = move(repo, "src/stock", "src/depot")

    assert output == "Moved src/stock to src/depot, and rewrote 5 files.\n"
    assert '"refs":["src/depot/"],"public":["src/depot/*.py"]' in text_of(repo, GRAPH)
    assert text_of(repo, MATRIX) == matrix.replace("src/stock", "src/depot")
    assert text_of(repo, BASELINE) == baseline.replace("src/stock", "src/depot") != baseline
    assert_commits_quietly(repo)


def test_the_refs_of_a_text_diagram_follow_and_its_labels_stay(repo):
    page = 'flowchart LR\r\n%% archline: refs a=src/web,src/stock\r\na["src/stock"] --> b\r\nb\r\n'
    repo.commit(SHOP | {"docs/flow.mmd": page})
    move(repo, "src/stock", "src/depot")
    assert (repo.root / "docs/flow.mmd").read_bytes().decode() == page.replace(
        ",src/stock", ",src/depot"
    )


def test_a_diagram_that_moves_keeps_its_root_and_its_matrix(repo):
    settings = {"root": "../src", "matrix": f"../{MATRIX}"}
    diagram = graph({"id": "web", "refs": ["web"]}, "web>stock", archline=settings)
    repo.commit(SHOP | {"docs/a.graph.json": diagram})
    move(repo, "docs", "meta/docs")
    moved = json.loads(text_of(repo, "meta/docs/a.graph.json"))
    assert moved["archline"] == {"root": "../../src", "matrix": f"../../{MATRIX}"}
    assert moved["nodes"][0]["refs"] == ["web"]


def test_the_layers_of_architecture_rules_follow(repo):
    layers = [
        {"layer": "stock", "paths": ["src/stock/**"], "cannotImportFrom": ["web"]},
        {"layer": "web", "paths": ["src/web/**"]},
    ]
    path = "docs/project-config.json"
    repo.commit(SHOP | {path: {"architectureRules": {"layerBoundaries": layers}}})
    before = text_of(repo, path)
    move(repo, "src/stock", "src/depot")
    assert text_of(repo, path) == before.replace("src/stock", "src/depot")
    assert_commits_quietly(repo)


def test_it_lists_what_it_pays_what_it_causes_and_the_mentions_that_it_leaves(repo):
    more = {
        "src/web/old.py": "import stock.count\nPATH = 'stock.count.N'\ncount = 1\n",
        "setup.cfg": "omit = src/stock/count.py\n",
    }
    repo.commit(SHOP | more | {"src/web/__init__.py": ""})
    lines = move(repo, "src/stock/count.py", "src/web").splitlines()
    assert lines[:5] == [
        "Moved src/stock/count.py to src/web/count.py, and rewrote 2 files.",
        "These still mention the old name, and are left as they are:",
        "  setup.cfg:1: omit = src/stock/count.py",
        "  src/web/old.py:2: PATH = 'stock.count.N'",
        "The move pays:",
    ]
    assert lines[5].startswith("  src/web/old.py:1: error SRC_DISALLOWED_IMPORT")
    caused = "\n".join(lines[lines.index("The move causes:") :])
    assert "src/orders/__init__.py:1: error SRC_UNDRAWN_IMPORT" in caused


def test_it_says_what_the_user_must_see_to(repo):
    rule = {"id": "R2", "source": {"path": "src/web"}, "deny": [{"regex": "^src/stock/count"}]}
    repo.commit(SHOP | {MATRIX: {"rules": [rule]}, "src/stock/count.py": "print(__file__)\n"})
    lines = move(repo, "src/stock/count.py", "src/web").splitlines()
    assert lines[1:4] == [
        "See to these yourself:",
        "  src/web/count.py uses `__file__`, which now is another path",
        "  src/orders/__init__.py now runs src/web/__init__.py, whose imports lead back to it; "
        "that may fail as a circular import",
    ]
    assert lines[4].startswith(f'  {MATRIX}: update the regex "^src/stock/count"')


def test_a_script_that_leaves_the_modules_beside_it_gets_a_caution(repo):
    repo.commit({"tools/main.py": "import helper\n", "tools/helper.py": ""})
    assert "See to" not in move(repo, "tools/helper.py", "tools/aid.py")
    output = move(repo, "tools/main.py", "tools/bin/main.py")
    assert "tools/bin/main.py finds aid only if tools is on Python's path" in output


def test_a_package_that_imports_nothing_closes_no_cycle(repo):
    repo.commit({"a/__init__.py": "from . import m\n", "a/m.py": "", "a/util/__init__.py": ""})
    assert "See to" not in move(repo, "a/m.py", "a/util")


def test_an_import_that_is_right_is_no_mention(repo):
    repo.commit({"app/__init__.py": "", "app/x.py": "", "app/y.py": "import app.x\n"})
    assert "mention" not in move(repo, "app", "src/app")


def test_what_git_ignores_stays_ignored_and_what_it_tracks_is_not_dropped(repo):
    repo.commit(SHOP | {"src/stock/a.lock": "", "src/stock/.gitignore": "own\n"})
    repo.write(
        {".gitignore": "*.lock\n/src/stock/keys\n", "src/stock/keys": "", "src/stock/own": ""}
    )
    refused = repo.archline("move", "src/stock", "src/depot")
    assert "would not ignore src/depot/keys; add that to .gitignore" in refused.stderr
    repo.write({".gitignore": "*.lock\nkeys\n"})
    assert "src/depot/a.lock, so it needs `git add -f`" in move(repo, "src/stock", "src/depot")


def test_the_patch_of_a_dry_run_is_what_the_move_does(repo):
    repo.commit(SHOP)
    before = on_disk(repo)
    arguments = ("src/stock/count.py", "src/stock/deep/tally.py")
    patch = repo.archline("move", *arguments, "--diff").stdout
    assert on_disk(repo) == before
    subprocess.run(["git", "apply"], input=patch.encode(), cwd=repo.root, check=True)
    patched = on_disk(repo)
    repo.git("stash", "-u")
    move(repo, *arguments)
    assert on_disk(repo) == patched != before


def test_ignored_files_modes_and_unstaged_edits_go_along(repo):
    repo.commit(SHOP | {".gitignore": "*.local\n"})
    repo.write({"src/stock/keys.local": "secret", "src/orders/new.py": "import stock\n"})
    (repo.root / "src/orders/__init__.py").chmod(0o755)
    move(repo, "src/stock", "src/depot")
    assert text_of(repo, "src/depot/keys.local") == "secret"
    assert text_of(repo, "src/orders/new.py") == "import depot\n"
    assert os.access(repo.root / "src/orders/__init__.py", os.X_OK)


def test_typescript_keeps_the_style_of_each_import(repo):
    repo.commit(
        {
            "tsconfig.json": {"compilerOptions": {"paths": {"@/*": ["./src/*"]}}},
            "src/util/a.ts": 'import "./b";',
            "src/util/b.ts": "",
            "src/main.ts": "import './util/a.js';\nexport * from \"@/util/a\";",
        }
    )
    move(repo, "src/util/a.ts", "src/lib/text.ts")
    assert text_of(repo, "src/main.ts") == "import './lib/text.js';\nexport * from \"@/lib/text\";"
    assert text_of(repo, "src/lib/text.ts") == 'import "../util/b";'


def test_a_go_package_takes_its_import_path_along(repo):
    main = 'package main\nimport "pot.example/m/kiln"\nfunc main() { kiln.F() }\n'
    kiln = "package kiln\nfunc F() {}\n"
    repo.commit({"go.mod": "module pot.example/m\n", "kiln/k.go": kiln, "main.go": main})
    move(repo, "kiln", "internal/kiln")
    assert text_of(repo, "main.go") == main.replace("m/kiln", "m/internal/kiln")


def test_it_works_outside_a_repository(folder):
    folder.write(SHOP)
    move(folder, "src/stock", "src/depot")
    assert codes(folder.report("check")) == []


@pytest.mark.parametrize(
    ("more", "arguments", "words"),
    [
        ({}, ["src/stock/count.py", "src/web/__init__.py"], "exists already"),
        ({}, ["src/stock", "src/stock/inner"], "into itself"),
        ({}, ["src/stock", "../elsewhere"], "outside"),
        ({}, ["src/stock", ".git/stock"], "outside"),
        ({}, ["src/stock", f"{GRAPH}/stock"], "no folder"),
        ({".gitignore": "build\n"}, ["src/stock", "src/build"], "git ignores src/build/"),
        ({".gitignore": "a.py\n", "a.py": ""}, ["src/stock/count.py", "a.py"], "exists already"),
        ({}, ["src/stock/count.py", "src/stock/count.txt"], "no longer be read as Python"),
        ({"a.c": '#include "a.h"\n', "a.h": ""}, ["a.h", "b.h"], "cannot rewrite C and C++"),
        ({"a.graph.json": '{"src/stock"'}, ["src/stock", "src/depot"], "cannot be read"),
        (
            {"d/a.graph.json": graph("a>b"), "d/a.matrix.json": {}},
            ["d/a.graph.json", "e/"],
            "matrix",
        ),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(repo, more, arguments, words):
    repo.commit(SHOP)
    repo.write(more)
    before = on_disk(repo)
    done = repo.archline("move", *arguments)
    assert (done.returncode, on_disk(repo)) == (1, before)
    assert words in done.stderr


def test_a_link_that_would_break_is_a_refusal(repo):
    repo.commit(SHOP)
    (repo.root / "latest").symlink_to("src/stock")
    done = repo.archline("move", "src/stock", "src/depot")
    assert (done.returncode, "the link latest" in done.stderr) == (1, True)


_INTERRUPTED = """\
import os, signal, sys
from archline.cli import main
how, left = sys.argv.pop(1), [int(sys.argv.pop(1))]
def before(event, arguments):
    is_write = event in ("os.rename", "os.mkdir", "os.remove", "os.rmdir")
    if is_write and "cache" not in str(arguments[0]):
        left[0] -= 1
        if left[0] == 0 and how == "kill":
            os.kill(os.getpid(), signal.SIGKILL)
        if left[0] == 0 and how == "fail":
            raise OSError(28, "No space left on device")
        if left[0] == 0:
            open(how, "a").write("# saved meanwhile\\n")
sys.addaudithook(before)
main()
"""
DEEP = ("src/stock", "src/web/parts/depot")


def interrupted(repo, how, step):
    return repo.run(sys.executable, "-P", "-c", _INTERRUPTED, how, str(step), "move", *DEEP)


@pytest.mark.parametrize("how", ["kill", "fail"])
def test_an_interruption_at_any_step_leaves_all_or_nothing(repo, how):
    repo.commit(SHOP)
    before = on_disk(repo)
    move(repo, *DEEP)
    after = on_disk(repo)
    outcomes = []
    for step in range(1, 40):
        repo.git("reset", "--hard")
        repo.git("clean", "-fdx")
        done = interrupted(repo, how, step)
        if how == "kill":
            repo.archline("scan")
        assert on_disk(repo) in (before, after), step
        outcomes.append(on_disk(repo) == after)
        if done.returncode == 0 and outcomes[-1] and outcomes.count(False) > 5:
            break
    assert outcomes.count(False) > 5
    assert outcomes[-1]


def first_step_after_a_rewrite(repo):
    for step in range(1, 40):
        interrupted(repo, "kill", step)
        if "depot" in text_of(repo, "src/orders/__init__.py"):
            return step
        repo.archline("scan")
    pytest.fail("the file was never rewritten")


def test_an_edit_after_a_kill_is_never_overwritten(repo):
    repo.commit(SHOP)
    first_step_after_a_rewrite(repo)
    repo.write({"src/orders/__init__.py": "# mine\n"})
    notice = repo.archline("scan").stderr
    assert "Took back the interrupted move of src/stock" in notice
    assert "but not in src/orders/__init__.py" in notice
    assert repo.git("status", "--short").split() == ["M", "src/orders/__init__.py"]
    assert text_of(repo, "src/orders/__init__.py") == "# mine\n"


def test_a_move_that_the_user_ends_by_hand_after_a_kill_is_completed(repo):
    repo.commit(SHOP | {"src/web/old.py": "import stock\n"})
    first_step_after_a_rewrite(repo)
    repo.git("mv", *DEEP)
    assert "Completed the interrupted move" in repo.archline("scan").stderr
    assert text_of(repo, "src/web/old.py") == "import web.parts.depot\n"


def test_a_file_that_is_saved_during_the_move_stops_it(repo):
    repo.commit(SHOP)
    done = interrupted(repo, "src/orders/__init__.py", 3)
    assert done.returncode == 3, done.output
    assert repo.git("status", "--short").split() == ["M", "src/orders/__init__.py"]
    assert text_of(repo, "src/orders/__init__.py") == "import stock.count\n# saved meanwhile\n"


def test_two_moves_at_once_are_both_made(repo):
    repo.commit(SHOP)
    command = [sys.executable, "-P", "-m", "archline", "move"]
    moves = [("src/stock", "src/depot"), ("src/orders", "src/sales")]
    running = [subprocess.Popen([*command, *each], cwd=repo.root) for each in moves]
    assert [process.wait() for process in running] == [0, 0]
    assert text_of(repo, "src/sales/__init__.py") == "import depot.count\n"
    assert_commits_quietly(repo)
