import random
import runpy
import sys
import unicodedata

import pytest
from scanning import place_of

from archline.checker.languages.python import SUPPORT
from support import PROJECT, as_bytes, check_files, graph

AGREEMENT = runpy.run_path(str(PROJECT / "benchmarks" / "agreement_python.py"))
by_ast, by_lexer = AGREEMENT["by_ast"], AGREEMENT["by_lexer"]

STATEMENTS = [
    "import a",
    "import a.b as c, d",
    "import a . b",
    "import lazy, important",
    "import 菜单, ﬁn, सूची",
    "from a import b as c, d",
    "from.import a",
    "from ... a.b import*",
    "from a import(b,)",
    "from a import (  # import no; )\n b as\n c,  # '\n d\n)",
    "from \\\n a \\\n import \\\n b",
    "from lazy import fromage",
    "reimport = importé = éimport = from_ = 1",
    "x = yield from a",
    "x = (yield  # why\n from a)",
    "raise A(\n) from b",
    "raise A \\\n from b",
    "x: int = {1: 2}[1:]",
    "x = a if'import no'else b",
    "x = a if b else not'{'",
]
IN_STRINGS = ["import no", "#", "\\\\", "\\'", '\\"', "\\\n", "'", '"', "\n", "(", "{{", "}}", " "]
IN_FIELDS = ["x", "x!r", "x:>{w}", "x:#x", "x:'>3", "x[1:2]", " {1: 2} ", "x # }'\"\n", "x=", "x\n"]


def string(rng, depth=0):
    prefix = rng.choice(["", "", "r", "b", "f", "f", "F", "rf", "fR"])
    quote = rng.choice(["'", '"', "'''", '"""'])
    pieces = rng.choices(IN_STRINGS, k=rng.randrange(4))
    if "f" in prefix.lower():
        field = string(rng, depth + 1) if depth < 2 and rng.random() < 0.6 else None
        pieces.insert(rng.randint(0, len(pieces)), "{" + (field or rng.choice(IN_FIELDS)) + "}")
    return prefix + quote + "".join(pieces) + quote


def program(rng):
    lines = []
    for _ in range(rng.randint(1, 4)):
        simple = [string(rng) if rng.random() < 0.4 else rng.choice(STATEMENTS) for _ in range(2)]
        head = rng.choice(["", "", "\f", "if x: ", "class A:", "def f():\n\t", "if {1: 2}:\n  "])
        lines.append(head + "; ".join(simple[: rng.randint(1, 2)]) + rng.choice(["", ";", " # '("]))
    text = "\n".join(lines) + rng.choice(["", "\n"])
    return (
        rng.choice(["", "\ufeff"]) + text.replace("\n", rng.choice(["\n", "\r\n", "\r"]))
    ).encode()


def names(source):
    parsed = SUPPORT.read(as_bytes(source), ".py")
    assert parsed.fault is None
    return [(written.line, written.name) for written in parsed.imports]


def assert_spans_hold_the_names(data):
    text = data.decode("utf-8-sig")
    for written in SUPPORT.read(data, ".py").imports:
        held = text[place_of(written.span, text)]
        assert held == held.strip(), data
        assert unicodedata.normalize("NFKC", "".join(held.split())) == written.name, data


def test_generated_programs_agree_with_ast():
    rng, compared = random.Random(1), 0
    for _ in range(4000):
        data = program(rng)
        got = by_lexer(data)  # which must not crash on the invalid ones either
        if (wanted := by_ast(data)) is not None:
            assert got == wanted, data
            assert_spans_hold_the_names(data)
            compared += 1
    assert compared > 1500


def test_a_sample_of_the_standard_library_agrees_with_ast():
    for file in random.Random(1).sample(AGREEMENT["standard_library"](), 60):
        if (wanted := by_ast(file.read_bytes())) is not None:
            assert by_lexer(file.read_bytes()) == wanted, file


@pytest.mark.parametrize(
    "newer",
    [
        'f"{x["import no"]}"',
        'f"{x["#"]}"',
        't"{x["("]:{w["("]}}"',
        "rt'\\{x['''\nimport no\n''']}'",
        'f"{\n x # "\n}"',
        'f"{f"{f"{"("}"}"}"',
        'f"\\N{DASH}{"("}"',
        "type A[T = int] = list[T]",
    ],
)
def test_newer_syntax_is_read(newer):
    assert names(f"{newer}; import a") == [(newer.count("\n") + 1, "a")]


def test_lazy_imports():
    assert names("lazy import a\nif x: lazy from .b import c") == [(1, "a"), (2, ".b")]


def test_depth_is_no_obstacle():
    depth = sys.getrecursionlimit() * 2
    source = "(" * depth + 'f"{' * depth + "1" + '}"' * depth + ")" * depth
    assert names(source + "\nimport a") == [(2, "a")]


@pytest.mark.parametrize(
    "data",
    [
        b"#!/bin/python\n# -*- coding: latin-1-unix -*-\nimport caf\xe9",
        b"\r# vim: fileencoding=cp1252\rimport caf\xe9",
        "\ufeff# coding: utf-8\n\nimport café".encode(),
        "x = 1\n# coding: ascii\nimport café".encode(),
    ],
)
def test_coding_cookies(data):
    assert names(data) == [(3, "café")]


