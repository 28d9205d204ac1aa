import pytest
from moving import moved

from archline.checker.refactor.moving.move import CannotMove

PROJECT = '<Project Sdk="Microsoft.NET.Sdk">{}</Project>'
OVEN = "namespace Pot.{};\npublic class Oven {{ public static int Max; public class Door {{}} }}"
POT = {"Pot/Pot.csproj": PROJECT.format(""), "Pot/Kiln/Oven.cs": OVEN.format("Kiln")}
CLAY = {"Pot/Kiln/Clay.cs": "namespace Pot.Kiln;\npublic class Clay {}"}


def refusal(files, source="Pot/Kiln/Oven.cs", destination="Pot/Heat/Oven.cs"):
    with pytest.raises(CannotMove) as raised:
        moved(files, source, destination)
    return str(raised.value)


def move_oven(files):
    return moved({**POT, **files}, "Pot/Kiln/Oven.cs", "Pot/Heat/Oven.cs")


@pytest.mark.parametrize(
    "user",
    [
        "using Pot.{0}; // Pot.Kiln\r\nclass A {{ Oven a; }}",
        "global using Pot.{0};",
        "using static Pot.{0}.Oven;\nclass A {{ int a = Max; }}",
        "using D = Pot.{0}.Oven.Door;\nusing L = List<Pot.{0}.Oven>;\nclass A {{ D a; }}",
        "using K = Pot.{0};\nclass A {{ K.Oven a; }}",
        'class A {{ global::Pot.{0}.Oven a; string b = $"Pot.Kiln.Oven {{Pot.{0}.Oven.Max}}"; }}',
        'class A {{ object a = Type.GetType("Pot.{0}.Oven, Pot"); string b = @"Pot.Kiln.Oven"; }}',
        '/// <see cref="Pot.{0}.Oven"/> Pot.Kiln.Oven\nclass A {{}}',
    ],
)
def test_each_way_of_naming_a_type_follows(user):
    assert move_oven({"Pot/A.cs": user.format("Kiln")}) == {
        "Pot/Heat/Oven.cs": OVEN.format("Heat"),
        "Pot/A.cs": user.format("Heat"),
    }


def test_a_name_that_starts_at_a_namespace_around_it_is_spelled_out():
    user = "namespace Pot {{ using {0}; class A {{ {0}.Oven a; Oven b; }} }}"
    assert move_oven({"Pot/A.cs": user.format("Kiln")})["Pot/A.cs"] == user.format("Pot.Heat")


@pytest.mark.parametrize(
    "user",
    [
        "using System;\n{}using Pot.Kiln;\nclass A {{ Oven a; Clay b; }}",
        "using System;\n{}#if NET\nusing Acme;\n#endif\nnamespace Pot.Kiln.Lid; class A : Oven;",
        'using System;\n{}namespace Pot.Kiln;\n/// <see cref="Oven.Max"/>\nclass A {{}}',
    ],
)
def test_a_using_is_added_in_its_sorted_place(user):
    after = move_oven({**CLAY, "Pot/A.cs": user.format("")})
    assert after["Pot/A.cs"] == user.format("using Pot.Heat;\n")


def test_the_moved_file_imports_what_the_namespaces_around_it_gave():
    oven = "// Licence\n\n{}namespace {}\n{{ class Oven {{ Clay a = 1.Fired(); Shop b; }} }}"
    files = {
        **CLAY,
        "Pot/Kiln/Lid/Oven.cs": oven.format("", "Pot.Kiln.Lid"),
        "Pot/Kiln/Lid/E.cs": "namespace Pot.Kiln.Lid; class E { static C Fired(this int a); }",
        "Pot/Shop.cs": "namespace Pot; class Shop {}",
        "Pot/Pot.csproj": PROJECT.format(""),
    }
    assert moved(files, "Pot/Kiln/Lid/Oven.cs", "Pot/Oven.cs") == {
        "Pot/Oven.cs": oven.format("using Pot.Kiln;\nusing Pot.Kiln.Lid;\n\n", "Pot")
    }


