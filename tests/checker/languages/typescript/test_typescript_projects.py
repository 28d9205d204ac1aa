"""Aliases, workspaces, platforms and submodules, as a project's own files define them."""

import json

import pytest

from archline.checker.languages.typescript.versions import rules_out
from support import scanned

WORKSPACE = {"package.json": {"workspaces": ["app", "libs/*"]}}


def imports(name, files, *empty, importer="app/main.ts"):
    scan = scanned(files | dict.fromkeys(empty, "") | {importer: f'import "{name}"'})
    assert scan.unreadable == []
    return [found for found in scan.imports if found.source == importer]


def targets(name, files, *empty, importer="app/main.ts"):
    found = imports(name, files, *empty, importer=importer)
    return [it.target if it.kind == "file" else f"{it.kind} {it.target}" for it in found]


def depending_on(**wanted):
    return {"app/package.json": {"dependencies": wanted}}


@pytest.mark.parametrize(
    "value",
    [
        'path.resolve(__dirname, "src/kit")',
        'resolve("src", "kit")',
        'path.join(process.cwd(), "src/kit/")',
        'fileURLToPath(new URL("./src/kit", import.meta.url))',
        'new URL("src/kit", import.meta.url).pathname',
        "`${import.meta.dirname}/src/kit`",
        '__dirname + "/src/kit"',
        '"/src/kit"',
        '"./src/kit"',
        'path.join(here, "src/kit")',
        'below("kit")',
        'at("src", "kit")',
        "folders.kit",
        '["./gone", "./src/kit"]',
    ],
)
def test_the_value_of_an_alias(value):
    config = f"""
        const here = dirname(fileURLToPath(import.meta.url)), folders = {{ kit: "./src/kit" }};
        const at = (...parts: string[]) => resolve(here, ...parts);
        function below(name) {{ return path.join(__dirname, "src", name) }}
        export default defineConfig(() => ({{ resolve: {{ alias: {{ kit: {value} }} }} }}));
    """
    assert targets("kit/a", {"vite.config.ts": config}, "src/kit/a.ts") == ["src/kit/a.ts"]


BABEL = {"plugins": [["module-resolver", {"alias": {"^kit/(.+)": "./src/kit/\\1"}}]]}


@pytest.mark.parametrize(
    ("path", "config"),
    [
        ("vite.config.js", 'f({ alias: [{ find: "kit", replacement: "/src/kit" }] })'),
        ("vite.config.js", r'f({ alias: [{ find: /^kit\/(.*)$/, replacement: "/src/kit/$1" }] })'),
        ("vite.config.js", r'f({ alias: [{ find: /^kit\//, replacement: "/src/kit/" }] })'),
        ("vite.config.js", 'const a = { "kit/": "/src/kit/" }, alias = { ...a }; f({ alias })'),
        ("rollup.config.mjs", 'f([alias({ entries: { kit: "./src/kit" } })])'),
        ("astro.config.mjs", 'f({ vite: { resolve: { alias: { kit: "/src/kit" } } } })'),
        ("svelte.config.js", 'f({ kit: { alias: { "kit/*": "src/kit/*" } } })'),
        ("nuxt.config.ts", 'f({ alias: { kit: "~/src/kit" } })'),
        ("next.config.js", 'config.resolve.alias["kit"] = path.resolve("src/kit")'),
        ("next.config.js", 'c.resolve.alias = { ...c.resolve.alias, kit: "./src/kit" }'),
        ("next.config.js", 'Object.assign(c.resolve.alias, { kit: "./src/kit" })'),
        ("vue.config.js", 'c.resolve.alias.set("kit", resolve("src/kit")).set("b", "c")'),
        ("webpack.prod.js", 'f({ resolve: { alias: { "kit/a$": "./src/kit/a.ts" } } })'),
        ("webpack.config.js", 'f({ resolve: { modules: ["node_modules", resolve("src")] } })'),
        ("build/webpack.base.conf.js", 'f({ alias: { kit: join(__dirname, "../src/kit") } })'),
        ("babel.config.js", 'f({ plugins: [["module-resolver", { root: ["./src"] }]] })'),
        ("babel.config.js", f"module.exports = {json.dumps(BABEL)}"),
        (".babelrc", BABEL),
        ("package.json", {"alias": {"kit": "./src/kit"}}),
        ("package.json", {"_moduleAliases": {"kit": "src/kit"}}),
        ("deno.jsonc", '// ours\n{"imports": {"kit/a": "./src/kit/a.ts"}}'),
        ("deno.json", {"imports": {"kit/": "./no/"}, "scopes": {"./app/": {"kit/": "./src/kit/"}}}),
        ("tsconfig.base.json", {"compilerOptions": {"paths": {"kit/*": ["src/kit/*"]}}}),
        ("tsconfig.app.json", {"compilerOptions": {"baseUrl": "src"}, "files": ["app/boot.ts"]}),
    ],
)
def test_ways_to_define_an_alias(path, config):
    assert targets("kit/a", {path: config}, "src/kit/a.ts") == ["src/kit/a.ts"]
    assert targets("kitchen", {path: config}, "src/kit/a.ts") == ["external kitchen"]


