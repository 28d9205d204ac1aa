"""For each code that a baseline can hold: what makes a finding new, and what does not."""

import json
from typing import NamedTuple

import pytest

from archline import parse_graph, serialize_graph
from debts import BASELINE, mill_files
from support import Folder, check_files, findings

MILL = "docs/mill.graph.json"
MATRIX = "docs/mill.matrix.json"
YARD = "docs/yard.graph.json"
BOUNDARIES = "docs/project-config.json"
LEVELS = "docs/levels.puml"
PAGE = "docs/page.md"
SHOP = "src/shop/__init__.py"
RACE = "src/race/__init__.py"
SACKS = "src/sacks/__init__.py"
FILES = mill_files()


class Edit(NamedTuple):
    """Replace `old` wherever it stands in the file. With no `old`, append to the file."""

    file: str
    old: str
    new: str


def append(file, text):
    return Edit(file, "", text)


def prepend_to(file, opening, entry):
    """Make `entry` the first of the JSON list or object that `opening` opens."""
    return Edit(file, opening, opening + json.dumps(entry) + ",")


def node(name, file=MILL, **fields):
    return prepend_to(file, '"nodes": [', {"id": name, **fields})


def edge(start, end, file=MILL, **fields):
    return prepend_to(file, '"edges": [', {"from": start, "to": end, **fields})


def kind(name, **fields):
    return Edit(MILL, '"kinds": {', f'"kinds": {{"{name}": {json.dumps(fields)},')


def rule(**fields):
    return prepend_to(MATRIX, '"rules": [', {"id": "R9", **fields})


def limit(**fields):
    return prepend_to(MATRIX, '"limits": [', {"id": "L9", **fields})


def rename(old, new, *files):
    """The edits that give a node, a rule or a layer another name."""
    return [Edit(file, f'"{old}"', f'"{new}"') for file in files]


def edited(files, edits):
    files = dict(files)
    for edit in edits:
        text = files.get(edit.file, "")
        if edit.old:
            assert edit.old in text
            files[edit.file] = text.replace(edit.old, edit.new)
        else:
            files[edit.file] = text + edit.new
    return files


SHOP_RENAMED = rename("shop", "store", MILL, MATRIX)
SACKS_RENAMED = rename("sacks", "bags", MILL, MATRIX)
YARD_COPIED = [append("docs/lawn.graph.json", FILES[YARD])]
SHOP_HAS_A_TILL = append("src/shop/till.py", "")

