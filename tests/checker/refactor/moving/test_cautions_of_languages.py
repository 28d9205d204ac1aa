import pytest

from archline.checker.project.project import Project
from archline.checker.refactor.moving.code import moved_code
from archline.checker.refactor.moving.move import Move
from archline.checker.rules.catalog import CODES
from support import memory_tree


def cautions(files, source, destination):
    project = Project(memory_tree(files), CODES)
    move = Move(source, destination, project.scanner, lambda tree: project.at(tree).scanner)
    return moved_code(move).cautions


@pytest.mark.parametrize(
    ("text", "others", "words"),
    [
        ("read(__dirname)", {}, "b/a.ts uses `__dirname`, which is another folder now"),
        (
            "import.meta.glob('./x/*')",
            {"a/x/c.ts": ""},
            "the glob in b/a.ts gives its modules other keys now",
        ),
        (
            "",
            {"tsconfig.json": {"include": ["b"]}},
            "a tsconfig includes b/a.ts now, and none did before",
        ),
    ],
)
def test_what_no_import_of_a_script_shows_is_pointed_out(text, others, words):
    files = {"a/a.ts": text, **others}
    assert cautions(files, "a/a.ts", "b/a.ts") == [words]
    assert cautions(files, "a/a.ts", "a/b.ts") == []


def test_the_resources_and_the_javadoc_of_a_package_are_pointed_out():
    files = {
        "src/main/java/a/A.java": "package a; public class A {}",
        "src/main/java/a/B.java": "package a; /** {@link A} */ public class B {}",
        "src/main/resources/a/words.txt": "",
    }
    assert cautions(files, "src/main/java/a/A.java", "src/main/java/b/A.java") == [
        "src/main/resources/a has resources of the package that a class has left",
        "the Javadoc of src/main/java/a/B.java links to A, now in another package",
    ]
