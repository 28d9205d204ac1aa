"""Kotlin among modules and source sets, with generated code, and beside Java and Scala."""

import sys

import pytest
from scanning import scanner_of

from support import as_bytes, links, scanned

USER = "package pot.desk\nimport pot.kiln.Clock\n"
TILL = "app/src/main/java/pot/desk/Till.java"


def clock_in(source_set, module="app"):
    return f"{module}/src/{source_set}/kotlin/pot/kiln/Clock.kt"


def desk_in(source_set, module="app"):
    return f"{module}/src/{source_set}/kotlin/pot/desk/Desk.kt"


def targets(source, files):
    return [target for _, _, target in links(source, files)]


PLATFORMS = {
    "app/build.gradle.kts": "",
    clock_in("commonMain"): "package pot.kiln\nexpect class Clock",
    clock_in("androidMain"): "package pot.kiln\nactual class Clock",
    clock_in("jvmMain"): "package pot.kiln\nactual typealias Clock = java.time.Clock",
    clock_in("appleMain"): "package pot.kiln\nactual class Clock",
}


@pytest.mark.parametrize(
    ("user", "meant"),
    [
        ("commonMain", "commonMain"),
        ("commonTest", "commonMain"),
        ("androidMain", "androidMain"),
        ("androidUnitTest", "androidMain"),
        ("jvmTest", "jvmMain"),
        ("iosSimulatorArm64Main", "appleMain"),
        ("nativeMain", "commonMain"),
        ("skikoMain", "commonMain"),
        ("main", "commonMain"),
    ],
)
def test_a_source_set_means_the_actual_that_it_sees_or_else_the_expect(user, meant):
    assert targets(desk_in(user), PLATFORMS | {desk_in(user): USER}) == [clock_in(meant)]


def test_an_expect_is_in_use_with_each_actual():
    scanner = scanner_of({path: as_bytes(text) for path, text in PLATFORMS.items()})
    actuals = [clock_in(name) for name in ("androidMain", "appleMain", "jvmMain")]
    assert scanner.companions(clock_in("commonMain")) == actuals
    assert scanner.companions(clock_in("jvmMain")) == [clock_in("commonMain")]


@pytest.mark.parametrize("user", ["commonMain", "iosMain"])
def test_a_name_of_another_platform_is_out_of_sight(user):
    files = {
        desk_in(user): "package pot.kiln\nval a: Result<Int>? = null",
        clock_in("androidMain"): "package pot.kiln\nclass Result",
    }
    assert targets(desk_in(user), files) == []


def test_main_uses_the_file_of_each_variant_and_a_variant_only_its_own():
    variants = dict.fromkeys([clock_in("demo"), clock_in("prod")], "package pot.kiln\nclass Clock")
    assert targets(desk_in("main"), variants | {desk_in("main"): USER}) == list(variants)
    for user in ("prod", "testProd"):
        assert targets(desk_in(user), variants | {desk_in(user): USER}) == [clock_in("prod")]


TWINS = {
    "settings.gradle": "",
    "barn/build.gradle": "",
    "core/old-kiln/build.gradle": "",
    clock_in("main", "barn"): "package pot.kiln\nclass Clock",
    clock_in("main", "core/old-kiln"): "package pot.kiln\nclass Clock",
    desk_in("main"): USER,
}


@pytest.mark.parametrize(
    "build",
    [
        {"app/build.gradle": "dependencies { implementation project(':core:old-kiln') }"},
        {"app/build.gradle.kts": "dependencies { api(projects.core.oldKiln) }"},
    ],
)
def test_a_twin_is_that_of_the_module_which_is_used(build):
    assert targets(desk_in("main"), TWINS | build) == [clock_in("main", "core/old-kiln")]


def test_twins_are_unresolved_if_nothing_decides():
    files = TWINS | {"app/build.gradle": ""}
    assert links(desk_in("main"), files) == [(2, "unresolved", "pot.kiln.Clock")]


def test_the_same_package_in_another_sample_is_out_of_sight():
    files = TWINS | {"app/build.gradle": "", "buildSrc/build.gradle": ""}
    files[desk_in("main")] = "package pot.kiln\nimport java.time.*\nval a: Clock? = null"
    assert targets(desk_in("main"), files) == ["java.time.*"]


