from samples import Sample

SAMPLE = Sample(
    files={"go.mod": "module pot.example/m\n", "kiln/kiln.go": "package kiln\n"},
    importer="main.go",
    frame="package main\n@BODY@",
    statement='import "pot.example/m/kiln"',
    target="kiln/kiln.go",
    comment="//",
    hiding=["// @IMPORT@", "/*\n@IMPORT@\n*/", "var a = `\n@IMPORT@\n`"],
    traps=["var a = '\"'", 'var a = "/*"', "var a = `\\`"],
    broken=["/* never closed", "var a = `never closed", "func f() {"],
    missing='import "pot.example/m/gone"',
    standard='import "net/http"',
    outside='import "other.example/lib"',
    imports_come_first=True,
)
