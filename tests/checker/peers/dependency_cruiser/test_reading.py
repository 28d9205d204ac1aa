"""Reading a config, which is never run."""

import pytest
from cruising import findings_of, forbidding, importing, omissions, refused, translated

from archline.canonical.base.errors import ArchlineError, InvalidInput

CODE = {"src/web/a.ts": importing("../db/b"), "src/db/b.ts": "", "src/db/c.ts": importing("./b")}
RULE = '{name: "R", severity: "error", from: {path: "^src/web/"}, to: {path: "^src/db/"}}'
CYCLE = {"src/a.ts": importing("./b"), "src/b.ts": importing("./a")}


def ids(config, files=(), **how):
    return [rule["id"] for rule in translated(config, files, **how).matrix["rules"]]


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("json", f"// why\n{{forbidden: [{RULE},], /* how */}} // end"),
        ("cjs", f"'use strict';\nmodule.exports = Object.freeze({{forbidden: [{RULE}]}});"),
        ("mjs", f"const forbidden = [{RULE}]\nexport default {{forbidden}}"),
        ("mjs", f"export const one = {RULE};\nexport default {{'forbidden': [].concat(one)}}"),
        ("ts", f"import type {{C}} from 'x';\nexport default {{forbidden: [{RULE}]}} satisfies C;"),
        ("mjs", f"const c = {{forbidden: [{RULE}]}};\nexport {{c as default}};"),
        ("ts", f"const c: C = {{forbidden: [{RULE}] as const}};\nexport = c;"),
        ("js", f"const a = [{RULE}], b = {{forbidden: [...a]}};\nmodule.exports = {{...b}}"),
    ],
)
def test_each_way_to_export_a_literal(suffix, text):
    assert refused(text, CODE, path=f"config.{suffix}") == {"src/web/a.ts"}


@pytest.mark.parametrize(
    "pattern",
    [
        r'"^src/" + "db/" + "b\\.ts$"',
        r"`^${SRC}/db/b\\.ts$`",
        r"String.raw`^${SRC}/\w+/b\.ts$`",
        r"/^src\/db\//",
        r"/^src\/db\//.source",
        '["^nowhere/", LAYERS.db].join("|")',
        '[...["^nowhere/"], LAYERS["db"]]',
        r'"\x5esrc\u002fdb\/"',
    ],
)
def test_each_way_to_spell_a_pattern(pattern):
    rule = RULE.replace('"^src/db/"', pattern)
    text = (
        f'const SRC = "src", LAYERS = {{db: "^src/db/"}}\nmodule.exports = {{forbidden: [{rule}]}}'
    )
    assert refused(text, CODE) == {"src/web/a.ts"}
    assert omissions(text) == {}


def test_a_comment_becomes_the_reason():
    rule = RULE.replace("{", r'{comment: "Not\n" + "directly.",', 1)
    (translation,) = translated(f"module.exports = {{forbidden: [{rule}]}}").matrix["rules"]
    assert translation["reason"] == "Not directly."


def test_a_computed_rule_is_listed_with_its_line_and_the_rest_holds():
    text = f"""module.exports = {{forbidden: [
        {RULE},
        {{name: "computed", from: {{path: where()}}, to: {{}}}},
        ...features.map(isolated),
    ], options: {{tsConfig: {{fileName: path.join(__dirname, "tsconfig.json")}}}}}}"""
    listed = [(each.name, each.place.line) for each in translated(text).omissions]
    assert listed == [("rules in `forbidden`", 4), ("computed", 3)]
    assert refused(text, CODE) == {"src/web/a.ts"}


@pytest.mark.parametrize(
    "code",
    [
        "rules.push(more())",
        "for (const name of names) { rules.push({name}) }",
        "config.forbidden.push(more())",
        "function later() { config.options.exclude = 'x' }",
        "config.required = more()",
    ],
)
def test_what_code_adds_afterwards_is_listed(code):
    text = f"""const rules = [{RULE}]; const config = {{forbidden: rules, options: {{}}}};
        {code}
        module.exports = config"""
    (omission,) = translated(text).omissions
    assert ".dependency-cruiser.js:2" in omission.cause
    assert ids(text) == ["R"]


