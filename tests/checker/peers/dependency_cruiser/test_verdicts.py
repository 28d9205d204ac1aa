"""A translated config refuses what dependency-cruiser refuses."""

import pytest
from cruising import findings_of, forbidding, importing, omissions, refused, translated

# A file for each sort of import, named after it.
SORTS = {
    "src/lib/x.ts": "",
    "src/relative.ts": importing("./lib/x"),
    "src/alias.ts": importing("@/lib/x"),
    "src/type.ts": 'import type {X} from "./lib/x";',
    "src/dynamic.ts": 'import("./lib/x");',
    "src/fs.ts": importing("node:fs"),
    "src/runner.ts": importing("node:test"),
    "src/react.ts": importing("react"),
    "src/dom.ts": importing("react-dom/client"),
    "src/vitest.ts": importing("vitest"),
    "src/missing.ts": importing("./gone"),
    "package.json": {"dependencies": {"react": "*"}, "devDependencies": {"vitest": "*"}},
    "tsconfig.json": {"compilerOptions": {"paths": {"@/*": ["./src/*"]}}},
}
TO_FILES = "relative alias type dynamic"
TO_PACKAGES = "react dom vitest"


def sorts_refused(config):
    return {path.removeprefix("src/").removesuffix(".ts") for path in refused(config, SORTS)}


@pytest.mark.parametrize(
    ("to", "sorts"),
    [
        ({"path": "^src/lib/"}, TO_FILES),
        ({"path": "^src/"}, f"{TO_FILES} missing"),
        ({"pathNot": "^src/"}, f"fs runner {TO_PACKAGES} missing"),
        ({"path": [], "pathNot": ["^src/", "node_modules"]}, "fs runner missing"),
        ({"path": "^(?!src/|node_modules/)"}, "fs runner missing"),
        ({"path": "^fs$"}, "fs"),
        ({"path": "^node:"}, "runner"),
        ({"path": "node_modules/react/"}, "react"),
        ({"path": "^node_modules/react"}, "react dom"),
        ({"path": "node_modules/(?!react/)"}, "dom vitest"),
        ({"path": "node_modules/.*/react/"}, "react"),
        ({"path": r"^node_modules/\.pnpm/[^/]+/node_modules/react/"}, "react"),
        ({"path": r"^node_modules/(\.pnpm/[^/]+/node_modules/)?react/"}, "react"),
        ({"path": "^(react|vue)$"}, "react"),
        ({"path": "^@/lib"}, "alias"),
        ({"dependencyTypes": ["core"]}, "fs runner"),
        ({"dependencyTypes": ["core"], "pathNot": "^fs$"}, "runner"),
        ({"dependencyTypes": ["local"]}, TO_FILES),
        ({"dependencyTypes": ["aliased"]}, "alias"),
        ({"dependencyTypes": ["npm", "npm-dev"]}, TO_PACKAGES),
        ({"dependencyTypes": ["npm"]}, "react dom"),
        ({"dependencyTypes": ["type-only", "core"]}, "type fs runner"),
        ({"dependencyTypes": ["dynamic-import"]}, "dynamic"),
        ({"path": "lib/", "dependencyTypesNot": ["type-only"]}, "relative alias dynamic"),
        ({"path": "lib/", "dependencyTypes": ["import"]}, "relative alias type"),
        ({"path": "lib/", "dynamic": False}, "relative alias type"),
        ({"couldNotResolve": True}, "missing"),
    ],
)
def test_what_to_chooses(to, sorts):
    assert sorts_refused(forbidding({}, to)) == set(sorts.split())


@pytest.mark.parametrize(
    ("options", "sorts"),
    [
        ({"includeOnly": "^src"}, TO_FILES),
        ({"includeOnly": "^src", "tsPreCompilationDeps": False}, "relative alias dynamic"),
        ({"includeOnly": "^src", "exclude": {"dynamic": True}}, "relative alias type"),
        ({"includeOnly": "^src", "doNotFollow": "lib|alias"}, "relative type dynamic"),
        ({"exclude": ["lib/", "node_modules", "^fs$"]}, "runner missing"),
    ],
)
def test_what_the_options_hide(options, sorts):
    assert sorts_refused(forbidding({}, {}, **options)) == set(sorts.split())


