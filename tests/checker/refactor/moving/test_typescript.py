import json

import pytest
from moving import moved

from archline.checker.refactor.moving.move import CannotMove

ALIASED = {"tsconfig.json": {"compilerOptions": {"jsx": "preserve", "paths": {"@/*": ["./src/*"]}}}}


def refusal(files, source, destination):
    with pytest.raises(CannotMove) as raised:
        moved(files, source, destination)
    return str(raised.value)


@pytest.mark.parametrize(
    "statement",
    [
        "import a from '{}';",
        'import type {{ A }} from "{}" // ./kiln/a',
        "export * from '{}'",
        "const a = require('{}'), b = './kiln/a';",
        "await import(`{}`)",
        "import a = require('{}');",
        "type A = typeof import('{}');",
        "declare module '{}' {{}}",
        "jest.mock('{}', () => ({{}}));",
        "jest.unmock('fs').doMock('{}');",
        "await vi.importActual<object>('{}');",
        "vi.mock(import('{}'));",
    ],
)
def test_each_form_of_import_follows(statement):
    files = {"main.ts": statement.format("./kiln/a"), "kiln/a.ts": ""}
    assert moved(files, "kiln/a.ts", "oven/b.ts") == {"main.ts": statement.format("./oven/b")}


@pytest.mark.parametrize(
    ("name", "source", "destination", "new_name"),
    [
        ("./a.js", "src/a.ts", "src/x/b.ts", "./x/b.js"),
        ("./a.ts", "src/a.ts", "src/x/b.ts", "./x/b.ts"),
        ("./a.jsx", "src/a.tsx", "src/b.tsx", "./b.jsx"),
        ("./a.ts", "src/a.ts", "src/a.tsx", "./a.tsx"),
        ("./a.js", "src/a.js", "src/b.ts", "./b.js"),
        ("./a.mjs", "src/a.mjs", "src/b.mts", "./b.mjs"),
        ("./a", "src/a.ts", "src/a.mts", "./a.mjs"),
        ("./a.js", "src/a.d.ts", "types/a.d.ts", "../types/a.js"),
        ("./a", "src/a/index.ts", "src/b/index.ts", "./b"),
        ("./a/", "src/a/index.ts", "src/b/index.ts", "./b/"),
        ("./a/", "src/a/index.ts", "src/b.ts", "./b"),
        ("./a/index", "src/a/index.ts", "src/b/index.ts", "./b/index"),
        ("./a", "src/a/index.ts", "src/a/core.ts", "./a/core"),
        ("./a.js", "src/a.ts", "src/a/index.ts", "./a/index.js"),
        (".", "src/index.ts", "src/a/index.ts", "./a"),
        ("./a.json", "src/a.json", "data/a.json", "../data/a.json"),
        ("raw!./a.svg?inline", "src/a.svg", "src/x/a.svg", "raw!./x/a.svg?inline"),
        ("./a", "src/a.ts", "src/it's.ts", "./it\\'s"),
        ("@/a", "src/a.ts", "src/x/b.ts", "@/x/b"),
        ("@/x/a.js", "src/x/a.ts", "src/b.ts", "@/b.js"),
        ("@/a", "src/a/index.ts", "src/b/index.ts", "@/b"),
        ("@/a", "src/a.ts", "tools/a.ts", "../tools/a"),
    ],
)
def test_an_import_keeps_its_style(name, source, destination, new_name):
    files = {**ALIASED, "src/main.ts": f"import '{name}'", source: ""}
    assert moved(files, source, destination) == {"src/main.ts": f"import '{new_name}'"}


def test_an_import_that_still_leads_to_its_file_stays():
    files = {"main.ts": "import './x/../a'; import './a'", "a.ts": "import 'fs'"}
    assert moved(files, "a.ts", "a/index.ts") == {}


