"""Records of the baseline whose debt is paid."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from archline.checker.debt import BASELINE_FILE
from archline.checker.model.findings import Code, Finding
from archline.checker.model.place import Place

if TYPE_CHECKING:
    from archline.checker.debt.comparison import Ledger

_EXAMPLE = """\
# shop.graph.json
{"nodes":[{"id":"web"},{"id":"orders"}],"edges":[{"from":"web","to":"orders"}]}
# .archline/baseline.json
{"format":1,"findings":[%s]}
"""
_RECORD = """
 {"id":"5d41402abc","code":"UML020_ISOLATED_NODE","status":"open","since":"2026-01-31",
  "about":{"diagram":"shop.graph.json","node":"fax"}}"""

STALE = Code(
    "BASELINE_STALE",
    "warning",
    meaning="The baseline has a record of a finding that is gone. This never fails a commit.",
    why="While the record stays, the same fault could come back without being noticed.",
    fix="Run `archline baseline --prune`, and commit the result.",
    bad=_EXAMPLE % _RECORD,
    good=_EXAMPLE % "",
)


def check(ledger: Ledger) -> Iterator[Finding]:
    for position in ledger.paid():
        record = ledger.baseline.records[position]
        about = ", ".join(f"{key} {value}" for key, value in record.identity.about if value)
        yield STALE.at(
            Place(BASELINE_FILE, ledger.baseline.line_of(position)),
            f"this {record.identity.code} is gone ({about})",
            {"id": record.id, "code": record.identity.code},
            "run `archline baseline --prune`",
        )
