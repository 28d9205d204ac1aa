"""The cache never changes a verdict: not by a remembered pass, and not by imports that it kept."""

import random
from collections import Counter

import pytest

from archline.app.changes import change_in_index, change_of_hook
from archline.app.check import CheckRequest, check_working_tree, judge_change
from archline.app.debt.baseline import update_baseline
from archline.checker.languages.resolution import Resolution
from archline.checker.reporters.json import as_data
from support import codes, graph

PARTS = ("web", "core", "db")
DIAGRAM = graph(
    *[{"id": part, "refs": [f"src/{part}"]} for part in PARTS],
    "web>core",
    "core>db",
    archline={"reconcile": True},
)
DENY = {"id": "R1", "source": "web", "deny": ["db"]}
START = {
    "a.graph.json": DIAGRAM,
    "a.matrix.json": {"rules": [DENY]},
    "src/web/__init__.py": "import core\n",
    "src/web/cart.py": "import os\n",
    "src/core/__init__.py": "import db\n",
    "src/db/__init__.py": "",
    "src/db/rows.py": "import json\n",
    "src/web/test_a.py": "import db\n",
    "notes.txt": "Notes\n",
}
HOOKS = (change_of_hook, change_in_index)


@pytest.fixture
def resolved(monkeypatch):
    """The files whose imports are resolved in this process, from now on."""
    paths = []
    resolve = Resolution.resolve
    monkeypatch.setattr(
        Resolution, "resolve", lambda it, path: paths.append(path) or resolve(it, path)
    )
    return paths


def hook(repo, change_of=change_of_hook):
    """ "spared" if the hook need not judge, or else its codes. They are those of `--no-cache`."""
    fresh = repo.session(use_cache=False)
    wanted = judge_change(fresh, CheckRequest(), change_of(fresh, ())).report
    session = repo.session()
    pending = change_of(session, ())
    if pending.is_known_to_pass():
        assert not wanted.shown
        return "unaffected" if pending.to_judge.is_empty else "spared"
    report = as_data(judge_change(session, CheckRequest(), pending).report)
    assert report == as_data(wanted)
    return codes(report)


def edit(repo, path, before="# Edited\n"):
    repo.stage({path: before.encode() + repo.read(path)})


def passed(repo, files=None):
    """Commit the files, and then an edit that the hook has judged and passed."""
    repo.commit(START | (files or {}))
    edit(repo, "src/web/cart.py")
    assert hook(repo) == []
    repo.commit()


@pytest.mark.parametrize("change_of", HOOKS)
def test_an_edit_that_changes_no_import_is_not_judged_again(repo, change_of):
    passed(repo)
    for path in ("src/db/rows.py", "src/web/__init__.py", "src/web/test_a.py"):
        edit(repo, path)
        assert hook(repo, change_of) == "spared"
    assert repo.archline("hook").output == ""


@pytest.mark.parametrize("how", ["staged", "committed past the hook"])
def test_a_new_import_is_judged_wherever_it_waits(repo, how):
    passed(repo)
    repo.write({"src/web/cart.py": "import db\n"})
    repo.git("add", ".")
    if how == "committed past the hook":
        repo.commit()
    edit(repo, "src/db/rows.py")
    assert hook(repo) == ["SRC_DISALLOWED_IMPORT"]
    assert hook(repo) == ["SRC_DISALLOWED_IMPORT"]  # a failure is never remembered as a pass


def test_an_unstaged_import_counts_only_in_a_run_by_hand_or_in_a_file_of_the_commit(repo):
    passed(repo)
    repo.write({"src/web/cart.py": "import db\n"})
    edit(repo, "src/db/rows.py")
    assert hook(repo) == "spared"
    assert codes(repo.report("hook", "a.graph.json")) == ["SRC_DISALLOWED_IMPORT"]
    repo.stage({"src/web/cart.py": "import sys\n"})
    repo.write({"src/web/cart.py": "import db\n"})  # as an earlier hook may have rewritten it
    assert hook(repo) == ["SRC_DISALLOWED_IMPORT"]


def test_an_unstaged_edit_excuses_no_import_of_the_commit(repo):
    repo.commit(START | {"src/web/cart.py": "import db\n"})
    repo.write({"src/web/cart.py": "import os\n"})
    edit(repo, "src/db/rows.py")
    assert "1 | import db" in repo.archline("hook").stdout


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({"a.matrix.json": {"rules": [DENY | {"deny": ["core"]}]}}, "SRC_DISALLOWED_IMPORT"),
        ({"a.graph.json": DIAGRAM.replace(b'"to":"db"', b'"to":"web"')}, "SRC_UNDRAWN_IMPORT"),
        ({"src/other/a.py": ""}, "SRC_UNOWNED_FILE"),
        ({"src/web/cart.py": "import os\nname = '\n"}, "SRC_UNREADABLE"),
        ({"src/web/cart.py": "import os  # archline: ignore R1 why\n"}, "RULE_UNMATCHED"),
        ({"archline.toml": 'zones.production = ["src/web/test_a.py"]\n'}, "SRC_DISALLOWED_IMPORT"),
    ],
)
def test_a_pass_ends_with_whatever_it_rested_on(repo, files, code):
    passed(repo)
    repo.commit(files)
    edit(repo, "src/web/__init__.py")
    assert code in hook(repo)


