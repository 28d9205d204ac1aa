"""A recorded excess may shrink, and is new if it grows."""

import json

import pytest
from rules_by_path import MATRIX, modules, path, under
from sizes import GRAPH, limit, lines, node, shop

from archline.app.check import CheckRequest, check_staged
from archline.app.debt.baseline import mark_record, update_baseline
from archline.checker.debt.baseline import BaselineError, parse_baseline
from archline.checker.debt.merging import merge_baselines
from debts import BASELINE, commit_all, new_codes, new_codes_everywhere, records
from support import graph, weakenings

BIG = "web/big.py"
BY_NODE_OR_PATH = pytest.mark.parametrize("source", ["*", path("**")])
WIDE = {"web/menu.py": "import stock.shelf\n"}


def record(repo, files):
    repo.write(files)
    update_baseline(repo.session(), add=True)
    commit_all(repo)


def prune(repo):
    update_baseline(repo.session(), add=False)


def amounts(repo):
    return [each["amount"] for each in records(repo)]


def staged_report(repo, files=()):
    repo.write(dict(files))
    repo.git("add", "--all")
    return check_staged(repo.session(), CheckRequest()).report


def staged(repo, files=()):
    return [each.message for each in staged_report(repo, files).shown]


@BY_NODE_OR_PATH
def test_a_file_may_shrink_but_not_grow(repo, source):
    record(repo, shop(limit(source, maxLines=20)) | {BIG: lines(30)})
    assert staged(repo, {BIG: lines(25)}) == []
    assert staged(repo, {BIG: lines(31)}) == [
        "the file has 31 lines, and maxLines is 20 (rule S); it has grown from 30 to 31"
    ]
    assert new_codes_everywhere(repo) == ["SRC_TOO_LARGE"]
    [message] = staged(repo, {BIG: lines(20)})
    assert message.startswith("this SRC_TOO_LARGE is gone")


@BY_NODE_OR_PATH
@pytest.mark.parametrize("has_baseline", [True, False])
def test_the_gate_keeps_what_was_gained_without_pruning(repo, source, has_baseline):
    files = shop(limit(source, maxLines=20)) | {BIG: lines(30)}
    if has_baseline:
        record(repo, files)
    repo.commit(files | {BIG: lines(25)})
    repo.stage({BIG: lines(24)})
    assert new_codes(repo, "check", "--staged", "--since", "HEAD") == []
    repo.stage({BIG: lines(28)})
    done = repo.archline("hook", "--since", "HEAD")
    assert done.returncode == 1
    assert "it has grown from 25 to 28" in done.output


def test_pruning_only_lowers_and_recording_raises_the_same_record(repo):
    record(repo, shop(limit("*", maxLines=20)) | {BIG: lines(30)})
    mark_record(repo.session(), records(repo)[0]["id"], "wontfix", "a table")
    commit_all(repo)
    [before] = records(repo)

    repo.write({BIG: lines(25)})
    prune(repo)
    assert records(repo) == [before | {"amount": 25}]
    assert staged(repo) == []
    commit_all(repo)

    repo.write({BIG: lines(5000)})
    prune(repo)
    assert amounts(repo) == [25]
    update_baseline(repo.session(), add=True)
    assert records(repo) == [before | {"amount": 5000}]
    assert staged(repo) == [
        "this change raises 1 amount in the baseline (web/big.py from 25 to 5,000)"
    ]


@BY_NODE_OR_PATH
def test_only_the_count_of_a_folder_matters(repo, source):
    record(repo, shop(limit(source, maxFiles=2)) | {"web/a.py": "a = 1", "web/b.py": "b = 1"})
    repo.git("mv", "web/a.py", "web/c.py")
    repo.git("rm", "web/b.py")
    assert staged(repo, {"web/d.py": "d = 1"}) == []
    [message] = staged(repo, {"web/e.py": ""})
    assert message.endswith("it has grown from 3 to 4")
    repo.git("rm", "-f", "web/c.py", "web/d.py")
    [message] = staged(repo)
    assert message.startswith("this SRC_TOO_LARGE is gone")


def test_a_fan_may_swap_one_node_for_another_but_not_gain_one(repo):
    files = shop(limit("web", maxFanOut=1), nodes=[node("mail")])
    record(repo, files | WIDE | modules("mail/post"))
    assert staged(repo, {"web/menu.py": "import mail.post\n"}) == []
    [message] = staged(repo, {"web/menu.py": "import mail.post, stock.shelf\n"})
    assert message.endswith("it has grown from 2 to 3")


