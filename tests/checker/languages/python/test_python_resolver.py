import pytest

from archline.checker.files.tree import Listing, Tree
from archline.checker.languages.api import Codebase
from archline.checker.languages.python import SUPPORT
from archline.checker.languages.zones.zoning import Zones
from support import memory_tree, scanned


class ListingWithSubmodules(Listing):
    """A path that ends in `/` is a submodule."""

    def __init__(self, paths):
        self._paths = paths

    def list_paths(self):
        return sorted(path.rstrip("/") for path in self._paths)

    def submodules(self):
        return [path.rstrip("/") for path in self._paths if path.endswith("/")]


def links(importer, source, others, contents=None):
    """Files as paths, "?name" for unresolved, "@name" for external, "!path:line" for a manifest."""
    files = dict.fromkeys(others.split(), "") | (contents or {}) | {importer: source}
    tree = Tree(ListingWithSubmodules(files), memory_tree(files))
    paths = [path for path in tree.paths if path.endswith((".py", ".pyi"))]
    parsed = {path: SUPPORT.read(tree.read(path), ".py") for path in paths}
    found = []
    codebase = Codebase(
        tree=tree,
        paths=paths,
        parsed=parsed.get,
        include_dirs=(),
        report_unreadable=lambda path, line, _: found.append(f"!{path}:{line}"),
        is_test=Zones(tree, {}).is_test,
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
        ("pyproject.toml", '[tool.hatch.build.targets.wheel]\ndev-mode-dirs = ["code"]'),
        ("pyproject.toml", '[tool.hatch.build.force-include]\n"code/p" = "p"'),
        ("pyproject.toml", '[tool.polylith.bricks]\n"code/p/m.py" = "p/m.py"'),
        ("pyproject.toml", '[tool.poetry]\npackages = [{include="*", from="code/p", to="p"}]'),
        ("pyproject.toml", '[tool.pdm.build]\npackage-dir = "code"'),
        ("pyproject.toml", '[tool.maturin]\npython-source = "code"'),
        ("pyproject.toml", '[tool.uv.build-backend]\nmodule-root = "code"'),
        ("pyproject.toml", '[tool.scikit-build]\nwheel.packages = ["code/p"]'),
        ("pyproject.toml", '[tool.scikit-build.wheel.packages]\np = "code/p"'),
        ("hatch.toml", '[build.targets.wheel]\npackages = ["code/p"]'),
        ("pytest.ini", "[pytest]\rpythonpath = . code\r"),
        ("pytest.toml", '[pytest]\npythonpath = ["code"]'),
        ("tox.ini", "[pytest]\npythonpath =\n  code"),
        ("setup.cfg", "[tool:pytest]\npythonpath = code"),
        ("setup.py", "setup(packages=find_packages(exclude=['t'], where='code'))"),
        ("setup.cfg", "[options]\npackage_dir =\n    = code"),
        ("setup.py", "setup(package_dir={'': 'code'})"),
        ("setup.py", "setup(packages=find_packages(where='code'))"),
        ("tach.toml", 'source_roots = [\n  "t",  # [old]\n  "./code/",\n]'),
        ("tach.toml", "source_roots = ['c*']"),
        ("pyproject.toml", '[tool.tach]\nsource_roots = ["code"]'),
        ("pyproject.toml", '[tool.importlinter]\nroot_packages = [\n"t",\n"p"]'),
        ("importlinter.toml", 'root_package = "p"'),
        (".importlinter", "[importlinter]\r\nroot_packages =\r\n  t\r\n# why\r\n  p\r\n"),
        ("setup.cfg", "[importlinter]\nroot_package: p"),
    ],
)
def test_declared_folders(manifest, text):
    others = "code/p/__init__.py code/p/m.py"
    assert links("t/a.py", "import p.m", others) == "?p.m"
    assert links("t/a.py", "import p.m", others, {manifest: text}) == "code/p/m.py"