def test_a_pass_ends_when_a_file_outgrows_its_limit(repo):
    rule = {"id": "R2", "source": "db", "maxLines": 2}
    passed(repo, {"a.matrix.json": {"rules": [DENY, rule]}})
    edit(repo, "src/db/rows.py", "\n\n\n")
    assert hook(repo) == ["SRC_TOO_LARGE"]


def test_a_pass_ends_when_an_import_leaves_its_function(repo):
    rule = DENY | {"deferred": "ignore"}
    inside = "def total():\n    import db\n"
    diagram = DIAGRAM.replace(b'"edges": [', b'"edges": [\n    {"from":"web","to":"db"},')
    files = {"a.graph.json": diagram, "a.matrix.json": {"rules": [rule]}}
    passed(repo, files | {"src/web/late.py": inside})
    repo.stage({"src/web/late.py": "import db\n"})
    assert hook(repo) == ["SRC_DISALLOWED_IMPORT"]


def test_an_excuse_that_a_change_adds_is_reported_though_the_same_files_once_passed(repo):
    attributes = {".gitattributes": "src/web/cart.py linguist-vendored\n"}
    repo.commit(START | {"src/web/cart.py": "import db\n", ".gitattributes": "\n"})
    repo.commit(attributes)
    edit(repo, "src/db/rows.py")
    assert hook(repo) == []
    repo.git("reset", "--soft", "HEAD~")
    assert "RULES_LOOSENED" in hook(repo)


def test_a_pass_does_not_cover_an_edited_picture(repo):
    repo.write(START | {"a.graph.json": DIAGRAM.replace(b"true", b'true,\n"picture":"a.svg"')})
    repo.archline("check", "--fix")
    repo.git("add", ".")
    passed(repo, {"a.graph.json": repo.read("a.graph.json")})
    repo.stage({"a.svg": repo.read("a.svg").replace(b"web", b"www")})
    assert hook(repo) == ["PICTURE_STALE"]


def test_a_pass_does_not_hide_that_a_rule_is_gone_from_the_disk(repo):
    repo.commit(START | {"src/web/old.py": "import core\n"})
    repo.commit({"a.matrix.json": {"rules": [DENY | {"deny": ["core"]}]}})
    repo.write({"a.matrix.json": {"rules": []}})
    edit(repo, "src/db/rows.py")
    assert hook(repo) == []
    edit(repo, "notes.txt")
    assert "RULES_LOOSENED" in hook(repo)


def test_a_script_may_stop_being_one(repo):
    script = "src/web/run"
    passed(repo, {"a.matrix.json": MATRICES[2], script: "#!/usr/bin/env python\nimport os\n"})
    repo.commit({script: "Only text\n"})
    for _ in range(2):
        edit(repo, script)
        edit(repo, "src/db/rows.py")
        assert hook(repo) == []
        repo.commit()


def test_a_pass_that_took_a_look_at_history_is_not_kept(repo):
    repo.commit(START | {"src/web/old.py": "import db\n"})
    repo.archline("baseline")
    repo.git("add", ".")
    repo.commit()
    repo.git("mv", "src/web/old.py", "src/web/new.py")
    assert hook(repo) == []
    repo.commit()
    edit(repo, "src/db/rows.py")
    assert hook(repo) == []


def test_only_the_changed_file_is_resolved_again(repo, resolved):
    passed(repo)
    edit(repo, "src/web/cart.py", "import core\n")
    resolved.clear()
    session = repo.session()
    report = judge_change(session, CheckRequest(), change_of_hook(session, ())).report
    assert (resolved, report.totals().judged) == (["src/web/cart.py"], 5)


@pytest.mark.parametrize(
    ("files", "change"),
    [
        pytest.param(
            {"src/web/cart.py": "from core import db\n"},
            {"src/core/db.py": "import web\n"},
            id="a path",
        ),
        pytest.param(
            {"src/web/a.ts": 'import "@/b";', "src/db/b.ts": "", "tsconfig.json": "{}"},
            {"tsconfig.json": {"compilerOptions": {"paths": {"@/*": ["./src/db/*"]}}}},
            id="a manifest",
        ),
        pytest.param(
            {"src/web/A.java": "package w; import d.B; class A {}", "src/db/B.java": "class C {}"},
            {"src/db/B.java": "package d; public class B {}"},
            id="a declared name",
        ),
        pytest.param(
            {"src/web/a.go": 'package a\nimport "x.test/src/db"', "go.mod": "module x.test"}
            | {"src/db/b.go": "//go:build ignore\n\npackage db\n"},
            {"src/db/b.go": "package db\n"},
            id="a declaration that is asked for alone",
        ),
    ],
)
def test_the_imports_of_an_untouched_file_follow(repo, files, change):
    def scan(**options):
        with repo.session(**options).working_project() as project:
            imports = project.scanner.scan(project.scanner.paths).imports
        return [found for found in imports if found.source in files]

    repo.commit(START | files)
    before = scan()
    repo.write(change)
    assert scan() == scan(use_cache=False) != before


