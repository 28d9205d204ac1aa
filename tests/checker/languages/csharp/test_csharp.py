import pytest

from archline.checker.languages.csharp import SUPPORT
from support import links, scanned

RATES = {
    "a/Stamp.cs": "namespace Post.Rates; public class Stamp { public class Edge {} }",
    "b/Parcel.cs": "namespace Post { namespace Rates { public class ParcelAttribute {} } }",
    "c/Sums.cs": "namespace Post.Rates; static class Sums { static void Add<T>(this T n) {} }",
    "d/StampOfT.cs": "namespace Post.Rates; public class Stamp<T> {}",
}


def from_till(text, files=RATES):
    return links("till/Till.cs", {**files, "till/Till.cs": text})


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("using Post.Rates; class T { Stamp Stamp { get; } }", "a/Stamp.cs"),
        ("using Post.Rates; class T { bool F(object o) => o is Stamp; }", "a/Stamp.cs"),
        ("using Post.Rates; class T { object F(object o) => o as Stamp; }", "a/Stamp.cs"),
        ("using Post.Rates; class T : Stamp<int> {}", "d/StampOfT.cs"),
        ("using Post.Rates; [Parcel] class T {}", "b/Parcel.cs"),
        ("[Post.Rates.Parcel] class T {}", "b/Parcel.cs"),
        ("using Post.Rates; class T { void F() { G().Add(); } }", "c/Sums.cs"),
        ("using Post.Rates; class T { void F(T t) { t?.Add(); } }", "c/Sums.cs"),
        ("using static Post.Rates.Stamp.Edge;", "a/Stamp.cs"),
        ("using S = global::Post.Rates.Stamp;", "a/Stamp.cs"),
        ("using R = Post.Rates; class T { R.Stamp s; }", "a/Stamp.cs"),
        ("using R = Post.Rates; class T { R::Stamp s; }", "a/Stamp.cs"),
        ("using N = int[]; using Post.Rates; class T { Stamp s; }", "a/Stamp.cs"),
        ("namespace Post.Till { using Rates; class T { Stamp s; } }", "a/Stamp.cs"),
        ("namespace Post.Till; class T { Rates.Stamp s; }", "a/Stamp.cs"),
        ("namespace Post.Rates.Till; class T { Stamp s; }", "a/Stamp.cs"),
        ("class T { object o = global::Post.Rates.Stamp.Of(); }", "a/Stamp.cs"),
    ],
)
def test_each_form_leads_to_the_one_file_that_is_meant(text, target):
    assert from_till(text) == [(1, "file", target)]


@pytest.mark.parametrize(
    "text",
    [
        'class T { string s = @"Stamp" + $"Stamp {1}"; /* Stamp */ }',
        "class T<Stamp> { Stamp s; }",
        "class T { string Stamp { get; } int F() => Stamp.Length; }",
        "class T { object o = new U { Stamp = 1 }; }",
        "namespace Mine { class Stamp {} class T { Stamp s; } }",
    ],
)
def test_a_namespace_is_not_used_by_a_namesake(text):
    assert from_till(f"using Post.Rates; {text}") == []


def test_a_using_ends_with_its_namespace():
    assert from_till("namespace A { using Post.Rates; } namespace B { class T : Stamp {} }") == []


@pytest.mark.parametrize(
    "files",
    [
        {"till/Usings.cs": "global using Post.Rates;", "till/Till.csproj": "<Project/>"},
        {"till/Till.csproj": '<Project><G><Using Include="Post.Rates"/></G></Project>'},
    ],
)
def test_a_global_using_holds_in_its_own_project_alone(files):
    user = "\nclass T { Stamp s; }"
    assert from_till(user, RATES | files) == [(2, "file", "a/Stamp.cs")]
    assert links("other/T.cs", RATES | files | {"other/T.cs": user}) == []


def test_a_broken_project_file_is_reported():
    scan = scanned({"A.csproj": "<Project>\n<", "A.cs": "class A : B {}"})
    assert [(found.path, found.line) for found in scan.unreadable] == [("A.csproj", 2)]


