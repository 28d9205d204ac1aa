"""What project files add to the meaning of a C# name."""

import pytest

from support import links, scanned

CLOCK = "namespace Pot.Kiln; public class Clock { public const int Hours = 12; }"
DESK = "src/Desk/Desk.cs"
FOUND = [(1, "file", "src/Kiln/Clock.cs")]
USING = '<ItemGroup><Using Include="Pot.Kiln"/></ItemGroup>'


def project(items="", more=""):
    return f"<Project>{more}<ItemGroup>{items}</ItemGroup></Project>"


def reference(name):
    return f'<ProjectReference Include="..\\{name}\\{name}.csproj"/>'


def from_desk(text, files=None, items=""):
    tree = {
        DESK: text,
        "src/Desk/Desk.csproj": project(reference("Kiln") + items),
        "src/Kiln/Kiln.csproj": project(),
        "src/Kiln/Clock.cs": CLOCK,
    }
    return links(DESK, tree | (files or {}))


@pytest.mark.parametrize(
    "files",
    [
        {"Directory.Build.props": project(more=USING)},
        {"src/Directory.Build.targets": project(more=USING)},
        {
            "Directory.Build.props": '<Project><Import Project="eng\\a.props"/></Project>',
            "eng/a.props": project(more='<Import Project="$(MSBuildThisFileDirectory)*.props"/>'),
            "eng/b.props": project(more=USING),
        },
        {
            "Directory.Build.props": project(more=USING),
            "src/Directory.Build.props": """<Project>
                <Import Project="$([MSBuild]::GetPathOfFileAbove(
                'Directory.Build.props', '$(MSBuildThisFileDirectory)../'))"/></Project>""",
        },
        {
            "Directory.Build.props": project('<Using Include="$(Root).Kiln"/>'),
            "Directory.Build.targets": project(
                more="<PropertyGroup><Root>Pot</Root></PropertyGroup>"
            ),
        },
        {"Directory.Build.props": project('<Using Include="Pot.Kiln" Condition="Exists(a)"/>')},
    ],
)
def test_a_using_item_comes_from_the_files_that_a_project_imports(files):
    assert from_desk("class T : Clock {}", files) == FOUND


@pytest.mark.parametrize(
    "files",
    [
        {"Directory.Build.props": project(more=USING), "src/Directory.Build.props": project()},
        {"src/Kiln/Directory.Build.props": project(more=USING)},
        {"src/Kiln/Usings.cs": "global using Pot.Kiln;"},
        {
            "Directory.Build.props": project(more=USING),
            "Directory.Build.targets": project('<Using Remove="Pot.Kiln"/>'),
        },
        {
            "Directory.Build.props": project(
                """<Using Include="Pot.Kiln" Condition="'$(MSBuildProjectName)' != 'Desk'"/>
                <Using Include="Pot.Kiln" Condition="$(MSBuildProjectName.EndsWith('Tests'))"/>"""
            )
        },
    ],
)
def test_a_using_that_is_not_the_projects_does_not_count(files):
    assert from_desk("class T : Clock {}", files) == []


@pytest.mark.parametrize(
    ("item", "text"),
    [
        ('<Using Include="Pot.Kiln.Clock" Static="true"/>', "class T { int n = Hours; }"),
        ('<Using Include="Pot.Kiln.Clock" Alias="Dial"/>', "class T : Dial {}"),
        ('<Using Include="Pot.Kiln"><Alias>K</Alias></Using>', "class T : K.Clock {}"),
    ],
)
def test_a_using_item_may_be_static_or_an_alias(item, text):
    assert from_desk(text, items=item) == FOUND
    assert from_desk("class T {}", items=item) == []


@pytest.mark.parametrize(
    ("files", "items"),
    [
        ({"src/Barn/Barn.csproj": project(), "src/Barn/Clock.cs": CLOCK}, ""),
        ({"src/Desk/tests/Clock.cs": CLOCK}, ""),
        ({"src/Desk/Old/Clock.cs": CLOCK}, '<Compile Remove="Old/**"/>'),
        (
            {"src/Barn/Barn.csproj": project(), "src/Barn/Clock.cs": CLOCK.replace("public ", "")},
            reference("Barn"),
        ),
    ],
    ids=["not referenced", "a double", "removed", "internal"],
)
def test_a_twin_that_the_compiler_does_not_take_is_passed_over(files, items):
    assert from_desk("using Pot.Kiln; class T : Clock {}", files, items) == FOUND


@pytest.mark.parametrize(
    ("twin", "items"),
    [("src/Desk/Own/Clock.cs", ""), ("shared/Clock.cs", '<Compile Include="../../shared/*.cs"/>')],
)
def test_the_own_project_comes_before_one_that_is_referenced(twin, items):
    found = from_desk("using Pot.Kiln; class T : Clock {}", {twin: CLOCK}, items)
    assert found == [(1, "file", twin)]


