import pytest

from archline.checker.languages.python import SUPPORT
from support import scanned

FILES = dict.fromkeys(
    ["p/__init__.py", "p/m.py", "p/0001_a.py", "p/sub/__init__.py", "p/sub/n.py"], ""
)


def loaded(source, importer="p/sub/a.py"):
    """What the file imports besides the standard library."""
    scan = scanned(FILES | {importer: source})
    assert scan.unreadable == []
    signs = {"file": "", "unresolved": "?", "external": "@"}
    targets = [signs[found.kind] + found.target for found in scan.imports]
    return " ".join(name for name in targets if not name.startswith(("@importlib", "@builtins")))


@pytest.mark.parametrize(
    ("call", "wanted"),
    [
        ("importlib.import_module('p.m')", "p/m.py"),
        ("importlib . import_module ( # é\n name = r'''p.m''',\n).x", "p/m.py"),
        ("importlib.import_module('p.' 'm', package=anything)", "p/m.py"),
        ("importlib.import_module('p.0001_a')", "p/0001_a.py"),
        ("importlib.import_module('redis.a')", "@redis.a"),
        ("importlib.import_module('p.gone')", "?p.gone"),
        ("importlib.import_module('.m', 'p')", "p/m.py"),
        ("importlib.import_module(package='p.sub', name='..m')", "p/m.py"),
        ("importlib.import_module('.', 'p')", "p/__init__.py"),
        ("importlib.import_module('..m', 'p')", "?..m"),
        ("importlib.import_module('.n', __package__)", "p/sub/n.py"),
        ("importlib.import_module('..m', package=__spec__.parent)", "p/m.py"),
        ("importlib.import_module('..n', __name__)", "p/sub/n.py"),
        ("importlib.import_module(f'{__package__}.n')", "p/sub/n.py"),
        ("importlib.import_module(__package__ + '.n')", "p/sub/n.py"),
        ("__import__('p.m')", "p/m.py"),
        ("importlib.__import__('p', fromlist=['m', 'x'])", "p/m.py p/__init__.py"),
        ("__import__('m', globals(), locals(), [], 2)", "p/m.py"),
        ("__import__('', globals(), fromlist=('n',), level=1)", "p/sub/n.py"),
        ("__import__('p.m', {}, {}, [], -1)", "p/m.py"),
    ],
)
def test_where_a_call_leads(call, wanted):
    assert loaded(f"import importlib\nx = {call}\n") == wanted


def test_the_name_of_an_init_file_is_its_package():
    source = "import importlib\nimportlib.import_module('.m', __name__)"
    assert loaded(source, "p/__init__.py") == "p/m.py"


@pytest.mark.parametrize(
    "call",
    [
        "import_module(name)",
        "import_module('p.' + name)",
        "import_module('p.%s' % name)",
        "import_module(f'p.{name}')",
        "import_module('p.{}'.format(name))",
        "import_module('p.m' if a else b)",
        "import_module('.m')",
        "import_module('.m', app.name)",
        "import_module('')",
        "import_module(b'p.m')",
        "import_module(__name__)",
        "__import__('m', level=depth)",
        "'''import_module('p.m')''' # import_module('p.m')",
        "self.import_module('p.m')",
        "f().import_module('p.m')",
        "a.importlib.import_module('p.m')",
        "try_import_module('p.m')",
    ],
)
def test_a_call_that_names_no_module_is_no_import(call):
    assert loaded(f"import importlib\nfrom importlib import import_module\n{call}\n") == ""


HEAD = "from importlib import import_module\n"


@pytest.mark.parametrize(
    "source",
    [
        HEAD + "import_module(M)",
        "import importlib as il\nil.import_module(M)",
        "import os.path as _, importlib.util\nimportlib.import_module(M)",
        "from importlib import (  # a\n reload,\n import_module as load,\n)\nload(M)",
        "from importlib import *\nimport_module(M)",
        "import importlib\nload: Loader = importlib.import_module\ndef f(): return load(M)",
        "import builtins; builtins.__import__(M)",
        "def f():\n  return import_module(M)\n" + HEAD,
        "def f():\n  from importlib import import_module\n  def g():\n    import_module(M)",
        HEAD + "def f(import_module): pass\ndef g():\n  import_module(M)",
        HEAD + "def f():\n  import_module = 1\nimport_module(M)",
        HEAD + "class A:\n  def import_module(self):\n    return import_module(M)",
        HEAD + "import_module(M)\nimport_module = None",
        HEAD + "f(import_module=1)\nimport_module(M)",
        HEAD + "x = [1 for import_module in a]\nimport_module(M)",
        f"try:\n  {HEAD}except ImportError:\n  def import_module(a): pass\nimport_module(M)",
        f"try: {HEAD}except ImportError: import_module = None\nimport_module(M)",
    ],
)
def test_the_function_is_known_under_any_name(source):
    found = loaded(source.replace("(M)", "('p.m')"))
    assert found.removeprefix("@os.path ") == "p/m.py"


@pytest.mark.parametrize(
    "source",
    [
        "import_module(M)",
        "from .n import import_module\nimport_module(M)",
        "from . import n as importlib\nimportlib.import_module(M)",
        "def import_module(name): pass\nimport_module(M)",
        "def __import__(name): pass\n__import__(M)",
        HEAD + "def import_module(name): pass\nimport_module(M)",
        HEAD + "async def f(a: int = 1, *,\n import_module=None):\n  import_module(M)",
        HEAD + "def f():\n  import_module = g()\n  def h():\n    import_module(M)",
        HEAD + "def f():\n  for a, import_module in b:\n    import_module(M)",
        HEAD + "def f():\n  with g() as import_module: import_module(M)",
        HEAD + "f = lambda import_module: import_module(M)",
        "import importlib\ndef f(importlib):\n  importlib.import_module(M)",
        "def f():\n  from importlib import import_module as load\ndef g():\n  load(M)",
    ],
)
def test_another_thing_of_the_same_name_imports_nothing(source):
    assert "p/m.py" not in loaded(source.replace("(M)", "('p.m')"))


def test_a_call_has_its_own_line_and_span_and_may_be_type_only():
    text = (
        "# 😀\nif TYPE_CHECKING:\n  __import__('a')\n"
        "x = ['é',\n  __import__(  # é\n  fromlist=['é'], name=r'r'),\n]\nimport c"
    )
    imports = SUPPORT.read(text.encode(), ".py").imports
    assert [(one.line, one.name, one.type_only) for one in imports] == [
        (3, "a", True),
        (5, "r", False),
        (8, "c", False),
    ]
    assert [text[one.span.start - 1 : one.span.end] for one in imports] == ["'a", "'r", " c"]


@pytest.mark.parametrize("text", ["__import__('a', " * 500, "__import__('a' +)", "__import__('a"])
def test_a_broken_call_is_no_import(text):
    assert not SUPPORT.read(text.encode(), ".py").imports


@pytest.mark.parametrize(
    "source",
    ['MODS = [\n  __import__("p.m"),\n', 'x = (1,\nimportlib.import_module("p.m")\n'],
)
def test_a_call_in_a_bracket_that_is_never_closed_is_listed_and_its_file_reported(source):
    scan = scanned(FILES | {"p/w.py": source})
    assert [(found.line, found.target) for found in scan.imports] == [(2, "p/m.py")]
    assert [found.path for found in scan.unreadable] == ["p/w.py"]
