"""How Ruby's requires and constants are read, and where they lead."""

import pytest
from scanning import scanner_of

from archline.checker.languages.ruby.standard import is_standard
from support import as_bytes, links, scanned


def gemspec(name, *lines):
    return "\n".join(["Gem::Specification.new do |s|", f's.name = "{name}"', *lines, "end"])


KILN = "lib/pot/kiln.rb"
GEM = {"pot.gemspec": gemspec("pot"), KILN: "module Pot; class Kiln; HEAT = 1; end; end"}
JAR = "app/models/jar.rb"
RAILS = {
    "Gemfile": 'gem "rails"\ngem "faraday"\n',
    "config/application.rb": "",
    JAR: "class Jar < ActiveRecord::Base; SIZES = []; end",
}


def found(code, files=GEM, path="lib/pot/main.rb"):
    return [link[1:] for link in links(path, files | {path: code})]


def files_found(*arguments, **options):
    return [target for kind, target in found(*arguments, **options) if kind == "file"]


def in_rails(code, more=None, path="app/services/main.rb"):
    return found(code, RAILS | (more or {}), path)


def scanner_for(files):
    return scanner_of({path: as_bytes(text) for path, text in files.items()})


@pytest.mark.parametrize(
    "code",
    [
        'require("pot/kiln.rb")',
        'Kernel.require "pot/kiln"',
        "require_relative 'kiln'",
        "require_relative %q(../pot/kiln)",
        'require_dependency "pot/kiln"',
        'load "pot/kiln.rb"',
        'autoload :Oven, "pot/kiln"',
        'Pot.autoload(:Oven, "#{__dir__}/kiln")',
        "module Pot; autoload :Kiln; end",
        'require File.expand_path("../kiln", __FILE__)',
        'require File.expand_path(File.dirname(__FILE__) + "/kiln")',
        'require File.join(__dir__, "..", "pot", "kiln")',
        'require Pathname.new(__FILE__).dirname.join("kiln").to_s',
        'HERE = __dir__; require "#{HERE}/kiln"',
        'require "./lib/pot/kiln"',
        '$:.unshift(__dir__); require "kiln"',
        'here = File.expand_path("..", __FILE__); $LOAD_PATH << here; require "kiln"',
    ],
)
def test_each_way_to_load_a_file_links_to_it(code):
    assert files_found(code) == [KILN]


@pytest.mark.parametrize(
    "code",
    [
        'params.require "pot/kiln"',
        'load "pot/kiln"',
        'require "pot/#{name}"',
        'name = "kiln"; names.each { |name| require "pot/#{name}" }',
        'name = "kiln"; def f(name) = require("pot/#{name}")',
        'begin; require "pot/gone"; rescue LoadError; end',
        'require_relative "gone" if File.exist?("gone.rb")',
        'require "pot/pot.so"',
        'require "pot/pot_ext"',
        'require "pot/quick"',
        'require_relative "local"',
        'require config.root.join("config/pot")',
        'require "#{root}/lib/pot/kiln"',
    ],
)
def test_a_require_that_cannot_be_judged_is_silent(code):
    more = {"ext/a/extconf.rb": 'create_makefile "pot/quick"', ".gitignore": "local.rb\n"}
    assert found(code, GEM | more) == []


def test_a_missing_file_is_expected_on_the_load_path():
    code = 'require "pot/gone"\nrequire_relative "../lost"\nrequire "gone"'
    assert [(each.kind, each.expected_at) for each in scanned({KILN: code}).imports] == [
        ("unresolved", "lib/pot/gone.rb"),
        ("unresolved", "lib/lost.rb"),
        ("external", ""),
    ]


def test_a_gem_may_share_a_folder_with_the_project():
    files = GEM | {"Gemfile": 'gem "pot-glaze"', "lib/rack/pot.rb": "", "lib/generators/a.rb": ""}
    for name in ("pot/glaze/blue", "rack/utils", "generators/other/install"):
        assert found(f'require "{name}"', files) == [("external", name)]
    assert found("Pot::Glaze::Blue", files) == [("external", "pot/glaze/blue")]


def test_only_the_load_path_is_searched():
    assert found('require "json"', GEM | {"lib/pot/json.rb": ""}) == [("external", "json")]
    files = {"pot.gemspec": gemspec("pot", "s.require_paths = %w[src]"), "src/clay.rb": ""}
    assert files_found('require "clay"', files, "exe/run.rb") == ["src/clay.rb"]
    assert files_found('require "pot/kiln"', {KILN: ""}, "bin/run.rb") == [KILN]


