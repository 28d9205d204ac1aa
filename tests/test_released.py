"""What the first release stored, and what it took each finding to be about.

Everything in tests/cases/released was written or judged by archline at 61c087c. Never write it
again with a later one: users have such files, and these tests are how we know that they still work.
"""

import json
import os
import re
import shlex
import shutil

import pytest

from archline import Store, parse_graph, rev_of, serialize_graph
from archline.checker.model.findings import split_part
from archline.checker.rules.catalog import CODES
from archline.hooks.install.command import python_path
from support import CASES, graph, identities_of_staged

RELEASED = CASES / "released"
CLONE = RELEASED / "clone"  # what the release left in .git
RELEASED_PYTHON = "/opt/archline/bin/python"  # which its hooks and its merge driver name
HOOKS = ("pre-commit", "pre-merge-commit")
BASELINE = ".archline/baseline.json"
YARD = "docs/yard.graph.json"
IDENTITIES = [json.loads(row) for row in (RELEASED / "identities.jsonl").read_bytes().splitlines()]


@pytest.fixture
def mill(repo):
    """A project that has every finding that a baseline can hold, each of them on record."""
    shutil.copytree(RELEASED / "project", repo.root, dirs_exist_ok=True)
    repo.git("add", ".")
    repo.commit()
    return repo


@pytest.fixture
def mill_with_history(mill):
    """The same, after two writes through the store that are not committed yet."""
    folder_name = rev_of(os.fsencode(os.path.realpath(mill.root / YARD)))
    shutil.copytree(RELEASED / "history", mill.root / ".git/archline/history" / folder_name)
    mill.write({YARD: (RELEASED / "yard.after-writes.json").read_bytes()})
    return mill


@pytest.fixture
def installed_mill(mill):
    """The same after `install --git-hook`, and an upgrade of the Python environment in place."""

    def for_this_python(file):
        return file.read_text().replace(RELEASED_PYTHON, shlex.quote(python_path()))

    mill.commit({".gitattributes": (CLONE / "gitattributes").read_bytes()})
    mill.write(
        {".git/config": mill.read(".git/config").decode() + for_this_python(CLONE / "config")}
    )
    for hook in HOOKS:
        mill.write({f".git/hooks/{hook}": for_this_python(CLONE / "hooks" / hook)})
        (mill.root / ".git/hooks" / hook).chmod(0o755)
    return mill


def break_everything(mill):
    """Stage a change that raises the codes that no baseline can hold."""
    committed = mill.read(YARD)
    mill.commit({YARD: committed.replace(b'"low"', b'"lower"')}, "Edit", "--author=A <a@b.example>")
    matrix = mill.read("docs/mill.matrix.json")
    matrix = matrix.replace(b'"transitive":true', b'"transitive":false')
    mill.stage(
        {
            YARD: committed.replace(b'"north"', b'"south"'),
            "docs/yard.matrix.json": {"default": "allow"},
            "docs/mill.matrix.json": matrix.replace(b'"maxChain":3', b'"maxChain":4'),
            "docs/empty.graph.json": graph("a>b") + b"\n",
            "cut.graph.json": '{"nodes":[',
            "deep.graph.json": '{"nodes":[],"deep":' + "[" * 200 + "]" * 200 + "}",
            "typo.graph.json": graph("a>b"),
            "typo.matrix.json": {"rules": [{"id": "R", "alow": ["a"]}]},
            "lone.graph.json": graph("a>b", archline={"matrix": "nowhere.json"}),
            "archline.toml": 'typeOnly = "ignore"\n',
        }
    )


def as_released(row):
    """A record or an identity, less the parts that the first release did not state."""
    if "parts" not in row:
        return row | {"parts": []}
    if row["code"] == "SRC_UNOWNED_FILE":
        return row | {"parts": []}
    return row | {"parts": [part for part in row["parts"] if not split_part(part).kind]}


def released_rows(data):
    return [as_released(row) for row in json.loads(data)["findings"]]


def test_each_finding_is_about_what_it_was_about(mill):
    break_everything(mill)
    identities = identities_of_staged(mill)
    # The first release did not look for the errors that a change hides.
    identities = [each for each in identities if each["about"].get("setting") != "effect"]
    assert sorted(map(as_released, identities), key=json.dumps) == IDENTITIES


def test_every_released_code_is_pinned():
    released = set((RELEASED / "codes.txt").read_text().split())
    assert released <= set(CODES)
    # That one says that there was nothing to check, so it cannot stand beside the others.
    assert {row["code"] for row in IDENTITIES} == released - {"UML031_NO_DIAGRAMS"}


def test_the_baseline_excuses_every_finding_and_has_no_record_to_spare(mill):
    report = mill.report("check")
    records = json.loads(mill.read(BASELINE))["findings"]
    assert (report["findings"], report["warnings"]) == ([], [])
    excused = {(found["id"], found["status"]) for found in report["baseline"]}
    assert excused == {(record["id"], record["status"]) for record in records}


@pytest.mark.parametrize("options", [(), ("--prune",)])
def test_the_baseline_only_gains_parts_which_loosens_nothing(mill, options):
    released = mill.read(BASELINE)
    assert mill.archline("baseline", *options).returncode == 0
    written = mill.read(BASELINE)
    assert released_rows(written) == released_rows(released)
    assert (json.loads(written)["format"], b"(package) sqlalchemy" in written) == (1, True)
    assert mill.report("check", "--since", "HEAD", "--policy", "strict")["findings"] == []
    mill.archline("baseline", *options)
    assert mill.read(BASELINE) == written


