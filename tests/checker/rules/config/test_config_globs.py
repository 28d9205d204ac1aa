"""Globs of the config that match nothing."""

import pytest

from support import check_files, codes, findings, graph

FILES = {
    "docs/a.graph.json": graph("a>b"),
    "docs/legacy/old.txt": "",
    "services/shop/docs/README": "",
    "src/web/app.min.js": "",
    "src/.gitignore": "/made/\n",
    "libs/zip/include/zip.h": "",
    ".gitignore": "# local\r\nscratch/\r\n/reports/*\r\n*.log\r\n!kept\r\n",
}
OVERRIDE = '[[override]]\npaths = ["%s"]\nseverity.UML022_CYCLE = "%s"'


def warnings(config, name="archline.toml"):
    return findings(check_files(FILES | {name: config}), "RULE_UNMATCHED")


@pytest.mark.parametrize(
    ("config", "advice"),
    [
        ('include = ["docs", "service/*/docs"]', 'did you mean "services/*/docs"?'),
        ('include = ["docs", "services/*/doc"]', 'did you mean "services/*/docs"?'),
        ('include = ["Docs"]', 'did you mean "docs"?'),
        ('include = ["*.graph.json"]', 'did you mean "**/*.graph.json"?'),
        ('include = ["docs", "**/legcy"]', 'did you mean "**/legacy"?'),
        ('include = ["docs", "build"]', "correct it"),
        ('include = ["docs", "scratch"]', "git ignores it"),
        ('include = ["docs", "!docs/legacy"]', "negated"),
        ('exclude = ["docs/legcy/**"]', 'did you mean "docs/legacy/**"?'),
        ('exclude = ["legacy"]', 'did you mean "**/legacy"?'),
        ('exclude = ["*.min.js"]', 'did you mean "**/*.min.js"?'),
        ('exclude = ["src/*.js"]', 'did you mean "src/**/*.js"?'),
        ('exclude = ["**/*.{js,ts}"]', "braces"),
        ('exclude = ["^docs/legacy/"]', "regular expression"),
        ('exclude = ["nowhere"]', "correct it"),
        ('exclude = ["kept"]', "correct it"),
        ('exclude = ["made"]', "correct it"),
        ('zones.production = ["src/vendor"]', "correct it"),
        ('zones.script = ["**/tasks"]', "correct it"),
        ('zones.test = ["src/wbe"]', 'did you mean "src/web"?'),
        ('includeDirs = ["libs/zip/includes"]', 'did you mean "libs/zip/include"?'),
        ('includeDirs = ["libs/*/include"]', "no wildcards"),
        (OVERRIDE % ("docs/lgacy", "off"), 'did you mean "docs/legacy"?'),
        (OVERRIDE % ("**/core", "error"), "correct it"),
        ('[[override]]\npaths = ["dist"]\nmatrix = "m.json"', "correct it"),
    ],
)
def test_a_slip_is_a_warning_with_a_likely_cure(config, advice):
    [finding] = warnings(config)
    assert (finding["file"], finding["severity"]) == ("archline.toml", "warning")
    assert advice in finding["help"]


@pytest.mark.parametrize(
    "config",
    [
        "",
        'include = [".", "./docs/", "services/*/docs"]\nexclude = ["docs/legacy"]',
        'exclude = ["node_modules", "src/vendor/**", "**/fixtures", "*.bak"]',
        'exclude = ["scratch", "docs/scratch/**", "reports", "docs/*.log", "src/made"]',
        'zones.generated = ["**/*_pb2.py", "src/made/**"]',
        'includeDirs = [".", "libs/zip/include/", "build/include", "src/made"]',
        OVERRIDE % ("**/drafts", "warning"),
    ],
)
def test_a_match_or_a_precaution_is_quiet(config):
    assert warnings(config) == []


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_each_glob_is_reported_at_its_own_line(end):
    lines = [
        "\ufeff[tool.other]",
        'exclude = ["gone"]',
        "[tool.archline]",
        "exclude = [",
        '  "docs/legacy",  # not "gone"',
        "  'gone',",
        '  "\\u00e9", "窯#",',
        "]",
        "[[tool.archline.override]]",
        'paths = ["docs"]',
        "[[tool.archline.override]]",
        'paths = ["gone"]',
        "[tool.archline.zones]",
        'test = ["gone"]',
    ]
    found = warnings(end.join(lines), "pyproject.toml")
    assert [(finding["line"], finding["message"]) for finding in found] == [
        (4, '"é" in exclude matches no file'),
        (6, '"gone" in exclude matches no file'),
        (7, '"窯#" in exclude matches no file'),
        (12, '"gone" in override.paths matches no file'),
        (14, '"gone" in zones.test matches no file'),
    ]


def test_only_a_commit_that_changes_the_settings_hears_of_it(repo):
    repo.commit(FILES)
    repo.stage({"archline.toml": 'zones.production = ["src/wbe"]'})
    assert codes(repo.report("hook")) == ["RULE_UNMATCHED"]
    repo.commit()
    repo.stage({"docs/a.graph.json": graph("a>c"), "src/web/a.py": ""})
    assert repo.archline("hook", "--fail-on", "warning").output == ""
    assert repo.archline("check", "--since", "HEAD", "--policy", "strict").returncode == 0
    assert codes(repo.report("check", "docs/a.graph.json")) == []
    assert codes(repo.report("check")) == ["RULE_UNMATCHED"]


def test_files_that_are_not_staged_yet_are_pointed_out(repo):
    repo.commit(FILES)
    repo.write({"new/b.graph.json": graph("a>b"), "drafts/c.txt": ""})
    repo.stage({"archline.toml": 'include = ["docs", "new"]\nexclude = ["drafts/**"]'})
    [finding] = findings(repo.report("hook"), "RULE_UNMATCHED")
    assert "git does not have it" in finding["help"]


def test_a_submodule_can_be_exempted_or_searched_but_not_checked(repo):
    config = 'include = ["docs", "sub/docs"]\nexclude = ["sub/old"]\nincludeDirs = ["sub/include"]'
    repo.stage(FILES | {"archline.toml": config})
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},sub")
    [finding] = findings(repo.report("check", "--staged"), "RULE_UNMATCHED")
    assert "submodule" in finding["help"]
