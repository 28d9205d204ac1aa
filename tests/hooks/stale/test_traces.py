"""What a second writer leaves behind, when everyone commits under one address."""

import json

import pytest
from stale_support import AGENT, FILE, drawn, edit, severities, stale

from archline import serialize_graph
from support import graph

TRAILER = "Label a\n\nCo-authored-by: Agent <agent@example.com>"


def traces(repo, *command):
    return [finding["evidence"]["trace"] for finding in stale(repo, *command)]


def indented(data, indent=2):
    return json.dumps(json.loads(data), indent=indent)


def with_edges(*edges):
    document = json.loads(drawn())
    document["edges"] += edges
    return serialize_graph(document)


@pytest.fixture
def labelled(started):
    """The user's own last commit labels `a`, by hand."""
    started.commit({FILE: drawn(a="1")})
    return started


@pytest.mark.parametrize(
    ("staged", "wanted"),
    [
        (drawn("a>d"), []),
        (drawn("b>d", "d>a", a="More"), ["error"]),
        (drawn("d>c"), []),
        (drawn("c>a"), []),
        (drawn("a>d", b="More"), []),
        (drawn("a>new"), []),
        (with_edges({"from": "a", "to": "d", "label": "too"}), ["warning"]),
    ],
    ids=["end", "unlike", "start", "reversed", "and more", "to a new node", "and its label"],
)
def test_correcting_anothers_edge(started, staged, wanted):
    started.commit({FILE: drawn("a>c")}, "Link", *AGENT)
    started.stage({FILE: staged})
    assert severities(started) == wanted


def test_an_edge_whose_id_is_made_of_its_ends_can_be_corrected(started):
    started.commit({FILE: with_edges({"id": "a-c", "from": "a", "to": "c"})}, "Link", *AGENT)
    started.stage({FILE: with_edges({"id": "a-d", "from": "a", "to": "d"})})
    assert severities(started) == []


def test_one_new_edge_corrects_only_one(started):
    started.commit({FILE: drawn("a>c", "b>d")}, "Link", *AGENT)
    started.stage({FILE: drawn("a>d")})
    assert severities(started) == ["error"]


def test_an_edge_that_went_with_its_node_is_not_corrected(started):
    started.commit({FILE: drawn("a>clerk")}, "Add", *AGENT)
    started.stage({FILE: drawn("a>d")})
    (found,) = stale(started)
    assert found["evidence"]["records"] == ["node clerk", "edge a -> clerk"]


def test_correcting_anothers_ref_is_not_blocked(started):
    started.commit({FILE: drawn({"id": "a", "refs": ["x"]})}, "Bind", *AGENT)
    started.stage({FILE: drawn({"id": "a", "refs": ["y"]})})
    assert severities(started) == ["warning"]


@pytest.mark.parametrize(
    "renamed",
    [
        drawn("a>teller", teller="The Clerk"),
        drawn("a>teller", teller="The Teller"),
        drawn("a>teller", "teller>d", teller="The Clerk", b="More"),
    ],
    ids=["its id", "its label too", "with more edits"],
)
def test_renaming_anothers_new_node_by_hand(started, renamed):
    started.commit({FILE: drawn("a>clerk", clerk="The Clerk")}, "Add", *AGENT)
    started.stage({FILE: renamed})
    assert severities(started) == []


def test_renaming_through_the_store(started):
    started.commit({FILE: drawn("a>clerk", clerk="Clerk")}, "Add", *AGENT)
    assert started.archline("node", "rename", FILE, "clerk", "teller").returncode == 0
    edit(started, "teller", "label=Another", "x:=4")
    started.git("add", FILE)
    assert severities(started) == []


@pytest.mark.parametrize(
    ("own", "wanted"),
    [
        ({"id": "b", "x": 9}, "positions"),
        ({"id": "a", "x": 9, "y": 1}, "positions"),
        ({"id": "b", "position": {"x": 9}, "selected": True}, "positions"),
        ({"id": "b", "x": 9, "label": "Mine"}, None),
        ({"id": "new", "x": 9}, None),
    ],
)
def test_the_only_new_edits_are_positions(labelled, own, wanted):
    labelled.stage({FILE: drawn(own)})
    assert traces(labelled) == [wanted]


