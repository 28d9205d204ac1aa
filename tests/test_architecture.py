"""What docs/architecture.md promises about the source, beyond what archline checks by itself."""

import ast
import graphlib
import json

import pytest

from support import PROJECT, Folder

TOP_FOLDERS = ("archline", "canonical", "checker", "hooks")
FRONT_ENDS = ("archline/cli/", "archline/server/app.py", "archline/api.py")


@pytest.fixture(scope="module")
def scan():
    return Folder(PROJECT).report("scan", "--no-cache", *TOP_FOLDERS)


def users_of(attributes, scan):
    """The Python files that read one of those attributes of anything."""
    users = set()
    for path in scan["zones"]:
        if not path.endswith(".py"):
            continue
        for node in ast.walk(ast.parse((PROJECT / path).read_bytes())):
            if isinstance(node, ast.Attribute) and node.attr in attributes:
                users.add(path)
    return users


def test_no_modules_import_one_another_even_inside_a_function(scan):
    imported = {}
    for found in scan["imports"]:
        imported.setdefault(found["from"], set()).add(found["to"])
    assert len(imported) > 200
    # Its names are loaded on first use, and Python runs it before every other module.
    del imported["archline/__init__.py"]
    graphlib.TopologicalSorter(imported).prepare()  # raises CycleError, which names the cycle


def test_only_the_front_ends_read_the_folder_and_the_environment_of_the_process(scan):
    users = users_of({"getcwd", "cwd", "environ", "getenv", "abspath", "expanduser"}, scan)
    assert users
    assert [path for path in users if not path.startswith(FRONT_ENDS)] == []


def test_only_the_json_report_reads_the_evidence_of_a_finding(scan):
    readers = set()
    for path in scan["zones"]:
        if "finding.evidence" in (PROJECT / path).read_text(encoding="utf-8"):
            readers.add(path)
    assert readers == {"checker/reporters/json.py"}


def test_every_folder_is_a_node_in_a_layer_and_has_a_row_in_the_manual():
    nodes = json.loads((PROJECT / "architecture.graph.json").read_bytes())["nodes"]
    layers = json.loads((PROJECT / "architecture.matrix.json").read_bytes())["layers"]
    in_a_layer = {member for layer in layers for member in layer["members"]}
    layered_refs = {ref for node in nodes if node["id"] in in_a_layer for ref in node["refs"]}
    manual = (PROJECT / "docs/architecture.md").read_text(encoding="utf-8")
    for top in TOP_FOLDERS:
        for package in (PROJECT / top).glob("*/__init__.py"):
            if not package.parent.is_symlink():
                folder = package.parent.relative_to(PROJECT).as_posix()
                assert folder in layered_refs
                assert f"`{folder}/`" in manual