def test_a_test_finds_the_helper_of_its_own_gem():
    files = {f"{gem}/{gem}.gemspec": gemspec(gem) for gem in "ab"}
    files |= {f"{gem}/spec/spec_helper.rb": "" for gem in "ab"}
    code = 'require "spec_helper"'
    assert files_found(code, files, "b/spec/x/y_spec.rb") == ["b/spec/spec_helper.rb"]
    assert files_found(code, files, "b/lib/b.rb") == []


@pytest.mark.parametrize(
    "gemfile",
    [
        'gem "clay", path: "vendor/clay"',
        "gem 'clay',\n  :path => 'vendor/clay' # here",
        'path "vendor" do\n  gem "clay"\nend',
    ],
)
def test_a_path_gem_is_found_even_among_vendors(gemfile):
    clay = {
        "vendor/clay/clay.gemspec": gemspec("clay"),
        "vendor/clay/lib/clay.rb": "class Clay; end",
    }
    for code in ('require "clay"', "Clay"):
        assert in_rails(code, clay | {"Gemfile": gemfile}) == [("file", "vendor/clay/lib/clay.rb")]
        assert in_rails(code, clay | {"Gemfile": "# gem 'clay', path: 'vendor/clay'"}) == [
            ("external", "clay")
        ]


@pytest.mark.parametrize(
    "code",
    [
        "Jar.new",
        "::Jar::SIZES",
        "Jar::Inherited",
        "class A < Jar; end",
        "class A < Struct.new(Jar); end",
        "class << Jar; end",
        "def Jar.a; end",
        "def a(b = Jar) = b",
        "begin; rescue Jar; end",
        "case a; in Jar[b] then b; end",
        '"#{Jar}"',
        "a(<<~TEXT)\n  #{Jar}\nTEXT",
        "Jar[1] = 2",
        "Jar.size += 1",
        "'Jar'.constantize",
    ],
)
def test_each_way_to_name_a_constant_links_to_it(code):
    assert in_rails(code) == [("file", JAR)]


@pytest.mark.parametrize(
    "code",
    [
        "a.Jar; a::Jar; Jar(1); :Jar; { Jar: 1 }; self.class::Jar::SIZES",
        "def Jar; end; alias Jar Jar",
        "module A; Jar = 1; Jar; end",
        "module A; B, Jar = 1, 2; class C; Jar; end; end",
        "class Jar::Lid; end",
        "String; ENV; Errno::ENOENT; LIMIT",
        "1\n__END__\nJar",
    ],
)
def test_other_words_are_no_link(code):
    assert in_rails(code) == []


def test_a_require_stands_for_the_constants_that_it_brings_in():
    code = 'Pot::Kiln\nrequire "pot/kiln"\nrequire "json"\nJSON.parse(Pot::Kiln::HEAT)'
    assert links("a.rb", GEM | {"a.rb": code}) == [(2, "file", KILN), (3, "external", "json")]


SHOP = {"app/models/shop/jar.rb": "module Shop; class Jar; end; end"}


@pytest.mark.parametrize(
    ("code", "file"),
    [
        ("module Shop; class Till; Jar; end; end", "app/models/shop/jar.rb"),
        ("module Shop; class << self; def a = Jar; end; end", "app/models/shop/jar.rb"),
        ("class Till; include Shop; Jar; end", "app/models/shop/jar.rb"),
        ("include Shop; Jar", JAR),
        ("class Shop::Till; Jar; end", JAR),
        ("module Shop; ::Jar; end", JAR),
        ("module Other; class Jar < Jar; end; end", JAR),
    ],
)
def test_lookup_is_by_nesting_then_ancestors_then_top_level(code, file):
    assert in_rails(code, SHOP) == [("file", file)]


def test_a_module_that_a_script_includes_lends_it_its_constants():
    assert found("include Pot; Kiln", path="bin/a.rb") == [("file", KILN)]


def test_an_inherited_constant_leads_to_the_ancestor():
    urn = {"app/models/urn.rb": "class Urn < Jar; end"}
    both = [("file", "app/models/urn.rb"), ("file", JAR)]
    assert in_rails("class A < Urn; SIZES; end", urn) == in_rails("Urn::SIZES", urn) == both