@pytest.mark.parametrize(
    ("name", "text"), [("tach.toml", ""), (".importlinter", "[importlinter]\nroot_package = app")]
)
def test_a_linter_is_run_in_its_own_folder_even_if_that_is_a_package(name, text):
    others = "a/__init__.py a/app/__init__.py b/__init__.py b/app/__init__.py b/json.py"
    configs = {f"a/{name}": text, f"b/{name}": text}
    assert links("b/app/m.py", "import app, json", others, configs) == "b/app/__init__.py @json"
    assert links("c/m.py", "import app", others, configs) == "@app"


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


def test_a_package_mapped_into_a_namespace():
    manifest = {"pyproject.toml": '[tool.setuptools.package-dir]\n"top.a" = "code"'}
    found = links("x.py", "from top import a, other", "code/__init__.py", manifest)
    assert found == "code/__init__.py @top"


def test_data_that_is_copied_into_a_wheel_makes_no_root():
    manifest = {"x/pyproject.toml": '[tool.hatch.build.force-include]\n"../y/NOTICE" = "NOTICE"'}
    assert links("x/a.py", "import b", "y/b.py y/NOTICE", manifest) == "@b"


def project(name, *dependencies, more=""):
    return f'[project]\nname = "{name}"\ndependencies = {list(dependencies)}\n{more}'


@pytest.mark.parametrize(
    ("manifest", "text"),
    [
        ("pyproject.toml", project("till", "Redis[hiredis] >=5; os_name == 'posix'")),
        ("pyproject.toml", '[project.optional-dependencies]\ncache = ["redis"]'),
        ("pyproject.toml", '[dependency-groups]\ndev = ["redis", {include-group = "a"}]'),
        ("pyproject.toml", '[tool.poetry.dependencies]\nredis = "^5"'),
        ("pyproject.toml", '[tool.poetry.group.a.dependencies]\nredis = [{version = "5"}]'),
        ("setup.cfg", "[options]\ninstall_requires =\n  a\n  redis>=5"),
        ("setup.cfg", "[options.extras_require]\ncache = a; redis"),
        ("setup.py", "NEEDS = ['redis[a]']\nsetup(install_requires=['a'] + NEEDS)"),
        ("setup.py", "setuptools.setup(extras_require={'cache': ['redis']})"),
        ("Pipfile", '[packages]\nredis = "*"'),
        ("requirements.txt", "\ufeff# a\r\n-i x\r\nredis==5 \\\r\n  --hash=sha256:0  # why\r\n"),
        ("requirements.txt", "a\r\nredis\r\n".encode("utf-16")),
        ("requirements.txt", "-r requirements.txt\n-r ../pins.txt"),
        ("dev-requirements.in", "-e git+https://x.test/a.git#egg=redis"),
        ("requirements/base.txt", "./wheels/redis-5.0-py3-none-any.whl"),
    ],
)
@pytest.mark.parametrize(
    "stranger", ["probe/setup.py probe/redis.py", "redis/__init__.py", "probe/src/redis/a.py"]
)
def test_a_required_distribution_wins_over_a_stranger(manifest, text, stranger):
    others = f"till/till/__init__.py {stranger}"
    contents = {f"till/{manifest}": text, "pins.txt": "redis\n"}
    assert links("till/till/a.py", "import redis", others) != "@redis"
    assert links("till/till/a.py", "import redis", others, contents) == "@redis"


@pytest.mark.parametrize(
    ("importer", "others", "wanted"),
    [
        ("p/a.py", "p/__init__.py yaml.py json.py", "yaml.py json.py"),
        ("bin/a.py", "bin/yaml.py bin/json.py", "bin/yaml.py bin/json.py"),
        ("bin/deep/a.py", "bin/yaml.py bin/json.py", "@yaml @json"),
        ("src/p/a.py", "src/p/__init__.py yaml.py json.py", "@yaml @json"),
        ("src/a.py", "src/__init__.py src/yaml.py src/json.py", "@yaml @json"),
        ("src/p/a.py", "src/yaml/make.py src/json/make.py", "@yaml @json"),
        ("x/p/a.py", "x/setup.py x/p/__init__.py yaml.py json.py", "@yaml @json"),
        ("a.py", "x/src/b.py x/yaml/__init__.py x/json/__init__.py", "@yaml @json"),
    ],
)
def test_only_what_comes_first_on_the_path_hides_an_installed_module(importer, others, wanted):
    manifest = {"pyproject.toml": project("top", "PyYAML")}
    assert links(importer, "import yaml, json", others, manifest) == wanted


