"""Each folder of cases/imports is a source tree, with every import inside it in expected.json."""

import json
import shutil

import pytest

from support import CASES


def rows(scan):
    return sorted((i["from"], i["line"], i["to"], i["typeOnly"]) for i in scan["imports"])


@pytest.mark.parametrize(
    "expected", sorted(CASES.glob("imports/*/expected.json")), ids=lambda file: file.parent.name
)
def test_scan_lists_exactly_the_imports(expected, repo):
    shutil.copytree(expected.parent, repo.root, dirs_exist_ok=True)
    repo.git("add", ".")
    assert rows(repo.report("scan")) == rows(json.loads(expected.read_bytes()))
