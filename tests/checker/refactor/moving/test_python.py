"""What `move` does to Python. Each program is run before and after, and must print the same."""

import subprocess
import sys

import pytest
from moving import moved, moved_bytes

from archline.checker.refactor.moving.move import CannotMove

SHOP = {
    "src/stock/__init__.py": "x = 1\n",
    "src/stock/count.py": "N = 2\n",
    "src/stock/unit.py": "U = 3\n",
    "src/orders/__init__.py": "",
}
MAIN = "src/orders/main.py"
COUNT = ("src/stock/count.py", "src/orders/tally.py")


def output_of(files, folder):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8", newline="")
    command = [sys.executable, "-BS", "-m", "orders.main"]
    done = subprocess.run(command, cwd=folder / "src", capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def rewritten(tmp_path):
    def run(main, move=COUNT, more=None):
        files = SHOP | {MAIN: main} | (more or {})
        source, destination = move
        written = moved(files, source, destination)
        after = {}
        for path, text in files.items():
            if path == source or path.startswith(f"{source}/"):
                path = destination + path.removeprefix(source)
            after[path] = text
        after |= written
        assert output_of(after, tmp_path / "after") == output_of(files, tmp_path / "before")
        return after

    return run


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("from stock.count import N\nprint(N)", "from orders.tally import N\nprint(N)"),
        ("from stock.count import *\nprint(N)", "from orders.tally import *\nprint(N)"),
        ("import stock.count as c\nprint(c.N)", "import orders.tally as c\nprint(c.N)"),
        ("import stock.count\nprint(stock.count.N)", "import orders.tally\nprint(orders.tally.N)"),
        (
            "from stock import count\nprint(count.N)",
            "from orders import tally as count\nprint(count.N)",
        ),
        ("from stock import count as c", "from orders import tally as c"),
        (
            "from stock import count, unit  # both\n",
            "from stock import unit  # both\nfrom orders import tally as count\n",
        ),
        (
            "from stock import unit, count  # noqa: F401\n",
            "from stock import unit  # noqa: F401\n"
            "from orders import tally as count  # noqa: F401\n",
        ),
        (
            "from stock import (\n    count,\n    unit,\n)\n",
            "from stock import (\n    unit,\n)\nfrom orders import tally as count\n",
        ),
        (
            "from stock import (\n    unit,\n    count\n)\n",
            "from stock import (\n    unit,\n)\nfrom orders import tally as count\n",
        ),
        (
            "from stock import unit, \\\n    count\nprint(count.N)",
            "from stock import unit\nfrom orders import tally as count\nprint(count.N)",
        ),
        (
            "if True: from stock import count, x; print(count.N)",
            "if True: from stock import x; from orders import tally as count; print(count.N)",
        ),
        (
            "def f():\r\n\tfrom stock import x, count\r\n",
            "def f():\r\n\tfrom stock import x\r\n\tfrom orders import tally as count\r\n",
        ),
        (
            "import stock.count\nprint(stock.x, stock.count.N)",
            "import orders.tally\nimport stock\nprint(stock.x, orders.tally.N)",
        ),
        (
            "import stock.count, stock.unit\nprint(stock.x, stock.unit.U)",
            "import orders.tally, stock.unit\nprint(stock.x, stock.unit.U)",
        ),
        (
            "import stock.count\ndef f(orders): return stock.count.N + orders\nprint(f(1))",
            "import orders.tally as orders_tally\n"
            "def f(orders): return orders_tally.N + orders\nprint(f(1))",
        ),
        (
            "import stock.count\nprint([stock.count('a') for stock in ['aa']], 'stock.count')",
            "import orders.tally\nprint([stock.count('a') for stock in ['aa']], 'stock.count')",
        ),
        (
            "import stock.count\ndef f(stock=stock.count.N): return stock\nprint(f())",
            "import orders.tally\ndef f(stock=orders.tally.N): return stock\nprint(f())",
        ),
        (
            "import stock.count\nprint('窯🔥' and f'{stock.count.N}')  # stock.count",
            "import orders.tally\nprint('窯🔥' and f'{orders.tally.N}')  # stock.count",
        ),
        (
            "import stock.count\nstock.count.N = 5",
            "import orders.tally\norders.tally.N = 5",
        ),
        (
            "import importlib\nprint(importlib.import_module('stock.count').N)",
            "import importlib\nprint(importlib.import_module('orders.tally').N)",
        ),
    ],
)
def test_an_importer_follows_a_module(rewritten, before, after):
    assert rewritten(before)[MAIN] == after


