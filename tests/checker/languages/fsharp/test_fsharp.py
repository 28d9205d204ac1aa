"""F#: what a name means among earlier files, and how projects and scripts order them."""

import pytest

from support import links, scanned


def project(*names, more=""):
    items = "".join(f'<Compile Include="{name}" />' for name in names)
    return f"<Project><ItemGroup>{items}{more}</ItemGroup></Project>"


def reference(path):
    return f'<ProjectReference Include="{path}" />'


def inside(source, files):
    """The links that do not leave the repository."""
    assert scanned(files).unreadable == []
    return [link for link in links(source, files) if link[1] != "external"]


def between(declaring, using):
    """The links of a file in the namespace `Pot`, to an earlier one in it."""
    files = {"A.fs": f"namespace Pot\n{declaring}", "B.fs": f"module Pot.B\n{using}"}
    return inside("B.fs", files | {"P.fsproj": project("A.fs", "B.fs")})


AUTO = "[<AutoOpen>]\nmodule M =\n    "
KILN = "module Pot.Kiln\nlet heat = 1"


@pytest.mark.parametrize(
    ("declaring", "using"),
    [
        ("module M =\n  let a = 1", "open M"),
        ("module M =\n  let a = 1", "open global.Pot.M"),
        ("module M =\n  let a = 1", "module Short = M"),
        ("module M =\n  let a, b = 1, 2", "let c = M.b.Length"),
        ("module M =\n  let rec a () = 1\n  and b () = 2", "let c = M.b ()"),
        ("module M = begin\n  module N =\n    let a = 1\nend", "let c = Pot.M.N.a"),
        ("module M =\n  let ``a. b`` = 1", "let c = M.``a. b``"),
        ("module M =\n  extern int f(int a)", "let c = M.f 1"),
        ("module M =\n  let a = 1", 'let c = $"{M.a}"'),
        ("module List =\n  let second a = 1", "let c = List.second []"),
        ("open System\n  module M =\n    let a = 1", "let c = M.a"),
        ("type S = int\n  and T = int\nmodule M =\n  let a = 1", "let f (a: T) = a"),
        ("module M =\n  let a = 1", "open System; [ M.a ] |> ignore"),
        ("type T = int", "let f (a: T list) = a"),
        ("type T = { A: int }", "type U = T"),
        ("type T = { A: int }", "type U = | One of T"),
        ("type T = { A: int }", "let f = typeof<T>"),
        ("type T = { A: int }", "type T with\n  member t.B = 1"),
        ("type T = { A: int; B: int }", "let c = { B = 1; A = 2 }"),
        ("type S = int\nand [<Struct>] T(a: int) = class end", "let c = T(1)"),
        ("type T() =\n  static member A = 1", "open type T"),
        ("type T =\n  | One\n  | Two of int", "let f = function Two _ -> 1 | _ -> 2"),
        ("[<RequireQualifiedAccess>]\ntype T = One | Two", "let c = T.One"),
        ("exception Bad of int", "let f () = raise (Bad 1)"),
        ("type HotAttribute() = class end", "[<Hot>]\nlet c = 1"),
        (AUTO + "let a = 1", "let c = a"),
        (AUTO + "let a = 1", "let c = Pot.a"),
        (AUTO + "let (>=>) a b = 1", "let c = 1 >=> 2"),
        (AUTO + "let (|Even|_|) a = None", "let f = function Even -> 1"),
        (AUTO + "let (|Even|_|) a = None", "let c = List.choose (|Even|_|)"),
        (AUTO + "let ``a b`` = 1", "let ``c d`` = ``a b``"),
        (AUTO + "let a = 1", "let c = [ 1. .. a ]"),
        ("module M =\n  let a = 1", "let c = M // why\n          .a"),
        ("type T<'a> = One of 'a", "let f (a: int T) = a"),
        ("type T = One of int", "let (One a) = b"),
        (AUTO + "type Async with\n        static member Map a = a", "let c = Async.Map 1"),
    ],
)
def test_what_names_an_earlier_file(declaring, using):
    assert between(declaring, using) == [(2, "file", "A.fs")]


