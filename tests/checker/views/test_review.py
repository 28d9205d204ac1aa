"""`archline review`."""

import re

import pytest

from debts import BASELINE, mill_files
from support import CASES, graph


def test_review_verdicts(shop):
    assert "review: PASS" in shop.archline("review").stdout
    shop.write({"tools/x.py": ""})
    assert "review: WARN" in shop.archline("review").stdout
    shop.write({"mail/__init__.py": "import web, db\n"})
    done = shop.archline("review")
    assert (done.returncode, "review: BLOCKED" in done.stdout) == (1, True)
    for words in (
        "in the code, at mail/",
        "| decisions | N/A |",
        "```mermaid",
        "import, not drawn",
    ):
        assert words in done.stdout


def test_review_keeps_users_text_as_text(repo):
    name = "<img src=x> ```\n# [a](b) | @all"
    rule = {"id": "R", "source": "a", "deny": ["<*"], "reason": "<script>`x`</script>\n\n## Big"}
    repo.commit({"a.graph.json": graph("a>c", {"id": name}), "a.matrix.json": {"rules": [rule]}})
    edges = [{"from": "a", "to": "c"}, {"from": "a", "to": name}]
    repo.write({"a.graph.json": graph("a>c", {"id": name}, edges=edges)})
    text = repo.archline("review").stdout
    assert "UML023" in text
    assert text.count("```") == 2
    assert not re.search(r"(?<!\\)<(img|script)|(?<!\\)\[a\]|@all|^# |^## Big", text, re.MULTILINE)


# Each code's row in the table of categories, and what the review says that it is in.
PLACES = {
    "ADR_STALE": ("decisions", "rules"),
    "BASELINE_STALE": ("form", "rules"),
    "CHAIN_TOO_LONG": ("boundaries", "drawing"),
    "GRAPH_INVALID": ("form", "drawing"),
    "KIND_EMPTY": ("binding", "drawing"),
    "KIND_MISMATCH": ("binding", "drawing"),
    "LIMIT_EXCEEDED": ("form", "drawing"),
    "MATRIX_INVALID": ("boundaries", "rules"),
    "NOT_CANONICAL": ("form", "drawing"),
    "OWNERSHIP_CONFLICT": ("binding", "drawing"),
    "REF_UNRESOLVED": ("binding", "drawing"),
    "REGION_UNCOVERED": ("binding", "drawing"),
    "RULES_LOOSENED": ("boundaries", "rules"),
    "RULE_UNMATCHED": ("boundaries", "rules"),
    "SRC_CYCLE": ("cycles", "code"),
    "SRC_DISALLOWED_IMPORT": ("boundaries", "code"),
    "SRC_LAYER_VIOLATION": ("layers", "code"),
    "SRC_PRIVATE_IMPORT": ("boundaries", "code"),
    "SRC_UNBACKED_EDGE": ("code", "code"),
    "SRC_UNDRAWN_IMPORT": ("code", "code"),
    "SRC_UNOWNED_FILE": ("code", "code"),
    "SRC_UNREADABLE": ("code", "code"),
    "SRC_UNRESOLVED": ("code", "code"),
    "STRUCTURE_IGNORED_LINE": ("form", "drawing"),
    "TOO_MANY_SOURCES": ("boundaries", "drawing"),
    "UML020_ISOLATED_NODE": ("form", "drawing"),
    "UML021_DANGLING_REFERENCE": ("form", "drawing"),
    "UML022_CYCLE": ("cycles", "drawing"),
    "UML023_DISALLOWED_EDGE": ("boundaries", "drawing"),
    "UML024_LAYER_VIOLATION": ("layers", "drawing"),
    "UML025_MISSING_EXPECTED_EDGE": ("boundaries", "drawing"),
    "UML026_NO_NODES": ("form", "drawing"),
    "UML028_UNKNOWN_PARENT": ("levels", "drawing"),
    "UML029_REFINEMENT_VIOLATION": ("levels", "drawing"),
    "UML030_PARENT_CYCLE": ("levels", "drawing"),
    "UML031_NO_DIAGRAMS": ("form", "drawing"),
    "UNIT_UNMAPPED": ("binding", "drawing"),
    "UNKNOWN_KEY": ("binding", "drawing"),
}
SOUND = {"a.graph.json": graph("a>b")}
RECORD = {
    "id": "1",
    "code": "UML026_NO_NODES",
    "status": "open",
    "about": {"diagram": "a.graph.json"},
}
WITH_A_RECORD = SOUND | {BASELINE: {"format": 1, "findings": [RECORD]}}
# The files that raise each code that the mill does not.
RAISED_BY = {
    "BASELINE_STALE": WITH_A_RECORD,
    "GRAPH_INVALID": {"a.graph.json": "{"},
    "LIMIT_EXCEEDED": {"a.graph.json": '{"nodes":[],"deep":' + "[" * 200 + "]" * 200 + "}"},
    "MATRIX_INVALID": SOUND | {"a.matrix.json": "{"},
    "NOT_CANONICAL": {"a.graph.json": graph("a>b") + b"\n"},
    "RULES_LOOSENED": WITH_A_RECORD,
    "UML031_NO_DIAGRAMS": {},
}
NEVER_OFF = ("GRAPH_INVALID", "LIMIT_EXCEEDED", "MATRIX_INVALID")