def test_a_fan_that_grows_shows_the_added_import_first(repo):
    files = modules(*(f"p/user{number}>p/hub" for number in range(7)), "p/zed")
    record(repo, under(limit(path("p"), maxFanIn=1), files))
    [finding] = staged_report(repo, {"p/zed.py": "import p.hub\n"}).shown
    assert (finding.route[0], finding.route[-1]) == ("p/zed.py:1 imports p/hub.py", "and 3 more")


@pytest.mark.parametrize(
    ("rule", "files"),
    [
        (limit(path("stock"), maxFanIn=1), WIDE),
        (limit("stock", maxFanIn=1), WIDE),
        (limit(path("web"), maxLines=3), {"web/a.cob": lines(4)}),
        (limit("web", maxLines=3, zones=["test"]), {"web/test_a.py": lines(4)}),
    ],
)
def test_the_hook_notices_a_file_far_from_any_change_of_imports(repo, rule, files):
    repo.commit(shop(rule) | dict.fromkeys(files, ""))
    assert any(each.amount for each in staged_report(repo, files).shown)


def test_a_file_keeps_its_record_under_another_name_and_rule(repo):
    rules = [limit("web", maxLines=20), limit("stock", "T", maxLines=10)]
    record(repo, shop(*rules) | {BIG: lines(30)})
    repo.git("mv", BIG, "stock/large.py")
    assert new_codes_everywhere(repo) == []
    [message] = staged(repo, {"stock/large.py": lines(31)})
    assert message.endswith("it has grown from 30 to 31")


def test_a_renamed_folder_keeps_its_record(repo):
    files = {f"p/q/{name}.py": lines(3, name) for name in "abc"}
    record(repo, under(limit(path("p"), maxFiles=2), files))
    repo.git("mv", "p/q", "p/r")
    assert new_codes_everywhere(repo) == []
    prune(repo)
    [kept] = records(repo)
    assert (kept["about"]["folder"], kept["amount"]) == ("p/r", 3)


def test_move_and_node_rename_rewrite_the_records(repo):
    rule = limit("web", maxLines=20, maxFiles=2, maxFanOut=1)
    record(repo, shop(rule) | WIDE | {BIG: lines(30)})
    before = [(each["id"], each["amount"]) for each in records(repo)]
    assert repo.archline("move", "web", "site").returncode == 0
    assert repo.archline("node", "rename", GRAPH, "web", "site").returncode == 0
    assert [(each["id"], each["amount"]) for each in records(repo)] == before
    assert b"web" not in repo.read(BASELINE)
    assert new_codes_everywhere(repo) == []


def test_a_node_renamed_in_the_text_keeps_its_record(repo):
    record(repo, shop(limit("*", maxFanOut=1)) | WIDE)
    nodes = [{"id": "site", "refs": ["web"]}, node("orders"), node("stock")]
    renamed = graph(*nodes, "site>orders", "orders>stock", archline={"reconcile": "rules"})
    assert staged(repo, {GRAPH: renamed}) == []


def test_a_syntax_error_holds_the_record_of_a_fan_and_not_that_of_a_size(repo):
    record(repo, shop(limit("web", maxLines=20, maxFanOut=1)) | WIDE | {BIG: lines(30)})
    repo.write({"web/menu.py": "import (\n", BIG: lines(24) + "import (\n"})
    prune(repo)
    assert amounts(repo) == [2, 25]


@pytest.mark.parametrize("source", ["web", path("web")])
def test_a_ref_or_selector_that_matches_nothing_pays_no_debt(repo, source):
    record(repo, shop(limit(source, maxLines=20, maxFiles=1)) | {BIG: lines(30)})
    repo.git("mv", "web", "site")
    prune(repo)
    assert sorted(amounts(repo)) == [2, 30]


@pytest.mark.parametrize("key", ["maxLines", "maxFiles", "maxFanOut", "maxFanIn"])
@pytest.mark.parametrize("source", ["web", path("web")])
def test_raising_or_removing_a_limit_loosens_and_lowering_does_not(repo, key, source):
    def after(*rules):
        return weakenings(staged_report(repo, {MATRIX: {"rules": list(rules)}}))

    repo.commit(shop(limit(source, **{key: 5})))
    loosened = ["this change weakens rule S"]
    assert after(limit(source, **{key: 6})) == loosened
    assert after(limit(source, severity="warning", **{key: 5})) == loosened
    assert after() == loosened
    assert after(limit(source, "renamed", **{key: 4})) == []


