"""The merge of a record that one side has paid, in whole or in part."""

import json

import pytest

from archline.canonical.base.errors import InvalidInput
from archline.checker.debt.merging import merge_baselines

A, B, C = (f"(package) {name}" for name in "abc")
PAID = None


def baseline(parts, **notes):
    rows = []
    if parts is not PAID:
        about = {"diagram": "a.graph.json", "file": "a.py"}
        rows.append({"id": "1", "code": "X", "about": about, "status": "open", **notes})
        rows[0]["parts"] = parts
    return json.dumps({"format": 1, "findings": rows}).encode()


def merged(base, ours, theirs):
    rows = json.loads(merge_baselines(base, ours, theirs))["findings"]
    assert json.loads(merge_baselines(base, theirs, ours))["findings"] == rows
    return rows


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "expected"),
    [
        ([A], [A, B], PAID, [[B]]),
        (["x.py"], ["x.py", "y.py"], PAID, [["y.py"]]),
        ([A, B], [A], PAID, []),
        ([A, B], [A], [A, B, C], [[A, C]]),
        ([A, B], [A], [B], []),
        (["(repeat) 2"], ["(repeat) 2"], [], [[]]),
        (["x.py"], ["y.py"], ["y.py"], [["y.py"]]),
        (["x.py", "z.py"], ["y.py", "z.py"], ["x.py"], [["y.py"]]),
        # The base is the first release's, and the sides have written its parts down.
        ([], [A, B], [A], [[A]]),
        ([], [A, B], [], [[A, B]]),
        ([], [A, B], PAID, []),
        ([], [A], [B], [[A, B]]),
    ],
)
def test_what_is_paid_goes_and_what_is_new_stays(base, ours, theirs, expected):
    rows = merged(baseline(base), baseline(ours), baseline(theirs))
    assert [row.get("parts", []) for row in rows] == expected


@pytest.mark.parametrize("base", [[], [A]])
def test_new_parts_keep_their_decision(base):
    decided = baseline([*base, B], status="wontfix", reason="Agreed")
    [row] = merged(baseline(base), decided, baseline(PAID))
    assert (row["parts"], row["status"], row["reason"]) == ([B], "wontfix", "Agreed")


def test_lists_that_overlap_conflict_if_the_base_names_none():
    with pytest.raises(InvalidInput, match="both sides changed the parts of the record 1"):
        merge_baselines(baseline([]), baseline([A, B]), baseline([A, C]))


@pytest.mark.parametrize("paid", [PAID, ["z.py"]])
def test_a_part_that_one_side_may_have_renamed_and_the_other_has_paid_conflicts(paid):
    base = baseline(["x.py", "z.py"])
    renamed = baseline(["y.py", "z.py"])
    for sides in ((renamed, baseline(paid)), (baseline(paid), renamed)):
        with pytest.raises(InvalidInput, match="both sides changed the parts of the record 1"):
            merge_baselines(base, *sides)
