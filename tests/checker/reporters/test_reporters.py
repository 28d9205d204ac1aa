import hashlib
import json
import re

import jsonschema
import pytest

from archline.checker.reporters import FORMATS, render
from support import check_files, graph, judged

HOSTILE = [
    "\x1b[2J\x1b]0;title\x07",
    "\x9b31m\x7f",
    "x\n::error::forged",
    "x\r::stop-commands::t",
    "::add-mask::x",
    "##[error]x",
    "##vso[task.complete]",
    "##VSO[task.complete]",
    "a\u202eb\u2028c",
    "| [x](http://example.com) <img src=x> `c` **b** @team",
]


def shown(report, format):
    return re.sub(r"\x1b\[[0-9;]+m", "", render(report, format))


def denied(name, file="a.graph.json", reason=None):
    rule = {"id": name, "source": "*", "deny": ["b"], "reason": reason or name}
    diagram = graph({"id": name}, "b", edges=[{"from": name, "to": "b"}])
    return judged({file: diagram, "architecture.matrix.json": {"rules": [rule]}})


def test_text():
    assert shown(denied("web", reason="Keep out."), "text") == (
        "a.graph.json:7: error UML023_DISALLOWED_EDGE: web may not depend on b (rule web)\n"
        '    7 |     {"from":"web","to":"b"}\n'
        "   Keep out.\n"
        "   help: remove the edge, or change web at architecture.matrix.json:3\n\n"
        "Checked 1 diagram: 1 error.\n"
    )


def test_concise():
    assert shown(judged({"a.graph.json": graph("n")}), "concise") == (
        "a.graph.json:3: warning UML020_ISOLATED_NODE: n has no edge\n"
    )


def test_json():
    data = graph("a>b")
    report = check_files({"a.graph.json": data})
    assert (report["schema"], report["ok"], report["verdict"]) == (
        "archline/report/1",
        True,
        "pass",
    )
    digest = hashlib.sha256(data).hexdigest()
    assert report["hashes"] == {"diagrams": [{"name": "a.graph.json", "hash": digest}]}
    assert {key: n for key, n in report["summary"].items() if n} == {"nodes": 2, "edges": 1}
    assert "edgeVerdicts" not in report


@pytest.mark.parametrize("number", ["1e400", "-1e400", "9" * 5000], ids=len)
def test_json_stays_json_whatever_number_is_quoted(number):
    text = f'{{"regions":["r"],"nodes":[{{"id":"n","refs":[{number}],"x":{number},"y":0}}]}}'
    output = render(judged({"a.graph.json": text}), "json")
    report = json.loads(output, parse_constant=pytest.fail, parse_int=str)
    assert "REF_UNRESOLVED" in [finding["code"] for finding in report["findings"]]


@pytest.mark.parametrize("name", HOSTILE, ids=ascii)
@pytest.mark.parametrize("format", FORMATS)
def test_users_text_stays_text(format, name):
    output = shown(denied(name, f"{name.replace('/', '')}.graph.json"), format)
    assert not re.search("[\0-\t\v-\x1f\x7f-\x9f\u202e\u2028]", output)
    assert not re.search(r"##(vso)?\[", output, re.IGNORECASE)
    assert output.count("\n") == shown(denied("plain"), format).count("\n")
    commands = [line for line in output.split("\n") if line.lstrip().startswith("::")]
    assert len(commands) == (format == "github")


@pytest.mark.parametrize("name", HOSTILE, ids=ascii)
def test_json_keeps_ids_exactly(name):
    (finding,) = json.loads(render(denied(name), "json"))["findings"]
    assert finding["evidence"]["edge"]["from"] == name


def test_markdown_keeps_its_table_and_makes_no_markup():
    row = render(denied(HOSTILE[-1]), "markdown").splitlines()[-1]
    assert row.startswith("| a.graph.json:7 |")  # a place can still be searched for
    active = re.sub(r"\\.|<br>|`UML\w+`|@&#8288;|json:\d+ ", "", row)
    assert active.count("|") == 5
    assert not set(active) & set("[]<>`*@:")


def test_github_escapes_properties_and_messages():
    report = judged({"a,b:c%.graph.json": graph("50%0A\r\n")})
    assert render(report, "github").splitlines()[0] == (
        "::warning file=a%2Cb%3Ac%25.graph.json,line=3,title=UML020_ISOLATED_NODE"
        "::50%250A%0D%0A has no edge%0Ahelp: draw its edges, or remove it"
    )


def having(**properties):
    return {"type": "object", "required": list(properties), "properties": properties}


def each(item, least=0):
    return {"type": "array", "items": item, "minItems": least}


TEXT = {"type": "string", "minLength": 1}
LOCATION = having(
    artifactLocation=having(uri={"type": "string", "pattern": r"^[A-Za-z0-9_.~/%-]+$"}),
    region=having(startLine={"type": "integer", "minimum": 1}),
)
RESULT = having(
    ruleId=TEXT,
    level={"enum": ["none", "note", "warning", "error"]},
    message=having(text=TEXT),
    locations=each(having(physicalLocation=LOCATION), 1),
)
DRIVER = having(name=TEXT, rules=each(having(id=TEXT, shortDescription=having(text=TEXT))))
SARIF = having(
    version={"const": "2.1.0"},
    runs=each(having(tool=having(driver=DRIVER), results=each(RESULT)), 1),
)


@pytest.mark.parametrize(
    "files",
    [
        {},
        {"a.graph.json": graph("a>b")},
        {"é :.graph.json": graph("a>a", "n"), "b.graph.json": "{"},
    ],
)
def test_sarif_has_the_required_fields(files):
    report = judged(files)
    log = json.loads(render(report, "sarif"))
    jsonschema.validate(log, SARIF)
    (run,) = log["runs"]
    cited = [run["tool"]["driver"]["rules"][r["ruleIndex"]]["id"] for r in run["results"]]
    assert cited == [r["ruleId"] for r in run["results"]] == [f.code.name for f in report.findings]


def test_text_shows_fifty_findings_and_never_hides_an_error_behind_warnings():
    report = judged({"a.graph.json": graph(*(f"n{n}" for n in range(60)), "z>z")})
    text = shown(report, "text")
    assert text.count("help:") == 50
    assert "error UML022_CYCLE" in text and "11 more not shown" in text
    assert re.search(r" 60 UML020_ISOLATED_NODE\n +1 UML022_CYCLE\n", text)
    assert shown(report, "concise").count("\n") == 61
