import pytest

from archline.canonical.base.errors import LimitExceeded
from archline.checker.languages.rust import SUPPORT
from support import links, scanned


def package(name, more=""):
    return f'[package]\nname = "{name}"\nversion = "0.1.0"\nedition = "2021"\n{more}'


CRATE = {
    "Cargo.toml": package("p", '[dependencies]\nserde-json = "1"\nkiln = { path = "kiln" }\n'),
    "src/lib.rs": "mod a; mod b; mod c;",
    "src/b.rs": "pub fn kiln() {}",
    "src/c.rs": "",
    "kiln/Cargo.toml": package("kiln"),
    "kiln/src/lib.rs": "",
}
B = "src/b.rs"
KILN = "kiln/src/lib.rs"


def paths(text):
    parsed = SUPPORT.read(text.encode(), ".rs")
    assert parsed.fault is None
    usages = [written.detail for written in parsed.imports]
    return [usage.path for usage in usages if usage.form != "macro" and not usage.quoted_by]


def files_by_line(text, others=None):
    found = links("src/a.rs", CRATE | {"src/a.rs": text} | (others or {}))
    return [(line, target) for line, kind, target in found if kind == "file"]


@pytest.mark.parametrize(
    "text",
    [
        "#[cfg(test)] use t::x; use k::x;",
        "#[cfg(all(unix, test))] #[inline] fn f<A, B>() { t::x() } use k::x;",
        '#[cfg(any(test, feature = "f"))] use k::x;',
        "#[cfg(not(test))] use k::x;",
        "#[cfg(false)] use t::x; #[cfg(doctest)] use t::y; #[cfg(true)] use k::x;",
        "#[test] fn f() { t::x() } use k::x;",
        "#[::tokio::test(start_paused = true)] async fn f() { t::x() } use k::x;",
        "#[rstest] #[case(t::X)] fn f() { t::x() } use k::x;",
        "#[derive(t::X)] #[cfg(test)] struct S; use k::x;",
        "#[cfg_attr(test, derive(t::X))] #[cfg_attr(unix, derive(k::x))] struct S;",
        "#[cfg_attr(test, test)] fn f() { k::x() }",
        "mod m { #![cfg(test)] use t::x; } use k::x;",
        "fn f() { #![cfg(test)] t::x() } use k::x;",
        "items! { use k::{x::*}; #[cfg(test)] use t::x; }",
        "items!(#[cfg(test)] fn f() { t::x() } fn g() { k::x() });",
        "#[cfg(test)] impl<A, B> T for S<{ 1 }> where A: T, { fn f() { t::x() } } use k::x;",
        "#[cfg(test)] pub(crate) const A: S = S { a: 1 } + t::x(); use k::x;",
        "#[cfg(test)] pub const unsafe fn f() { t::x() } use k::x;",
        '#[cfg(test)] unsafe extern "C" { fn f(a: t::X); } use k::x;',
        "#[cfg(test)] macro_rules! m { () => { t::x() } } use k::x;",
        "#[cfg(test)] t::m! { t::x } use k::x;",
        "#[cfg(test)] use t::{a, b}; use k::x;",
        "cfg_if! { if #[cfg(test)] { use t::x; } else { use k::x; } }",
        "cfg_if! { if #[cfg(not(test))] {} else if #[cfg(a)] { use t::x; } else { use t::y; } }"
        "use k::x;",
    ],
)
def test_an_item_for_tests_is_left_out_and_the_next_is_not(text):
    assert paths(text) == ["k::x"]


