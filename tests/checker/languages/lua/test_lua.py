"""Where Lua's `require` and `dofile` lead."""

import pytest
from scanning import scanner_of

from archline.checker.languages.lua import SUPPORT
from support import as_bytes, links, scanned

GAME = "function love.load() end\n"


def found(code, *others, at="main.lua", files=None):
    """The kind and the target of each link of `code`, among empty files at the other paths."""
    project = dict.fromkeys(others, "") | (files or {}) | {at: code}
    return [(kind, target) for _, kind, target in links(at, project)]


@pytest.mark.parametrize(
    "code",
    [
        "require 'a.b'",
        "require[==[a.b]==]",
        'require( --[[ why ]] "a/b")',
        'require "./a/b"',
        'require "/a/b"',
        'x = require("a.b").c',
        'pcall(require, "a.b")',
        'xpcall(require, print, "a.b")',
        '_G.require("a.b")',
        'local start = "a."\nrequire(start .. "b")',
        'dofile("a/b.lua")',
        'loadfile "./a/b.lua"',
        'pcall(dofile, "a/b.lua")',
        'require "a.b"\nrequire "a/b"',
    ],
)
def test_each_way_to_load_a_file_gives_one_link(code):
    assert found(code, "a/b.lua") == [("file", "a/b.lua")]


@pytest.mark.parametrize(
    "code",
    [
        'loader.require("a.b")',
        'loader:require("a.b")',
        'require("a." .. name)',
        'local name = "a.b"\nname = other()\nrequire(name)',
        'local name = "a.b"\nfunction f(name) require(name) end',
        'local name = "a.b"\nfor _, name in ipairs(all) do require(name) end',
        'function f(...) require(... .. ".b") end',
        "require(...)",
    ],
)
def test_a_name_that_is_not_known_gives_no_link(code):
    assert found(code, "a/b.lua", at="a/init.lua") == []


@pytest.mark.parametrize("root", ["", "lua/", "src/", "lib/"])
@pytest.mark.parametrize("file", ["a/b.lua", "a/b/init.lua"])
def test_the_usual_roots_are_tried(root, file):
    assert found('require "a.b"', root + file) == [("file", root + file)]


def test_a_file_comes_before_a_folder_of_its_name():
    assert found('require "a"', "a.lua", "a/init.lua") == [("file", "a.lua")]


def test_a_name_starts_at_the_root_and_not_beside_the_file():
    assert found('require "b"', "b.lua", "a/b.lua", at="a/main.lua") == [("file", "b.lua")]


def test_a_script_finds_what_lies_beside_it():
    assert found('require "b"', "jobs/b.lua", at="jobs/run.lua") == [("file", "jobs/b.lua")]


def test_a_module_does_not_find_what_lies_beside_it():
    files = {"main.lua": 'require "app.web"'}
    got = found('require "json"', "app/json.lua", at="app/web.lua", files=files)
    assert got == [("external", "json")]


def test_a_file_that_sets_up_a_neovim_plugin_is_not_that_plugin():
    got = found('require "cmp"', "lua/plugins/cmp.lua", at="lua/plugins/lsp.lua")
    assert got == [("external", "cmp")]


def test_a_game_looks_beside_its_main_file_first():
    got = found(
        'require "hero"',
        "hero.lua",
        "game/hero.lua",
        at="game/a/b.lua",
        files={"game/main.lua": GAME},
    )
    assert got == [("file", "game/hero.lua")]


def test_one_game_does_not_see_another():
    files = {"one/main.lua": GAME, "two/main.lua": GAME}
    got = found('require "hero"', "two/hero.lua", at="one/level.lua", files=files)
    assert got == [("external", "hero")]


def test_no_file_replaces_a_library_that_is_always_loaded():
    got = found('require "math"\nrequire "utf8"', "math.lua", "utf8.lua")
    assert got == [("external", "math"), ("file", "utf8.lua")]


