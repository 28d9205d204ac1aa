"""PowerShell: folding paths, finding modules, and links by the names of functions."""

import pytest

from support import links, scanned

LIBRARY = {"Lib/A.ps1": "function Get-A {}", "Lib/B.ps1": "class B {}", "Lib/A.Tests.ps1": ""}
LOADER = {"Load.ps1": "Get-ChildItem $PSScriptRoot/Lib, $PSScriptRoot/Bin | % { . $_ }"}


def found(text, files=LIBRARY, script="Bin/Run.ps1"):
    return [(kind, target) for _, kind, target in links(script, files | {script: text})]


@pytest.mark.parametrize(
    "text",
    [
        r". $psscriptroot\..\lib\a.PS1",
        r'."${PSScriptRoot}\..\Lib\A.ps1"',
        r'& "$($PSScriptRoot)/../Lib/A" -Now',
        r". ($PSScriptRoot + '\..\Lib\A.ps1')",
        ". (Join-Path $PSScriptRoot .. Lib A.ps1 -Resolve)",
        ". (Join-Path -ChildPath Lib/A.ps1 -Path (Split-Path $PSScriptRoot -Parent))",
        ". ($PSCommandPath | Split-Path | Split-Path | Join-Path -ChildPath Lib/A.ps1)",
        ". ([System.IO.Path]::Combine($PSScriptRoot, '..', 'Lib', 'A.ps1'))",
        '$script:top = (Get-Item $PSScriptRoot).Parent.FullName\n. "$Top/Lib/A.ps1"',
        "[string] $a = Split-Path $MyInvocation.MyCommand.Definition; . $a/../Lib/A.ps1",
        'param([Parameter()]\n[string] $Lib = "$PSScriptRoot/../Lib", $B) . $Lib/A.ps1',
        'function F { . $lib/A.ps1 }\n$lib = "$PSScriptRoot/../Lib"',
        r"Push-Location $PSScriptRoot\..\Lib; .\A.ps1; Pop-Location",
        r"$a = Lib\A.ps1",
        "pwsh -NoProfile -ExecutionPolicy Bypass -File $PSScriptRoot/../Lib/A.ps1",
        "Start-Job -FilePath ./Lib/A.ps1",
        "ipmo -Force ./Lib/A.ps1",
        "ipmo -Verbose:$false -Name:'./Lib/A.ps1'",
        "ipmo -Verbose: $false -Name: ./Lib/A.ps1",
        ". (Join-Path -Path:(Split-Path $PSScriptRoot) -ChildPath:Lib/A.ps1)",
        r"Microsoft.PowerShell.Core\Import-Module ./Lib/A.ps1",
        r". (Microsoft.PowerShell.Management\Join-Path $PSScriptRoot ../Lib/A.ps1)",
        "'./Lib/A.ps1' | Import-Module",
        "if ($a) { 1 } . ./Lib/A.ps1",
    ],
)
def test_a_path_is_folded(text):
    assert found(text) == [("file", "Lib/A.ps1")]


@pytest.mark.parametrize(
    "text",
    [
        "Get-ChildItem ./Lib -Filter *.ps1 |\n ForEach-Object { . $_.FullName }",
        "gci -Recurse . -Include *.ps1 -Exclude *.Tests.ps1 | % { . $PSItem }",
        "dir ./Lib | ? { $_.Name -notlike '*.Tests.ps1' } | sort | foreach { . $_ }",
        "(Get-ChildItem ./Lib/*.ps1).ForEach({ . $_.FullName })",
        "foreach($name in 'A', 'B')\n{ . ./Lib/$name.ps1 }",
        "@(\n'A'\n'B'\n) | ForEach-Object { . \"./Lib/$_.ps1\" }",
        "$file = if ($a) { 'A' }\nelse { 'B' }\n. \"./Lib/$file.ps1\"",
    ],
)
def test_a_path_may_have_several_values(text):
    assert sorted(found(text)) == [("file", "Lib/A.ps1"), ("file", "Lib/B.ps1")]


@pytest.mark.parametrize(
    "text",
    [
        "Get-Content ./Lib/A.ps1; './Lib/A.ps1'",
        "Copy-Item . ./Lib/A.ps1",
        "$a = 'A'; & './$a/A.ps1'",
        "dir ./Lib | ? { $_.Name -eq $wanted } | % { . $_ }",
        "dir ./Lib | ? { $_.PSIsContainer } | % { Import-Module $_ }",
        "$a = './Lib/A.ps1'; function F($a) { . $a }",
        "& $PSScriptRoot/tool.exe; . $PROFILE; . $PSScriptRoot/../out/Made.ps1",
        "if (Test-Path $PSScriptRoot/Mine.ps1) { . $PSScriptRoot/Mine.ps1 }",
    ],
)
def test_there_is_no_link_and_no_alarm(text):
    assert found(text) == []


@pytest.mark.parametrize(
    "text",
    [
        ". $PSCommandPath.Replace('.Tests.ps1', '.ps1')",
        "$a = (Split-Path -Leaf $PSCommandPath) -replace '\\.Tests\\.', '.'\n. $PSScriptRoot/$a",
    ],
)
def test_a_test_finds_its_script_by_its_own_name(text):
    assert found(text, script="Lib/A.Tests.ps1") == [("file", "Lib/A.ps1")]


@pytest.mark.parametrize(
    "text",
    [
        "Import-Module shop",
        "using module Shop",
        "using module ../Shop",
        "Import-Module $PSScriptRoot/../Shop/Shop",
        "#Requires -Version 7 -Modules @{ ModuleName = 'Shop'; ModuleVersion = '1' }",
    ],
)
def test_a_module_is_its_manifest(text):
    files = {"Shop/Shop.psd1": "@{ RootModule = 'Shop' }", "Shop/Shop.psm1": ""}
    assert found(text, files | {"tests/Shop.psm1": ""}) == [("file", "Shop/Shop.psd1")]


