from samples import Sample

SAMPLE = Sample(
    files={
        "pot-dev-1.rockspec": 'build = { modules = { ["kiln.fire"] = "kiln/fire.lua" } }\n',
        "kiln/fire.lua": "return {}\n",
    },
    importer="main.lua",
    statement='local fire = require("kiln.fire")',
    target="kiln/fire.lua",
    comment="--",
    hiding=[
        "-- @IMPORT@",
        "--[[\n@IMPORT@\n]]",
        "--[==[ ]]\n@IMPORT@\n]==]",
        "a = '@IMPORT@'",
        "a = 'x\\\n@IMPORT@'",
        "a = [[\n@IMPORT@\n]]",
        "a = [=[ ]]\n@IMPORT@\n]=]",
    ],
    traps=[
        "a = '--[['",
        'a = "\\""',
        "a = b[c[1]]",
        "--[ no block",
        "---[[ no block",
        "goto = 1",
        'a = "\\d\\."',
        "a = 1ULL // 2",
        "local a <const> = 1",
    ],
    broken=["--[[ never closed", "a = [[ never closed", 'a = "never closed', "function f()"],
    missing='require "kiln.gone"',
    standard='require "string"',
    outside='require "socket.http"',
)
