"""Checking diagram text that another program sends. No file is read, so it needs no session."""

from typing import Any, NamedTuple

from archline.canonical.base.encoding import decode
from archline.canonical.jsontext.exact import parse_commented_json
from archline.checker.engine.verify import verify


class Verification(NamedTuple):
    report: dict[str, Any]  # the JSON report
    fails: bool


def verify_json(request: bytes) -> Verification:
    """Raises `InvalidInput` for a request that cannot be used."""
    report = verify(parse_commented_json(decode(request)).value)
    return Verification(report, fails=report["verdict"] == "fail")
