"""The code around a change that a packet shows."""

import pytest
from outside import prepared, shop

from archline.checker.views.packet.definitions import Definitions

FILLER = "".join(f"def filler_{number}():\n    pass\n" for number in range(200))


@pytest.mark.parametrize(
    "text",
    [
        "async def pay(\n    order,\n):\n\n    send(order)",
        "pub(crate) fn pay(order: Order) {\n    send(order);\n}",
        "func (s *Shop) pay(order Order) error {\n\tif ok(order) {\n\t}\n}",
        "export const pay = async (order) => {\n  send(order);\n};",
        "public static Receipt pay(Order order)\n{\n    return send(order);\n}",
        "pay(order: Order): Receipt {\n  for (const a of order) {\n  }\n}",
        "static int pay(void) {\n  type the amount that is due\n}",
        "def self.pay(order)\n  send(order)\nend",
    ],
)
def test_a_definition_and_its_lines(text):
    lines = ["before()", *text.split("\n"), "", "after()"]
    definitions = Definitions(lines)
    assert definitions.all == [("pay", 2, len(lines) - 2)]
    assert [len(definitions.around(line)) for line in (1, 3, len(lines) - 1)] == [0, 1, 0]


def test_a_long_file_shows_the_whole_of_the_changed_function(repo):
    body = "def pay():\n" + "    step()\n" * 40
    shop(repo, {"src/web/a.py": FILLER + body}).write(
        {"src/web/a.py": FILLER + body + "    end()\n"}
    )
    lines = prepared(repo)["context"]["diff"][0]["lines"]
    assert (lines[:2], lines[-1]) == (["...", "  401  def pay():"], "  442 +    end()")


def test_what_the_change_uses_and_what_uses_it(repo):
    shop(
        repo,
        {
            "src/orders/__init__.py": "from .store import save\n",
            "src/orders/store.py": "def save(order):\n    commit()\ndef other():\n    pass\n",
            "src/web/pay.py": "import orders\ndef pay(order):\n    pass\n",
            "src/web/view.py": "from .pay import pay\ndef post():\n    # pay(it)\n    pay(1)\n",
            "src/web/far.py": "def save():\n    pass\n",
        },
    )
    repo.write({"src/web/pay.py": "import orders\ndef pay(order):\n    orders.save(order)\n"})
    context = prepared(repo)["context"]
    lines = ["    1  def save(order):", "    2      commit()"]
    assert context["definitions"] == [
        {"name": "save", "at": "src/orders/store.py:1", "lines": lines}
    ]
    use = "src/web/view.py:4, in post: pay(1)"
    assert context["uses"] == [{"name": "pay", "count": 1, "first": [use]}]
    [importer] = context["importers"]
    assert (importer["file"], importer["lines"][3]) == ("src/web/view.py", "    4      pay(1)")


def test_a_test_goes_into_the_part_of_what_it_imports(repo):
    shop(repo, {"archline.toml": "review.maxDiffBytes = 70"})
    changed = "import json  # a line that is long\n"
    repo.write({"src/orders/a.py": changed, "src/web/a.py": changed})
    repo.write({"tests/test_a.py": "import orders.a\n"})
    parts = [[file["file"] for file in part["context"]["diff"]] for part in prepared(repo)["parts"]]
    assert parts == [["src/orders/a.py", "tests/test_a.py"], ["src/web/a.py"]]
