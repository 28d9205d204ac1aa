"""What the parts of a SARIF log that archline reads must look like. The rest may be anything."""

from collections.abc import Iterator, Sequence
from typing import Any

from archline.canonical.base.errors import JsonPath
from archline.canonical.base.schema import (
    Choice,
    Flag,
    ListOf,
    Mismatch,
    NonEmptyString,
    Shape,
    String,
    Table,
)


class _Index(Shape):
    """A position in a list, or an offset. -1 stands for none."""

    expected = "a whole number, -1 or more"

    def accepts(self, value: Any) -> bool:
        return type(value) is int and value >= -1


class _ByName(Shape):
    """An object whose keys are free."""

    expected = "an object"

    def __init__(self, item: Shape) -> None:
        super().__init__()
        self._item = item

    def accepts(self, value: Any) -> bool:
        return isinstance(value, dict)

    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        for key, item in value.items():
            yield from self._item.mismatches(item, (*path, key))


def _object(required: Sequence[str] = (), **fields: Shape) -> Table:
    return Table(fields, required=required, keeps_other_keys=True)


_LEVEL = Choice(["error", "warning", "note", "none"])
_MESSAGE = _object(text=String(), markdown=String(), id=String(), arguments=ListOf(String()))
_FILE = _object(uri=String(), uriBaseId=String(), index=_Index())
_REGION = _object(startLine=_Index(), endLine=_Index(), startColumn=_Index(), charOffset=_Index())
_LOCATION = _object(
    physicalLocation=_object(artifactLocation=_FILE, region=_REGION),
    logicalLocations=ListOf(_object(name=String(), fullyQualifiedName=String())),
)
_RULE = _object(
    id=String(),
    guid=String(),
    helpUri=String(),
    shortDescription=_MESSAGE,
    defaultConfiguration=_object(level=_LEVEL),
    messageStrings=_ByName(_MESSAGE),
)
_COMPONENT = _object(
    ["name"],
    name=NonEmptyString(),
    guid=String(),
    rules=ListOf(_RULE),
    globalMessageStrings=_ByName(_MESSAGE),
)
_RULE_REFERENCE = _object(
    id=String(), index=_Index(), guid=String(), toolComponent=_object(index=_Index(), guid=String())
)
_RESULT = _object(
    ruleId=String(),
    ruleIndex=_Index(),
    rule=_RULE_REFERENCE,
    kind=Choice(["fail", "open", "review", "pass", "informational", "notApplicable"]),
    level=_LEVEL,
    message=_MESSAGE,
    locations=ListOf(_LOCATION),
    analysisTarget=_FILE,
    fingerprints=_ByName(String()),
    partialFingerprints=_ByName(String()),
    suppressions=ListOf(_object(status=Choice(["accepted", "underReview", "rejected"]))),
    baselineState=Choice(["new", "unchanged", "updated", "absent"]),
    provenance=_object(invocationIndex=_Index()),
    fixes=ListOf(_object(description=_MESSAGE)),
)
_NOTIFICATIONS = ListOf(_object(level=_LEVEL, message=_MESSAGE, locations=ListOf(_LOCATION)))
_INVOCATION = _object(
    executionSuccessful=Flag(),
    processStartFailureMessage=String(),
    workingDirectory=_FILE,
    toolExecutionNotifications=_NOTIFICATIONS,
    toolConfigurationNotifications=_NOTIFICATIONS,
    ruleConfigurationOverrides=ListOf(
        _object(descriptor=_RULE_REFERENCE, configuration=_object(level=_LEVEL))
    ),
)
_RUN = _object(
    ["tool"],
    tool=_object(["driver"], driver=_COMPONENT, extensions=ListOf(_COMPONENT)),
    results=ListOf(_RESULT),
    invocations=ListOf(_INVOCATION),
    artifacts=ListOf(_object(location=_FILE)),
    originalUriBaseIds=_ByName(_FILE),
    externalPropertyFileReferences=_object(),
)
# The version comes first, so that other JSON is told from a damaged log.
HEADER = _object(["version", "runs"], version=Choice(["2.1.0"]), runs=ListOf(_object()))
LOG = _object(runs=ListOf(_RUN))
