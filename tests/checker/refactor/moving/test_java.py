import pytest
from moving import moved

from archline.checker.refactor.moving.move import CannotMove

MAIN = "src/main/java"


def refusal(files, source, destination):
    with pytest.raises(CannotMove) as raised:
        moved(files, source, destination)
    return str(raised.value)


def java(**bodies):
    """Files by their names, as in `pot_kiln_Oven`, each with its package line."""
    files = {}
    for name, body in bodies.items():
        *package, word = name.split("_")
        files[f"{MAIN}/{'/'.join(package)}/{word}.java"] = f"package {'.'.join(package)};\n{body}"
    return files


def move_oven(files):
    return moved(files, f"{MAIN}/pot/kiln/Oven.java", f"{MAIN}/pot/heat/Oven.java")


OVEN = "public class Oven { public static int MAX; public static class Door {} }"


@pytest.mark.parametrize(
    "user",
    [
        "import {0}.Oven; // pot.kiln.Oven\nclass Shop {{ Oven oven; }}",
        "import {0}.Oven.Door;\nclass Shop {{ Door door; }}",
        "import static {0}.Oven.MAX;\nclass Shop {{}}",
        "import static {0}.Oven.*;\nclass Shop {{}}",
        "import {0}.*;\nclass Shop {{ Oven oven; }}",
        'class Shop {{ {0}.Oven.Door a; int b = {0}.Oven.MAX; String c = "pot.kiln.Oven"; }}',
        'class Shop {{ Object a = Class.forName("{0}.Oven$Door"); }}',
    ],
)
def test_each_way_of_naming_a_type_follows(user):
    files = java(pot_kiln_Oven=OVEN, pot_Shop=user.format("pot.kiln"))
    assert move_oven(files) == java(pot_heat_Oven=OVEN, pot_Shop=user.format("pot.heat"))


def test_files_that_saw_each_other_get_an_import_in_its_sorted_place():
    oven = "\n{}public class Oven {{ Clay clay; }}"
    clay = "\nimport java.util.List;\n{}import zoo.Ape;\n\npublic class Clay {{ Oven oven; }}"
    files = java(pot_kiln_Oven=oven.format(""), pot_kiln_Clay=clay.format(""))
    assert move_oven(files) == java(
        pot_heat_Oven=oven.format("import pot.kiln.Clay;\n\n"),
        pot_kiln_Clay=clay.format("import pot.heat.Oven;\n"),
    )


def test_an_import_from_the_files_own_package_goes():
    fire = "\n{}public class Fire {{ Oven oven; }}"
    files = java(pot_kiln_Oven=OVEN, pot_heat_Fire=fire.format("import pot.kiln.Oven;\n\n"))
    assert move_oven(files) == java(pot_heat_Oven=OVEN, pot_heat_Fire=fire.format(""))


def test_a_wildcard_stays_while_its_package_does():
    shop = "{}import pot.kiln.*;\nclass Shop {{ Oven oven; Clay clay; }}"
    files = java(pot_kiln_Oven=OVEN, pot_kiln_Clay="public class Clay {}", pot_Shop=shop.format(""))
    assert move_oven(files) == java(
        pot_heat_Oven=OVEN, pot_Shop=shop.format("import pot.heat.Oven;\n")
    )


def test_a_name_that_only_looks_like_the_type_gets_no_import():
    clay = 'public class Clay<Oven> { Oven a; /* Oven */ String b = "Oven"; }'
    assert move_oven(java(pot_kiln_Oven=OVEN, pot_kiln_Clay=clay)) == java(pot_heat_Oven=OVEN)


def test_a_folder_takes_its_subpackages_and_its_tests_along():
    files = java(pot_kiln_Oven=OVEN, pot_kiln_lid_Lid="import pot.kiln.*;\r\nclass Lid { Oven a; }")
    test = "src/test/java/pot/kiln/OvenTest.java"
    files[test] = "package pot.kiln;\r\n\r\nclass OvenTest { Oven a; }"
    after = moved(files, f"{MAIN}/pot/kiln", f"{MAIN}/heat")
    assert after.pop("src/test/java/heat/OvenTest.java") == files[test].replace("pot.kiln", "heat")
    assert after == java(heat_Oven=OVEN, heat_lid_Lid="import heat.*;\r\nclass Lid { Oven a; }")


