import pytest
from moving import moved

from archline.checker.refactor.moving.move import CannotMove

MAIN = "src/main/kotlin"
OVEN = f"{MAIN}/pot/kiln/Oven.kt"
NEW_OVEN = f"{MAIN}/pot/heat/Oven.kt"
CLAY = f"{MAIN}/pot/kiln/Clay.kt"
FIRE = f"{MAIN}/pot/heat/Fire.kt"
SHOP = f"{MAIN}/pot/Shop.kt"
DECLARATIONS = """package pot.kiln
class Oven { class Door }
typealias Stove = Oven
val limit = 1
fun fire(heat: Int) {}
fun String.glazed() = this
infix fun Int.degrees(unit: Int) = this
operator fun Oven.plus(other: Oven) = this
"""


def refusal(files, source, destination):
    with pytest.raises(CannotMove) as raised:
        moved(files, source, destination)
    return str(raised.value)


@pytest.mark.parametrize(
    "user",
    [
        "import {0}.Oven.Door as Lid // pot.kiln.Oven\nval a = Lid()",
        "import {0}.fire\nimport {0}.glazed\nval a = fire(1)",
        "import {0}.*\nval a = Oven()",
        'val a = {0}.fire({0}.limit.inc())\nval b = "pot.kiln.Oven ${{{0}.Oven()}}"',
    ],
)
def test_each_way_of_naming_a_declaration_follows(user):
    files = {OVEN: DECLARATIONS, SHOP: "package pot\n" + user.format("pot.kiln")}
    assert moved(files, OVEN, NEW_OVEN) == {
        NEW_OVEN: DECLARATIONS.replace("pot.kiln", "pot.heat"),
        SHOP: "package pot\n" + user.format("pot.heat"),
    }


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("val a: Stove = Oven()", ["Oven", "Stove"]),
        ('val a = "$limit"', ["limit"]),
        ('val a = "".glazed()', ["glazed"]),
        ("val a = 1 degrees 2", ["degrees"]),
        ("val a = ::fire", ["fire"]),
        ("class Clay { fun fire() = fire(1) }", ["fire"]),
        ("fun f(a: Stove) = a + a", ["Stove", "plus"]),
    ],
)
def test_a_file_of_the_old_package_imports_what_it_uses(code, words):
    files = {OVEN: DECLARATIONS, CLAY: f"package pot.kiln\n\n{code}"}
    imports = "".join(f"import pot.heat.{word}\n" for word in words)
    assert moved(files, OVEN, NEW_OVEN)[CLAY] == f"package pot.kiln\n\n{imports}\n{code}"


def test_locals_and_members_need_no_import():
    code = "package pot.kiln\nfun f(limit: Int, a: Any) = a.fire(limit) // Oven"
    assert CLAY not in moved({OVEN: DECLARATIONS, CLAY: code}, OVEN, NEW_OVEN)


def test_overloads_that_are_parted_are_all_imported():
    files = {
        OVEN: DECLARATIONS,
        CLAY: "package pot.kiln\nfun fire(a: Any) {}\nval b = fire(1)",
        SHOP: "package pot\nimport pot.kiln.fire\nval a = fire(1)",
    }
    after = moved(files, OVEN, NEW_OVEN)
    assert "import pot.heat.fire\nimport pot.kiln.fire\n" in after[SHOP]
    assert "import pot.heat.fire\nimport pot.kiln.fire\n" in after[CLAY]


def test_folders_may_leave_out_the_words_that_all_packages_share():
    files = {
        f"{MAIN}/A.kt": '@file:JvmName("A")\npackage com.pot\nclass A',
        f"{MAIN}/kiln/B.kt": "package com.pot.kiln\nclass B",
    }
    assert moved(files, f"{MAIN}/A.kt", f"{MAIN}/in/A.kt") == {
        f"{MAIN}/in/A.kt": '@file:JvmName("A")\npackage com.pot.`in`\nclass A'
    }
    assert moved(files, f"{MAIN}/kiln/B.kt", f"{MAIN}/B.kt") == {
        f"{MAIN}/B.kt": "package com.pot\nclass B"
    }