def test_a_using_that_would_be_there_twice_goes():
    files = {
        "Pot/Heat/Fire.cs": "using Pot.Kiln;\n\nnamespace Pot.Heat;\nclass Fire : Oven {}",
        "Pot/A.cs": "using Pot.Heat;\nusing Pot.Kiln;\nclass A : Oven {}",
    }
    after = move_oven(files)
    assert after["Pot/Heat/Fire.cs"] == "namespace Pot.Heat;\nclass Fire : Oven {}"
    assert after["Pot/A.cs"] == "using Pot.Heat;\nclass A : Oven {}"


def test_types_that_differ_in_their_parameters_are_told_apart():
    files = {
        "Pot/Kiln/OvenT.cs": "namespace Pot.Kiln; public class Oven<T> {}",
        "Pot/A.cs": "using Pot.Kiln; class A { Oven<int> a; Pot.Kiln.Oven<(int, int)> b; }",
    }
    assert "Pot/A.cs" not in move_oven(files)


def test_an_alias_settles_a_name_that_two_usings_would_have():
    files = {
        "Pot/Kiln/Timer.cs": "namespace Pot.Kiln; class Timer {}",
        "Pot/Kiln/Oven.cs": "using System.Threading;\nnamespace Pot.Kiln;\nclass Oven { Timer a; }",
    }
    assert move_oven(files)["Pot/Heat/Oven.cs"].startswith(
        "using System.Threading;\nusing Pot.Kiln;\nusing Timer = Pot.Kiln.Timer;\n"
    )


def test_a_namespace_that_never_matched_its_folder_stays():
    files = {**CLAY, "Pot/Kiln/Oven.cs": "namespace Microsoft.Kiln; class Oven {}"}
    assert move_oven({**files, "Pot/A.cs": "namespace Pot; class A {}"}) == {}


def test_folders_give_namespaces_without_a_project():
    files = {"src/Kiln/Oven.cs": OVEN.format("Kiln")}
    assert moved(files, "src/Kiln", "src/my-kiln") == {
        "src/my-kiln/Oven.cs": OVEN.format("my_kiln")
    }


def test_items_of_a_project_follow():
    items = '<Compile Include="{0}\\Oven.cs" /><Using Include="Pot.{0}" /><!-- Kiln\\Oven.cs -->'
    project = PROJECT.format(f"<ItemGroup>{items}</ItemGroup>")
    files = {"Pot/Pot.csproj": project.format("Kiln"), "Pot/A.cs": "class A : Oven {}"}
    assert move_oven(files) == {
        "Pot/Pot.csproj": project.format("Heat"),
        "Pot/Heat/Oven.cs": OVEN.format("Heat"),
    }


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (
            {"Pot/Heat/A.cs": "namespace Pot.Heat; class Oven {}"},
            '"Pot.Heat.Oven" already',
        ),
        ({"Pot/A.cs": "namespace Pot; class Heat {}"}, "would have the name of a type"),
        ({"Pot/A.cs": "using Acme; namespace Pot; class A : Heat {}"}, "the namespace Pot.Heat"),
        (
            {"Pot/Heat/A.cs": "using Acme; namespace Pot.Heat; class A : Oven {}"},
            "a library's",
        ),
        ({"Pot/Page.cshtml": "\n@model Oven"}, 'Page.cshtml:2: it may use "Oven"'),
        (
            {
                "Pot/Kiln/Oven.cs": "namespace Pot.Kiln; partial class Oven {}",
                "Pot/Kiln/More.cs": "namespace Pot.Kiln; partial class Oven {}",
            },
            "has another part in Pot/Kiln/More.cs",
        ),
        (
            {
                "Pot/Pot.csproj": PROJECT.format(
                    '<ItemGroup><Compile Remove="Heat/**"/></ItemGroup>'
                )
            },
            "`Compile Remove`",
        ),
    ],
)
def test_what_would_not_compile_is_refused(files, cause):
    assert cause in refusal({**POT, **files})