def test_a_module_that_only_tests_lead_to_adds_no_overload():
    files = {
        "app/build.gradle": "testImplementation project(':testing')",
        "testing/build.gradle": "api project(':shop')",
        "shop/build.gradle": "api project(':app')",
        clock_in("main"): "package pot.kiln\nfun Clock(a: Int) {}",
        clock_in("main", "shop"): "package pot.kiln\nfun Clock(a: Long) {}",
        desk_in("main"): f"{USER}val a = Clock(1)",
    }
    assert targets(desk_in("main"), files) == [clock_in("main")]


@pytest.mark.parametrize(("user", "tests"), [("main", "test"), ("commonMain", "commonTest")])
def test_production_never_means_a_tests_double(user, tests):
    files = {
        "app/build.gradle": "",
        clock_in(tests): "package pot.kiln\nclass Clock",
        desk_in(user): USER,
        desk_in(tests): USER,
    }
    assert targets(desk_in(user), files) == ["pot.kiln.Clock"]
    assert targets(desk_in(tests), files) == [clock_in(tests)]


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("R", {}),
        ("R.string.title", {}),
        ("BuildConfig.DEBUG", {}),
        ("databinding.DeskBinding", {}),
        ("DaggerShopComponent", {}),
        ("Hilt_DeskActivity", {}),
        ("Desk_Factory", {}),
        ("DeskFragmentDirections", {}),
        ("generated.resources.Res", {}),
        ("data.Settings", {"app/a.proto": 'option java_package = "pot.desk.data";'}),
        ("ITill", {"app/src/main/aidl/ITill.aidl": "package pot.desk;"}),
        ("db.TillQueries", {"app/src/main/sqldelight/pot/desk/db/Till.sq": ""}),
        ("api.TillQuery", {"app/build.gradle": 'packageName.set("pot.desk.api")'}),
        ("till.Till", {"gradle/libs.versions.toml": '[libraries]\na = "pot.desk:desk-till:1"'}),
    ],
)
@pytest.mark.parametrize("importer", [desk_in("main"), TILL])
def test_a_generated_name_or_a_librarys_raises_no_alarm(importer, name, files):
    text = f"package pot.desk;\nimport pot.desk.{name};\nimport pot.desk.Gone;"
    kinds = [kind for _, kind, _ in links(importer, files | {importer: text})]
    assert kinds[0] == "external"
    assert kinds[1] == "unresolved" or name == "till.Till"  # the library's group is that package


def test_a_broken_version_catalog_is_reported():
    files = {
        "gradle/libs.versions.toml": "[libraries]\na = {",
        desk_in("main"): "package pot.desk\nimport pot.desk.Gone",
    }
    [fault] = scanned(files).unreadable
    assert fault.path == "gradle/libs.versions.toml"
    assert "not valid TOML" in fault.cause


def test_a_script_uses_the_builds_own_code_and_declares_nothing():
    files = {
        "buildSrc/build.gradle.kts": "",
        "buildSrc/src/main/kotlin/Versions.kt": "object Versions",
        "app/build.gradle.kts": "class Clock\nval a = Versions.OKIO",
        "app/src/main/kotlin/Desk.kt": "val a = Clock()\nval b = Versions",
    }
    assert targets("app/build.gradle.kts", files) == ["buildSrc/src/main/kotlin/Versions.kt"]
    assert targets("app/src/main/kotlin/Desk.kt", files) == []


@pytest.mark.parametrize(
    ("name", "path", "text"),
    [
        ("Clock", "Time.kt", "class Clock"),
        ("TimeKt", "time.kt", "fun now() = 1"),
        ("Time_androidKt", "Time.android.kt", "val now = 1"),
        ("Times", "Time.kt", '@file:JvmName("Times")\nPACKAGE\nfun now() = 1'),
        ("Times", "Time.kt", '@file:[Marked JvmName("Times")]\nPACKAGE\nfun now() = 1'),
        ("Clock", "Time.scala", "class Clock"),
        ("Clock$", "Time.scala", "object Clock"),
    ],
)
def test_java_sees_the_classes_of_kotlin_and_scala(name, path, text):
    if "PACKAGE" not in text:
        text = f"PACKAGE\n{text}"
    path = f"app/src/main/java/pot/kiln/{path}"
    files = {path: text.replace("PACKAGE", "package pot.kiln")}
    for code in (f"import pot.kiln.{name};", f"import pot.kiln.*; class A {{ {name} b; }}"):
        assert targets(TILL, files | {TILL: f"package pot.desk; {code}"}) == [path]


