"""Haskell: the forms of an import, and how Cabal's and hpack's files place a module."""

import pytest
from scanning import scanner_of

from support import as_bytes, links, scanned


def cabal(name, *lines):
    return "\n".join([f"name: {name}", *lines, ""])


def library(name, *fields):
    return cabal(name, "library", "  hs-source-dirs: src", *[f"  {field}" for field in fields])


def targets(source, files):
    return [(kind, target) for _, kind, target in links(source, files)]


POT = {"pot.cabal": library("pot"), "src/Pot/Kiln.hs": "module Pot.Kiln where"}
KILN = ("file", "src/Pot/Kiln.hs")
CORE = {"core/core.cabal": library("core", "exposed-modules: Core"), "core/src/Core.hs": ""}
APP = {"app/app.cabal": library("app", "build-depends: core ^>=1"), "app/src/A.hs": "import Core"}


@pytest.mark.parametrize(
    "text",
    [
        "import qualified Pot.Kiln as K",
        "import Pot.Kiln qualified as K hiding (a)",
        "import safe qualified Pot.Kiln",
        "import splice Pot.Kiln",
        "import\tqualified\tPot.Kiln",
        'import "pot" Pot.Kiln',
        'import qualified "this" Pot.Kiln',
        "import {-# SOURCE #-} Pot.Kiln",
        "import Pot.Kiln(type (+), MACRO(1 2))",
        "import {- why -}\n  Pot.Kiln",
        "module A where { import Pot.Kiln; a = 1 }",
        "module A ((-->)) where import Pot.Kiln",
        "import Pot.Kiln\n#if A\n  (a,\n#else\n  (b,\n#endif\n  c)",
    ],
)
def test_each_form_of_import(text):
    files = POT | {"src/A.hs": text}
    assert links("src/A.hs", files) == [(1, *KILN)]
    assert scanned(files).unreadable == []


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("src/A.lhs", "import No {-\n> import Pot.Kiln"),
        ("src/A.lhs", "\\begin{code}\nimport Pot.Kiln\n\\end{code}\nimport No"),
        ("src/A.lhs", "```haskell\nimport Pot.Kiln\n```\n> Then import it.\n```\nimport No\n```"),
        ("src/A.lhs", "~~~ {.haskell}\nimport Pot.Kiln\n~~~\n```haskell ignore\nimport No\n```"),
        ("src/A.lhs", "\n> import Pot.Kiln\n\n```haskell\nimport No\n```"),
        ("src/A.hsc", "#include <import.h>\nimport Pot.Kiln"),
        ("src/A.chs", "module A where\n{#import Pot.Kiln#}"),
    ],
)
def test_each_kind_of_source(path, text):
    assert links(path, POT | {path: text}) == [(2, *KILN)]


def test_a_name_beyond_ascii():
    files = POT | {"src/Über.hs": "", "src/A.hs": "import Über"}
    assert targets("src/A.hs", files) == [("file", "src/Über.hs")]


def test_a_lexer_or_a_parser_stands_for_its_module():
    files = POT | {"src/Lexer.x": "", "src/A.hs": "import Lexer"}
    assert targets("src/A.hs", files) == [("file", "src/Lexer.x")]


def test_a_package_import_passes_over_the_own_module():
    files = POT | {"src/A.hs": 'import "other" Pot.Kiln'}
    assert targets("src/A.hs", files) == [("external", "Pot.Kiln")]


def test_each_component_has_its_own_folders():
    sections = [f"executable {name}\n  hs-source-dirs: {name}" for name in "ab"]
    files = {"p.cabal": cabal("p", *sections), "a/Util.hs": "", "b/Util.hs": ""}
    assert targets("b/Main.hs", files | {"b/Main.hs": "import Util"}) == [("file", "b/Util.hs")]


def test_the_folders_of_every_platform_count():
    branches = ["if os(windows)", "  hs-source-dirs: win", "else", "  hs-source-dirs: unix"]
    files = {"p.cabal": library("p", *branches), "win/Os.hs": "", "unix/Os.hs": ""}
    found = targets("src/A.hs", files | {"src/A.hs": "import Os"})
    assert found == [("file", "win/Os.hs"), ("file", "unix/Os.hs")]


