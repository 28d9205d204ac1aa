"""How PHP's names and includes are read, and where they lead."""

import json

import pytest
from scanning import scanner_of

from archline.checker.languages.php.standard import is_standard
from support import as_bytes, links, scanned


def composer(prefixes=None, **more):
    return json.dumps({"autoload": {"psr-4": prefixes or {"Pot\\": "src/"}}, **more})


def php(namespace, code):
    """The code starts on line 2."""
    opening = f"namespace {namespace};" if namespace else ""
    return f"<?php {opening}\n{code}\n"


KILN = "src/Fire/Kiln.php"
HELPERS = "src/Fire/helpers.php"
POT = {
    "composer.json": composer(),
    KILN: php("Pot\\Fire", "class Kiln { const HEAT = 1; }"),
    HELPERS: php("Pot\\Fire", "function stoke() {} const HEAT = 2;"),
}


def found(code, files=POT, namespace="Pot", path="src/Main.php"):
    return links(path, files | {path: php(namespace, code)})


def files_found(*arguments, **options):
    return [target for _, kind, target in found(*arguments, **options) if kind == "file"]


def scanner_for(files):
    return scanner_of({path: as_bytes(text) for path, text in files.items()})


@pytest.mark.parametrize(
    "code",
    [
        "new Fire\\Kiln;",
        "new \\pot\\FIRE\\kiln();",
        "new namespace\\Fire\\Kiln;",
        "Fire\\Kiln::HEAT;",
        "Fire\\Kiln::$a;",
        "Fire\\Kiln::light(...);",
        "$a instanceof Fire\\Kiln;",
        "class A extends Fire\\Kiln {}",
        "enum A: int implements Fire\\Kiln {}",
        "new class implements Fire\\Kiln {};",
        "class A { use Fire\\Kiln { a as b; } }",
        "class A { const Fire\\Kiln B = null; }",
        "class A { public int $b { get => Fire\\Kiln::HEAT; } }",
        "enum A: int { case B = Fire\\Kiln::HEAT; }",
        "function f(int|(Fire\\Kiln&\\Countable) $a) {}",
        "fn (): ?Fire\\Kiln => null;",
        "try {} catch (\\Error | Fire\\Kiln) {}",
        "#[Fire\\Kiln(heat: 1)] function f() {}",
        'echo "{$a->b(Fire\\Kiln::HEAT)}";',
        "?> <?= Fire\\Kiln::HEAT ?>",
        "use Pot\\Fire\\Kiln;",
        "use Pot\\{Fire\\Kiln as Oven,}; new oven;",
        "use Pot\\Fire as F; new F\\Kiln;",
    ],
)
def test_each_way_to_name_a_class_links_to_it(code):
    assert [link for link in found(code) if link[1] != "external"] == [(2, "file", KILN)]


@pytest.mark.parametrize(
    "code",
    [
        "$a->Kiln; $a?->stoke(); $a::HEAT; $a::stoke(); $Kiln;",
        "class A { const HEAT = 1; function stoke(): static { return self::HEAT; } }",
        "enum A { case HEAT; }",
        "f(HEAT: 1); HEAT: goto HEAT;",
        "Kiln(); Kiln;",
        "heat;",
        "'Pot\\Fire\\Kiln';",
        "__halt_compiler(); new Kiln; {{ '",
    ],
)
def test_other_words_are_no_link(code):
    files = POT | {"src/Fire/Main.php": php("Pot\\Fire", code)}
    assert scanned(files) == ([], [])


def test_a_link_is_cited_once_and_at_its_import():
    assert found("new \\Pot\\Fire\\Kiln;\nuse Pot\\Fire\\Kiln;\nnew Kiln;") == [(3, "file", KILN)]
    assert found("\nnew Fire\\Kiln;\nnew \\Pot\\Fire\\Kiln;") == [(3, "file", KILN)]


def test_an_alias_of_a_namespace_does_not_link_to_a_class_of_that_name():
    files = POT | {"src/Fire.php": php("Pot", "class Fire {}")}
    assert files_found("use Pot\\Fire; new Fire\\Kiln;", files, "Other") == [KILN]
    assert found("use Pot\\Fire;", namespace="Other") == []


def test_an_alias_ends_with_its_namespace():
    code = "use Pot\\Fire\\Kiln;\nnamespace Pot\\Wheel;\nnew Kiln;"
    assert found(code) == [(2, "file", KILN), (4, "unresolved", "Pot\\Wheel\\Kiln")]