def test_a_partial_type_is_all_its_parts_and_a_twin_is_the_nearer():
    part, twin = "namespace N; partial class P {}", "namespace N; class Twin {}"
    files = {"a/1.cs": part, "b/2.cs": part, "a/Twin.cs": twin, "till/x/Twin.cs": twin}
    found = from_till("using N; class T { P p; Twin t; }", files)
    assert [target for _, _, target in found] == ["a/1.cs", "b/2.cs", "till/x/Twin.cs"]


def test_adding_to_a_platform_namespace_does_not_make_it_the_repositorys():
    files = RATES | {"Shim.cs": "namespace System; class Shim {}"}
    assert from_till("using System.IO;\nusing Post.Rates.Gone;", files) == [
        (1, "external", "System.IO"),
        (2, "unresolved", "Post.Rates.Gone"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_encodings_and_line_ends_change_nothing(encoding):
    text = "using Größe;\nnamespace A;\nclass B : C {}\n"
    odd = text.replace("\n", "\r\n").encode(encoding)
    assert SUPPORT.read(odd, ".cs") == SUPPORT.read(text.encode(), ".cs")


def test_a_syntax_error_is_reported_and_the_usings_are_kept():
    parsed = SUPPORT.read(b"using A.B;\nclass A { int = ; }\n", ".cs")
    assert (parsed.imports[0].name, parsed.fault.line) == ("A.B", 2)


def in_a_method(code):
    return f"using Post.Rates; class T {{ void F(object o) {{ {code} }} }}"


@pytest.mark.parametrize(
    "code",
    [
        "_ = nameof(Stamp);",
        'Type.GetType("Post.Rates.Stamp+Edge, Post");',
        "_ = (Stamp)(o);",
        "_ = o is not Stamp(1, 2);",
        "_ = o switch { (Stamp, 1) => 1, _ => 2 };",
        "_ = o is Exception { InnerException: Stamp };",
        "_ = \\u0053tamp.Pence;",
        "{ var Stamp = 1; } { _ = Stamp.Pence; }",
        "var Stamp = 1; Stamp s;",
        "foreach (var Stamp in Stamp.All) {}",
        "F(Stamp => 1); _ = Stamp.Pence;",
        "bool async = true; if (async) _ = Stamp.Pence;",
        "} void G<Stamp>() {} void H(Stamp s) {",
        "} class A { class Stamp {} } void H(Stamp s) {",
        "} enum A { Stamp } void H() { _ = Stamp.Pence;",
        "} bool G(object o) => o is Stamp; const int Stamp = 1; void H() {",
    ],
)
def test_a_type_is_found_wherever_no_namesake_is_in_scope(code):
    assert from_till(in_a_method(code)) == [(1, "file", "a/Stamp.cs")]


@pytest.mark.parametrize(
    "code",
    [
        'Type.GetType("Post.Rates.Stamp" + o);',
        "F(Stamp => Stamp.Length);",
        "foreach (var Stamp in o) _ = Stamp.Length;",
        "try {} catch (Exception Stamp) { _ = Stamp.Message; }",
        "G(out var Stamp); _ = Stamp.Length;",
        "var (Stamp, b) = o; _ = Stamp.Length;",
        "_ = from Stamp in o select Stamp.Length;",
        "_ = o is string Stamp ? Stamp.Length : 0;",
        "_ = o is T { Stamp.Length: 1 };",
        "_ = nameof(Stamp); } string Stamp; void G() {",
        "} Stamp G<Stamp>() {",
    ],
)
def test_a_variable_or_type_parameter_in_scope_is_no_use(code):
    assert from_till(in_a_method(code)) == []


@pytest.mark.parametrize(
    ("other", "user", "is_hidden"),
    [
        ("class B { protected string Stamp; }", "class T : B { int n = Stamp.Length; }", True),
        ("class B { public class Stamp {} }", "class T : B { class U { Stamp s; } }", True),
        ("partial class T { string Stamp; }", "partial class T { int n = Stamp.Length; }", True),
        ("class B { string Stamp; }", "class T : B { int n = Stamp.Pence; }", False),
        ("class B { public string Stamp; }", "class T : B { Stamp s; }", False),
        ("", "class T : Stamp { class Stamp {} }", False),
    ],
)
def test_a_member_from_another_file_hides_a_type(other, user, is_hidden):
    found = from_till(f"using Post.Rates; {user}", RATES | {"till/B.cs": other})
    assert found == ([] if is_hidden else [(1, "file", "a/Stamp.cs")])


def test_an_attribute_is_not_an_ordinary_class_of_its_name():
    files = RATES | {"e/Seal.cs": "namespace Post.Rates; public class Seal : System.Attribute {}"}
    assert from_till("using Post.Rates; [Stamp, Seal] class T {}", files) == [
        (1, "file", "e/Seal.cs")
    ]


EXTENSIONS = {
    "a/Text.cs": """namespace Post; public static class Text {
        public static string Shine(this string s, int times = 1) => s;
        public static void Join(this string s, params int[] all) {}
        public static void Add(this Stack<int> all, int n) {}
        extension(string) { public static string operator /(string a, int b) => a; }
        public static void Deconstruct(this Uri u, out int a, out int b) {} }""",
    "b/Numbers.cs": """namespace Post; public static class Numbers { extension(int n) {
        public int Shine() => n; public int Kilos => n; public int Litres => n;
        public static int Zero => 0;
        public IEnumerator<int> GetEnumerator() => null; } }""",
    "c/Boxes.cs": """namespace Post; public interface IBox {} public static class Boxes {
        public static T Select<T>(this T box, int n) where T : IBox => box; }""",
}


def with_extensions(code):
    own = "class Own { public void Shine() {} public int Litres; } class Crate : IBox {}"
    method = f"void F(string s, int n, Uri u, Own own, Crate crate) {{ {code} }}"
    files = EXTENSIONS | {"till/Own.cs": f"namespace Post; {own}"}
    found = from_till(f"namespace Post.Till; class T {{ {method} }}", files)
    return [target for _, _, target in found]


@pytest.mark.parametrize(
    ("code", "targets"),
    [
        ("s.Shine();", ["a/Text.cs"]),
        ("s?.Shine(2);", ["a/Text.cs"]),
        ("s.Join(1, 2, 3);", ["a/Text.cs"]),
        ("G(s.Shine);", ["a/Text.cs"]),
        ("var (a, b) = u;", ["a/Text.cs"]),
        ("_ = new Stack<int> { 1, 2 };", ["a/Text.cs"]),
        ("_ = s / 2;", ["a/Text.cs"]),
        ("_ = n is { Kilos: 1 };", ["b/Numbers.cs"]),
        ("_ = s + s; _ = n / 2; _ = new List<int> { 1 };", []),
        ("n.Shine();", ["b/Numbers.cs"]),
        ("_ = n.Kilos.ToString();", ["b/Numbers.cs"]),
        ("_ = int.Zero;", ["b/Numbers.cs"]),
        ("foreach (var i in n) {}", ["b/Numbers.cs"]),
        ("crate.Select(1);", ["c/Boxes.cs"]),
        ("s.Shine(1, 2);", []),
        ("own.Shine(); _ = own.Litres;", []),
        ("s.Select(c => c); G().Select(c => c);", []),
        ("Path.Join(s, s); _ = TimeSpan.Zero;", []),
        ("foreach (var c in s) {}", []),
    ],
)
def test_an_extension_is_found_by_its_receiver_and_arguments(code, targets):
    assert with_extensions(code) == targets


def test_an_extension_outside_the_namespaces_around_needs_a_using():
    text = "namespace Desk; class T { object F(string s) => s.Shine(); }"
    assert from_till(text, EXTENSIONS) == []
    files = EXTENSIONS | {"Usings.cs": "global using static Post.Text;"}
    assert from_till(text, files) == [(1, "file", "a/Text.cs")]


@pytest.mark.parametrize("code", ["_ = Pence;", "Of(1);", "Edge e;", "_ = Pence.ToString();"])
def test_a_global_using_static_is_cited_where_its_member_is_used(code):
    members = "public const int Pence = 1; public static void Of(int n) {} public class Edge {}"
    files = {
        "a/Stamp.cs": f"namespace Post; public class Stamp {{ {members} }}",
        "Usings.cs": "global using static Post.Stamp;",
    }
    assert from_till(f"class T {{ void F() {{\n{code} }} }}", files) == [(2, "file", "a/Stamp.cs")]
    own = f"class T {{ void F() {{ {code} }} {members} }}"
    assert from_till(own, files) == []


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("[Acme.Beans.Bean] class T {}", "Acme.Beans.Bean"),
        ("class T : Acme.Bean<int> {}", "Acme.Bean"),
        ("class T { object o = Acme.Log.Open<int>(); }", "Acme.Log"),
        ("class T : B { object o = System.IO.File.Open(); }", "System.IO.File"),
        ("extern alias Old; class T { Old::Acme.Bean b; }", "Acme.Bean"),
    ],
)
def test_a_qualified_name_of_a_library_is_external(text, name):
    assert from_till(text) == [(1, "external", name)]


