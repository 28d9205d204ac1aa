import pytest
from scanning import scanner_of

from support import as_bytes, links, scanned

SHOP = {"pubspec.yaml": "name: shop\n", "lib/a.dart": "", "lib/b.dart": ""}
CORE = {"pkgs/base/pubspec.yaml": "name: core\n", "pkgs/base/lib/core.dart": ""}
IMPORTS_CORE = {"app/lib/main.dart": "import 'package:core/core.dart';\n"}
LOCAL = [(1, "file", "pkgs/base/lib/core.dart")]
DOWNLOADED = [(1, "external", "core/core.dart")]
BY_VERSION = "name: app\ndependencies:\n  core: ^1.0.0\n"
BY_PATH = "  core:\n    path: ../pkgs/base\n"


def in_shop(text, path="lib/main.dart", **others):
    return links(path, SHOP | others | {path: text})


def scanner_for(files):
    return scanner_of({path: as_bytes(text) for path, text in files.items()})


@pytest.mark.parametrize(
    "text",
    [
        "import'a.dart';",
        'export "./a.dart" hide B;',
        "part 'a.dart';",
        "import r'''a.dart''' as a;",
        "import /* one */ 'a' '.dart';",
        r"import '\x61.dart';",
        "import '%61.dart';",
        "@Deprecated('x') import\n  'package:shop/a.dart';",
        "library; import '../a.dart';",  # a `..` cannot leave the package
    ],
)
def test_each_spelling_of_a_directive(text):
    assert in_shop(text) == [(1, "file", "lib/a.dart")]


def test_a_lone_cr_ends_a_comment():
    assert in_shop("// one\rimport 'a.dart';") == [(2, "file", "lib/a.dart")]


def test_every_uri_of_a_conditional_import_is_cited_at_its_start():
    text = "import 'a.dart'\n  if (dart.library.io) 'b.dart'\n  if (x == 'c.dart') 'dart:html';"
    assert in_shop(text) == [
        (1, "file", "lib/a.dart"),
        (1, "file", "lib/b.dart"),
        (1, "external", "dart:html"),
    ]


def test_a_part_has_its_library_as_a_companion_and_no_link():
    files = SHOP | {"lib/a.dart": "part 'b.dart';", "lib/b.dart": "part of 'a.dart';"}
    assert links("lib/b.dart", files) == []
    assert scanner_for(files).companions("lib/b.dart") == ["lib/a.dart"]
    assert in_shop("part of 'gone.dart';") == [(1, "unresolved", "gone.dart")]
    assert in_shop("part of shop.a;") == []


@pytest.mark.parametrize(
    "uri",
    [
        "main.g.dart",
        "package:shop/user.freezed.dart",
        "a.config.dart",
        "firebase_options.dart",
        "generated/l10n.dart",
        "l10n/app_localizations.dart",
    ],
)
def test_a_generated_file_that_is_not_committed_raises_no_alarm(uri):
    assert in_shop(f"import '{uri}';") == []


def test_a_file_that_git_ignores_raises_no_alarm():
    assert in_shop("import 'secrets.dart';", **{".gitignore": "secrets.dart\n"}) == []


def test_l10n_yaml_says_where_localizations_are_generated():
    settings = {"l10n.yaml": "arb-dir: lib/words\noutput-localization-file: s.dart\n"}
    assert in_shop("import 'words/s.dart';", **settings) == []
    assert in_shop("import 'words/s.dart';") == [(1, "unresolved", "words/s.dart")]


def test_a_missing_file_says_where_it_would_be():
    [found] = scanned(SHOP | {"bin/x.dart": "import 'package:shop/user.model.dart';"}).imports
    assert (found.kind, found.expected_at) == ("unresolved", "lib/user.model.dart")