@pytest.mark.parametrize("dependency", ["inner", "p:inner", "p:{p, inner} >= 1"])
def test_an_internal_library(dependency):
    text = library("p", f"build-depends: {dependency}") + "library inner\n  hs-source-dirs: in\n"
    files = {"p.cabal": text, "in/In.hs": "", "src/A.hs": "import In"}
    assert targets("src/A.hs", files) == [("file", "in/In.hs")]


@pytest.mark.parametrize(
    "project",
    [
        {},
        {"cabal.project": "packages: */*.cabal"},
        {"cabal.project": "import: more.config", "more.config": "packages:\n  app/,\n  ./core"},
        {"stack.yaml": "packages:\n- app\n- 'core' # ours\n"},
        {"app/stack.yaml": "packages: [.]\nextra-deps:\n  - ../core\n"},
    ],
)
def test_a_sibling_package(project):
    assert targets("app/src/A.hs", CORE | APP | project) == [("file", "core/src/Core.hs")]


def test_a_package_that_the_project_leaves_out_is_the_published_one():
    files = CORE | APP | {"cabal.project": "packages: app"}
    assert targets("app/src/A.hs", files) == [("external", "Core")]


@pytest.mark.parametrize("folder", ["test", "far/away/below"])
def test_a_fixture_captures_no_name(folder):
    fixture = {f"{folder}/{path}": text for path, text in CORE.items()}
    assert targets("app/src/A.hs", APP | fixture) == [("external", "Core")]


def test_two_packages_of_one_name_decide_nothing():
    twin = {path.replace("core/", "twin/"): text for path, text in CORE.items()}
    assert targets("app/src/A.hs", CORE | APP | twin) == [("unresolved", "Core")]


def test_a_module_that_build_depends_lacks_is_judged_by_its_file():
    files = CORE | APP | {"cabal.project": "packages: *", "app/app.cabal": library("app")}
    [found] = scanned(files).imports
    assert (found.kind, found.expected_at) == ("unresolved", "core/src/Core.hs")


def test_a_reexported_module_leads_to_its_file():
    files = CORE | {
        "mid/mid.cabal": library("mid", "build-depends: core", "reexported-modules: Core as Mid"),
        "app/app.cabal": library("app", "build-depends: mid"),
        "app/src/A.hs": "import Mid",
    }
    assert targets("app/src/A.hs", files) == [("file", "core/src/Core.hs")]


def test_a_mixin_renames_a_module():
    manifest = library("app", "build-depends: core", "mixins: core (Core as Old)")
    files = CORE | {"app/app.cabal": manifest, "app/src/A.hs": "import Old"}
    assert targets("app/src/A.hs", files) == [("file", "core/src/Core.hs")]


def test_a_setup_script_has_its_own_dependencies():
    manifest = library("app") + "custom-setup\n  setup-depends: core\n"
    files = CORE | {"app/app.cabal": manifest, "app/Setup.hs": "import Core"}
    assert targets("app/Setup.hs", files) == [("file", "core/src/Core.hs")]


@pytest.mark.parametrize(
    ("field", "name", "kind"),
    [
        ("other-modules: Gone", "Gone", "unresolved"),
        ("build-depends: aeson", "Pot.Gone", "unresolved"),
        ("build-depends: pot-extras", "Pot.Extras", "external"),
        ("other-modules: Paths_pot", "Paths_pot", "external"),
        ("autogen-modules: Pot.Made", "Pot.Made", "external"),
        ("build-depends: aeson", "Data.Aeson", "external"),
        ("build-depends: rio", "RIO", "external"),
    ],
)
def test_a_name_with_no_file(field, name, kind):
    files = {"pot.cabal": library("pot", field), "src/Data/Own.hs": ""}
    assert targets("src/A.hs", POT | files | {"src/A.hs": f"import {name}"}) == [(kind, name)]


