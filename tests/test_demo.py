import ast
import json
import shutil
import sys

from support import PROJECT, Folder

EXAMPLES = PROJECT / "examples"


def test_demo(folder, hook_cache):
    done = folder.run(sys.executable, EXAMPLES / "demo.py", "--cache", hook_cache)
    assert done.returncode == 0, done.output
    assert "=> refused" in done.stdout and "=> accepted" in done.stdout


def test_demo_fails_when_an_outcome_is_not_the_expected_one(folder, hook_cache):
    shutil.copytree(EXAMPLES, folder.root / "examples")
    folder.write({"examples/shop/docs/architecture.matrix.json": {"default": "allow"}})
    done = folder.run(sys.executable, "examples/demo.py", "--cache", hook_cache)
    assert done.returncode == 1 and "should have been refused" in done.stderr


def test_shop_is_clean_where_it_lies():
    assert Folder(EXAMPLES / "shop").report("check", "docs")["verdict"] == "pass"


def test_shop_imports_match_its_diagram():
    imports = set()
    for file in (EXAMPLES / "shop/src").glob("*/*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                imports.update((file.parent.name, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                imports.add((file.parent.name, node.module))
    edges = json.loads((EXAMPLES / "shop/docs/shop.graph.json").read_bytes())["edges"]
    assert imports == {(edge["from"], edge["to"]) for edge in edges}