def test_java_and_kotlin_follow_each_other():
    user = "src/main/java/pot/kiln/User.java"
    files = {
        OVEN: "package pot.kiln\nfun fire(user: User) {}",
        user: "package pot.kiln;\npublic class User { { OvenKt.fire(this); } }",
    }
    after = moved(files, OVEN, NEW_OVEN)
    assert "import pot.kiln.User\n" in after[NEW_OVEN]
    assert "import pot.heat.OvenKt;\n" in after[user]
    assert '@file:JvmName("OvenKt")' in refusal(files, OVEN, f"{MAIN}/pot/kiln/Stove.kt")
    files[user] = "package pot.kiln;\npublic class User { int heat; }"
    files[OVEN] = "package pot.kiln\nfun fire(user: User) = user.heat"
    assert '"heat", which is not public' in refusal(files, OVEN, NEW_OVEN)


@pytest.mark.parametrize(
    ("oven", "other", "code", "cause"),
    [
        ("sealed class Oven", CLAY, "package pot.kiln\nclass Clay : Oven()", "the sealed"),
        ("sealed interface Oven", CLAY, "package pot.kiln\nclass A { object B : Oven }", "sealed"),
        (
            "fun f(a: Int) {}",
            FIRE,
            "package pot.heat\nfun f(b: Int) {}",
            "already",
        ),
        ("class A", FIRE, "package pot.heat\nprivate class A", "already"),
        ("class Result", FIRE, "package pot.heat\nval a: Result<Int>", "mean"),
    ],
)
def test_what_would_not_compile_is_refused(oven, other, code, cause):
    assert cause in refusal({OVEN: f"package pot.kiln\n{oven}", other: code}, OVEN, NEW_OVEN)


def test_expect_and_actual_stay_in_one_package():
    files = {
        "src/commonMain/kotlin/a/A.kt": "package a\nexpect fun now(): Long",
        "src/jvmMain/kotlin/a/A.kt": "package a\nactual fun now() = 0L",
    }
    assert moved(files, "src/commonMain/kotlin/a", "src/commonMain/kotlin/b") == {
        "src/commonMain/kotlin/b/A.kt": "package b\nexpect fun now(): Long",
        "src/jvmMain/kotlin/b/A.kt": "package b\nactual fun now() = 0L",
    }
    cause = refusal(files, "src/commonMain/kotlin/a/A.kt", "src/commonMain/kotlin/b/A.kt")
    assert "must share a package with the `actual`" in cause


def test_what_is_internal_stays_in_its_module():
    files = {
        "core/build.gradle": "",
        "app/build.gradle": "dependencies { implementation project(':core') }",
        f"core/{MAIN}/a/A.kt": "package a\nclass A { internal fun hidden() {} }",
        f"core/{MAIN}/a/B.kt": "package a\nval b = A().hidden()",
        f"core/{MAIN}/a/C.kt": "package a\nval c = A()",
    }
    destination = f"app/{MAIN}/b/B.kt"
    assert '"hidden", which is internal' in refusal(files, f"core/{MAIN}/a/B.kt", destination)
    assert "import a.A" in moved(files, f"core/{MAIN}/a/C.kt", destination)[destination]


def test_an_android_class_keeps_its_resources_and_its_registrations():
    manifest = '<activity android:name=".{0}.Oven"/><pot.{0}.Oven></pot.{0}.Oven><!-- ="a.B" -->'
    files = {
        OVEN: "package pot.kiln\n\nclass Oven { val a = R.id.door }",
        "src/main/AndroidManifest.xml": manifest.format("kiln"),
    }
    assert moved(files, OVEN, NEW_OVEN) == {
        NEW_OVEN: "package pot.heat\n\nimport pot.kiln.R\n\nclass Oven { val a = R.id.door }",
        "src/main/AndroidManifest.xml": manifest.format("heat"),
    }


@pytest.mark.parametrize(
    "user", ["package pot.kiln\nval a = DaggerOven.create()", "import pot.kiln.OvenArgs"]
)
def test_a_class_that_is_generated_beside_the_moved_one_is_not_left_behind(user):
    assert "seems to be generated from" in refusal({OVEN: DECLARATIONS, CLAY: user}, OVEN, NEW_OVEN)


def test_a_first_package_line_comes_before_a_new_import():
    files = {f"{MAIN}/A.kt": "import x.Y\nclass A(b: B)", f"{MAIN}/B.kt": "class B"}
    assert moved(files, f"{MAIN}/A.kt", f"{MAIN}/p/A.kt") == {
        f"{MAIN}/p/A.kt": "package p\n\nimport B\nimport x.Y\nclass A(b: B)"
    }
