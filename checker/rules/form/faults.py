"""Files that are not in canonical form, or cannot be used at all."""

from __future__ import annotations

from typing import TYPE_CHECKING

from archline.canonical.base.errors import LimitExceeded
from archline.canonical.base.wording import field_name, quote, shell_word
from archline.checker.model.faults import Fault, IgnoredLine, NoStructure, NotCanonical, Unreadable
from archline.checker.model.findings import Code, Finding
from archline.checker.model.place import Place

if TYPE_CHECKING:
    from archline.checker.matrix.reader import InvalidMatrix

_EDGE = """\
# shop.graph.json
{"nodes":[{"id":"web"},{"id":"orders"}],"edges":[{"from":"web","to":"orders"}]}
"""

NOT_CANONICAL = Code(
    "NOT_CANONICAL",
    "error",
    meaning="A graph file is not byte for byte what `archline fmt` writes.",
    why="With one record a line, grep finds a node and a change to it is a one-line diff. "
    "A file saved in another layout changes every line and hides the real edit.",
    fix="Run `archline fmt`, or give the hook `args: [--fix]`. Only the form changes.",
    bad=_EDGE,
    good="""\
# shop.graph.json
{
  "nodes": [
    {"id":"web"},
    {"id":"orders"}
  ],
  "edges": [
    {"from":"web","to":"orders"}
  ]
}
""",
)
GRAPH_INVALID = Code(
    "GRAPH_INVALID",
    "error",
    meaning="A diagram cannot be read: bad syntax or encoding, a repeated key or id, a comment, "
    "a conflict marker, an unknown setting, a loop of parents, an edge with no ends, a block "
    "that is never closed, or an include that cannot be followed.",
    why="Any guess at what was meant could lose data, and an unread file is an unchecked one.",
    fix="Correct the line that the finding names. archline leaves such a file as it is.",
    bad='# shop.graph.json\n{"nodes":[{"id":"web","team":"north","team":"south"}]}\n',
    good='# shop.graph.json\n{"nodes":[{"id":"web","team":"south"}]}\n',
)
LIMIT_EXCEEDED = Code(
    "LIMIT_EXCEEDED",
    "error",
    meaning="An input is past a limit: a file of 256 MiB, JSON nested 200 deep, a diagram line "
    "of 1 MiB, includes 16 deep, or a kind's pattern that runs for 5 seconds.",
    why="Within the limits, time and memory grow in step with the input, so no file can stall "
    "a commit.",
    fix="Split the file, flatten the data, or simplify the pattern.",
    bad='# shop.graph.json\n{"nodes":[],"deep":' + "[" * 200 + "]" * 200 + "}\n",
    good='# shop.graph.json\n{"nodes":[],"deep":[[]]}\n',
)
MATRIX_INVALID = Code(
    "MATRIX_INVALID",
    "error",
    meaning="A dependency matrix has a fault, or a matrix that is named is missing.",
    why="A misspelt key would switch a rule off in silence, so a faulty matrix applies no rule "
    "and fails the check.",
    fix="Correct the field that the finding names.",
    bad=_EDGE + '# shop.matrix.json\n{"rules":[{"id":"R1","source":"web","alow":["orders"]}]}\n',
    good=_EDGE + '# shop.matrix.json\n{"rules":[{"id":"R1","source":"web","allow":["orders"]}]}\n',
)
IGNORED_LINE = Code(
    "STRUCTURE_IGNORED_LINE",
    "warning",
    meaning="A statement of a diagram was not understood, and it might hold a node or an edge.",
    why="What was not read was not checked, so a clean verdict would claim too much.",
    fix="Correct the statement, or write it in a plainer form.",
    bad="# shop.puml\ncomponent web\ncomponent orders\nweb -> -> orders\n",
    good="# shop.puml\ncomponent web\ncomponent orders\nweb --> orders\n",
)
NO_DIAGRAMS = Code(
    "UML031_NO_DIAGRAMS",
    "error",
    meaning="There was no diagram to check.",
    why="A check that looked at nothing must not pass: a wrong folder or too wide an exclude "
    "would go unnoticed.",
    fix="Check the paths given, `include` and `exclude` in the config, and .gitignore.",
    bad=_EDGE + '# archline.toml\nexclude = ["*.json"]\n',
    good=_EDGE + '# archline.toml\nexclude = ["vendor"]\n',
)


def finding_of(fault: Fault) -> Finding:
    place = fault.place
    if isinstance(fault, NotCanonical):
        help = f"run `archline fmt {shell_word(place.file)}`"
        cause = fault.cause
        finding = NOT_CANONICAL.at(place, f"not canonical: {cause}", {"cause": cause}, help)
    elif isinstance(fault, Unreadable):
        code = LIMIT_EXCEEDED if fault.is_past_limit else GRAPH_INVALID
        help = "correct it by hand; archline has not touched the file"
        finding = code.at(place, fault.cause, {}, help)
    elif isinstance(fault, IgnoredLine):
        message = f"not understood: {quote(fault.text.strip())}"
        help = "any node or edge in it went unchecked: write it in a plainer form"
        finding = IGNORED_LINE.at(place, message, {"text": " ".join(fault.text.split())}, help)
    elif isinstance(fault, NoStructure):
        from archline.checker.rules.drawing.nodes import no_structure

        finding = no_structure(place, fault.notation, fault.family)
    else:
        message = '"links" holds edges, but only "edges" is read when there are both'
        finding = IGNORED_LINE.at(place, message, {"text": ""}, 'move them to "edges"')
    return finding._replace(diagram=fault.diagram)


def invalid_matrix(path: str, invalid: InvalidMatrix) -> list[Finding]:
    return [
        (LIMIT_EXCEEDED if isinstance(fault, LimitExceeded) else MATRIX_INVALID).at(
            Place(path, fault.line, fault.column),
            fault.cause,
            {"field": field_name(fault.path)} if fault.path else {},
            "no rule of this matrix applies until it is corrected",
        )
        for fault in invalid.faults
    ]


def missing_matrix(place: Place, path: str, named_by: str, left_out: bool) -> Finding:
    help = "create it, or correct the path"
    if left_out:
        help = f"it is on disk, but git does not have it: run `git add {shell_word(path)}`"
    message = f"the matrix {path}, which {named_by} names, is missing"
    return MATRIX_INVALID.at(place, message, {"matrix": path}, help)


def no_diagrams(place: Place) -> Finding:
    help = (
        "check the paths, .gitignore and the config; a Markdown fence needs an `archline:` comment"
    )
    return NO_DIAGRAMS.at(place, "found no diagram to check", {}, help)