@pytest.mark.parametrize(
    ("setting", "wanted"),
    [
        ('package.path = "deps/?.lua;" .. package.path', "deps/a.lua"),
        ('package.path = package.path .. ";./deps/?.lua"', "a.lua"),
        ('love.filesystem.setRequirePath("deps/?.lua;?.lua")', "deps/a.lua"),
        ('package.path = arg[0]:match("(.*/)") .. "deps/?.lua"', "deps/a.lua"),
        ('package.path = home .. "/deps/?.lua"', "a.lua"),
    ],
)
def test_a_file_may_set_its_search_path(setting, wanted):
    assert found(f'{setting}\nrequire "a"', "a.lua", "deps/a.lua") == [("file", wanted)]


@pytest.mark.parametrize(
    ("setter", "kind"),
    [("main.lua", "file"), ("spec/helper.lua", "external"), ("examples/run.lua", "external")],
)
def test_the_search_path_of_the_program_holds_for_its_modules(setter, kind):
    files = {setter: 'package.path = "deps/?.lua;" .. package.path'}
    [(got, _)] = found('require "a"', "deps/a.lua", at="app/web.lua", files=files)
    assert got == kind


def test_two_search_paths_that_disagree_leave_a_name_unresolved():
    files = {"x.lua": 'package.path = "one/?.lua"', "y.lua": 'package.path = "two/?.lua"'}
    assert found('require "a"', "one/a.lua", "two/a.lua", files=files) == [("unresolved", "a")]


@pytest.mark.parametrize(
    ("at", "name"),
    [
        ("x/a/init.lua", '... .. ".b"'),
        ("x/a.lua", '(...) .. ".b"'),
        ("x/a/init.lua", '(...):gsub("%.init$", "") .. ".b"'),
        ("x/a/init.lua", '((...) and (...):gsub("%.init$", "") .. "." or "") .. "b"'),
        ("x/a/c.lua", '(...):match("(.-)[^%.]+$") .. "b"'),
        ("x/a/c.lua", '(...):match("^(.+)%.[^%.]+") .. ".b"'),
        ("x/a/c.lua", '(...):gsub("%.[^%.]+$", "") .. ".b"'),
        ("x/a/c.lua", '(...):gsub("%.c$", "") .. ".b"'),
        ("x/a/c.lua", '(...):gsub("[^.]+$", "b")'),
    ],
)
def test_a_name_may_be_built_on_the_modules_own(at, name):
    assert found(f"require({name})", "x/a/b.lua", at=at) == [("file", "x/a/b.lua")]


def test_a_path_may_be_built_on_the_files_own():
    code = 'dofile(debug.getinfo(1, "S").source:sub(2):match("(.*/)") .. "b.lua")'
    assert found(code, "b.lua", "a/b.lua", at="a/c.lua") == [("file", "a/b.lua")]


def test_a_missing_module_is_expected_beside_its_neighbours():
    [link] = scanned({"src/a/b.lua": 'require "a.gone"'}).imports
    assert (link.kind, link.expected_at) == ("unresolved", "src/a/gone.lua")


@pytest.mark.parametrize(
    ("code", "neighbour"),
    [
        ('pcall(require, "a.gone")', "a/b.lua"),
        ('pcall(function() return require "a.gone" end)', "a/b.lua"),
        ('loadfile "a/gone.lua"', "a/b.lua"),
        ('dofile "/etc/a.lua"', "a/b.lua"),
        ('require "resty.http"', "lib/resty/mine.lua"),
        ('require "finder.pickers"', "lua/finder/_extensions/mine.lua"),
    ],
)
def test_what_may_be_anothers_raises_no_alarm(code, neighbour):
    assert [kind for kind, _ in found(code, neighbour)] == ["external"]


def test_a_file_that_git_ignores_is_made_by_the_build():
    assert found('require "a.made"', "a/b.lua", files={".gitignore": "/a/made.lua\n"}) == []


def test_a_preloaded_module_needs_no_file():
    assert found('package.preload["a.made"] = f\nrequire "a.made"', "a/b.lua") == []


def test_a_module_that_is_compiled_to_lua_leads_to_its_source():
    assert found('require "a.c"', "a/b.lua", "a/c.moon") == [("file", "a/c.moon")]


