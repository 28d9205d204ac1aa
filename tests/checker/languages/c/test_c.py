import json

import pytest

from archline.checker.languages.c import SUPPORT
from support import links, scanned


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ('/* why */ # /* so */ include"a.h" // too\n', [1]),
        ('// goes on \\\n#include "a.h"\n#include <a.h>', [3]),
        ('#define A \\\n  1\n#inc\\\nlude "a.h"\n#include "a.h"', [3, 5]),
        ('#define ANY "/*"\n#include "a.h"\n/* */', [2]),
        ("char c = '\"'; /*\n#include <a.h>\n*/", []),
        ('#error don\'t\n#include "a.h"', [2]),
        ('auto s = R"(\n#include "a.h"\n)";', []),
        ("#if 0\n#if X\n#else\n#include <a.h>\n#endif\n#else\n#include <a.h>\n#endif", [7]),
        ("#if 1 /* yes */\n#include <a.h>\n#elif X\n#include <a.h>\n#endif", [2]),
        ("#if 0 || X\n#include <a.h>\n#else\n#include <a.h>\n#endif", [2, 4]),
        ("#if (0) // no\n#include MACRO\n#endif", []),
        ('API(int) f(void) BEGIN {{{\n#include "a.h"', [2]),
    ],
)
@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")]
)
def test_includes_are_those_that_the_preprocessor_could_see(text, lines, encoding, end):
    parsed = SUPPORT.read(text.replace("\n", end).encode(encoding), ".cpp")
    assert [(found.line, found.name) for found in parsed.imports] == [(n, "a.h") for n in lines]
    assert parsed.fault is None


@pytest.mark.parametrize("text", ["#include HEADER", '#include "a.h', "/* a", 'R"x( a )"', "#if 0"])
def test_a_fault_is_where_an_include_could_have_been_missed(text):
    assert SUPPORT.read(f"int a;\n{text}\n".encode(), ".c").fault.line == 2


@pytest.mark.parametrize(
    ("operand", "others", "kind", "target"),
    [
        ('"a.h"', "src/a.h api/a.h", "file", "src/a.h"),
        ("<a.h>", "src/a.h api/a.h", "file", "api/a.h"),
        ("<time.h>", "api/time.h", "file", "api/time.h"),
        ('"x\\a.def"', "lib/x/a.def lib/xx/a.def", "file", "lib/x/a.def"),
        ("<x/a.h>", "lib/x/a.h", "file", "lib/x/a.h"),
        ("<a.h>", "lib/include/a.h", "file", "lib/include/a.h"),
        ('"a.h"', "one/a.h two/a.h", "unresolved", "a.h"),
        ('"../a.h"', "one/a.h", "unresolved", "../a.h"),
        ("<time.h>", "src/time.h", "external", "time.h"),
        ("<sys/time.h>", "compat/include/sys/time.h", "external", "sys/time.h"),
        ("<zlib.h>", "wrappers/zlib.h", "external", "zlib.h"),
        ("<version>", "version", "external", "version"),
        ('"config.h"', "", "external", "config.h"),
        ("<net/wire.h>", "lib/net/wire.h", "file", "lib/net/wire.h"),
        ("<sys/clock.h>", "sys/clock.h", "file", "sys/clock.h"),
        ("<net/route.h>", "include/net/route.h", "file", "include/net/route.h"),
        ("<linux/input.h>", "src/linux/input.h", "external", "linux/input.h"),
        ("<net/if.h>", "include/net/wire.h", "external", "net/if.h"),
        ("<Kiln/Core>", "lib/Kiln/Core", "file", "lib/Kiln/Core"),
        ('"Kiln/Shelf.h"', "kiln/shelf.h", "file", "kiln/shelf.h"),
        ('"../Kiln/Shelf.h"', "kiln/shelf.h", "file", "kiln/shelf.h"),
        ('"string.h"', "lib/String.h", "external", "string.h"),
        ('"clock.h"', "kiln/clock.h tests/mocks/clock.h", "file", "kiln/clock.h"),
        ("<hal/pin.h>", "lib/hal/pin.h tests/hal/pin.h", "file", "lib/hal/pin.h"),
        ("<hal/pin.h>", "tests/mocks/hal/pin.h", "external", "hal/pin.h"),
        ('"pin.h"', "tests/mocks/pin.h", "external", "pin.h"),
        ('"helper.h"', "tests/helper.h", "file", "tests/helper.h"),
        ('"config.h"', "src/config.h.in other/config.h", "external", "config.h"),
        ('"tests/clock.h"', "tests/clock.h", "file", "tests/clock.h"),
        ('"kiln/gone.h"', "kiln/shelf.h", "unresolved", "kiln/gone.h"),
        ("<kiln/gone.h>", "include/kiln/shelf.h", "unresolved", "kiln/gone.h"),
        ("<openssl/ssl.h>", "src/openssl/wrap.h", "external", "openssl/ssl.h"),
        ('"kiln/made.h"', "kiln/shelf.h kiln/made.h.in", "external", "kiln/made.h"),
    ],
)
def test_where_an_include_leads(operand, others, kind, target):
    files = dict.fromkeys(others.split(), "") | {
        "src/main.c": f"#include {operand}\n",
        "archline.toml": 'includeDirs = ["api"]\n',
    }
    assert links("src/main.c", files) == [(1, kind, target)]


