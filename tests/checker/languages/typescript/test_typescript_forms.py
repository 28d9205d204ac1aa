"""Imports beyond `import` and a plain `require`: in calls, comments, Flow and markup."""

import pytest
from scanning import place_of

from archline.checker.languages.typescript import SUPPORT
from support import scanned


def said(text, suffix=".js"):
    """The line and name of each import, with `type` before a name that is type-only."""
    results = []
    for end in ("\n", "\r\n", "\r"):
        written = text.replace("\n", end)
        parsed = SUPPORT.read(written.encode(), suffix)
        assert parsed.fault is None
        assert all(written[place_of(it.span, written)] == it.name for it in parsed.imports)
        results.append([(it.line, "type " * it.type_only + it.name) for it in parsed.imports])
    assert results[0] == results[1] == results[2]
    return results[0]


def targets(text, *others, importer="app/main.js", files=None):
    scan = scanned({importer: text} | dict.fromkeys(others, "") | (files or {}))
    assert scan.unreadable == []
    found = [it for it in scan.imports if it.source == importer]
    return [it.target if it.kind == "file" else f"{it.kind} {it.target}" for it in found]


@pytest.mark.parametrize("suffix", [".js", ".ts"])
@pytest.mark.parametrize(
    "text",
    [
        'require.resolve("m")',
        'module.require("m")',
        'require(("m"))',
        'require(a === "no" ? "m" : b)',
        'import.meta.resolve("m")',
        'const é = createRequire(import.meta.url); é("m")',
        'const a = module.createRequire(__filename); a.resolve("m")',
        'const require = createRequire(import.meta.url); require("m")',
        'createRequire(import.meta.url)("m")',
        'import { createRequire as b } from ""; const a = b(import.meta.url); a("m")',
        'const { createRequire: b } = c; const a = b(import.meta.url); a("m")',
        'let a; function f() { a("m") } a = createRequire(import.meta.url)',
        'const a = require; a("m")',
        'const a = createRequire(import.meta.url); function f(a) { a("no") } a("m")',
        'function f() { const a = createRequire(import.meta.url); a("m") } a("no")',
        'function f(require) { require("no") } require("m")',
        '{ const require = () => 1; require("no") } require("m")',
        'function f() { require("no"); { var require = () => 1 } } require("m")',
        'try {} catch (require) { require("no") } require("m")',
        'f(({ a: [require] = [] }) => require("no")); require("m")',
        'f(require => require("no")); require("m")',
        'for (const require of a) require("no"); require("m")',
        'class A { require() { require("m") } }',
        'function f(a = require) { require("m") }',
        'define(function (require) { require("m") })',
        'umd(function (require, exports) { require("m") })',
        'define("name", ["require", "m"], f)',
        'require(["m"], f)',
    ],
)
def test_a_loader_is_known_by_its_scope(text, suffix):
    assert said(text, suffix) == [(1, "m")]


@pytest.mark.parametrize(
    "text", ["declare const require: any", "declare function require(name: string): any"]
)
def test_an_ambient_require_is_the_real_one(text):
    assert said(f'{text};\nrequire("m")', ".ts") == [(2, "m")]


@pytest.mark.parametrize(
    "text",
    [
        'require("m"); function require(a) {}',
        'require.resolve("m", { paths })',
        'a.require.resolve("m"); a.define(["m"])',
        'new URL("m"); new URL("m", base); new Other("m", import.meta.url)',
    ],
)
def test_what_loads_nothing(text):
    assert said(text) == []


def test_a_require_that_starts_elsewhere_is_not_guessed_at():
    text = 'const load = createRequire(root);\nload("./a");\nload("pg");'
    assert targets(text, "app/a.js") == ["unresolved ./a", "external pg"]


@pytest.mark.parametrize(
    ("comment", "line"),
    [
        ('@import { A } from "m"', 1),
        ("@import * as A from 'm'", 1),
        ('\n * é\n * @import {\n *   A,\n * } from\n * "m"', 3),
        ('@type {import("m").A}', 1),
        ('@type import("m").A', 1),
        ('\n * @param {{\n *   a: {}, b: typeof import("m")\n * }} c as import("no")', 3),
        ('@returns {Promise<import("m").A<B>>}', 1),
        ('@typedef {import("m")} A', 1),
        ('@template {import("m").A} T', 1),
        ('@satisfies {import("m").A}', 1),
    ],
)
def test_jsdoc_counts_in_javascript_alone(comment, line):
    assert said(f"/** {comment} */\nlet a;") == [(line, "type m")]
    assert said(f"/** {comment} */\nlet a;", ".ts") == []