def test_a_package_that_a_rule_names_is_not_hidden_with_node_modules():
    assert sorts_refused(forbidding({}, {"path": "^react$"}, exclude="node_modules")) == {"react"}


def test_more_built_in_modules():
    config = forbidding({}, {"dependencyTypes": ["core"]}, builtInModules={"add": ["vitest"]})
    assert sorts_refused(config) == {"fs", "runner", "vitest"}


@pytest.mark.parametrize(
    ("severity", "found"),
    [("error", ["error"]), ("warn", ["warning"]), ("info", ["warning"]), ("ignore", [])],
)
def test_severities(severity, found):
    config = forbidding({}, {"path": "^fs$"})
    config["forbidden"][0]["severity"] = severity
    assert [finding["severity"] for finding in findings_of(config, SORTS)] == found


def test_a_prefix_covers_longer_names_and_a_folder_is_a_path():
    config = forbidding({"path": "^src/cart"}, {"path": "^src/db/"})
    files = {"src/cart-tools/a.test.ts": importing("../db/b"), "src/db/b.ts": ""}
    assert refused(config, files) == {"src/cart-tools/a.test.ts"}
    assert translated(config, files).matrix["rules"][0]["deny"] == [{"path": "src/db"}]


@pytest.mark.parametrize(
    "origin", ["^src/(a|b)/", ["^lib/(x)/", "^src/([^/]+)/"], "^(old/)?src/([^/]+)/"]
)
def test_captures_are_numbered_among_the_groups_that_match(origin):
    config = forbidding({"path": origin}, {"path": "^src/", "pathNot": "^src/$1/"})
    files = {"src/a/x.ts": importing("./y"), "src/a/y.ts": "", "src/b/x.ts": importing("../a/y")}
    assert refused(config, files) == {"src/b/x.ts"}


def test_a_workspace_package_is_matched_by_its_name():
    files = {
        "package.json": {"workspaces": ["packages/*"]},
        "packages/db/package.json": {"name": "@shop/db", "main": "index.ts"},
        "packages/db/index.ts": importing("./rows"),
        "packages/db/rows.ts": "",
        "packages/web/a.ts": importing("@shop/db"),
        "packages/web/b.ts": importing("@shop/db/rows"),
    }
    config = forbidding({}, {"path": "^@shop/", "pathNot": "^@shop/db$"})
    assert refused(config, files, folders=["packages"]) == {"packages/web/b.ts"}


MONOREPO = {
    "package.json": {"workspaces": ["packages/*"]},
    "tsconfig.json": {"compilerOptions": {"paths": {"~/*": ["./packages/*"]}}},
    "base.json": {"compilerOptions": {"paths": {"@shop/db": ["./packages/db"]}}},
    "mapped.json": {"extends": "./base.json"},
    "packages/db/package.json": {"name": "@shop/db", "main": "index.ts"},
    "packages/db/index.ts": "",
    "packages/web/package.json": {"name": "@shop/web"},
    "packages/web/name.ts": importing("@shop/db"),
    "packages/web/relative.ts": importing("../db"),
    "packages/web/alias.ts": importing("~/db"),
}


@pytest.mark.parametrize(
    ("to", "options", "names"),
    [
        ({"dependencyTypes": ["local"]}, {}, "relative alias"),
        ({"dependencyTypes": ["local"]}, {"combinedDependencies": True}, "relative alias name"),
        (
            {"dependencyTypes": ["local"]},
            {"tsConfig": {"fileName": "mapped.json"}},
            "relative alias name",
        ),
        ({"dependencyTypes": ["undetermined"]}, {}, "name"),
        ({"dependencyTypesNot": ["aliased-workspace"]}, {}, "relative alias"),
        ({"dependencyTypesNot": ["aliased"]}, {}, "relative"),
    ],
)
def test_a_workspace_package_is_not_local_by_its_name(to, options, names):
    found = refused(forbidding({}, to, **options), MONOREPO, folders=["packages"])
    assert found == {f"packages/web/{name}.ts" for name in names.split()}


