from samples import Sample

SAMPLE = Sample(
    files={
        "Pot.fsproj": "<Project><ItemGroup>\n"
        '<Compile Include="Kiln.fs;Wheel.fs" /></ItemGroup></Project>',
        "Kiln.fs": "module Pot.Kiln\nlet heat = 1\n",
    },
    importer="Wheel.fs",
    frame="module Pot.Wheel\n@BODY@",
    statement="open Pot.Kiln",
    target="Kiln.fs",
    comment="//",
    hiding=[
        "// @IMPORT@",
        "(*\n@IMPORT@\n*)",
        "(* (* *)\n@IMPORT@\n*)",
        '(* "*)"\n@IMPORT@\n*)',
        'let a = "\n@IMPORT@\n"',
        'let a = @"\\""\n@IMPORT@\n"',
        'let a = """ "\n@IMPORT@\n"""',
        'let a = $"{{\n@IMPORT@\n}}"',
        'let a = $$"""{\n@IMPORT@\n}"""',
        "let ``@IMPORT@`` = 1",
        "#if false\n@IMPORT@\n#endif",
    ],
    traps=[
        "let a = (*) 1 2",
        "let a = '\"'",
        'let a = @"\\"',
        'let a = "(*"',
        "let ``it's \"(* odd`` () = 1",
        "let f (a': 'a) (b: 'b) = ('(', '\\'')",
        'let a = $"""{"}"}"""',
        "let a =\n#if A\n    (1 +\n#else\n    (2 +\n#endif\n     3)",
    ],
    broken=["(* never closed", 'let a = "never closed', "let a = ("],
    missing="open Pot.Gone",
    standard="open System.IO",
    outside="open Newtonsoft.Json",
)