def test_a_folder_keeps_its_inner_imports_and_mends_the_outer():
    files = {
        **ALIASED,
        "src/kiln/a.ts": "import './b';\r\nimport '@/kiln/b';\r\nimport '../clay';\r\n",
        "src/kiln/b.ts": "",
        "src/clay.ts": "",
    }
    assert moved(files, "src/kiln", "src/x/oven") == {
        "src/x/oven/a.ts": "import './b';\r\nimport '@/x/oven/b';\r\nimport '../../clay';\r\n"
    }


def test_an_index_that_a_file_comes_to_hide_is_spelled_out():
    files = {"main.ts": "import './a'", "a/index.ts": "", "b.ts": ""}
    assert moved(files, "b.ts", "a.ts") == {"main.ts": "import './a/index'"}


def test_paths_without_a_file_keep_their_end():
    text = (
        "/// <reference path='{0}env.d.ts' />\nimport '{1}generated';\n"
        "import '{1}node_modules/pg';\nimport './$types';\n"
        "new URL('{1}out/', import.meta.url);\nimport(`{1}words/${{name}}.js`);"
    )
    files = {"a.ts": text.format("", "./"), "env.d.ts": ""}
    assert moved(files, "a.ts", "x/a.ts") == {"x/a.ts": text.format("../", "../")}


def test_a_mock_in_a_comment_or_of_another_object_stays():
    text = "// jest.mock('./a')\nserver.mock('./a');\nconst s = \"vi.mock('./a')\";"
    assert moved({"a.ts": "", "a.test.ts": text}, "a.ts", "b.ts") == {}


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("A.vue", "<script setup>import '{}/a'</script><template><img src='{}/b.png'></template>"),
        ("A.svelte", "<script>import '{}/a'</script><style>a {{ b: url({}/b.png) }}</style>"),
        ("A.astro", "---\nimport '{}/a'\n---\n<style>@use '{}/c';</style>"),
        ("A.ts", "@Component({{ templateUrl: '{}/b.png', styleUrls: ['{}/a.ts'] }}) class A {{}}"),
        ("a.scss", "/* url(./x/b.png) */ @use '{}/c'; a {{ b: url('{}/b.png?v=1') }}"),
    ],
)
def test_components_and_stylesheets_follow(path, text):
    files = {path: text.format("./x", "./x"), "x/a.ts": "", "x/b.png": "", "x/_c.scss": ""}
    assert moved(files, "x", "y") == {path: text.format("./y", "./y")}


def test_a_partial_stylesheet_keeps_its_short_name():
    files = {"a.scss": "@use 'parts/c';", "parts/_c.scss": "", "a.ts": ""}
    assert moved(files, "parts/_c.scss", "_d.scss") == {"a.scss": "@use 'd';"}


def test_the_paths_of_a_tsconfig_follow_so_that_aliases_stay():
    config = """{{ // src
      "compilerOptions": {{"paths": {{"@/*": ["./{0}/*"], "db": ["{0}/db"]}}, "rootDir": "{0}",}},
      "include": ["{0}/**/*", "**/*.d.ts"]}}"""
    files = {"tsconfig.json": config.format("src"), "src/a.ts": "import '@/db'", "src/db.ts": ""}
    assert moved(files, "src", "lib") == {"tsconfig.json": config.format("lib")}


def test_an_alias_for_one_file_follows_it():
    config = '{{"compilerOptions": {{"baseUrl": "src", "paths": {{"db": ["{}"]}}}}}}'
    files = {"tsconfig.json": config.format("db"), "src/a.ts": "import 'db'", "src/db.ts": ""}
    assert moved(files, "src/db.ts", "src/x/sql.ts") == {"tsconfig.json": config.format("x/sql")}


def test_a_name_takes_another_alias_when_its_own_no_longer_fits():
    files = {
        "package.json": {"imports": {"#kiln/*": "./kiln/*.js", "#clay/*": "./clay/*.js"}},
        "main.js": "import '#kiln/a'; import '#kiln/b'",
        "kiln/a.js": "",
        "kiln/b.js": "",
    }
    assert moved(files, "kiln/a.js", "kiln/x/c.js") == {
        "main.js": "import '#kiln/x/c'; import '#kiln/b'"
    }
    assert moved(files, "kiln/a.js", "clay/a.js") == {
        "main.js": "import '#clay/a'; import '#kiln/b'"
    }