@pytest.mark.parametrize(
    ("source", "line", "word"),
    [
        ("import a\nx = 'open\nimport b", 2, "string"),
        ('import a\n"""\n"""\n"""open\nimport b', 4, "string"),
        ('import a\nf"{x["k"]"\nimport b', 2, "string"),
        ("import a\ndef f(:\n    pass", 2, "'(' is never closed"),
        ("import a\nx = [1)", 2, "')'"),
        ("import a\nx = 1 \\ 2", 2, "backslash"),
        ("import a\nimport", 2, "malformed"),
        ("import a\nimport b c", 2, "malformed"),
        ("import a\nimport b,", 2, "malformed"),
        ("import a\nimport .b", 2, "malformed"),
        ("import a\nimport b from c", 2, "malformed"),
        ("import a\nx = import b", 2, "malformed"),
        ("import a\nfrom import b", 2, "malformed"),
        ("import a\nfrom b import ()", 2, "malformed"),
        ("import a\nfrom b import c.d", 2, "malformed"),
        ("import a\nfrom b imprt c", 2, "malformed"),
        ("import a\nfrom b\nimport c", 2, "malformed"),
        ("import a\n<<<<<<< ours\nimport b\n=======\n>>>>>>> it's theirs", 2, "conflict"),
        ("import a\n\0", 2, "NUL"),
        (b"import a\r'\xe9'", 2, "UTF-8"),
        (b"# coding: ascii\nimport a\n'\xe9'", 3, "ascii"),
        (b"# Jos\xe9\nimport a", 1, "0xe9 is not valid UTF-8"),
        (b"#!/bin/python\n# Jos\xe9\nimport a", 2, "0xe9 is not valid UTF-8"),
        ("import a\r\n".encode("utf-16"), 1, "save the file as UTF-8"),
        ("# 上∧\nimport a".encode("utf-16"), 1, "save the file as UTF-8"),
    ],
)
def test_a_broken_file_has_a_fault_and_keeps_the_imports_that_can_be_read(source, line, word):
    parsed = SUPPORT.read(as_bytes(source), ".py")
    assert parsed.fault.line == line and word in parsed.fault.cause
    assert parsed.imports[0].name == "a"


@pytest.mark.parametrize(
    ("data", "line", "word"),
    [
        (b"# coding: klingon\nimport a", 1, "klingon"),
        (b"# coding: idna b.xn--c-.d\nimport a\n", 1, "idna"),
        (b"# Helpers for encoding: see the manual\nimport a", 1, "see"),
        (b"#!/bin/python\n# coding: hex\nimport a", 2, "hex"),
        (b"# coding: utf-16\nimport a\n", 1, "utf-16"),
        (b"# coding: utf-16\nimport a", 1, "utf-16"),
        (b"\xef\xbb\xbf# coding: latin-1\nimport a", 1, "utf-8"),
    ],
)
def test_a_refused_coding_cookie_is_reported_and_hides_no_import(data, line, word):
    parsed = SUPPORT.read(data, ".py")
    assert parsed.fault.line == line and word in parsed.fault.cause
    assert parsed.imports[0].name == "a"


@pytest.mark.parametrize("encoding", ["shift_jis", "euc_jp", "gbk"])
def test_the_line_of_a_cookie_may_itself_be_in_that_encoding(encoding):
    parsed = SUPPORT.read(f"# coding: {encoding} 日本\nimport a\n".encode(encoding), ".py")
    assert parsed.fault is None and parsed.imports[0].name == "a"


def test_a_forbidden_import_in_a_file_with_a_bad_byte_is_still_an_error():
    nodes = [{"id": name, "refs": [name]} for name in ("core", "web")]
    report = check_files(
        {
            "a.graph.json": graph(*nodes, archline={"reconcile": True}),
            "a.matrix.json": {"rules": [{"id": "R", "source": "core", "deny": ["web"]}]},
            "core/a.py": b"# Jos\xe9\nimport web\n",
            "web/__init__.py": "",
        }
    )
    severities = {finding["code"]: finding["severity"] for finding in report["findings"]}
    assert severities["SRC_UNREADABLE"] == "warning"
    assert severities["SRC_DISALLOWED_IMPORT"] == "error"


@pytest.mark.parametrize(
    "source",
    [
        "if TYPE_CHECKING: import typed; import typed\nimport run",
        "if t.TYPE_CHECKING:\n  import typed\nelif x:\n  import run\nelse: import run",
        "from typing import (TYPE_CHECKING as TC)\nif TC:\n  import typed\nimport run",
        "def f():\n\tif TYPE_CHECKING:\n\t\tif x: pass\n\t\telse: import typed\n\timport run",
        "if TYPE_CHECKING:\n  x = (\n1)\n# note\n\n  '''\n'''\n  import typed\n'doc'; import run",
        "if x: import run\nelif (\n  TYPE_CHECKING  # why\n):\n  import typed\n\fimport run",
        "if x > (1, 2) and TYPE_CHECKING: import typed\nif x or TYPE_CHECKING: import run",
        "if not TYPE_CHECKING: import run\nelse: import typed\nif x: pass\nelse: import run",
        "if TYPE_CHECKING: import typed\nif MY_TYPE_CHECKING: import run",
        "if f(TYPE_CHECKING): import run\nif TYPE_CHECKING is False: import run",
        "if x:\n  if not TYPE_CHECKING: import run\nelse:\n  import run",
    ],
)
def test_type_checking(source):
    imports = [m for m in SUPPORT.read(source.encode(), ".py").imports if m.name != "typing"]
    assert len(imports) == source.count("import typed") + source.count("import run")
    assert [m.type_only for m in imports] == [m.name == "typed" for m in imports]
