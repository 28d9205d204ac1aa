"""Each recipe of the manual gives the verdicts that its table shows."""

import posixpath
import re
from itertools import pairwise

import pytest

from support import PROJECT, check_files

PAGE = (PROJECT / "docs/recipes.md").read_text(encoding="utf-8")


def rows():
    for recipe in PAGE.split("\n## ")[1:]:
        [matrix] = re.findall(r"```json\n(.*?)```", recipe, re.DOTALL)
        files = dict.fromkeys(re.findall(r"`(src/\S+\.\w+)`", recipe), "")
        found = re.findall(r"^\| (`.*`) \| (\w+) \|$", recipe, re.MULTILINE)
        assert {verdict for _, verdict in found} == {"passes", "refused"}
        for imports, verdict in found:
            chain = re.findall("`(.*?)`", imports)
            yield pytest.param(matrix, files, chain, verdict, id=" > ".join(chain))


def import_of(importer, imported):
    if importer.endswith(".py"):
        return f"import {imported.removeprefix('src/').removesuffix('.py').replace('/', '.')}\n"
    if "/" in imported:
        imported = "./" + posixpath.relpath(imported, posixpath.dirname(importer))
    return f'import "{imported.removesuffix(".ts")}";\n'


@pytest.mark.parametrize(("matrix", "files", "chain", "verdict"), list(rows()))
def test_verdict(matrix, files, chain, verdict):
    imports = {importer: import_of(importer, imported) for importer, imported in pairwise(chain)}
    report = check_files(files | imports | {"architecture.matrix.json": matrix})
    assert report["verdict"] == {"passes": "pass", "refused": "fail"}[verdict]
    assert all(finding["code"].startswith("SRC_") for finding in report["findings"])