@pytest.mark.parametrize(
    ("declaring", "using"),
    [
        ("module M =\n  let a = 1", "let c = a"),
        ("module List =\n  let second a = 1", "let c = List.map id []"),
        ("type Option = { A: int }", "let c = Option.map id None"),
        ("type Error = { A: int }", "let c = Error 1"),
        ("type T = String | Number", "let f (a: String) = a"),
        ("type T = One | Two", "type U = One | Three"),
        ("type Name() = class end", "let c = Other(Name = 1).Name"),
        ("type Name() = class end", "type U = { Name: int }"),
        ("type T = One = 1 | Two = 2", "let c = One"),
        ("[<RequireQualifiedAccess>]\ntype T = Ok | Bad", "let c = Ok 1"),
        ("type Result<'a> = Good of 'a", "let f (a: Result<int, (int * int)>) = a"),
        ("type Task = { A: int }", "open System.Threading.Tasks\nlet f (a: Task) = a"),
        ("type T = { A: int; B: int }", "let f a = { a with A = 1 }"),
        ("type T = { A: int }", "let c = {| A = 1 |}"),
        ("type private T = int", "let f (a: T) = a"),
        ("type T = int", "type T = string\nlet f (a: T) = a"),
        ("type System.String with\n  member s.A = 1", "let f (a: String) = a"),
        (AUTO + "let private a = 1", "let c = a"),
        (AUTO + "let a = 1", "let f a = a"),
        (AUTO + "let a = 1", "let c = fun (b, a) -> a"),
        (AUTO + "let a = 1", "let f = function Some a -> a"),
        (AUTO + "let a = 1", "let f () = for a = 1 to 2 do ignore a"),
        (AUTO + "let a = 1", "type T(a) =\n  member _.B = a"),
        (AUTO + "let a = 1", "type T() =\n  member a.B = a.C"),
        (AUTO + "let a = 1", "let a = 2\nlet c = a"),
        (AUTO + "let a = 1", "let c = (f 1).a"),
        ("type T = Add", "let c =\n  b\n    .Add(1)"),
        ("type T = Add", "let c = b.Get().\n          Add(1)"),
        ("type T = Add", "let c = f<int>.Add + {| B = 1 |}.Add"),
        ("type T = Add", "let c = {| B = 1\n           Add = 2 |}"),
        ("type T = Add", "let c = {| b with Add = 2 |}"),
        ("type T = Add", "type U =\n  | Add = 1"),
        ("type T = Add", "type U =\n  abstract Add<'a> : int -> int"),
        ("type T = Add", "let f () =\n  let (|Add|) a = a\n  match 1 with Add b -> b"),
        ("type T = Add", "let f () =\n  let (|Add|_|) = g\n  match 1 with Add b -> b"),
        ("type T = Add", "let inline f (a: ^T) = a"),
        ("type T = { A: int }", "let c: Other = { A = 1 }"),
        ("type Task<'a> = One of 'a", "let f (a: Task) = a"),
        (AUTO + "let (|Uri|) a = a", 'let c = Uri("a")'),
        (AUTO + "let (Some a) = b", "let c = Some 1"),
        (AUTO + "let (<!>) a b = a", "let f () =\n  let (<!>) a b = b\n  1 <!> 2"),
        (AUTO + "let a = 1", "let c = Other(?a = None)"),
        (AUTO + "let a = 1", "extern int f(int a)"),
        (AUTO + "let xxx = 1", 'let c = "abc"'),
        (AUTO + "let a = 1", "let f = function | C (k, n = a) as v ?? -> a"),
        (AUTO + "let f () =\n        let a = 1\n        a", "let c = a"),
    ],
)
def test_what_only_looks_like_a_name_of_an_earlier_file(declaring, using):
    assert between(declaring, using) == []


def test_an_open_of_a_namespace_links_to_the_files_that_are_used():
    files = {
        "P.fsproj": project("A.fs", "B.fs", "C.fs"),
        "A.fs": "namespace Pot\ntype A = int",
        "B.fs": "namespace Pot\ntype B = int",
        "C.fs": "module C\nopen Pot\n\nlet f (b: B) = b",
    }
    assert links("C.fs", files) == [(2, "file", "B.fs")]


def test_an_open_ends_with_its_module():
    declaring = "namespace Other\ntype T = int"
    assert between(declaring, "module M =\n  open Other\nlet f (a: T) = a") == []


def test_a_namespace_does_not_open_those_around_it():
    files = {"A.fs": "namespace Pot\ntype T = int", "B.fs": "namespace Pot.In\ntype U = T"}
    assert inside("B.fs", files | {"P.fsproj": project("A.fs", "B.fs")}) == []


def test_the_last_open_decides():
    files = {name: f"namespace {name[0]}\ntype T = int" for name in ("A.fs", "B.fs")}
    files["C.fs"] = "module C\nopen B\nopen A\nlet f (a: T) = a"
    files["P.fsproj"] = project("A.fs", "B.fs", "C.fs")
    assert links("C.fs", files) == [(3, "file", "A.fs")]


