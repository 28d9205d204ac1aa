import pytest
from moving import moved

from archline.checker.refactor.moving.move import CannotMove

SHOP = {"pubspec.yaml": "name: shop\n", "lib/cart/cart.dart": "class Cart {}\n"}
CART = "lib/cart/cart.dart"


def refusal(files, source, destination):
    with pytest.raises(CannotMove) as raised:
        moved(files, source, destination)
    return str(raised.value)


def test_each_directive_keeps_its_style_and_all_else_stays():
    main = (
        "// import 'cart/cart.dart';\r\n"
        "import 'package:shop/cart/cart.dart' as a; // cart/cart.dart\r\n"
        'export "cart/cart.dart" show Cart;\r\n'
        "import r'./cart/cart.dart';\r\n"
        "const hint = 'cart/cart.dart';\r\n"
    )
    assert moved(SHOP | {"lib/main.dart": main}, CART, "lib/sales/basket.dart") == {
        "lib/main.dart": "// import 'cart/cart.dart';\r\n"
        "import 'package:shop/sales/basket.dart' as a; // cart/cart.dart\r\n"
        'export "sales/basket.dart" show Cart;\r\n'
        "import r'./sales/basket.dart';\r\n"
        "const hint = 'cart/cart.dart';\r\n"
    }


def test_a_moved_folder_has_only_its_outward_imports_rewritten():
    cart = "import 'item.dart';\nimport '../money.dart';\nimport 'package:shop/money.dart';\n"
    files = SHOP | {CART: cart, "lib/cart/item.dart": "", "lib/money.dart": ""}
    assert moved(files, "lib/cart", "lib/src/cart") == {
        "lib/src/cart/cart.dart": cart.replace("../", "../../")
    }


def test_each_uri_of_a_conditional_import_is_rewritten():
    text = "import 'io/stub.dart'\n  if (dart.library.io) 'io/real.dart';\n"
    files = SHOP | {"lib/a.dart": text, "lib/io/stub.dart": "", "lib/io/real.dart": ""}
    assert moved(files, "lib/io", "lib/os") == {"lib/a.dart": text.replace("io/", "os/")}


def test_a_part_and_its_library_keep_pointing_at_each_other():
    files = SHOP | {CART: "part 'state.dart';\n", "lib/cart/state.dart": "part of 'cart.dart';\n"}
    assert moved(files, CART, "lib/basket.dart") == {
        "lib/basket.dart": "part 'cart/state.dart';\n",
        "lib/cart/state.dart": "part of '../basket.dart';\n",
    }


def test_a_doc_import_is_rewritten():
    files = SHOP | {"lib/a.dart": "/// @docImport 'cart/cart.dart';\nlibrary;\n"}
    assert moved(files, CART, "lib/b.dart") == {
        "lib/a.dart": "/// @docImport 'b.dart';\nlibrary;\n"
    }


def test_a_generated_file_that_is_not_committed_follows_its_source():
    files = SHOP | {CART: "part 'cart.g.dart';\n", "lib/a.dart": "import 'cart/cart.gr.dart';\n"}
    assert moved(files, CART, "lib/sales/basket.dart") == {
        "lib/sales/basket.dart": "part 'basket.g.dart';\n",
        "lib/a.dart": "import 'sales/basket.gr.dart';\n",
    }


def test_a_committed_generated_file_is_never_parted_from_its_source():
    files = SHOP | {CART: "part 'cart.g.dart';\n", "lib/cart/cart.g.dart": "part of 'cart.dart';\n"}
    assert "is generated from" in refusal(files, "lib/cart/cart.g.dart", "lib/cart.g.dart")
    assert moved(files, "lib/cart", "lib/basket") == {}


def test_a_generated_file_is_known_by_its_header_too():
    files = SHOP | {"lib/cart/cart.mapper.dart": "class Mapper {}\n"}
    assert moved(files, CART, "lib/cart.dart") == {}
    files["lib/cart/cart.mapper.dart"] = "// GENERATED CODE - DO NOT MODIFY BY HAND\n"
    assert "is generated from" in refusal(files, CART, "lib/cart.dart")


