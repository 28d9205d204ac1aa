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


@pytest.mark.parametrize(
    "config",
    [{}, {"tsconfig.json": {"compilerOptions": {"allowJs": True}}}],
)
def test_a_script_that_becomes_typescript_is_not_said_to_enter_a_config(config):
    assert cautions({"a.js": "", **config}, "a.js", "a.ts") == []


def test_javascript_that_comes_to_import_typescript_is_pointed_out():
    [words] = cautions({"a.js": "", "m.js": "import './a.js'"}, "a.js", "a.ts")
    assert words.startswith("m.js imports a.ts now, and no tsconfig compiles it")


def test_a_file_that_a_computed_name_may_mean_is_pointed_out():
    files = {"a.js": "require('./words/in_' + n)", "words/in_en.js": "", "words/all.js": ""}
    assert cautions(files, "words/in_en.js", "in_en.js") == [
        "a.js:1 builds a name at run time, which may have led to words/in_en.js"
    ]
    assert cautions(files, "words/all.js", "all.js") == []
    assert cautions(files, "words", "texts") == []


def test_a_module_that_leaves_its_type_behind_is_pointed_out():
    files = {"p/package.json": {"type": "module"}, "p/a.js": "export default 1"}
    assert cautions(files, "p/a.js", "a.js") == [
        "a.js is an ES module, but no suffix or `type` tells Node so now"
    ]


def test_resources_that_move_with_their_package_are_pointed_out():
    files = {"src/main/java/a/A.java": "package a; class A {}", "src/main/resources/a/w.txt": ""}
    assert cautions(files, "src/main/java/a", "src/main/java/b") == [
        "resources moved with their package, so the name a is gone"
    ]