def test_a_bundlers_alias_is_kept():
    files = {
        "vite.config.js": "export default { resolve: { alias: { '~': '/src' } } }",
        "package.json": {},
        "src/main.js": "import '~/a/b'",
        "src/a/b.js": "",
    }
    assert moved(files, "src/a", "src/c") == {"src/main.js": "import '~/c/b'"}


def test_a_bundlers_alias_follows_its_folder_or_is_given_up():
    config = "export default {{ resolve: {{ alias: {{ 'src/a': path.resolve(__dirname, {}) }} }} }}"
    files = {
        "tsconfig.json": {"compilerOptions": {"paths": {"src/a/*": ["src/a/*"]}}},
        "vite.config.js": config.format("'src/a'"),
        "src/main.ts": "import 'src/a/b'",
        "src/a/b.ts": "",
    }
    after = moved(files, "src/a", "src/c")
    assert after["vite.config.js"] == config.format("'src/c'")
    assert "src/main.ts" not in after
    listed = "export default {{ resolve: {{ alias: [{{ find: /^~(.*)/, replacement: '{}' }}] }} }}"
    after = moved({**files, "vite.config.js": listed.format("/src/a/$1")}, "src/a", "src/c")
    assert after["vite.config.js"] == listed.format("/src/c/$1")
    files["vite.config.js"] = config.format("'src', 'a'")
    assert moved(files, "src/a", "src/c")["src/main.ts"] == "import './c/b'"


def test_a_name_under_the_base_url_does_not_become_a_packages():
    files = {"tsconfig.json": {"compilerOptions": {"baseUrl": "."}}, "a.ts": "import 'x/b'"}
    assert moved({**files, "x/b.ts": ""}, "x/b.ts", "c.ts") == {"a.ts": "import 'c'"}
    assert moved({**files, "x/b.ts": ""}, "x/b.ts", "fs.ts") == {"a.ts": "import 'fs.js'"}


WORKSPACE = {
    "package.json": {"workspaces": ["packages/kiln", "packages/shop"]},
    "tsconfig.json": {},
    "packages/kiln/package.json": {
        "name": "kiln",
        "exports": {".": "./src/index.ts", "./parts/*": "./src/parts/*.ts"},
        "dependencies": {"pg": "8"},
    },
    "packages/kiln/tsconfig.json": {"extends": "../../tsconfig.json"},
    "packages/kiln/src/index.ts": "",
    "packages/kiln/src/db.ts": "import 'pg'",
    "packages/kiln/src/parts/door.ts": "",
    "packages/shop/package.json": {"name": "shop", "dependencies": {"kiln": "file:../kiln"}},
    "packages/shop/a.ts": "import 'kiln'; import 'kiln/parts/door'",
}


def test_a_package_moves_under_its_own_name():
    after = moved(WORKSPACE, "packages/kiln", "kiln")
    assert {path: json.loads(text) for path, text in after.items()} == {
        "package.json": {"workspaces": ["kiln", "packages/shop"]},
        "kiln/tsconfig.json": {"extends": "../tsconfig.json"},
        "packages/shop/package.json": {"name": "shop", "dependencies": {"kiln": "file:../../kiln"}},
    }


def test_the_members_of_a_pnpm_workspace_follow():
    text = "packages:\n  - '{}/*' # kiln\nonlyBuiltDependencies:\n  - kiln\n"
    files = {"pnpm-workspace.yaml": text.format("kiln"), "kiln/a/a.ts": ""}
    assert moved(files, "kiln", "oven") == {"pnpm-workspace.yaml": text.format("oven")}


def test_the_exports_of_a_package_follow():
    after = moved(WORKSPACE, "packages/kiln/src/index.ts", "packages/kiln/src/main.ts")
    assert list(after) == ["packages/kiln/package.json"]
    assert '".": "./src/main.ts"' in after["packages/kiln/package.json"]
    after = moved(WORKSPACE, "packages/kiln/src/parts/door.ts", "packages/kiln/src/parts/lid.ts")
    assert after == {"packages/shop/a.ts": "import 'kiln'; import 'kiln/parts/lid'"}