def targets(source, files):
    return [(kind, target) for _, kind, target in links(source, files)]


def with_empty(names, files):
    return dict.fromkeys(names.split(), "") | files


def test_a_library_that_may_be_bundled_is_not_external_without_a_word():
    files = {"src/main.c": "#include <kiln.h>", "libs/kiln/kiln.h": ""}
    assert targets("src/main.c", files) == [("external", "kiln.h"), ("unresolved", "kiln.h")]


def test_a_sketch_finds_a_library_by_its_folder():
    files = {"a/a.ino": "#include <Kiln.h>", "libraries/Kiln/src/Kiln.h": ""}
    assert targets("a/a.ino", files) == [("file", "libraries/Kiln/src/Kiln.h")]


@pytest.mark.parametrize(("source", "header"), [("src/a.c", "kiln"), ("tests/a.c", "tests/mocks")])
def test_only_a_test_finds_a_double_in_the_configured_folders(source, header):
    files = {source: "#include <a.h>", "archline.toml": 'includeDirs = ["tests/mocks", "kiln"]'}
    found = targets(source, with_empty("tests/mocks/a.h kiln/a.h", files))
    assert found == [("file", f"{header}/a.h")]


@pytest.mark.parametrize("operand", ['"../kiln/gone.h"', '"kiln/gone.h"'])
def test_a_missing_header_says_where_it_would_be(operand):
    [found] = scanned({"src/a.c": f"#include {operand}", "kiln/shelf.h": ""}).imports
    assert (found.kind, found.expected_at) == ("unresolved", "kiln/gone.h")


def test_include_next_goes_on_from_the_includers_folder():
    files = {"two/a.h": '#include_next "a.h"', "compile_flags.txt": "-Ione\n-Itwo\n-Ithree"}
    assert targets("two/a.h", with_empty("one/a.h three/a.h", files)) == [("file", "three/a.h")]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ('#import "../kiln/a.h"', ("file", "kiln/a.h")),
        ('import "../kiln/a.h";', ("file", "kiln/a.h")),
        ("export import <kiln/a.h>;", ("file", "kiln/a.h")),
        ("import <vector>;", ("external", "vector")),
        ("@import Foundation;", ("external", "Foundation")),
        ('#embed "../kiln/a.bin" limit(4)', ("file", "kiln/a.bin")),
        ('#embed "gone.bin"', ("unresolved", "gone.bin")),
    ],
)
def test_the_other_ways_to_name_a_file(text, found):
    assert targets("src/a.mm", with_empty("kiln/a.h kiln/a.bin", {"src/a.mm": text})) == [found]


@pytest.mark.parametrize(
    ("text", "headers", "is_reported"),
    [
        ('#define H "kiln/a.h"\n#include H', "a", False),
        ("#define G <kiln/a.h> // so\n#define H G\n#include H", "a", False),
        (
            '#if X\n#define H "kiln/a.h"\n#else\n#define H "kiln/b.h"\n#endif\n#include H',
            "ab",
            False,
        ),
        (
            '#define H "kiln/a.h"\n#include H\n#undef H\n#define H "kiln/b.h"\n#include H',
            "ab",
            False,
        ),
        ('#if X\n#define H "kiln/a.h"\n#else\n#define H F(b)\n#endif\n#include H', "a", True),
        ('#include "kiln/names.h"\n#include NAMED', ["names", "b"], True),
        ("#define H H\n#include H", "", True),
        ("#include F(a)", "", True),
    ],
)
def test_an_include_by_a_macro_is_followed_or_reported(text, headers, is_reported):
    files = {"src/a.c": text, "kiln/names.h": '#define NAMED "kiln/b.h"'}
    scan = scanned(with_empty("kiln/a.h kiln/b.h", files))
    assert [found.target for found in scan.imports] == [f"kiln/{name}.h" for name in headers]
    assert bool(scan.unreadable) == is_reported