@pytest.mark.parametrize(
    "code",
    [
        "use function Pot\\Fire\\STOKE;",
        "use function strlen, Pot\\Fire\\stoke;",
        "use const Pot\\Fire\\HEAT;",
        "use Pot\\Fire\\{function stoke};",
        "use const Pot\\Fire\\{HEAT};",
        "Fire\\stoke();",
        "echo Fire\\HEAT;",
        "use Pot\\Fire; Fire\\stoke();",
    ],
)
def test_functions_and_constants_link_too(code):
    assert files_found(code) == [HELPERS]


def test_a_function_falls_back_to_the_global_namespace_and_a_class_does_not():
    files = POT | {"src/all.php": php("", "function stoke() {} class Tongs {} define('ASH', 1);")}
    assert files_found("stoke();", files) == files_found("ASH;", files) == ["src/all.php"]
    assert files_found("stoke();", files, "Pot\\Fire") == [HELPERS]
    assert found("new Tongs;", files) == [(2, "unresolved", "Pot\\Tongs")]


def test_a_polyfill_does_not_capture_what_php_has():
    files = POT | {"src/fill.php": php("", "function str_contains() {} interface Stringable {}")}
    assert found("str_contains(); $a instanceof \\Stringable;", files) == [
        (2, "external", "Stringable")
    ]


def test_the_global_function_of_a_script_is_seen_only_if_something_includes_it():
    files = POT | {"bin/tool.php": php("", "function config() {}")}
    assert found("config();", files) == []
    files["start.php"] = php("", "require 'bin/tool.php';")
    assert files_found("config();", files) == ["bin/tool.php"]


def test_a_missing_class_is_expected_where_the_autoloader_looks():
    old = json.dumps({"autoload": {"psr-0": {"Old_": "lib"}, "psr-4": {"Pot\\": ["src", "b"]}}})
    code = php("", "new Old_Clay_Jar; new Pot\\Fire\\Gone; new Other;")
    scan = scanned({"composer.json": old, "a.php": code})
    assert [each.expected_at for each in scan.imports] == [
        "lib/Old/Clay/Jar.php",
        "src/Fire/Gone.php",
        "",
    ]


def test_a_class_that_the_code_asks_about_may_be_missing():
    assert found("use Pot\\Pro\\Glaze; if (class_exists(Glaze::class)) { new Glaze; }") == []


def test_a_file_at_the_autoloaders_place_counts_without_a_declaration():
    files = POT | {"src/Oven.php": php("Pot", "class_alias(Fire\\Kiln::class, 'Pot\\Oven');")}
    assert files_found("new Oven;", files) == ["src/Oven.php"]


def test_a_package_may_share_the_projects_prefix():
    code = "use Pot\\Glaze\\Blue;"
    lock = {"packages": [{"name": "a/b", "autoload": {"psr-4": {"Pot\\Glaze\\": "src"}}}]}
    external = [(2, "external", "Pot\\Glaze\\Blue")]
    assert found(code, POT | {"composer.lock": json.dumps(lock)}) == external
    unlocked = POT | {"composer.json": composer(require={"pot/glaze": "*"})}
    assert found(code, unlocked) == external
    assert found("use Pot\\Fire\\Gone;", unlocked)[0][1] == "unresolved"


def test_a_locked_tool_does_not_take_the_applications_namespace():
    lock = {"packages-dev": [{"name": "laravel/pint", "autoload": {"psr-4": {"App\\": "app"}}}]}
    files = {"composer.json": composer({"App\\": "app"}), "composer.lock": json.dumps(lock)}
    assert found("new Gone;", files, "App") == [(2, "unresolved", "App\\Gone")]


def test_without_a_manifest_the_first_word_tells_own_names():
    code = "use Pot\\Fire\\Kiln, Pot\\Gone\\A, Psr\\Log\\A as B; class Main {}"
    kinds = [kind for _, kind, _ in found(code, {KILN: POT[KILN]})]
    assert kinds == ["file", "unresolved", "external"]


@pytest.mark.parametrize(
    "path", ["tests/Clock.php", "stubs/Clock.php", "_ide_helper.php", "vendor/a/b/Clock.php"]
)
def test_a_stand_in_does_not_capture_a_librarys_class(path):
    files = POT | {path: php("Psr", "class Clock {}")}
    assert found("use Psr\\Clock;", files) == [(2, "external", "Psr\\Clock")]


