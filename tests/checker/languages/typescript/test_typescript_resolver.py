"""Where a name leads, beyond the trees in tests/cases/imports that the compiler agrees with."""

import pytest

from archline.checker.languages.api import Codebase, ParsedFile, Span, WrittenImport
from archline.checker.languages.typescript import SUPPORT
from support import memory_tree

ROOT = {"package.json": {"workspaces": ["libs/*"]}}


def resolved(name, files, *empty, type_only=False, importer="app/main.ts"):
    """The target, followed by the path and line of each manifest that is reported."""
    files = files | dict.fromkeys(empty, "")
    tree = memory_tree(files)
    reported = set()
    codebase = Codebase(
        tree=tree,
        paths=[],
        parsed=lambda _: ParsedFile(),
        include_dirs=(),
        report_unreadable=lambda path, line, _: reported.add((path, line)),
    )
    written = WrittenImport(1, name, Span(0, len(name)), "import", type_only)
    [target] = SUPPORT.resolver(codebase).resolve(importer, written)
    return (target.name if target.kind == "file" else target.kind, *sorted(reported))


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("./a.svg?raw", "app/a.svg"),
        ("./a.svg#top", "app/a.svg"),
        ("!!raw-loader!./a.svg", "app/a.svg"),
        ("./b", "app/b.js"),
        ("./b.ts", "app/b.d.ts"),
        ("/app/b", "app/b.js"),
        ("./gone.css", "unresolved"),
        ("../../outside", "unresolved"),
        ("@/b", "unresolved"),
        ("#b", "unresolved"),
        ("node:fs", "external"),
        ("react/jsx-runtime", "external"),
        ("../node_modules/react", "external"),
    ],
)
def test_without_a_manifest(name, wanted):
    assert resolved(name, {}, "app/a.svg", "app/b.js", "app/b.d.ts") == (wanted,)


def test_types_come_from_the_declaration_file():
    assert resolved("./b", {}, "app/b.js", "app/b.d.ts", type_only=True) == ("app/b.d.ts",)
    assert resolved("./b", {}, "app/b.js", "app/b.d.ts", importer="app/a.d.ts") == ("app/b.d.ts",)


@pytest.mark.parametrize(
    ("name", "wanted"), [("@kit/a", "unresolved"), ("@kit/bought", "external"), ("b", "external")]
)
def test_an_alias_that_leads_nowhere(name, wanted):
    files = {
        "tsconfig.json": {"compilerOptions": {"paths": {"@kit/*": ["kit/*"], "*": ["types/*"]}}},
        "package.json": {"dependencies": {"@kit/bought": "1"}},
    }
    assert resolved(name, files) == (wanted,)


@pytest.mark.parametrize(
    "files",
    [
        ROOT,
        {"package.json": {"workspaces": {"packages": ["./libs/**"]}}},
        {"pnpm-workspace.yaml": "packages:\r\n  # ours\r\n  - 'libs/*'\r\nother:\r\n  - '!libs/a'"},
        {"pnpm-workspace.yaml": "packages:\n- libs/a # ours\n"},
        {"pnpm-workspace.yaml": 'packages: [apps/*, "libs/*"]\n'},
        {"app/package.json": {"dependencies": {"a": "file:../libs/a"}}},
    ],
)
def test_ways_to_declare_a_workspace(files):
    files = files | {"libs/a/package.json": {"name": "a"}}
    assert resolved("a", files, "libs/a/index.js") == ("libs/a/index.js",)


@pytest.mark.parametrize("globs", [[], ["libs/*", "!libs/a"]])
def test_a_package_outside_the_workspace_is_not_the_installed_one(globs):
    files = {"package.json": {"workspaces": globs}, "libs/a/package.json": {"name": "a"}}
    assert resolved("a", files, "libs/a/index.js") == ("unresolved",)
    files["package.json"]["dependencies"] = {"a": "*"}
    assert resolved("a", files, "libs/a/index.js") == ("external",)


