"""An object that git lacks ends the command, and the message says how to fetch it."""

import re

import pytest

from support import Repo, graph

FILE = "architecture.graph.json"
NODES = [{"id": name, "refs": [f"src/{name}"]} for name in ("web", "stock")]
FILTERS = pytest.mark.parametrize("filter_", ["blob:none", "tree:0"])


def shop(*parts, **header):
    return graph(*NODES, *parts, archline={"reconcile": True}, **header)


@pytest.fixture
def origin(repo):
    """Its branch `work` drops a rule and breaks it."""
    repo.git("config", "uploadpack.allowFilter", "true")
    rule = {"id": "R1", "source": "web", "deny": ["stock"]}
    repo.stage({"src/web/__init__.py": "x = 1\n", "src/stock/__init__.py": "y = 1\n"})
    repo.commit({FILE: shop(), "architecture.matrix.json": {"rules": [rule]}})
    repo.git("switch", "-c", "work")
    repo.stage({"src/web/__init__.py": "import stock\n"})
    repo.commit({FILE: shop("web>stock"), "architecture.matrix.json": {"rules": []}})
    return repo


def clone(origin, *options):
    folder = origin.root.with_name("clone")
    origin.git("clone", "--config=maintenance.auto=false", *options, origin.root.as_uri(), folder)
    return Repo(folder)


def commands_in(refused):
    assert refused.returncode == 2 and "partial clone lacks" in refused.stderr, refused.output
    return re.findall("`(git .*?)`", refused.stderr)


@FILTERS
@pytest.mark.parametrize(
    "command",
    [
        "check --since origin/main --policy strict",
        "check --staged --since origin/main --policy strict",
        "hook --since origin/main --policy strict",
        "review --policy strict --since origin/main",
        f"diff origin/main:{FILE}",
    ],
)
def test_the_same_verdict_or_none(origin, filter_, command):
    whole = origin.archline(*command.replace("origin/", "").split())
    part = clone(origin, f"--filter={filter_}")
    fetch, *_ = commands_in(part.archline(*command.split()))
    part.git(*fetch.split()[1:])
    after = part.archline(*command.split())
    assert (after.returncode, after.stdout) == (whole.returncode, whole.stdout)


@FILTERS
def test_what_needs_no_history_works(origin, filter_):
    part = clone(origin, f"--filter={filter_}")
    part.stage({"src/web/more.py": "import stock\n"})
    for command in ("check", "hook", "status", "baseline"):
        assert part.archline(command).returncode == 0


def test_one_object_can_be_fetched_alone(origin):
    part = clone(origin, "--filter=blob:none")
    _, fetch_one = commands_in(part.archline("diff", f"origin/main:{FILE}"))
    part.git(*fetch_one.split()[1:])
    assert "+ edge web -> stock" in part.archline("diff", f"origin/main:{FILE}").stdout


def test_source_outside_a_sparse_checkout(origin):
    part = clone(origin, "--filter=blob:none", "--sparse")
    for command in ("check", "baseline", "scan", "sync"):
        commands_in(part.archline(command))


@FILTERS
def test_a_stale_save_is_not_let_through(origin, filter_):
    origin.commit({FILE: shop("web>stock", title="New")}, "Title", "--author=A <a@example.com>")
    part = clone(origin, f"--filter={filter_}")
    part.stage({FILE: shop("web>stock", "extra")})
    fetch, *_ = commands_in(part.archline("hook"))
    commands_in(part.archline("recover", FILE))
    part.git(*fetch.split()[1:])
    assert "STALE_REV" in part.archline("hook").output


def test_a_shallow_clone(origin):
    shallow = clone(origin, "--depth=1", "--no-single-branch")
    done = shallow.archline("check", "--since", "origin/main")
    assert done.returncode == 2 and "git fetch --unshallow" in done.stderr
    shallow.stage({FILE: shop("web>stock", title="New")})
    assert shallow.archline("hook").returncode == 0


def test_a_lost_object(origin):
    blob = origin.git("rev-parse", f"main:{FILE}").strip()
    (origin.root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    done = origin.archline("check", "--since", "main")
    assert done.returncode == 2 and FILE in done.stderr and "git fsck" in done.stderr


def test_an_old_version_of_a_graph_is_named_by_its_path(origin):
    partial = clone(origin, "--filter=blob:none")
    partial.archline("node", "set", FILE, "web", "label=Web")
    partial.git("add", FILE)
    refused = partial.archline("check", "--staged")
    assert refused.returncode == 2 and f"lacks a version of {FILE}," in refused.stderr
