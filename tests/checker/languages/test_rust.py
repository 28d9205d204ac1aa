import pytest

from archline.canonical.base.errors import LimitExceeded
from archline.checker.languages.rust import SUPPORT

CRATE = {
    "Cargo.toml": '[package]\nname = "p"\nedition = "2021"\n[dependencies]\nserde-json = "1"\n',
    "src/lib.rs": "mod a; mod b;",
    "src/b.rs": "",
}


def paths(text):
    return [written.detail.path for written in SUPPORT.read(text.encode(), ".rs").imports]


@pytest.mark.parametrize(
    "text",
    [
        "#[cfg(test)] use t::x; use k::x;",
        "#[cfg(all(unix, test))] #[inline] fn f<A, B>() { t::x() } use k::x;",
        '#[cfg(any(test, feature = "f"))] use k::x;',
        "#[cfg(not(test))] use k::x;",
        "#[test] fn f() { t::x() } use k::x;",
        "mod m { #![cfg(test)] use t::x; } use k::x;",
        "struct S { #[cfg(test)] a: Map<u8, t::x>, b: k::x }",
        "fn f() { match 1 { #[cfg(test)] S { a } => t::x(), _ => k::x() } }",
        '/* /* */ use t::x; */ const C: char = \'"\'; use k::x; const S: &str = "t::x";',
        "items! { use k::{x::*}; #[cfg(test)] use t::x; }",
        "#[derive(Debug, k::x)] struct S;",
        "\ufeffuse k :: /* c */\r\n x;\r\n",
    ],
)
def test_only_the_products_code_counts(text):
    assert paths(text) == ["k::x"]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("use serde_json::Value;", ["external"]),
        ("fn f() { serde_json::to_string(); u8::max(); Vec::new(); }", ["external"]),
        ("mod gone;", ["unresolved"]),
        ("use crate::gone::X;", ["unresolved"]),
        ("use undeclared::X;", ["unresolved"]),
        ("use super::super::X;", ["unresolved"]),
        ("enum E { A } use E::*; use self::E::A;", []),
        ("use x as y; use y as x; use self::*;", []),
        ("macro_rules! m { () => { $crate::b::f() } }", ["imports"]),
        ('#[path = "a.rs"] mod again;', []),
        ('#[cfg_attr(unix, path = "b.rs")] mod system;', ["imports"]),
    ],
)
def test_where_a_path_leads(folder, text, kinds):
    folder.write(CRATE | {"src/a.rs": text})
    report = folder.report("scan", "src/a.rs")
    sections = ("imports", "external", "unresolved", "unreadable")
    assert [kind for kind in sections for _ in report[kind]] == kinds


def test_a_file_that_no_mod_reaches_is_placed_by_its_path(folder):
    folder.write(CRATE | {"src/stray.rs": "use crate::b::X;"})
    assert [found["to"] for found in folder.report("scan", "src/stray.rs")["imports"]] == [
        "src/b.rs"
    ]


@pytest.mark.parametrize(
    ("file", "content"), [("Cargo.toml", "[package]\nname = \n"), ("src/b.rs", "\nfn ) {}")]
)
def test_what_cannot_be_read_is_reported(folder, file, content):
    folder.write(CRATE | {file: content})
    assert [(f["file"], f["line"]) for f in folder.report("scan")["unreadable"]] == [(file, 2)]


def test_every_truncation_can_be_read():
    text = '#[cfg(any(a))] #[path = "p"] pub(crate) mod m { extern crate a as b; use c::{d as e}; }'
    assert all(SUPPORT.read(text[:end].encode(), ".rs").fault for end in range(30, len(text)))


def test_modules_nested_past_the_limit_are_refused():
    with pytest.raises(LimitExceeded):
        paths("mod m {" * 300 + "}" * 300)
