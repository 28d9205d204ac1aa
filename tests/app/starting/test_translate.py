import codecs

import pytest
from translating import empty

from archline.app.starting.translate import translate_config
from archline.canonical.base.errors import ArchlineError

MATRIX = "architecture.matrix.json"
CODE = empty("p/ p/top/ p/help/") | {"p/low/__init__.py": "import p.help\n"}
LAYERS = """\
[importlinter]
root_package=p
[importlinter:contract:1]
name=Étages
type=layers
layers=
  p.top
  p.low
"""
BOTH = """\
[tool.importlinter]
root_package = "p"
contracts = [{name = "c", type = "independence", modules = ["p.top", "p.low"]}]
[tool.tach]
modules = [{path = "p.help", depends_on = []}, {path = "p.low"}]
"""


def check_staged(repo, files):
    repo.stage(files)
    return repo.archline("check", "--staged")


def test_init_translates_import_linter(repo):
    repo.commit(CODE | {".importlinter": LAYERS})
    assert repo.archline("init", "--from", ".importlinter").returncode == 0
    repo.git("add", ".")
    repo.commit()
    assert check_staged(repo, {"p/top/__init__.py": "import p.low\n"}).returncode == 0
    done = check_staged(repo, {"p/help/__init__.py": "import p.top\n"})
    assert done.returncode == 1
    assert "SRC_LAYER_VIOLATION" in done.output and "Étages" in done.output


def test_init_says_what_it_cannot_translate(repo):
    config = "[importlinter]\nroot_package=p\ncontract_types=\n  own: p.own.Own\n"
    config += "[importlinter:contract:1]\nname=Ours alone\ntype=own\n"
    repo.commit(CODE | {".importlinter": config})
    done = repo.archline("init", "--from", ".importlinter")
    assert done.returncode == 1
    assert "Ours alone" in done.output
    assert b"\n// Not translated: Ours alone (.importlinter:5): " in repo.read(MATRIX)


def test_the_rules_of_two_linters_in_one_file_make_two_matrices(repo):
    repo.commit(CODE | {"pyproject.toml": BOTH})
    written = translate_config(repo.session(), "pyproject.toml", [])
    assert (written.name, written.tool, written.rules) == (MATRIX, "import-linter and tach", 2)
    assert written.notes == ["tach's rules are in tach.matrix.json"]
    repo.git("add", ".")
    repo.commit()
    for importer in ("p/top/__init__.py", "p/help/__init__.py"):
        assert check_staged(repo, {importer: "import p.low\n"}).returncode == 1
        repo.git("reset", "--hard")


def test_names_start_at_the_users_folder_and_the_matrix_at_the_root(repo):
    repo.commit({f"api/{path}": text for path, text in (CODE | {"setup.cfg": LAYERS}).items()})
    written = translate_config(repo.session(cwd="api"), "setup.cfg", [])
    assert (written.name, written.folders) == (f"../{MATRIX}", ["api/p"])
    assert b'{"module": "api/p/top"}' in repo.read(MATRIX)


def test_nothing_is_overwritten(repo):
    repo.commit(CODE | {".importlinter": LAYERS, MATRIX: "{}"})
    assert translate_config(repo.session(), ".importlinter", []).name == "import-linter.matrix.json"
    with pytest.raises(ArchlineError, match=r"import-linter\.matrix\.json exists already"):
        translate_config(repo.session(), ".importlinter", [])
    assert repo.read(MATRIX) == b"{}"


@pytest.mark.parametrize(
    "data",
    [codecs.BOM_UTF8 + LAYERS.replace("\n", "\r\n").encode(), LAYERS.encode("utf-16")],
    ids=["BOM and CRLF", "UTF-16"],
)
def test_the_config_may_be_saved_by_windows_and_its_text_stays_text(repo, data):
    repo.commit(CODE | {".importlinter": data})
    translate_config(repo.session(), ".importlinter", [])
    assert '"reason": "Étages"' in repo.read(MATRIX).decode()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("tach.toml", "\n[[modules]\n", "tach.toml:2: not valid TOML"),
        ("tach.toml", "[[modules]]\nlayer='a'", "tach.toml:1: path is missing"),
        ("tach.yml", "modules: []", "tach.yml: this is tach's old format"),
        ("pyproject.toml", "[project]", "pyproject.toml: it has neither"),
        ("setup.cfg", "[metadata]", "setup.cfg: it has no [importlinter] section"),
        ("setup.cfg", LAYERS.encode("latin-1"), "setup.cfg:4:6: byte 0xc9 is not valid UTF-8"),
        ("missing.toml", None, "missing.toml: No such file"),
    ],
)
def test_a_config_that_cannot_be_read_writes_nothing(repo, name, content, message):
    repo.commit(CODE)
    if content is not None:
        repo.write({name: content})
    with pytest.raises(ArchlineError) as raised:
        translate_config(repo.session(), name, [])
    assert str(raised.value).startswith(message)
    assert not (repo.root / MATRIX).exists()


TWO_ROOTS = empty("apps/web/ libs/stock/") | {
    "tach.toml": 'source_roots = ["apps", "libs"]\n[[modules]]\npath = "web"\n'
    '[[modules]]\npath = "stock"\ndepends_on = []\n'
}


@pytest.mark.parametrize(
    "own_config",
    [
        {},
        {"archline.toml": '\ufeff[zones]\r\ntest = ["apps/none"]\r\n'},
        {"pyproject.toml": '[project]\nname = "x"\n[tool.archline]  # ours\ntypeOnly = "count"\n'},
    ],
)
def test_the_rules_hold_after_the_old_config_is_deleted(repo, own_config):
    repo.commit(TWO_ROOTS | own_config)
    assert 'now has `pythonPath = ["apps", "libs"]`' in translate(repo, "tach.toml")
    repo.git("rm", "--quiet", "tach.toml")
    repo.git("add", ".")
    repo.commit()
    assert check_staged(repo, {"libs/stock/x.py": "import web\n"}).returncode == 1


def test_a_root_package_with_no_init_file_outlives_the_old_config(repo):
    repo.commit(empty("p/low/p.py p/top/y.py") | {".importlinter": LAYERS})
    translate(repo, ".importlinter")
    repo.git("rm", "--quiet", ".importlinter")
    repo.git("add", ".")
    repo.commit()
    assert check_staged(repo, {"p/low/x.py": "from p.top import y\n"}).returncode == 1


def test_a_python_path_that_is_there_is_left_to_the_user(repo):
    repo.commit(TWO_ROOTS | {"archline.toml": 'pythonPath = ["libs"]\n'})
    assert 'put `pythonPath = ["libs", "apps"]` into' in translate(repo, "tach.toml")
    assert repo.read("archline.toml") == b'pythonPath = ["libs"]\n'


def translate(repo, name):
    return repo.archline("init", "--from", name).output


def test_a_tach_ignore_in_an_excluded_file_is_not_reported(repo):
    config = 'exclude = ["p/low/**"]\n[[modules]]\npath = "p.top"\ndepends_on = []\n'
    config += '[[modules]]\npath = "p.help"\n[rules]\nrequire_ignore_directive_reasons = "error"\n'
    repo.commit(CODE | {"tach.toml": config})
    translate(repo, "tach.toml")
    repo.git("add", ".")
    repo.commit()
    comment = "import p.help  # tach-ignore\n"
    assert check_staged(repo, {"p/low/x.py": comment}).returncode == 0
    assert check_staged(repo, {"p/top/x.py": comment}).returncode == 1
