from samples import Sample

SAMPLE = Sample(
    files={
        "pot.cabal": "name: pot\nlibrary\n  hs-source-dirs: src\n  build-depends: base, aeson\n",
        "src/Pot/Kiln.hs": "module Pot.Kiln where\n",
    },
    importer="src/Pot/Wheel.hs",
    frame="module Pot.Wheel where\n@BODY@",
    statement="import Pot.Kiln",
    target="src/Pot/Kiln.hs",
    comment="--",
    hiding=[
        "-- @IMPORT@",
        "--- @IMPORT@",
        "{-\n@IMPORT@\n-}",
        "{- {- -}\n@IMPORT@\n-}",
        'a = "@IMPORT@"',
        'a = "\\\n  \\@IMPORT@"',
        'a = """\n@IMPORT@\n"""',
        "a = [text|\n@IMPORT@\n|]",
        "#if 0\n@IMPORT@\n#endif",
    ],
    traps=[
        "a = '\"'",
        'a = "{-"',
        "a' = f' '\\'' \"{-\"",
        'a = b --> "\\\n  \\{-"',
        "a = [x|x<-xs]",
        "a = [glob|{-|]",
        'foreign import ccall "sin" sine :: Double -> Double',
        "a = reimport import' import_ A.important",
    ],
    broken=["{- never closed", "import", "import lower.Case"],
    missing="import Pot.Gone",
    standard="import Data.List",
    outside="import Data.Aeson",
)