def test_java_sees_no_alias_and_no_function():
    files = {clock_in("main"): "package pot.kiln\ntypealias Clock = Int\nfun Timer() {}"}
    files[TILL] = "package pot.desk; import pot.kiln.*; class A { Clock b; Timer c; }"
    assert targets(TILL, files) == []


def test_a_class_of_several_files_is_the_one_with_the_member():
    header = '@file:JvmName("Times")\n@file:JvmMultifileClass\npackage pot.kiln\n'
    files = {"a/A.kt": f"{header}fun early() {{}}", "a/B.kt": f"{header}fun late() {{}}"}
    assert targets(TILL, files | {TILL: "import static pot.kiln.Times.late;"}) == ["a/B.kt"]
    assert targets(TILL, files | {TILL: "import pot.kiln.Times;"}) == list(files)
    for code in ("class A { int a = pot.kiln.", "import pot.kiln.*; class A { int a = "):
        assert targets(TILL, files | {TILL: code + "Times.late(); }"}) == ["a/B.kt"]


def test_kotlin_sees_a_java_class_of_its_package():
    files = {
        TILL: "package pot.desk; class Till {}",
        desk_in("main"): "package pot.desk\nval a = Till()",
    }
    assert targets(desk_in("main"), files) == [TILL]


def test_java_alone_loads_no_other_reader(folder):
    code = """if True:
        import sys
        from archline.checker.files.cache import Cache
        from archline.checker.files.tree import MemoryTree
        from archline.checker.languages.scanner import Scanner
        from archline.checker.languages.zones.zoning import Zones
        tree = MemoryTree({"A.java": b"package a; import a.Gone;", "build.gradle.kts": b""})
        print(len(Scanner(tree, Zones(tree, {}), (), Cache()).imports_of("A.java")), *sys.modules)
    """
    count, *modules = folder.run(sys.executable, "-P", "-c", code).stdout.split()
    assert count == "1"
    assert [name for name in modules if "kotlin" in name or "scala" in name] == []


@pytest.mark.parametrize(("overload", "is_link"), [("", False), ("fun Clock(a: Int) {}", True)])
def test_a_wildcard_gives_nothing_that_is_internal_to_another_module(overload, is_link):
    files = {
        "app/build.gradle": "api project(':kiln')",
        "kiln/build.gradle": "",
        clock_in("main", "kiln"): f"package pot.kiln\n{overload}\ninternal fun Clock(a: Long) {{}}",
        desk_in("main"): "package pot.desk\nimport pot.kiln.*\nval a = Clock(1)",
    }
    assert bool(targets(desk_in("main"), files)) == is_link


def test_a_stub_of_android_is_meant_only_by_a_module_that_uses_it():
    stub = "stubs/src/main/kotlin/android/os/Build.kt"
    files = {
        "app/build.gradle": "",
        "stubs/build.gradle": "",
        stub: "package android.os\nclass Build",
        desk_in("main"): "package pot.desk\nimport android.os.Build",
    }
    assert links(desk_in("main"), files) == [(2, "external", "android.os.Build")]
    files["app/build.gradle"] = "compileOnly project(':stubs')"
    assert targets(desk_in("main"), files) == [stub]


@pytest.mark.parametrize("name", ["pot.desk.routes.gone", "pot.desk.html.Gone", "pot.desk.Routes"])
def test_the_names_that_play_generates_are_like_any_other_without_it(name):
    files = {desk_in("main"): f"package pot.desk\nimport {name}"}
    assert links(desk_in("main"), files) == [(2, "unresolved", name)]
    assert links(desk_in("main"), files | {"conf/routes": ""}) == [(2, "external", name)]


@pytest.mark.parametrize("importer", [desk_in("main"), TILL])
@pytest.mark.parametrize(
    ("build", "kind"),
    [
        ({"app/build.gradle": "api 'org.clay:clay:1'"}, "external"),
        ({"gradle/libs.versions.toml": '[libraries]\na = "org.clay:clay:1"'}, "external"),
        ({}, "unresolved"),
    ],
)
def test_a_file_that_is_added_to_a_librarys_package_does_not_claim_it(importer, build, kind):
    files = {
        "app/src/main/java/org/clay/wheel/Patch.java": "package org.clay.wheel; class Patch {}",
        importer: "package pot.desk;\nimport org.clay.wheel.Wheel;",
    }
    assert links(importer, files | build) == [(2, kind, "org.clay.wheel.Wheel")]
