"""A finding that is gone only because a source file cannot be read has not been paid."""

import pytest

from support import check_files, findings

SHOP = "src/shop/__init__.py"
RACE = "src/race/__init__.py"
SACKS = "src/sacks/__init__.py"
WHEEL = "src/wheel/__init__.py"


def paid_codes(files):
    stale = findings(check_files(files), "BASELINE_STALE")
    return [finding["evidence"]["code"] for finding in stale]


@pytest.mark.parametrize(
    ("code", "source", "mended"),
    [
        ("SRC_CYCLE", SHOP, ""),
        ("SRC_DISALLOWED_IMPORT", SHOP, ""),
        ("SRC_DISALLOWED_IMPORT", WHEEL, ""),  # mid-chain
        ("SRC_LAYER_VIOLATION", SACKS, ""),
        ("SRC_LAYER_VIOLATION", RACE, ""),  # by architectureRules
        ("SRC_PRIVATE_IMPORT", SHOP, ""),
        ("SRC_UNBACKED_EDGE", WHEEL, "import sqlalchemy\n"),
        ("SRC_UNDRAWN_IMPORT", RACE, ""),
        ("SRC_UNREADABLE", "src/stones/dress.py", ""),
        ("SRC_UNRESOLVED", "src/sacks/seams.py", ""),
        ("SRC_UNRESOLVED", "src/yard/__init__.py", ""),  # by architectureRules
    ],
)
def test_an_unreadable_source_file_holds_its_records(mill, code, source, mended):
    assert code in paid_codes(mill | {source: mended})
    assert code not in paid_codes(mill | {source: b"\xff"})


def test_an_unreadable_file_that_no_node_owns_holds_its_folder_s_record(mill):
    assert "SRC_UNOWNED_FILE" not in paid_codes(mill | {"src/yard/__init__.py": b"\xff"})
