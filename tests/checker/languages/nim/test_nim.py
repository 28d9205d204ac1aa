"""Nim: the forms of an import, and the search path."""

import pytest
from scanning import scanner_of

from support import links, scanned

MODULES = {"src/a/b.nim": "", "src/a/c.nim": ""}


def found(text, files=MODULES, importer="src/main.nim"):
    return [(kind, target) for _, kind, target in links(importer, files | {importer: text})]


@pytest.mark.parametrize(
    "text",
    [
        "import a/b, a/c",
        "import a / [b, c,]",
        "import\n  a/b as d,  # why\n  ./a/c\nproc e() = discard",
        'import "a/b.nim", "a" / c',
        "import ../src/[a/[b], a/c]",
        "import a/b {.all.}, a/`c`",
        "import a.b; import a/c except d, e",
        "from a/b as d import e, f\ninclude a/c",
        "when true: import a/b\nelse:\n  import a/c",
        "#? stdtmpl\n#import a/b\nimport it's text\n#  include a/c",
    ],
)
def test_each_form_is_read(text):
    assert found(text) == [("file", "src/a/b.nim"), ("file", "src/a/c.nim")]


@pytest.mark.parametrize(
    ("manifest", "text"),
    [
        ("p.nimble", 'srcDir = "src"'),
        ("p.nimble", '[Package]\n; it\'s "old\nSrcDir = "src"'),
        ("nim.cfg", "path = src"),
        ("tests/nim.cfg", '--path:"$config/../src/"'),
        ("tests/t.nim.cfg", "-p:../src"),
        ("tests/config.nims", 'switch("path", "$projectDir/../src")'),
        ("tests/config.nims", 'switch "path", currentSourcePath.parentDir.parentDir / "src"'),
        ("config.nims", 'switch("path", thisDir() & "/src")'),
        ("tests/t.nims", '--path:"../src"'),
    ],
)
def test_a_manifest_adds_to_the_search_path(manifest, text):
    assert found("import a/b", MODULES | {manifest: text}, "tests/t.nim") == [
        ("file", "src/a/b.nim")
    ]


def test_comments_and_other_projects_add_nothing():
    files = {"nim.cfg": "# --path:src", "config.nims": "# --path:src", "x/nim.cfg": "path=../src"}
    assert found("import a/b", MODULES | files, "tests/t.nim") == [("external", "a/b")]


def test_the_file_beside_comes_first_and_then_the_last_path():
    files = {"nim.cfg": "--path:one\n--path:two", "one/a.nim": "", "two/a.nim": ""}
    assert found("import a", files) == [("file", "two/a.nim")]
    files["src/a.nim"] = ""
    assert found("import a", files) == [("file", "src/a.nim")]
    assert found("import pkg/a", files) == [("file", "two/a.nim")]


def test_a_local_file_hides_a_standard_module_but_not_its_full_name():
    files = {"src/json.nim": ""}
    expected = [("file", "src/json.nim"), ("external", "std/json"), ("external", "std/os")]
    assert found("import json, std/json, os", files) == expected


def test_only_a_name_of_the_project_is_unresolved():
    text = 'import a/gone, ./lost, other/lib, pkg/a/x\ninclude part, prelude, "nimble.paths"'
    unresolved = [target for kind, target in found(text) if kind == "unresolved"]
    assert unresolved == ["a/gone", "./lost", "part"]


def test_a_submodule_on_the_path_has_only_the_modules_of_its_name(repo):
    repo.write({"nim.cfg": "--path:vendor/nim-zip/src\n--path:vendor/tar"})
    repo.write({"main.nim": "import zip/files\nimport other"})
    repo.git("add", ".")
    for folder in ("vendor/nim-zip", "vendor/tar"):
        (repo.root / folder).mkdir(parents=True)
        repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},{folder}")
    assert [each["to"] for each in repo.report("scan")["imports"]] == ["vendor/nim-zip"]


def test_an_ignore_comment_inside_a_list_covers_it():
    text = b"import\n  a,\n  b  # archline: ignore R1 on purpose\n"
    [ignore] = scanner_of({"main.nim": text}).ignore_comments("main.nim")
    assert ignore.import_lines == [1]


def test_a_broken_manifest_is_reported():
    files = {"p.nimble": '\nsrcDir = "src', "a.nim": "import b"}
    assert scanned(files).unreadable == [("p.nimble", 2, "a string is never closed")]


def test_a_lone_cr_ends_a_line():
    files = MODULES | {"p.nimble": '# a\rsrcDir = "src"\r', "t.nim": "# a\rimport a/b"}
    assert links("t.nim", files) == [(2, "file", "src/a/b.nim")]


def test_a_relative_path_is_not_tried_along_the_search_path():
    files = {"p.nimble": 'srcDir = "src"', "src/b.nim": ""}
    assert found("import ./b", files, "src/a/c.nim") == [("unresolved", "./b")]


def test_the_sources_of_a_package_do_not_see_the_modules_around_them():
    files = {"p.nimble": 'srcDir = "src"', "times.nim": ""}
    assert found("import times", files) == [("external", "std/times")]
    assert found("import times", files, "tests/t.nim") == [("file", "times.nim")]
