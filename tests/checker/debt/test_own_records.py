"""The hook reads only archline's own records, and must take the same ones for that as `check`."""

import json

import pytest

from archline.checker.debt.baseline import parse_baseline


@pytest.mark.parametrize(("code", "count"), [("ruff/F401", 0), ("/F401", 1)])
def test_a_record_is_another_tools_only_if_its_code_names_one(code, count):
    about = {"diagram": "", "file": "a.py", "repeat": "0", "text": "0"}
    row = {"id": "5d41402abc", "about": about, "code": code, "severity": "error", "status": "open"}
    data = json.dumps({"findings": [row], "format": 1}).encode()
    own = [record for record in parse_baseline(data).records if not record.tool]
    assert len(own) == count
    assert parse_baseline(data, only_own=True).records == own