def test_the_same_findings_get_the_same_records(mill):
    def without_notes(data):
        return released_rows(re.sub(rb',"(status|since|reason)":"[^"]*"', b"", data))

    released = mill.read(BASELINE)
    (mill.root / BASELINE).unlink()
    mill.archline("baseline")
    assert without_notes(mill.read(BASELINE)) == without_notes(released)


@pytest.mark.parametrize("name", ["mill", "yard", "empty"])
def test_canonical_bytes_stay_canonical(name):
    data = (RELEASED / "project/docs" / f"{name}.graph.json").read_bytes()
    assert serialize_graph(parse_graph(data)) == data


def test_a_write_is_merged_by_way_of_the_stored_history(mill_with_history):
    mill = mill_with_history
    old = mill.git("show", f"HEAD:{YARD}").encode()
    edited = old.replace(b'"north"', b'"south"')
    done = mill.archline("put", YARD, "--rev", rev_of(old), "--merge", input=edited)
    assert done.returncode == 0, done.output
    written = (RELEASED / "yard.after-writes.json").read_bytes()
    assert mill.read(YARD) == written.replace(b'"north"', b'"south"')


def test_the_stored_journal_exposes_a_stale_save(mill_with_history):
    mill = mill_with_history
    mill.stage({YARD: mill.git("show", f"HEAD:{YARD}").replace('"x":5', '"x":6')})
    [stale] = [f for f in mill.report("check", "--staged")["findings"] if f["code"] == "STALE_REV"]
    journal = json.loads((RELEASED / "history/journal").read_bytes())
    assert stale["evidence"]["writes"] == [after for _, after, _, _ in journal]


def test_a_save_that_was_accepted_stays_accepted(mill_with_history):
    mill = mill_with_history
    mill.stage({YARD: mill.git("show", f"HEAD:{YARD}").replace('"x":5', '"x":6')})
    shutil.copy(CLONE / "accepted", mill.root / ".git/archline")
    assert mill.report("check", "--staged")["findings"] == []


def test_the_stored_cache_changes_no_verdict(mill):
    cache = mill.root / ".git/archline/cache"
    shutil.copytree(CLONE / "cache", cache)
    beside_the_old = mill.report("check")
    shutil.rmtree(cache)
    assert beside_the_old == mill.report("check")


@pytest.mark.parametrize("file", ["archline.toml", "pyproject.toml"])
def test_each_setting_means_what_it_meant(mill, file):
    config = (RELEASED / "configured/archline.toml").read_text()
    if file == "pyproject.toml":
        config = "[tool.archline]\n" + re.sub(r"(?m)^\[+", r"\g<0>tool.archline.", config)
    mill.git("rm", "--quiet", BASELINE)
    mill.commit({file: config})
    lines = mill.archline("check", "--format", "concise").stdout.splitlines()
    places_and_codes = [" ".join(line.split()[:3]) for line in lines]
    assert places_and_codes == (RELEASED / "configured/findings.txt").read_text().splitlines()


def test_the_installed_hook_still_guards_commits(installed_mill):
    mill = installed_mill
    mill.stage({"new.graph.json": graph("a>b", "b>a")})
    refused = mill.run("git", "commit", "--message", "Draw a cycle")
    assert refused.returncode == 1 and "UML022_CYCLE" in refused.output
    mill.stage({"new.graph.json": graph("a>b")})
    mill.git("commit", "--message", "Draw an edge")


def test_the_installed_driver_still_merges_by_record(installed_mill):
    mill = installed_mill
    base = mill.read(YARD)
    mill.git("switch", "--create", "side")
    mill.commit({YARD: base.replace(b'"x":5', b'"x":6')})
    mill.git("switch", "main")
    mill.commit({YARD: base.replace(b'"y":5', b'"y":7')})
    mill.git("merge", "--no-edit", "side")
    assert mill.read(YARD) == base.replace(b'"x":5,"y":5', b'"x":6,"y":7')


def test_installing_again_replaces_the_released_hooks(mill):
    shutil.copytree(CLONE / "hooks", mill.root / ".git/hooks", dirs_exist_ok=True)
    attributes = (CLONE / "gitattributes").read_bytes()
    mill.commit({".gitattributes": attributes})
    done = mill.archline("install", "--git-hook")
    assert done.returncode == 0, done.output
    for hook in HOOKS:
        assert python_path() in mill.read(f".git/hooks/{hook}").decode()
    for line in attributes.splitlines():
        assert mill.read(".gitattributes").splitlines().count(line) == 1


def test_an_agents_instructions_are_replaced_where_they_stand(mill):
    mill.write({"AGENTS.md": (RELEASED / "agents.txt").read_bytes()})
    assert mill.archline("skill", "codex").returncode == 0
    written = mill.read("AGENTS.md")
    assert written.startswith(b"Be brief.\n")
    assert written.count(b"## Architecture diagrams") == 1


def test_the_store_keeps_its_released_methods():
    assert set(dir(Store)) >= {"edit", "get", "line_ending", "period", "put", "rev"}