def test_a_chain_of_members_is_no_library():
    members = "int n = DateTime.Now.Year + Request.Headers.Count; void IDisposable.Dispose() {}"
    assert from_till(f"class T : Controller {{ {members} }}") == []


@pytest.mark.parametrize("text", ["using Post.Rates.Gone;", "class T { Post.Rates.Gone g; }"])
def test_a_missing_name_says_where_its_file_would_be(text):
    [found] = scanned({"src/Rates/Stamp.cs": RATES["a/Stamp.cs"], "T.cs": text}).imports
    assert (found.kind, found.expected_at) == ("unresolved", "src/Rates/Gone")


@pytest.mark.parametrize("line_end", ["\r", "\x85", "\u2028"])
def test_every_line_end_ends_a_comment(line_end):
    text = f"// hi{line_end}using Post.Rates;{line_end}class T : Stamp {{}}"
    assert from_till(text) == [(2, "file", "a/Stamp.cs")]


def test_each_branch_counts_where_an_if_splits_a_declaration():
    text = """class T
        #if OLD && !(A || B) // why
            : Post.Rates.Stamp {
        #elif NEW == true
            : Post.Rates.Stamp<int> {
        #else
            { string s = @"
            #endif";
        #endif
        #if false
            this is no code at all, Post.Rates.ParcelAttribute
        #endif
        }"""
    scan = scanned(RATES | {"T.cs": text})
    found = [(found.line, found.target) for found in scan.imports]
    assert (found, scan.unreadable) == ([(3, "a/Stamp.cs"), (5, "d/StampOfT.cs")], [])