def test_a_rockspec_gives_modules_their_files():
    rockspec = """local folder = "code/"
        build = {
          modules = { a = folder .. "one.lua", ["a.core"] = { sources = { "c/core.c" } } },
          platforms = { unix = { modules = { ["a.unix"] = "code/two.lua" } } },
        }"""
    code = 'require "a"\nrequire "a.core"\nrequire "a.unix"'
    others = ["code/one.lua", "c/core.c", "code/two.lua"]
    got = found(code, *others, files={"rockspecs/a-1.0-1.rockspec": rockspec})
    assert got == [("file", path) for path in others]


def test_a_rock_that_is_needed_may_share_a_namespace():
    files = {"a-dev-1.rockspec": 'dependencies = { "web >= 1" }'}
    assert found('require "web.db"', "web/mine.lua", files=files) == [("external", "web.db")]


@pytest.mark.parametrize(
    ("folder", "kind"), [("b", "file"), ("spec/b", "external"), ("examples/b", "external")]
)
def test_only_a_rock_of_the_product_is_seen_by_others(folder, kind):
    files = {"a/a-dev-1.rockspec": "", f"{folder}/b-dev-1.rockspec": ""}
    [(got, _)] = found('require "b"', f"{folder}/src/b.lua", at="a/src/a.lua", files=files)
    assert got == kind


def test_a_broken_rockspec_is_reported_unless_it_is_a_fixture():
    files = {"a-dev-1.rockspec": "a = 1\nb = = 2", "a.lua": 'require "b"'}
    assert [(fault.path, fault.line) for fault in scanned(files).unreadable] == [
        ("a-dev-1.rockspec", 2)
    ]
    assert scanned({f"spec/{path}": text for path, text in files.items()}).unreadable == []


def test_a_link_is_deferred_only_if_every_load_is_in_a_function():
    code = 'function f() require "a"; require "b" end\nrequire "b"'
    scanner = scanner_of({"main.lua": as_bytes(code), "a.lua": b"", "b.lua": b""})
    got = [(each.target, scanner.is_deferred(each)) for each in scanner.imports_of("main.lua")]
    assert got == [("a.lua", True), ("b.lua", False)]


@pytest.mark.parametrize("opening", ["'--[['", '"\\n--[["', "[=[--[[]=]", "' --[['"])
def test_a_string_that_looks_like_a_comment_hides_nothing(opening):
    files = {"main.lua": f"a = {opening}\nrequire 'b'\nc = ']]'", "b.lua": ""}
    assert links("main.lua", files) == [(2, "file", "b.lua")]
    assert scanned(files).unreadable == []


def test_luau_is_not_read():
    assert not scanner_of({"a.luau": b""}).can_read("a.luau")


def test_variables_that_double_a_string_stay_cheap():
    lines = [f"local a{step + 1} = a{step} .. a{step}" for step in range(200)]
    assert found("\n".join(['local a0 = "x"', *lines, "require(a18)", "require(a200)"])) == []


@pytest.mark.parametrize(("name", "package"), [("socket.http", "socket"), ("resty.a.b", "resty.a")])
def test_an_outside_name_starts_with_its_package(name, package):
    assert SUPPORT.package_in(name) == package


@pytest.mark.parametrize("name", ["(...)", "n"])
def test_the_arguments_of_a_function_are_not_the_name_of_the_module(name):
    code = f"function f(...) local n = ...; require({name} .. '.b'); require({name} .. '.c') end"
    assert found(code, "a/b.lua", at="a.lua") == []


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("'x/?.lua;' .. package.path", "'y/?.lua;' .. package.path", "y/a.lua"),
        ("package.path .. ';x/?.lua'", "'y/?.lua;' .. package.path", "y/a.lua"),
        ("'x/?.lua;' .. package.path", "package.path .. ';y/?.lua'", "x/a.lua"),
        ("package.path .. ';x/?.lua'", "package.path .. ';y/?.lua'", "a.lua"),
    ],
)
def test_each_assignment_to_the_search_path_builds_on_the_last(first, second, expected):
    code = f"package.path = {first}\npackage.path = {second}\nrequire 'a'"
    assert found(code, "a.lua", "x/a.lua", "y/a.lua") == [("file", expected)]


def test_a_lone_cr_ends_a_comment():
    assert found("-- why\rrequire 'a'\n", "a.lua") == [("file", "a.lua")]
