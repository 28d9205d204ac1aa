"""Checking diagram text that another program sends. No file is read, so it needs no session."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from archline.canonical.base.encoding import decode
from archline.canonical.jsontext.exact import parse_commented_json
from archline.checker.engine.verify import judge_request
from archline.checker.reporters.json import as_data


class Verification(NamedTuple):
    report: dict[str, Any]  # the JSON report
    fails: bool


def verify(request: Mapping[str, Any]) -> dict[str, Any]:
    """The JSON report for one diagram's text, or for several levels.

    The request is `{"diagram": TEXT, "notation"?: …, "matrix"?: {…}}` or
    `{"diagrams": [{"name": …, "diagram": TEXT, "parent"?: NAME}], "matrix"?: {…}}`.
    A faulty diagram or matrix is a finding. A request of the wrong shape raises `InvalidInput`.
    """
    return as_data(judge_request(request), with_graph=True)


def verify_json(request: bytes) -> Verification:
    """The same, for a request that is still JSON text."""
    report = verify(parse_commented_json(decode(request)).value)
    return Verification(report, fails=report["verdict"] == "fail")
