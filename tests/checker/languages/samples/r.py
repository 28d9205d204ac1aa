from samples import Sample

SAMPLE = Sample(
    files={
        "DESCRIPTION": "Package: pot\n",
        "NAMESPACE": "export(fire)\n",
        "R/fire.R": "fire <- function() 1\n",
    },
    importer="main.R",
    statement='source("R/fire.R")',
    target="R/fire.R",
    comment="#",
    hiding=[
        "# @IMPORT@",
        "#' @IMPORT@",
        "a <- '\n@IMPORT@\n'",
        'a <- r"(\n@IMPORT@\n)"',
        "a <- R'--[ ]' \n@IMPORT@\n]--'",
        "`@IMPORT@` <- 1",
    ],
    traps=[
        "a <- '#'",
        'a <- "\\""',
        'a <- r"(\\)"',
        "`it's` <- 1",
        "a <- b %#% c",
        "a <- b[[c[1]]]",
        "a <- \\(x) x |> f()",
    ],
    broken=['a <- "never closed', 'a <- r"(never closed"', "f <- function() {"],
    missing='source("R/gone.R")',
    standard="library(stats)",
    outside="library(dplyr)",
)
