"""The keys that narrow what a rule by path is about: `scan`, `named`, `via` and `entriesToo`."""

import pytest

from support import check_files, weakenings

MATRIX = "architecture.matrix.json"
EVERY_FILE = {"path": "**"}
NO_OS = {"id": "R", "source": EVERY_FILE, "deny": [{"package": "os"}]}
CHAIN = {
    "src/a.ts": 'import "../lib/b"; import type {T} from "../lib/t";',
    "lib/b.ts": 'import "os"; import "./c";',
    "lib/c.ts": 'import "os";',
    "lib/t.ts": 'import "os";',
    "lib/unused.ts": 'import "os"; import "./b";',
}
FROM_SRC = {"from": [{"path": "src"}]}
CYCLE = {"a/x.ts": 'import "../b/y";', "b/y.ts": 'import type {X} from "../a/x";'}
TO_B = {"to": {"path": "b"}}


def found(matrix, files):
    report = check_files({**files, MATRIX: matrix})
    return sorted((finding["file"], finding["code"]) for finding in report["findings"])


def with_rule(**keys):
    return {"rules": [{"id": "R", "source": EVERY_FILE, **keys}]}


@pytest.mark.parametrize(
    ("scan", "names"),
    [({}, "bct"), ({"typeOnly": "ignore"}, "bc"), ({"stopAt": [{"path": "lib/b.ts"}]}, "t")],
)
def test_a_scan_follows_imports(scan, names):
    matrix = {"scan": {**FROM_SRC, **scan}, "rules": [NO_OS]}
    assert found(matrix, CHAIN) == [(f"lib/{name}.ts", "SRC_DISALLOWED_IMPORT") for name in names]


def test_a_file_that_is_not_scanned_imports_nothing():
    files = {"src/a.ts": "", "lib/b.ts": 'import "../src/a";', "lib/c.ts": ""}
    matrix = {"scan": FROM_SRC, **with_rule(orphans="deny")}
    assert found(matrix, files) == [("src/a.ts", "SRC_ORPHAN")]


def test_a_commit_that_brings_a_file_into_the_scan_is_refused(repo):
    repo.commit({**CHAIN, "src/a.ts": "", MATRIX: {"scan": FROM_SRC, "rules": [NO_OS]}})
    repo.stage({"src/a.ts": 'import "../lib/c";'})
    done = repo.archline("check", "--staged")
    assert done.returncode == 1
    assert "lib/c.ts:1" in done.stdout


def test_named_goes_by_the_spelling():
    files = {"a/x.ts": 'import "../b/y";', "b/y.ts": "", "b/z.ts": 'import "./y";'}
    denial = {"deny": [{"regex": "."}]}
    refusal = [("a/x.ts", "SRC_DISALLOWED_IMPORT")]
    assert found(with_rule(**denial, named=r"^\.\./"), files) == refusal
    nearby = {"from": EVERY_FILE, "to": EVERY_FILE, "named": r"^\./"}
    assert found(with_rule(**denial, **{"except": [nearby]}), files) == refusal


def test_named_may_have_captures():
    files = {"a/x.ts": 'import "../a/y";', "a/y.ts": "", "b/z.ts": 'import "../a/y";'}
    matrix = with_rule(source={"path": "{own}"}, deny=[{"regex": "."}], named="/{own}/")
    assert found(matrix, files) == [("a/x.ts", "SRC_DISALLOWED_IMPORT")]


@pytest.mark.parametrize(
    ("via", "blamed"),
    [
        (TO_B, ["a/x.ts"]),
        ({"to": EVERY_FILE, "typeOnly": "only"}, ["b/y.ts"]),
        ({**TO_B, "typeOnly": "only"}, []),
        ({**TO_B, "from": {"path": "b"}}, []),
    ],
)
def test_via_chooses_cycles_by_one_import(via, blamed):
    matrix = with_rule(acyclic="files", via=[via])
    assert found(matrix, CYCLE) == [(path, "SRC_CYCLE") for path in blamed]


def test_with_entries_too_an_entry_needs_another():
    files = {**CYCLE, "c/z.ts": 'import "../a/x"; import "./z";'}
    assert found(with_rule(reachableFrom=[EVERY_FILE]), files) == []
    assert found(with_rule(reachableFrom=[{"path": "c"}], entriesToo=True), files) == []
    matrix = with_rule(reachableFrom=[EVERY_FILE], entriesToo=True)
    assert found(matrix, files) == [("c/z.ts", "SRC_UNREACHABLE")]


@pytest.mark.parametrize(
    "matrix",
    [
        with_rule(deny=[EVERY_FILE], via=[TO_B]),
        with_rule(deny=[EVERY_FILE], named="{nothing}"),
        with_rule(deny=[EVERY_FILE], named="("),
        with_rule(deny=[EVERY_FILE], entriesToo=True),
        {"scan": {"from": ["web"]}, "rules": [NO_OS]},
    ],
)
def test_a_key_that_could_have_no_effect_is_a_fault(matrix):
    assert (MATRIX, "MATRIX_INVALID") in found(matrix, CYCLE)


@pytest.mark.parametrize(
    ("strict", "mild"),
    [
        ({"rules": [NO_OS]}, {"scan": FROM_SRC, "rules": [NO_OS]}),
        (
            {"scan": FROM_SRC, "rules": [NO_OS]},
            {"scan": {**FROM_SRC, "stopAt": [{"path": "lib"}]}, "rules": [NO_OS]},
        ),
        (
            {"scan": {"from": [{"path": "src"}, {"path": "lib"}]}, "rules": [NO_OS]},
            {"scan": FROM_SRC, "rules": [NO_OS]},
        ),
        ({"rules": [NO_OS]}, {"rules": [{**NO_OS, "named": "^node:"}]}),
        (with_rule(acyclic="files"), with_rule(acyclic="files", via=[TO_B])),
        (
            with_rule(acyclic="files", via=[{"to": EVERY_FILE}]),
            with_rule(acyclic="files", via=[TO_B]),
        ),
        (
            with_rule(reachableFrom=[{"path": "lib"}], entriesToo=True),
            with_rule(reachableFrom=[{"path": "lib"}]),
        ),
    ],
)
def test_narrowing_is_a_loosening_and_widening_is_not(judge_change, strict, mild):
    before = {**CHAIN, **CYCLE, MATRIX: strict}
    after = {**CHAIN, **CYCLE, MATRIX: mild}
    assert weakenings(judge_change(before, after))
    assert not weakenings(judge_change(after, before))
