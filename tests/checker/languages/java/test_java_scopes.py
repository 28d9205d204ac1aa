"""What hides a package or a type in Java. javac 25 agrees with each example."""

import pytest

from support import links

KILN = "kiln/Heat.java"
FILES = {
    KILN: "package kiln; public class Heat { public static final int N = 1; }",
    "oven/Oven.java": "package oven; public class Oven { public Oven Heat; public int N; }",
}
USE = "kiln.Heat.N"  # a member of a variable if `kiln` is one, and else of a class in a package


def files_with(text, others=None):
    user = f"package desk; import oven.Oven; {text}".replace("USE", USE)
    return FILES | (others or {}) | {"desk/T.java": user}


def is_linked(files):
    return KILN in [target for _, _, target in links("desk/T.java", files)]


def in_a_method(code):
    members = "record Box(Oven o) {} int n; boolean b; Object o;"
    return files_with(f"class T {{ {members} void f() throws Exception {{ {code} }} }}")


OUT_OF_SCOPE = [
    "if (o instanceof Oven kiln) {} else n = USE;",
    "if (o instanceof Box(Oven kiln)) {} else if (b) n = USE;",
    "n = o instanceof Oven kiln ? 1 : USE;",
    "n = !(o instanceof Oven kiln) ? USE : 1;",
    "b = o instanceof Oven kiln || USE > 0;",
    "b = o instanceof Oven kiln & USE > 0;",
    "b = !(o instanceof Oven kiln) && USE > 0;",
    "if (o instanceof Oven kiln || b) n = USE;",
    "if (!(o instanceof Oven kiln)) n = USE;",
    "if (!(o instanceof Oven kiln)) n++; n = USE;",
    "if (!(o instanceof Oven kiln)) { if (b) return; } n = USE;",
    "if (!(o instanceof Oven kiln) && b) return; n = USE;",
    "if (b) if (!(o instanceof Oven kiln)) return; n = USE;",
    "if (!!(o instanceof Oven kiln)) return; n = USE;",
    "b = !(o instanceof Oven kiln); n = USE;",
    "java.util.List.of(o instanceof Oven kiln, USE);",
    "while (!(o instanceof Oven kiln)) n = USE;",
    "while (!(o instanceof Oven kiln)) { if (b) break; } n = USE;",
    "do {} while (o instanceof Oven kiln); n = USE;",
    "switch (o) { case Oven kiln: break; default: n = USE; }",
    "try (AutoCloseable kiln = null) {} catch (Error e) { n = USE; }",
    "try (AutoCloseable kiln = null) {} finally { n = USE; }",
    "} boolean c = !(o instanceof Oven kiln); int m = USE; {",
]
IN_SCOPE = [
    "if (o instanceof Oven kiln) n = USE;",
    "if (b && (o instanceof Box(Oven kiln)) && b) n = USE;",
    "if (o instanceof T.Box(final Oven kiln)) n = USE;",
    "n = o instanceof Oven kiln ? USE : 1;",
    "n = !(o instanceof Oven kiln) || USE > 0 ? 1 : USE;",
    "if (!(o instanceof Oven kiln)) n++; else n = USE;",
    "if (!(o instanceof Oven kiln) || b) { n++; return; /* done */ } n = USE;",
    "if (!(o instanceof Oven kiln)) { if (b) return; else throw new Error(); } n = USE;",
    "if (o instanceof Oven kiln) n++; else return; n = USE;",
    "while (!(o instanceof Oven kiln)) n++; n = USE;",
    "for (; o instanceof Oven kiln; n = USE) n = USE;",
    "switch (o) { case Oven kiln when USE > 0 -> n = USE; default -> {} }",
    "switch (o) { case Box x when x.o() instanceof Oven kiln -> n = USE; default -> {} }",
    "switch (o) { case Box(Oven kiln): n = USE; break; default: }",
    "{ { Oven kiln = null; { { n = USE; } } } }",
    "} record R(Oven kiln) { R { int m = USE; } int g() { return USE; } } {",
]


@pytest.mark.parametrize("code", OUT_OF_SCOPE + IN_SCOPE)
def test_a_variable_hides_a_package_only_where_it_can_be_named(code):
    assert is_linked(in_a_method(code)) == (code in OUT_OF_SCOPE)


def with_bases(text):
    classes = {
        "z.Thread": "{ public oven.Oven kiln; }",
        "z.Timer": "{ protected oven.Oven kiln; }",
        "z.Shy": "{ oven.Oven kiln; }",
        "z.Blocked": "extends Timer { private int kiln; }",
        "z.Tested": "{ public boolean b = !(new Object() instanceof String kiln); }",
        "z.Outer": """<X> { public static class In extends Timer {} public interface Face {
            oven.Oven kiln = null; } public static int kiln() { return 1; } }""",
        "z.Heir": "extends Outer<String> {}",
        "z.Still": "{ public static oven.Oven kiln; }",
        "z.Between": "extends desk.Near {}",
        "desk.Near": "{ oven.Oven kiln; }",
    }
    files = {}
    for name, rest in classes.items():
        package, word = name.split(".")
        files[f"{package}/{word}.java"] = f"package {package}; public class {word} {rest}"
    return files_with(text.replace("BODY", "{ int n = USE; }"), files)


NOT_INHERITED = [
    "class T extends Thread BODY",
    "class T extends java.util.Timer BODY",
    "import z.*; import java.util.Timer; class T extends Timer BODY",
    "import z.*; class T { class Timer {} class U extends Timer BODY }",
    "import z.*; class T { void f() { class Timer {} new Timer() BODY; } }",
    "class T { Object o = new Thread() BODY; }",
    "class T extends z.Shy BODY",
    "class T extends z.Blocked BODY",
    "class T extends z.Between BODY",
    "class T extends z.Tested BODY",
    "import static z.Outer.kiln; class T BODY",
]
INHERITED = [
    "class T extends z.Thread BODY",
    "import z.Timer; class T extends Timer BODY",
    "import z.*; class T extends Timer { class U BODY }",
    "import z.*; class T { Object o = new Timer() BODY; }",
    "class T { void f() { class U extends z.Timer BODY } }",
    "class T extends Near BODY",
    "class T extends z.Outer.In BODY",
    "class T extends z.Heir.In BODY",
    "class T extends z.Outer<String> { class U extends In BODY }",
    "import z.Outer.*; class T implements Face BODY",
    "import static z.Outer.In; class T extends In BODY",
    "import static z.Still.kiln; class T BODY",
]


@pytest.mark.parametrize("text", NOT_INHERITED + INHERITED)
def test_a_member_hides_a_package_only_where_it_is_inherited_or_imported(text):
    assert is_linked(with_bases(text)) == (text in NOT_INHERITED)


def test_a_twin_of_the_base_in_another_module_hides_nothing():
    others = {
        "desk/Base.java": "package desk; class Base {}",
        "other/pom.xml": "<project/>",
        "other/Base.java": "package desk; class Base { public Object kiln; }",
    }
    assert is_linked(files_with("class T extends Base { int n = USE; }", others))


def test_bases_that_go_round_or_far_hide_nothing():
    chain = "".join(f"class A{n} extends A{n + 1}.In {{}}" for n in range(2000))
    text = f"""{chain} class B extends C {{}} class C extends B {{}}
        class D {{ Oven kiln; class In {{}} }} class T extends A0 implements B {{ int n = USE; }}"""
    assert is_linked(files_with(text))
