"""The codes that both a built-in rule and a constraint of the matrix give."""

from archline.checker.model.codes import Code
from archline.checker.model.examples import import_example

_WITH_PUBLIC = {
    "more_files": "# stock/tables.py\n",
    "stock_fields": ',"public":["stock/__init__.py"]',
}

DRAWN_CYCLE = Code(
    "UML022_CYCLE",
    "error",
    category="cycles",
    meaning="Some nodes depend on one another. There is one finding for each such tangle, which "
    "shows its shortest cycle. In an illustration, only inheritance and the arrows among "
    "components, packages and modules count.",
    why="Parts in a cycle cannot be built, tested, released or understood apart.",
    fix="Remove or reverse one edge, or move what both sides need into a third node. "
    'If a line is no dependency, mark it `"directed": false`.',
    bad="""\
# shop.graph.json
{"nodes":[{"id":"orders"},{"id":"stock"}],
 "edges":[{"from":"orders","to":"stock"},{"from":"stock","to":"orders"}]}
""",
    good="""\
# shop.graph.json
{"nodes":[{"id":"orders"},{"id":"stock"},{"id":"events"}],
 "edges":[{"from":"orders","to":"events"},{"from":"stock","to":"events"}]}
""",
)
IMPORT_CYCLE = Code(
    "SRC_CYCLE",
    "error",
    category="cycles",
    lies_in="code",
    meaning="Imports form a cycle between nodes that the diagram does not show, or one between "
    "files or folders that a rule's `acyclic` forbids.",
    why="None of the parts can be understood, tested or used without the others.",
    fix="Remove one of the imports, or move what both sides need into a third part.",
    bad=import_example(stock="import web\n"),
    good=import_example(),
)
PRIVATE_IMPORT = Code(
    "SRC_PRIVATE_IMPORT",
    "error",
    category="boundaries",
    lies_in="code",
    meaning="An import from outside a node reaches a file that its `public` globs do not match, "
    "or takes a name that a rule's `interface` does not expose.",
    why="What others import cannot be changed freely. `public` says what they may rely on.",
    fix="Import through a public file, or add this one to the node's `public`.",
    bad=import_example("import stock.tables\n", **_WITH_PUBLIC),
    good=import_example(**_WITH_PUBLIC),
)