@pytest.mark.parametrize(
    "text",
    [
        "dependencies:\n- core >= 1 && < 2\nlibrary:\n  source-dirs: src",
        "library:\n  source-dirs: [src]\n  dependencies:\n    core: '>= 1'",
        "library: {source-dirs: src, dependencies: [\n  base,\n  core]}",
        "source-dirs: src\nlibrary:\n  dependencies:\n  - name: core\n    version: 1",
        "library:\n  source-dirs: src\n  when:\n  - condition: a\n    then:\n"
        "      dependencies: core",
        "_all: &all\n  source-dirs: src\n  dependencies: [core]\ntests:\n  t:\n    <<: *all",
        "description: |\n  library: [\nexecutable:\n  source-dirs: src\n  dependencies: core",
    ],
)
def test_each_form_of_package_yaml(text):
    files = CORE | {"app/package.yaml": text, "app/src/B.hs": "", "app/src/x/Core.hs": ""}
    found = targets("app/src/A.hs", files | {"app/src/A.hs": "import B\nimport Core"})
    assert found == [("file", "app/src/B.hs"), ("file", "core/src/Core.hs")]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("p.cabal", "name: p\n<<<<<<< ours\n"),
        ("package.yaml", "name: p\nsource-dirs: [a,\n"),
        ("package.yaml", "library:\n\tsource-dirs: a\n"),
    ],
)
def test_a_broken_manifest_is_reported(path, text):
    [fault] = scanned({path: text, "A.hs": "import B"}).unreadable
    assert (fault.path, fault.line) == (path, 2)


def test_with_no_manifest_the_names_of_modules_show_the_folders():
    files = {
        "app/Main.hs": "import Pot.Kiln",
        "src/Pot/Kiln.hs": "module Pot.Kiln where\nimport Clay\nimport Double",
        "src/Clay.hs": "",
        "test/Double.hs": "module Double where",
    }
    assert targets("app/Main.hs", files) == [KILN]
    assert targets(KILN[1], files) == [("file", "src/Clay.hs"), ("external", "Double")]


@pytest.mark.parametrize(
    ("rest", "names"),
    [(" (a, T(..),\n (<+>))", ["a", "T", "<+>"]), (" hiding (a)", ["*"]), (" as K", ["*"])],
)
def test_the_names_that_an_import_takes(rest, names):
    files = POT | {"src/A.hs": f"import Pot.Kiln{rest}"}
    scanner = scanner_of({path: as_bytes(text) for path, text in files.items()})
    [found] = scanner.imports_of("src/A.hs")
    assert list(scanner.names_taken(found)) == names


def test_an_ignore_comment_covers_an_import_from_inside_its_list():
    text = b"> import A (a,\n>   b) -- archline: ignore R1 why\n"
    [ignore] = scanner_of({"B.lhs": text}).ignore_comments("B.lhs")
    assert list(ignore.import_lines) == [1]


def test_a_broken_fixture_is_reported_only_with_its_own_files():
    files = {"A.hs": b"import B", "test/bad/p.cabal": b"====", "test/bad/C.hs": b"import D"}
    assert scanner_of(files).scan(["A.hs"]).unreadable == []
    [fault] = scanner_of(files).scan(["test/bad/C.hs"]).unreadable
    assert fault.path == "test/bad/p.cabal"


def test_a_lone_cr_ends_a_comment():
    files = {"A.hs": "-- the first\rimport B\r", "B.hs": "module B where"}
    assert links("A.hs", files) == [(2, "file", "B.hs")]


def test_a_cabal_file_may_hold_odd_characters():
    text = "name: a\nsynopsis: one\u2028(two)\nlibrary\n  other-modules: B\n  hs-source-dirs: "
    files = {"a.cabal": text.encode() + b"caf\xe9 .", "A.hs": "import B"}
    scan = scanned(files)
    assert scan.unreadable == []
    assert [found.expected_at for found in scan.imports] == ["caf\ufffd/B.hs"]


def test_a_project_may_import_any_number_of_files():
    files = {f"{number}.project": f"import: {number + 1}.project" for number in range(100)}
    files |= {
        "cabal.project": "packages: a\nimport: 0.project",
        "100.project": "packages: b\nimport: cabal.project",
        "a/a.cabal": "name: a\nlibrary\n  build-depends: b",
        "b/b.cabal": "name: b\nlibrary\n  exposed-modules: B",
        "a/A.hs": "import B",
        "b/B.hs": "module B where",
    }
    assert links("a/A.hs", files) == [(1, "file", "b/B.hs")]
