"""The matrix, applied to imports."""

import pytest

from support import check_files, codes, findings

DENY = {"id": "R1", "source": "web", "deny": ["db"], "reason": "Go through core."}


TYPED = "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import db\n"


@pytest.mark.parametrize("drawn", [False, True])
def test_a_forbidden_import_cites_the_rule(shop, drawn):
    report = check_files(shop("import db\n", "", *["web>db"] * drawn, matrix={"rules": [DENY]}))
    (finding,) = findings(report, "SRC_")
    assert (finding["code"], finding["reason"]) == ("SRC_DISALLOWED_IMPORT", "Go through core.")
    assert (finding["evidence"]["rule"], finding["evidence"]["drawn"]) == ("R1", drawn)


@pytest.mark.parametrize(
    ("rule", "config", "counts"),
    [
        ({}, "count", True),
        ({}, "ignore", False),
        ({"typeOnly": "ignore"}, "count", False),
        ({"typeOnly": "count"}, "ignore", True),
    ],
)
def test_type_only_imports(shop, rule, config, counts):
    files = shop(TYPED, matrix={"rules": [DENY | rule]}) | {
        "archline.toml": f'typeOnly = "{config}"'
    }
    assert codes(check_files(files)) == ["SRC_DISALLOWED_IMPORT"] * counts