def test_a_file_with_no_header_is_a_module_of_its_name():
    files = {"kiln.fs": "let heat = 1", "B.fs": "printfn Kiln.heat"}
    files["P.fsproj"] = project("kiln.fs", "B.fs")
    assert links("B.fs", files) == [(1, "file", "kiln.fs")]


def test_a_later_file_is_not_seen_and_is_judged_by_its_path():
    files = {"P.fsproj": project("B.fs", "Kiln.fs"), "Kiln.fs": KILN, "B.fs": "open Pot.Kiln"}
    [found] = scanned(files).imports
    assert (found.kind, found.expected_at) == ("unresolved", "Kiln.fs")


def test_a_later_file_may_add_to_the_namespace_of_a_package():
    files = {"Kiln.fs": "module FSharp.Compiler.Syntax", "B.fs": "open FSharp.Compiler.Syntax"}
    files["P.fsproj"] = project("B.fs", "Kiln.fs")
    assert links("B.fs", files) == [(1, "external", "FSharp.Compiler.Syntax")]


def test_the_last_open_decides_a_partial_name():
    files = {name: f"namespace {name[0]}.In\ntype T = int" for name in ("A.fs", "B.fs")}
    files["C.fs"] = "module C\nopen B\nopen A\nlet f (a: In.T) = a"
    files["P.fsproj"] = project("A.fs", "B.fs", "C.fs")
    assert links("C.fs", files) == [(3, "file", "A.fs")]


def test_a_signature_file_says_what_is_seen_and_the_link_leads_to_the_code():
    files = {
        "P.fsproj": project("A.fsi", "A.fs", "B.fs", "C.fs"),
        "A.fsi": "[<AutoOpen>]\nmodule A\nval shown: int",
        "A.fs": "[<AutoOpen>]\nmodule A\nlet shown = 1\nlet max = shown",
        "B.fs": "module B\nlet b = shown",
        "C.fs": "module C\nlet c = max",
    }
    assert [(each.source, each.target) for each in scanned(files).imports] == [("B.fs", "A.fs")]


@pytest.mark.parametrize(
    ("more", "kind"),
    [(reference("..\\Mid\\Mid.fsproj"), "file"), ("", "external")],
)
def test_only_projects_that_are_referred_to_are_seen(more, kind):
    files = {
        "Lib/Lib.fsproj": project("Kiln.fs"),
        "Lib/Kiln.fs": KILN,
        "Mid/Mid.fsproj": project(more=reference("../Lib/Lib.fsproj")),
        "App/App.fsproj": project("B.fs", more=more),
        "App/B.fs": "open Pot.Kiln",
    }
    assert [link[1] for link in links("App/B.fs", files)] == [kind]


@pytest.mark.parametrize(
    "name", ["../Shared/Kiln.fs", "..\\shared\\KILN.fs", "../Shared/*.fs", "$(Up)/Shared/Kiln.fs"]
)
def test_a_file_from_outside_the_folder(name):
    files = {
        "Directory.Build.props": "<Project><PropertyGroup><Up>..</Up></PropertyGroup></Project>",
        "App/App.fsproj": project(name, "B.fs"),
        "App/B.fs": "open Pot.Kiln",
        "Shared/Kiln.fs": KILN,
    }
    assert links("App/B.fs", files) == [(1, "file", "Shared/Kiln.fs")]


def test_a_type_of_a_csharp_project():
    files = {
        "Lib/Lib.csproj": "<Project />",
        "Lib/Kiln.cs": "namespace Pot; public class Kiln { public static int Heat; }",
        "App/App.fsproj": project("B.fs", more=reference("../Lib/Lib.csproj")),
        "App/B.fs": "open Pot\nlet a = Kiln.Heat",
    }
    assert links("App/B.fs", files) == [(1, "file", "Lib/Kiln.cs")]


def test_an_assembly_opens_a_namespace_for_its_users():
    files = {
        "Lib/Lib.fsproj": project("A.fs"),
        "Lib/A.fs": 'namespace Pot\ntype T = int\n[<assembly: AutoOpen("Pot")>]\ndo ()',
        "App/App.fsproj": project("B.fs", more=reference("../Lib/Lib.fsproj")),
        "App/B.fs": "let f (a: T) = a",
    }
    assert links("App/B.fs", files) == [(1, "file", "Lib/A.fs")]


