"""Where the names and paths in Perl code lead."""

import pytest
from scanning import scanner_of

from archline.checker.languages.perl.standard import is_standard
from support import as_bytes, links, scanned

OVEN = "lib/Shop/Oven.pm"


def module(path):
    """A module that declares the package for which it is named."""
    parts = path.removesuffix(".pm").split("/")
    return f"package {'::'.join(part for part in parts if part[0].isupper())};\n1;\n"


def found(code, *modules, at="bin/run.pl", files=None):
    """The kind and the target of each link of `code` that stays in the project."""
    project = {path: module(path) for path in modules} | (files or {}) | {at: code}
    return [(kind, target) for _, kind, target in links(at, project) if kind != "external"]


@pytest.mark.parametrize(
    "code",
    [
        "use Shop::Oven 1.2 qw(bake);",
        "no Shop::Oven;",
        "require Shop::Oven;",
        "require 'Shop/Oven.pm';",
        "use parent qw(Exporter Shop::Oven);",
        'use base ("Shop::Oven");',
        "use Mojo::Base 'Shop::Oven', -signatures;",
        "use aliased 'Shop::Oven' => 'Oven';",
        "use if $] > 5, 'Shop::Oven';",
        "use Moose; extends 'Shop::Oven';",
        "use Moo; with('Shop::Oven' => { -excludes => 'Shop' });",
        "class Range :isa(Shop::Oven 1.0) { }",
        "use_ok('Shop::Oven');",
        "BEGIN { require_ok 'Shop::Oven' }",
        "Module::Runtime::use_module('Shop::Oven');",
        'eval "use Shop::Oven; 1";',
        "our @ISA = ('Shop::Oven');",
        "push @ISA, 'Shop::Oven';",
        "Shop::Oven->new;",
        "Shop::Oven::->new;",
        "'Shop::Oven'->new;",
        "new Shop::Oven(1);",
        "Shop::Oven::bake(1);",
        "$self->Shop::Oven::bake;",
        "$a = \\&Shop::Oven::bake;",
        "$a = Shop::Oven::HOT;",
        "$a = $Shop::Oven::heat{top};",
        'print "@{[ Shop::Oven->new ]}";',
        "use Shop::Oven; Shop::Oven->new; require Shop::Oven;",
    ],
)
def test_each_way_to_name_a_module_gives_one_link(code):
    assert found(code, OVEN, "lib/Shop.pm") == [("file", OVEN)]


@pytest.mark.parametrize(
    "code",
    [
        "1;\n__END__\nuse Shop::Oven;",
        "1;\n__DATA__\nuse Shop::Oven;",
        "$a = 'Shop::Oven';",
        "$a->with('Shop::Oven');",
        "with 'Shop';",
        'eval "require Shop::$name";',
        "require $class;",
        "%a = (Shop::Oven => 1); $a{Shop::Oven};",
        "$self->SUPER::new; $self->next::method;",
        "Shop::Made->new;",
        "package Shop::Oven; package main; Shop::Oven->new;",
        "package Shop::Oven; package Range; our @ISA = ('Shop::Oven');",
        "use parent -norequire, 'Shop::Oven';",
        "use parent qw(-norequire Shop::Oven);",
        "sub Shop::Oven::bake { 1 }",
    ],
)
def test_these_give_no_link(code):
    assert found(code, OVEN, "lib/Shop.pm") == []


def test_a_module_is_cited_where_it_is_loaded():
    files = {OVEN: "", "a.pl": "Shop::Oven->new;\nuse parent\n  'Shop::Oven';"}
    assert (2, "file", OVEN) in links("a.pl", files)