@pytest.mark.parametrize(
    ("path", "names"),
    [("^src/db/", "a"), ("db/", "ab"), ("(^|/)src/", "a"), (r"^\.\./db/", "b"), ("web", "")],
)
def test_paths_start_at_the_working_folder(path, names):
    files = {
        "web/src/a.ts": importing("./db/x"),
        "web/src/b.ts": importing("../../db/x"),
        "web/src/db/x.ts": "",
        "db/x.ts": "",
    }
    found = refused(forbidding({}, {"path": path}), files, path="web/c.js", folders=["web/src"])
    assert found == {f"web/src/{name}.ts" for name in names}


def test_a_file_outside_the_folders_is_judged_once_it_is_imported():
    files = {
        "src/a.ts": importing("../tools/used"),
        "src/script.py": "import os",
        "tools/used.ts": importing("os"),
        "tools/unused.ts": importing("os"),
    }
    assert refused(forbidding({}, {"path": "^os$"}), files) == {"tools/used.ts"}


@pytest.mark.parametrize("key", ["exclude", "doNotFollow"])
def test_a_folder_that_is_left_out_by_its_whole_name_is_entered_only_by_an_import(key):
    files = {
        "src/a.ts": importing("./gen/used"),
        "src/gen/used.ts": importing("os"),
        "src/gen/unused.ts": importing("os"),
    }
    config = forbidding({}, {"path": "^os$"}, **{key: "(^|/)(gen|dist)$"})
    assert refused(config, files) == {"src/gen/used.ts"}


def test_allowed_is_one_list_for_every_import():
    entries = [
        {"from": {"path": "^src/([^/]+)/"}, "to": {"path": "^src/$1/"}},
        {"from": {"path": "^src/a/"}, "to": {"dependencyTypes": ["core", "type-only"]}},
    ]
    config = {**forbidding({}, {"path": "^os$"}), "allowed": entries, "allowedSeverity": "error"}
    good = {
        "src/a/x.ts": importing("./y", "fs"),
        "src/a/y.ts": 'import type {Z} from "../b/z";',
        "src/b/z.ts": "",
    }
    bad = {
        "src/a/across.ts": importing("../b/z"),
        "src/a/forbidden.ts": importing("os"),
        "src/a/missing.ts": importing("./gone"),
        "src/b/built-in.ts": importing("fs"),
        "src/loose.ts": importing("./b/z"),
    }
    assert refused(config, good | bad) == bad.keys()
    assert refused({"allowed": [], "allowedSeverity": "error"}, bad) == set()


VALUES = {"src/a/x.ts": importing("../b/y"), "src/b/y.ts": importing("../a/x")}
MIXED = {**VALUES, "src/b/y.ts": 'import type {X} from "../a/x";'}
TYPES = {**MIXED, "src/a/x.ts": 'import type {Y} from "../b/y";'}
INSIDE = {"src/a/x.ts": importing("./y"), "src/a/y.ts": importing("./x")}
ITSELF = {"src/b/y.ts": importing("./y")}
CYCLES = {"values": VALUES, "mixed": MIXED, "types": TYPES, "inside": INSIDE, "itself": ITSELF}
ACROSS = "values mixed types"


@pytest.mark.parametrize(
    ("origin", "to", "names"),
    [
        ({}, {}, f"{ACROSS} inside itself"),
        ({"path": "^src/a/"}, {}, f"{ACROSS} inside"),
        ({"path": "^src/a/"}, {"path": "^src/b/"}, ACROSS),
        ({}, {"dependencyTypesNot": ["type-only"]}, "values mixed inside itself"),
        ({}, {"viaOnly": {"dependencyTypesNot": ["type-only"]}}, "values inside itself"),
        ({}, {"via": {"dependencyTypes": ["type-only"]}}, "mixed types"),
        ({}, {"viaOnly": {"dependencyTypes": ["aliased"]}}, ""),
        ({}, {"viaOnly": {"dependencyTypesNot": ["aliased"]}}, f"{ACROSS} inside itself"),
        ({}, {"via": "^src/b/"}, f"{ACROSS} itself"),
        ({}, {"viaNot": "^src/b/"}, "inside"),
        ({"path": "^src/([^/]+)/"}, {"viaOnly": "^src/$1/"}, "inside itself"),
        ({"path": "^src/([^/]+)/"}, {"viaSomeNot": "^src/$1/"}, ACROSS),
        ({"path": "^src/([^/]+)/"}, {"pathNot": "^src/$1/"}, ACROSS),
    ],
)
def test_cycles(origin, to, names):
    config = forbidding(origin, {"circular": True, **to})
    assert {name for name, files in CYCLES.items() if refused(config, files)} == set(names.split())


