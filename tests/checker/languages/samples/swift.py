from samples import Sample

PACKAGE = """import PackageDescription
let package = Package(name: "Pot", targets: [
    .target(name: "Kiln"), .target(name: "Gone"), .executableTarget(name: "Pot", path: "App"),
])
"""

SAMPLE = Sample(
    files={"Package.swift": PACKAGE, "Sources/Kiln/Kiln.swift": "public struct Kiln {}\n"},
    importer="App/main.swift",
    statement="import Kiln",
    target="Sources/Kiln/Kiln.swift",
    comment="//",
    hiding=[
        "// @IMPORT@",
        "/*\n@IMPORT@\n*/",
        "/* /* inner */\n@IMPORT@\n*/",
        'let a = "@IMPORT@"',
        'let a = """\n@IMPORT@\n"""',
        'let a = #"" @IMPORT@ \\("#',
        'let a = ##"""\n"""#\n@IMPORT@\n"""##',
        'let a = "\\(f("@IMPORT@")) @IMPORT@"',
        "let a = #/\n@IMPORT@\n/#",
        "let a = /@IMPORT@/",
        "func `does @IMPORT@`() {}",
    ],
    traps=[
        'let a = "/*"',
        'let a = #"\\"#',
        'let a = #"""#',
        'let a = #"\\#(")")"#',
        'let a = /"[(]\\//',
        "let a = [1].reduce(1, /) + (2 / 3)",
        "let a = f(/Action.tap) { 1 } // one",
        "let a = (b/2) + (c/2)",
        'func `it is "odd`() {}',
        "func f(`class`: Int, `in` b: Int) { () }",
    ],
    broken=["/* /* */ never closed", 'let a = """\nnever closed', 'let a = "b', "func f() {"],
    missing="import Gone",
    standard="import Foundation",
    outside="import Alamofire",
)