def test_a_class_with_a_tests_name_is_found_at_its_place():
    files = POT | {"src/GlazeTest.php": php("Pot", "class GlazeTest {}")}
    assert files_found("new GlazeTest;", files) == ["src/GlazeTest.php"]


def test_of_two_declarations_the_autoloaders_wins_and_otherwise_none():
    assert files_found("new Fire\\Kiln;", POT | {"src/Old.php": POT[KILN]}) == [KILN]
    twice = {"a/x.php": php("", "class Jar {}"), "b/x.php": php("", "class Jar {}")}
    assert found("new \\Jar;", twice) == [(2, "unresolved", "Jar")]
    assert found("require 'b/x.php';\nnew \\Jar;", twice) == [(2, "file", "b/x.php")]


def test_two_applications_do_not_capture_each_others_names():
    files = {f"{app}/composer.json": composer({"App\\": "app"}) for app in "ab"}
    files |= {
        "a/app/Jar.php": php("App", "class Jar {}"),
        "b/app/Jar.php": php("App", "class Jar {}"),
    }
    files["b/app/Lid.php"] = php("App", "class Lid {}")
    assert found("new Jar;\nnew Lid;", files, "App", "a/app/Main.php") == [
        (2, "file", "a/app/Jar.php"),
        (3, "unresolved", "App\\Lid"),
    ]


def test_a_library_beside_it_is_linked_though_it_is_not_required():
    files = {f"fire/{path}": text for path, text in POT.items()}
    files["wheel/composer.json"] = composer({"Wheel\\": "src"})
    assert files_found("new \\Pot\\Fire\\Kiln;", files, "Wheel", "wheel/src/A.php") == [
        f"fire/{KILN}"
    ]


def test_a_path_repository_decides_between_two_copies():
    files = {f"{copy}/{path}": text for copy in ("new/pot", "old") for path, text in POT.items()}
    repositories = [{"type": "path", "url": "../new/*"}]
    files["app/composer.json"] = composer({"App\\": ""}, repositories=repositories)
    code = "new \\Pot\\Fire\\Kiln;\nnew \\Pot\\Gone;"
    assert found(code, files, "App", "app/A.php") == [
        (2, "file", f"new/pot/{KILN}"),
        (3, "unresolved", "Pot\\Gone"),
    ]


@pytest.mark.parametrize(
    "code",
    [
        "require __DIR__ . '/Fire/helpers.php';",
        'include_once(dirname(__FILE__, 2) . "/src/Fire/helpers.php") or die();',
        "require realpath(__DIR__ . DIRECTORY_SEPARATOR . 'Fire') . '/helpers.php';",
        "require 'Fire/helpers.php';",
        "require './src/Fire/helpers.php';",
        "require plugin_dir_path(__FILE__) . 'Fire/helpers.php';",
        '$fire = __DIR__ . "/Fire"; require "{$fire}/helpers.php";',
        "require ROOT . SOURCES . '/Fire/helpers.php';",
        "require base_path('src/Fire/helpers.php');",
    ],
)
def test_a_path_is_folded(code):
    start = php("", "define('ROOT', __DIR__ . '/'); const SOURCES = 'src';")
    assert files_found(code, POT | {"start.php": start, "artisan": ""})[0:2].count(HELPERS) == 1


@pytest.mark.parametrize(
    "code",
    [
        "require $path;",
        "$a = 'x'; $a = 'Fire'; require \"$a/helpers.php\";",
        "$a = 'Fire'; foreach ($b as $a) { require \"$a/helpers.php\"; }",
        "$a = 'Fire'; function f($a) { require \"$a/helpers.php\"; }",
        "require UNKNOWN . '/Fire/helpers.php';",
        "require __DIR__ . '/../vendor/autoload.php';",
        "require 'vendor/autoload.php';",
        "@include __DIR__ . '/gone.php';",
        "if (is_file(__DIR__ . '/gone.php')) { require __DIR__ . '/gone.php'; }",
        "require __DIR__ . '/settings.php';",
        "require __DIR__ . '/local.php';",
    ],
)
def test_an_include_that_cannot_be_judged_is_silent(code):
    assert found(code, POT | {"src/settings.php.dist": "", ".gitignore": "local.php\n"}) == []


