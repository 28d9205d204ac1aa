"""Whatever one import breaks is reported at that import."""

import random

import pytest
from rules_by_path import found, modules, rule, stack, under

NAMES = ["p/a/x", "p/a/y", "p/b/x", "p/z/x", "p/z/y", *(f"p/h{number}" for number in range(7))]
RULES = [
    rule("p/a", deny="p/z", transitive=True),
    stack("p/z", ("p/a", "p/b"), transitive=True),
    rule("p", acyclic="files"),
    rule("p", acyclic="siblings"),
]


@pytest.mark.parametrize("stated", RULES, ids=["deny", "layers", "files", "siblings"])
@pytest.mark.parametrize("seed", range(4))
def test_each_finding_stands_at_the_added_import(judge_change, stated, seed):
    chance = random.Random(seed)
    imports = []
    refusals = 0
    for _ in range(40):
        importer, imported = chance.sample(NAMES, 2)
        before = modules(*NAMES, *imports)
        after = modules(*NAMES, *imports, f"{importer}>{imported}")
        if not found(stated, after):
            imports.append(f"{importer}>{imported}")
            continue
        refusals += 1
        report = judge_change(under(stated, before), under(stated, after))
        place = (f"{importer}.py", after[f"{importer}.py"].count("\n"))
        assert {(each.place.file, each.place.line) for each in report.findings} == {place}
    assert refusals
