"""The decision records behind a matrix's rules."""

import re
from collections.abc import Iterator

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.checker.files.tree import Tree
from archline.checker.matrix.reader import Matrix
from archline.checker.model.findings import Code, Finding

_EXAMPLE = """\
# shop.graph.json
{"nodes":[{"id":"web"},{"id":"stock"}]}
# shop.matrix.json
{"rules":[{"id":"R1","source":"web","deny":["stock"],"adr":"adr/0007.md"}]}
# adr/0007.md
Status: %s
"""

STALE = Code(
    "ADR_STALE",
    "warning",
    meaning="A rule cites a decision record that is missing, or whose status is superseded, "
    "deprecated or rejected.",
    why="The rule goes on blocking commits for a reason that the team has given up.",
    fix="Point `adr` at the decision that holds now, or remove the rule.",
    bad=_EXAMPLE % "superseded by 0012",
    good=_EXAMPLE % "accepted",
)

# `Status` as a heading, a field, a list item or a table row, in any of the usual markups.
_STATUS = re.compile(r"^[ \t#=*_|>:+-]*status[ \t*_#]*(?:[:|]|$)", re.IGNORECASE | re.MULTILINE)
_NEXT_SECTION = re.compile(r"\n[ \t]*(?:#|=+ \w)|\n\w[^\n]*\n[-=~]{3}")
# adr-tools has long written "Superceded".
_GIVEN_UP = re.compile(
    r"^[^\w\n]*(super[sc]eded|deprecated|rejected)\b", re.IGNORECASE | re.MULTILINE
)


def check(matrix: Matrix, tree: Tree) -> Iterator[Finding]:
    for position, rule in enumerate(matrix.rules):
        if rule.adr is None:
            continue
        path = next(filter(tree.has, matrix.places_of_adr(rule)), None)
        if fault := "is missing" if path is None else _fault(tree, path):
            yield STALE.at(
                matrix.place_of(("rules", position, "adr")),
                f"the decision behind rule {rule.id}, {rule.adr}, {fault}",
                {"rule": rule.id, "adr": rule.adr},
                "cite the decision that holds now, or remove the rule",
            )


def _fault(tree: Tree, path: str) -> str | None:
    try:
        text = decode(tree.read(path)).replace("\r\n", "\n")
    except (OSError, InvalidInput) as error:
        return f"cannot be read: {error}"
    heading = _STATUS.search(text)
    if heading is None:
        return None
    rest = text[heading.end() : heading.end() + 2000]
    value = rest.partition("\n")[0]
    if not re.search(r"\w", value):  # a section, where a later line may overrule the first
        value = _NEXT_SECTION.split(rest, maxsplit=1)[0]
    given_up = _GIVEN_UP.search(re.sub(r"~~[^~\n]*~~", "", value))
    return given_up and f"is {given_up[1].lower().replace('superc', 'supers')}"