# By code, and by the one thing in which a finding differs from one that is on record:
# the edits that raise it, and words from its message.
ONE_MORE = {
    "ADR_STALE": {
        "rule": ([rule(source="pond", deny=["orm"], adr="docs/adr/1.md")], "rule R9"),
        "adr": ([Edit(MATRIX, "adr/1.md", "adr/2.md")], "adr/2.md"),
    },
    "CHAIN_TOO_LONG": {
        "limit": ([limit(edgeKind="sync", maxChain=1)], "L9 allows"),
        "part": ([edge("pond", "wheel", kind="sync")], "pond -> wheel -> stones"),
    },
    "KIND_EMPTY": {"kind": ([kind("task", roots=["jobs/*"])], "kind task")},
    "KIND_MISMATCH": {
        "node": ([node("attic", kind="part")], "attic has the kind part"),
        "kind": ([Edit(MILL, '"loft","kind":"part"', '"loft","kind":"table"')], "loft has"),
    },
    "OWNERSHIP_CONFLICT": {"node": (rename("twin", "double", MILL), "race and double")},
    "REF_UNRESOLVED": {
        "node": ([node("attic", refs=["src/gone"])], '"src/gone" of attic'),
        "ref": ([Edit(MILL, '"src/gone"', '"src/gone","src/away"')], '"src/away" of wheel'),
    },
    "REGION_UNCOVERED": {
        "node": ([node("barn", YARD)], "barn is in no region"),
        "diagram": (YARD_COPIED, "gate is in no region"),
    },
    "RULE_UNMATCHED": {
        "rule": ([rule(source="kiln", deny=["orm"])], '"kiln" in source of rule R9'),
        "rule with no source": ([rule(deny=["orm"])], "R9 has no source"),
        "limit": ([limit(edgeKind="event", maxChain=3)], "limit L9"),
        "layer": ([Edit(MATRIX, '"members":["shop"', '"members":["barn*","shop"')], "layer front"),
        "pattern": ([Edit(MATRIX, '"barn*"', '"barn*","byre*"')], "byre*"),
        "boundary's layer": ([Edit(BOUNDARIES, '"src/shop"', '"src/shop","src/weir"')], "trade"),
        "boundary's pattern": ([Edit(BOUNDARIES, '"src/weir"', '"src/weir","src/dam"')], "dam"),
    },
    "SRC_CYCLE": {"part": ([append(RACE, "import sacks\n")], "import cycle")},
    "SRC_DISALLOWED_IMPORT": {
        "rule": (rename("R1", "R9", MATRIX), "shop may not depend on wheel (rule R9)"),
        "from": (SHOP_RENAMED, "store may not depend on wheel"),
        "to": (rename("orm", "sql", MILL, MATRIX), "shop may not depend on sql"),
        "file": ([append("src/shop/till.py", "import sqlalchemy\n")], "depend on orm"),
        "part": ([append("src/wheel/axle.py", ""), append(SHOP, "import wheel.axle\n")], "wheel"),
        "chain": ([append(SHOP, "import stones\n")], "depend on stones (rule R2)"),
    },
    "SRC_LAYER_VIOLATION": {
        "from": (SACKS_RENAMED, "bags (layer back)"),
        "to": (SHOP_RENAMED, "store (higher layer front)"),
        "lower layer": (rename("back", "rear", MATRIX), "layer rear"),
        "higher layer": (rename("front", "fore", MATRIX), "layer fore"),
        "file": ([append("src/sacks/twine.py", "import shop\n")], "sacks (layer back)"),
        "part": ([SHOP_HAS_A_TILL, append(SACKS, "import shop.till\n")], "sacks (layer back)"),
        "boundary's lower layer": (rename("water", "stream", BOUNDARIES), "layer stream"),
        "boundary's higher layer": (rename("trade", "sales", BOUNDARIES), "layer sales"),
        "boundary's file": ([append("src/race/sluice.py", "import shop\n")], "layer water"),
        "boundary's part": ([SHOP_HAS_A_TILL, append(RACE, "import shop.till\n")], "layer water"),
    },
    "SRC_PRIVATE_IMPORT": {
        "from": (SHOP_RENAMED, "store imports src/sacks/seams.py"),
        "node": (
            [node("barn", public=[]), Edit(MILL, '"id":"sacks"', '"id":"sacks","parent":"barn"')],
            "seams.py, which is private to barn",
        ),
        "file": ([append("src/shop/till.py", "import sacks.seams\n")], "seams.py"),
        "part": ([append("src/sacks/tie.py", ""), append(SHOP, "import sacks.tie\n")], "tie.py"),
    },
    "SRC_UNBACKED_EDGE": {
        "from": ([edge("race", "orm")], "nothing in race imports orm"),
        "to": ([edge("wheel", "sacks")], "nothing in wheel imports sacks"),
    },
    "SRC_UNDRAWN_IMPORT": {
        "from": (SHOP_RENAMED, "store imports race"),
        "to": (SHOP_RENAMED, "race imports store"),
        "file": ([append("src/race/sluice.py", "import shop\n")], "race imports shop"),
        "part": ([SHOP_HAS_A_TILL, append(RACE, "import shop.till\n")], "race imports shop"),
    },
    "SRC_UNOWNED_FILE": {"folder": ([append("src/barn/hay.py", "")], "src/barn/")},
    "SRC_UNREADABLE": {"file": ([append("src/stones/cut.py", '"""unended\n')], "missed")},
    "SRC_UNRESOLVED": {
        "name": ([append("src/sacks/seams.py", "from .needle import eye\n")], ".needle"),
        "file": ([append("src/sacks/tie.py", "from .thread import hemp\n")], ".thread"),
    },
    "STRUCTURE_IGNORED_LINE": {
        "text": ([Edit(LEVELS, "a -> -> c", "a -> -> c\nb -> -> a")], "b -> -> a"),
        "diagram": (YARD_COPIED, '"links" holds edges'),
    },
    "TOO_MANY_SOURCES": {
        "limit": ([limit(edgeKind="sync", maxIncoming=1)], "L9 allows"),
        "node": ([edge("cart", "orm", kind="sync"), edge("wheel", "orm", kind="sync")], "orm has"),
        "part": ([edge("pond", "stones", kind="sync")], "pond"),
    },
    "UML020_ISOLATED_NODE": {"node": ([node("attic")], "attic has no edge")},
    "UML021_DANGLING_REFERENCE": {"node": ([edge("cart", "astray")], "astray is not declared")},
    "UML022_CYCLE": {
        "part": ([edge("stones", "cart")], "tangle of 3 nodes"),
        "diagram": ([append("docs/copy.graph.json", FILES[MILL])], "shop -> sacks -> shop"),
    },
    "UML023_DISALLOWED_EDGE": {
        "rule": (rename("R1", "R9", MATRIX), "(rule R9)"),
        "from": ([edge("barn", "well", YARD)], "barn may not depend on well"),
        "to": ([edge("shop", "orm")], "shop may not depend on orm"),
        "chain": ([edge("shop", "stones")], "depend on stones (rule R2)"),
    },
    "UML024_LAYER_VIOLATION": {
        "from": (SACKS_RENAMED, "bags (layer back)"),
        "to": (SHOP_RENAMED, "store (higher layer front)"),
        "lower layer": (rename("back", "rear", MATRIX), "layer rear"),
        "higher layer": (rename("front", "fore", MATRIX), "layer fore"),
    },
    "UML025_MISSING_EXPECTED_EDGE": {
        "rule": ([rule(source="s*", allow=["orm"], require=True)], "(rule R9)"),
        "part": ([node("silo")], "silo"),
    },
    "UML026_NO_NODES": {"diagram": ([append("void.graph.json", '{"nodes":[]}')], "no node")},
    "UML028_UNKNOWN_PARENT": {"parent": ([Edit(PAGE, "levels.puml#9", "egg.mmd#9")], "egg.mmd")},
    "UML029_REFINEMENT_VIOLATION": {
        "from": ([Edit(PAGE, "b[B] --> a[A]", "b[B] --> a[A]\nc[C] --> a")], "c -> a is not in"),
        "to": ([Edit(PAGE, "b[B] --> a[A]", "b[B] --> a[A]\nb --> b")], "b -> b is not in"),
        "parent": ([Edit(PAGE, "levels.puml#1", "egg.mmd")], "b -> a is not in"),
        "kind": (
            [Edit(LEVELS, "a --> b", "b --> a"), Edit(PAGE, "b[B] --> a[A]", "a[A] --> b[B]")],
            "a -> b is not in",
        ),
    },
    "UML030_PARENT_CYCLE": {
        "diagram": ([append("docs/i.mmd", FILES["docs/egg.mmd"].replace("hen", "i"))], "i.mmd"),
    },
    "UNIT_UNMAPPED": {
        "unit": ([append("docs/tables.txt", "meal\n")], "the table meal"),
        "kind": ([kind("unit", roots=["src/*"])], "the unit src/yard"),
    },
    "UNKNOWN_KEY": {
        "node": ([node("dray", kind="van")], '"van" of dray'),
        "value": ([Edit(MILL, '"van"', '"van","bus"')], '"bus" of cart'),
        "field": (
            [
                Edit(YARD, '"lanes"', '"classes":["top"],"lanes"'),
                Edit(YARD, '"lane":"low"', '"lane":"low","class":"low"'),
            ],
            'the class "low" of well',
        ),
    },
}


