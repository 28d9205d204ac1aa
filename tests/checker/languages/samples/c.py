from samples import Sample

SAMPLE = Sample(
    files={"kiln/oven.h": ""},
    importer="main.cpp",
    statement='#include "kiln/oven.h"',
    target="kiln/oven.h",
    comment="//",
    hiding=["// @IMPORT@", "/*\n@IMPORT@\n*/", 'auto a = R"(\n@IMPORT@\n)";'],
    traps=["char a = '\"';", 'auto a = "/*";', "int a = 1'000;"],
    broken=["/* never closed"],
    missing='#include "kiln/gone.h"',
    standard="#include <vector>",
    outside="#include <boost/any.hpp>",
    reads_through_conflicts=True,
)
