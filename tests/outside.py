"""SARIF logs, reviewers' answers and a small repository, for the tests of findings from outside."""

import json

from support import graph

BASELINE = ".archline/baseline.json"


def result(line=1, uri="src/web/a.py", rule="F401", text="unused", **more):
    location = {"artifactLocation": {"uri": uri}}
    if line is not None:
        location["region"] = {"startLine": line}
    found = {"ruleId": rule, "level": "error", "message": {"text": text}}
    if uri is not None:
        found["locations"] = [{"physicalLocation": location}]
    return found | more


def sarif(*results, tool="ruff", driver=(), **run):
    whole = {"tool": {"driver": {"name": tool, **dict(driver)}}, "results": list(results), **run}
    return json.dumps({"version": "2.1.0", "runs": [whole]}, indent=1)


def given(repo, *results, **run):
    """The arguments that bring in a log with these results. It lies outside the repository."""
    file = repo.root.parent / f"{run.get('tool', 'ruff')}.sarif"
    file.write_text(sarif(*results, **run))
    return ["--with", str(file)]


def shop(repo, files=()):
    """web -> orders, held to the code, and committed with `files`."""
    nodes = [{"id": name, "refs": [f"src/{name}"]} for name in ("web", "orders")]
    rule = {"id": "R1", "source": "orders", "deny": ["web"], "reason": "Orders outlive the shop."}
    repo.commit(
        {
            "architecture.graph.json": graph(*nodes, "web>orders", archline={"reconcile": True}),
            "architecture.matrix.json": {"rules": [rule]},
            "src/web/__init__.py": "import orders\n",
            "src/orders/__init__.py": "x = 1\n",
            **dict(files),
        }
    )
    return repo


def records(repo):
    return json.loads(repo.read(BASELINE))["findings"]


def places(findings):
    return [(each["code"], each["file"], each["line"]) for each in findings]


def prepared(repo, *arguments):
    done = repo.archline("review", "--prepare", *arguments)
    assert done.returncode == 0, done.output
    return json.loads(done.stdout)


def answer_to(packet, verdict="pass", *findings, reviewer="a test"):
    """The first question gets the verdict and the findings, and the others pass."""
    answers = [{"question": each["id"], "verdict": "pass"} for each in packet["questions"]]
    answers[0] |= {"verdict": verdict, "findings": list(findings)}
    return {"packet": packet["id"], "reviewer": reviewer, "answers": answers}