def test_a_missing_include_is_unresolved_unless_it_is_a_librarys():
    code = "require 'gone.php';\nrequire 'Net/SMTP.php';\nrequire __DIR__ . '/../vendor/a/b.php';"
    assert found(code) == [
        (2, "unresolved", "gone.php"),
        (3, "external", "Net/SMTP.php"),
        (4, "external", "a/b.php"),
    ]


def test_laravels_facades_stand_for_their_classes():
    files = POT | {"composer.json": composer(require={"laravel/framework": "*"})}
    assert found("use DB;\nuse Facades\\Pot\\Fire\\Kiln;", files) == [
        (2, "external", "Illuminate\\Support\\Facades\\DB"),
        (3, "file", KILN),
    ]


@pytest.mark.parametrize(
    "template",
    [
        "{{ Pot\\Fire\\Kiln::HEAT }}",
        "{!! Pot\\Fire\\Kiln::HEAT !!}",
        "@if (f(')') && $a instanceof Pot\\Fire\\Kiln) it's @endif",
        "@forelse(Pot\\Fire\\Kiln::all() as $a => $b) @empty @endforelse",
        "@php $a = new Pot\\Fire\\Kiln; @endphp",
        "@php($a = new Pot\\Fire\\Kiln)",
        "@use('Pot\\Fire\\Kiln', 'Oven') {{ Oven::HEAT }}",
        "@inject('kiln', 'Pot\\Fire\\Kiln')",
        '<x-dial :heat="Pot\\Fire\\Kiln::HEAT" />',
        "<?php use Pot\\Fire; ?> {{ Fire\\Kiln::HEAT }}",
        "@media (min-width: 1px) {} {{ a b ) }} {{ Pot\\Fire\\Kiln::HEAT }}",
    ],
)
def test_a_blade_template_is_code(template):
    assert links("a.blade.php", POT | {"a.blade.php": f"🔥\n{template}"}) == [(2, "file", KILN)]


@pytest.mark.parametrize(
    "around", ["{{-- {{ X }} --}}", "@{{ X }}", "@verbatim {{ X }} @endverbatim", "@@if(X)", "X"]
)
def test_what_blade_does_not_run_is_no_link(around):
    template = around.replace("X", "Pot\\Fire\\Kiln::HEAT")
    assert scanned(POT | {"a.blade.php": template}) == ([], [])


def test_an_ignore_comment_covers_a_whole_group_and_works_in_blade():
    files = {
        "a.php": php("", "use Pot\\Fire\\{\n  Kiln,\n}; # archline: ignore R1 why"),
        "b.blade.php": "{{-- archline: ignore R1 why --}}\n{{ Pot\\Fire\\Kiln::HEAT }}",
    }
    scanner = scanner_for(POT | files)
    for path in files:
        [ignore] = scanner.ignore_comments(path)
        assert (ignore.reason, ignore.import_lines) == ("why", [2])


def test_what_rules_ask_about_an_import():
    code = "use function Pot\\Fire\\stoke;\nfunction f() { require 'Fire/Kiln.php'; }"
    scanner = scanner_for(POT | {"src/a.php": php("", code)})
    imports = scanner.imports_of("src/a.php")
    assert [scanner.is_deferred(each) for each in imports] == [False, True]
    assert [scanner.names_taken(each) for each in imports] == [["stoke"], []]


def test_syntax_that_the_grammar_lacks_loses_nothing():
    code = "class A { function __construct(private int &$a, Fire\\Kiln $b) {} }"
    files = POT | {"src/A.php": php("Pot", code)}
    assert scanned(files).unreadable == []
    assert links("src/A.php", files) == [(2, "file", KILN)]


def test_a_broken_manifest_is_reported_and_a_fixtures_is_not():
    files = {"composer.json": '{\n"a": }', "tests/bad/composer.json": "[", "a.php": "<?php new A;"}
    assert [(each.path, each.line) for each in scanned(files).unreadable] == [("composer.json", 2)]


def test_what_is_standard():
    assert all(map(is_standard, ["PDO", "SplStack", "Random\\Randomizer", "mb_strlen", "PHP_EOL"]))
    assert not any(map(is_standard, ["Redis", "Domain", "Psr\\Log", "collect", "Twig_Loader"]))