@pytest.mark.parametrize(
    "setting",
    [
        "use lib 'more';",
        "use lib qw(none more);",
        "use lib 'lib'; use lib 'more';",
        'use lib "$FindBin::Bin/../more";',
        'use FindBin qw($RealBin); use lib "${RealBin}/../more";',
        "use lib dirname(__FILE__) . '/../more';",
        "use lib File::Spec->catdir($FindBin::Bin, File::Spec->updir, 'more');",
        "use lib curfile->dirname->sibling('more')->to_string;",
        "use lib path($0)->absolute->parent->parent->child('more')->stringify;",
        "use lib::relative '../more';",
        'my $top; BEGIN { $top = dirname(dirname(abs_path($0))) } use lib "$top/more";',
        "BEGIN { unshift @INC, 'more' }",
    ],
)
def test_a_file_may_add_to_its_search_path(setting):
    got = found(f"{setting}\nuse Shop::Oven;", OVEN, "more/Shop/Oven.pm")
    assert got == [("file", "more/Shop/Oven.pm")]


@pytest.mark.parametrize(("setting", "wanted"), [("", OVEN), ("use lib 't/lib';", f"t/{OVEN}")])
def test_a_test_gets_a_double_only_if_it_asks(setting, wanted):
    got = found(f"{setting}\nuse Shop::Oven;", OVEN, f"t/{OVEN}", at="t/a.t")
    assert got == [("file", wanted)]


@pytest.mark.parametrize("folder", ["t/lib", "t/more", "examples/a/lib"])
def test_the_product_sees_no_module_of_a_test_or_a_sample(folder):
    assert found("use Clock;", f"{folder}/Clock.pm") == []


def test_a_package_that_a_test_declares_is_not_looked_for_elsewhere():
    assert found("package Clock; package main; use Clock;", "src/Clock.pm", at="t/a.t") == []


def test_a_test_does_not_see_the_modules_of_another():
    assert found("use Clock;", "t/one/lib/Clock.pm", at="t/two/a.t") == []


def test_a_module_is_found_under_any_root_that_its_package_shows():
    assert found("use Shop::Oven;", "src/Shop/Oven.pm") == [("file", "src/Shop/Oven.pm")]
    assert found("use JSON;", "lib/Shop/JSON.pm") == []


def test_two_such_modules_leave_the_name_unresolved():
    assert found("use Clock;", "one/Clock.pm", "two/Clock.pm") == [("unresolved", "Clock")]


def test_a_distribution_prefers_its_own_module():
    files = {"a/cpanfile": "", "b/cpanfile": ""}
    got = found("use Clock;", "a/src/Clock.pm", "b/src/Clock.pm", at="a/run.pl", files=files)
    assert got == [("file", "a/src/Clock.pm")]


def test_a_further_package_of_a_module_leads_to_it_unless_it_patches_anothers():
    files = {OVEN: "package Shop::Oven; package Shop::Tray; package Web::Client;"}
    assert found("Shop::Tray->new;", files=files) == [("file", OVEN)]
    assert found("Web::Client->new;", files=files) == []


@pytest.mark.parametrize(
    "code",
    [
        "require './etc/a.pl';",
        "require 'etc/a.pl';",
        "do 'etc/a.pl';",
        'require "$FindBin::Bin/../etc/a.pl";',
        "require(File::Spec->catfile('etc', 'a.pl'));",
    ],
)
def test_a_file_is_loaded_by_its_path(code):
    assert found(code, files={"etc/a.pl": ""}) == [("file", "etc/a.pl")]


def test_findbin_in_a_module_is_not_the_modules_folder():
    code = 'require "$FindBin::Bin/a.pl";'
    assert found(code, at=OVEN, files={"lib/Shop/a.pl": ""}) == []


@pytest.mark.parametrize(
    ("code", "expected_at"),
    [
        ("use Shop::Gone;", "lib/Shop/Gone.pm"),
        ("require 'Shop/Gone.pm';", "lib/Shop/Gone.pm"),
        ("use Moo; with 'Shop::Role::Gone';", "lib/Shop/Role/Gone.pm"),
        ("require './gone.pl';", "gone.pl"),
    ],
)
def test_a_missing_file_is_expected_somewhere(code, expected_at):
    imports = scanned({OVEN: "", "run.pl": code}).imports
    assert [each.expected_at for each in imports if each.kind == "unresolved"] == [expected_at]


