import json

import pytest
from outside import result, sarif

from archline.canonical.base.errors import ArchlineError
from archline.checker.outside.codes import code_of, tool_name
from archline.checker.outside.runs import Location
from archline.checker.outside.sarif import reader
from archline.checker.outside.sarif.reader import read_sarif

RULES = {"rules": [{"id": "A"}, {"id": "B", "defaultConfiguration": {"level": "error"}}]}
BARE = {"message": {"text": "m"}}


def run_of(*results, **run):
    [only] = read_sarif("a.sarif", sarif(*results, **run).encode())
    return only


def only(found, **run):
    [one] = run_of(found, **run).results
    return one


def refusal(data):
    with pytest.raises(ArchlineError) as raised:
        read_sarif("a.sarif", data.encode() if isinstance(data, str) else data)
    return str(raised.value)


@pytest.mark.parametrize(
    ("found", "rule", "severity"),
    [
        ({"ruleId": "A"}, "A", "warning"),
        ({"ruleId": "B"}, "B", "error"),
        ({"ruleIndex": 1}, "B", "error"),
        ({"rule": {"id": "B"}}, "B", "error"),
        ({"rule": {"index": 1}}, "B", "error"),
        ({"ruleId": "B/md5"}, "B/md5", "error"),
        ({"ruleId": "A", "ruleIndex": -1}, "A", "warning"),
        ({"ruleId": "B", "level": "note"}, "B", "warning"),
        ({"ruleId": "B", "kind": "review"}, "B", "warning"),
        ({"ruleId": "A", "level": "error"}, "A", "error"),
        ({"ruleId": None, "level": None}, "", "warning"),
    ],
)
def test_the_rule_and_its_level(found, rule, severity):
    read = only(BARE | found, driver=RULES)
    assert (read.rule, read.severity) == (rule, severity)


@pytest.mark.parametrize("component", [{"index": 0}, {"guid": "g"}])
def test_a_rule_of_an_extension(component):
    log = json.loads(sarif(BARE | {"rule": {"index": 1, "toolComponent": component}}))
    log["runs"][0]["tool"]["extensions"] = [{"name": "pack", "guid": "g", **RULES}]
    [run] = read_sarif("a.sarif", json.dumps(log).encode())
    assert (run.results[0].rule, run.results[0].severity) == ("B", "error")


def test_an_invocation_overrides_the_default_level():
    override = {"descriptor": {"index": 0}, "configuration": {"level": "error"}}
    raising = {"executionSuccessful": True, "ruleConfigurationOverrides": [override]}
    found = BARE | {"ruleId": "A"}
    assert only(found, driver=RULES, invocations=[raising]).severity == "error"
    assert only(found, driver=RULES, invocations=[raising, {}]).severity == "warning"
    found["provenance"] = {"invocationIndex": 1}
    assert only(found, driver=RULES, invocations=[{}, raising]).severity == "error"


@pytest.mark.parametrize(
    ("more", "counts"),
    [
        ({"suppressions": []}, True),
        ({"suppressions": None}, True),
        ({"suppressions": [{"kind": "inSource"}]}, False),
        ({"suppressions": [{"kind": "external", "status": "accepted"}]}, False),
        ({"suppressions": [{"status": "underReview"}]}, True),
        ({"suppressions": [{"status": "accepted"}, {"status": "rejected"}]}, True),
        ({"kind": "pass"}, False),
        ({"kind": "informational"}, False),
        ({"kind": "notApplicable"}, False),
        ({"kind": "open"}, True),
        ({"baselineState": "absent"}, False),
        ({"baselineState": "unchanged"}, True),
    ],
)
def test_what_is_no_fault_is_counted_apart(more, counts):
    run = run_of(result(**more))
    assert (len(run.results), run.suppressed) == ((1, 0) if counts else (0, 1))


@pytest.mark.parametrize(
    ("message", "text"),
    [
        ({"text": "a {0} {{b}}"}, "a {0} {{b}}"),
        ({"text": "a {0} {{b}} {5}", "arguments": ["{1}", "y"]}, "a {1} {b} {5}"),
        ({"id": "own", "arguments": ["x"]}, "own x"),
        ({"id": "shared"}, "shared"),
        ({"text": "from [here](1),\n  to there"}, "from here, to there"),
        ({"text": "half \ud800 a pair"}, "half ? a pair"),
        ({}, "described"),
    ],
)
def test_the_message(message, text):
    rule = {"id": "F401", "messageStrings": {"own": {"text": "own {0}"}}}
    rule["shortDescription"] = {"text": "described"}
    driver = {"rules": [rule], "globalMessageStrings": {"shared": {"text": "shared"}}}
    assert only(result(message=message), driver=driver).message == text


def at(file, **region):
    return BARE | {
        "locations": [{"physicalLocation": {"artifactLocation": file, "region": region}}]
    }