def test_a_position_may_lie_deeper_or_be_the_viewport(repo):
    def at(x, **labels):
        node = {"id": "b", "meta": {"owner": "us", "position": [x, 0]}}
        return graph(node, {"id": "a", **labels}, viewport={"scale": x})

    repo.commit({FILE: at(1)})
    repo.commit({FILE: at(1, label="1")})
    repo.stage({FILE: at(2)})
    assert traces(repo) == ["positions"]


def test_a_second_drag_may_leave_one_coordinate_where_it_was(repo):
    for x, y in ((0, 0), (5, 5)):
        repo.commit({FILE: drawn({"id": "a", "x": x, "y": y})})
    repo.stage({FILE: drawn({"id": "a", "x": 0, "y": 9})})
    assert severities(repo) == []


@pytest.mark.parametrize(
    ("staged", "wanted"),
    [
        (indented(drawn(b="Mine")), "layout"),
        (indented(drawn(), indent=None), "layout"),
        (drawn(b="Mine").replace(b'"label":', b'"label": '), None),
        (b"\xef\xbb\xbf" + drawn(b="Mine").replace(b"\n", b"\r\n"), None),
    ],
    ids=["indented", "one line and no edit", "a slip", "BOM and CRLF"],
)
def test_the_file_came_back_in_another_layout(labelled, staged, wanted):
    labelled.stage({FILE: staged})
    assert traces(labelled) == [wanted]


@pytest.mark.parametrize("command", [("fmt", FILE), ("hook", "--fix")], ids=" ".join)
@pytest.mark.parametrize("way_out", ["recover", "accept"])
def test_the_layout_still_counts_once_formatted_until_a_way_out(labelled, command, way_out):
    labelled.stage({FILE: indented(drawn(b="Mine"))})
    labelled.archline(*command)
    assert labelled.read(FILE) == drawn(b="Mine")
    assert traces(labelled) == ["layout"]
    labelled.stage({FILE: drawn(b="Mine", c="More")})
    assert traces(labelled) == ["layout"]
    assert labelled.archline(way_out, FILE).returncode == 0
    labelled.git("add", FILE)
    assert traces(labelled) == []


def test_a_formatted_old_copy_that_is_restored_away_is_forgotten(labelled):
    labelled.write({FILE: indented(drawn(b="Mine"))})
    labelled.archline("fmt", FILE)
    labelled.git("restore", FILE)
    labelled.stage({FILE: drawn(c="Changed my mind")})
    assert "error" not in severities(labelled)


@pytest.mark.parametrize(("indent", "wanted"), [(2, None), (4, "layout"), (0, "layout")])
def test_an_editor_may_take_back_its_own_work(started, indent, wanted):
    started.write({FILE: indented(drawn(a="1"))})
    started.archline("fmt", FILE)
    started.git("commit", "-am", "Label a")
    started.stage({FILE: indented(drawn(b="Mine"), indent) if indent else drawn(b="Mine")})
    assert traces(started) == [wanted]


@pytest.mark.parametrize(
    ("newer", "own", "wanted"),
    [
        (drawn(a="1", c="1", d="1"), drawn(b="Mine"), None),
        (drawn({"id": "a", "x": 5}), drawn({"id": "b", "x": 9}), None),
        (drawn(a="1"), drawn({"id": "b", "x": 9}), "positions"),
    ],
    ids=["a large commit", "a drag for a drag", "an edit for a drag"],
)
def test_how_much_an_editor_may_take_back_of_its_own(started, newer, own, wanted):
    started.write({FILE: indented(newer)})
    started.archline("fmt", FILE)
    started.git("commit", "-am", TRAILER)
    started.stage({FILE: indented(own)})
    assert traces(started) == [wanted]


def test_a_text_edit_takes_back_no_drag(started):
    started.commit({FILE: drawn({"id": "a", "x": 5})})
    started.stage({FILE: drawn(b="Mine")})
    assert traces(started) == ["drag"]


