"""At commit, an illustration is held only to what the commit adds."""

import pytest

from support import codes, graph

FAULTY = "component a\ncomponent b\na --> b\nb --> a\nb --> ghost\n"
BROKEN = "component a\n!include missing.iuml\n"
CLASSES = "classDiagram\nclass Order\nclass Line\nOrder *-- Line\n"


def lines(report):
    return [(each["code"][:6], each["line"]) for each in report["findings"]]


@pytest.mark.parametrize("command", [["hook", "a.puml"], ["check", "--staged"]])
def test_old_faults_block_no_edit(repo, command):
    repo.commit({"a.puml": FAULTY})
    repo.stage({"a.puml": "' A note that moves every line.\n" + FAULTY})
    done = repo.archline(*command, "--fail-on", "warning")
    assert (done.returncode, "UML" in done.output) == (0, False)
    assert sorted(codes(repo.report("check"))) == ["UML021_DANGLING_REFERENCE", "UML022_CYCLE"]


def test_old_faults_are_counted(repo):
    repo.commit({"a.puml": FAULTY})
    repo.stage({"a.puml": FAULTY + "a --> wraith\n"})
    assert "1 error; 2 older in illustrations" in repo.archline("check", "--staged").output


@pytest.mark.parametrize(
    ("added", "wanted"),
    [
        ("a --> wraith\n", ("UML021", 6)),
        ("a --> ghost\n", ("UML021", 6)),
        ("component c\nb --> c\nc --> a\n", ("UML022", 8)),
    ],
)
def test_what_is_added_is_refused_at_its_own_line(repo, added, wanted):
    repo.commit({"a.puml": FAULTY})
    repo.stage({"a.puml": FAULTY + added})
    assert lines(repo.report("check", "--staged")) == [wanted]


def test_a_new_file_adds_all_that_it_has_and_a_moved_one_nothing(repo):
    repo.stage({"a.puml": FAULTY})
    assert repo.report("check", "--staged")["verdict"] == "fail"
    repo.commit()
    repo.git("mv", "a.puml", "b.puml")
    assert repo.report("check", "--staged")["verdict"] == "pass"


def test_a_diagram_that_opts_in_is_held_to_its_old_faults(repo):
    repo.commit({"a.puml": FAULTY})
    repo.stage({"a.puml": FAULTY + "' archline:\n"})
    assert lines(repo.report("check", "--staged")) == [("UML022", 3), ("UML021", 5)]


def test_a_file_that_the_hook_is_given_without_a_change_is_judged_whole(repo):
    """As with `pre-commit run --all-files`."""
    repo.commit({"a.puml": FAULTY})
    assert repo.archline("hook", "a.puml").returncode == 1


def test_old_faults_on_record_are_not_taken_for_paid(repo):
    repo.commit({"a.puml": FAULTY})
    repo.archline("baseline")
    repo.git("add", ".")
    repo.commit()
    repo.stage({"a.puml": FAULTY + "' A note.\n"})
    report = repo.report("check", "--staged")
    assert (codes(report), len(report["baseline"])) == ([], 2)


def test_a_new_rule_is_held_against_an_untouched_illustration(repo):
    repo.commit({"docs/a.puml": "[web] --> [db]\n"})
    rule = {"id": "R", "source": "web", "deny": ["db"]}
    repo.stage({"architecture.matrix.json": {"rules": [rule]}})
    assert codes(repo.report("check", "--staged")) == ["UML023_DISALLOWED_EDGE"]


@pytest.mark.parametrize("gate", [[], ["--since", "HEAD", "--policy", "strict"]])
def test_one_that_never_could_be_read_is_said_to_be_unchecked(repo, gate):
    repo.commit({"a.puml": BROKEN})
    repo.stage({"a.puml": BROKEN + "component b\n"})
    done = repo.archline("check", "--staged", *gate)
    assert done.returncode == 0
    assert "warning GRAPH_INVALID" in done.stdout and "is not checked" in done.stdout


@pytest.mark.parametrize(
    "before",
    [
        {"a.puml": "component a\n"},
        {"a.puml": BROKEN, "a.matrix.json": {"rules": []}},
    ],
    ids=["newly broken", "with a matrix"],
)
def test_other_unreadable_files_are_refused(repo, before):
    repo.commit(before)
    repo.stage({"a.puml": BROKEN + "component b\n"})
    assert repo.archline("check", "--staged").returncode == 1


def test_a_merge_only_warns_of_what_the_other_branch_brings(repo):
    repo.commit({"notes.txt": ""})
    repo.git("switch", "--quiet", "--create", "side")
    repo.commit({"a.puml": FAULTY})
    repo.git("switch", "--quiet", "main")
    repo.git("merge", "--quiet", "--no-ff", "--no-commit", "side")
    assert repo.report("check", "--staged")["verdict"] == "pass_with_findings"


def test_so_does_a_merge_that_git_commits_by_itself(repo):
    repo.commit({"notes.txt": ""})
    repo.git("switch", "--quiet", "--create", "side")
    repo.commit({"a.puml": FAULTY})
    repo.git("switch", "--quiet", "main")
    repo.archline("install", "--git-hook")
    merged = repo.run("git", "merge", "--no-ff", "--no-edit", "side")
    assert merged.returncode == 0
    assert "warning UML021" in merged.output


