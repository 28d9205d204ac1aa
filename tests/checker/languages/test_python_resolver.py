import pytest

from archline.checker.languages.api import Codebase
from archline.checker.languages.python import SUPPORT
from support import memory_tree


def links(importer, source, others, contents=None):
    """Files as paths, "?name" for unresolved, "@name" for external, "!path:line" for a manifest."""
    files = dict.fromkeys(others.split(), "") | (contents or {}) | {importer: source}
    tree = memory_tree(files)
    paths = [path for path in tree.paths if path.endswith((".py", ".pyi"))]
    parsed = {path: SUPPORT.read(tree.read(path), ".py") for path in paths}
    found = []
    codebase = Codebase(
        tree=tree,
        paths=paths,
        parsed=parsed.get,
        include_dirs=(),
        report_unreadable=lambda path, line, _: found.append(f"!{path}:{line}"),
    )
    resolver = SUPPORT.resolver(codebase)
    signs = {"file": "", "unresolved": "?", "external": "@"}
    for written in parsed[importer].imports:
        found += (
            signs[target.kind] + target.name for target in resolver.resolve(importer, written)
        )
    return " ".join(found)


@pytest.mark.parametrize(
    ("source", "wanted"),
    [
        ("import p.sub.m", "p/sub/m.py"),
        ("from p.sub import m, x, y", "p/sub/m.py p/sub/__init__.py"),
        ("from p.sub import *", "p/sub/__init__.py"),
        ("from . import json, x", "p/json.py p/__init__.py"),
        ("from .sub.m import x", "p/sub/m.py"),
        ("import json, json.tool, sub", "@json @json.tool @sub"),
        ("from os.path import join, split", "@os.path"),
        ("import p.gone; from p.sub.gone import x", "?p.gone ?p.sub.gone"),
        ("from .gone import x; from .... import x", "?.gone ?...."),
        ("from p import stub, both", "p/stub.pyi p/both.py"),
        ("from p.fast import x; from .fast import x", "p/fast.pyx p/fast.pyx"),
        ("import p.loose; from p.loose import n, gone", "p/loose/n.py ?p.loose.gone"),
    ],
)
def test_in_a_package(source, wanted):
    others = (
        "p/__init__.py p/json.py p/sub.py p/sub/__init__.py p/sub/m.py "
        "p/stub.pyi p/both.py p/both.pyi p/fast.pyx p/loose/n.py"
    )
    assert links("p/a.py", source, others) == wanted


@pytest.mark.parametrize(
    ("importer", "source", "others", "wanted"),
    [
        ("bin/a.py", "import b, random", "bin/b.py b.py bin/random.py", "bin/b.py bin/random.py"),
        ("bin/redis.py", "import redis, time", "bin/time.py", "@redis @time"),
        ("ns/a.py", "import json; from . import b", "ns/json.py ns/b.py", "@json ns/b.py"),
        ("src/ns/a.py", "import json", "src/ns/json.py", "@json"),
        ("p/loose/a.py", "import json", "p/__init__.py p/loose/json.py", "@json"),
        ("a.py", "import html", "html/make.py", "@html"),
        ("a.py", "import queue", "other/setup.py other/queue.py", "@queue"),
        ("alembic/env.py", "from alembic import context", "", "@alembic"),
        ("a.py", "import ns.b, ns.gone", "ns/b.py", "ns/b.py ?ns.gone"),
        ("a.py", "import google.protobuf", "src/google/mine/b.py", "@google.protobuf"),
        ("back/p/a.py", "import p.b", "back/p/__init__.py back/p/b.py", "back/p/b.py"),
        ("x/src/ns/a.py", "from . import b; import ns.b", "y/src/ns/b.py", "y/src/ns/b.py " * 2),
    ],
)
def test_without_a_manifest(importer, source, others, wanted):
    assert links(importer, source, others) == wanted.strip()


def test_the_importers_own_project_comes_first():
    others = (
        "x/setup.py x/app/__init__.py x/app/m.py x/app/only_x.py x/lib/__init__.py "
        "y/setup.py y/app/__init__.py y/app/m.py"
    )
    found = links("y/tests/t.py", "import app.m, app.only_x, lib", others)
    assert found == "y/app/m.py ?app.only_x x/lib/__init__.py"


def test_a_package_that_extends_its_path_spans_projects():
    opened = {"x/src/ns/__init__.py": "__path__ = extend_path(__path__, __name__)"}
    others = "y/src/ns/__init__.py y/src/ns/b.py"
    assert links("x/src/ns/a.py", "from ns import b", others, opened) == "y/src/ns/b.py"


@pytest.mark.parametrize(
    ("manifest", "text"),
    [
        ("pyproject.toml", '[tool.setuptools]\npackage-dir = {"" = "code"}'),
        ("pyproject.toml", '[tool.setuptools.package-dir]\np = "./code/p/"'),
        ("pyproject.toml", '\ufeff[tool.setuptools.packages.find]\r\nwhere = ["code"]'),
        ("pyproject.toml", '[tool.poetry]\npackages = [{include = "p", from = "code"}]'),
        ("pyproject.toml", '[tool.hatch.build.targets.wheel]\npackages = ["code/p"]'),
        ("pyproject.toml", '[tool.hatch.build.sources]\n"code/p" = "p"'),
        ("pyproject.toml", '[tool.pytest.ini_options]\npythonpath = "code"'),
        ("setup.cfg", "[options]\npackage_dir =\n    = code"),
        ("setup.py", "setup(package_dir={'': 'code'})"),
        ("setup.py", "setup(packages=find_packages(where='code'))"),
    ],
)
def test_declared_folders(manifest, text):
    others = "code/p/__init__.py code/p/m.py"
    assert links("t/a.py", "import p.m", others) == "@p.m"
    assert links("t/a.py", "import p.m", others, {manifest: text}) == "code/p/m.py"


def test_packages_mapped_into_another():
    manifest = '[tool.setuptools.package-dir]\ntop = "front"\n"top.a" = "a"\n"top.b" = "bee"'
    others = "front/__init__.py front/cli.py a/__init__.py bee/__init__.py bee/m.py"
    source = "from top import b, cli; from ..b import m; import top.b.gone"
    found = links("a/x.py", source, others, {"pyproject.toml": manifest})
    assert found == "bee/__init__.py front/cli.py bee/m.py ?top.b.gone"


@pytest.mark.parametrize("name", ["pyproject.toml", "setup.cfg"])
def test_a_broken_manifest_is_reported(name):
    assert links("a.py", "import b", "b.py", {name: "[x]\npackages\n"}) == f"!{name}:2 b.py"


def test_settings_of_the_wrong_type_are_passed_over():
    manifest = "[tool]\npoetry.packages = [1]\nsetuptools = {package-dir = {a = 1}, packages = []}"
    assert links("a.py", "import b", "b.py", {"pyproject.toml": manifest}) == "b.py"
