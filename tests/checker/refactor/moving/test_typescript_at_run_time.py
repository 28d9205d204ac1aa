"""Names that the scan would follow, and that Node, a browser or the compiler would not."""

import pytest
from moving import moved

from archline.checker.refactor.moving.move import CannotMove


def refusal(files, source, destination):
    with pytest.raises(CannotMove) as raised:
        moved(files, source, destination)
    return str(raised.value)


def tsconfig(**options):
    return {"tsconfig.json": {"compilerOptions": options}}


def test_a_name_ends_in_ts_only_where_that_is_allowed():
    text = "import './a.{}'; new URL('./a.{}', import.meta.url)"
    files = {"a.js": "", "m.ts": text.format("js", "js")}
    assert moved(files | tsconfig(outDir="dist"), "a.js", "a.ts") == {}
    assert moved(files, "a.js", "a.ts") == {"m.ts": text.format("js", "ts")}
    allowed = files | tsconfig(allowImportingTsExtensions=True)
    assert moved(allowed, "a.js", "a.ts") == {"m.ts": text.format("ts", "ts")}


def test_tsx_needs_its_option():
    assert "needs the option `jsx`" in refusal({"a.ts": "", **tsconfig()}, "a.ts", "a.tsx")


@pytest.mark.parametrize(
    ("destination", "name"),
    [
        ("src/a.js", "./src/a.js"),
        ("a.js", "./a.js"),
        ("core/index.js", "./core/index.js"),
        ("lib/a/index.js", "#l/a/index"),
        ("lib/a.mjs", "./lib/a.mjs"),
        ("plain/a.js", "#p/a.js"),
    ],
)
def test_a_private_name_is_one_that_node_follows(destination, name):
    files = {
        "package.json": {"type": "module", "imports": {"#l/*": "./lib/*.js", "#p/*": "./plain/*"}},
        "lib/a.js": "",
        "m.js": "import '#l/a'",
    }
    assert moved(files, "lib/a.js", destination) == {"m.js": f"import '{name}'"}


WORKSPACE = {
    "package.json": {"workspaces": ["packages/*"]},
    "packages/a/package.json": {"name": "a"},
    "packages/a/lib/u.js": "",
    "packages/a/src/v.ts": "",
    "m.js": "require('a/lib/u'); require('a/dist/v')",
}


def test_a_guess_at_a_build_holds_only_for_what_was_built_before():
    assert moved(WORKSPACE, "packages/a/lib/u.js", "packages/a/src/u.js") == {
        "m.js": "require('a/src/u'); require('a/dist/v')"
    }
    assert moved(WORKSPACE, "packages/a/src/v.ts", "packages/a/src/w.ts") == {
        "m.js": "require('a/lib/u'); require('a/dist/w')"
    }
    assert "a/dist/v" not in moved(WORKSPACE, "packages/a/src/v.ts", "packages/a/v.ts")["m.js"]


def test_a_package_that_would_leave_its_workspace_is_refused():
    assert refusal(WORKSPACE, "packages/a", "libs/a") == (
        "libs/a would lie outside the workspace; add it to `workspaces` in package.json first"
    )
    files = {**WORKSPACE, "package.json": {}, "pnpm-workspace.yaml": "packages: ['packages/*']"}
    assert "`packages` in pnpm-workspace.yaml" in refusal(files, "packages/a", "libs/a")
    files = {**WORKSPACE, "package.json": {"workspaces": ["packages/*", "libs/*"]}}
    assert moved(files, "packages/a", "libs/a") == {}


@pytest.mark.parametrize(("mode", "name"), [("NodeNext", "./x/a.js"), ("bundler", "./x/a")])
def test_a_name_that_leaves_its_alias_has_the_suffix_that_the_compiler_wants(mode, name):
    files = {"package.json": {"imports": {"#l/*": "./lib/*.js"}}, **tsconfig(moduleResolution=mode)}
    files |= {"lib/a.ts": "", "m.ts": "import '#l/a'"}
    assert moved(files, "lib/a.ts", "x/a.ts") == {"m.ts": f"import '{name}'"}