@pytest.mark.parametrize(
    "comment",
    [
        '@example\n * import a from "m"; import("m")',
        'Write `@import a from "m"` or import("m").',
        '@see {@link import("m").A}',
        '@param a as by import("m")',
        '@import "m"',
    ],
)
def test_the_prose_of_jsdoc_is_no_import(comment):
    assert said(f"/** {comment} */\nlet a;") == []


def test_the_types_that_deno_is_told_of():
    assert said('// @ts-types="a"\nimport "b"; "// @ts-types=\'no\'"') == [(1, "type a"), (2, "b")]


def test_flow_types_in_a_comment():
    assert said('/*::\nimport type { A } from "m";\n*/') == [(2, "type m")]


FLOW = """// @flow
import type { A } from "a";
import typeof B from "b";
import { type C, typeof D } from "c";
import E, { type F } from "e";
opaque type P = {| +suit: ?string, ... |};
const same = <T>(x: T): T => (require("f"): any);
const text = `import("no") ${require("g")}`, pattern = /["`]/; // require("no")
component View(a: string) renders B { return <b>It's an import of {require("h")}</b>; }
export type { G } from "i";
export * from "j";
export default "no";
"""


def test_flow_is_no_fault():
    types = [(2, "type a"), (3, "type b"), (4, "type c")]
    assert said(FLOW) == [*types, (5, "e"), (7, "f"), (8, "g"), (9, "h"), (10, "type i"), (11, "j")]


@pytest.mark.parametrize(
    "damage", ["const a = `", "/* open", 'import { a from "m";', 'import a from "m', "export * fro"]
)
def test_damage_that_may_hide_an_import_in_flow_is_a_fault(damage):
    parsed = SUPPORT.read(f"{FLOW}{damage}\n".encode(), ".js")
    assert parsed.fault.line == FLOW.count("\n") + 1
    assert parsed.imports[0].name == "a"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ('new URL("./a.js", import.meta.url)', ["app/a.ts"]),
        ('new URL("b.png?x", import.meta.url)', ["app/b.png"]),
        ('new Worker(new URL("a.ts", import.meta.url))', ["app/a.ts"]),
        ('new Worker(new URL("./gone.js", import.meta.url))', ["unresolved ./gone.js"]),
        ('new URL("../dist/out.js", import.meta.url)', []),
        ('new URL(".", import.meta.url); import.meta.resolve("./")', []),
        ('new URL("https://example.com/a.js", import.meta.url)', []),
    ],
)
def test_a_url_from_the_file(text, wanted):
    assert targets(text, "app/a.ts", "app/b.png", "app/index.js") == wanted


PAGES = ["p/.hidden.js", "p/_c.js", "p/a.js", "p/b.vue", "p/deep/d.js"]


@pytest.mark.parametrize(
    ("call", "wanted"),
    [
        ('import.meta.glob("../p/*.js")', ["p/_c.js", "p/a.js"]),
        ("import.meta.glob(`/p/[^_]*.{js,vue}`, { eager: true })", ["p/a.js", "p/b.vue"]),
        ('import.meta.glob("@/!(_*).js")', ["p/a.js"]),
        ('import.meta.glob(["../p/**/*.js", "!**/_*", "!../p/a.js"])', ["p/deep/d.js"]),
        ('import.meta.glob(["../p/a.js", "../p/*.(vue|css)"])', ["p/a.js", "p/b.vue"]),
        ('import.meta.glob("./*.vue", { base: "../p" })', ["p/b.vue"]),
        ('import.meta.glob("./*.js")', []),
        ('import.meta.glob("../gone/*.js")', ["unresolved ../gone/*.js"]),
        ('import.meta.glob("../p/+(a|b).js")', ["unresolved ../p/+(a|b).js"]),
        ('require.context("../p")', PAGES[1:]),
        (r'require.context("../p", false, /^\.\/[a-z]+\.JS$/i)', ["p/a.js"]),
        (r'require.context("../p", false, /[[a]\.js$/)', ["p/a.js"]),
        (r'require.context("@/deep", true, /^((?!spec).)*\.js$/)', ["p/deep/d.js"]),
        (r'import.meta.webpackContext("../p", { regExp: /\.vue$/ })', ["p/b.vue"]),
        ('require.context("../p", true, pattern)', ["unresolved ../p"]),
        ('require.context("../p", true, /(a+)+$/)', ["unresolved ../p"]),
    ],
)
def test_an_import_of_many_files(call, wanted):
    files = {"tsconfig.json": {"compilerOptions": {"paths": {"@/*": ["./p/*"]}}}}
    assert targets(call, *PAGES, files=files) == wanted