@pytest.mark.parametrize(
    ("code", "neighbour"),
    [
        ("eval { require Shop::Gone };", OVEN),
        ("do './local.pl';", OVEN),
        ("require 'sys/ioctl.ph';", OVEN),
        ("use Net::Other;", "lib/Net/Mine.pm"),
        ("use Web::Controller;", "lib/Web/Plugin/Mine.pm"),
    ],
)
def test_what_may_be_anothers_raises_no_alarm(code, neighbour):
    assert found(code, neighbour) == []


@pytest.mark.parametrize(
    ("manifest", "text"),
    [
        ("cpanfile", "requires 'Shop::Till', '1.0';"),
        ("Makefile.PL", "WriteMakefile(PREREQ_PM => { 'Shop::Till' => 0 });"),
        ("dist.ini", "[Prereqs]\nShop::Till = 1.2"),
        ("META.json", '{"requires": {"Shop::Till": "0"}}'),
    ],
)
def test_a_prerequisite_may_share_the_projects_namespace(manifest, text):
    assert found("use Shop::Till; use Shop::Till::Key;", OVEN, files={manifest: text}) == []


def test_an_outside_class_counts_without_a_use():
    assert links("a.pl", {"a.pl": "Web::Client->new; LIMIT->x;"}) == [
        (1, "external", "Web::Client")
    ]


def test_only_what_a_sub_loads_when_it_runs_is_deferred():
    code = "sub f { use A; require B; C->new }"
    scanner = scanner_of({"a.pl": as_bytes(code), "A.pm": b"", "B.pm": b"", "C.pm": b""})
    assert [scanner.is_deferred(each) for each in scanner.imports_of("a.pl")] == [
        False,
        True,
        False,
    ]


@pytest.mark.parametrize(
    "text",
    [
        ":- module(a, []).\n:- use_module(library(lists)).\n",
        "% use Shop::Oven;\nbakes(X) :-\n    oven(X).\n",
        "oven(hot).\n",
        "% Ovens\noven(hot,\n     big).\n",
    ],
)
def test_prolog_is_reported_as_not_read(text):
    scan = scanned({"a.pl": text, OVEN: ""})
    assert scan.imports == []
    assert [fault.cause for fault in scan.unreadable] == [
        "it is Prolog, not Perl, and archline does not read Prolog"
    ]


def test_perl_that_quotes_prolog_is_perl():
    assert found("use Shop::Oven;\nprint <<END;\na :- b.\nEND\n", OVEN) == [("file", OVEN)]


def test_raku_is_reported_as_not_read():
    [fault] = scanned({"a.pm": "use v6;\nuse Shop::Oven;\n", OVEN: ""}).unreadable
    assert "Raku" in fault.cause


def test_a_cram_test_has_neither_links_nor_faults():
    scan = scanned({"a.t": "It's run:\n\n  $ cat <<E\n  > use Shop::Oven;\n", OVEN: ""})
    assert (scan.imports, scan.unreadable) == ([], [])


def test_a_statement_that_an_error_hides_is_reported():
    scan = scanned({"a.pl": "f(1 2 ]] q{\nuse Shop::Oven;\n} 3;\n$a = 1;\n", OVEN: ""})
    assert len(scan.unreadable) == 1


def test_the_standard_library_is_known_module_by_module():
    names = ["File::Spec::Unix", "Test::More", "Carp", "strict", "Test::Deep", "JSON", "File"]
    assert list(filter(is_standard, names)) == names[:4]


def test_a_name_that_is_too_long_for_a_path_is_external():
    name = "Shop" + "::Part" * 5000
    files = {OVEN: module(OVEN), "bin/run.pl": f"use {name};"}
    assert links("bin/run.pl", files) == [(1, "external", name)]


def test_a_here_document_that_the_file_ends_in_is_reported():
    scan = scanned({"a.pl": "use Oven;\nprint <<END;\n$name and"})
    assert [found.target for found in scan.imports] == ["Oven"]
    assert [unreadable.path for unreadable in scan.unreadable] == ["a.pl"]


def test_a_test_is_perl_though_its_lines_end_in_spaces():
    assert found("print 'ok';  \nShop::Oven->new;  \n", OVEN, at="t/a.t") == [("file", OVEN)]
