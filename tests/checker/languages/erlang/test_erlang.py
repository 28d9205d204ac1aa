"""Erlang's calls, macros, headers and applications."""

import pytest
from scanning import scanner_of

from support import links, scanned

MAIN = "src/shop_main.erl"
CART = "src/cart/shop_cart.erl"
SHOP = {
    "src/shop.app.src": "{application, shop, [{applications, [kernel, jsx]}]}.",
    CART: "-module(shop_cart).\n-export([new/0]).\n",
}


def found(text, more=None):
    return links(MAIN, SHOP | (more or {}) | {MAIN: text})


def files(text, more=None):
    return [(line, target) for line, kind, target in found(text, more) if kind == "file"]


@pytest.mark.parametrize(
    "form",
    [
        "f() -> shop_cart : new ().",
        "f() -> 'shop_cart':'new'().",
        "f(F) -> shop_cart:F().",
        "f(F) -> shop_cart:(F)().",
        "f() -> fun shop_cart:new/0.",
        "-behavior(shop_cart).",
        "-import(\nshop_cart, [new/0]).",
        "-compile([debug_info, {parse_transform, shop_cart}]).",
        "-define(NEW, shop_cart:new()).",
        "-define(CART, shop_cart). f() -> ?CART:new().",
        "-record(a, {b = shop_cart:new() :: term()}).",
        "f() -> apply(shop_cart, new, []).",
        "f(N, A) -> rpc:call(N, shop_cart, new, A).",
        "f() -> #{start => {shop_cart, new, []}}.",
        "f() -> gen_server:start_link({local, a}, shop_cart, [], []).",
        "f() -> supervisor:start_link(shop_cart, {1, 2}).",
        "-ifdef(DEBUG). f() -> shop_cart:new(). -endif.",
        "-ifdef(TEST). -else. f() -> shop_cart:new(). -endif.",
    ],
)
def test_a_form_that_names_a_module_is_a_link(form):
    assert files(form) == [(1, CART)]


@pytest.mark.parametrize(
    "form",
    [
        "f() -> shop_cart.",
        "f() -> {shop_cart, empty, []}.",
        "f() -> [a, shop_cart, new, b].",
        "f() -> ?MODULE:f().",
        "f(Xshop_cart) -> Xshop_cart:new().",
        "f(A, N) -> <<A#a.shop_cart:N/binary>>.",
        "f() -> try a catch error:?REASON(X) -> X end.",
        "-define(CART, shop_cart).",
        "-ifndef(TEST). -else. f() -> shop_cart:new(). -endif.",
        "-ifdef(EUNIT). -ifdef(A). -endif. f() -> shop_cart:new(). -endif.",
    ],
)
def test_what_only_looks_like_a_call_is_none(form):
    assert found(form) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-spec f() -> shop_cart:t().", (1, True)),
        ("-record(a, {b = 1 :: shop_cart:t()}).", (1, True)),
        ("-spec f() -> shop_cart:t().\nf() -> shop_cart:new().", (2, False)),
    ],
)
def test_a_type_is_type_only(text, expected):
    imports = scanned(SHOP | {MAIN: text}).imports
    assert [(each.line, each.type_only) for each in imports] == [expected]


def test_a_macro_may_come_from_headers_that_include_each_other():
    more = {
        "include/a.hrl": '-include("b.hrl").',
        "include/b.hrl": '-include("a.hrl").\n-define(CART, shop_cart).',
    }
    assert files('-include("a.hrl").\nf() -> ?CART:new().', more) == [
        (1, "include/a.hrl"),
        (2, CART),
    ]


@pytest.mark.parametrize(
    ("attribute", "header"),
    [
        ('-include("a.hrl").', "src/a.hrl"),
        ('-include("a.hrl").', "include/a.hrl"),
        ('-include("a.hrl").', "any/where/a.hrl"),
        ('-include("../include/a.hrl").', "include/a.hrl"),
        ('-include_lib("shop/include/a.hrl").', "include/a.hrl"),
        ('-include_lib("bare/include/a.hrl").', "apps/bare/include/a.hrl"),
        ('-include("till/include/a.hrl").', "apps/till-1.2/include/a.hrl"),
    ],
)
def test_a_header_is_found(attribute, header):
    assert files(attribute, {header: "", "apps/till-1.2/src/till.erl": ""}) == [(1, header)]


def test_rebars_include_folder_decides_between_headers():
    headers = {"x/a.hrl": "", "y/a.hrl": ""}
    assert found('-include("a.hrl").', headers) == [(1, "unresolved", "a.hrl")]
    config = {"rebar.config": '{erl_opts, [{i, "y"}]}.'}
    assert files('-include("a.hrl").', headers | config) == [(1, "y/a.hrl")]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ('-include("gone.hrl").', ["unresolved"]),
        ('-include_lib("shop/include/gone.hrl").', ["unresolved"]),
        ('-include_lib("jsx/include/jsx.hrl").', ["external"]),
        ('-include("$ROOT/a.hrl").', []),
        ('-include("Wire.hrl").', []),
        ("f() -> shop_gone:f().", ["unresolved"]),
        ("f() -> shop_wire_pb:f().", ["external"]),
        ("f() -> 'Wire':encode().", ["file"]),
        ("f() -> gone:f().", ["external"]),
    ],
)
def test_only_what_should_be_committed_is_missed(text, kinds):
    assert [kind for _, kind, _ in found(text, {"asn1/Wire.asn1": ""})] == kinds


