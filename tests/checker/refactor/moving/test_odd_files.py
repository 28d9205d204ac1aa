"""Files that are damaged, huge or oddly saved, and moves that are large."""

import pytest
from moving import moved, moved_bytes

from archline.checker.files.tree import MemoryTree
from archline.checker.project.project import Project
from archline.checker.refactor.moving.move import CannotMove
from archline.checker.refactor.moving.plan import plan_move
from archline.checker.rules.catalog import CODES
from support import as_bytes, memory_tree

USER = {"a.ts": "import './kiln'", "kiln.ts": ""}
HUGE = "// jest.mock('x'), import\n" + " " * 5 * 2**20
JAVA = "src/main/java/pot"


def planned(tree, source, destination):
    return plan_move(Project(tree, CODES), source, destination, lambda project: [])


def refusal(files, source, destination):
    with pytest.raises(CannotMove) as raised:
        moved(files, source, destination)
    return str(raised.value)


@pytest.mark.parametrize(
    "other",
    [
        {"film.ts": b"G@\0\x10\0"},
        {"a.css": b"\0" * 9},
        {"bundle.js": HUGE},
        {"report.html": f"<script>{HUGE}</script>"},
    ],
    ids=lambda other: min(other),
)
def test_a_binary_or_huge_file_without_the_name_is_passed_over(other):
    assert moved(USER | other, "kiln.ts", "oven.ts") == {"a.ts": "import './oven'"}


def test_utf_16_without_a_bom_may_hide_an_import():
    files = USER | {"b.ts": "import './kiln'".encode("utf-16-le")}
    assert refusal(files, "kiln.ts", "oven.ts").startswith("b.ts:1: an import may have been missed")


def test_a_file_that_cannot_be_opened_may_hide_an_import():
    class Locked(dict):
        def __getitem__(self, path):
            if path == "a.py":
                raise PermissionError(13, "Permission denied")
            return super().__getitem__(path)

    tree = MemoryTree(Locked({"a.py": b"import kiln", "kiln.py": b""}))
    with pytest.raises(CannotMove, match=r"a\.py:1: .* Permission denied"):
        planned(tree, "kiln.py", "oven.py")


def test_a_broken_manifest_gets_a_caution():
    files = {"tsconfig.json": "{\n<<<<<<< HEAD", "a.ts": "import '@/kiln'", "kiln.ts": ""}
    assert planned(memory_tree(files), "kiln.ts", "oven.ts").to_check == [
        "tsconfig.json:2 cannot be read, so names that rest on it may not have followed"
    ]


def test_a_bad_byte_in_a_name_is_not_lost():
    assert "encoding cannot be kept" in refusal({"a.ts": b"import './caf\xe9'"}, "a.ts", "x/a.ts")


def test_an_edit_that_would_land_elsewhere_in_a_legacy_encoding_is_refused():
    files = {"a.py": b"# coding: latin-1\n'\xc3\xa9'; import kiln\n", "kiln.py": ""}
    assert "encoding cannot be kept" in refusal(files, "kiln.py", "oven.py")


def test_each_of_many_edits_finds_its_place_among_mixed_line_ends():
    text = "import './{0}' // é\r\nimport './{0}'\n\r\n" * 500
    files = {"a.ts": text.format("kiln"), "kiln.ts": ""}
    assert moved_bytes(files, "kiln.ts", "x/oven.ts") == {"a.ts": as_bytes(text.format("x/oven"))}


def test_a_tsconfig_with_cr_for_line_ends_follows():
    text = '// Files\r{{"files": ["{}.ts"]}}\r'
    files = {"tsconfig.json": text.format("kiln"), "kiln.ts": ""}
    assert moved(files, "kiln.ts", "oven.ts") == {"tsconfig.json": text.format("oven")}


@pytest.mark.parametrize("comment", ["", "%% kiln/m1.py\n"])
def test_many_refs_of_a_text_diagram_follow_and_its_comments_stay(comment):
    lines = [f"m{n}\n%% archline: refs m{n}={{0}}/m{n}.py\n" for n in range(12)]
    text = f"flowchart LR\n{comment}" + "".join(lines)
    files = {f"kiln/m{n}.py": "" for n in range(12)} | {"a.mmd": text.format("kiln")}
    plan = planned(memory_tree(files), "kiln", "oven")
    assert plan.edited == {"a.mmd": text.format("oven").encode()}


def test_python_too_deep_for_its_parser_is_refused():
    files = {"a.py": "import kiln\nx = " + "-" * 20_000 + "1", "kiln.py": ""}
    assert "cannot parse it" in refusal(files, "kiln.py", "oven.py")


def java_move(clay):
    files = {
        f"{JAVA}/kiln/Oven.java": "package pot.kiln; public class Oven {}",
        f"{JAVA}/kiln/Clay.java": f"package pot.kiln;\n{clay}",
    }
    return files, f"{JAVA}/kiln/Oven.java", f"{JAVA}/heat/Oven.java"


def test_super_outside_any_java_class():
    edited = moved(*java_move("Oven oven; void main() { super.toString(); }"))
    assert "import pot.heat.Oven;" in edited[f"{JAVA}/kiln/Clay.java"]


def test_java_bases_that_rest_on_too_many_others_are_refused():
    def chain(length):
        return "".join(f"class D{n} extends D{n + 1}.X {{}}" for n in range(length))

    assert f"{JAVA}/heat/Oven.java" in moved(*java_move(chain(50)))
    assert "limit of 50" in refusal(*java_move(chain(60)))


def test_a_namespace_with_an_at_sign_is_refused():
    files = {"P/P.csproj": '<Project Sdk="x"/>', "P/K/A.cs": "namespace P.@K;\nclass A {}"}
    assert "cannot rewrite its `namespace`" in refusal(files, "P/K/A.cs", "P/H/A.cs")


def test_java_and_kotlin_give_one_caution_for_the_resources_of_their_package():
    files = {
        f"{JAVA}/kiln/Oven.java": "package pot.kiln; public class Oven {}",
        f"{JAVA}/kiln/Clay.kt": "package pot.kiln\nclass Clay",
        "src/main/resources/pot/kiln/heat.txt": "",
    }
    plan = planned(memory_tree(files), f"{JAVA}/kiln/Oven.java", f"{JAVA}/heat/Oven.java")
    assert len(plan.to_check) == 1