@pytest.mark.parametrize(
    "text",
    [
        "struct S { #[cfg(test)] a: Map<u8, t::x>, b: k::x }",
        "struct S { #[cfg(test)] pub a: &'static str, b: k::x }",
        "struct S { #[cfg(test)] a: *const u8, b: k::x }",
        "struct S { #[cfg(test)] a: fn(u8) -> Map<u8, t::X>, b: k::x }",
        "struct S { #[cfg(test)] r#type: u8, #[cfg(test)] union: u8, b: k::x }",
        "struct S(#[cfg(test)] fn(u8), #[cfg(test)] pub (u8, t::X), k::x);",
        "enum E { #[cfg(test)] A { a: t::X }, #[cfg(test)] B = 1 << 2, C(k::x) }",
        "fn f(#[cfg(test)] a: impl T<u8, t::X>, b: k::x) {}",
        "fn f<#[cfg(test)] const N: usize, T: k::x>() {}",
        "fn f<#[cfg(test)] T: t::X>(a: k::x) {}",
        "fn f() { S { #[cfg(test)] a: b < c, d: k::x > e }; }",
        "fn f() { S { #[cfg(test)] a: B < C, d: k::x > e }; }",
        "fn f() { S { #[cfg(test)] a: |b, c| t::x(), d: k::x }; }",
        "fn f() { S { #[cfg(test)] a: g::<u8, t::X>(), d: k::x }; }",
        "fn f() { S { #[cfg(test)] a: S { b } + t::x(), d: k::x }; }",
        "fn f() { match 1 { #[cfg(test)] S { a } => t::x(), _ => k::x() } }",
        "fn f() { match 1 { #[cfg(test)] a if a < 2 => t::x(), _ => k::x() } }",
        "fn f() { match 1 { #[cfg(test)] S { a } | T { a } if t::x() => {} _ => k::x() } }",
        "fn f() { match 1 { #[cfg(test)] 'a' => if a {} else { t::x() } _ => k::x() } }",
        "fn f() { #[cfg(test)] let S { a } = b else { t::x() }; k::x() }",
        "fn f() { #[cfg(test)] if let S { a } | T { a } = b { t::x() } k::x() }",
        "fn f() { #[cfg(test)] 'a: for S { a } in b { t::x() } k::x() }",
        "fn f() { #[cfg(test)] if unsafe { a } { t::x() } k::x() }",
        "fn f() { #[cfg(test)] { t::x() } k::x() }",
        "fn f() { #[cfg(test)] match a {}.b(t::X); k::x() }",
        "fn f() { #[cfg(test)] S { a }.b(t::X); k::x() }",
    ],
)
def test_a_part_of_an_item_for_tests_is_left_out_and_the_next_is_not(text):
    assert paths(text) == ["k::x"]