def test_a_library_may_share_the_applications_first_word():
    more = {"rebar.config": '{deps, [{shop_core, "1.0"}]}.'}
    assert found("f() -> shop_misc:f().", more) == [(1, "external", "shop_misc")]


def test_a_committed_parser_is_meant_rather_than_its_grammar():
    more = {"priv/shop_parser.peg": "", "src/shop_parser.erl": ""}
    assert files("f() -> shop_parser:f().", more) == [(1, "src/shop_parser.erl")]


@pytest.mark.parametrize(
    "path",
    ["deps/jsx/src/jsx.erl", "_build/a/src/jsx.erl", "test/jsx.erl", "examples/a/src/jsx.erl"],
)
def test_a_copy_or_a_double_of_a_library_is_not_meant(path):
    assert found("f() -> jsx:f().", {path: "", "rebar.config": ""}) == [(1, "external", "jsx")]


def test_erlang_mk_keeps_a_projects_own_applications_in_deps():
    more = {"deps/till/src/till.erl": "", "rebar.config": "", "erlang.mk": ""}
    assert files("f() -> till:f().", more) == [(1, "deps/till/src/till.erl")]


def test_another_applications_module_does_not_replace_a_standard_one():
    more = {"apps/till/src/json.erl": ""}
    assert found("f() -> json:f().", more) == [(1, "external", "json")]


def test_the_nearest_application_decides_between_namesakes():
    project = {"a/src/main.erl": "f() -> util:f().", "b/src/util.erl": "", "c/src/util.erl": ""}
    assert links("a/src/main.erl", project) == [(1, "unresolved", "util")]
    assert links("a/src/main.erl", project | {"a/src/util.erl": ""}) == [
        (1, "file", "a/src/util.erl")
    ]


@pytest.mark.parametrize(
    ("manifest", "text", "kind"),
    [
        ("a/rebar.config", "", "external"),
        ("a/rebar.config", "{deps, [b]}.", "file"),
        ("a/mix.exs", '[{:b, path: "../b"}]', "file"),
    ],
)
def test_a_project_beside_is_seen_only_as_a_dependency(manifest, text, kind):
    project = {"a/src/main.erl": "f() -> util:f().", "b/src/util.erl": "", "b/rebar.config": ""}
    assert [row[1] for row in links("a/src/main.erl", project | {manifest: text})] == [kind]


def test_an_elixir_module_is_reached_by_its_atom():
    text = "f() -> 'Elixir.Shop.Till':a(),\n'Elixir.Enum':sum([])."
    more = {"lib/till.ex": "defmodule Shop.Till do\nend\n"}
    assert found(text, more) == [(1, "file", "lib/till.ex"), (2, "external", "Enum")]


def test_an_escript_is_read_past_its_first_line():
    project = SHOP | {"run.escript": "#!/usr/bin/env escript's\n-behaviour(shop_cart).\n"}
    assert links("run.escript", project) == [(2, "file", CART)]


def test_a_broken_rebar_config_is_reported():
    project = SHOP | {MAIN: '-include("a.hrl").', "rebar.config": '\n{deps, ["a]}.'}
    assert scanned(project).unreadable == [("rebar.config", 2, "a string is never closed")]


def test_a_file_with_old_line_ends_is_not_one_comment():
    assert files("% first\r-behaviour(shop_cart).\r") == [(2, CART)]


@pytest.mark.parametrize("form", ['-include("vsn.hrl").', '-include_lib("shop/include/vsn.hrl").'])
def test_a_header_that_git_ignores_is_not_missed(form):
    assert found(form, {".gitignore": "include/vsn.hrl\n"}) == []


@pytest.mark.parametrize("body", [b'PK\x03\x04\xff"(', b'FOR1\x00\x00"('])
def test_a_compiled_escript_is_no_source(body):
    scan = scanned({"tool.escript": b"#!/usr/bin/env escript\n%% Tool\n%%! +A1\n" + body})
    assert not scan.unreadable
    assert not scan.imports


def test_a_comment_in_a_manifest_ends_at_a_cr():
    more = {"rebar.config": '% options\r{erl_opts, [{i, "b"}]}.\r', "a/x.hrl": "", "b/x.hrl": ""}
    assert files('-include("x.hrl").', more) == [(1, "b/x.hrl")]


def test_an_ignore_comment_is_found_in_a_file_whose_lines_end_in_cr():
    text = b"% a\r% archline: ignore R1 on purpose\rf() -> shop_cart:new().\r"
    [ignore] = scanner_of({MAIN: text}).ignore_comments(MAIN)
    assert (ignore.reason, list(ignore.import_lines)) == ("on purpose", [3])