REFERENCE = PROJECT.format('<ItemGroup><ProjectReference Include="{}\\Pot.csproj" /></ItemGroup>')
SOLUTION = 'Project("{{A}}") = "Pot", "{}\\Pot.csproj", "{{B}}"\r\nEndProject'
SHOP = {
    **POT,
    "All.sln": SOLUTION.format("Pot"),
    "Shop/Shop.csproj": REFERENCE.format("..\\Pot"),
    "Shop/Till.cs": "using Pot.Kiln;\nnamespace Shop;\nclass Till : Oven {}",
}


def test_a_project_moves_with_its_namespaces():
    assert moved(SHOP, "Pot", "src/Pottery") == {
        "All.sln": SOLUTION.format("src\\Pottery"),
        "Shop/Shop.csproj": REFERENCE.format("..\\src\\Pottery"),
    }
    files = {**SHOP, "src/Directory.Build.props": "<Project/>"}
    assert "another Directory.Build.props" in refusal(files, "Pot", "src/Pot")


def test_a_file_takes_the_namespace_of_its_new_project():
    assert moved(SHOP, "Pot/Kiln/Oven.cs", "Shop/Heat/Oven.cs") == {
        "Shop/Heat/Oven.cs": OVEN.format("Heat").replace("Pot", "Shop"),
        "Shop/Till.cs": "using Shop.Heat;\nnamespace Shop;\nclass Till : Oven {}",
    }


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"Pot/A.cs": "class A : Pot.Kiln.Oven {}"}, "its own does not reference"),
        (
            {"Pot/A.cs": "class A {}", "Pot/Kiln/Oven.cs": "namespace Pot.Kiln; class Oven : A {}"},
            '"A", which is internal',
        ),
        ({"Pot/A.cs": "global using Acme;"}, 'no global using of "Acme"'),
        ({"Pot/Pot.csproj": PROJECT.format("<ImplicitUsings>enable</ImplicitUsings>")}, "Implicit"),
    ],
)
def test_a_file_stays_in_a_project_that_it_needs(files, cause):
    assert cause in refusal({**SHOP, **files}, destination="Shop/Oven.cs")


def test_an_attribute_is_found_by_its_short_name():
    files = {
        "Pot/Kiln/Oven.cs": "namespace Pot.Kiln; class HotAttribute {}",
        "Pot/Kiln/Clay.cs": "namespace Pot.Kiln; [Hot] class Clay {}",
        "Pot/A.cs": "[Pot.Kiln.Hot] class A {}",
    }
    after = move_oven(files)
    assert after["Pot/Kiln/Clay.cs"].startswith("using Pot.Heat;\n")
    assert after["Pot/A.cs"] == "[Pot.Heat.Hot] class A {}"


def test_a_type_that_no_file_declares_keeps_its_namespace():
    user = "class A {{ string a = Pot.Kiln.Texts.Hot + nameof(Pot.{}.Oven); }}"
    after = move_oven({**CLAY, "Pot/A.cs": user.format("Kiln")})
    assert after["Pot/A.cs"] == user.format("Heat")


def test_a_designers_resources_keep_their_namespace():
    files = {**POT, "Pot/Kiln/Oven.resx": ""}
    assert "Oven.resx" in refusal(files)
    assert "Pot/Heat/Oven.cs" in moved(files, "Pot/Kiln", "Pot/Heat")


def test_an_inherited_property_is_not_hidden_by_a_new_namespace():
    code = "namespace Pot; class A { public int Heat; } class B : A { int b = Heat.Max; }"
    code += '\n/// <see cref="Heat"/>\nclass C : A {}'
    assert "Pot/A.cs" not in move_oven({"Pot/A.cs": code})


def test_a_new_using_holds_in_every_branch():
    user = "#if A\n[assembly: B]\n#endif\nnamespace Pot.Kiln;\nclass C : Oven {}"
    assert move_oven({"Pot/C.cs": user})["Pot/C.cs"] == f"using Pot.Heat;\n\n{user}"