def test_an_untouched_old_copy_that_undoes_several_commits(labelled):
    labelled.commit({FILE: drawn(a="1", c="1")})
    labelled.stage({FILE: drawn()})
    assert traces(labelled) == ["size"]
    labelled.git("reset", "--hard")
    labelled.git("revert", "--no-commit", "HEAD", "HEAD~")
    assert traces(labelled) == []


def test_a_new_node_like_the_lost_one_hides_no_other_loss(started):
    started.commit({FILE: drawn("a>clerk", c="1")}, "Add", *AGENT)
    started.stage({FILE: drawn("a>teller")})
    (found,) = stale(started)
    assert (found["severity"], found["evidence"]["records"]) == ("error", ["node c"])


@pytest.mark.parametrize(
    "steps", [[], ["commit -am Label"], ["commit -am Label", "commit --amend"]]
)
def test_the_store_wrote_what_a_text_save_undid(started, steps):
    edit(started, "a", "label=1")
    for step in steps:
        started.git(*step.split())
    started.stage({FILE: drawn(b="Mine")})
    assert traces(started) == ["store"]


def test_a_hand_edit_is_not_the_stores_for_sharing_its_commit(started):
    edit(started, "c", "label=Written")
    started.commit({FILE: drawn(a="1")})
    started.stage({FILE: drawn(b="Mine")})
    assert traces(started) == [None]


@pytest.mark.parametrize(("by_hand", "wanted"), [(True, ["warning"]), (False, [])])
def test_removing_what_the_last_commit_added_through_the_store(started, by_hand, wanted):
    started.archline("node", "add", FILE, "clerk")
    started.git("commit", "-am", "Add")
    if by_hand:
        started.write({FILE: drawn()})
    else:
        started.archline("node", "rm", FILE, "clerk")
        edit(started, "b", "x:=4")
    started.git("add", FILE)
    assert severities(started) == wanted


@pytest.mark.parametrize(
    ("message", "wanted"),
    [
        (TRAILER, "co-author"),
        ("Label\n\nco-authored-by: Me <test@example.com>\nCo-Authored-By: Bot", "co-author"),
        ("Label\n\nCo-authored-by: Me <TEST@example.com>", None),
        ("Label\n\nReviewed-by: Agent <agent@example.com>", None),
    ],
)
def test_a_trailer_names_someone_else(started, message, wanted):
    started.commit({FILE: drawn(a="1")}, message)
    started.stage({FILE: drawn(b="Mine")})
    assert traces(started) == [wanted]


def test_an_undo_by_itself_is_not_blocked_by_a_trailer(started):
    started.commit({FILE: drawn("a>clerk")}, TRAILER)
    started.git("checkout", "HEAD~", "--", FILE)
    assert severities(started) == ["warning"]


@pytest.mark.parametrize(
    ("newer", "wanted"),
    [({"a": "2", "b": "2", "c": "2"}, ["error"]), ({"a": "2"}, [])],
    ids=["much is undone", "little is"],
)
def test_an_old_copy_may_remove_what_the_newer_work_removed(repo, newer, wanted):
    repo.commit({FILE: drawn("a>gone", a="1")})
    repo.commit({FILE: drawn(**newer)})
    repo.stage({FILE: drawn(a="1", d="Mine")})
    assert severities(repo) == wanted


@pytest.mark.parametrize(
    ("newer", "staged", "text"),
    [
        (drawn("a>clerk", c="1"), drawn(b="Mine"), '{"id":"c"}'),
        (drawn("clerk"), drawn("mine>a"), '{"id":"d"}'),
        (drawn("a>c"), drawn(b="Mine"), '{"from":"c","to":"d"}'),
        (drawn(c="1"), indented(drawn(b="Mine")), '{\n      "id": "c"'),
        (graph("a>b", "b>c", "c>d", title="Shop"), drawn(b="Mine"), '"nodes"'),
    ],
    ids=["a record that is there", "a node", "an edge", "another layout", "a whole section"],
)
def test_the_finding_stands_at_a_lost_record_or_beside_its_place(started, newer, staged, text):
    started.commit({FILE: newer})
    started.stage({FILE: staged})
    (found,) = stale(started)
    lines = started.read(FILE).decode().splitlines(keepends=True)
    assert "".join(lines[found["line"] - 1 :]).lstrip().startswith(text)