def test_a_package_stays_when_its_root_moves_or_it_never_matched():
    files = {"src/pot/A.java": "package pot; class A {}", "src/x/B.java": "package pot; class B {}"}
    assert moved(files, "src", "code") == {}
    assert moved(files, "src/x/B.java", "src/y/B.java") == {}


def test_the_default_package_is_left_and_entered():
    files = {"src/A.java": "// Licence\n\n/** A. */\npublic class A {}"}
    after = moved(files, "src/A.java", "src/pot/A.java")
    assert after == {"src/pot/A.java": "// Licence\n\npackage pot;\n\n/** A. */\npublic class A {}"}
    assert moved(after, "src/pot/A.java", "src/A.java") == files
    files["src/B.java"] = "class B { A a; }"
    assert moved(files, "src/A.java", "src/pot/A.java")["src/B.java"] == (
        "import pot.A;\n\nclass B { A a; }"
    )
    assert "default package" in refusal(files, "src/B.java", "src/pot/B.java")


@pytest.mark.parametrize(
    ("destination", "cause"),
    [
        (f"{MAIN}/pot/kiln/Stove.java", "must be named Oven.java"),
        (f"{MAIN}/pot/my-kiln/Oven.java", 'cannot have "my-kiln"'),
        (f"{MAIN}/pot/new/Oven.java", 'cannot have "new"'),
        ("docs/Oven.java", "below no source root"),
        (f"{MAIN}/pot/a/Oven.java", 'Two.java declares "pot.a.Oven" already'),
        (f"{MAIN}/pot/b/Oven.java", '"Oven" would come to mean the type in'),
        (f"{MAIN}/shop/Oven.java", "a variable may hide the package"),
        ("src/test/java/pot/kiln/Oven.java", "would no longer depend on"),
    ],
)
def test_a_place_that_would_not_compile_is_refused(destination, cause):
    files = java(
        pot_kiln_Oven=OVEN,
        pot_a_Two="class Oven {}",
        pot_b_User="import org.lib.*;\nclass User { Oven oven; }",
        pot_Shop="class Shop { int shop = pot.kiln.Oven.MAX; }",
    )
    assert cause in refusal(files, f"{MAIN}/pot/kiln/Oven.java", destination)


GUARDED = """public class Oven {
  int heat; void fire(int a) {} protected void cool() {} protected static int LIMIT;
  Oven(int a) {} protected Oven(int a, int b) {} public Oven() {}
  public void fire() {} public Oven next() { return this; }
  static class Door {} public Door door() { return null; }
  interface Timer { void ring(); } public void set(Timer timer) {}
}
class Helper {}"""


@pytest.mark.parametrize(
    ("clay", "cause"),
    [
        ("{ int f(Oven oven) { return oven.heat; } }", '"heat", which is package-private'),
        ("{ void f(Oven oven) { oven.next().fire(1); } }", '"fire"'),
        ("{ void f(java.util.List<Oven> all) { all.get(0).fire(1); } }", '"fire"'),
        ("{ Object f(Oven oven) { return (Runnable) oven::cool; } }", '"cool", which is protected'),
        ("{ Object a = new Oven(1); }", "a constructor"),
        ("{ Object a = new Oven(1, 2); }", "a constructor"),
        ("{ Oven.Door door; }", '"Door"'),
        ("{ void f(Oven oven) { oven.door().toString(); } }", '"Door"'),
        ("{ void f(Oven oven) { oven.set(() -> {}); } }", '"Timer"'),
        ("{ Helper helper; }", '"Helper"'),
        ("extends Oven { int f() { return heat; } }", '"heat"'),
        ("extends Oven { Clay() { super(1); } }", "a constructor"),
        ("extends Oven { void f(Oven other) { other.cool(); } }", '"cool"'),
        ("extends Oven { void fire(int b) {} }", "would no longer override"),
    ],
)
def test_access_that_would_break_is_refused(clay, cause):
    with pytest.raises(CannotMove, match=r"Clay\.java:2: ") as raised:
        move_oven(java(pot_kiln_Oven=GUARDED, pot_kiln_Clay=f"public class Clay {clay}"))
    assert cause in str(raised.value)


