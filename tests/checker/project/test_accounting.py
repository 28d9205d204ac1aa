"""Every source file is in exactly one count."""

import random

import pytest

from archline.checker.reporters import render
from archline.checker.rules.code.coverage import UNOWNED_FILE
from support import check_files, findings, graph, judged

FOLDERS = "a b c lib vendor tests generated node_modules scripts src third_party".split()
# Each is a source file, whatever its folder.
SOURCES = {
    "m.py": "import a.m\nimport b.ab_test\n",
    "ab_test.py": "import c.m\n",
    "broken.py": 'text = """\nimport a\n',
    "setup.py": "",
    "x_pb2.py": "",
    "m.ts": 'import "../a/m";',
    "m.groovy": "",
    "m.F90": "",
    "m.c": "",
}
OTHERS = {"README.md": "", "data.json": "{}", "NOTES": "not a script", ".hidden": ""}


def random_project(seed):
    """The files of a project, and its source files."""
    chance = random.Random(seed)
    files = {}
    for _ in range(chance.randrange(5, 60)):
        name, text = chance.choice(list((SOURCES | OTHERS).items()))
        files["/".join([*chance.choices(FOLDERS, k=chance.randrange(4)), name])] = text
    sources = [path for path in files if path.rpartition("/")[2] in SOURCES]

    def some_place():
        parts = chance.choice(sorted(files)).split("/")
        return "/".join(parts[: chance.randint(1, len(parts))])

    extra = {}
    for name in chance.sample(["one", "two", "three"], chance.randrange(4)):
        nodes = [{"id": f"n{number}", "refs": [some_place()]} for number in range(3)]
        extra[f"{name}.graph.json"] = graph(*nodes, archline={"reconcile": chance.random() < 0.9})
    if chance.random() < 0.3:
        layers = [{"layer": "top", "paths": [some_place()], "cannotImportFrom": ["top"]}]
        extra["docs/project-config.json"] = {"architectureRules": {"layerBoundaries": layers}}
    if chance.random() < 0.5:
        extra["archline.toml"] = f'exclude = ["{some_place()}"]\nzones.test = ["{some_place()}"]'
    if chance.random() < 0.3:
        extra[".gitattributes"] = f"{some_place()}/** linguist-vendored"
    return files | extra, sources


@pytest.mark.parametrize("seed", range(150))
def test_the_counts_add_up_and_each_gap_has_a_finding(seed):
    files, sources = random_project(seed)
    report = judged(files)
    totals = report.totals()
    total = totals.judged + totals.unread + totals.unowned + totals.excluded
    assert total + sum(totals.zones.values()) == len(sources)

    reported = set()
    for finding in report.findings:
        reported.update(finding.unread_files)
        if finding.code is UNOWNED_FILE:
            reported.update(finding.parts)
    for account in report.accounts:
        assert set(account.files_counted_as("unread")) <= reported
        assert set(account.files_counted_as("unowned")) <= reported
        assert set(account.files_counted_as("judged")) <= set(account.scanned)


SHOP = {
    "a.graph.json": graph({"id": "web", "refs": ["web"]}, "web>db", archline={"reconcile": True}),
    "archline.toml": 'exclude = ["old"]',
    "web/page.py": "",
    "web/run": "#!/usr/bin/env python3\n",
    "web/Page.groovy": "",
    "web/broken.py": "'''\nimport os",
    "web/test_page.py": "",
    "misc/a.py": "",
    "old/a.py": "",
    "README": "",
}


def test_the_report_has_the_counts():
    zones = {"test": 1, "config": 0, "generated": 0, "vendor": 0}
    expected = {"judged": 2, "unread": 2, "unowned": 1, "excluded": 1, "zones": zones}
    assert check_files(SHOP)["accounting"] == expected
    last_line = render(judged(SHOP), "text").splitlines()[-1]
    assert "(7 source files: 2 judged, 2 unread, 1 unowned, 1 test, 1 excluded)" in last_line


def test_switching_the_findings_off_changes_no_count(folder):
    off = '\nseverity = {SRC_UNOWNED_FILE = "off", SRC_UNREADABLE = "off"}'
    folder.write(SHOP | {"archline.toml": SHOP["archline.toml"] + off})
    report = folder.report("check")
    assert findings(report, "SRC_") == []
    assert report["accounting"] == check_files(SHOP)["accounting"]
    [status] = folder.report("status")["diagrams"]
    assert status["accounting"] == report["accounting"]
    assert status["sourceFiles"] == {"mapped": 4, "total": 5}
