"""Where the paths, packages and names in R code lead."""

import pytest
from scanning import scanner_of

from support import as_bytes, links, scanned

PACKAGE = {"DESCRIPTION": "Package: pond\n", "R/depth.R": "depth <- function(x) 1\n"}
TO_DEPTH = [("file", "R/depth.R")]


def found(code, files, at="run.R"):
    return [(kind, target) for _, kind, target in links(at, files | {at: code})]


def inside(code, files, at="run.R"):
    return [link for link in found(code, files, at) if link[0] != "external"]


def empty(*paths):
    return dict.fromkeys(paths, "")


@pytest.mark.parametrize(
    "code",
    [
        "source('lib/a.R')",
        'source(local = TRUE, file = "./lib/a.R")',
        'base::source(r"(lib/a.R)")',
        'sys.source("lib/a.R", envir = e)',
        'source("lib\\\\a.R")',
        'source(file.path("lib", "a.R"))',
        'source(here::here("lib", "a.R"))',
        'source(paste0(getwd(), "/lib/", "a.R"))',
        'source(paste("lib", "a.R", sep = "/"))',
        'folder <- "lib"\nsource(file.path(folder, "a.R"))',
        'source(file.path(dirname(sys.frame(1)$ofile), "lib/a.R"))',
        'setwd("lib")\nsource("a.R")',
        "box::use(./lib/a)",
        "box::use(b = lib/a[f, g], )",
        'import::from("lib/a.R", f)',
        'source("lib/a.R")\nsource("./lib/a.R")',
    ],
)
def test_each_way_to_load_a_script_gives_one_link(code):
    assert inside(code, empty("lib/a.R", "a.R")) == [("file", "lib/a.R")]


@pytest.mark.parametrize(
    "code",
    [
        'reader$source("a.R")',
        'f(source = "a.R")',
        'source(file.path(folder, "a.R"))',
        'path <- "a.R"\nfor (path in paths) source(path)',
        'path <- "a.R"\nf <- function(path) source(path)',
        'path <- "a.R" |> elsewhere()\nsource(path)',
    ],
)
def test_a_path_that_is_not_known_gives_no_link(code):
    assert found(code, empty("a.R")) == []


def test_a_path_starts_at_the_project_and_only_then_beside_the_file():
    assert found('source("a.R")', empty("a.R", "b/a.R"), "b/run.R") == [("file", "a.R")]
    assert found('source("a.R")', empty("b/a.R"), "b/run.R") == [("file", "b/a.R")]


def test_a_file_that_is_sourced_with_chdir_starts_at_its_own_folder():
    files = empty("a.R", "b/a.R") | {"main.R": 'source("b/run.R", chdir = TRUE)'}
    assert found('source("a.R")', files, "b/run.R") == [("file", "b/a.R")]


def test_a_project_does_not_see_the_scripts_around_it():
    files = empty("a.R", "b/b.Rproj", "b/c.R")
    assert found('source("a.R")', files, "b/run.R") == [("unresolved", "a.R")]
    assert found('source("b/c.R")', files, "b/run.R") == [("file", "b/c.R")]


def test_a_missing_script_is_expected_in_the_project():
    [link] = scanned({"b/.here": "", "b/c/run.R": 'source("lib/gone.R")'}).imports
    assert (link.kind, link.expected_at) == ("unresolved", "b/lib/gone.R")


@pytest.mark.parametrize(
    "code",
    [
        'source("https://pond.example/a.R")',
        'source("~/a.R")',
        'source("C:/work/a.R")',
        'source("../a.R")',
        'try(source("local.R"))',
        'if (file.exists("local.R")) source("local.R")',
        "box::use(others/tools)",
        'source(system.file("a.R", package = "other"))',
    ],
)
def test_what_may_be_elsewhere_raises_no_alarm(code):
    assert {kind for kind, _ in found(code, {})} == {"external"}