@pytest.mark.parametrize(("origin", "holds"), [("", True), ("^src/a$", True), ("^src/c$", False)])
def test_cycles_of_folders(origin, holds):
    config = forbidding({"path": origin}, {"circular": True})
    config["forbidden"][0]["scope"] = "folder"
    folders = {**VALUES, "src/b/y.ts": importing("../a/z"), "src/a/z.ts": ""}
    assert bool(refused(config, folders)) == holds
    assert refused(config, INSIDE) == set()


@pytest.mark.parametrize(
    ("origin", "holds"),
    [({"path": "^src/a/"}, True), ({"pathNot": "^src/./"}, True), ({"pathNot": "^src/."}, False)],
)
def test_a_pattern_that_ends_in_a_slash_spares_only_the_folders_below(origin, holds):
    config = forbidding(origin, {"circular": True})
    config["forbidden"][0]["scope"] = "folder"
    assert bool(refused(config, VALUES)) == holds


def folders_in_a_cycle(one, other):
    return {
        f"src/{one}/a.ts": importing(f"../../{other}/b"),
        f"src/{other}/a.ts": importing(f"../../{one}/b"),
        f"src/{one}/b.ts": "",
        f"src/{other}/b.ts": "",
    }


@pytest.mark.parametrize("folder", ["", "web/"])
@pytest.mark.parametrize(
    ("origin", "to", "names"),
    [
        ("^src/", {}, "across inside"),
        ("^src/[^/]+$", {}, "across"),
        ("(^|/)src/[^/]+$", {"path": "src/[^/]+$"}, "across"),
        (["^src/[^/]+$", "^src/a/[^/]+$"], {}, "across inside"),
        ("^src/([^/]+)", {"pathNot": "^src/$1(/|$)"}, "across"),
        ("^src/.+$", {}, "across inside"),
        ("^src/([^/]+)", {"pathNot": "^src/$1/"}, "across"),
        ("^src/([^/]+)", {"pathNot": ["^src/$1$", "^src/$1/"]}, "across"),
        ("^src/([^/]+)/", {"path": "^src/$1/"}, "inside"),
    ],
)
def test_the_level_at_which_folders_may_form_no_cycle(origin, to, names, folder):
    config = forbidding({"path": origin}, {"circular": True, **to})
    config["forbidden"][0]["scope"] = "folder"
    cycles = {
        "across": folders_in_a_cycle("a/x", "b/x"),
        "inside": folders_in_a_cycle("a/x", "a/y"),
    }
    for name, files in cycles.items():
        files = {folder + path: text for path, text in files.items()}
        found = refused(config, files, path=f"{folder}c.js", folders=[f"{folder}src"])
        assert bool(found) == (name in names)
    assert bool(omissions(config)) == ("$1" in to.get("path", ""))


def test_orphans_have_no_importer_that_is_scanned():
    files = {"src/a.ts": importing("os"), "src/b.ts": "", "test/b.ts": importing("../src/b")}
    config = forbidding({"orphan": True}, {})
    assert refused(config, files) == {"src/b.ts"}
    assert refused(config, files, folders=["src", "test"]) == set()
    assert "src/a.ts" in refused(forbidding({"orphan": True}, {}, includeOnly="^src"), files)


def test_reachable():
    chain = {"src/a.ts": importing("./b"), "src/b.ts": importing("./c"), "src/c.ts": ""}
    files = {**chain, "src/d.ts": importing("./c")}
    entry = {"path": r"^src/a\.ts$"}
    assert refused(forbidding(entry, {"path": "^src/c", "reachable": True}), files)
    assert not refused(forbidding(entry, {"path": "^src/d", "reachable": True}), files)
    assert refused(forbidding(entry, {"reachable": False}), files) == {"src/d.ts"}
    assert refused(forbidding({}, {"reachable": False}), files) == {"src/a.ts", "src/d.ts"}
    assert not refused(forbidding({"path": "nothing"}, {"reachable": False}), files)