def test_classes_that_inherit_from_each_other_end_the_search():
    circle = {"lib/a.rb": "class A < B; end", "lib/b.rb": "class B < A; end"}
    assert in_rails("A::X", circle) == [("file", "lib/a.rb")]


def test_the_start_of_a_nested_compact_name_is_looked_up():
    more = {"lib/odd.rb": "module Other; class Shop::Lid; end; end", **SHOP}
    assert in_rails("Shop::Lid", more) == [("file", "lib/odd.rb")]


def test_a_namespace_that_many_files_open_leads_to_none_of_them():
    more = SHOP | {"app/jobs/shop/sweep.rb": "module Shop; class Sweep; end; end"}
    assert in_rails("Shop", more) == []
    more["app/models/shop.rb"] = "module Shop; end"
    assert in_rails("Shop", more) == [("file", "app/models/shop.rb")]
    assert in_rails("Shop::Jar", more) == [("file", "app/models/shop/jar.rb")]


def test_a_reopened_class_leads_to_the_file_that_zeitwerk_loads():
    assert in_rails("Jar", {"lib/patches/jar.rb": "class Jar; def a; end; end"}) == [("file", JAR)]
    settings = (
        'config.autoload_paths += %W[#{config.root}/extras]\ninflector.inflect("tls" => "SSL")'
    )
    more = {"config/application.rb": settings, "extras/tls.rb": "class SSL; end"}
    more["lib/more/ssl.rb"] = "class SSL; def a; end; end"
    assert in_rails("SSL", more) == [("file", "extras/tls.rb")]


def test_among_equal_openings_the_method_decides_or_nothing_does():
    more = {
        "lib/a.rb": "module Shop; def self.open; end; end",
        "lib/b.rb": "module Shop; class << self; attr_reader :till; end; end",
    }
    assert in_rails("Shop.till; Shop.open", more) == [("file", "lib/b.rb"), ("file", "lib/a.rb")]
    assert in_rails("Shop.other", more) == [("unresolved", "Shop")]


def test_a_file_at_zeitwerks_place_counts_without_a_definition():
    more = {f"lib/shop/till/{name}.rb": "module Shop::Till; def a; end; end" for name in "ab"}
    more |= {"lib/shop/till.rb": "", "lib/shop/made.rb": "make :Made", **SHOP}
    assert in_rails("Shop::Till; Shop::Made", more) == [
        ("file", "lib/shop/till.rb"),
        ("file", "lib/shop/made.rb"),
    ]


def test_a_namespace_after_which_no_file_is_named_may_be_a_librarys():
    more = {"lib/more.rb": "module Glass; module Extra; end; end"}
    assert in_rails("Glass::Pane", more) == [("external", "glass/pane")]


def test_a_patch_does_not_capture_a_librarys_class():
    patches = {
        "lib/string.rb": "class String; def a; end; end",
        "lib/ext/set.rb": "class Set; def a; end; end",
        "lib/more.rb": "module Faraday; class Error; def a; end; end; class Mine < Error; end; end",
    }
    assert in_rails("String; Set; Faraday::Error; Faraday::Mine", patches) == [
        ("external", "set"),
        ("external", "faraday/error"),
        ("file", "lib/more.rb"),
    ]


def test_a_model_may_have_the_name_of_a_gem():
    more = {"app/models/faraday.rb": "class Faraday; class Cage; end; end"}
    assert in_rails('require "faraday"; Faraday::Cage', more) == [
        ("external", "faraday"),
        ("file", "app/models/faraday.rb"),
    ]


@pytest.mark.parametrize("path", ["lib/pot/gems.rb", "lib/pot/config/application.rb"])
def test_code_with_the_name_of_a_manifest_starts_no_project(path):
    assert found("Pot::Kiln", GEM | {path: ""}, "exe/a.rb") == [("file", KILN)]


def test_an_outside_constant_is_spelled_as_it_would_be_required():
    code = "ActiveRecord::Base; Net::HTTPError; OpenSSL::HMAC; HTTParty; Stripe::Charge"
    names = [name for _, name in in_rails(code, {"Gemfile.lock": "GEM\n    httparty (1.0)\n"})]
    assert names == ["active_record/base", "net/http", "openssl", "httparty", "stripe/charge"]
    assert [is_standard(name) for name in names] == [False, True, True, False, False]
    assert not any(map(is_standard, ["net/ssh", "net/http/persistent", "io/event"]))