@pytest.mark.parametrize(
    "clay",
    [
        "{ int heat; int f(Oven oven, Clay other) { oven.fire(); return other.heat + heat; } }",
        "{ Oven oven; void f(Clay... all) { all[0].cool(); } void cool() {} }",
        "{ Object a = new Oven(1, 2) {}; class Door {} Door door; }",
        "extends Oven { Clay() { super(1, 2); } void f(Clay c) { cool(); c.cool(); } }",
        "extends Oven { int f(int heat) { return heat + Oven.LIMIT; } }",
    ],
)
def test_access_that_stays_is_allowed(clay):
    after = move_oven(java(pot_kiln_Oven=GUARDED, pot_kiln_Clay=f"public class Clay {clay}"))
    assert "import pot.heat.Oven;" in after[f"{MAIN}/pot/kiln/Clay.java"]


@pytest.mark.parametrize(
    ("others", "cause"),
    [
        ({"Base": "public class Base { Base() {} }"}, "a constructor"),
        ({"Base": "public sealed class Base permits Oven {}"}, "the sealed"),
        (
            {
                "Base": "public class Base { int a; }",
                "Clay": "class Clay { int b = new Oven().a; }",
            },
            'Clay.java:2: it uses "a"',
        ),
    ],
)
def test_a_subclass_that_needs_its_package_stays(others, cause):
    files = java(pot_kiln_Oven="public final class Oven extends Base {}")
    files |= java(**{f"pot_kiln_{name}": body for name, body in others.items()})
    assert cause in refusal(files, f"{MAIN}/pot/kiln/Oven.java", f"{MAIN}/pot/heat/Oven.java")


def test_a_module_goes_on_exporting_and_providing():
    info = "module pot {{\n  exports {};\n{}  provides a.Heater with {}.Oven;\n}}"
    path = f"{MAIN}/module-info.java"
    service = "src/main/resources/META-INF/services/a.Heater"
    files = {**java(pot_kiln_Oven=OVEN), path: info.format("pot.kiln", "", "pot.kiln")}
    files[service] = "# pot.kiln.Oven\npot.kiln.Oven$Door\n"
    after = move_oven(files)
    assert after[path] == info.format("pot.heat", "", "pot.heat")
    assert after[service] == "# pot.kiln.Oven\npot.heat.Oven$Door\n"
    files |= java(pot_kiln_Clay="public class Clay {}")
    assert move_oven(files)[path] == info.format("pot.kiln", "  exports pot.heat;\n", "pot.heat")


def pom(name, more=""):
    return f"<project><groupId>pot</groupId><artifactId>{name}</artifactId>{more}</project>"


MAVEN = {
    "pom.xml": pom("all", "<modules><module>core</module><module>app</module></modules>"),
    "core/pom.xml": pom("core", "<parent>\n  <artifactId>all</artifactId>\n</parent>"),
    "app/pom.xml": pom(
        "app",
        "<dependencies><dependency><groupId>pot</groupId><artifactId>core</artifactId>"
        "</dependency></dependencies>",
    ),
    f"core/{MAIN}/core/A.java": "package core; public class A { B b; }",
    f"core/{MAIN}/core/B.java": "package core; public class B {}",
    f"app/{MAIN}/app/C.java": "package app; public class C {}",
    f"app/{MAIN}/app/D.java": "package app; import org.web.Page; public class D {}",
}


def test_a_file_changes_its_module_only_if_all_stays_in_reach():
    assert moved(MAVEN, f"app/{MAIN}/app/C.java", f"core/{MAIN}/core/C.java") == {
        f"core/{MAIN}/core/C.java": "package core; public class C {}"
    }
    assert "A.java:1: it uses" in refusal(MAVEN, f"core/{MAIN}/core/B.java", f"app/{MAIN}/B/B.java")
    assert '"org.web.Page"' in refusal(MAVEN, f"app/{MAIN}/app/D.java", f"core/{MAIN}/core/D.java")


def test_maven_follows_a_whole_module_and_gradle_cannot():
    after = moved(MAVEN, "core", "libs/core")
    assert "<module>libs/core</module>" in after["pom.xml"]
    assert "\n  <relativePath>../../pom.xml</relativePath>\n</parent>" in after["libs/core/pom.xml"]
    files = {"settings.gradle": "", "a/build.gradle": "", f"a/{MAIN}/A.java": "class A {}"}
    assert "settings.gradle:1: archline cannot rewrite" in refusal(files, "a", "b")


def test_androids_resources_are_imported_from_the_old_package():
    files = java(pot_kiln_Oven="class Oven { int a = R.id.door; }", pot_kiln_Clay="class Clay {}")
    assert "import pot.kiln.R;" in move_oven(files)[f"{MAIN}/pot/heat/Oven.java"]