def test_a_project_that_is_not_referenced_counts_only_where_it_is_spelled_out():
    files = {
        "src/Barn/Barn.csproj": project(),
        "src/Barn/Task.cs": "namespace Pot; public class Task {}",
        "src/Barn/Hay.cs": "namespace Pot.Barn; public class Hay {}",
    }
    text = "using Pot.Barn; namespace Pot.Desk; class T { Task t; Hay h; }"
    assert from_desk(text, files) == [(1, "file", "src/Barn/Hay.cs")]


@pytest.mark.parametrize("stranger", ["samples/Samples.csproj", "src/Desk.Tests/Desk.Tests.csproj"])
def test_a_package_wins_over_a_stranger_of_its_name(stranger):
    files = {stranger: project(), stranger + ".cs": "namespace Acme.Json; public class Reader {}"}
    package = '<PackageReference Include="Acme.Json" Version="1"/>'
    found = from_desk("using Acme.Json; class T : Reader {}", files, package)
    assert found == [(1, "external", "Acme.Json")]


@pytest.mark.parametrize("name", ["Pot.Gone", "Pot.Kiln.Gone"])
def test_a_missing_namespace_is_unresolved_unless_a_package_has_its_name(name):
    assert from_desk(f"using {name};") == [(1, "unresolved", name)]
    package = f'<PackageReference Include="{name}"/>'
    assert from_desk(f"using {name};", items=package) == [(1, "external", name)]


def test_a_broken_file_that_a_project_imports_is_reported():
    files = {"A.csproj": project(), "Directory.Build.props": "<Project>\n<", "A.cs": "using B;"}
    [found] = scanned(files).unreadable
    assert (found.path, found.line) == ("Directory.Build.props", 2)


@pytest.mark.parametrize(
    ("name", "items"),
    [
        ("Pot.Kiln", ""),
        ("Acme.Ovens.Gas", '<ProjectReference Include="../libs/kiln/src/Acme.Ovens.csproj"/>'),
    ],
)
def test_a_using_leads_into_a_submodule(repo, name, items):
    (repo.root / "Desk").mkdir()
    (repo.root / "Desk/Desk.csproj").write_text(project(items))
    (repo.root / "Desk/Desk.cs").write_text(f"using {name}; using Other; namespace Pot.Desk;")
    repo.git("add", ".")
    (repo.root / "libs/kiln").mkdir(parents=True)
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},libs/kiln")
    assert [found["to"] for found in repo.report("scan")["imports"]] == ["libs/kiln"]


def found_through(project_files):
    """What `Hay` leads to, where only the project's files can give the `using` for it."""
    sources = {"a/Hay.cs": "namespace Barn; class Hay {}", "b/Cow.cs": "class Cow { Hay hay; }"}
    return links("b/Cow.cs", sources | project_files)


def test_a_project_may_import_any_number_of_files():
    files = {"Farm.csproj": '<Project><Import Project="0.props" /></Project>'}
    for number in range(1500):
        files[f"{number}.props"] = f'<Project><Import Project="{number + 1}.props" /></Project>'
    files["1500.props"] = '<Project><ItemGroup><Using Include="Barn" /></ItemGroup></Project>'
    assert found_through(files) == [(1, "file", "a/Hay.cs")]


def test_the_condition_of_a_group_is_decided_before_its_properties_are_set():
    text = """<Project><PropertyGroup><Done>no</Done></PropertyGroup>
        <PropertyGroup Condition="'$(Done)' == 'no'"><Done>yes</Done><Name>Barn</Name>
        </PropertyGroup><ItemGroup><Using Include="$(Name)" /></ItemGroup></Project>"""
    assert found_through({"Farm.csproj": text}) == [(1, "file", "a/Hay.cs")]


def test_the_properties_of_the_file_above_count_under_the_usual_condition():
    above = "$([MSBuild]::GetPathOfFileAbove('Directory.Build.props', '../'))"
    root = "<PropertyGroup><Root>$(MSBuildThisFileDirectory)</Root></PropertyGroup>"
    linked = '<ItemGroup><Compile Include="$(Root)shared/Guard.cs"/></ItemGroup>'
    importing = f"""<Import Project="{above}" Condition="'' != {above}"/>"""
    files = {
        "Directory.Build.props": f"<Project>{root}</Project>",
        "shared/Shared.csproj": '<Project Sdk="Microsoft.NET.Sdk"/>',
        "shared/Guard.cs": "class Guard {}",
        "src/Directory.Build.props": f"<Project>{importing}</Project>",
        "src/App/App.csproj": f'<Project Sdk="Microsoft.NET.Sdk">{linked}</Project>',
        "src/App/Main.cs": "class Main { Guard guard; }",
    }
    assert links("src/App/Main.cs", files) == [(1, "file", "shared/Guard.cs")]