def config_with_only(code):
    lines = ["[severity]"]
    for other in PLACES:
        if other != code and other not in NEVER_OFF:
            lines.append(f'{other} = "off"')
    return "\n".join(lines)


def test_every_code_that_a_review_can_show_has_a_place():
    released = set((CASES / "released" / "codes.txt").read_text().split())
    assert released - set(PLACES) == {"STALE_REV"}  # only a commit raises it


@pytest.mark.parametrize("code", PLACES)
def test_the_category_of_each_code_and_what_it_is_in(repo, code):
    category, where = PLACES[code]
    repo.commit({"archline.toml": config_with_only(code)})
    if code == "RULES_LOOSENED":  # a first diagram or baseline loosens nothing
        repo.commit(SOUND | {BASELINE: {"format": 1, "findings": []}})
    repo.write(RAISED_BY.get(code, mill_files()))
    text = repo.archline("review").stdout
    # The examples have no linter, so the row for tooling has its own warning.
    assert re.findall(r"\| (?!tooling)(\w+) \| \d+ (?:error|warning)", text) == [category]
    assert set(re.findall(r"`(\w+)` in the (\w+)", text)) == {(code, where)}


@pytest.mark.parametrize(
    ("settings", "config", "row"),
    [
        ({}, 'severity.UML022_CYCLE = "off"', "| cycles | not checked: the config switches off"),
        ({"reconcile": True}, 'severity.SRC_CYCLE = "off"', "| cycles | partly checked"),
        ({"reconcile": True}, 'exclude = ["src"]', "| code | not checked: no source file"),
        ({"reconcile": True}, "", "1 source file: 1 judged."),
    ],
)
def test_a_category_that_was_not_checked_does_not_pass(repo, settings, config, row):
    diagram = graph({"id": "a", "refs": ["src"]}, "a>b", archline=settings)
    repo.commit({"a.graph.json": diagram, "src/a.py": "", "archline.toml": config})
    assert row in repo.archline("review").stdout


def test_with_no_main_branch_it_says_how_little_it_saw(repo):
    repo.commit(SOUND)
    assert "No main branch" not in repo.archline("review").stdout
    repo.git("branch", "--move", "work")
    assert "No main branch" in repo.archline("review").stdout
    assert "No main branch" not in repo.archline("review", "--since", "HEAD").stdout


def test_with_no_judged_file_the_code_is_no_evidence(repo):
    layers = [{"layer": "a", "paths": ["a"], "cannotImportFrom": ["a"]}]
    rules = {"architectureRules": {"layerBoundaries": layers}}
    repo.commit({"docs/project-config.json": rules, "a/A.groovy": ""})
    text = repo.archline("review").stdout
    assert "| layers | not checked: no source file is judged" in text
    assert "and the code" not in text
