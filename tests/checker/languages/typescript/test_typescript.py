"""What a TypeScript or JavaScript file says."""

import pytest
from scanning import place_of

from archline.checker.languages.typescript import SUPPORT


def said(text, suffix=".ts"):
    parsed = SUPPORT.read(text.encode(), suffix)
    assert parsed.fault is None
    for written in parsed.imports:
        assert text[place_of(written.span, text)] in (written.name, "\\x6d")
    return [(written.line, written.name, written.type_only) for written in parsed.imports]


@pytest.mark.parametrize(
    "text",
    [
        'import "m"',
        'import {} from "m"',
        'import type from "m"',
        'import type, { a } from "m"',
        'import { type } from "m"',
        'import { type as a } from "m"',
        'import a, { type B } from "m"',
        'import defer * as a from "m"',
        'import a from "m" with { type: "json" }',
        'export { a } from "m" with { type: "json" }',
        'export * from "m" with {\n  type: "json"\n}',
        'export * as a from "m"',
        'export { type A, b } from "m"',
        'import a = require("m")',
        'export import a = require("m")',
        'const a = require(/* why */ "\\x6d").b',
        'const a = await import(`m`, { with: { type: "json" } })',
        'import("m").then(f)',
        'const a = import("m") as Promise<A>',
    ],
)
def test_an_import_that_runs(text):
    assert said(text) == [(1, "m", False)]


@pytest.mark.parametrize("suffix", [".ts", ".tsx"])
@pytest.mark.parametrize(
    "text",
    [
        'import type A from "m"',
        'import type * as A from "m"',
        'import { type A, /* and */ type B as C } from "m"',
        'import type A = require("m")',
        'export type { A } from "m"',
        'export { type A } from "m"',
        'export type * from "m"',
        'export type * as A from "m"',
        'export type * as É from "m"',
        'export type * as नमस्ते from "m"',
        'export type * as "a b" from "m"',
        'import type from from "m"',
        'let a: import(\n"m"\n).A<B>',
        'let a: import("m", { with: { "resolution-mode": "import" } }).A<B>[]',
        'let a: import("m")["a"]',
        '/// <reference types="m" />',
        'let a: import("m").A',
        'let a: import("m").A.B<C>[]',
        'type A = keyof import("m").B | null',
        'type A = typeof import("m")',
        'const a = b as import("m").A',
        'f<typeof import("m")>()',
        'f<typeof import("m")>(a)',
        'f<import("m").A>(a)',
        '/// <reference path="m" />',
    ],
)
def test_an_import_of_types_alone(text, suffix):
    assert said(text, suffix) == [(1, "m", True)]


@pytest.mark.parametrize("suffix", [".ts", ".js"])
@pytest.mark.parametrize(
    "text",
    [
        '// import "m"',
        '/* @type {import("m").A} */',
        "const a = 'import \"m\"', b = 'require', c = /require('m')/",
        'a.require("m"); a.import("m"); prerequire("m"); f(require, "m")',
        'require("m" + a); import(`m${a}`); require()',
        'export default "m"',
        "import.meta.url",
        'a;\n/// <reference path="m" />',
    ],
)
def test_what_is_no_import(text, suffix):
    assert said(text, suffix) == []


@pytest.mark.parametrize(
    "text",
    [
        "interface A<in out B, /* c */ out C> {}",
        "interface A {\n  (a: B): C // c\n  /** d */\n  <T>(a: T): C\n}",
        'declare module "a" {\n  global {\n    var b: C\n  }\n}',
        "export default function (): A;",
        "for (await using a of b) {}",
        "abstract class A { static accessor a; abstract override b(): void }",
        "interface A {\n  a: B\n  in_reply?: C\n  in2: C\n  as: D\n  abstract: E\n}",
        "type A = `\\0${B}`;",
        "import type A = B.C;",
        "let a: { b: (any) => void }",
        "type A = `a \\`${B}\\``;",
    ],
)
def test_valid_code_that_the_grammar_lacks_is_no_fault(text):
    assert said(f'{text}\nimport "m"') == [(text.count("\n") + 2, "m", False)]


def test_an_ampersand_in_jsx_is_no_fault_and_stays_in_a_name():
    text = '<a href="?a=1&b=2">c &d</a>; import("./m?e&f")'
    assert said(text, ".tsx") == [(1, "./m?e&f", False)]


def test_flow_annotations():
    assert said('import type { A } from "m";\nlet a: A = <b />;', ".js") == [(1, "m", True)]


def test_a_syntax_error_is_a_fault_and_the_other_imports_are_kept():
    parsed = SUPPORT.read(b'export type * from "a";\nconst = = 1;\nimport "b";\n', ".ts")
    assert parsed.fault.line == 2
    assert [written.name for written in parsed.imports] == ["a", "b"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, end):
    text = '/// <reference path="a.ts" />\nimport {\n  b,\n} from "./名";\nrequire("c");\n'
    parsed = SUPPORT.read(text.replace("\n", end).encode(encoding), ".ts")
    found = [(written.line, written.name) for written in parsed.imports]
    assert found == [(1, "a.ts"), (2, "./名"), (5, "c")]
    assert parsed.fault is None


def test_deep_nesting():
    assert said("[" * 3000 + 'require("m")' + "]" * 3000, ".js") == [(1, "m", False)]


def test_a_scan_from_the_cache_does_not_load_tree_sitter(repo):
    repo.commit({"a.ts": 'import "./b";\n', "b.ts": "\n"})
    cold, warm = (repo.archline("scan", env={"PYTHONVERBOSE": "1"}) for _ in range(2))
    assert cold.stdout == warm.stdout == "a.ts:1: b.ts\n"
    assert "import 'tree_sitter'" in cold.stderr
    assert "import 'tree_sitter'" not in warm.stderr
