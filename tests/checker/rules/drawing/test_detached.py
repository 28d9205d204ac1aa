import pytest

from support import check_files, graph

PARENT = "top.graph.json"
CHILD = "child.graph.json"


def levels(parent, child):
    return {PARENT: graph(*parent), CHILD: graph(*child, archline={"parent": PARENT})}


CHAIN = ["a>b", "b>c"]
RENAMED = ["a>bee", "bee>c"]


@pytest.mark.parametrize(
    ("parent", "child", "severity", "file", "words"),
    [
        (RENAMED, CHAIN, "error", CHILD, "renames b to bee in the parent"),
        (CHAIN, RENAMED, "warning", PARENT, "renames b to bee in the child"),
        (["a>b"], CHAIN, "warning", CHILD, "takes c out of the parent"),
        (["a>b", {"id": "q", "kind": "queue"}, "b>q"], CHAIN, "warning", CHILD, "takes c out"),
        (CHAIN, ["a>b"], "warning", PARENT, "takes c out of the child"),
    ],
)
def test_a_shared_node_that_leaves_one_level(judge_change, parent, child, severity, file, words):
    [finding] = judge_change(levels(CHAIN, CHAIN), levels(parent, child)).findings
    assert (finding.code.name, finding.severity) == ("LEVEL_DETACHED", severity)
    assert (finding.place.file, words in finding.message) == (file, True)


@pytest.mark.parametrize("both", [RENAMED, ["a>b"], [*CHAIN, "c>d"]])
def test_a_change_to_both_levels_is_quiet(judge_change, both):
    assert judge_change(levels(CHAIN, CHAIN), levels(both, both)).findings == ()


def test_a_node_that_was_never_shared_may_go(judge_change):
    assert judge_change(levels(CHAIN, ["a>b", "b>x"]), levels(["a>b"], ["a>b"])).findings == ()


def test_a_child_that_shares_nothing():
    [finding] = check_files(levels(CHAIN, ["x>y"]))["findings"]
    assert (finding["code"], finding["file"]) == ("LEVEL_DETACHED", CHILD)


def test_the_hook_sees_a_text_child_that_is_left_behind(repo):
    child = f"flowchart LR\n%% archline: parent={PARENT}\na --> b --> c\n"
    repo.commit({PARENT: graph(*CHAIN), "child.mmd": child})
    repo.stage({PARENT: graph(*RENAMED)})
    done = repo.archline("hook")
    assert (done.returncode, "child.mmd:3: error LEVEL_DETACHED" in done.stdout) == (1, True)
