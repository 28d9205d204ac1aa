"""Small projects under limits of size and shape."""

from rules_by_path import MATRIX, modules

from support import check_files, graph

GRAPH = "architecture.graph.json"


def lines(count, name="a"):
    return "".join(f"{name}{number} = 1\n" for number in range(count))


def limit(source, name="S", **keys):
    return {"id": name, "source": source, **keys}


def node(name, **fields):
    return {"id": name, "refs": [name], **fields}


def shop(*rules, nodes=(), reconcile="rules"):
    """web imports orders, and orders stock. Other imports need not be drawn."""
    parts = [node("web"), node("orders"), node("stock"), *nodes, "web>orders", "orders>stock"]
    settings = {"archline": {"reconcile": reconcile}} if reconcile else {}
    files = modules("web/page>orders/cart", "orders/cart>stock/shelf")
    return files | {GRAPH: graph(*parts, **settings), MATRIX: {"rules": list(rules)}}


def said(files):
    """Each finding as `path: message`, less those about how the diagram is drawn."""
    found = check_files(files)["findings"]
    return [f"{each['file']}: {each['message']}" for each in found if "UML" not in each["code"]]