MODULES = {
    "gear/cog.cppm": "module;\n#include <a.h>\nexport module gear.cog;\nmodule :private;",
    "gear/teeth.ixx": "export module gear.cog:teeth;",
    "gear/inner.cpp": "// why\nmodule gear.cog : inner;",
    "tests/cog.cppm": "export module gear.cog;",
}
COG = ("file", "gear/cog.cppm")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("export module a;\nexport /* so */ import gear . cog [[x]];", [COG]),
        ("module gear.cog;\nimport :inner;", [COG, ("file", "gear/inner.cpp")]),
        ("export module gear.cog:rim;\nexport import :teeth;", [("file", "gear/teeth.ixx")]),
        ("export module gear.cog:rim;\nimport :gone;", [("unresolved", "gear.cog:gone")]),
        ("import gear.gone;", [("unresolved", "gear.gone")]),
        ("module gone;", [("unresolved", "gone")]),
        ("import std.compat;", [("external", "std.compat")]),
        ("#if 0\nimport gear.cog;\n#endif\n/*\nimport gear.cog;\n*/", []),
        ("void f() {\nmodule m;\nimport(a);\nimport = 1;\nimport::b c;\n}", []),
    ],
)
def test_a_module_is_found_by_its_name(text, found):
    assert targets("src/a.cpp", MODULES | {"src/a.cpp": text}) == found


@pytest.mark.parametrize(
    ("source", "found"), [("one/a.cpp", ("file", "one/m.cppm")), ("a.cpp", ("unresolved", "m"))]
)
def test_of_two_modules_with_one_name_the_nearer_is_meant(source, found):
    files = dict.fromkeys(["one/m.cppm", "two/m.cppm"], "export module m;")
    assert targets(source, files | {source: "import m;"}) == [found]


TWINS = with_empty("one/a.h two/a.h", {"src/a.c": "#include <a.h>"})
TWO = [("file", "two/a.h")]


def database(*commands):
    entries = []
    for file, flags in commands:
        entries.append({"directory": ".", "file": file, "command": f"cc {flags} -c {file}"})
    return {"compile_commands.json": json.dumps(entries)}


@pytest.mark.parametrize(
    "flags",
    [
        "-Itwo -Ione",
        "-I two",
        '-DA="b -Ione" -I"two"',
        "'-I./two/'",
        "-isystem one -Itwo",
        "-idirafter one -isystemtwo",
        "-iquote one -Itwo",
        "--include-directory=two",
        "-Xclang -isystem -Xclang two",
        "/I two",
        "/external:I.\\two",
        "-I/usr/include -Ibuild -Itwo",
    ],
)
def test_a_compile_command_gives_the_folders_and_their_order(flags):
    assert targets("src/a.c", TWINS | database(("src/a.c", flags))) == TWO


@pytest.mark.parametrize(
    ("place", "directory", "file", "flag"),
    [
        ("", "src", "a.c", "-I../two"),
        ("build/", ".", "../src/a.c", "-I../two"),
        ("build/", ".", "src/a.c", "-Itwo"),
        ("", "/home/ann/pot/build", "../src/a.c", "-I../two"),
        ("", "/home/ann/src/build", "/home/ann/src/src/a.c", "-I/home/ann/src/two"),
        ("src/", "/pot/src", "a.c", "-I/pot/two"),
        ("", "/", "src/a.c", "-Itwo"),
        ("", "C:\\my pot\\out", "c:/my pot/src/a.c", "/IC:\\my pot\\two"),
    ],
)
@pytest.mark.parametrize("key", ["arguments", "command"])
def test_a_database_holds_wherever_it_was_written(key, place, directory, file, flag):
    value = ["cc", flag, file] if key == "arguments" else f'cc "{flag}" "{file}"'
    text = json.dumps([{"directory": directory, "file": file, key: value}])
    assert targets("src/a.c", TWINS | {f"{place}compile_commands.json": text}) == TWO


