"""Code that is not judged though no file of it is at fault, and imports that lead to no file."""

import os
import shutil
import sys

import pytest

from support import Folder, Repo, check_files, codes, findings, graph

DENY = {"rules": [{"id": "R1", "source": "web", "deny": ["db"]}]}


def messages(files):
    return [finding["message"] for finding in findings(check_files(files), "SRC_UNREADABLE")]


def test_one_finding_for_each_node_and_language(shop):
    files = dict.fromkeys(
        ["web/a.f90", "web/b.F90", "web/c.groovy", "db/d.groovy", "deploy.zsh"], ""
    )
    assert [message.partition(" went")[0] for message in messages(shop() | files)] == [
        "1 file of Groovy in db",
        "1 file of Shell outside every node",
        "2 files of Fortran in web",
        "1 file of Groovy in web",
    ]


@pytest.mark.parametrize(
    ("first_line", "title"),
    [
        ("#!/usr/bin/env tclsh", "Tcl"),
        ("#! /bin/zsh -e\r", "Shell"),
        ("\ufeff#!/usr/bin/env -S LANG=C tclsh8.6 -w", "Tcl"),
        ("#!/opt/bin/janet", "janet"),
    ],
)
def test_a_script_is_known_by_its_first_line(shop, first_line, title):
    [message] = messages(shop() | {"web/run": first_line + "\n"})
    assert message.startswith(f"1 file of {title} in web")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("run", "#!/usr/bin/python3.12\nimport db"),
        ("run", "#!/usr/bin/env -S uv run --script\nimport db"),
        ("gui.pyw", "import db"),
        ("LOUD.PY", "import db"),
        ("serve", "#!/usr/bin/env node\nrequire('../db/rows')"),
    ],
)
def test_a_language_that_is_read_is_judged_under_any_name(shop, name, text):
    files = shop(matrix=DENY) | {f"web/{name}": text, "db/rows.js": ""}
    assert codes(check_files(files)) == ["SRC_DISALLOWED_IMPORT"]


def test_what_is_not_the_projects_code_raises_nothing(shop):
    names = "web/NOTES web/schema.sql web/tests/a.cr gradlew build.gradle.kts .husky/a.sh old/a.cr"
    files = dict.fromkeys(names.split(), "") | {"archline.toml": 'exclude = ["old"]'}
    assert codes(check_files(shop() | files)) == []


def test_an_unread_language_may_back_an_edge(shop):
    assert codes(check_files(shop("", "", "web>db") | {"web/a.groovy": ""})) == ["SRC_UNREADABLE"]


def with_node(shop, files, **options):
    return shop("", "", {"id": "jobs", "refs": ["jobs"]}, "jobs>user", **options) | files


@pytest.mark.parametrize(
    ("path", "why"),
    [("jobs/test_a.py", "test"), ("jobs/a.wren", "no source code that archline knows")],
)
def test_a_node_none_of_whose_files_is_judged(shop, path, why):
    files = with_node(shop, {path: "", "jobs/README.md": ""})
    [message] = messages(files)
    assert message.startswith("no file of jobs is judged: ")
    assert path in message
    assert message.endswith(f"({why})")


@pytest.mark.parametrize(
    "files",
    [
        {"jobs/schema.sql": "", "jobs/Dockerfile": "", "jobs/.gitkeep": ""},
        {"jobs/a.py": "", "archline.toml": 'exclude = ["jobs"]'},
        {"jobs/a.py": "", ".gitattributes": "jobs/* linguist-generated"},
    ],
)
def test_data_and_the_users_own_word_are_reported_only_where_they_empty_a_rule(shop, files):
    assert messages(with_node(shop, files)) == []
    for source, count in (("jobs", 1), ("*", 0)):
        matrix = {"rules": [{"id": "R2", "source": source, "deny": ["web"]}]}
        found = messages(with_node(shop, files, matrix=matrix))
        assert ["so rule R2 can refuse no import" in each for each in found] == [True] * count


def test_the_same_for_layers_by_path():
    layers = [
        {"layer": "api", "paths": ["api"], "cannotImportFrom": ["ui"]},
        {"layer": "ui", "paths": ["ui"], "cannotImportFrom": ["api"]},
    ]
    files = {"docs/project-config.json": {"architectureRules": {"layerBoundaries": layers}}}
    files |= {"api/a.groovy": "", "ui/test_a.py": ""}
    assert [message.partition(":")[0] for message in messages(files)] == [
        "1 file of Groovy in api went unread",
        "no file of layer ui is judged, so it can refuse no import",
    ]


def test_a_forbidden_import_of_a_module_that_does_not_exist(shop):
    report = check_files(shop("import db.nothing\n", matrix=DENY))
    assert codes(report) == ["SRC_DISALLOWED_IMPORT", "SRC_UNRESOLVED"]
    assert codes(check_files(shop("import core.nothing\n", matrix=DENY))) == ["SRC_UNRESOLVED"]


@pytest.mark.parametrize(
    ("name", "package", "is_denied"),
    [
        ("node:fs", "fs", True),
        ("fs/promises", "node:fs", True),
        ("fs", "node:*", True),
        ("npm:express@5", "express", True),
        ("fs-extra", "fs", False),
        ("express", "node:*", False),
    ],
)
def test_a_package_with_or_without_its_scheme(name, package, is_denied):
    nodes = [{"id": "web", "refs": ["web"]}, {"id": "db", "packages": [package]}]
    files = {"a.graph.json": graph(*nodes, archline={"reconcile": True}), "a.matrix.json": DENY}
    report = check_files(files | {"web/a.js": f'import "{name}";'})
    assert bool(findings(report, "SRC_DISALLOWED_IMPORT")) == is_denied


@pytest.mark.parametrize("kind", [Folder, Repo])
def test_a_folder_that_cannot_be_opened(shop, tmp_path, kind):
    place = kind(tmp_path / "project")
    files = shop(matrix=DENY) | {"web/closed/a.py": "import db\n"}
    if kind is Repo:
        place.commit(files)
    place.write(files)
    unprivileged = ()
    if os.geteuid() == 0:  # root may read anything, unless it gives that up
        rights = "-dac_override,-dac_read_search"
        unprivileged = ("setpriv", f"--bounding-set={rights}", f"--inh-caps={rights}")
        if not shutil.which("setpriv") or place.run(*unprivileged, "true").returncode:
            pytest.skip("root cannot be kept out of a folder here")
    (place.root / "web/closed").chmod(0)
    try:
        done = place.run(*unprivileged, sys.executable, "-P", "-m", "archline", "check")
    finally:
        (place.root / "web/closed").chmod(0o755)
    assert "web/closed" in done.stdout
    assert "SRC_UNREADABLE" in done.stdout