def test_lowering_a_limit_keeps_the_record(repo):
    record(repo, shop(limit("*", maxLines=20, maxFanOut=1)) | WIDE | {BIG: lines(30)})
    rule = limit("*", maxLines=10, maxFanOut=1)
    assert staged(repo, {MATRIX: {"rules": [rule]}}) == []


def test_limiting_the_members_in_place_of_their_container_loosens(repo):
    nodes = [{"id": "back"}, node("orders", parent="back"), node("stock", parent="back")]
    repo.commit(shop(limit("back", maxFanOut=5), nodes=nodes))
    report = staged_report(repo, {MATRIX: {"rules": [limit("back.*", maxFanOut=5)]}})
    assert weakenings(report) == ["this change weakens rule S"]


def baseline(amount):
    about = {"diagram": GRAPH, "file": BIG, "limit": "maxLines"}
    row = {"id": "1", "code": "SRC_TOO_LARGE", "about": about, "status": "open", "amount": amount}
    return json.dumps({"format": 1, "findings": [] if amount is None else [row]}).encode()


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "expected"),
    [
        (30, 25, 30, [25]),
        (30, 25, 27, [25]),
        (30, 33, 35, [38]),
        (30, 35, 35, [35]),
        (30, 25, 32, [27]),
        (30, None, 25, []),
        (30, None, 35, []),
        (None, 25, 27, [27]),
    ],
)
def test_two_branches_that_change_one_amount_merge(base, ours, theirs, expected):
    for sides in ((ours, theirs), (theirs, ours)):
        merged = merge_baselines(baseline(base), *map(baseline, sides))
        assert [row["amount"] for row in json.loads(merged)["findings"]] == expected


@pytest.mark.parametrize("amount", ["30", 0, 1.5, True])
def test_an_amount_that_is_no_count_is_refused(amount):
    with pytest.raises(BaselineError, match="amount must be a whole number"):
        parse_baseline(baseline(amount))


@pytest.mark.parametrize(
    "rules",
    [
        [limit("*", maxLines=20), limit(path("web"), "W", maxLines=15, severity="warning")],
        [limit(path("**"), "renamed", maxLines=20)],
    ],
)
def test_a_record_holds_when_another_rule_reports_it(repo, rules):
    record(repo, shop(limit("*", maxLines=20)) | {BIG: lines(30)})
    mark_record(repo.session(), records(repo)[0]["id"], "wontfix", "a table")
    commit_all(repo)
    assert staged(repo, {MATRIX: {"rules": rules}}) == []
    update_baseline(repo.session(), add=True)
    assert [each["reason"] for each in records(repo)] == ["a table"]
    assert staged(repo) == []


def test_deleting_a_file_hands_its_folder_to_another_rule_quietly(repo):
    rules = [limit("*", "A", maxFiles=2), limit("*", "C", maxFiles=2, zones=["production", "test"])]
    files = dict.fromkeys(["web/a.py", "web/b.py", "web/c.py", "web/test_a.py"], "x = 1\n")
    record(repo, shop(*rules) | files)
    repo.git("rm", "-q", "web/test_a.py")
    assert staged(repo) == []


def test_a_folder_does_not_grow_into_the_record_of_one_that_joins_it(repo):
    files = {f"p/m{number}.py": lines(5, f"p{number}_") for number in range(6)}
    files |= {f"q/n{number}.py": lines(5, f"q{number}_") for number in range(3)}
    record(repo, files | {MATRIX: {"rules": [limit(path("**"), maxFiles=2)]}})
    repo.git("mv", "p/m0.py", "p/m1.py", "p/m2.py", "q")
    repo.git("rm", "-rq", "p")
    assert any("grown from 3 to 6" in message for message in staged(repo))
    prune(repo)
    assert amounts(repo) == [3]


def test_splitting_a_node_mends_its_fan(repo):
    rule = limit("*", maxFanOut=1)
    repo.commit(shop(rule) | WIDE)
    menu = {"id": "menu", "refs": ["web/menu.py"]}
    assert staged(repo, shop(rule, nodes=[menu, "menu>stock"])) == []