def test_the_importers_own_folder_is_no_glob():
    found = targets('import.meta.glob("./*.css")', "[id]/a.css", "i/b.css", importer="[id]/m.ts")
    assert found == ["[id]/a.css"]


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        (".vue", "<script lang=ts src='m'/>"),
        (".vue", '<template src="m"></template>'),
        (".vue", '<style scoped src="m"></style>'),
        (".vue", """<template><a :is="f(() => import('m'))">import("no")</a></template>"""),
        (".vue", """<template><a title="import('no')">{{ require("m") }}</a></template>"""),
        (".vue", '<script>import "m"; export default { render: () => <a /> }</script>'),
        (".vue", '<script setup lang="ts" generic="T extends json">import "m"</script>'),
        (".vue", '<script type="text/x-template"><a></script><script>import "m"</script>'),
        (".svelte", '{#if a}{/if}<p>It\'s import("no")</p>{#await import("m")}{/await}'),
        (".svelte", '<!-- {import("no")} --><a on:click={() => { "}"; import("m") }} />'),
        (".svelte", '{@html `<script>${a}</script>`}<script>import "m"</script>'),
        (".svelte", '<script src="/no.js"></script><script src="no.js"></script>{import("m")}'),
        (".svelte", '{"<!--"}{"a <style> b"}<script>import "m"</script><style></style>'),
        (".astro", '<script is:inline src="./no.js"></script><script src="m"></script>'),
        (".astro", '<script src="https://example.com/a.js" /><Image src={import("m")} />'),
    ],
)
def test_imports_in_a_component(suffix, text):
    assert said(f"<!-- 😀 -->\n{text}\n", suffix) == [(2, "m")]


def test_a_comment_that_hides_the_rest_of_a_component_is_a_fault():
    assert SUPPORT.read(b'<p />\n<!-- <script>import "m"</script>', ".vue").fault.line == 2


def test_jsdoc_in_a_component_goes_by_its_language():
    script = '/** @type {import("m").A} */ let a;</script>'
    assert said(f"<script>{script}", ".svelte") == [(1, "type m")]
    assert said(f'<script lang="ts">{script}', ".svelte") == []


@pytest.mark.parametrize(
    "text",
    [
        'const r = typeof require === "undefined" ? createRequire(import.meta.url) : require;',
        "const r = globalThis.require ?? createRequire(import.meta.url);",
        'const r = (typeof require === "function" && require) || null;',
        "let r; r ??= createRequire(import.meta.url);",
        "let r; r = require;",
    ],
)
def test_a_name_that_may_be_given_a_loader_loads(text):
    assert said(f'{text}\nr("m");') == [(2, "m")]


@pytest.mark.parametrize("value", ["require ? a : b", "require && a", "require === a"])
def test_a_name_that_only_depends_on_a_loader_loads_nothing(value):
    assert said(f'const r = {value};\nr("m");') == []


def test_an_optional_call_may_have_type_arguments():
    assert said('f<A>?.();\na.g<B<C>> ?.(require("m"));', ".ts") == [(2, "m")]


DOCS = '<docs>\n<script>import "no"</script> {{ import("no") }} <template> <!--\n</docs>\n'
TEMPLATE = "<template>\n<template #a></template>\n<div :a=\"import('m')\"></div></template>\n"


@pytest.mark.parametrize(
    ("text", "line"),
    [(DOCS + TEMPLATE, 6), (TEMPLATE + DOCS, 3), (DOCS + '<script>import "m"</script>', 4)],
)
def test_a_custom_block_of_a_vue_component_is_no_code(text, line):
    assert said(text, ".vue") == [(line, "m")]