@pytest.mark.parametrize(
    "text",
    [
        '/* /* */ use t::x; */ const C: char = \'"\'; use k::x; const S: &str = "t::x";',
        'const S: &CStr = cr#"" t::x"#; const B: u8 = b\'\\\'\'; use k::x; const T: &str = "\\"";',
        "\ufeffuse k :: /* c */\r\n x;\r\n",
        "// one\ruse k::x;\r",
        "// one\ruse t::x;\nuse k::x;",
        '#!/usr/bin/env cargo\n---\nname = "t::x\'s"\n---\nuse k::x;',
        "#[derive(Debug, k::x)] struct S;",
        "#[preset(a = k::x())] fn f() {}",
        "#![k::x] fn f() {}",
        '#[allow(clippy::all)] #[rustfmt::skip] #[doc = "t::x"] use k::x;',
        '#[serde(with = "k::x", rename = "crate::t::x")] struct S;',
        '#[serde(skip_serializing_if = "k::x", rename(serialize = "t::x"))] struct S;',
        '#[serde(from = "Vec<k::x>")] #[error("t::x")] struct S;',
        '#[serde(bound(serialize = "T: k::x"))] struct S;',
        '#[deprecated(note = "crate::t::x")] #[instrument(target = "t::x")] fn f(a: k::x) {}',
        "fn f() { let k::x { a } = b; }",
        "fn f() { match a { 1..=k::x => {} } }",
        "fn f() { Vec::<k::x>::new(); }",
        "fn f() { <S as k::x>::a::b(); }",
        "fn f() { quote! { use t::x; }; stringify!(t::x); m!(k::x) }",
        "fn r#use(r#mod: u8) -> impl k::x + use<> {}",
        'unsafe extern "C" { pub safe fn f(a: k::x); pub safe static A: u8; }',
        "#[unsafe(no_mangle)] fn f() { if let A = a && let B = &raw const b { k::x() } }",
        "fn f() { async || gen { yield k::x }; }",
        "fn नमस्ते() { k::x() }",
    ],
)
def test_paths_are_found_in_any_syntax_and_not_in_text(text):
    assert paths(text) == ["k::x"]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("use serde_json::Value;", ["external"]),
        ("fn f() { serde_json::to_string(); u8::max(); Vec::new(); }", ["external"]),
        ("#[serde_json::preset] fn f() {}", ["external"]),
        ("mod gone;", ["unresolved"]),
        ("use crate::gone::X;", ["unresolved"]),
        ("use undeclared::X;", ["unresolved"]),
        ("use super::super::X;", ["unresolved"]),
        ("enum E { A } use E::*; use self::E::A;", []),
        ("use x as y; use y as x; use self::*;", []),
        ("macro_rules! m { () => { $crate::b::f() } }", ["imports"]),
        ('#[path = "a.rs"] mod again;', []),
        ('#[cfg_attr(unix, path = "b.rs")] mod system;', ["imports"]),
        ('include!(concat!(env!("OUT_DIR"), "/made.rs")); use self::made::X;', []),
        ('include!("gone.rs");', ["unresolved"]),
        ("include!(name!());", ["unreadable"]),
    ],
)
def test_where_a_path_leads(folder, text, kinds):
    folder.write(CRATE | {"src/a.rs": text})
    report = folder.report("scan", "src/a.rs")
    sections = ("imports", "external", "unresolved", "unreadable")
    assert [kind for kind in sections for _ in report[kind]] == kinds


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (
            "fn f() {\nkiln::f();\nuse crate::b as kiln; }\nfn g() { kiln::f() }",
            [(2, B), (3, B), (4, KILN)],
        ),
        ("fn f() { use std::fs as kiln; kiln::read() }\nfn g() { kiln::f() }", [(2, KILN)]),
        ("fn f() { mod kiln {} kiln::f() }\nfn g() { kiln::f() }", [(2, KILN)]),
        ("fn f() { struct kiln; kiln::f() }\nfn g() { kiln::f() }", [(2, KILN)]),
        ("fn f() { use crate::*; { b::f() } }\nfn g() { b::f() }", [(1, "src/lib.rs"), (1, B)]),
        (
            "use crate::c as m;\nfn f() { use crate::b as m;\nm::f() }",
            [(1, "src/c.rs"), (2, B), (3, B)],
        ),
        ("fn f() { use std::fs; fn g() {\nsuper::b::f() } }", [(2, B)]),
        ("mod kiln {} mod inner {\nfn f() { kiln::f() } }", [(2, KILN)]),
        ("mod kiln {}\nimpl<T> ::kiln::X for T {}", [(2, KILN)]),
        ("use std::fs as kiln; fn f() { kiln::read() }", []),
        ("use super::*;\nuse std::fs as b; fn f() { b::read() }", [(1, "src/lib.rs")]),
        ("use crate::b::kiln;\nfn f(kiln: u8) { kiln::f() }", [(1, B), (2, KILN)]),
        ("use serde_json::kiln;\nfn f() { kiln!(); kiln::f() }", [(2, KILN)]),
        ("use kiln::kiln;\nfn f() { kiln::f() }", [(1, KILN), (2, KILN)]),
        ("cfg_if! { if #[cfg(a)] { use crate::b as m; } }\nfn f() { m::f() }", [(1, B), (2, B)]),
    ],
)
def test_a_name_is_hidden_only_in_its_scope_and_by_its_own_kind(text, found):
    assert files_by_line(text) == found


def test_a_private_module_does_not_hide_the_function_that_it_gives_its_name_to():
    others = {KILN: "mod fire; pub use fire::fire;", "kiln/src/fire.rs": "pub fn fire() {}"}
    assert files_by_line("use kiln::fire;", others) == [(1, KILN)]


def test_an_extension_trait_links_where_it_is_brought_into_scope():
    text = "fn f(a: &str) {\nuse crate::b::Glaze as _;\na.shine();\ncrate::b::Glaze::shine(a); }"
    assert files_by_line(text) == [(2, B), (4, B)]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ('use crate::b;\n#[serde(with = "b")] struct S;', [(1, B), (2, B)]),
        ('#[preset(call = "crate::b::f()")] struct S;', [(1, B)]),
        ('use crate::b;\n#[serde(default = "b", tag = "b::f")] struct S;', [(1, B)]),
    ],
)
def test_an_attributes_string_leads_where_its_path_does(text, found):
    assert files_by_line(text) == found


FIRE = "macro_rules! fire { () => {} }"


