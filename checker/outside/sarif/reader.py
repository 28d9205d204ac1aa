"""From a SARIF log to the runs of its tools."""

import re
from collections.abc import Iterator

from archline.canonical.base.errors import ArchlineError, InvalidInput
from archline.checker.model.codes import Severity
from archline.checker.outside.codes import tool_name
from archline.checker.outside.json_input import JsonInput, one_line
from archline.checker.outside.runs import Failure, Result, ToolRun
from archline.checker.outside.sarif.locations import Locations, logical_name
from archline.checker.outside.sarif.rules import Json, Rule, Rules, message_of, text_of
from archline.checker.outside.sarif.shape import HEADER, LOG

MOST_RESULTS = 100_000
_LONGEST_MESSAGE = 1000
_VERSION = re.compile(r"/v\d+$")
_MOST_VERSIONS = 5
_NO_FAULT = ("pass", "informational", "notApplicable")
_NOTIFICATIONS = ("toolExecutionNotifications", "toolConfigurationNotifications")


def read_sarif(name: str, data: bytes) -> list[ToolRun]:
    """Raises `ArchlineError`, with the name, the line and the cause."""
    log = JsonInput(name, data)
    try:
        HEADER.require(log.value, "it")
    except InvalidInput as error:
        raise ArchlineError(f"{log.place_of(error.path)}: not SARIF 2.1.0: {error.cause}") from None
    try:
        _require_readable(log.value["runs"])
        LOG.require(log.value, "it")
        return list(map(_read_run, log.value["runs"]))
    except InvalidInput as error:
        raise ArchlineError(f"{log.place_of(error.path)}: {error.cause}") from None


def _require_readable(runs: list[Json]) -> None:
    if not runs:
        raise InvalidInput("it has no run, so no tool has looked at the code", path=("runs",))
    count = 0
    for position, run in enumerate(runs):
        if run.get("externalPropertyFileReferences"):
            cause = "parts of this run are kept in other files, which archline does not read"
            raise InvalidInput(cause, path=("runs", position, "externalPropertyFileReferences"))
        if isinstance(run.get("results"), list):
            count += len(run["results"])
    if count > MOST_RESULTS:
        cause = f"it has {count:,} results, and the limit is {MOST_RESULTS:,}; select fewer rules"
        raise InvalidInput(cause)


def _read_run(run: Json) -> ToolRun:
    rules = Rules(run)
    locations = Locations(run)
    given = run.get("results", [])
    results = [_read_result(each, rules, locations) for each in given if _is_a_fault(each)]
    folders = []
    for invocation in run.get("invocations", []):
        folders.append(locations.uri_of(invocation.get("workingDirectory", {})))
    return ToolRun(
        tool_name(run["tool"]["driver"]["name"]),
        results,
        failures=list(_failures(run, locations)),
        troubled=[locations.of(each).uri for each in _notifications(run, "warning")],
        suppressed=len(given) - len(results),
        folders=list(dict.fromkeys(filter(None, folders))),
    )


def _is_a_fault(result: Json) -> bool:
    """3.27.9, 3.27.23 and 3.27.24. A suppression that is rejected or under review excuses none."""
    if result.get("kind") in _NO_FAULT or result.get("baselineState") == "absent":
        return False
    statuses = {each.get("status", "accepted") for each in result.get("suppressions", [])}
    return statuses != {"accepted"}


def _read_result(result: Json, rules: Rules, locations: Locations) -> Result:
    rule = rules.of(result)
    severity: Severity = "warning"
    if rules.level_of(result, rule) == "error":
        severity = "error"
    location = locations.of(result)
    message = message_of(result, rule) or "the tool gives no message"
    if not location.uri and logical_name(result):
        message = f"{logical_name(result)}: {message}"
    return Result(
        rule.id,
        severity,
        one_line(message, _LONGEST_MESSAGE),
        location,
        _fingerprints(result),
        one_line(_advice(result, rule), _LONGEST_MESSAGE),
    )


def _fingerprints(result: Json) -> tuple[str, ...]:
    """3.27.16 and 3.27.17. A tool that changes its hash gives both `hash/v1` and `hash/v2`."""
    for key in ("fingerprints", "partialFingerprints"):
        by_name: dict[str, list[str]] = {}
        for name in sorted(result.get(key, {}), key=lambda each: (len(each), each), reverse=True):
            value = result[key][name]
            if value and " " not in value:  # Semgrep writes "requires login" for every result
                by_name.setdefault(_VERSION.sub("", name), []).append(value)
        if by_name:
            return tuple(_combinations(by_name))
    return ()


def _combinations(by_name: dict[str, list[str]]) -> Iterator[str]:
    """The newest version of every name together, then the one before, and so on."""
    versions = [by_name[name] for name in sorted(by_name)]
    for age in range(min(max(map(len, versions)), _MOST_VERSIONS)):
        yield " ".join(each[min(age, len(each) - 1)] for each in versions)


def _advice(result: Json, rule: Rule) -> str:
    parts = [text_of(fix.get("description", {})) for fix in result.get("fixes", [])[:1]]
    if rule.descriptor.get("helpUri"):
        parts.append(f"see {rule.descriptor['helpUri']}")
    return "; ".join(filter(None, parts))


def _notifications(run: Json, level: str) -> Iterator[Json]:
    for invocation in run.get("invocations", []):
        for key in _NOTIFICATIONS:
            for notification in invocation.get(key, []):
                if notification.get("level", "warning") == level:
                    yield notification


def _failures(run: Json, locations: Locations) -> Iterator[Failure]:
    """3.14.23, 3.20.14 and 3.20.21. Any notification of an error means that the run failed."""
    errors = list(_notifications(run, "error"))
    for error in errors:
        words = text_of(error.get("message", {})) or "it gives no cause"
        yield Failure(one_line(words, _LONGEST_MESSAGE), locations.of(error))
    if errors:
        return
    for invocation in run.get("invocations", []):
        if invocation.get("executionSuccessful") is False:
            words = invocation.get("processStartFailureMessage", "it gives no cause")
            yield Failure(one_line(words, _LONGEST_MESSAGE))
            return
    if "results" not in run:
        yield Failure("it gives no list of results, not even an empty one")