@pytest.mark.parametrize(
    "code",
    [
        "library(dplyr)",
        'require("dplyr", quietly = TRUE)',
        'requireNamespace("dplyr")',
        "dplyr::filter(a); dplyr:::b",
        "#' @importFrom dplyr filter",
    ],
)
def test_each_way_to_use_a_package_gives_one_link(code):
    assert found(code, {}) == [("external", "dplyr")]


def test_a_variable_is_not_taken_for_a_package():
    assert found("library(name, character.only = TRUE)", {}) == []


@pytest.mark.parametrize(
    "code",
    [
        "f <- function(x) depth(x)",
        "f <- function(x) lapply(x, depth)",
        "f <- function(x, by = depth) by(x)",
        "f <- function(x) {\n  depth <- depth(x)\n}",
        "f <- function(depth) 1\ng <- function() depth",
        "f <- function(x) c(\\(depth) depth, depth)",
        "f <- function(x) mutate(x, deep = depth(x))",
        "f <- function(x) mutate(x, deep = !!depth)",
        "f <- function() subset(depth, a > 1)",
        'f <- function(x) do.call("depth", x)',
        "f <- function() depth <<- 1",
        "f <- function() pond:::depth()",
        "f <- function() `depth`()",
        "local({ depth <- 1 })\nf <- function() depth",
        "#' @include depth.R\nNULL",
    ],
)
def test_a_file_of_a_package_uses_the_names_of_the_others(code):
    assert found(code, PACKAGE, "R/a.R") == TO_DEPTH


@pytest.mark.parametrize(
    "code",
    [
        "f <- function(depth) depth(1)",
        "f <- function(depth)\n  if (a)\n    1 + \n    depth",
        "f <- function(depth) {\n  if (a) 1\n  else depth\n}",
        "f <- function() {\n  g <- function() depth()\n  depth <- function() 1\n}",
        "f <- function() {\n  depth = 1\n  depth\n}",
        "f <- function() {\n  1 -> depth\n  depth\n}",
        "f <- function(x) for (depth in x) print(depth)",
        "f <- function(x) c(x$depth, x@depth, x$depth(), depth = 1, 'depth')",
        "f <- function() other::depth()",
        "f <- function(x) subset(x, depth > 1)",
        "f <- function(x) x |> dplyr::select(depth)",
        "f <- function(x) ggplot(x, aes(depth))",
        "f <- function(x) lm(a ~ b + depth, x)",
        "f <- function(x) x[, a := depth]",
    ],
)
def test_a_local_name_or_a_column_is_not_the_packages(code):
    assert inside(code, PACKAGE, "R/a.R") == []


@pytest.mark.parametrize(
    ("definition", "use"),
    [
        ("a = function() 1", "a()"),
        ('"a" <- function() 1', "a()"),
        ("b <- a <- function() 1", "a()"),
        ("if (old) {\n  a <- function() 1\n}", "a()"),
        ('assign("a", 1)', "a"),
        ("`%a%` <- function(x, y) x", "1 %a% 2"),
        ("`a<-` <- function(x, value) x", "a(x) <- 1"),
        ('setGeneric("a", function(x) 1)', 'setMethod("a", "numeric", f)'),
        ('setClass("A")', 'setClass("B", contains = c("A"))'),
        ('setClass("A")', 'new("A")'),
    ],
)
def test_each_kind_of_definition_is_found(definition, use):
    assert found(use, PACKAGE | {"R/b.R": definition}, "R/a.R") == [("file", "R/b.R")]


@pytest.mark.parametrize(
    "definition",
    ["f <- function() a <- g", "local({ a <- g })", "list(a = g)", "a$b <- g", "a <- c(1, 2)"],
)
def test_these_define_no_function(definition):
    assert found("a()", PACKAGE | {"R/b.R": definition}, "R/a.R") == []


def test_of_two_definitions_the_one_that_is_loaded_last_holds():
    files = PACKAGE | {"R/later.R": "depth <- function() 2"}
    assert found("depth()", files, "R/a.R") == [("file", "R/later.R")]
    files["DESCRIPTION"] += "Collate:\n    'later.R'\n    'depth.R'\n    'a.R'\n"
    assert found("depth()", files, "R/a.R") == TO_DEPTH