def test_the_tsconfig_at_the_root_of_a_monorepo_is_the_last_resort():
    files = {"tsconfig.json": {"compilerOptions": {"baseUrl": "."}}, "app/tsconfig.json": {}}
    assert targets("libs/a", files, "libs/a.ts") == ["libs/a.ts"]
    assert targets("libs/a", files | depending_on(libs="1"), "libs/a.ts") == ["external libs/a"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_a_config_in_any_encoding(encoding, end):
    config = f'// é{end}f({{ alias: {{ "名": "./src" }} }})'.encode(encoding)
    assert targets("名/a", {"vite.config.js": config}, "src/a.ts") == ["src/a.ts"]


@pytest.mark.parametrize(
    "table",
    [
        "{ kit: somewhere() }",
        "{ kit: loop }",
        '{ kit: "./gone" }',
        "{ ...imported }",
        '{ [key]: "./src" }',
        "aliases()",
    ],
)
def test_an_alias_that_cannot_be_followed_is_reported_unless_it_is_a_package(table):
    files = {"vite.config.js": f"const loop = loop + loop; f({{ alias: {table} }})"}
    assert targets("kit/a", files) == ["unresolved kit/a"]
    assert targets("kit/a", files | depending_on(kit="1")) == ["external kit/a"]
    assert targets("fs", files) == ["external fs"]


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("db/x", {"vite.config.js": 'f({ alias: { db: "pg" } })'}),
        ("db/x", {"deno.json": {"imports": {"db": "npm:pg@8"}}}),
        ("db/x", depending_on(db="npm:pg@8")),
        ("npm:pg@8/x", {}),
    ],
)
def test_an_outside_package_is_known_by_its_real_name_too(name, files):
    assert targets(name, files) == [f"external {name}", "external pg/x"]


def test_an_alias_holds_only_below_its_config():
    files = {"other/vite.config.js": 'f({ alias: { kit: "../src" } })'}
    assert targets("kit/a", files, "src/a.ts") == ["external kit/a"]


@pytest.mark.parametrize(
    "files",
    [
        {"vitest.config.ts": 'f({ resolve: { alias: { pg: "./mocks/pg" } } })'},
        {"vite.config.ts": 'f({ test: { alias: { pg: "./mocks/pg" } } })'},
        {"tsconfig.spec.json": {"compilerOptions": {"baseUrl": "mocks"}}},
    ],
)
def test_the_aliases_of_tests_hold_only_for_tests(files):
    assert targets("pg", files, "mocks/pg.ts") == ["external pg"]
    assert targets("pg", files, "mocks/pg.ts", importer="app/a.test.ts") == ["mocks/pg.ts"]


def test_the_aliases_of_tests_stop_at_a_project_with_its_own_config():
    files = {"vitest.config.ts": 'f({ alias: { pg: "./mocks/pg" } })', "tests/a/vite.config.ts": ""}
    assert targets("pg", files, "mocks/pg.ts", importer="tests/a/main.ts") == ["external pg"]


def test_only_a_test_takes_a_double_before_the_real_file():
    files = {"tsconfig.json": {"compilerOptions": {"paths": {"@/*": ["tests/*", "src/*"]}}}}
    both = ("tests/a.ts", "src/a.ts")
    assert targets("@/a", files, *both) == ["src/a.ts"]
    assert targets("@/a", files, *both, importer="app/a.test.ts") == ["tests/a.ts"]


def test_a_fixture_does_not_take_the_name_of_a_package():
    files = {"package.json": {"workspaces": ["**"]}}
    files |= {"a/tests/kit/package.json": {"name": "kit"}, "kit/package.json": {"name": "kit"}}
    assert targets("kit", files, "a/tests/kit/index.js", "kit/index.js") == ["kit/index.js"]


NUXT = {"nuxt.config.ts": "", "tsconfig.json": {"extends": "./.nuxt/tsconfig.json"}}


