from samples import Sample

SAMPLE = Sample(
    files={"pot/kiln/Kiln.java": "package pot.kiln;\npublic class Kiln {}\n"},
    importer="pot/Main.java",
    frame="package pot;\n@BODY@",
    statement="import pot.kiln.Kiln;",
    target="pot/kiln/Kiln.java",
    comment="//",
    hiding=["// @IMPORT@", "/*\n@IMPORT@\n*/", 'class A { String a = """\n@IMPORT@\n"""; }'],
    traps=["class B { char a = '\"'; }", 'class C { String a = "/*"; }'],
    broken=["/* never closed", "class A {"],
    missing="import pot.kiln.Gone;",
    standard="import java.util.List;",
    outside="import org.other.Library;",
    imports_come_first=True,
)
