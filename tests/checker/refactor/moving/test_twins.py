import pytest
from moving import moved

from archline.checker.project.project import Project
from archline.checker.refactor.moving.move import CannotMove, Move
from archline.checker.rules.catalog import CODES
from support import memory_tree

MAIN = "m/src/main/java"
TEST = "m/src/test/java"
KILN = {
    f"{MAIN}/kiln/Oven.java": "package kiln; public class Oven { int heat; public int size; }",
    f"{TEST}/kiln/OvenTest.java": "package kiln; class OvenTest { int a = new Oven().heat; }",
}


def move_of(files, source, destination):
    project = Project(memory_tree(files), CODES)
    return Move(source, destination, project.scanner, lambda tree: project.at(tree).scanner)


@pytest.mark.parametrize(
    ("source", "destination"),
    [
        (f"{MAIN}/kiln", f"{MAIN}/pot/heat"),
        (f"{TEST}/kiln", f"{TEST}/pot/heat"),
        (f"{MAIN}/kiln/Oven.java", f"{MAIN}/pot/heat/Oven.java"),
    ],
)
def test_a_test_that_needs_its_package_comes_along(source, destination):
    assert moved(KILN, source, destination) == {
        path.replace("kiln", "pot/heat"): text.replace("kiln", "pot.heat")
        for path, text in KILN.items()
    }


def test_the_twins_are_those_of_one_module_and_the_source_comes_last():
    twins = ["m/src/androidTest/java", "m/src/main/kotlin", "m/src/test/resources"]
    strangers = ["n/src/main/java", "m/src/main/webapp", "m/x/src/test/java"]
    files = {f"{root}/kiln/a.txt": "" for root in twins + strangers} | KILN
    files[f"{TEST}/kilns/a.txt"] = ""
    steps = move_of(files, f"{MAIN}/kiln", f"{MAIN}/heat").steps
    assert list(steps.items()) == [
        (f"{root}/kiln", f"{root}/heat") for root in [*sorted([*twins, TEST]), MAIN]
    ]


def test_a_twin_joins_a_folder_that_is_there_but_overwrites_nothing():
    files = {**KILN, f"{TEST}/heat/Fire.java": "package heat; class Fire {}"}
    assert f"{TEST}/heat/OvenTest.java" in moved(files, f"{MAIN}/kiln", f"{MAIN}/heat")
    files[f"{TEST}/heat/OvenTest.java"] = "package heat; class OvenTest {}"
    with pytest.raises(CannotMove, match=r"heat/OvenTest\.java exists already"):
        moved(files, f"{MAIN}/kiln", f"{MAIN}/heat")


def test_nothing_follows_a_folder_out_of_its_root():
    assert len(move_of(KILN, f"{MAIN}/kiln", "n/src/main/java/heat").steps) == 1


def test_a_test_that_can_do_with_an_import_stays():
    files = {path: text.replace(".heat", ".size") for path, text in KILN.items()}
    after = moved(files, f"{MAIN}/kiln/Oven.java", f"{MAIN}/heat/Oven.java")
    assert "import heat.Oven;" in after[f"{TEST}/kiln/OvenTest.java"]


@pytest.mark.parametrize(
    ("oven", "test"),
    [
        ("class Oven {}", "class OvenTest { Oven a; }"),
        ("public class Oven { Oven() {} }", "class OvenTest { Object a = new Oven(); }"),
        (
            "public class Oven { static int MAX; }",
            "import static kiln.Oven.*; class OvenTest { int a = MAX; }",
        ),
    ],
)
def test_each_kind_of_access_brings_a_test_along(oven, test):
    files = {
        f"{MAIN}/kiln/Oven.java": f"package kiln; {oven}",
        f"{TEST}/kiln/OvenTest.java": f"package kiln; {test}",
    }
    after = moved(files, f"{MAIN}/kiln/Oven.java", f"{MAIN}/heat/Oven.java")
    assert f"{TEST}/heat/OvenTest.java" in after