@pytest.mark.parametrize(
    ("source", "destination", "cause"),
    [
        ("kiln/src/parts/door.ts", "kiln/src/door.ts", "a.ts:1: no name in the style of"),
        ("kiln/src/index.ts", "shop/index.ts", "would lie outside its package"),
        ("kiln/src/db.ts", "shop/db.ts", "add that to packages/shop/package.json first"),
    ],
)
def test_what_would_break_a_package_is_refused(source, destination, cause):
    assert cause in refusal(WORKSPACE, f"packages/{source}", f"packages/{destination}")


def test_only_a_deep_import_comes_to_reach_into_another_package():
    files = {
        "package.json": {"workspaces": ["*"], "dependencies": {"kiln": "*", "oven": "*"}},
        "kiln/package.json": {"name": "kiln"},
        "oven/package.json": {"name": "oven"},
        "kiln/index.ts": "",
        "kiln/door.ts": "",
        "a.ts": "import 'kiln'; import 'kiln/door'",
    }
    assert moved(files, "kiln/door.ts", "oven/door.ts") == {
        "a.ts": "import 'kiln'; import 'oven/door'"
    }
    assert 'no name in the style of "kiln"' in refusal(files, "kiln/index.ts", "oven/x/index.ts")


BUILT = {
    "package.json": '{"main": "dist/index.js", "types": "./dist/index.d.ts"}',
    "tsconfig.json": {"compilerOptions": {"outDir": "dist", "rootDir": "src"}, "include": ["src"]},
    "src/index.ts": "import './a'",
    "src/a.ts": "",
    "src/env.d.ts": "",
}


def test_an_entry_that_is_built_follows_its_source():
    after = moved(BUILT, "src/index.ts", "src/x/main.ts")
    assert after["package.json"] == '{"main": "dist/x/main.js", "types": "./dist/x/main.d.ts"}'
    assert list(moved(BUILT, "src", "source")) == ["tsconfig.json"]


def test_what_would_leave_the_build_is_refused():
    assert "src/index.ts:1: a.ts would lie outside its `rootDir`" in refusal(
        BUILT, "src/a.ts", "a.ts"
    )
    assert "no tsconfig would include env.d.ts" in refusal(BUILT, "src/env.d.ts", "env.d.ts")
    assert "is built from src/index.ts" in refusal(BUILT, "src/index.ts", "index.ts")


def test_a_file_is_not_parted_from_its_twin():
    assert "a.d.ts must stay beside it" in refusal({"a.js": "", "a.d.ts": ""}, "a.js", "b.js")
    assert "its mock __mocks__/a.js" in refusal({"a.js": "", "__mocks__/a.js": ""}, "a.js", "b.js")


def test_commonjs_does_not_enter_a_package_of_modules():
    files = {"a.js": "module.exports = 1", "new/package.json": {"type": "module"}}
    assert "it is CommonJS" in refusal(files, "a.js", "new/a.js")
    assert moved(files, "a.js", "new/a.cjs") == {}


def test_a_glob_follows_its_folder_and_must_select_the_same_files():
    text = "import.meta.glob('./{0}/*.ts'); import.meta.glob('@/{0}/*'); require.context('./{0}')"
    files = {**ALIASED, "src/a.ts": text.format("x"), "src/x/b.ts": "", "src/x/c.ts": ""}
    assert moved(files, "src/x", "src/y") == {"src/a.ts": text.format("y")}
    assert "src/a.ts:1:" in refusal(files, "src/x/b.ts", "src/b.ts")


def test_a_file_may_not_move_into_what_a_glob_selects():
    files = {"main.ts": "import.meta.glob('./pages/*.ts')", "pages/a.ts": "", "b.ts": ""}
    assert (
        refusal(files, "b.ts", "pages/b.ts") == "main.ts:1: it would come to depend on pages/b.ts"
    )