@pytest.mark.parametrize(
    "code",
    [
        "module.exports = build()",
        "module.exports = {forbidden: layers.flatMap(rulesOf)}",
        "for (const rule of rules) rule.severity = 'error'; module.exports = {forbidden: rules}",
        "rules.forEach((rule) => { rule.to = {} }); module.exports = {forbidden: rules}",
        "module.exports = {forbidden: rules}; Object.assign(module.exports, more)",
        "module.exports = {forbidden: rules}; if (ci) module.exports = other",
    ],
)
def test_a_computed_config_is_refused_with_the_way_to_print_it(code):
    with pytest.raises(InvalidInput) as caught:
        translated(f"const rules = [{RULE}];\n{code}")
    assert caught.value.line == 2
    assert "./.dependency-cruiser.js > printed.json" in caught.value.cause


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"forbidden": [\n{"name": "R" "from": {}}]}', "line 2: a syntax error"),
        ("[]", "a config is an object"),
        ('{"compilerOptions": {}}', "none of the keys"),
        ("[" * 5000 + "]" * 5000, "nested too deeply"),
    ],
    ids=["syntax", "list", "other", "deep"],
)
def test_what_is_no_config_is_refused(text, message):
    with pytest.raises(ArchlineError, match=message):
        translated(text, path="config.json")


@pytest.mark.parametrize(
    "twice", ["S + S", "`${S}${S}`", "[S, S]", "{a: S, b: S}", "[S, S].join(S)", "[].concat(S, S)"]
)
def test_constants_that_double_do_not_fill_the_memory(twice):
    text = "const s0 = 'a';\n"
    for number in range(60):
        text += f"const s{number + 1} = {twice.replace('S', f's{number}')};"
    with pytest.raises(InvalidInput, match="line 2: a value has more than the limit"):
        translated(text + "module.exports = {forbidden: [s60]}")


def test_files_that_each_load_the_next_twice_come_to_an_end():
    files = {f"{n}.js": f"require('./{n + 1}');" for n in range(30)}
    files = {path: f"const a = {text} const b = {text}" for path, text in files.items()}
    with pytest.raises(ArchlineError, match="loads other files more than 1,000 times"):
        translated("module.exports = require('./0')", files)


def test_a_pattern_that_backtracks_for_ever_is_listed(monkeypatch):
    monkeypatch.setattr("archline.checker.files.user_patterns.MOST_SECONDS", 0.5)
    config = {"forbidden": [{"name": "R", "from": {"path": "(.|.)+x"}, "to": {}}]}
    assert "ran past the limit" in omissions(config, {f"src/{'a' * 60}.ts": ""})["R"]


@pytest.mark.parametrize(
    ("origin", "target"), [(r"^(?<x>ab)x|/k\k<x>$", "^src/"), (r"^(a)?(b)\1", "^$2/")]
)
def test_a_backreference_that_is_parted_from_its_group_is_listed(origin, target):
    config = {"forbidden": [{"name": "R", "from": {"path": origin}, "to": {"path": target}}]}
    assert "unknown group name" in omissions(config, CODE)["R"]


def test_extends_merges_rules_by_name_and_key():
    base = f"{{forbidden: [{RULE}, {{name: 'off', from: {{}}, to: {{}}}}]}}"
    own = [{"name": "R", "from": {"path": "^src/db/"}}, {"name": "off", "severity": "ignore"}]
    config = {"extends": "./lint/base", "forbidden": own}
    assert refused(config, {**CODE, "lint/base.json": base}) == {"src/db/c.ts"}


def test_extends_adds_allowed_lists_and_replaces_each_option_whole():
    base = {
        "allowed": [{"from": {"path": "web"}, "to": {}}],
        "allowedSeverity": "error",
        "options": {"exclude": "db/c"},
    }
    config = {"extends": ["./base.json"], "allowed": [{"from": {"path": "none"}, "to": {}}]}
    files = {**CODE, "base.json": base}
    assert refused(config, files) == set()
    assert refused({**config, "options": {"exclude": "other"}}, files) == {"src/db/c.ts"}


def test_rules_may_be_imported_from_files_and_presets():
    text = """import circular from "dependency-cruiser/configs/rules/no-circular.cjs";
        const {rules} = require("./rules.cjs");
        export default {forbidden: [circular, ...rules]}"""
    assert ids(text, {"rules.cjs": f"module.exports = {{rules: [{RULE}]}}"}) == ["no-circular", "R"]