def test_other_modules_are_external_and_two_of_one_name_are_unresolved():
    files = {"a/Shop.psm1": "", "b/Shop.psm1": ""}
    expected = [("external", "Az"), ("external", "Pester"), ("unresolved", "Shop")]
    assert found("Import-Module Az, Pester\nImport-Module Shop", files) == expected


def test_a_manifest_names_its_parts():
    text = (
        "@{\nRootModule = 'M.psm1'\nNestedModules = @(\n'Lib\\N.psm1', 'M.dll')\nTags = 'O.ps1' }"
    )
    files = {"M.psd1": text, "M.psm1": "", "Lib/N.psm1": "", "O.ps1": ""}
    assert links("M.psd1", files) == [(2, "file", "M.psm1"), (3, "file", "Lib/N.psm1")]


def test_a_missing_root_module_is_unresolved_unless_a_build_may_join_it():
    text = "@{ RootModule = 'M.psm1' }"
    assert found(text, {}, "M/M.psd1") == [("unresolved", "M.psm1")]
    assert found(text, {"M/Public/A.ps1": ""}, "M/M.psd1") == []


@pytest.mark.parametrize(
    "text",
    [
        "get-a",
        "$a, $b = Get-A 1",
        "(Get-A($b)).Length",
        "F { param($b) Get-A $b }",
        "@{ Key = Get-A }",
        '"$(1 | Get-A)"',
        "switch ($b) { 1 { return Get-A } }",
        "class C { [void] M() { Get-A } }",
    ],
)
def test_a_function_links_scripts_that_are_loaded_together(text):
    assert found(text, LIBRARY | LOADER) == [("file", "Lib/A.ps1")]


@pytest.mark.parametrize("text", ["[B]::new()", "function F([B[]] $b) {}", "class C : B {}"])
def test_a_class_links_them_too(text):
    assert found(text, LIBRARY | LOADER) == [("file", "Lib/B.ps1")]


@pytest.mark.parametrize(
    "text",
    [
        "Write-Host Get-A",
        "function Get-A {}\nGet-A",
        "switch ($b)\n{ Get-A { 1 } }",
        "@{ Get-A = 1 }",
        "enum E { B }; B",
        ":Get-A while ($b) { break Get-A }",
    ],
)
def test_a_word_that_calls_nothing_is_no_link(text):
    assert found(text, LIBRARY | LOADER) == []


def test_a_function_of_an_unrelated_script_or_of_a_test_is_no_link():
    assert found("Get-A") == []
    test = {"Run.Tests.ps1": ". ./Bin/Run.ps1\nfunction Get-C {}"}
    assert found("Get-C", test) == []


def test_a_function_that_an_import_brings_in_is_cited_there():
    files = LIBRARY | {"All.ps1": ". $PSScriptRoot/Lib/A.ps1"}
    assert found("Get-A\n. ./All.ps1", files) == [("file", "All.ps1")]


def test_the_parts_of_a_module_see_each_other_with_no_loader():
    files = {"M/M.psd1": "@{ RootModule = 'M.psm1' }", "M/Private/A.ps1": "function Get-A {}"}
    assert found("Get-A", files, "M/Public/B.ps1") == [("file", "M/Private/A.ps1")]


def test_a_script_sees_the_library_that_its_neighbours_load():
    files = LIBRARY | {"Bin/Main.ps1": ". $PSScriptRoot/../Lib/A.ps1"}
    assert found("Get-A", files) == [("file", "Lib/A.ps1")]


def test_a_function_that_two_loaded_scripts_define_is_unresolved():
    files = LIBRARY | LOADER | {"Lib/C.ps1": "function Get-A {}"}
    assert found("Get-A", files) == [("unresolved", "Get-A")]


def test_a_variable_comes_from_the_module_that_loads_a_script():
    files = LIBRARY | {"M.psm1": "$script:Top = $PSScriptRoot\n. $Top/Bin/Run.ps1"}
    assert found(". $script:top/Lib/B.ps1", files) == [("file", "Lib/B.ps1")]


def test_a_broken_manifest_is_reported():
    [fault] = scanned({"M.psd1": "@{\nRootModule = 'M.psm1\n}"}).unreadable
    assert fault == ("M.psd1", 2, "a string is never closed")


def test_a_lone_cr_ends_a_line():
    files = LIBRARY | {"Run.ps1": "# a\r. ./Lib/A.ps1"}
    assert links("Run.ps1", files) == [(2, "file", "Lib/A.ps1")]


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("(", ")"),
        ('$a = b | % -c:"$(', ')"'),
        ("$a = if (1) {", "}"),
        ("@{ a = $b = & ./c (", ")}"),
    ],
)
def test_nesting_is_read_up_to_its_limit_and_reported_past_it(opening, closing):
    def scan(brackets):
        depth = brackets // (closing.count(")") + closing.count("}"))
        return scanned(LIBRARY | {"Run.ps1": opening * depth + ". ./Lib/A.ps1" + closing * depth})

    assert [each.target for each in scan(50).imports] == ["Lib/A.ps1"]
    [fault] = scan(52).unreadable
    assert "nested" in fault.cause


def test_the_item_of_a_loop_outlasts_a_foreach_method_inside_it():
    loop = 'Get-Item "$PSScriptRoot/../Lib/A.ps1" | % { $names.ForEach({ $_ }); . $_ }'
    assert found(loop) == [("file", "Lib/A.ps1")]
