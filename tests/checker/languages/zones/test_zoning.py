"""A file's zone, before any import is weighed."""

import pytest

from archline.checker.languages.zones.customs import Customs
from archline.checker.languages.zones.zoning import Zones
from support import memory_tree

NEIGHBOURS = [
    "lib/__init__.py",
    "svc/go.mod",
    "site/composer.json",
    "crate/Cargo.toml",
    "engine/spec/spec_helper.rb",
    "mix/mix.exs",
    "phone/pubspec.yaml",
    "mk/rebar.config",
    "mk/erlang.mk",
    "third_party/zlib/LICENSE.txt",
    "third_party/ours/license.py",
    "third_party/ours/license_form.html",
]


def zoning(path, pointers=(), attributes="", **configured):
    tree = memory_tree(dict.fromkeys(NEIGHBOURS, "") | {".gitattributes": attributes})
    return Zones(tree, configured, pointers=lambda: pointers).zoning(path)


@pytest.mark.parametrize(
    ("path", "zone"),
    [
        ("lib/test/client.py", "production"),
        ("lib/setup.py", "production"),
        ("src/app.config.ts", "production"),
        ("src/main/java/pot/vendor/A.java", "production"),
        ("desk/src/main/java/pot/test/A.java", "production"),
        ("src/commonMain/kotlin/pot/tests/A.kt", "production"),
        ("crate/src/commands/build.rs", "production"),
        ("crate/src/benches/a.rs", "production"),
        ("cmd/dist/main.go", "production"),
        ("src/dist/normal.js", "production"),
        ("src/contest.py", "production"),
        ("scripts/run.py", "script"),
        ("src/database/migrations/a.php", "config"),
        ("src/database/migrations/a.ts", "production"),
        ("db/migrate/a.rb", "config"),
        ("db/migrate/a.go", "production"),
        ("App/ShopTests/A.swift", "test"),
        ("src/AbTests/a.tsx", "production"),
        ("engine/spec/javascripts/a.js", "test"),
        ("api/spec/support/a.rb", "test"),
        ("api/spec/a.py", "production"),
        ("internal/linux/runner/a.go", "production"),
        ("phone/linux/runner/main.cc", "config"),
        ("pkg/_build/a.py", "production"),
        ("mix/_build/dev/a.ex", "generated"),
        ("dist/t/lib/A.pm", "test"),
        ("mix/deps/plug/lib/plug.ex", "vendor"),
        ("mk/deps/own/src/own.erl", "production"),
        ("crate/build.rs", "config"),
        ("vite.config.ts", "config"),
        (".eslintrc.js", "config"),
        (".husky/check.sh", "config"),
        ("app/build.gradle.kts", "config"),
        ("src/test/java/A.java", "test"),
        ("app/src/androidTestDemo/kotlin/A.kt", "test"),
        ("src/integrationTest/java/A.java", "test"),
        ("src/integration-test/java/A.java", "test"),
        ("src/main/java/pot/generated/A.java", "production"),
        ("src/main/__tests__/window.ts", "test"),
        ("e2e/src/main/java/A.java", "test"),
        ("crate/benches/a.rs", "test"),
        ("scripts/a.spec.ts", "test"),
        ("app/cart_test.ts", "test"),
        ("setupTests.ts", "test"),
        ("app/cart.test.helpers.ts", "test"),
        ("app/Cart.stories.tsx", "test"),
        ("Shop/Tests/A.cs", "test"),
        ("Shop.UnitTests/A.cs", "test"),
        ("Shop.IntegrationTests/A.cs", "test"),
        ("Shop.Tests.Unit/A.cs", "test"),
        ("tests/vendor/a.py", "vendor"),
        ("src/main/resources/static/vendor/a.js", "vendor"),
        ("api/a.pb.go", "generated"),
        ("web/dist/index.js", "generated"),
    ],
)
def test_by_convention_and_by_name(path, zone):
    assert zoning(path).zone == zone


@pytest.mark.parametrize(
    ("path", "is_guess"),
    [
        ("svc/vendor/x/a.go", False),
        ("site/vendor/x/a.js", False),
        ("web/node_modules/x/a.js", False),
        ("web/a.min.js", False),
        ("third_party/zlib/src/a.c", False),
        ("src/test/java/A.java", False),
        ("svc/internal/vendor/a.go", True),
        ("third_party/ours/a.py", True),
        ("web/ab_test.py", True),
        ("web/tests/a.py", True),
    ],
)
def test_only_a_bare_name_is_a_guess(path, is_guess):
    assert bool(zoning(path).guesses) == is_guess


@pytest.mark.parametrize(
    ("pointer", "path", "zone"),
    [
        ("src/vendor", "src/vendor/a.py", "production"),
        ("src/vendor/**/*.py", "src/vendor/x/a.py", "production"),
        ("src/*/vendor", "src/web/vendor/a.py", "production"),
        ("svc/vendor/x", "svc/vendor/x/a.go", "production"),
        ("src/ab_test.py", "src/ab_test.py", "production"),
        ("src/**/*_test.go", "src/x/a_test.go", "production"),
        ("scripts/tests", "scripts/tests/a.py", "script"),
        ("svc/vendor/x", "svc/vendor/y/a.go", "vendor"),
        ("src", "src/vendor/a.py", "vendor"),
        ("src/**/*.py", "src/vendor/a.py", "vendor"),
        ("src/*.py", "src/test_a.py", "test"),
        ("src/vendor", "src/vendor/tests/a.py", "test"),
        ("src/test", "src/test/test_a.py", "test"),
    ],
)
def test_a_ref_overturns_the_names_that_it_points_at(pointer, path, zone):
    assert zoning(path, [pointer]).zone == zone


def test_the_config_comes_before_the_attributes_and_those_before_a_ref():
    path = "src/made/a.py"
    attributes = "src/made/** linguist-generated\n"
    assert zoning(path, ["src/made"], attributes).zone == "generated"
    assert zoning(path, ["src/made"], attributes, production=["src"]).zone == "production"


@pytest.mark.parametrize("unset", ["-linguist-vendored", "linguist-vendored=false"])
def test_an_attribute_can_deny_a_convention(unset):
    assert zoning("svc/vendor/a.go", attributes=f"svc/vendor/** {unset}").zone == "production"


def test_a_file_is_zoned_once_however_often_it_is_asked_about(monkeypatch):
    asked = []
    signs = Customs.signs
    monkeypatch.setattr(
        Customs, "signs", lambda self, path: asked.append(path) or signs(self, path)
    )
    zones = Zones(memory_tree({}), {})
    assert zones.is_test("tests/a.py")
    assert not zones.is_judged("tests/a.py")
    assert asked == ["tests/a.py"]


def test_other_pointers_give_other_zones_to_a_file_that_was_zoned_before():
    zones = Zones(memory_tree({}), {})
    assert zones.of("vendor/a.py") == "vendor"
    assert zones.with_pointers(["vendor"]).of("vendor/a.py") == "production"
    assert zones.of("vendor/a.py") == "vendor"


@pytest.mark.parametrize(
    ("path", "is_excluded"),
    [("old", True), ("old/a.py", True), ("older/a.py", False), ("a/gen/b.py", True), ("a", False)],
)
def test_exclusions_take_files_folders_and_globs(path, is_excluded):
    assert Zones(memory_tree({}), {}, ["old", "**/gen"]).is_excluded(path) == is_excluded
