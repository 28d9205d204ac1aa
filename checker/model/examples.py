"""Small projects that the examples of several codes are made from."""

TWO_NODES = """\
# shop.graph.json
{"nodes":[{"id":"web"},{"id":"orders"}],"edges":[{"from":"web","to":"orders"}]}
"""


def edge_example(source: str, target: str, matrix: str) -> str:
    """A diagram with an edge from web to orders and one more edge, under a matrix."""
    return f"""\
# shop.graph.json
{{"nodes":[{{"id":"web"}},{{"id":"orders"}},{{"id":"stock"}}],
 "edges":[{{"from":"web","to":"orders"}},{{"from":"{source}","to":"{target}"}}]}}
# shop.matrix.json
{matrix}
"""


def limit_example(from_web: str, kind: str, key: str) -> str:
    """A call from orders to db, and an edge of `kind` from web, under a limit of 1 for calls."""
    return f"""\
# shop.graph.json
{{"nodes":[{{"id":"web"}},{{"id":"orders"}},{{"id":"db"}}],"edges":[
 {{"from":"orders","to":"db","kind":"call"}},{{"from":"web","to":"{from_web}","kind":"{kind}"}}]}}
# shop.matrix.json
{{"limits":[{{"id":"L1","edgeKind":"call","{key}":1}}]}}
"""


def files_example(keys: str, files: str) -> str:
    """Some files, under one rule by path that has those keys."""
    return f'# architecture.matrix.json\n{{"rules":[{{"id":"R1",{keys}}}]}}\n{files}'


def import_example(
    web: str = "import stock\n", stock: str = "", more_files: str = "", stock_fields: str = ""
) -> str:
    """Two packages with that code, held to a diagram on which web depends on stock."""
    return f"""\
# shop.graph.json
{{"archline":{{"reconcile":true}},
 "nodes":[{{"id":"web","refs":["web"]}},{{"id":"stock","refs":["stock"]{stock_fields}}}],
 "edges":[{{"from":"web","to":"stock"}}]}}
# web/__init__.py
{web}# stock/__init__.py
{stock}{more_files}"""
