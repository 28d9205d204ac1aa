import os
import sys

import pytest

from support import graph

_POSTPONE = "from archline.cli.importing import postpone_import; postpone_import('inspect')\n"


@pytest.mark.parametrize(
    "use",
    [
        "import inspect; assert 'dis' not in sys.modules; assert inspect.isclass(int)",
        "from inspect import isclass; assert isclass(int)",
        "import dataclasses; assert dataclasses.make_dataclass('A', ['x'])(1).x == 1",
    ],
)
def test_a_postponed_module_works_once_it_is_used(folder, use):
    program = f"import sys\n{_POSTPONE}{use}\nassert sys.modules['inspect'].__file__"
    done = folder.run(sys.executable, "-P", "-c", program)
    assert done.returncode == 0, done.output


def test_a_stand_in_and_its_module_have_the_same_core(folder):
    program = """\
import sys
from archline.cli.importing import postpone_import
postpone_import("datetime", core="_datetime")
import datetime, orjson
day = datetime.date(2027, 1, 31)
assert "__file__" not in vars(sys.modules["datetime"])
assert "date" in datetime.__all__
assert type(day) is sys.modules["datetime"].date
print(orjson.dumps(day).decode())
"""
    assert folder.run(sys.executable, "-P", "-c", program).output == '"2027-01-31"\n'


@pytest.mark.parametrize("arguments", [["hook"], ["check"], ["fmt", "--check"]], ids=" ".join)
def test_the_plain_commands_never_load_what_they_postpone(repo, arguments):
    repo.stage({"a.graph.json": graph("a>b")})
    done = repo.archline(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = done.stderr.split()
    assert done.returncode == 0 and "orjson" in imported
    assert {"click", "inspect", "copy", "datetime", "subprocess"}.isdisjoint(imported)


@pytest.mark.parametrize("options", [[], ["--no-cache"]], ids=str)
@pytest.mark.parametrize(
    "files",
    [{"a.graph.json": graph("a>b", "b>a")}, {"a.graph.json": graph("a>b")}, {"a.mmd": "pie\n"}],
    ids=["a finding", "none", "nothing to judge"],
)
def test_a_plain_check_says_what_click_would_have_it_say(repo, files, options):
    repo.write(files)
    plain = repo.archline("check", *options)
    usual = repo.archline("check", *options, "--")
    for field in ("returncode", "stdout", "stderr"):
        assert getattr(plain, field) == getattr(usual, field)


def test_a_plain_check_keeps_a_cache_unless_it_is_told_not_to(repo):
    diagram = graph({"id": "a", "refs": ["a.py"]}, archline={"reconcile": True})
    repo.write({"a.graph.json": diagram, "a.py": "import os\n"})
    repo.archline("check", "--no-cache")
    assert not (repo.root / ".git/archline/cache").exists()
    repo.archline("check")
    assert (repo.root / ".git/archline/cache").exists()


def test_own_modules_are_found_as_python_would_find_them(folder):
    program = """\
import importlib.machinery, sys
from archline.cli.importing import find_own_modules_first
find_own_modules_first()
import archline.checker.files.paths, archline.checker.files as files
for module, path in ((files.paths, files.__path__), (files, archline.checker.__path__)):
    usual = importlib.machinery.PathFinder.find_spec(module.__name__, path)
    for field in ("name", "origin", "cached", "submodule_search_locations"):
        assert getattr(module.__spec__, field) == getattr(usual, field), field
try:
    import archline.checker.nothing
except ModuleNotFoundError:
    print("missing")
"""
    assert folder.run(sys.executable, "-P", "-c", program).output == "missing\n"


def test_a_compiled_file_counts_only_while_its_source_is_the_same(folder, installed):
    program = """\
from archline.cli.importing import find_own_modules_first
find_own_modules_first()
from archline.checker.word import WORD
print(WORD)
"""
    environment = {"PYTHONPATH": str(installed.parent), "PYTHONDONTWRITEBYTECODE": ""}
    source = installed / "checker" / "word.py"

    def word_after_writing(word, time):
        source.write_text(f"WORD = {word!r}")
        os.utime(source, (time, time))
        return folder.run(sys.executable, "-P", "-c", program, env=environment).output.strip()

    assert word_after_writing("one", 1000) == "one"
    assert word_after_writing("two", 1000) == "one"  # as to Python itself
    assert word_after_writing("two", 2000) == "two"
    assert word_after_writing("three", 2000) == "three"
    assert word_after_writing("old", -1000) == "old"
