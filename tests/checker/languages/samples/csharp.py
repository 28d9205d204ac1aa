from samples import Sample

SAMPLE = Sample(
    files={"Kiln/Oven.cs": "namespace Pot.Kiln;\npublic class Oven {}\n"},
    importer="Main.cs",
    statement="using static Pot.Kiln.Oven;",
    target="Kiln/Oven.cs",
    comment="//",
    hiding=["// @IMPORT@", "/*\n@IMPORT@\n*/", 'class A { string a = @"\n@IMPORT@\n"; }'],
    traps=["class B { char a = '\"'; }", 'class C { string a = @"\\"; }'],
    broken=["/* never closed", "class A {"],
    missing="using static Pot.Kiln.Gone;",
    standard="using System.Text;",
    outside="using Other.Library;",
    imports_come_first=True,
)