@pytest.mark.parametrize(
    ("root", "b", "text", "found"),
    [
        ("#[macro_use] mod b; mod a;", FIRE, "fire!();", [(1, B)]),
        ("mod b; mod a;", f"#![macro_use] {FIRE}", "fire!();", [(1, B)]),
        (f"{FIRE} mod a;", "", "fire!();", [(1, "src/lib.rs")]),
        ("mod a; #[macro_use] mod b;", FIRE, "fire!();", []),
        ("mod b; mod a;", FIRE, "fire!();", []),
        ("#[cfg(test)] #[macro_use] mod b; mod a;", FIRE, "fire!();", []),
        ("#[macro_use] mod b; mod a;", FIRE, f"{FIRE} fire!();", []),
        ("mod b; mod a;", f"#[macro_export] {FIRE}", "crate::fire!();", [(1, B)]),
        ("#[macro_use] extern crate kiln; mod a;", "", "fire!();", [(1, KILN)]),
    ],
)
def test_a_macro_leads_to_the_file_that_defines_it(root, b, text, found):
    others = {"src/lib.rs": root, B: b, KILN: f"#[macro_export] {FIRE}"}
    assert files_by_line(text, others) == found


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ('include!("../shared/part.rs");\nfn f() { m::f() }', [(1, "shared/part.rs"), (2, B)]),
        ('const A: &str = std::include_str!(\n"../shared/a.txt");', [(1, "shared/a.txt")]),
        (
            'f!(include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/shared/a.txt")));',
            [(1, "shared/a.txt")],
        ),
        ('#![doc = include_str!("../shared/a.txt")]', []),
    ],
)
def test_an_included_file_is_imported(text, found):
    others = {"shared/part.rs": "use super::b as m;", "shared/a.txt": ""}
    assert files_by_line(text, others) == found


@pytest.mark.parametrize(("text", "lines"), [("[1,\ncrate::b::N]", [2]), ("[1, 2]", [])])
def test_included_code_under_another_suffix_is_reported_if_it_has_a_path(text, lines):
    scan = scanned(CRATE | {"src/a.rs": 'const A: T = include!("a.in");', "src/a.in": text})
    assert [unreadable.line for unreadable in scan.unreadable] == lines


def test_an_included_file_is_part_of_its_includers_module():
    files = {"src/a.rs": 'include!("../shared/part.rs");', "shared/part.rs": "use super::b::X;"}
    assert links("shared/part.rs", CRATE | files) == [(1, "file", B)]


@pytest.mark.parametrize(
    "declaration",
    [
        '#[cfg_attr(test, path = "double.rs")] mod clock;',
        '#[cfg(test)] #[path = "double.rs"] mod clock; #[cfg(not(test))] mod clock;',
    ],
)
def test_a_module_is_never_its_double_for_tests(declaration):
    files = CRATE | {
        "src/lib.rs": f"mod a; mod b; {declaration}",
        "src/a.rs": "use crate::clock::now;",
        "src/clock.rs": "",
        "src/double.rs": "use crate::b::X;",
    }
    assert links("src/a.rs", files) == [(1, "file", "src/clock.rs")]
    assert links("src/double.rs", files) == []


def test_a_test_that_borrows_a_file_does_not_change_its_imports():
    test = '#[path = "../src/a.rs"] mod a; mod b { pub struct X; }'
    assert files_by_line("use crate::b::X;", {"tests/t.rs": test}) == [(1, B)]


FILE = [(1, "file", KILN)]
OUTSIDE = [(1, "external", "kiln::X")]
UNRESOLVED = [(1, "unresolved", "kiln::X")]
PATCH = 'kiln = { path = "kiln" }\n'


@pytest.mark.parametrize(
    ("dependency", "workspace", "found"),
    [
        ('kiln = "0.1"', "", OUTSIDE),
        ("kiln.workspace = true", '[workspace.dependencies]\nkiln = "0.1"', OUTSIDE),
        ("kiln.workspace = true", "", UNRESOLVED),
        ("", "", UNRESOLVED),
        ('kiln = "0.1"', f"[patch.crates-io]\n{PATCH}", FILE),
        ('kiln = "2"', f"[patch.crates-io]\n{PATCH}", OUTSIDE),
        ('kiln = "0.1"', f'exclude = ["desk"]\n[patch.crates-io]\n{PATCH}', OUTSIDE),
        ('kiln = "0.1"', '[patch.crates-io]\nk = { package = "kiln", path = "kiln" }', FILE),
        ('kiln = "0.1"', '[replace]\n"kiln:0.1.0" = { path = "kiln" }', FILE),
        ('kiln.git = "https://a.example/k.git"', f'[patch."https://a.example/k"]\n{PATCH}', FILE),
        ('kiln.git = "https://a.example/k"', f"[patch.crates-io]\n{PATCH}", OUTSIDE),
        ('kiln = { version = "0.1", registry = "ours" }', f"[patch.ours]\n{PATCH}", FILE),
        ('kiln.package = "big-oven"', "", [*OUTSIDE, (1, "external", "big_oven::X")]),
        ('kiln-rs = "1"', "", [*OUTSIDE, (1, "external", "kiln_rs::X")]),
    ],
)
@pytest.mark.parametrize("text", ["use kiln::X;", "type A = kiln::X;"])
def test_the_manifest_decides_which_crate_a_name_means(text, dependency, workspace, found):
    files = {
        "Cargo.toml": f"[workspace]\n{workspace}",
        "desk/Cargo.toml": package("desk", f"[dependencies]\n{dependency}"),
        "desk/src/lib.rs": text,
        "kiln/Cargo.toml": package("kiln"),
        KILN: "",
    }
    assert links("desk/src/lib.rs", files) == found


