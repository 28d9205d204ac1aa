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


@pytest.mark.parametrize("arguments", [["hook"], ["fmt", "--check"]], ids=" ".join)
def test_the_plain_commands_never_load_what_they_postpone(repo, arguments):
    repo.stage({"a.graph.json": graph("a>b")})
    done = repo.archline(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = done.stderr.split()
    assert done.returncode == 0 and "orjson" in imported
    assert {"inspect", "copy", "subprocess"}.isdisjoint(imported)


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
