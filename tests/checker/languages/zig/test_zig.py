"""Zig: files, and the modules that `build.zig` names."""

import pytest
from scanning import scanner_of

from support import links, scanned

ROOT = '.{ .root_source_file = b.path("lib/a.zig") }'
CREATED = f"b.createModule({ROOT})"


def found(text, files, importer="src/main.zig"):
    return [(kind, target) for _, kind, target in links(importer, files | {importer: text})]


@pytest.mark.parametrize(
    "build",
    [
        f'_ = b.addModule("a", {ROOT});',
        f'const m = {CREATED}; exe.root_module.addImport("a", m);',
        f'exe.addAnonymousImport("a", {ROOT});',
        f'_ = .{{ .imports = &.{{ .{{ .name = "a", .module = {CREATED} }} }} }};',
        f'fn f() M {{ const m = {CREATED}; return m; }} fn g() void {{ x.addImport("a", f()); }}',
        f'fn f() void {{ const m = {CREATED}; }} fn g(o: O) void {{ x.addImport("a", o.m); }}',
        f'const m = {CREATED}; try b.modules.put(b.allocator, "a", m);',
        'exe.addModule("a", b.createModule(.{ .source_file = .{ .path = "lib/a.zig" } }));',
        'exe.addPackagePath("a", "lib/a.zig");',
        'const steps = @import("build/steps.zig");',
    ],
)
def test_a_name_leads_to_the_root_of_its_module(build):
    files = {"build.zig": build, "lib/a.zig": "", "build/steps.zig": f'b.addModule("a", {ROOT});'}
    assert found('@import("a")', files) == [("file", "lib/a.zig")]


def test_a_constant_of_another_function_is_not_in_scope():
    build = f"""fn f() void {{ const m = {CREATED}; }} fn g() void {{ const m = {CREATED}; }}
        fn h(m: M) void {{ x.addImport("a", m); }}"""
    assert found('@import("a")', {"build.zig": build, "lib/a.zig": ""}) == [("external", "a")]


def test_what_a_build_makes_or_fetches_raises_no_alarm():
    build = """exe.addOptions("options", options);
        const font = b.dependency("font", .{});
        exe.addAnonymousImport("face", .{ .root_source_file = font.path("face.ttf") });
        exe.addImport("font", font.module("font"));"""
    text = '@import("options") @embedFile("face") @embedFile("made.bin") @import("font")'
    assert found(text, {"build.zig": build}) == [("external", "font")]
    assert found('@import("made.zig")', {".gitignore": "made.zig"}) == []


def test_two_modules_may_know_different_files_by_one_name():
    build = ""
    for name in ("one", "two"):
        build += f"""const {name} = b.createModule(.{{ .root_source_file = b.path("{name}.zig") }});
            {name}.addAnonymousImport("a", .{{ .root_source_file = b.path("{name}_a.zig") }});"""
    files = {"build.zig": build, "two.zig": '@import("part.zig")', "one_a.zig": "", "two_a.zig": ""}
    assert found('@import("a")', files, "part.zig") == [("file", "two_a.zig")]
    assert found('@import("a")', files, "stray.zig") == [("unresolved", "a")]


def test_a_name_of_another_project_is_not_captured():
    files = {"other/build.zig": f'b.addModule("a", {ROOT});', "other/lib/a.zig": ""}
    assert found('@import("a")', files) == [("external", "a")]


def test_a_build_script_imports_that_of_a_local_dependency():
    files = {"build.zig.zon": '.{ .dependencies = .{ .a = .{ .path = "a" } } }', "a/build.zig": ""}
    assert found('@import("a")', files, "build.zig") == [("file", "a/build.zig")]


def test_a_file_is_cited_once_and_an_embedded_one_is_linked():
    text = '@import("a.zig")\n@import("./a.zig")\n@embedFile("a.txt")\n@import("main.zig")'
    files = {"main.zig": text, "a.zig": "", "a.txt": ""}
    assert links("main.zig", files) == [(1, "file", "a.zig"), (3, "file", "a.txt")]


def test_only_what_tests_alone_import_is_deferred():
    text = b'test "x" { _ = @import("a.zig"); _ = @import("b.zig"); }\nconst b = @import("b.zig");'
    scanner = scanner_of({"main.zig": text, "a.zig": b"", "b.zig": b""})
    assert list(map(scanner.is_deferred, scanner.imports_of("main.zig"))) == [True, False]


def test_a_broken_manifest_is_reported():
    files = {"build.zig": "", "build.zig.zon": '.{\n.name = "a\n}', "a.zig": '@import("b")'}
    assert scanned(files).unreadable == [("build.zig.zon", 2, "a string is never closed")]


def test_a_module_that_a_dependency_takes_from_its_own_dependency_is_no_missing_file():
    files = {
        "build.zig": 'x.addImport("a", b.dependency("lib", .{}).module("a"));',
        "build.zig.zon": '.{ .dependencies = .{ .lib = .{ .path = "lib" } } }',
        "lib/build.zig": """const up = b.dependency("up", .{});
            _ = b.addModule("a", .{ .root_source_file = up.path("a.zig") });""",
    }
    assert found('@import("a")', files) == []


def test_a_comment_ends_at_a_cr_in_a_file_with_no_other_line_ends():
    assert found('// a\rconst a = @import("a.zig");\r', {"src/a.zig": ""}) == [
        ("file", "src/a.zig")
    ]


def test_a_bad_byte_in_a_manifest_can_be_printed():
    files = {
        "build.zig": '@import("lib")',
        "build.zig.zon": b'.{ .dependencies = .{ .lib = .{ .path = "caf\xe9" } } }',
    }
    [missing] = scanned(files).imports
    assert missing.expected_at == "caf\ufffd/build.zig"
