from samples import Sample

SAMPLE = Sample(
    files={
        "bin/dune": "(executable (name main) (libraries pot lwt))\n",
        "lib/dune": "(library (name pot))\n",
        "lib/kiln.ml": "let heat = 1\n",
    },
    importer="bin/main.ml",
    statement="open Pot.Kiln",
    target="lib/kiln.ml",
    comment="(*",
    comment_end="*)",
    hiding=[
        "(* @IMPORT@ *)",
        "(* (* *)\n@IMPORT@\n*)",
        '(* "*)" @IMPORT@ *)',
        "(* {|*)|} @IMPORT@ *)",
        'let a = "\n@IMPORT@\n"',
        "let a = {|\n@IMPORT@\n|}",
        "let a = {x||} @IMPORT@ |x}",
        "let a = {%sql x| @IMPORT@ |x}",
        "let a = [%str @IMPORT@]",
    ],
    traps=[
        "let a = '\"'",
        "(* '\"' isn't a string *)",
        'let a = "(*"',
        "let a = ( * ) 1 2",
        "let f (a' : 'a) (b : 'b) = ('(', '\\'')",
        "let a = {|\\|}",
        "#if A\nlet f (a\n#else\nlet f (b\n#endif\n) = 1",
    ],
    broken=["(* never closed", 'let a = "never closed', "let a = {|never closed", "let a = ("],
    missing="open Pot.Gone",
    standard="open Printf",
    outside="open Lwt",
)