def test_a_manifest_s_fault_is_reported_at_every_run(repo):
    repo.commit(START | {"src/web/a.ts": 'import "@/b";', "tsconfig.json": "{"})
    for _ in ("cold", "warm"):
        edit(repo, "src/db/rows.py")
        assert "SRC_UNREADABLE" in hook(repo)


MODULES = [f"{part}.{name}" for part in PARTS for name in ("a", "b")]
CHAINS = {
    "id": "R2",
    "source": {"path": "src/db"},
    "deny": [{"path": "src/web"}],
    "transitive": True,
}
MATRICES = (
    {"rules": [DENY]},
    {"rules": [DENY | {"deferred": "ignore"}]},
    {"rules": [DENY, CHAINS, {"id": "R3", "source": {"path": "src"}, "acyclic": "siblings"}]},
)
SETTINGS = (
    {"a.matrix.json": MATRICES[0]},
    {".gitattributes": "src/web/a.py linguist-generated\n"},
    {".gitattributes": "\n"},
    {"archline.toml": 'zones.test = ["src/core/b.py"]\n'},
    {"archline.toml": "\n"},
    {"src/web/run": "#!/usr/bin/env python\nimport db\n"},
    {"src/web/run": "import db\n"},
    {"tsconfig.json": {"compilerOptions": {"paths": {"@/*": ["./src/db/*"]}}}},
    {"tsconfig.json": {"compilerOptions": {"paths": {"@/*": ["./src/core/*"]}}}},
)


class Author:
    """Changes a repository at random. Most of the changes are small, as they are in life."""

    def __init__(self, repo, rng):
        self.repo = repo
        self.rng = rng

    def act(self):
        acts = {self.shift: 5, self.rewrite: 7, self.move: 1, self.configure: 2, self.rewind: 1}
        [act] = self.rng.choices(list(acts), list(acts.values()))
        act()
        if self.rng.random() < 0.85:
            self.repo.git("add", ".")

    def shift(self):
        file = self.rng.choice(sorted(self.repo.root.glob("src/*/*.*")))
        file.write_bytes(b"\n" + file.read_bytes())

    def rewrite(self):
        module, imported = self.rng.sample(MODULES, 2)
        part, name = imported.split(".")
        texts = {
            ".py": [
                f"import {imported}\n",
                f"from {part} import {name}\n",
                f"def late():\n    import {imported}\n",
                f"if TYPE_CHECKING:\n    from {part} import {name}\n",
                f"import {imported}  # archline: ignore R1 for now\n",
            ],
            ".ts": [f'import "@/{name}";\n', f'import "../{part}/{name}";\n', ""],
            ".java": [f"package {module};\nimport {imported}.X;\nclass X {{}}\n", ""],
        }
        suffix = self.rng.choice([".py", ".py", ".py", ".ts", ".java"])
        self.repo.write({f"src/{module.replace('.', '/')}{suffix}": self.rng.choice(texts[suffix])})

    def move(self):
        file = self.rng.choice(sorted(self.repo.root.glob("src/*/[ab].*")))
        file.rename(file.with_stem(self.rng.choice("abc")))

    def configure(self):
        self.repo.write(self.rng.choice(SETTINGS))

    def rewind(self):
        self.repo.git("reset", self.rng.choice(["--soft", "--hard"]), "HEAD~")
        self.repo.commit(None, "Step", "--allow-empty", "--only")

    def settle(self):
        """Commit with all that is wrong on record, and then have the hook pass an edit."""
        update_baseline(self.repo.session(use_cache=False), add=True)
        self.repo.git("add", ".")
        self.repo.commit(None, "Step", "--allow-empty")
        edit(self.repo, "src/db/rows.py")
        hook(self.repo)
        self.repo.commit()


@pytest.mark.parametrize("seed", range(len(MATRICES)))
def test_the_cache_never_changes_a_verdict(repo, seed, resolved):
    author = Author(repo, random.Random(seed))
    sources = {f"src/{name.replace('.', '/')}": "" for name in MODULES}
    repo.commit({f"{stem}{suffix}": "" for stem in sources for suffix in (".py", ".ts", ".java")})
    repo.commit(START | {"a.matrix.json": MATRICES[seed]})
    repo.commit(None, "Step", "--allow-empty")
    seen = Counter()
    author.settle()
    for _ in range(25):
        author.act()
        outcome = hook(repo, author.rng.choice(HOOKS))
        is_refused = isinstance(outcome, list) and len(outcome) > 0
        seen["spared"] += outcome == "spared"
        seen["refused"] += is_refused

        resolved.clear()
        wanted = as_data(check_working_tree(repo.session(use_cache=False), CheckRequest()).report)
        all_files = len(resolved)
        assert as_data(check_working_tree(repo.session(), CheckRequest()).report) == wanted
        seen["kept imports"] += len(resolved) < 2 * all_files
        if is_refused:
            author.settle()
        elif author.rng.random() < 0.5:
            repo.commit(None, "Step", "--allow-empty")
    assert min(seen.values()) >= 2, seen