def test_a_name_that_the_namespace_imports_is_an_outside_package():
    files = PACKAGE | {"NAMESPACE": 'importFrom(magrittr, "%>%")'}
    assert found("a %>% b", files, "R/a.R") == [("external", "magrittr")]


def test_only_tests_and_scripts_that_load_a_package_see_its_names():
    assert found("depth()", PACKAGE) == []
    assert found("depth()", PACKAGE, "tests/testthat/test-a.R") == TO_DEPTH
    assert found("library(pond)\ndepth()", PACKAGE) == TO_DEPTH
    assert inside("box::use(pond[depth])\ndepth()", PACKAGE) == TO_DEPTH
    assert inside("devtools::load_all()\ndepth()", PACKAGE) == TO_DEPTH
    assert found("library(pond)\ndepth()", PACKAGE | {"NAMESPACE": "export(other)"}) == []


def test_a_tests_helper_hides_a_name_from_tests_alone():
    helper = "tests/testthat/helper-a.R"
    files = PACKAGE | {helper: "depth <- function() 2"}
    assert found("depth()", files, "tests/testthat/test-a.R") == [("file", helper)]
    assert found("depth()", files, "R/a.R") == TO_DEPTH


def test_a_package_among_the_fixtures_is_not_the_one_that_code_means():
    files = {f"tests/pond/{path}": text for path, text in PACKAGE.items()}
    assert found("pond::depth()", files) == [("external", "pond")]


def test_scripts_in_a_folder_called_r_share_no_names():
    assert found("depth()", {"R/depth.R": PACKAGE["R/depth.R"]}, "R/a.R") == []


def test_a_shiny_app_sees_the_files_that_shiny_runs_first():
    files = {"app/R/a.R": "a <- function() 1", "app/global.R": "b <- 1"}
    wanted = [("file", "app/R/a.R"), ("file", "app/global.R")]
    assert inside("library(shiny)\na(b)", files, "app/app.R") == wanted
    assert inside("a(b)", files, "app/app.R") == []


def test_an_installed_file_of_the_package_is_under_inst():
    code = 'source(system.file("b", "a.R", package = "pond"))'
    assert found(code, PACKAGE | empty("inst/b/a.R")) == [("file", "inst/b/a.R")]


@pytest.mark.parametrize(
    ("manifest", "text"),
    [("DESCRIPTION", "Package: pond\nno field\n"), ("NAMESPACE", "export(a)\nexport(b\n")],
)
def test_a_broken_manifest_is_reported(manifest, text):
    [fault] = scanned(PACKAGE | {manifest: text, "R/a.R": "depth()"}).unreadable
    assert (fault.path, fault.line) == (manifest, 2)


def test_a_lone_cr_may_end_the_lines():
    files = PACKAGE | {"DESCRIPTION": "Package: pond\rVersion: 1\r"}
    assert found("# why\rpond::depth()\r", files) == TO_DEPTH


def test_methods_and_hooks_are_in_use_with_their_package():
    files = PACKAGE | {
        "NAMESPACE": "S3method(print, pond)",
        "R/print.R": "print.pond <- function(x) 1",
        "R/zzz.R": ".onLoad <- function(...) 1",
    }
    scanner = scanner_of({path: as_bytes(text) for path, text in files.items()})
    assert scanner.companions("R/depth.R") == ["R/print.R", "R/zzz.R"]


def test_a_load_in_a_function_is_deferred_and_a_use_is_not():
    files = PACKAGE | {"R/a.R": 'f <- function() {\n  source("b.R")\n  depth()\n}', "b.R": ""}
    scanner = scanner_of({path: as_bytes(text) for path, text in files.items()})
    assert [scanner.is_deferred(each) for each in scanner.imports_of("R/a.R")] == [True, False]
