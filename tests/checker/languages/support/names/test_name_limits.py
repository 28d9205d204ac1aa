"""The limits on names and nesting in the languages of the JVM and of .NET."""

import pytest

from support import links, scanned

TOO_LONG = "a dotted name has more than 200 parts"
TOO_DEEP = "scopes are nested more than 500 deep"


def faults(files):
    return [(fault.line, fault.cause) for fault in scanned(files).unreadable]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("A.java", "\nimport NAME;"),
        ("A.java", "\nclass A { int a = NAME; }"),
        ("A.kt", "\npackage NAME"),
        ("A.kt", "\nimport NAME"),
        ("A.kt", "\n@A(NAME) class B"),
        ("A.kt", "\nval b = NAME"),
        ("A.scala", "\nimport NAME"),
        ("A.cs", "\nusing NAME;"),
        ("A.fs", "\nnamespace NAME"),
    ],
)
def test_a_name_may_have_200_parts(path, text):
    assert faults({path: text.replace("NAME", "a" + ".a" * 199)}) == []
    assert faults({path: text.replace("NAME", "a" + ".a" * 200)}) == [(2, TOO_LONG)]


@pytest.mark.parametrize(
    ("path", "most"), [("A.java", 250), ("A.kt", 500), ("A.scala", 500), ("A.cs", 500)]
)
def test_scopes_may_be_nested_500_deep(path, most):
    def nested(depth):
        return {path: "class A {\n" * depth + "}\n" * depth}

    assert faults(nested(most)) == []
    assert faults(nested(most + 1)) == [(most + 1, TOO_DEEP)]


def test_the_imports_beside_a_name_that_is_too_long_still_count():
    text = "import " + "a." * 200 + "A;\nimport b.B;"
    files = {"A.java": text, "b/B.java": "package b; public class B {}"}
    assert links("A.java", files) == [(2, "file", "b/B.java")]


def test_nested_modules_of_fsharp_count_as_the_parts_of_a_name():
    def nested(depth):
        lines = [" " * column + "module M =" for column in range(depth)]
        return {"A.fs": "\n".join(["namespace N", *lines, " " * depth + "let a = 1"])}

    assert faults(nested(199)) == []
    assert faults(nested(200)) == [(201, TOO_LONG)]


def test_a_line_that_is_too_long_for_the_grammar_of_fsharp_keeps_its_links():
    files = {
        "A.fs": "module Kiln\nlet heat = 1\nlet size = 2",
        "C.fs": "module Clay\nlet mass = 1",
        "B.fs": "module B\nopen Kiln\nlet a mass = [" + "1; " * 5000 + "mass; Clay.mass]",
    }
    assert links("B.fs", files) == [(2, "file", "A.fs"), (3, "file", "C.fs")]


def test_a_branch_of_csharp_may_depend_on_200_conditions():
    def chain(length):
        return {"A.cs": "#if A\n" + "#elif B\n" * (length - 1) + "#endif\n"}

    assert faults(chain(200)) == []
    assert faults(chain(201)) == [(201, "this branch depends on more than 200 conditions")]