@pytest.mark.parametrize(
    ("destination", "before", "after"),
    [
        ("src/orders/tally.py", "from . import x", "from stock import x"),
        ("src/orders/tally.py", "from .unit import U", "from stock.unit import U"),
        ("src/orders/tally.py", "from orders import __doc__", "from orders import __doc__"),
        ("src/stock/deep/count.py", "from .unit import U", "from ..unit import U"),
        ("src/stock/deep/count.py", "from .import unit", "from .. import unit"),
        ("src/stock/count/__init__.py", "from .unit import U", "from ..unit import U"),
        ("src/stock/tally.py", "from .unit import U", "from .unit import U"),
    ],
)
def test_the_imports_of_the_moved_file_follow(rewritten, destination, before, after):
    source = "src/stock/count.py"
    files = rewritten("from stock import count", (source, destination), {source: before})
    assert files[destination] == after


def test_a_relative_importer_stays_relative_and_a_new_package_gets_its_file(rewritten):
    more = {"src/stock/unit.py": "from . import count, x\nfrom .count import N\n"}
    files = rewritten("import stock.unit", ("src/stock/count.py", "src/stock/a/b.py"), more)
    expected = "from . import x\nfrom .a import b as count\nfrom .a.b import N\n"
    assert (files["src/stock/unit.py"], files["src/stock/a/__init__.py"]) == (expected, "")


@pytest.mark.parametrize(
    ("destination", "before", "after"),
    [
        ("src/depot", "import stock\nprint(stock.x)", "import depot\nprint(depot.x)"),
        (
            "src/depot",
            "import stock.unit\nprint(stock.x, stock.unit.U)",
            "import depot.unit\nprint(depot.x, depot.unit.U)",
        ),
        ("src/depot", "from stock import count, x", "from depot import count, x"),
        ("src/depot", "import stock\ndepot = stock.x", "import depot as stock\ndepot = stock.x"),
        (
            "src/depot",
            "try:\n    import stock\nexcept OSError:\n    stock = None\nprint(stock.x)",
            "try:\n    import depot as stock\nexcept OSError:\n    stock = None\nprint(stock.x)",
        ),
        (
            "src/depot",
            "import stock\n__all__ = ['stock']",
            "import depot as stock\n__all__ = ['stock']",
        ),
        (
            "src/orders/stock",
            "import stock\nprint(stock.x)",
            "import orders.stock\nprint(orders.stock.x)",
        ),
    ],
)
def test_an_importer_follows_a_package(rewritten, destination, before, after):
    assert rewritten(before, ("src/stock", destination))[MAIN] == after


def test_a_name_that_another_file_takes_stays(rewritten):
    more = {"src/orders/hub.py": "import stock\n"}
    files = rewritten("from .hub import stock\nprint(stock.x)", ("src/stock", "src/depot"), more)
    assert files["src/orders/hub.py"] == "import depot as stock\n"


def test_a_module_may_leave_every_package(rewritten):
    files = rewritten("from stock import (count,  # why\n)", ("src/stock/count.py", "src/count.py"))
    assert files[MAIN] == "import count  # why"


def test_a_function_with_the_name_of_its_module_is_still_taken_from_the_package(rewritten):
    more = {"src/stock/__init__.py": "from .count import count\n", COUNT[0]: "def count(): pass\n"}
    main = "from stock import count\nprint(count())"
    files = rewritten(main, more=more)
    assert files[MAIN] == main
    assert files["src/stock/__init__.py"] == "from orders.tally import count\n"