def test_a_missing_member_of_an_own_namespace_is_unresolved():
    [gone] = scanned(SHOP | {"app/jobs/a.rb": "Shop::HTMLTill"}).imports
    assert (gone.kind, gone.expected_at) == ("unresolved", "app/models/shop/html_till.rb")


@pytest.mark.parametrize(
    "code",
    [
        "defined?(Shop::Pro) && Shop::Pro::Till",
        "def a\n return unless defined?(Shop::Pro)\n Shop::Till\nend",
        "stub_const('Shop::Till', 1); Shop::Till",
        "Shop.const_set(:Till, 1); Shop::Till",
        "module Shop; names.each { const_set(_1, 1) }; end; Shop::Till",
        "module Shop; def self.const_missing(a); end; end; Shop::Till",
    ],
)
def test_a_constant_that_may_come_at_run_time_raises_no_alarm(code):
    assert in_rails(code, SHOP) == []


@pytest.mark.parametrize(
    "path",
    [
        "spec/support/lid.rb",
        "db/migrate/1_add.rb",
        "lib/tasks/a.rake",
        "script/lid.rb",
        "examples/lid.rb",
        "lib/generators/a/templates/lid.rb",
        "vendor/bundle/a/lib/lid.rb",
    ],
)
def test_what_nothing_loads_captures_no_name(path):
    assert in_rails("Lid", {path: "class Lid; end"}) == [("external", "lid")]


def test_a_test_sees_support_files_and_not_other_tests():
    more = {"spec/support/lid.rb": "class Lid; end", "spec/a_spec.rb": "class Cork; end"}
    assert in_rails("Lid; Cork", more, "spec/b_spec.rb") == [
        ("file", "spec/support/lid.rb"),
        ("external", "cork"),
    ]


def test_a_model_with_a_tests_name_is_still_a_model():
    more = {"app/models/glaze_test.rb": "class GlazeTest; end"}
    assert in_rails("GlazeTest", more) == [("file", "app/models/glaze_test.rb")]


def test_a_migrations_own_model_hides_the_applications():
    code = "class Jar < Struct; end; Jar.all"
    assert in_rails(code, path="db/migrate/1_add.rb") == []


def test_two_applications_do_not_capture_each_others_names():
    files = {f"{app}/{path}": text for app in "ab" for path, text in RAILS.items()}
    files["b/app/models/lid.rb"] = "class Lid; end"
    assert found("Jar; Lid", files, "a/app/jobs/a.rb") == [
        ("file", f"a/{JAR}"),
        ("external", "lid"),
    ]


def test_an_engine_that_uses_its_host_or_a_sibling_is_linked():
    engines = {f"engines/{name}/{name}.gemspec": gemspec(name) for name in "ab"}
    engines["engines/b/app/models/lid.rb"] = "class Lid; end"
    assert in_rails("Jar; Lid", engines, "engines/a/app/jobs/a.rb") == [
        ("file", JAR),
        ("file", "engines/b/app/models/lid.rb"),
    ]


MODELS = {
    "app/models/person.rb": "class Person; end",
    "app/models/api_entry.rb": "class APIEntry; end",
    "app/models/octopod.rb": "class Octopod; end",
    "config/initializers/words.rb": 'inflect.irregular "octopod", "octopuses"',
}


@pytest.mark.parametrize(
    ("code", "model"),
    [
        ("belongs_to :jar", "jar"),
        ("has_many :people, -> { order(:name) }", "person"),
        ("has_and_belongs_to_many :api_entries", "api_entry"),
        ("has_many :octopuses", "octopod"),
        ("has_one :jar, :class_name => 'Person'", "person"),
        ("has_many :jars, through: :a, source: :b, source_type: 'Person'", "person"),
        ("with_options(class_name: 'Person') { has_many :jars }", "person"),
        ("belongs_to :jar, polymorphic: true", None),
        ("has_many :jars, through: :a, source: :b", None),
        ("has_many :jars, class_name: name", None),
        ("has_many :versions", None),
    ],
)
def test_an_association_names_a_model(code, model):
    expected = [("file", f"app/models/{model}.rb")] if model else []
    assert in_rails(f"class Shelf; {code}; end", MODELS) == expected


def test_an_association_looks_in_the_models_namespace_and_a_serializers_nowhere():
    assert in_rails("class Shop::A; has_many :jars; end", SHOP) == [("file", *SHOP)]
    assert in_rails("class ShelfSerializer; has_many :jars; end") == []