@pytest.mark.parametrize(
    ("manifests", "expected"),
    [
        ({"app/pubspec.yaml": "name: app\ndependencies:\n" + BY_PATH}, LOCAL),
        ({"app/pubspec.yaml": "name: app\ndev_dependencies: {core: {path: ../pkgs/base/}}"}, LOCAL),
        ({"app/pubspec.yaml": BY_VERSION}, DOWNLOADED),
        ({"app/pubspec.yaml": BY_VERSION + "dependency_overrides:\n" + BY_PATH}, LOCAL),
        ({"app/pubspec_overrides.yaml": "dependency_overrides:\n" + BY_PATH}, LOCAL),
        ({"app/pubspec.yaml": "dependencies:\n  core:\n    git: {path: pkgs/base}\n"}, DOWNLOADED),
        ({"app/pubspec.yaml": "dependencies:\n  core: {path: ../../away}\n"}, DOWNLOADED),
        ({"pubspec.yaml": "workspace:\n- app\n- pkgs/*\n"}, LOCAL),
        ({"pubspec.yaml": "workspace: [pkgs/base]\n"}, DOWNLOADED),
        (
            {"pubspec.yaml": "workspace: [app, pkgs]", "pkgs/pubspec.yaml": "workspace: [base]"},
            LOCAL,
        ),
        ({"melos.yaml": "packages:\n  - '{app,pkgs/**}'\n"}, LOCAL),
        ({"melos.yaml": "packages: ['**']\nignore: [pkgs/base]\n"}, DOWNLOADED),
        ({"pkgs/base/pubspec.yaml": "name: core\npublish_to: 'none'\n"}, LOCAL),
        ({"app/pubspec.yaml": "name: app\n"}, LOCAL),
    ],
)
def test_what_makes_a_package_local(manifests, expected):
    files = CORE | IMPORTS_CORE | {"app/pubspec.yaml": BY_VERSION} | manifests
    assert links("app/lib/main.dart", files) == expected


def test_namesakes_are_told_apart_by_the_path_that_leads_to_one():
    files = CORE | IMPORTS_CORE | {"app/pubspec.yaml": "name: app\n"}
    files |= {"old/pubspec.yaml": "name: core\n", "old/lib/core.dart": ""}
    assert links("app/lib/main.dart", files) == [(1, "unresolved", "package:core/core.dart")]
    files["app/pubspec.yaml"] += "dependencies:\n  ui: {path: ../ui}\n"
    files["ui/pubspec.yaml"] = "name: ui\ndependencies:\n" + BY_PATH
    assert links("app/lib/main.dart", files) == LOCAL


def test_a_tests_package_captures_no_name():
    files = {"app/test/fake/pubspec.yaml": "name: core\n", "app/test/fake/lib/core.dart": ""}
    files |= IMPORTS_CORE | {"app/pubspec.yaml": "name: app\n"}
    assert links("app/lib/main.dart", files) == DOWNLOADED


@pytest.mark.parametrize(
    ("files", "place", "cause"),
    [
        ({"pubspec.yaml": "name: a\nb: [c\n"}, ("pubspec.yaml", 2), "'[' is never closed"),
        ({}, ("lib/main.dart", 1), "no pubspec.yaml is above it"),
        (SHOP | {"lib/main.dart": "\nimport '$a.dart';"}, ("lib/main.dart", 2), "cannot have `$`"),
    ],
)
def test_what_cannot_be_placed_is_reported(files, place, cause):
    [fault] = scanned({"lib/main.dart": "import 'package:a/a.dart';"} | files).unreadable
    assert fault[:2] == place
    assert cause in fault.cause


def test_what_rules_ask_of_an_import():
    text = "import 'a.dart' deferred as a show A, B hide B;\nimport 'b.dart' hide C;\n"
    scanner = scanner_for(SHOP | {"lib/main.dart": text})
    imports = scanner.imports_of("lib/main.dart")
    assert [scanner.is_deferred(found) for found in imports] == [True, False]
    assert [scanner.names_taken(found) for found in imports] == [["A"], ["*"]]


@pytest.mark.parametrize(
    ("path", "zone"),
    [
        ("lib/user.g.dart", "generated"),
        ("integration_test/app.dart", "test"),
        ("tool/release.dart", "script"),
        ("lib/tool/hammer.dart", "production"),
        ("ios/Runner/AppDelegate.swift", "config"),
        ("linux/flutter/generated_plugin_registrant.cc", "generated"),
        ("ios/Classes/ShopPlugin.swift", "production"),
    ],
)
def test_zones(path, zone):
    assert scanner_for(SHOP | {path: ""}).zones.of(path) == zone


def test_what_one_member_of_a_workspace_depends_on_is_seen_by_another():
    workspace = {
        "pubspec.yaml": "name: all\nworkspace: [app, other]\n",
        "app/pubspec.yaml": "name: app\n",
        "other/pubspec.yaml": f"name: other\ndependencies:\n{BY_PATH}",
        "copy/pubspec.yaml": "name: core\n",
        "copy/lib/core.dart": "",
    }
    assert links("app/lib/main.dart", CORE | IMPORTS_CORE | workspace) == LOCAL