def test_a_module_that_its_package_offers_is_still_an_attribute(rewritten):
    main = "import stock\nprint(stock.count.N)"
    assert rewritten(main, more={"src/stock/__init__.py": "from . import count\n"})[MAIN] == main


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "import stock\nprint(stock.count.N, bool(stock.count))",
            "import stock\nimport orders.tally\nprint(orders.tally.N, bool(orders.tally))",
        ),
        (
            "import stock as orders\nprint(orders.count.N)",
            "import stock as orders\nimport orders.tally as orders_tally\nprint(orders_tally.N)",
        ),
    ],
)
def test_a_module_that_was_reached_through_its_package_gets_an_import(rewritten, before, after):
    more = {"src/stock/__init__.py": "from .count import N\n"}
    assert rewritten(before, more=more)[MAIN] == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("from .util import U", "from .helpers import U"),
        ("from . import util", "from . import helpers as util"),
        ("from app import util", "from app import helpers as util"),
        ("import util", "import helpers"),
    ],
)
def test_a_folder_with_no_marker_is_a_package_if_imports_say_so(before, after):
    files = {"app/view.py": before, "app/util.py": ""}
    assert moved(files, "app/util.py", "app/helpers.py") == {"app/view.py": after}


def test_a_name_that_another_file_reaches_as_an_attribute_stays(rewritten):
    more = {"src/orders/hub.py": "import stock\n"}
    files = rewritten("from . import hub\nprint(hub.stock.x)", ("src/stock", "src/depot"), more)
    assert files["src/orders/hub.py"] == "import depot as stock\n"


def test_an_import_in_a_function_hides_no_name_that_the_function_uses(rewritten):
    main = "import orders\ndef f():\n    print(orders.__name__)\n    import stock.count\nf()"
    assert "    import orders.tally as orders_tally\n" in rewritten(main)[MAIN]


def test_a_module_that_imports_itself_moves_with_its_package(rewritten):
    more = {"src/stock/count.py": "from stock import count\n"}
    files = rewritten("import stock.count", ("src/stock", "src/depot"), more)
    assert files["src/depot/count.py"] == "from depot import count\n"


def test_a_new_line_ends_as_its_neighbour_does():
    main = "# one\r\nfrom stock import x, count\n"
    after = "# one\r\nfrom stock import x\nfrom orders import tally as count\n"
    assert moved(SHOP | {MAIN: main}, *COUNT) == {MAIN: after}


def test_a_stub_moves_with_its_module():
    files = SHOP | {"src/stock/count.pyi": "from .unit import U\n"}
    assert moved(files, *COUNT) == {"src/orders/tally.pyi": "from stock.unit import U\n"}


def test_a_legacy_encoding_is_kept():
    main = "# coding: latin-1\n# café\nimport stock.count\n"
    written = moved_bytes(SHOP | {MAIN: main.encode("latin-1")}, *COUNT)
    assert written[MAIN] == main.replace("stock.count", "orders.tally").encode("latin-1")


@pytest.mark.parametrize(
    ("more", "destination", "words"),
    [
        ({MAIN: "import stock.count\nstock = 1"}, COUNT[1], "main.py:1: stock also gets another"),
        ({MAIN: "import stock.count\nif x"}, COUNT[1], "main.py:2: it may have to change"),
        ({MAIN: "import stock.count\n'''"}, COUNT[1], "main.py:2: an import may have been missed"),
        ({MAIN: "__import__('stock.count')"}, COUNT[1], "main.py:1: its import of"),
        ({MAIN: "import stock.count"}, "src/orders/my-tally.py", "no name would lead"),
        ({}, "src/types.py", "the name of Python's own module types"),
        ({"src/orders/tally/a.py": ""}, COUNT[1], "would hide one another"),
        ({"src/orders/__init__.py": "def tally(): pass"}, COUNT[1], "has another tally"),
        (
            {"src/orders/__init__.py": "from .a import *", "src/orders/a.py": "tally = 1"},
            COUNT[1],
            "has another tally",
        ),
        ({MAIN: "from stock import *\ncount.N"}, COUNT[1], "main.py:2: it uses count without"),
        (
            {MAIN: "from .a import *\nstock.count.N", "src/orders/a.py": "import stock.count"},
            COUNT[1],
            "main.py:2: it uses count without",
        ),
        ({MAIN: "import redis"}, "src/redis.py", "main.py:1: its import of redis would lead"),
        (
            {"src/stock/__init__.py": "__all__ = ['count']"},
            COUNT[1],
            "uses count without importing",
        ),
        (
            {MAIN: "from stock import count", "src/orders/__init__.py": "tally = 1"},
            COUNT[1],
            "has another tally",
        ),
    ],
)
def test_what_cannot_be_kept_true_is_refused(more, destination, words):
    with pytest.raises(CannotMove, match=words):
        moved(SHOP | more, COUNT[0], destination)