REAL = "libs/k/kiln/__init__.py"


@pytest.mark.parametrize(
    ("manifest", "text", "wanted"),
    [
        ("pyproject.toml", project("desk", "kiln>=1"), REAL),
        ("pyproject.toml", project("desk", "kiln @ {root:uri}/../../libs/k"), REAL),
        ("pyproject.toml", project("desk", "kiln @ file:///${PROJECT_ROOT}/../../libs/k"), REAL),
        ("pyproject.toml", "[tool.uv.sources]\nkiln = {workspace = true}", REAL),
        ("pyproject.toml", '[tool.uv.sources]\nother = {path = "../../libs/k"}', REAL),
        ("pyproject.toml", '[tool.poetry.dependencies]\nkiln = {path = "../../libs/k"}', REAL),
        ("requirements.txt", "-e ../../libs/k[all]", REAL),
        ("pyproject.toml", project("desk", "kiln @ git+https://x.test/kiln"), "@kiln"),
        ("pyproject.toml", '[tool.uv.sources]\nkiln = {git = "https://x.test/k"}', "@kiln"),
        ("pyproject.toml", '[tool.uv.sources]\nkiln = {path = "../../../k"}', "@kiln"),
    ],
)
def test_a_required_project_wins_over_a_nearer_one(manifest, text, wanted):
    others = f"apps/desk/setup.py apps/probe/setup.py apps/probe/kiln.py {REAL}"
    contents = {f"apps/desk/{manifest}": text, "libs/k/pyproject.toml": project("Kiln")}
    assert links("apps/desk/a.py", "import kiln", others, contents) == wanted


def test_a_project_may_require_its_own_extras():
    contents = {"pyproject.toml": project("kiln", "kiln[all]")}
    assert links("a.py", "import kiln.b", "src/kiln/b.py", contents) == "src/kiln/b.py"


def test_a_sibling_with_src_offers_its_packages_but_not_its_scripts():
    others = "k/src/make.py k/kiln/__init__.py k/tasks.py"
    assert links("d/a.py", "import kiln, tasks", others) == "k/kiln/__init__.py @tasks"
    listed = {"k/pyproject.toml": '[tool.setuptools]\npy-modules = ["tasks"]'}
    assert links("d/a.py", "import tasks", others, listed) == "k/tasks.py"


@pytest.mark.parametrize(
    ("others", "contents", "wanted"),
    [
        ("back/kiln/__init__.py", {}, "?kiln.a"),
        ("", {"k/pyproject.toml": project("kiln")}, "?kiln.a"),
        ("kiln/b.py", {"pyproject.toml": project("kiln")}, "?kiln.a"),
        ("x/setup.py", {"pyproject.toml": "[tool.uv.sources]\nkiln.workspace = true"}, "?kiln.a"),
        ("back/kiln/__init__.py", {"requirements.txt": "kiln"}, "@kiln.a"),
        ("tests/kiln/__init__.py third_party/kiln/__init__.py", {}, "@kiln.a"),
        ("typings/kiln/__init__.pyi src/ns/kiln/__init__.py", {}, "@kiln.a"),
    ],
)
def test_a_name_of_the_repositorys_own_is_never_external(others, contents, wanted):
    assert links("desk/a.py", "import kiln.a", others, contents) == wanted


@pytest.mark.parametrize(
    ("importer", "others", "wanted"),
    [
        ("p/a.py", "", "@clock"),
        ("p/a.py", "k/setup.py k/clock.py", "k/clock.py"),
        ("p/a.py", "tests/sample/setup.py tests/sample/clock.py", "@clock"),
        ("p/test_a.py", "k/setup.py k/clock.py", "tests/stubs/clock.py"),
    ],
)
def test_only_a_test_means_a_double(importer, others, wanted):
    contents = {"pytest.ini": "[pytest]\npythonpath = tests/stubs", "tests/stubs/clock.py": ""}
    assert links(importer, "import clock", f"p/__init__.py {others}", contents) == wanted