def one_more_cases():
    for code, cases in ONE_MORE.items():
        for difference, (edits, words) in cases.items():
            yield pytest.param(code, edits, words, id=f"{code}-{difference}")


def new_messages(report, code):
    messages = [finding["message"] for finding in findings(report, code)]
    return messages + [warning for warning in report["warnings"] if warning.startswith(code)]


def test_every_code_on_record_has_a_case(mill):
    records = json.loads(mill[BASELINE])["findings"]
    assert {record["code"] for record in records} == set(ONE_MORE)


@pytest.mark.parametrize(("code", "edits", "words"), list(one_more_cases()))
def test_one_more_of_the_same_is_new(mill, code, edits, words):
    messages = new_messages(check_files(edited(mill, edits)), code)
    assert any(words in message for message in messages), messages


def test_one_more_language_without_its_grammar_is_new(folder, tmp_path):
    no_grammars = Folder(tmp_path / "no-grammars")
    no_grammars.write({"sitecustomize.py": "import sys\nsys.modules['tree_sitter'] = None"})
    env = {"PYTHONPATH": str(no_grammars.root)}
    folder.write(FILES | {"src/wheel/Hub.cs": "class Hub {}\n"})
    folder.archline("baseline", env=env)
    folder.write({"src/wheel/Cog.java": "class Cog {}\n"})
    [message] = new_messages(folder.report("check", env=env), "SRC_UNREADABLE")
    assert message.startswith("1 file of Java went unread")