def test_the_zones_of_a_laravel_application():
    zones = {
        "app/Models/Book.php": "production",
        "app/Domain/config/Limits.php": "production",
        "routes/web.php": "production",
        "resources/views/a.blade.php": "production",
        "bootstrap/app.php": "config",
        "config/app.php": "config",
        "lang/en/auth.php": "config",
        "database/migrations/a.php": "config",
        "modules/Books/BookTest.php": "test",
        "tests/Pest.php": "test",
        "_ide_helper_models.php": "generated",
    }
    scanner = scanner_for(dict.fromkeys([*zones, "artisan"], ""))
    assert {path: scanner.zones.of(path) for path in zones} == zones


def test_a_group_may_end_in_a_comma():
    assert found("use Pot\\Fire\\{\nKiln,\n};") == [(2, "file", KILN)]


@pytest.mark.parametrize(
    "code",
    [
        "?><?= f(1, 2), ', ', Fire\\Kiln::HEAT ?>\n<?php if (1) { ?>it's<?php }",
        "class A { use B, Fire\\Kiln { B::f insteadof \\Pot\\Fire\\Kiln; } } trait B {}",
        "class A { use B, Fire\\Kiln { B::f insteadof\nFire\\Kiln, B\n; } } trait B {}",
    ],
)
def test_valid_code_on_which_the_grammar_fails_is_read(code):
    assert found(code) == [(2, "file", KILN)]
    assert not scanned(POT | {"src/Main.php": php("Pot", code)}).unreadable


def test_a_bare_key_in_a_string_is_no_constant():
    assert found('echo "$a[HEAT] ${HEAT}", <<<A\n$a[HEAT]\nA;', namespace="Pot\\Fire") == []
    assert files_found('echo "{$a[HEAT]}";', namespace="Pot\\Fire") == [HELPERS]


def test_libraries_may_be_installed_among_the_own_code():
    downloads = {"type": "project", "require": {"acme/ink": "1"}, "config": {"vendor-dir": "./"}}
    files = {
        "composer.json": "{}",
        "lib/composer.json": json.dumps(downloads),
        "lib/Clay.php": php("", "class Clay {}"),
        "lib/acme/ink/Pen.php": php("Ink", "class Pen extends Nib {}"),
        "lib/acme/ink/Nib.php": php("Ink", "class Nib {}"),
    }
    rows = found("new \\Clay; new \\Ink\\Pen;", files)
    assert rows == [(2, "file", "lib/Clay.php"), (2, "external", "Ink\\Pen")]
    assert links("lib/acme/ink/Pen.php", files) == []


def test_a_lone_cr_ends_a_line_and_a_comment():
    code = b"<?php // why\rnew \\Pot\\Fire\\Kiln;\r"
    assert links("a.php", POT | {"a.php": code}) == [(2, "file", KILN)]


@pytest.mark.parametrize(("folder", "vendor"), [("", "."), ("tools/", ".."), ("a/b/", "../..")])
def test_a_vendor_folder_around_its_package_does_not_hide_the_repositorys_code(folder, vendor):
    settings = {"config": {"vendor-dir": vendor}, "require": {"php": "^8", "acme/glaze": "^1"}}
    files = {
        f"{folder}composer.json": composer(**settings),
        "php/Kiln.php": php("Pot", "class Kiln {}"),
        "a.php": php("", "new Pot\\Kiln; require __DIR__ . '/acme/glaze/a.php';"),
    }
    expected = [(2, "file", "php/Kiln.php"), (2, "external", "acme/glaze/a.php")]
    assert links("a.php", files) == expected


def test_a_namespace_past_the_limit_on_its_length_is_reported():
    files = {"a.php": php("N" * 500, "class A {}"), "b.php": php("N" * 501, "class B {}")}
    cause = "a namespace is longer than the limit of 500 characters"
    assert scanned(files).unreadable == [("b.php", 1, cause)]


def test_blade_with_long_runs_of_openers_is_read_to_its_end():
    code = "@other(" + "\\'" * 50_000 + ")\n@inject(" + "(" * 50_000 + ")" * 50_001
    code += "\n{{ Pot\\Fire\\Kiln::HEAT }}"
    assert links("a.blade.php", POT | {"a.blade.php": code}) == [(3, "file", KILN)]


@pytest.mark.parametrize(("between", "lines"), [(" ", []), ("\n", [2])])
def test_an_error_with_no_brace_or_quote_is_reported_only_if_it_spans_lines(between, lines):
    scan = scanned({"a.php": php("", f"f(1 ] ]{between}] ]);")})
    assert [unreadable.line for unreadable in scan.unreadable] == lines