def test_an_import_of_tests_by_their_own_name_is_seen():
    others = "tests/helpers.py test_data.py src/b.py"
    assert links("a.py", "import tests.helpers, test_data", others) == (
        "tests/helpers.py test_data.py"
    )


@pytest.mark.parametrize(
    ("source", "submodule"),
    [
        ("import kiln", "kiln"),
        ("from kiln.a.b import c", "kiln"),
        ("import kiln.a", "src/kiln"),
        ("from p import ext", "p/ext"),
        ("import p.ext.a", "p/ext"),
        ("from . import ext", "p/ext"),
        ("from .ext.a import b", "p/ext"),
        ("from libs import kiln", "libs/kiln"),
        ("import libs.kiln.a", "libs/kiln"),
        ("import kiln_sdk.a", "libs/Kiln-SDK"),
    ],
)
def test_an_import_into_a_submodule(source, submodule):
    assert links("p/a.py", source, f"p/__init__.py {submodule}/") == submodule


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("", "@kiln.a"),
        ('[tool.uv.sources]\nkiln = {path = "ext/k/python"}', "ext/k"),
        ('[tool.uv.sources]\npot-kiln = {path = "ext/k/kiln"}', "ext/k"),
        ('[tool.uv]\nsources.kiln.workspace = true\nworkspace.members = ["ext/k/*"]', "ext/k"),
        ('[tool.setuptools.package-dir]\nkiln = "ext/k/code"', "ext/k"),
        ('[tool.hatch.build]\npackages = ["ext/k/src/kiln"]', "ext/k"),
        ('[tool.poetry]\npackages = [{include = "kiln", from = "ext/k"}]', "ext/k"),
    ],
)
def test_a_manifest_leads_into_a_submodule(text, wanted):
    assert links("a.py", "import kiln.a", "ext/k/", {"pyproject.toml": text}) == wanted


def test_a_submodule_captures_no_installed_namesake():
    found = links("a.py", "import json, redis", "json/ ext/redis/", {"requirements.txt": "redis"})
    assert found == "@json @redis"


@pytest.mark.parametrize(
    ("source", "place"),
    [
        ("import stock.nothing", "src/stock/nothing"),
        ("from stock.no.thing import a", "src/stock/no/thing"),
        ("from .nothing import a", "src/web/nothing"),
        ("from . import nothing", "src/web/nothing"),
        ("from ..... import nothing", ""),
    ],
)
def test_a_missing_module_says_where_it_would_be(source, place):
    [found] = scanned({"src/web/a.py": source, "src/stock/__init__.py": ""}).imports
    assert (found.kind, found.expected_at) == ("unresolved", place)


def test_of_two_projects_of_one_name_the_nearer_is_required():
    contents = {f"{place}/k/pyproject.toml": project("kiln") for place in "ab"}
    contents["b/d/pyproject.toml"] = project("desk", "kiln")
    assert links("b/d/a.py", "import kiln", "a/k/kiln.py b/k/kiln.py", contents) == "b/k/kiln.py"


def test_a_member_of_a_namespace_is_not_its_installed_namesake():
    others = "src/mill/poetry/__init__.py src/mill/poetry/b.py"
    found = links("src/mill/poetry/a.py", "import mill.poetry.b, poetry.factory", others)
    assert found == "src/mill/poetry/b.py @poetry.factory"


def test_a_broken_manifest_is_reported_only_where_it_matters():
    contents = {
        "pyproject.toml": project("desk", "kiln"),
        "template/pyproject.toml": "[project]\n{% if a %}",
        "tests/sample/pyproject.toml": "[tool]\npackages",
    }
    assert links("a.py", "import kiln", "", contents) == "@kiln"
    assert links("template/a.py", "import kiln", "", contents) == "!template/pyproject.toml:2 @kiln"


def test_a_folder_with_settings_alone_is_no_distribution():
    contents = {"requirements.txt": "redis", "redis/pyproject.toml": "[tool.ruff]"}
    assert links("a.py", "import redis", "redis/redis.py", contents) == "@redis"


def test_a_binary_setup_script_is_reported():
    scan = scanned({"setup.py": "\0a", "a.py": "import b", "other/b.py": "", "other/setup.py": ""})
    assert {found.path for found in scan.unreadable} == {"setup.py"}
