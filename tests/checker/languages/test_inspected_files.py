"""Whether an import is deferred, and the names that it takes."""

import pytest
from scanning import MemoryCache, scanner_of

from archline.checker.languages.scanner import Scanner


def answers(question, path, text, others=()):
    """The answer by target, which no BOM, line end or cache may change."""

    def ask(data, cache=None):
        scanner = scanner_of({path: data, **dict.fromkeys(others, b"")}, cache)
        return {found.target: question(scanner, found) for found in scanner.imports_of(path)}

    plain = ask(text.encode())
    cache = MemoryCache()
    data = b"\xef\xbb\xbf" + text.encode().replace(b"\n", b"\r\n")
    assert ask(data, cache) == plain
    writes = cache.writes
    assert ask(data, cache) == plain
    assert cache.writes == writes
    return plain


PYTHON = '''\
import now1  # é 🙂
try:
    import now2
except ImportError:
    if x: import now3
class A:
    import now4
    async def method(self,
a):
        """
def text():
"""
# a comment
        x = 1 + \\
2
        import later1
        class B:
            from later2 import b
    import now5
    def short(self): import later3
define = 1; import now6
lazy import later4
if x: lazy from later5 import a; import now7
lazy = 1; import now8
__import__("later6")
f = lambda: importlib.import_module("later7")
import now9; __import__("now9")
'''
SCRIPT = """\
import a from "now1"; // é 🙂
export * from "now2";
const b = require("now3");
if (b) { require("now4") }
class A { static { require("now5") } m() { require("later1") } }
function f() { return require("later2") }
const g = () => require("later3");
await import("later4");
import(b ? "later5" : "later6");
import "now6"; import("now6");
import("later7"); require("now7");
"""


@pytest.mark.parametrize(
    ("path", "text", "count"),
    [
        ("a.py", PYTHON, 16),
        ("a.js", SCRIPT, 14),
        ("a.ts", SCRIPT + 'type T = import("now8").T; import c = require("now9")', 16),
        (
            "a.vue",
            f"<template><b @a=\"import('later0')\"/></template><script>{SCRIPT}</script>",
            15,
        ),
        ("a.js", '// @flow\nimport "now1"\ntype A = {| a: ?B |}\nimport("later1")', 2),
        ("A.java", 'import now.A; class B { now.C f() { Class.forName("later.D"); } }', 3),
        ("A.cs", 'using now.A; class B { void F() { Type.GetType("later.D"); } }', 2),
        ("a.rs", "fn f() { use now::a; }", 1),
        ("a.go", 'package a\nimport "now"', 1),
        ("a.c", "void f() {\n#include <now.h>\n}", 1),
    ],
)
def test_deferred_imports(path, text, count):
    deferred = answers(Scanner.is_deferred, path, text)
    assert deferred == {target: target.startswith("later") for target in deferred}
    assert len(deferred) == count


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ('import.meta.glob("./b/*.js")', True),
        ('import.meta.glob(["./b/*.js"], {eager: false})', True),
        ('import.meta.glob("./b/*.js", {eager: true})', False),
        ('import.meta.globEager("./b/*.js")', False),
        ('require.context("./b")', False),
        ('require.context("./b", true, /js/, "lazy")', True),
        ('import.meta.webpackContext("./b", {mode: "lazy"})', True),
    ],
)
def test_a_bundlers_imports_are_deferred_if_lazy(call, expected):
    assert answers(Scanner.is_deferred, "a.js", call, ["b/c.js"]) == {"b/c.js": expected}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("from p.m import c, d as e", {"p/m.py": ["c", "d"]}),
        ("from p.m import (\n  größe,  # why\n)", {"p/m.py": ["größe"]}),
        ("from p import m, c", {"p/m.py": [], "p/__init__.py": ["c"]}),
        ("from . import m, c", {"p/m.py": [], "p/__init__.py": ["c"]}),
        ("from p import space, c", {"p/__init__.py": ["c"]}),
        ("from p.space import n", {"p/space/n.py": []}),
        ("import p.m", {"p/m.py": []}),
        ("from p import *", {"p/__init__.py": ["*"]}),
        ("from . \\\n import*", {"p/__init__.py": ["*"]}),
        ("from .m import a; from p.m import b, a; from p import m", {"p/m.py": ["a", "b"]}),
        ("importlib.import_module('.m', 'p')", {"p/m.py": []}),
        ("from os import sep", {"os": ["sep"]}),
    ],
)
def test_names_that_python_takes(text, expected):
    others = ["p/__init__.py", "p/m.py", "p/space/n.py"]
    assert answers(Scanner.names_taken, "p/a.py", text, others) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('import a, {b, c as d, type E, type F as G,} from "m"', ["default", "b", "c", "E", "F"]),
        ('import {\n größe, // x, y\n /* import z */ b\n} from "m"', ["größe", "b"]),
        ('import {type, as as as, "a-b" as c} from "m"', ["type", "as", "a-b"]),
        ('import type {A} from "m"', ["A"]),
        ('import type A from "m"', ["default"]),
        ('import a, * as b from "m"', ["default", "*"]),
        ('import{a}from"m";import{b}from"m"', ["a", "b"]),
        ('export {a as b, default} from "m"', ["a", "default"]),
        ('export * from "m"', ["*"]),
        ('export type * as A from "m"', ["*"]),
        ('import {} from "m"', []),
        ('import "m"', []),
        ('const {a} = require("m")', []),
        ('export const {a} = await import("m")', []),
    ],
)
def test_names_that_typescript_takes(text, expected):
    assert answers(Scanner.names_taken, "a.ts", text) == {"m": expected}


def test_a_scan_inspects_nothing():
    cache = MemoryCache()
    scanner_of({"a.py": b"def f():\n import b"}, cache).scan(["a.py"])
    assert [section.partition("-")[0] for section, _ in cache.entries] == ["imports"]
