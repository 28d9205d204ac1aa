from samples import Sample

SAMPLE = Sample(
    files={
        "src/pot/kiln.nim": "const heat* = 1\n",
        "pot.nimble": 'srcDir = "src"\n',
        "config.nims": 'switch("path", thisDir() / "src")\n',
        "nim.cfg": '--path:"src"\n',
    },
    importer="src/pot.nim",
    statement="import pot/kiln",
    target="src/pot/kiln.nim",
    comment="#",
    hiding=[
        "# @IMPORT@",
        "## @IMPORT@",
        "#[ #[ ]#\n@IMPORT@\n]#",
        "##[\n@IMPORT@\n]##",
        'let a = "; @IMPORT@"',
        'let a = r"""\n@IMPORT@\n""""',
        'let a = re"""; @IMPORT@"""',
        'let a = r"b""; @IMPORT@"',
        "runnableExamples:\n  @IMPORT@\n\n  @IMPORT@",
    ],
    traps=[
        "let a = '\"'",
        "let a = '\\''",
        "let a = [1'u8, 2'u8, '#']",
        'let a = r"C:\\"',
        "proc `'big`(a: string) = discard",
        'proc `[`() {.importc: "a".} = discard',
    ],
    broken=["#[ never closed", 'let a = """b', 'let a = "b', "import a/[b,"],
    missing="import pot/gone",
    standard="import strutils",
    outside="import chronos",
)