@pytest.mark.parametrize(
    ("more", "text", "found"),
    [
        ("", "let a = Pot.Gone.heat", ("unresolved", "Pot.Gone")),
        ("", "let a = System.IO.File.Exists", ("external", "System.IO.File")),
        (
            '<PackageReference Include="Pot.Extras" />',
            "open Pot.Extras",
            ("external", "Pot.Extras"),
        ),
        (
            '<PackageReference Include="Argu" />',
            "let a: Argu.Parser = b",
            ("external", "Argu.Parser"),
        ),
        ('<Compile Include="Generated.fs" />', "open Pot.Made", ("external", "Pot.Made")),
    ],
)
def test_a_name_with_no_file(more, text, found):
    files = {"P.fsproj": project("Kiln.fs", "B.fs", more=more), "Kiln.fs": KILN, "B.fs": text}
    assert links("B.fs", files) == [(1, *found)]


def test_with_no_project_all_files_but_tests_are_seen():
    files = {"a/Kiln.fs": KILN, "tests/Kiln.fs": KILN, "B.fs": "open Pot.Kiln"}
    assert links("B.fs", files) == [(1, "file", "a/Kiln.fs")]
    assert links("B.fs", files | {"b/Kiln.fs": KILN}) == [(1, "unresolved", "Pot.Kiln")]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ('#load "lib/Kiln.fs"\nopen Pot.Kiln', [(1, "file", "lib/Kiln.fs")]),
        ('#I "lib"\n#load @"Kiln.fs"', [(2, "file", "lib/Kiln.fs")]),
        (
            '#load "b.fsx"\nKiln.heat\nPot.Kiln.heat',
            [(1, "file", "b.fsx"), (3, "file", "lib/Kiln.fs")],
        ),
        ('#r "lib/bin/Lib.dll"\nopen Pot.Kiln', [(2, "file", "lib/Kiln.fs")]),
        ('#r "nuget: Argu, 6.0"', [(1, "external", "Argu")]),
        ('#load "gone.fsx"', [(1, "unresolved", "gone.fsx")]),
        ('#load ".paket/load/main.fsx"', [(1, "external", ".paket/load/main.fsx")]),
        ("open Pot.Kiln", [(1, "external", "Pot.Kiln")]),
    ],
)
def test_a_script_sees_what_it_loads(text, found):
    files = {"lib/Lib.fsproj": project("Kiln.fs"), "lib/Kiln.fs": KILN}
    assert links("a.fsx", files | {"b.fsx": '#load "lib\\\\Kiln.fs"', "a.fsx": text}) == found


@pytest.mark.parametrize(
    "text",
    [
        "#version 330\n/* it's \"odd (* */\nvoid main() { Pot.Kiln.heat; }",
        "precision mediump float;\nuniform vec4 a; /* ( */",
        '\\ squares\n: square ( n -- n ) dup * ;\n." open Pot.Kiln" [char] (',
        's" lib.fs" included ." (',
    ],
)
def test_a_shader_or_forth_raises_no_alarm(text):
    scan = scanned({"Kiln.fs": KILN, "other.fs": text})
    assert (scan.imports, scan.unreadable) == ([], [])


def test_a_broken_project_is_reported_and_its_files_still_link():
    scan = scanned({"P.fsproj": "<Project>\n<Item", "Kiln.fs": KILN, "B.fs": "open Pot.Kiln"})
    assert [(fault.path, fault.line) for fault in scan.unreadable] == [("P.fsproj", 2)]
    assert [found.target for found in scan.imports] == ["Kiln.fs"]


def test_a_file_with_only_carriage_returns():
    files = {"Kiln.fs": KILN.replace("\n", "\r"), "B.fs": "// one\ropen Pot.Kiln"}
    assert links("B.fs", files) == [(2, "file", "Kiln.fs")]


@pytest.mark.parametrize(
    ("references", "kind"),
    [
        ("group Main\r\n  Pot.Extras\r\n".encode("utf-16"), "external"),
        (b"// Pot is our own\nFile: Pot.fs\nOther", "unresolved"),
    ],
)
def test_paket_lists_a_package_on_each_line_that_is_no_comment(references, kind):
    files = {"A.fs": KILN, "B.fs": "module Pot.B\nopen Pot.Gone", "paket.references": references}
    files["P.fsproj"] = project("A.fs", "B.fs")
    assert links("B.fs", files) == [(2, kind, "Pot.Gone")]


def test_an_auto_module_without_a_name_does_not_open_itself():
    files = {"A.fs": "[<AutoOpen>]\nmodule global\nlet a = Pot.Kiln.heat", "B.fs": KILN}
    assert links("A.fs", files) == [(3, "file", "B.fs")]