def test_base_ids_lead_on_to_one_another():
    bases = {"SRC": {"uri": "src/", "uriBaseId": "TOP"}, "TOP": {"uri": "file:///w/"}, "GONE": {}}

    def uri(**file):
        artifacts = [{"location": {"uri": "b.py", "uriBaseId": "SRC"}}]
        return only(at(file), originalUriBaseIds=bases, artifacts=artifacts).location.uri

    assert uri(uri="a.py", uriBaseId="SRC") == "file:///w/src/a.py"
    assert uri(index=0) == "file:///w/src/b.py"
    assert uri(uri="a.py", uriBaseId="%SRCROOT%") == uri(uri="a.py", uriBaseId="GONE") == "a.py"
    assert uri(uri="file:///x/a.py", uriBaseId="SRC") == "file:///x/a.py"


def test_a_loop_of_base_ids_is_refused():
    bases = {"A": {"uri": "a/", "uriBaseId": "A"}}
    log = sarif(at({"uri": "x", "uriBaseId": "A"}), originalUriBaseIds=bases)
    assert refusal(log) == 'a.sarif:1: the base id "A" leads round in a loop'


def test_results_with_little_or_no_location():
    assert only(at({"uri": "a"}, startLine=0)).location == Location("a")
    assert only(at({"uri": "a"}, charOffset=7)).location == Location("a", offset=7)
    assert only(BARE | {"analysisTarget": {"uri": "a"}}).location == Location("a")
    logical = only(BARE | {"locations": [{"logicalLocations": [{"fullyQualifiedName": "a.f"}]}]})
    assert (logical.location, logical.message) == (Location(), "a.f: m")


def test_a_fingerprint_has_each_version_and_a_placeholder_is_none():
    assert only(result(fingerprints={"h/v2": "a", "h/v10": "b"})).fingerprints == ("b", "a")
    assert only(result(partialFingerprints={"y": "b", "x": "a"})).fingerprints == ("a b",)
    assert only(result(fingerprints={"matchBasedId/v1": "requires login"})).fingerprints == ()


@pytest.mark.parametrize(
    ("run", "causes"),
    [
        ({"invocations": [{"executionSuccessful": True}]}, []),
        ({"invocations": [{"executionSuccessful": False}]}, ["it gives no cause"]),
        ({"invocations": [{"toolExecutionNotifications": [BARE]}]}, []),
        ({"invocations": [{"toolConfigurationNotifications": [BARE | {"level": "error"}]}]}, ["m"]),
        ({"results": None}, ["it gives no list of results, not even an empty one"]),
    ],
)
def test_a_run_that_failed(run, causes):
    assert [failure.message for failure in run_of(**run).failures] == causes


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_log_that_windows_saved(encoding):
    text = sarif(result(text="größe"))
    assert read_sarif("a", text.replace("\n", "\r\n").encode(encoding)) == [
        run_of(result(text="größe"))
    ]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (" \n", "a.sarif: it is empty"),
        ('{\n"version": nope', "a.sarif:2: not valid JSON"),
        (b"\0" * 100, "a.sarif:1: the file is binary"),
        ("[" * 200_000, "a.sarif: JSON is nested deeper"),
        ("[]", "a.sarif:1: not SARIF 2.1.0: it must be an object"),
        ('{"version": "1.0.0", "runs": []}', 'not SARIF 2.1.0: version must be "2.1.0"'),
        ('{"version": "2.1.0", "runs": null}', "not SARIF 2.1.0: runs is missing"),
        ('{"version": "2.1.0", "runs": []}', "it has no run"),
        ('{"version": "2.1.0", "runs": [{}]}', "runs[0].tool is missing"),
        (sarif(result(level="fatal")), "a.sarif:13: runs[0].results[0].level must be"),
        (sarif(result(line="3")), "region.startLine must be a whole number"),
        (sarif("x"), "runs[0].results[0] must be an object"),
        (sarif(externalPropertyFileReferences={"results": [{}]}), "kept in other files"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_log_is_refused(data, words):
    assert words in refusal(data)


def test_too_many_results_are_refused(monkeypatch):
    monkeypatch.setattr(reader, "MOST_RESULTS", 2)
    assert "it has 3 results, and the limit is 2" in refusal(sarif(*[result()] * 3))


def test_a_code_has_only_harmless_signs():
    assert [tool_name(name) for name in ("Semgrep OSS", "Review", "`")] == [
        "semgrep-oss",
        "review-tool",
        "tool",
    ]
    assert code_of("eslint", "@typescript-eslint/no-any").name == "eslint/@typescript-eslint/no-any"
    assert code_of("zizmor", "zizmor/unpinned").name == "zizmor/unpinned"
    assert code_of("x", "a`\x1b[31m\n##[b").name == "x/a-31m-b"
