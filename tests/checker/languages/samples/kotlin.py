from samples import Sample

SAMPLE = Sample(
    files={
        "build.gradle.kts": 'group = "pot"\n',
        "src/main/kotlin/pot/kiln/Kilns.kt": "package pot.kiln\n\nclass Kiln\n",
    },
    importer="src/main/kotlin/pot/desk/Desk.kt",
    frame="package pot.desk\n@BODY@",
    statement="import pot.kiln.Kiln",
    target="src/main/kotlin/pot/kiln/Kilns.kt",
    comment="//",
    hiding=[
        "// @IMPORT@",
        "/*\n@IMPORT@\n*/",
        "/* /* nested */\n@IMPORT@\n*/",
        "/** [pot.kiln.Kiln]\n@IMPORT@\n*/",
        'val a = "@IMPORT@"',
        'val b = """\n@IMPORT@\n"""',
        'val c = "${"@IMPORT@"}"',
        'val d = $$"""${pot.kiln.Kiln}\n@IMPORT@\n"""',
        'val e = "\\${pot.kiln.Kiln} @IMPORT@"',
    ],
    traps=[
        "val f = '\"'",
        'val g = "/*"',
        'val h = """\\"""',
        'val i = """a""""',
        "fun `it isn't \"so`() {}",
        "class One { fun line() = 1 }",
        "context(a: Int) fun j(b: Any) = when (b) { is Int if b > a -> 1; else -> 2 }",
    ],
    broken=["/* /* never closed */", 'val a = """never closed', "fun f() {", "import pot.kiln."],
    missing="import pot.kiln.Gone",
    standard="import kotlin.math.max",
    outside="import kotlinx.coroutines.launch",
    imports_come_first=True,
)