@pytest.mark.parametrize("text", ["-Itwo\n", "\ufeff-xc\r\n-I\r\ntwo\r\n", "-Wall\r-I two \r"])
def test_a_file_of_flags_holds_for_everything_below_it(text):
    assert targets("src/a.c", TWINS | {"compile_flags.txt": text}) == TWO


def test_the_nearest_file_of_flags_wins():
    flags = {"compile_flags.txt": "-Ione", "src/compile_flags.txt": "-I../two"}
    assert targets("src/a.c", TWINS | flags) == TWO


def test_each_way_of_compiling_a_file_counts():
    files = TWINS | database(("src/a.c", "-Ione"), ("src/a.c", "-Itwo"))
    assert targets("src/a.c", files) == [("file", "one/a.h"), *TWO]


def test_a_header_has_the_flags_of_the_product_that_includes_it():
    files = TWINS | database(("src/a.c", "-Itwo"), ("b.c", "-Ione"), ("tests/t.c", "-Ione"))
    files |= {
        "src/a.c": '#include "b.h"',
        "src/b.h": "#include <a.h>",
        "b.c": "",
        "tests/t.c": '#include "../src/b.h"',
    }
    assert targets("src/b.h", files) == TWO


def test_a_file_that_the_database_lacks_has_the_folders_of_the_others():
    files = TWINS | database(("b.c", "-Itwo")) | {"b.c": ""}
    assert targets("src/a.c", files) == TWO


@pytest.mark.parametrize(
    ("flags", "kind"),
    [("-isystem /opt/json/include", "external"), ("-O2", "unresolved"), ("-Ibuild", "file")],
)
def test_a_namesake_outside_the_searched_folders_is_not_taken_on_trust(flags, kind):
    files = {"src/a.c": "#include <json/json.h>", "other/json/json.h": ""}
    [(found, _)] = targets("src/a.c", files | database(("src/a.c", flags)))
    assert found == kind


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [("[\n{]", 2, ""), ("{}", 1, "must be a list"), ('[\n{"file": "a.c"}]', 2, '"command"')],
)
def test_a_broken_database_is_reported(text, line, cause):
    [unreadable] = scanned(TWINS | {"compile_commands.json": text}).unreadable
    assert (unreadable.path, unreadable.line) == ("compile_commands.json", line)
    assert cause in unreadable.cause


def test_a_database_that_git_ignores_decides_nothing(repo):
    repo.write(TWINS | database(("src/a.c", "-Itwo")) | {".gitignore": "compile_commands.json"})
    repo.git("add", ".")
    assert repo.report("scan")["imports"] == []


@pytest.mark.parametrize(
    ("text", "flags", "section"),
    [
        ('#include "../libs/oven/a.h"', "", "imports"),
        ('#include "libs/oven/a.h"', "", "imports"),
        ("#include <oven/a.h>", "", "imports"),
        ("#include <oven.h>", "", "imports"),
        ("import oven.shelf;", "", "imports"),
        ('#include "a.h"', "-Ilibs/oven/include", "imports"),
        ("#include <a.h>", "-Ilibs/oven/include", "unresolved"),
        ("#include <stdio.h>", "-Ilibs/oven/include", "external"),
        ("#include <zlib.h>", "-Ilibs", "external"),
    ],
)
def test_an_include_that_leads_into_a_submodule(repo, text, flags, section):
    repo.write({"src/a.cpp": text, "compile_flags.txt": flags})
    repo.git("add", ".")
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},libs/oven")
    (repo.root / "libs/oven").mkdir(parents=True)
    report = repo.report("scan")
    assert [key for key in ("imports", "unresolved", "external") if report[key]] == [section]
    assert all(found["to"] == "libs/oven" for found in report["imports"])


def test_a_database_behind_a_link_to_an_ignored_file_decides_nothing(repo):
    [text] = database(("src/a.c", "-Itwo")).values()
    repo.write(TWINS | {"build/compile_commands.json": text, ".gitignore": "build"})
    (repo.root / "compile_commands.json").symlink_to("build/compile_commands.json")
    repo.git("add", ".")
    report = repo.report("scan")
    assert report["imports"] == report["unreadable"] == []


@pytest.mark.parametrize(
    ("text", "lines"), [('\n#include "../kiln/a.h"', [2]), ("#include <stdio.h>\nX(a)", [])]
)
def test_a_fragment_that_is_not_scanned_is_reported_if_it_includes_more(text, lines):
    scan = scanned({"src/a.c": '#include "ops.def"', "src/ops.def": text, "kiln/a.h": ""})
    assert [unreadable.line for unreadable in scan.unreadable] == lines


