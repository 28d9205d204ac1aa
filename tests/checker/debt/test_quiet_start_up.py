"""With nothing gone and nothing new, the hook loads none of what follows moves."""

import sys

from debts import SHOP, SHOP_GRAPH, STOCK_IMPORT, put_on_record, shop_graph

_PROGRAM = """\
import sys
from archline.cli import main
try:
    main()
finally:
    print(*sys.modules)
"""
DENIED = "checker.debt.moves checker.debt.sight hooks.git.deletions hooks.trees.history".split()


def test_an_edited_source_file_beside_a_baseline(repo):
    put_on_record(
        repo, SHOP | {"src/web/old.py": STOCK_IMPORT, SHOP_GRAPH: shop_graph("a>b", "b>a")}
    )
    repo.stage({"src/stock/__init__.py": "x = 2\n"})
    done = repo.run(sys.executable, "-P", "-c", _PROGRAM, "hook")
    assert done.returncode == 0, done.output
    loaded = set(done.stdout.split())
    assert "archline.checker.debt.comparison" in loaded
    assert loaded.isdisjoint(f"archline.{name}" for name in DENIED)