def test_each_entry_point_must_reach_the_folder_that_it_captures():
    config = forbidding({"path": "^src/([^/]+)/index"}, {"path": "^src/$1/", "reachable": False})
    files = {
        "src/a/index.ts": importing("./x", "../b/x"),
        "src/a/x.ts": "",
        "src/b/index.ts": "",
        "src/b/x.ts": "",
        "src/without-entry/x.ts": "",
    }
    assert refused(config, files) == {"src/b/x.ts"}
    assert "today" in omissions(config, files)["R"]


@pytest.mark.parametrize(
    ("origin", "fewer_than", "names", "is_exact"),
    [({}, 1, "d", True), ({}, 2, "d", False), ({"pathNot": "test"}, 1, "cd", False)],
)
def test_files_with_too_few_importers(origin, fewer_than, names, is_exact):
    module = {"path": "^src/lib/", "numberOfDependentsLessThan": fewer_than}
    config = {"forbidden": [{"name": "R", "severity": "error", "from": origin, "module": module}]}
    files = {
        "src/a.ts": importing("./lib/b"),
        "src/a.test.ts": importing("./lib/c"),
        "src/lib/b.ts": "",
        "src/lib/c.ts": "",
        "src/lib/d.ts": importing("./b"),
    }
    assert refused(config, files) == {f"src/lib/{name}.ts" for name in names}
    assert (omissions(config, files) == {}) == is_exact


def test_required():
    rule = {"severity": "error", "module": {"path": "controller"}, "to": {"path": "base"}}
    files = {
        "src/base-controller.ts": "",
        "src/good-controller.ts": importing("./base-controller"),
        "src/bad-controller.ts": importing("./good-controller"),
    }
    assert refused({"required": [rule]}, files) == {"src/bad-controller.ts"}


@pytest.mark.parametrize(
    ("to", "cause"),
    [
        ({"dependencyTypes": ["npm-dev"]}, "package.json"),
        ({"dependencyTypes": ["deprecated"]}, "deprecated"),
        ({"dependencyTypes": ["require"]}, "not told apart"),
        ({"dependencyTypes": ["aliased-webpack"]}, "aliased-webpack"),
        ({"license": "GPL"}, "licences"),
        ({"moreUnstable": True}, "instability"),
        ({"ancestor": True}, "folder above"),
        ({"path": "(?<=a+)b"}, "Python"),
        ({"pathnot": "a"}, 'did you mean "pathNot"'),
    ],
)
def test_a_condition_that_cannot_be_said_leaves_the_rule_out(to, cause):
    config = forbidding({}, to)
    assert cause in omissions(config)["R"]
    assert translated(config).matrix["rules"] == []


@pytest.mark.parametrize(
    "to", [{"couldNotResolve": True}, {"dependencyTypes": ["core", "npm-dev"]}, {"dynamic": False}]
)
def test_a_rule_that_holds_only_in_part_is_listed(to):
    assert omissions(forbidding({}, to))["R"].startswith("it holds, but ")


@pytest.mark.parametrize(
    ("path", "is_listed"),
    [
        (r"node_modules/react/index\.js", True),
        ("(^|/)node_modules/@a/b/.*/server", True),
        (r"node_modules/\.pnpm/react@", True),
        ("node_modules/@a/b/", False),
        ("node_modules/@a/[^/]+/.*", False),
        ("node_modules/(@a|@b)/c/", False),
        ("node_modules/react/.+$", False),
    ],
)
def test_a_pattern_for_a_file_inside_a_package_is_listed(path, is_listed):
    assert bool(omissions(forbidding({}, {"path": path}))) == is_listed


def test_an_option_that_shows_more_is_listed():
    config = forbidding({}, {}, exoticRequireStrings=["need"])
    assert list(omissions(config)) == ["options.exoticRequireStrings"]


def test_rules_of_one_name_get_ids_of_their_own():
    rules = [{"name": name, "from": {}, "to": {}} for name in ("a b", "a b", "a-b-2", "")]
    ids = [rule["id"] for rule in translated({"forbidden": rules}).matrix["rules"]]
    assert ids == ["a-b", "a-b-3", "a-b-2", "unnamed"]