def test_an_inc_file_is_read_as_c_only_if_it_includes_a_header():
    files = {"a.inc": '#include "a.h"', "Makefile.inc": "# include all\nA = src/*.c", "a.h": ""}
    scan = scanned(files)
    assert [(found.source, found.target) for found in scan.imports] == [("a.inc", "a.h")]
    assert scan.unreadable == []


@pytest.mark.parametrize("text", ["#include <kiln/a.h>", '#include "a.h"', "import kiln;"])
def test_a_file_with_a_second_name_by_a_symlink_is_not_ambiguous(repo, text):
    repo.write({"src/a.cpp": text, "kiln/a.h": "export module kiln;", "include/README": ""})
    (repo.root / "include/kiln").symlink_to("../kiln")
    repo.git("add", ".")
    assert [found["to"] for found in repo.report("scan")["imports"]] == ["kiln/a.h"]


@pytest.mark.parametrize(
    ("name", "fragment", "text", "is_reported"),
    [
        ('"../ops/x.def"', "ops/x.def", '#include "../store/db.h"', True),
        ("<Kiln/Core>", "include/Kiln/Core", '#include "Dense"', True),
        ("<Kiln/Core>", "include/Kiln/Core", "#include <vector>", False),
        ("<Kiln/Core>", "third_party/Kiln/Core", '#include "src/a.h"', False),
    ],
)
def test_a_fragment_in_another_folder_is_reported_if_it_is_the_projects(
    name, fragment, text, is_reported
):
    files = {"app/a.cpp": f"#include {name}", "store/db.h": "", "include/Kiln/Dense": ""}
    scan = scanned(files | {fragment: text})
    assert [found.target for found in scan.imports] == [fragment]
    assert [found.path for found in scan.unreadable] == [fragment] * is_reported


VCPKG = {"vcpkg.json": '{"dependencies": ["fmt"]}'}
STRANGER = "tools/report/fmt/format.h"


@pytest.mark.parametrize("name", ["<fmt/format.h>", '"fmt/format.h"'])
@pytest.mark.parametrize(
    ("manifests", "kind"),
    [
        (VCPKG, "external"),
        ({"app/vcpkg.json": '\ufeff{"dependencies": [{"name": "fmt-format"}]}'}, "external"),
        ({"vcpkg.json": '{"features": {"a": {"dependencies": ["libfmt"]}}}'}, "external"),
        ({"conanfile.txt": "[requires] # ours\r\n fmt/10.2.1\r\n[generators]"}, "external"),
        ({"conanfile.py": 'class A:\n    requires = "zlib/1.3", "fmt/[>=10]"'}, "external"),
        ({"conanfile.py": '# requires = "fmt/10"'}, "file"),
        ({"conanfile.txt": "[tool_requires]\nfmt/10"}, "file"),
        ({"vcpkg.json": '{"dependencies": ["fmt-extras"]}'}, "file"),
        ({"other/vcpkg.json": VCPKG["vcpkg.json"]}, "file"),
        (VCPKG | {"tools/report/vcpkg.json": '{"name": "fmt"}'}, "file"),
        (VCPKG | {"ports/vcpkg.json": '{"name": "fmt"}', "ports/portfile.cmake": ""}, "external"),
        (VCPKG | {"compile_flags.txt": "-Itools/report"}, "file"),
    ],
)
def test_a_declared_dependency_wins_over_a_stranger(name, manifests, kind):
    files = {"app/a.cpp": f"#include {name}", STRANGER: ""} | manifests
    assert [found for _, found, _ in links("app/a.cpp", files)] == [kind]


@pytest.mark.parametrize("folder", ["", "include/", "src/", "app/include/"])
def test_a_declared_dependency_does_not_win_over_the_importers_own_header(folder):
    own = f"{folder}fmt/format.h"
    files = VCPKG | {"app/a.cpp": "#include <fmt/format.h>", own: ""}
    assert links("app/a.cpp", files) == [(1, "file", own)]


def test_a_broken_vcpkg_manifest_is_reported_at_its_line():
    [found] = scanned({"a.c": "#include <fmt/format.h>", "vcpkg.json": "{\n]"}).unreadable
    assert (found.path, found.line) == ("vcpkg.json", 2)
