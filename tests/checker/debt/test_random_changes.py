"""Whatever a change does, the baseline, the gate and pruning agree on what is new."""

import random

import pytest

from archline.app.check import CheckRequest, check_working_tree
from archline.app.debt.baseline import update_baseline
from debts import BASELINE, MATRIX, SHOP_GRAPH, put_on_record
from support import graph

FOLDERS = ["a", "b", "c", "d", "loose", "spare"]
NODES = [{"id": name, "refs": [name]} for name in "abcd"]
NODES.append({"id": "outside", "packages": ["redis", "requests"]})
NAMES = ["a", "b", "c", "d", "redis", "requests.auth"]
RULES = [
    {"id": "R1", "source": "a", "deny": ["d"], "transitive": True},
    {"id": "R2", "source": "*", "deny": ["outside"]},
]


def source(chance):
    imports = [f"import {name}\n" for name in chance.sample(NAMES, chance.randint(0, 3))]
    return "".join(imports) + f"NUMBER = '{chance.getrandbits(400):x}'\n"


def edit(repo, chance, number):
    file = chance.choice(sorted(repo.root.glob("*/m*.py")))
    new_file = repo.root / chance.choice([file.parent.name, *FOLDERS]) / f"m_new{number}.py"
    match chance.choice(["rewrite", "pay", "add", "delete", "move"]):
        case "rewrite":
            file.write_text(source(chance))
        case "pay":
            file.write_text(file.read_text().splitlines(keepends=True)[-1])
        case "add":
            new_file.write_text(source(chance))
        case "delete":
            file.unlink()
        case "move":
            file.rename(new_file)


def new_findings(repo, since=None):
    report = check_working_tree(repo.session(), CheckRequest(since=since)).report
    shown = [finding for finding in report.shown if not finding.code.reports_paid_debt]
    return [(finding.code.name, finding.place) for finding in shown]


@pytest.mark.parametrize("seed", range(12))
def test_the_baseline_the_gate_and_pruning_agree(repo, seed):
    chance = random.Random(seed)
    edges = chance.sample(["a>b", "a>c", "b>c", "b>d", "c>d", "c>b"], 4)
    files = {SHOP_GRAPH: graph(*NODES, *edges, archline={"reconcile": True})}
    files[MATRIX] = {"rules": RULES}
    for folder in FOLDERS:
        files[f"{folder}/__init__.py"] = ""
        files |= {f"{folder}/m{number}.py": source(chance) for number in range(2)}
    put_on_record(repo, files)
    assert new_findings(repo) == []
    for number in range(3):
        edit(repo, chance, number)

    new = new_findings(repo)
    assert new_findings(repo, "HEAD") == new
    update_baseline(repo.session(), add=False)
    assert new_findings(repo) == new
    assert new_findings(repo, "HEAD") == new

    update_baseline(repo.session(), add=True)
    assert new_findings(repo) == []
    assert [code for code, _ in new_findings(repo, "HEAD")] == ["RULES_LOOSENED"][: len(new)]
    complete = repo.read(BASELINE)
    update_baseline(repo.session(), add=True)
    assert repo.read(BASELINE) == complete