def test_the_usings_and_types_of_an_else_count():
    text = "#if A\nclass T {}\n#else\nusing Post.Rates;\nclass T : Stamp {}\n#endif"
    assert from_till(text) == [(4, "file", "a/Stamp.cs")]


def test_code_under_if_false_is_no_use():
    assert from_till("#if false\nclass T : Post.Rates.Stamp {}\n#endif\n") == []


@pytest.mark.parametrize(
    "text", ["class T {\n#if A\nint = ;\n#endif\n}", "#if A\nclass T {}", "#if (\n#endif\n"]
)
def test_damage_in_a_branch_or_a_directive_is_reported(text):
    assert SUPPORT.read(text.encode(), ".cs").fault is not None


def test_the_last_of_many_branches_that_do_not_fit_together_is_read():
    branches = "".join(f"#elif V{number}\nclass A {{\n" for number in range(11))
    text = f"#if V\nclass A {{\n{branches}#elif LAST\nclass A : Barn.Hay {{\n#endif\n}}"
    text = text.replace("#endif", "#else\nclass A {\n#endif")
    files = {"a/Hay.cs": "namespace Barn; class Hay {}", "b/A.cs": text}
    assert scanned(files).unreadable == []
    assert links("b/A.cs", files) == [(26, "file", "a/Hay.cs")]


def test_a_name_that_is_only_an_invisible_escape_is_no_link():
    assert links("A.cs", {"A.cs": r"class A { int a = \u200b.B.C; }"}) == []