@pytest.mark.parametrize(
    ("name", "manifest", "source"),
    [
        ("a", {"main": "dist/start.js"}, "src/start.ts"),
        ("a", {"types": "./dist/types/start.d.ts"}, "src/start.tsx"),
        ("a", {"module": "dist/a.esm.js"}, "src/index.ts"),
        ("a", {"exports": {"browser": "./dist/web.mjs"}}, "src/web.ts"),
        ("a/b", {"exports": {"./*": "./build/esm/*/index.js"}}, "src/b/index.ts"),
        ("a/b", {"exports": {"./b": "./made/b.js"}}, "code/b.ts"),
        ("a/dist/b", {}, "src/b.ts"),
        ("a/b", {"typesVersions": {"*": {"*": ["dist/*.d.ts"]}}}, "src/b.ts"),
    ],
)
def test_an_unbuilt_entry_leads_to_its_source(name, manifest, source):
    files = ROOT | {
        "libs/a/package.json": {"name": "a", **manifest},
        "libs/a/tsconfig.json": {"compilerOptions": {"outDir": "made", "rootDir": "code"}},
    }
    assert resolved(name, files, f"libs/a/{source}") == (f"libs/a/{source}",)


@pytest.mark.parametrize(
    "exports",
    [
        {"./c": "./b.js"},
        {"./*": "./*.js", "./b": None},
        {"./b": {"import": None, "default": "./b.js"}},
        {"./b": {"require": "./b.js", "import": None}},
    ],
)
def test_what_is_not_exported_is_unresolved(exports):
    files = ROOT | {"libs/a/package.json": {"name": "a", "exports": exports}}
    assert resolved("a/b", files, "libs/a/b.js") == ("unresolved",)


@pytest.mark.parametrize(
    ("files", "reported"),
    [
        ({"tsconfig.json": '{\n"compilerOptions": ?}'}, ("tsconfig.json", 2)),
        ({"tsconfig.json": '{\n"extends": "./gone"}'}, ("tsconfig.json", 2)),
        ({"tsconfig.json": {"extends": "./b"}, "b.json": {"extends": "./tsconfig"}}, ("b.json", 2)),
        ({"package.json": "[]"}, ("package.json", 1)),
        ({"package.json": b'{\n\n"\xff": 1}'}, ("package.json", 3)),
    ],
)
def test_a_manifest_that_cannot_be_read(files, reported):
    assert resolved("react", files) == ("external", reported)


@pytest.mark.parametrize("text", ["", "// nothing yet\n", '{"extends": "@tsconfig/node20"}'])
def test_a_tsconfig_that_the_compiler_accepts(text):
    assert resolved("react", {"tsconfig.json": text}) == ("external",)


@pytest.mark.parametrize("odd", [None, 7, "x", [None, {}], {"a": 7}])
def test_fields_of_the_wrong_type(odd):
    options = dict.fromkeys(["paths", "baseUrl", "rootDirs", "outDir", "customConditions"], odd)
    fields = dict.fromkeys(["exports", "imports", "main", "dependencies", "references"], odd)
    files = ROOT | {
        "tsconfig.json": fields | {"compilerOptions": options, "include": odd},
        "libs/a/package.json": fields | {"name": "a"},
    }
    assert resolved("a", files) == ("unresolved",)


@pytest.mark.parametrize(
    "exports",
    [
        {"./b*": "./b*.js"},
        {"./b": "./../c/b.js"},
        {"./b": {"import": [], "default": "./b.js"}},
    ],
    ids=["empty star", "outside the package", "empty list"],
)
def test_what_node_refuses_is_unresolved(exports):
    files = ROOT | {"libs/a/package.json": {"name": "a", "exports": exports}}
    assert resolved("a/b", files, "libs/a/b.js", "libs/c/b.js") == ("unresolved",)


def test_a_tie_goes_to_the_first_alias_but_to_the_longer_export():
    paths = {"x/*": ["first/*"], "x/*.gen": ["second/*"]}
    files = {"tsconfig.json": {"compilerOptions": {"paths": paths}}}
    assert resolved("x/b.gen", files, "first/b.gen.ts", "second/b.ts") == ("first/b.gen.ts",)
    exports = {"./*": "./first/*.js", "./*.gen": "./second/*.js"}
    files = ROOT | {"libs/a/package.json": {"name": "a", "exports": exports}}
    found = resolved("a/b.gen", files, "libs/a/first/b.gen.js", "libs/a/second/b.js")
    assert found == ("libs/a/second/b.js",)


@pytest.mark.parametrize(("resolution", "wanted"), [("Bundler", "any"), ("nodenext", "node")])
def test_the_node_condition_does_not_hold_for_a_bundler(resolution, wanted):
    files = {
        "tsconfig.json": {"compilerOptions": {"moduleResolution": resolution}},
        "package.json": {"imports": {"#io": {"node": "./node.ts", "default": "./any.ts"}}},
    }
    assert resolved("#io", files, "node.ts", "any.ts") == (f"{wanted}.ts",)
