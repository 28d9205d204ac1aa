from support import check_files, codes

MATRIX = "architecture.matrix.json"
RULE = {"id": "R", "source": {"path": "a"}, "deny": [{"path": "b"}], "transitive": True}
CODE = {"a/x.py": "", "a/old.py": "", "b/old.py": "", "c/old.py": ""}


def matrix(*globs):
    return {MATRIX: {"unjudged": [{"path": glob} for glob in globs], "rules": [RULE]}}


def test_an_unjudged_file_can_be_imported_and_imports_nothing():
    files = CODE | matrix("*/old.py")
    assert codes(check_files(files | {"a/old.py": "import b.old"})) == []
    assert codes(check_files(files | {"a/x.py": "import c.old", "c/old.py": "import b.old"})) == []
    assert codes(check_files(files | {"a/x.py": "import b.old"})) == ["SRC_DISALLOWED_IMPORT"]


def test_leaving_more_unjudged_loosens_the_rules(repo):
    repo.commit(CODE | matrix("c", "b"))
    repo.stage(matrix("c"))
    assert codes(repo.report("check", "--staged")) == []
    repo.stage(matrix("c", "b", "a/old.py"))
    assert codes(repo.report("check", "--staged")) == ["RULES_LOOSENED"]
