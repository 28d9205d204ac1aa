"""A command in a finding's help works when it is pasted in the subfolder where the check ran."""

import re

import pytest

from support import ON_PATH, findings, graph

GRAPH = "docs/our shop.graph.json"
SUBFOLDER = "src/web"
WEB = {"id": "web", "refs": ["src/web"]}
STOCK = {"id": "stock", "refs": ["src/stock"]}


def diagram(*parts, **header):
    return graph(WEB, STOCK, "web>stock", *parts, **header)


@pytest.fixture
def shop(repo):
    repo.commit({GRAPH: diagram(), "src/web/a.py": "import stock\n", "src/stock/__init__.py": ""})
    return repo


def not_canonical(shop):
    shop.stage({GRAPH: diagram() + b"\n"})


def ref_to_an_untracked_folder(shop):
    shop.write({"src/new mail/a.py": ""})
    shop.stage({GRAPH: diagram({"id": "mail", "refs": ["src/new mail"]}, "web>mail")})


def ref_to_a_moved_folder(shop):
    shop.git("mv", "src/stock", "src/inventory")


def untracked_matrix(shop):
    shop.write({"docs/our rules.json": {}})
    shop.stage({GRAPH: diagram(archline={"matrix": "our rules.json"})})


def undrawn_import(shop):
    shop.stage({GRAPH: graph(WEB, STOCK, archline={"reconcile": True})})


def paid_record(shop):
    shop.write({GRAPH: diagram("lone")})
    shop.archline("baseline")
    shop.git("add", ".")
    shop.commit()
    shop.stage({GRAPH: diagram()})


def stale_save(shop):
    shop.commit({GRAPH: diagram("web>mail")}, "Add mail", "--author=A <a@b.example>")
    shop.stage({GRAPH: diagram(title="Shop")})


def staged_findings(shop, code):
    return findings(shop.report("check", "--staged", cwd=SUBFOLDER), code)


def paste(shop, finding, words):
    """Run the one command of the finding's help that holds `words`."""
    commands = re.findall(r"`([^`]+)`", finding["help"])
    [command] = [command for command in commands if words in command]
    done = shop.run("sh", "-c", command, cwd=SUBFOLDER, env=ON_PATH)
    assert done.returncode == 0, f"$ {command}\n{done.output}"


@pytest.mark.parametrize(
    ("cause", "code", "words"),
    [
        (not_canonical, "NOT_CANONICAL", "archline fmt"),
        (ref_to_an_untracked_folder, "REF_UNRESOLVED", "git add"),
        (ref_to_a_moved_folder, "REF_UNRESOLVED", "archline sync"),
        (untracked_matrix, "MATRIX_INVALID", "git add"),
        (undrawn_import, "SRC_UNDRAWN_IMPORT", "archline sync"),
        (paid_record, "BASELINE_STALE", "archline baseline --prune"),
        (stale_save, "STALE_REV", "archline recover"),
    ],
)
def test_the_command_mends_the_finding(shop, cause, code, words):
    cause(shop)
    [finding] = staged_findings(shop, code)
    paste(shop, finding, words)
    shop.git("add", "--update")
    assert staged_findings(shop, code) == []


def test_the_second_command_of_a_help_works_too(shop):
    stale_save(shop)
    [finding] = staged_findings(shop, "STALE_REV")
    paste(shop, finding, "archline accept")
    assert staged_findings(shop, "STALE_REV") == []


def test_a_command_in_what_the_gate_added_works_too(shop):
    not_canonical(shop)
    [finding] = shop.report("check", "--since", "HEAD", cwd=SUBFOLDER)["gate"]["added"]
    paste(shop, finding, "archline fmt")
    assert shop.read(GRAPH) == diagram()