def test_an_erb_template_is_code():
    template = "🔥 Jar <%% Jar %> <%# Jar\nJar %>\n<% a do # it's -%><%== Jar.name %><% end %>"
    files = RAILS | {"app/views/a.html.erb": template}
    assert links("app/views/a.html.erb", files) == [(3, "file", JAR)]
    assert scanned(files).unreadable == []


def test_a_generators_template_raises_no_alarm():
    templates = {
        "lib/generators/a/templates/a.rb": "class <%= name %> < Base\nend",
        "lib/generators/a/templates/b.rb": 'require_relative "host"',
    }
    assert scanned(GEM | templates) == (scanned(GEM).imports, [])


def test_an_ignore_comment_covers_a_whole_call_and_works_in_erb():
    files = {
        "a.rb": "class A\n  has_one :a,\n class_name: 'Jar',\n b: 1 # archline: ignore R1 why\nend",
        "b.erb": "<%# archline: ignore R1 why %>\n<%= Jar.name %>",
    }
    scanner = scanner_for(RAILS | files)
    for path in files:
        [ignore] = scanner.ignore_comments(path)
        assert (ignore.reason, ignore.import_lines) == ("why", [2])


@pytest.mark.parametrize(
    ("code", "is_deferred", "names"),
    [
        ('require "pot/kiln"', False, []),
        ('def a = require("pot/kiln")', True, []),
        ('autoload :A, "pot/kiln"', True, []),
        ("A = -> { Pot::Kiln }", True, []),
        ("def a = Pot::Kiln::HEAT", True, ["HEAT"]),
        ("def a = Pot::Kiln.new\nB = Pot::Kiln::HEAT", False, []),
    ],
)
def test_what_rules_ask_about_an_import(code, is_deferred, names):
    scanner = scanner_for(GEM | {"lib/a.rb": code})
    [link] = scanner.imports_of("lib/a.rb")
    assert (scanner.is_deferred(link), scanner.names_taken(link)) == (is_deferred, names)


def test_lines_that_end_in_cr_alone_are_reported():
    [fault] = scanned({"a.rb": "# a\rJar\r"}).unreadable
    assert "CR alone" in fault.cause


def test_a_script_without_a_suffix_is_read():
    script = "#!/usr/bin/env ruby\nmodule Pot; Kiln; end"
    assert [
        each.target for each in scanner_for(GEM | {"exe/pot": script}).imports_of("exe/pot")
    ] == [KILN]


@pytest.mark.parametrize(
    ("path", "text"), [("Gemfile", 'gem "a"\n<<<<<<< ours\n'), ("pot.gemspec", '\ns.name = "pot')]
)
def test_a_broken_manifest_is_reported(path, text):
    scan = scanner_for(GEM | {path: text, "a.rb": "Pot"}).scan(["a.rb"])
    assert [(each.path, each.line) for each in scan.unreadable] == [(path, 2)]


def test_the_zones_of_a_rails_application():
    zones = {
        "app/views/a.html.erb": "production",
        "lib/shop/config/limits.rb": "production",
        "lib/tasks/a.rake": "script",
        "config/routes.rb": "config",
        "config/sitemap.rb": "config",
        "bin/setup.rb": "config",
        "engines/a/config/initializers/a.rb": "config",
        "db/migrate/1_add.rb": "config",
        "db/old_migrations/1_add.rb": "config",
        "db/schema.rb": "generated",
        "packs/a/spec/a_spec.rb": "test",
        "packs/a/spec/factories/a.rb": "test",
        "test/a_test.rb": "test",
    }
    scanner = scanner_for(dict.fromkeys([*zones, "config.ru"], ""))
    assert {path: scanner.zones.of(path) for path in zones} == zones


def test_tasks_see_what_other_tasks_define():
    files = GEM | {"tasks/fire.rake": "module Pot; class Stoker; end; end"}
    assert files_found("Pot::Stoker.new", files, "tasks/cool.rake") == ["tasks/fire.rake"]
    assert files_found("Pot::Stoker.new", files) == []


@pytest.mark.parametrize("word", ["A", "B"])
def test_a_heredoc_may_open_inside_another(word):
    code = f'module Pot\nf <<~A\n#{{\ng(<<~{word})\n"a": 1,\n{word}\n}}\nA\nKiln.new\nend\n'
    assert files_found(code) == [KILN]
    assert not scanned({"lib/a.rb": code}).unreadable