@pytest.mark.parametrize(
    "text",
    [
        'import {rules as forbidden} from "./rules.mjs"; export default {forbidden}',
        'import {forbidden} from "./base.cjs"; export default {forbidden}',
        'export {default} from "./base.cjs"',
        'module.exports = {extends: require.resolve("./base.cjs")}',
    ],
)
def test_each_way_to_take_rules_from_another_file(text):
    files = {
        "rules.mjs": f"export const rules = [{RULE}]",
        "base.cjs": f"module.exports = {{forbidden: [{RULE}]}}",
    }
    assert ids(text, files) == ["R"]


@pytest.mark.parametrize(
    ("preset", "severities"),
    [
        ("recommended", {"SRC_CYCLE": "error", "SRC_ORPHAN": "warning"}),
        ("recommended-strict", {"SRC_CYCLE": "error", "SRC_ORPHAN": "error"}),
        ("recommended-warn-only", {"SRC_CYCLE": "warning", "SRC_ORPHAN": "warning"}),
    ],
)
def test_presets(preset, severities):
    config = {"extends": f"dependency-cruiser/configs/{preset}"}
    found = findings_of(config, {**CYCLE, "src/alone.ts": "", "src/types.d.ts": ""})
    assert sorted((each["code"], each["severity"]) for each in found) == sorted(severities.items())
    assert {"no-non-package-json", "not-to-deprecated"} < omissions(config).keys()


def test_a_base_outside_the_repository_is_listed():
    assert list(omissions({"extends": "@acme/rules"})) == ['extends "@acme/rules"']


def test_a_fault_in_a_base_names_that_file():
    with pytest.raises(ArchlineError, match=r"base\.json:2: a syntax error"):
        translated({"extends": "./base.json"}, {"base.json": "{\n:}"})


def test_a_loop_of_extends_is_refused():
    with pytest.raises(ArchlineError, match="leads back"):
        translated({"extends": "./base.json"}, {"base.json": {"extends": "./base.json"}})


def test_two_escapes_can_be_one_character():
    rule = RULE.replace("{name", r'{comment: "\ud83d\ude42", name')
    [result] = translated(f"{{forbidden: [{rule}]}}", CODE, path="config.json").matrix["rules"]
    assert result["reason"] == "🙂"


def test_a_slip_in_a_severity_is_listed():
    config = f"{{forbidden: [{RULE.replace('error', 'ERROR')}]}}"
    assert "its severity is none of" in omissions(config, CODE, path="config.json")["R"]


def test_a_capture_in_via_not_is_listed_where_the_source_cannot_capture_it():
    to = {"circular": True, "via": "^src/db/", "viaNot": "^src/$1/"}
    config = forbidding({"path": "^src/([^/]+)/"}, to)
    assert "by `via` or by `to`" in omissions(config, CYCLE)["R"]
    assert refused(config, CYCLE) == set()


def test_a_rule_about_the_folders_of_packages_is_left_out():
    config = forbidding({}, {"circular": True, "path": "node_modules"})
    config["forbidden"][0]["scope"] = "folder"
    assert ids(config, CYCLE) == []


def test_many_wildcards_in_a_row_are_followed_once():
    config = forbidding({}, {"path": "^" + "[^x]?" * 12 + "modules/left/"})
    assert refused(config, {"src/a.ts": importing("left"), "src/b.ts": ""}) == {"src/a.ts"}


def test_a_change_to_a_preset_stays_in_its_script():
    preset = 'const rule = require("dependency-cruiser/configs/rules/no-circular");'
    export = "module.exports = {forbidden: [rule]}"
    assert list(omissions(f"{preset} rule.to.path = f(); {export}")) == ["no-circular"]
    assert refused(preset + export, CYCLE) != set()


def test_a_long_run_of_open_classes_is_listed():
    assert "never closed" in omissions(forbidding({"path": "[" * 100_000}, {}))["R"]


def test_allowed_is_left_out_if_code_computes_one_of_its_entries():
    text = 'module.exports = {allowed: [{from: {path: "^src/db/"}, to: {}}, more()]}'
    assert omissions(text, CODE)["not-in-allowed"] == "some of its entries are not known"
    assert ids(text, CODE) == []
