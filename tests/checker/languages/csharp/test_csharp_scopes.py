"""What hides a type or an extension in C#. Roslyn agrees with each example."""

import pytest

from support import links

KILN = "kiln/Heat.cs"
FILES = {
    KILN: """namespace Kiln; public class Heat { public const int N = 1; public static Oven[] All; }
        public class AuditAttribute : System.Attribute {}
        public static class More { public static void Shine(this System.IDisposable it) {} }""",
    "oven/Oven.cs": "public class Oven { public int N; public Oven[] All; }",
}


def files_with(text, others=None):
    user = f"using Kiln; using System.Linq; {text}"
    return FILES | (others or {}) | {"desk/T.cs": user}


def is_linked(files):
    return KILN in [target for _, _, target in links("desk/T.cs", files)]


def in_a_method(code):
    members = "int n; bool b; static object o; Oven[] all; interface I<X> { int Heat { get; } }"
    return files_with(f"class T {{ {members} void F() {{ {code} }} }}")


OUT_OF_SCOPE = [
    "if (b) b = o is Oven Heat; n = Heat.N;",
    "if (b) b = o is Oven Heat; else n = Heat.N;",
    "if (b) {} else if (o is Oven Heat) {} n = Heat.N;",
    "do {} while (o is Oven Heat); n = Heat.N;",
    "lock (o) b = o is Oven Heat; n = Heat.N;",
    "switch (o) { case Oven Heat: break; default: n = Heat.N; break; }",
    "foreach (var (Heat, m) in Heat.All.Select(x => (x, 1))) {}",
    "o = from Heat in Heat.All select 1;",
    "o = from x in all let Heat = Heat.N select 1;",
    "o = from x in all join Heat in Heat.All on 1 equals 1 select 1;",
    "o = from x in all join Heat in all on 1 equals 1 into y select Heat.N;",
    "o = from Heat in all select 1 into y select Heat.N;",
    "} void G(int Heat = Heat.N) {",
    "} bool c = o is Oven Heat; int m = Heat.N; void G() {",
    "} bool C { get; } = o is Oven Heat; void G() { n = Heat.N;",
    "} class U : I<int> { int I<int>.Heat => Heat.N; } void G() {",
    "} class U : System.Collections.Generic.List<Heat> { class Heat {} } void G() {",
    "} class U<X> where X : Heat { class Heat {} } void G() {",
    "} [Audit] void G<Audit>() {",
    "} class Audit {} [Audit] void G() {",
    "} [Audit] void H() {} class Audit {} void G() {",
]
IN_SCOPE = [
    "if (o is not Oven Heat) return; n = Heat.N;",
    "if (b) {} else if (o is Oven Heat) n = Heat.N;",
    "if (b) {} else if (o is not Oven Heat) {} else if (b) n = Heat.N;",
    "switch (o) { case Oven Heat when Heat.N > 0: n = Heat.N; break; }",
    "switch (n) { case 1: Oven Heat; break; default: Heat = null; n = Heat.N; break; }",
    "foreach (var (Heat, m) in all.Select(x => (x, 1))) n = Heat.N;",
    "o = from x in all join Heat in all on 1 equals Heat.N select Heat.N;",
    "o = from x in all select x into Heat select Heat.N;",
    "o = from x in all let Heat = x from y in Heat.All select Heat.N;",
    "{ { Oven Heat = null; { { n = Heat.N; } } } }",
    "} int this[Oven Heat] => Heat.N; void G(Oven Heat) { n = Heat.N;",
    "} bool c = o is Oven Heat && Heat.N > 0; void G() {",
    "} class V(int m) {} class U(Oven Heat) : V(Heat.N) { int m = Heat.N; } void G() {",
    "} class U<Heat> : System.Collections.Generic.List<Heat> {} void G() {",
    "} [Audit] void H() {} class AuditAttribute : System.Attribute {} void G() {",
]


@pytest.mark.parametrize("code", OUT_OF_SCOPE + IN_SCOPE)
def test_a_namesake_hides_a_type_only_where_it_can_be_named(code):
    assert is_linked(in_a_method(code)) == (code in OUT_OF_SCOPE)


def with_bases(text):
    bases = """namespace Z;
        public class Exception { public Oven Heat; }
        public class Timer { public void Shine() {} }
        public interface IDisposable {}
        public class Top<X> { protected Oven Heat; public class In : Exception {} }
        public class Shy { [System.Obsolete("not public now")] /* public */ Oven Heat; }
        public class Blocked : Exception { private new int Heat; }
        public class Own { internal Oven Heat; public class Audit {} }
        public interface IFace { static Oven Heat; void Shine() {} }
        public interface IShy { private static Oven Heat; }
        public class Faced : IFace, System.IDisposable { public void Dispose() {} }"""
    return files_with(text.replace("BODY", "{ int F() => Heat.N; }"), {"z/Z.cs": bases})


NOT_INHERITED = [
    "using System; class T : Exception BODY",
    "using Z; class T : System.Exception BODY",
    "using Z; using Exception = System.Exception; class T : Exception BODY",
    "using Z; class T { class Exception {} class U : Exception BODY }",
    "using Z; namespace Desk { class Exception {} class T : Exception BODY }",
    "class T : Z.Shy BODY",
    "class T : Z.IFace BODY",
    "struct T : Z.IFace BODY",
    "class T : Z.Faced BODY",
    "interface T : Z.IShy BODY",
    "class T : Z.Own { [Audit] void F() {} }",
    "class T { void F(System.Timers.Timer timer) => timer.Shine(); }",
    "class T { void F(System.IO.Stream stream) => stream.Shine(); }",
    "class T { void F(Z.Faced faced) => faced.Shine(); }",
]
INHERITED = [
    "using Z; class T : Exception BODY",
    "class T : global::Z.Exception BODY",
    "using E = Z.Exception; class T : E BODY",
    "using Y = Z; class T() : Y::Exception() BODY",
    "namespace Z.Desk { class T : Top<int> BODY }",
    "class T : Z.Top<int>.In BODY",
    "class T : Z.Blocked BODY",
    "class T : Z.Own BODY",
    "interface T : Z.IFace BODY",
    "partial class T : Z.Exception {} partial class T BODY",
    "class T { void F(Z.Timer timer) => timer.Shine(); }",
]


@pytest.mark.parametrize("text", NOT_INHERITED + INHERITED)
def test_a_member_hides_a_name_only_where_it_is_inherited(text):
    assert is_linked(with_bases(text)) == (text in NOT_INHERITED)


def test_a_member_of_an_extension_block_hides_nothing():
    assert is_linked(files_with("static class T { extension(string s) { int Heat => Heat.N; } }"))


@pytest.mark.parametrize(
    ("other", "text"),
    [
        ("public class B { internal Oven Heat; }", "class T : B"),
        ("public class B { private protected Oven Heat; }", "class T : B"),
        ("partial class T { Oven Heat; }", "partial class T"),
    ],
)
def test_what_another_project_keeps_to_itself_hides_nothing(other, text):
    others = {
        "z/Z.cs": other,
        "z/Z.csproj": "<Project/>",
        "A.csproj": '<Project><G><ProjectReference Include="z/Z.csproj"/></G></Project>',
    }
    assert is_linked(files_with(f"{text} {{ int F() => Heat.N; }}", others))