PARTS = "component a\ncomponent b\ncomponent c\n{}\na --> b\n' one\n' two\n{}\n"


@pytest.mark.parametrize(
    ("theirs", "ours", "typed", "severity"),
    [
        ("c --> ghost", "b --> c", "", "warning"),
        ("c ..> b", "a --> c", "b --> ghost\n", "error"),
        ("c --> a", "b --> c", "", "error"),
    ],
    ids=["brought", "typed in the merge", "a cycle that neither had"],
)
def test_a_mistake_in_a_file_that_both_branches_changed(repo, theirs, ours, typed, severity):
    repo.commit({"a.puml": PARTS.format("", "")})
    repo.git("switch", "--quiet", "--create", "side")
    repo.commit({"a.puml": PARTS.format(theirs, "")})
    repo.git("switch", "--quiet", "main")
    repo.commit({"a.puml": PARTS.format("", ours)})
    repo.git("merge", "--quiet", "--no-commit", "side")
    repo.stage({"a.puml": PARTS.format(theirs, ours) + typed})
    [finding] = repo.report("check", "--staged")["findings"]
    assert finding["severity"] == severity


def severities_in_merge(repo, base, theirs, ours, typed=None):
    """Each is files by path. Two branches are merged if `theirs` is a list."""
    repo.commit(base)
    branches = []
    for number, files in enumerate(theirs if isinstance(theirs, list) else [theirs]):
        branches.append(f"side{number}")
        repo.git("switch", "--quiet", "--create", branches[-1], "main")
        repo.commit(files)
    repo.git("switch", "--quiet", "main")
    repo.commit(ours)
    repo.git("merge", "--quiet", "--no-commit", *branches)
    repo.stage(typed or {})
    return [finding["severity"] for finding in repo.report("check", "--staged")["findings"]]


def test_a_declaration_that_the_other_branch_removed(repo):
    base = CLASSES + "\n\n"
    theirs = {"a.mmd": base.replace("class Line\n", "")}
    ours = {"a.mmd": base + "Order --> Tax\n"}
    assert severities_in_merge(repo, {"a.mmd": base}, theirs, ours) == ["warning"]


def test_a_mistake_that_one_of_several_branches_brings(repo):
    base = {"a.puml": PARTS.format("b --> c", "")}
    theirs = [{"one.txt": ""}, {"a.puml": PARTS.format("b --> c", "c --> ghost")}]
    assert severities_in_merge(repo, base, theirs, {"ours.txt": ""}) == ["warning"]


def test_a_mistake_that_is_typed_into_an_include_during_a_merge(repo):
    base = {"a.puml": "!include b.iuml\ncomponent a\na --> b\n", "b.iuml": "component b\n"}
    typed = {"b.iuml": "' empty\n"}
    assert severities_in_merge(repo, base, {"one.txt": ""}, {"ours.txt": ""}, typed) == ["error"]


def test_a_conflict_that_is_settled_for_our_side_adds_nothing(repo):
    repo.commit({"a.puml": FAULTY})
    repo.git("switch", "--quiet", "--create", "side")
    repo.commit({"a.puml": FAULTY + "' theirs\n"})
    repo.git("switch", "--quiet", "main")
    repo.commit({"a.puml": FAULTY + "' ours\n"})
    assert repo.run("git", "merge", "side").returncode == 1
    repo.stage({"a.puml": FAULTY + "' ours\n"})
    assert repo.archline("hook", "a.puml").returncode == 0


def test_removing_a_declaration_that_an_arrow_needs(repo):
    repo.commit({"a.mmd": CLASSES})
    repo.stage({"a.mmd": CLASSES.replace("class Line\n", "")})
    [finding] = repo.report("check", "--staged")["findings"]
    assert finding["message"] == "Line is still used, and this change removes its declaration"
    assert (finding["line"], finding["severity"]) == (3, "error")


def test_a_diagram_that_joins_a_file_has_removed_nothing(judge_change):
    first = "@startuml\nclass Order\nclass Line\nOrder *-- Line\n@enduml\n"
    second = "@startuml\nclass Cart\nCart --> Order\n@enduml\n"
    assert judge_change({"a.puml": first}, {"a.puml": second + first}).findings == ()


def test_opting_out_is_a_loosening(judge_change):
    before = {"a.mmd": CLASSES + "%% archline:\n"}
    report = judge_change(before, {"a.mmd": CLASSES + "Line --> Order\n"})
    turned, hidden = (finding.message for finding in report.findings)
    assert "into an illustration" in turned
    assert hidden.startswith("this change hides UML022_CYCLE")


def test_deleting_one_that_the_nearest_matrix_is_not_about_loosens_nothing(repo):
    matrix = {"rules": [{"id": "R", "source": "db", "deny": ["web"]}]}
    files = {"shop.graph.json": graph("web>db"), "architecture.matrix.json": matrix}
    repo.commit(files | {"a.mmd": CLASSES, "b.puml": "[web] --> [db]\n"})
    repo.git("rm", "--quiet", "a.mmd", "b.puml")
    [finding] = repo.report("check", "--staged")["findings"]
    assert (finding["code"], finding["file"]) == ("RULES_LOOSENED", "b.puml")