def moved_and_reworded(files):
    """The same project, with its findings on other lines and many of them in other words."""
    fence = "```mermaid\nflowchart LR\n%% archline:\np[P] --> q[Q]\n```\n"
    edits = [
        Edit(MATRIX, "// A comment", "\n\n// A comment"),
        Edit(MATRIX, "Keep out.", "No entry."),
        Edit(MATRIX, '"s*","allow":["orm"]', '"s*","allow":["orm*"]'),
        Edit(MATRIX, '"maxIncoming":1', '"maxIncoming":1,"reason":"One at a time."'),
        Edit(MILL, '"jobs/*"', '"tasks/*"'),
        Edit(MILL, '["src/race"]', '["src/race/"]'),
        Edit(BOUNDARIES, '"layerBoundaries"', '\n\n"layerBoundaries"'),
        Edit("docs/adr/1.md", "superseded by 2", "rejected"),
        Edit("docs/egg.mmd", "flowchart LR\n", "flowchart LR\n\n"),
        Edit(LEVELS, "a -> -> c", "\na  ->  ->  c"),
        Edit(PAGE, "# Page\n", "# Page\n\n" + fence),
    ]
    files = edited(files, edits)
    for path in FILES:
        if path.endswith(".py"):
            files[path] = "# Moved down.\n" + files[path]
        elif path.endswith(".graph.json"):
            document = parse_graph(files[path].encode())
            document["archline"] = document.get("archline", {}) | {"root": ".."}
            document.get("edges", []).reverse()
            files[path] = serialize_graph(document)
    return files


def test_moving_and_rewording_leaves_every_finding_on_its_record(mill):
    before = check_files(mill)
    after = check_files(moved_and_reworded(mill))
    assert (after["findings"], after["warnings"]) == ([], [])
    assert {found["id"] for found in after["baseline"]} == {
        found["id"] for found in before["baseline"]
    }
    unmoved = [found["code"] for found in after["baseline"] if found in before["baseline"]]
    assert unmoved == ["SRC_UNOWNED_FILE"]  # which always stands at line 1


def test_moving_and_rewording_adds_nothing_at_the_gate(repo):
    repo.commit(FILES)
    repo.write(moved_and_reworded(FILES))
    gate = repo.report("check", "--since", "HEAD")["gate"]
    assert (gate["added"], gate["removed"]) == ([], [])