def test_cargos_config_can_patch_a_dependency():
    others = {
        "Cargo.toml": package("p", '[dependencies]\nkiln = "0.1"'),
        ".cargo/config.toml": f"[patch.crates-io]\n{PATCH}",
    }
    assert files_by_line("use kiln::X;", others) == [(1, KILN)]


def test_a_dependency_wins_over_a_file_that_no_mod_reaches():
    files = CRATE | {"src/lib.rs": "use serde_json::X;", "src/serde_json.rs": ""}
    assert links("src/lib.rs", files) == [(1, "external", "serde_json::X")]


def test_without_a_manifest_no_crate_is_dropped():
    files = {"desk/src/lib.rs": "type A = serde::X;\ntype B = kiln::X;", KILN: ""}
    found = [(1, "external", "serde::X"), (2, "unresolved", "kiln::X")]
    assert links("desk/src/lib.rs", files) == found


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("mod gone;", "src/a/gone"),
        ("use crate::b::gone::X;", "src/b/gone"),
        ('include!("gone.rs");', "src/gone.rs"),
        ('#[path = "../../gone.rs"] mod gone;', ""),
        ("use undeclared::X;", ""),
    ],
)
def test_an_unresolved_path_says_where_its_file_would_be(text, place):
    imports = scanned(CRATE | {"src/a.rs": text}).imports
    assert [found.expected_at for found in imports if found.kind == "unresolved"] == [place]


@pytest.mark.parametrize(
    ("manifest", "text"),
    [
        ('[dependencies]\noven = { path = "libs/oven" }', "use oven::shelf::X;"),
        ('[dependencies]\noven = { path = "libs/oven/core" }', "type A = oven::X;"),
        ('[dependencies]\noven = "1"\n[patch.crates-io]\noven.path = "libs/oven"', "use oven::*;"),
        ("", '#[path = "../libs/oven/src/lib.rs"] mod oven; use oven::shelf::X;'),
        ("", '#[path = "../libs"] mod libs { mod oven; }'),
        ("", 'include!("../libs/oven/part.rs");'),
    ],
)
def test_a_path_into_a_submodule_leads_to_the_submodule(repo, manifest, text):
    repo.write({"Cargo.toml": package("p", manifest), "src/lib.rs": text})
    repo.git("add", ".")
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},libs/oven")
    (repo.root / "libs/oven").mkdir(parents=True)
    report = repo.report("scan")
    assert [found["to"] for found in report["imports"]] == ["libs/oven"]
    assert report["unresolved"] == report["external"] == []


def test_a_file_that_no_mod_reaches_is_placed_by_its_path():
    assert links("src/stray.rs", CRATE | {"src/stray.rs": "use crate::b::X;"}) == [(1, "file", B)]


@pytest.mark.parametrize(
    ("file", "content"), [("Cargo.toml", "[package]\nname = \n"), ("src/b.rs", "\nfn ) {}")]
)
def test_what_cannot_be_read_is_reported(folder, file, content):
    folder.write(CRATE | {file: content})
    assert [(f["file"], f["line"]) for f in folder.report("scan")["unreadable"]] == [(file, 2)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('const A: &str = "a;', "a string that is never closed"),
        ('const A: &str = r#"a";', "a string that is never closed"),
        ('f!("a);\nuse k::x;\nf!("b);', "a string that ends where another seems to start"),
        ("/* /* */", "a comment that is never closed"),
        ("fn f() {", "a { that is never closed"),
        ("fn f(] {}", "a ( that is closed by a ]"),
        ("use a::b\nuse c::d;", "a `use` that is cut short"),
        ("use a::;", "a `use` that is cut short"),
        ("mod a\nmod b;", "a `mod` with no"),
        ("use `a`;", "a stray '`'"),
    ],
)
def test_damage_that_may_hide_an_import_is_a_fault(text, cause):
    fault = SUPPORT.read(f"use z::z;\n{text}\n".encode(), ".rs").fault
    assert fault.line == 2
    assert cause in fault.cause