@pytest.mark.parametrize(
    "code",
    [
        "require('./{}/' + n)",
        "require.resolve('./{}/in_' + n + '.js')",
        "import(/* a */ ('./{}/' + n))",
        "import.meta.resolve(`./{}/${{n}}` + '.js')",
        "import(`@/{}/${{n}}.js`)",
        "require('@/{}/' + n); require('pg/words/' + n); f('./words/' + n)",
    ],
)
def test_the_start_of_a_computed_name_follows_its_folder(code):
    files = {"a.js": code.format("words"), "words/in_en.js": "", **tsconfig(paths={"@/*": ["./*"]})}
    assert moved(files, "words", "x/texts") == {"a.js": code.format("x/texts")}


def test_the_start_of_a_computed_name_follows_its_importer():
    files = {"a.js": "require('./words/' + n)", "words/en.js": ""}
    assert moved(files, "a.js", "x/a.js") == {"x/a.js": "require('../words/' + n)"}


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("p.mdx", "# É\n\nimport {{\n  a }} from '{0}'\nexport * from '{0}'\n\nAn import './a.js'"),
        ("p.mdx", "```js\nimport './a.js'\n```\n\nimport '{0}'\r\n"),
        ("p.html", "<!-- <script>import './a.js'</script> --><script>import('{0}')</script>"),
        ("p.html", "<script type=module src='{0}'></script><script>import './gone.js'</script>"),
    ],
)
def test_the_imports_of_a_page_follow(path, text):
    files = {path: text.format("./a.js"), "a.js": ""}
    assert moved(files, "a.js", "x/b.js") == {path: text.format("./x/b.js")}
    assert moved(files, path, f"x/{path}") == {f"x/{path}": text.format("../a.js")}


@pytest.mark.parametrize("folder", ["c#", "why?", "100%"])
def test_a_name_that_a_url_cannot_spell_is_refused(folder):
    files = {"a.js": "", "m.js": "require('./a.js')"}
    assert moved(files, "a.js", f"{folder}/a.js") == {"m.js": f"require('./{folder}/a.js')"}
    files["m.js"] = "import './a.js'"
    assert "is read as a URL" in refusal(files, "a.js", f"{folder}/a.js")


def test_a_stylesheet_needs_quotes_for_a_space():
    files = {"a.js": "", "a.png": "", "a.css": "a { b: url(a.png) }"}
    assert 'cannot have " "' in refusal(files, "a.png", "a b.png")
    files["a.css"] = "a { b: url('a.png') }"
    assert moved(files, "a.png", "a b.png") == {"a.css": "a { b: url('a b.png') }"}


@pytest.mark.parametrize(
    ("files", "source", "destination", "cause"),
    [
        ({"a.js": "exports.a = 1"}, "a.js", "a.mjs", "a.js:1: it is CommonJS"),
        ({"a.cjs": "require('fs')", "package.json": {"type": "module"}}, "a.cjs", "a.js", "Common"),
        ({"a.js": "", "m.js": "require('./a')"}, "a.js", "a.mjs", "m.js:1: it requires a.mjs"),
        ({"a.mjs": "export default 1"}, "a.mjs", "a.cjs", "it is an ES module"),
        (
            {"a.ts": "", "m.ts": "import('./a.js')\nimport './a.js'", **tsconfig(module="node16")},
            "a.ts",
            "a.mts",
            "m.ts:2: it requires a.mts",
        ),
    ],
)
def test_a_file_keeps_its_kind_of_module(files, source, destination, cause):
    assert cause in refusal(files, source, destination)


def test_a_file_that_becomes_an_es_module_spells_its_names_out():
    files = {"m.js": "import './a'; import './b'", "a.js": "", "b/index.js": ""}
    assert moved(files, "m.js", "m.mjs") == {"m.mjs": "import './a.js'; import './b/index.js'"}