def test_a_relative_uri_never_comes_to_cross_into_lib():
    files = SHOP | {"lib/cart/fake.dart": "import 'cart.dart';\n"}
    files["test/a_test.dart"] = "import 'package:shop/cart/fake.dart';\n"
    assert moved(files, "lib/cart/fake.dart", "test/fakes/fake.dart") == {
        "test/fakes/fake.dart": "import 'package:shop/cart/cart.dart';\n",
        "test/a_test.dart": "import 'fakes/fake.dart';\n",
    }


def test_a_relative_uri_that_crossed_into_lib_stays_relative():
    files = SHOP | {"bin/a.dart": "import '../lib/cart/cart.dart';\n"}
    assert moved(files, CART, "lib/b.dart") == {"bin/a.dart": "import '../lib/b.dart';\n"}


def test_what_lib_imports_cannot_leave_lib():
    files = SHOP | {"lib/a.dart": "\nimport 'cart/cart.dart';\n"}
    assert refusal(files, CART, "tool/cart.dart").startswith("lib/a.dart:2: it could not import")


def test_a_name_that_a_uri_cannot_hold_is_encoded():
    files = SHOP | {"lib/a.dart": "import 'cart/cart.dart';\n"}
    assert moved(files, CART, "lib/my $.dart") == {"lib/a.dart": "import 'my%20%24.dart';\n"}


def test_a_uri_in_several_strings_is_refused():
    files = SHOP | {"lib/a.dart": "import 'cart/' 'cart.dart';\n"}
    assert "several strings" in refusal(files, CART, "lib/b.dart")


TWO = {
    "app/pubspec.yaml": "name: app\ndependencies:\n  path: any\n  core:\n    path: ../core # c\n",
    "app/lib/main.dart": "import 'money.dart';\n",
    "app/lib/money.dart": "",
    "core/pubspec.yaml": "name: core\n",
}


def test_a_file_that_changes_package_is_imported_from_there():
    assert moved(TWO, "app/lib/money.dart", "core/lib/money.dart") == {
        "app/lib/main.dart": "import 'package:core/money.dart';\n"
    }


@pytest.mark.parametrize(
    ("uri", "package"), [("package:path/p.dart", "path"), ("main.dart", "app")]
)
def test_the_new_package_must_depend_on_what_the_file_imports(uri, package):
    files = TWO | {"app/lib/money.dart": f"import '{uri}';\n"}
    cause = refusal(files, "app/lib/money.dart", "core/lib/money.dart")
    assert f"would need {package}; make it a dependency in core/pubspec.yaml" in cause


def test_path_dependencies_follow_a_package_both_ways():
    pubspec = TWO["app/pubspec.yaml"]
    assert moved(TWO, "core", "packages/core") == {
        "app/pubspec.yaml": pubspec.replace("../core", "../packages/core")
    }
    assert moved(TWO, "app", "apps/app") == {
        "apps/app/pubspec.yaml": pubspec.replace("../core", "../../core")
    }


@pytest.mark.parametrize(
    ("manifest", "listing"),
    [
        ("pubspec.yaml", "workspace:\n  # - pkgs/core\n  - {}/core\n"),
        ("pubspec.yaml", "workspace: ['{}/*']\n"),
        ("melos.yaml", "packages:\n- {}/**\n"),
    ],
)
def test_a_workspace_follows_its_members(manifest, listing):
    files = {manifest: listing.format("pkgs"), "pkgs/core/pubspec.yaml": "name: core\n"}
    files["pkgs/core/lib/a.dart"] = ""
    assert moved(files, "pkgs", "libs") == {manifest: listing.format("libs")}


def test_a_package_may_not_drop_out_of_a_glob():
    files = {"melos.yaml": "packages: [pkgs/*]\n", "pkgs/core/pubspec.yaml": "name: core\n"}
    files["pkgs/core/lib/a.dart"] = ""
    assert refusal(files, "pkgs/core", "core").startswith("melos.yaml:1: core would not be among")