@pytest.mark.parametrize("text", ["use a; <T> ::", "use a; #[cfg(test)] a <", "use a; if #["])
def test_a_file_may_end_anywhere(text):
    assert SUPPORT.read(text.encode(), ".rs").fault.line == 1


def test_a_file_that_holds_one_expression_is_whole():
    assert paths("&[k::x, 2]") == ["k::x"]


def test_every_truncation_can_be_read():
    text = '#[cfg(any(a))] #[path = "p"] pub(crate) mod m { extern crate a as b; use c::{d as e}; }'
    assert all(SUPPORT.read(text[:end].encode(), ".rs").fault for end in range(1, len(text)))


def test_modules_nested_past_the_limit_are_refused():
    with pytest.raises(LimitExceeded):
        paths("mod m {" * 300 + "}" * 300)


def test_a_file_behind_a_symlink_is_part_of_the_crate_that_declares_it(repo):
    repo.write(
        {
            "Cargo.toml": package("p"),
            "src/lib.rs": "mod b; mod shared;",
            B: "",
            "common/mod.rs": "use crate::b::X; use self::Y as Z;",
        }
    )
    (repo.root / "src/shared").symlink_to("../common")
    repo.git("add", ".")
    found = {(each["from"], each["to"]) for each in repo.report("scan")["imports"]}
    assert found == {("src/lib.rs", B), ("src/lib.rs", "common/mod.rs"), ("common/mod.rs", B)}


@pytest.mark.parametrize(
    "template",
    [
        "#[cfg(test)] $v fn f() { t::x() } $v fn g() { k::x() }",
        "#[cfg(test)] $(#[$m])* $v struct $n(t::x); fn g() { k::x() }",
        "#[cfg(test)] $i fn g() { k::x() }",
        "#[cfg(test)] $i if k::x() {}",
        "#[cfg(test)] $($i)* fn g() { k::x() }",
        "#[cfg(test)] fn f(a: t::x) $b fn g() { k::x() }",
        "#[cfg(test)] fn f() -> $t $b pub fn g() { k::x() }",
        "#[cfg(test)] impl<$($g),*> T for $t { t::x!(); } use k::x;",
        "#[cfg(test)] if t::x() $b k::x();",
        "#[cfg(test)] $m! { t::x } k::x();",
        "struct S { #[cfg(test)] $v $n: t::x, b: k::x }",
        "match a { #[cfg(test)] 1 => $b 2 => k::x() }",
        "match a { #[cfg(test)] 1 => const { t::x() } _ => k::x() }",
        "match a { 0 => 0, #[cfg(test)] t::A | t::B => t::x(), _ => k::x() }",
        "items! { a, #[cfg(test)] fn f() { t::x() } fn g() { k::x() } }",
        "f(|#[cfg(test)] a: t::x| k::x())",
        "f(move |S { a }, #[cfg(test)] b| k::x())",
        "fn f<#[cfg(test)] $t>(a: k::x) {}",
        "fn f<A>() where A: B, #[cfg(test)] A: t::x { k::x() }",
    ],
)
def test_test_code_ends_before_what_may_be_the_next_thing(template):
    assert paths(f"macro_rules! m {{ ($v:vis $i:item) => {{ {template} }} }}") == ["k::x"]


OWN_QUOTE = "macro_rules! quote { ($e:expr) => { $e } }"


@pytest.mark.parametrize(
    ("c", "text", "found"),
    [
        ("", f"{OWN_QUOTE} quote!(crate::b::f());", [B]),
        (OWN_QUOTE, "quote!(crate::b::f());", ["src/c.rs", B]),
        (OWN_QUOTE, "quote! { use crate::{b}; }", ["src/c.rs", B]),
        (f"#[macro_export] {OWN_QUOTE}", "crate::quote!(crate::b::f());", ["src/c.rs", B]),
        (OWN_QUOTE, "use crate::c::quote; quote!(crate::b::f());", ["src/c.rs", B]),
        (OWN_QUOTE, "quote::quote!(crate::b::f());", []),
        ("", "quote! { mod gone; use crate::b; crate::b::f() }", []),
        ("", "stringify!(crate::b::f());", []),
    ],
)
def test_only_a_quote_from_outside_hides_its_arguments(c, text, found):
    others = {"src/lib.rs": "#[macro_use] mod c; mod a; mod b;", "src/c.rs": c}
    assert [target for _, target in files_by_line(text, others)] == found