@pytest.mark.parametrize(
    ("name", "files", "wanted"),
    [
        ("$lib/a", {"svelte.config.js": 'f({ kit: { files: { lib: "src" } } })'}, "src/a.ts"),
        ("$lib/a", {}, "unresolved $lib/a"),
        ("$app/stores", {}, "external $app/stores"),
        ("./$types", {}, "external ./$types"),
        ("~/a", NUXT, "app/a.ts"),
        ("~~/src/a", NUXT, "src/a.ts"),
        ("#imports", NUXT, "external #imports"),
        ("@/a", {"nuxt.config.ts": 'f({ srcDir: "src/" })'}, "src/a.ts"),
        ("@/a", {"package.json": {"devDependencies": {"@vue/cli-service": "5"}}}, "src/a.ts"),
        ("@site/src/a", {"package.json": {"dependencies": {"@docusaurus/core": "3"}}}, "src/a.ts"),
        (
            "a",
            {"deno.json": {"importMap": "m.json"}, "m.json": {"imports": {"a": "./src/a.ts"}}},
            "src/a.ts",
        ),
    ],
)
def test_what_a_framework_defines(name, files, wanted):
    assert targets(name, files, "src/a.ts", "app/a.ts") == [wanted]


KIT = {"libs/kit/package.json": {"name": "kit", "version": "1.2.0"}, "libs/kit/index.js": ""}


@pytest.mark.parametrize(
    "files",
    [
        {"package.json": {"workspaces": ["{app,l{i,o}bs}/*/", "!libs/{a,b}"]}},
        {"package.json": {"workspaces": ["libs/[a-k]*"]}},
        {"package.json": {"workspaces": ["@(app|libs)/*"]}},
        {"pnpm-workspace.yaml": "packages:\r  - libs/{a,kit}\r"},
        {"lerna.json": {"packages": ["libs/*"]}},
        {"rush.json": '/* ours */{"projects":[{"packageName":"kit","projectFolder":"libs/kit"}]}'},
        {"deno.json": {"workspace": {"members": ["./libs/kit"]}}},
        depending_on(kit="workspace:^"),
        depending_on(kit="../libs/kit"),
        depending_on(kit="link:../libs/kit"),
        WORKSPACE | depending_on(kit="^1.1"),
        WORKSPACE | depending_on(kit="npm:^1.1"),
        WORKSPACE | {"app/package.json": {"peerDependencies": {"kit": "^9"}}},
        depending_on(kit="^9") | {"package.json": {"resolutions": {"kit": "link:libs/kit"}}},
        depending_on(kit="catalog:") | {"pnpm-workspace.yaml": "catalog:\n  kit: workspace:*"},
    ],
)
def test_a_package_of_the_repository(files):
    assert targets("kit", files | KIT) == ["libs/kit/index.js"]


@pytest.mark.parametrize("name", ["@pot/kit", "jsr:@pot/kit@1"])
def test_a_member_of_a_deno_workspace(name):
    files = {
        "deno.json": {"workspace": ["./kit"]},
        "kit/deno.json": {"name": "@pot/kit", "exports": "./mod.ts"},
    }
    assert targets(name, files, "kit/mod.ts") == ["kit/mod.ts"]


@pytest.mark.parametrize("wanted", ["^2", "github:a/kit", "a/kit", "catalog:", "file:kit.tgz"])
def test_a_dependency_from_outside_wins_over_a_namesake(wanted):
    assert targets("kit", WORKSPACE | KIT | depending_on(kit=wanted)) == ["external kit"]


def test_a_project_outside_the_workspace_has_its_own_install():
    files = {"package.json": {"workspaces": ["libs/*"]}} | KIT | depending_on(kit="1.2.0")
    assert targets("kit", files) == ["external kit"]


def test_a_module_of_node_wins_over_a_namesake_that_is_not_asked_for():
    files = WORKSPACE | {"libs/a/package.json": {"name": "events"}, "libs/a/index.js": ""}
    assert targets("events", files) == ["external events"]
    assert targets("events", files | depending_on(events="*")) == ["libs/a/index.js"]


@pytest.mark.parametrize(
    ("wanted", "admits", "excludes"),
    [
        ("^1.2.3", "1.9.0", "2.0.0"),
        ("^0.2.3", "0.2.9", "0.3.0"),
        ("^0.0.3", "0.0.3", "0.0.4"),
        ("~1.2", "1.2.9", "1.3.0"),
        ("1.x", "1.4.0-beta.1", "0.9.0"),
        (">= 1.2 <2 || 4", "4.1.0", "3.0.0"),
        ("1.2 - 2.3", "2.3.9", "2.4.0"),
        (">1.2", "1.3.0", "1.2.9"),
    ],
)
def test_ranges(wanted, admits, excludes):
    assert not rules_out(wanted, admits)
    assert rules_out(wanted, excludes)


