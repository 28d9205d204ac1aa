from samples import Sample

SAMPLE = Sample(
    files={"kiln.ts": "", "package.json": '{"name": "pot"}\n'},
    importer="main.ts",
    statement='import "./kiln";',
    target="kiln.ts",
    comment="//",
    hiding=["// @IMPORT@", "/*\n@IMPORT@\n*/", "a = '@IMPORT@';", "a = `\n@IMPORT@\n`;"],
    traps=['a = /"/;', 'a = "/*";', "a = `${`'`}`;"],
    broken=["/* never closed", "a = `never closed"],
    missing='import "./gone";',
    standard='import "node:fs";',
    outside='import "react";',
)