@pytest.mark.parametrize(
    ("declaration", "found"),
    [
        ('#[cfg(not(feature = "k"))] mod kiln {}', [KILN]),
        ('#[cfg(not(feature = "k"))] pub use crate::b as kiln;', [B, KILN]),
        ('cfg_if! { if #[cfg(feature = "k")] {} else { mod kiln {} } }', [KILN]),
        ("#[cfg(not(test))] mod kiln {}", []),
        ('#[cfg(feature = "kiln")] mod kiln {}', []),
        ("#[cfg(unix)] mod kiln {} #[cfg(not(unix))] mod kiln {}", []),
    ],
)
def test_a_stand_in_for_some_builds_does_not_hide_a_dependency(declaration, found):
    linked = files_by_line(f"{declaration}\nfn f() {{ kiln::f() }}")
    assert [target for line, target in linked if line == 2] == found


@pytest.mark.parametrize("mount", ['#[path = "s.rs"] mod s;', 'mod s { include!("s.rs"); }'])
def test_a_file_that_is_mounted_twice_has_the_imports_of_each_place(mount):
    files = CRATE | {
        "src/a.rs": f"use crate::b as m; {mount}",
        "src/c.rs": f"use kiln as m; {mount}",
        "src/s.rs": "use super::m::X;",
    }
    assert sorted(links("src/s.rs", files)) == [(1, "file", KILN), (1, "file", B)]


def test_a_file_that_mounts_itself_is_read_once():
    assert files_by_line('#[path = "a.rs"] mod again; use crate::b;') == [(1, B)]


def test_a_file_that_is_mounted_past_the_limit_is_reported():
    root = " ".join(f'mod m{number} {{ include!("b.rs"); }}' for number in range(65))
    [found] = scanned(CRATE | {"src/lib.rs": root}).unreadable
    assert found == (B, 1, "it is part of more than the limit of 64 modules of one crate")


@pytest.mark.parametrize(
    ("text", "last", "found"),
    [
        ("use super::*;", "pub use crate::b as m;", [(2, "file", B)]),
        ("use super::*;", "pub use n::*; mod n { pub use crate::b as m; }", [(2, "file", B)]),
        ("use super::*;", "use crate::b as m;", []),
        ("use super::*;", "pub use serde_json::*;", []),
        ("use super::*; use crate::c::*;", "", [(2, "unresolved", "m::X")]),
    ],
)
@pytest.mark.parametrize("count", [1, 20])
def test_the_number_of_globs_does_not_change_where_a_name_leads(count, text, last, found):
    others = "".join(f"mod g{number} {{}} pub use g{number}::*;" for number in range(count))
    root = f"mod a; mod b; mod c; pub use a::*; {others} mod z {{ {last} }} pub use z::*;"
    linked = links("src/a.rs", CRATE | {"src/lib.rs": root, "src/a.rs": f"{text}\nuse m::X;"})
    assert [each for each in linked if each[0] == 2] == found


def test_a_use_may_be_nested_up_to_the_limit():
    assert paths("use " + "a::{" * 200 + "b" + "}" * 200 + ";") == ["a::" * 200 + "b"]
    with pytest.raises(LimitExceeded, match="limit of 200 levels"):
        paths("use " + "a::{" * 201 + "b" + "}" * 201 + ";")


@pytest.mark.parametrize(("length", "is_reported"), [(64, False), (65, True)])
def test_a_chain_of_aliases_is_followed_or_else_reported(length, is_reported):
    aliases = "".join(f"use m{n + 1} as m{n};" for n in range(length - 1))
    files = {"src/lib.rs": f"mod a; mod b; {aliases} use b as m{length - 1};"}
    scan = scanned(CRATE | files | {"src/a.rs": "use crate::m0::kiln;"})
    assert ["limit of 64" in each.cause for each in scan.unreadable] == [True] * is_reported
    if not is_reported:
        assert [each.target for each in scan.imports if each.source == "src/a.rs"] == [B]
