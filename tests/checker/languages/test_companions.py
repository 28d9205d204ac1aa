"""The files that are in use whenever another is, though no import says so."""

from scanning import scanner_of


def companions(files):
    """By path, for the files that have any."""
    scanner = scanner_of({path: text.encode() for path, text in files.items()})
    found = {path: sorted(scanner.companions(path)) for path in files}
    return {path: others for path, others in found.items() if others}


def test_python_has_packages_and_stubs():
    paths = ["p/__init__.py", "p/space/m.py", "p/space/m.pyi", "p/other.py", "top.py", "a.md"]
    assert companions(dict.fromkeys(paths, "")) == {
        "p/space/m.py": ["p/__init__.py", "p/space/m.pyi"],
        "p/space/m.pyi": ["p/__init__.py", "p/space/m.py"],
        "p/other.py": ["p/__init__.py"],
    }


def test_a_script_has_its_declarations():
    paths = ["a.js", "a.d.ts", "b.mjs", "b.d.mts", "c.js", "c.d.cts"]
    assert companions(dict.fromkeys(paths, "")) == {
        "a.js": ["a.d.ts"],
        "a.d.ts": ["a.js"],
        "b.mjs": ["b.d.mts"],
        "b.d.mts": ["b.mjs"],
    }


def test_go_has_its_package():
    files = dict.fromkeys(["p/a.go", "p/b.go", "p/a_test.go", "p/q/c.go"], "package p")
    files["p/gen.go"] = "//go:build ignore\n\npackage main"
    assert companions(files) == {
        "p/a.go": ["p/b.go"],
        "p/b.go": ["p/a.go"],
        "p/a_test.go": ["p/a.go", "p/b.go"],
    }


def test_java_has_what_it_names_in_its_folder():
    files = {
        "module-info.java": "module m {}",
        "p/package-info.java": "package p;",
        "p/A.java": "package p; class A { B b; }",
        "p/B.java": "package p; class B {}",
        "p/Unused.java": "package p; class Unused {}",
    }
    assert companions(files)["p/A.java"] == ["module-info.java", "p/B.java", "p/package-info.java"]


def test_csharp_has_what_it_names_in_its_folder_and_its_other_parts():
    files = {
        "Usings.cs": "global using System;",
        "p/A.cs": "namespace P; partial class A { B b; }",
        "q/A.More.cs": "namespace P; partial class A {}",
        "p/B.cs": "namespace P; class B {}",
        "p/Unused.cs": "namespace P; class Unused {}",
    }
    assert companions(files)["p/A.cs"] == ["Usings.cs", "p/B.cs", "q/A.More.cs"]


def test_a_header_has_its_source_file():
    files = {
        "a.h": "",
        "a.c": "",
        "include/b.hpp": "",
        "src/b.cpp": '#include "../include/b.hpp"',
        "other/b.cpp": "",
        "m.cppm": "export module m;",
        "src/work.cpp": "module m;",
    }
    assert companions(files) == {
        "a.h": ["a.c"],
        "include/b.hpp": ["src/b.cpp"],
        "m.cppm": ["src/work.cpp"],
    }


def test_rust_has_the_modules_around_it():
    files = {
        "Cargo.toml": '[package]\nname = "p"',
        "src/lib.rs": "pub mod a;",
        "src/a.rs": "pub mod b;",
        "src/a/b.rs": "",
    }
    assert companions(files) == {
        "src/a.rs": ["src/lib.rs"],
        "src/a/b.rs": ["src/a.rs", "src/lib.rs"],
    }


def test_a_file_that_cannot_be_read_has_none():
    assert companions({"A.java": "\0class {", "A.cs": "#if\n", "a.rs": "mod", "a.go": '"'}) == {}