def test_a_workspace_pattern_that_cannot_be_followed_is_reported():
    files = {"package.json": '{"workspaces": [\n"+(a|b)/*"]}', "a.js": 'import "b"'}
    cause = "archline cannot follow the glob +(a|b)/*/package.json"
    assert scanned(files).unreadable == [("package.json", 2, cause)]


@pytest.mark.parametrize(
    ("name", "files", "expected_at"),
    [
        ("../stock/gone", {}, "stock/gone"),
        ("../../gone", {}, ""),
        ("@/gone", {}, ""),
        ("@/gone", {"tsconfig.json": {"compilerOptions": {"paths": {"@/*": ["s/*"]}}}}, "s/gone"),
        ("s/gone", {"vite.config.js": 'f({ alias: { s: "/stock" } })'}, "stock/gone"),
        ("#s/gone", {"package.json": {"imports": {"#s/*": "./stock/*"}}}, "stock/gone"),
        ("kit/gone", WORKSPACE | KIT, "libs/kit/gone"),
        ("gone", depending_on(gone="file:../stock"), "stock"),
        ("gone", depending_on(gone="workspace:*"), ""),
    ],
)
def test_where_a_missing_file_would_be(name, files, expected_at):
    [found] = imports(name, files)
    assert (found.kind, found.target, found.expected_at) == ("unresolved", name, expected_at)


@pytest.mark.parametrize(
    ("files", "present", "wanted"),
    [
        ({}, ["a.ios.ts", "a.android.ts"], ["a.ios.ts", "a.android.ts"]),
        ({}, ["a/index.native.js"], ["a/index.native.js"]),
        ({}, ["a.ts", "a.ios.ts"], ["a.ts"]),
        (depending_on(**{"react-native": "1"}), ["a.ts", "a.ios.ts"], ["a.ios.ts", "a.ts"]),
        (
            {"tsconfig.json": {"compilerOptions": {"moduleSuffixes": [".tv", ".ios", ""]}}},
            ["a.ts", "a.ios.ts", "a.tv.ts"],
            ["a.tv.ts"],
        ),
    ],
)
def test_a_file_for_each_platform(files, present, wanted):
    assert targets("../a", files, *present) == wanted


def test_the_ways_into_a_submodule(repo):
    ways = ["../libs/kit/a", "@kit/a", "bundled/a", "linked/a", "@pot/kit", "libs/kit/a", "#kit"]
    source = "".join(f'import "{name}";\n' for name in ways)
    options = {"baseUrl": ".", "paths": {"@kit/*": ["libs/kit/src/*"]}}
    repo.commit(
        {
            "app/main.ts": source + 'import.meta.glob("../libs/*/a.js");\nimport "react";\n',
            "app/package.json": {"dependencies": {"linked": "file:../libs/kit"}},
            "package.json": {"workspaces": ["app", "libs/*"]},
            "tsconfig.json": {"extends": "./libs/kit/base.json", "compilerOptions": options},
            "vite.config.js": 'f({ alias: { bundled: "/libs/kit", "#kit": "/libs/kit/a" } })',
        }
    )
    (repo.root / "libs/kit").mkdir(parents=True)
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},libs/kit")
    scan = repo.report("scan")
    found = [(it["line"], it["to"]) for it in scan["imports"]]
    assert found == [(line, "libs/kit") for line in range(1, len(ways) + 2)]
    assert scan["unresolved"] == scan["unreadable"] == []


def test_a_tsconfig_with_cr_for_line_ends_is_more_than_its_first_comment():
    files = {"tsconfig.json": '// Aliases\r{"compilerOptions": {"paths": {"k/*": ["./q/*"]}}}\r'}
    assert targets("k/a", files, "q/a.ts") == ["q/a.ts"]


def test_of_many_paths_the_first_with_the_longest_prefix_wins():
    paths = {f"m{n}/*": [f"./m{n}/*"] for n in range(2000)}
    paths |= {"*": ["./any"], "m7/x*.svg": ["./no"], "m7/x*z": ["./first"], "m7/x*": ["./later"]}
    files = {"tsconfig.json": {"compilerOptions": {"paths": paths}}}
    assert targets("m7/xyz", files, "m7/xyz.ts", "first.ts", "later.ts") == ["first.ts"]


def test_a_context_with_flags_that_python_refuses_is_unresolved():
    [found] = scanned({"a.js": "require.context('.', true, /(?a)(?u)/)"}).imports
    assert found.kind == "unresolved"


def test_a_config_too_long_to_parse_is_reported():
    files = {"vite.config.js": "// alias\n" + " " * 32 * 2**20, "a.js": "import 'x'"}
    assert {each.path for each in scanned(files).unreadable} == {"vite.config.js"}
