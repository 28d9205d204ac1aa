"""`If-Match` and `If-None-Match`, against a real server on loopback."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from clients.served import serving

from archline import rev_of
from archline.canonical.base.lock import write_lock
from support import Repo, graph

FILE = "shop.graph.json"
MISSING = "missing.graph.json"
SHOP = graph({"id": "a", "count": 0})
REV = rev_of(SHOP)
SAVED = graph("a>b")
GRAPH = {"graph": json.loads(SAVED)}


@pytest.fixture(scope="module")
def _served(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("served") / "repo")
    repo.commit({FILE: SHOP})
    with serving(repo.root) as client:
        yield repo, client


@pytest.fixture
def repo(_served):
    repo, _ = _served
    repo.write({FILE: SHOP})
    (repo.root / MISSING).unlink(missing_ok=True)
    return repo


@pytest.fixture
def client(_served, repo):
    _, client = _served
    return client


@pytest.mark.parametrize(
    ("headers", "rev", "status"),
    [
        ({"If-Match": f'"{REV}"'}, None, 200),
        ({"If-Match": REV}, None, 200),
        ({"If-Match": f'"a,b" , W/"c",,"{REV}"'}, None, 200),
        ({"If-Match": f'"{REV}"'}, REV, 200),
        ({"If-Match": "*"}, REV, 200),
        ({"If-Match": "*"}, None, 428),
        ({"If-Match": "*"}, "old", 409),
        ({"If-Match": f'"{REV}"'}, "old", 409),
        ({"If-Match": '"old"'}, REV, 412),
        ({"If-Match": '"old"'}, "old", 412),
        ({"If-Match": '"old"'}, None, 412),
        ({"If-Match": f'W/"{REV}"'}, REV, 412),
        ({"If-Match": f'"x,{REV},y"'}, REV, 412),
        ({"If-Match": '"*"'}, REV, 412),
        ({"If-Match": ""}, REV, 412),
        ({"If-None-Match": "*"}, REV, 412),
        ({"If-None-Match": "*"}, None, 412),
        ({"If-None-Match": f'"other", W/"{REV}"'}, REV, 412),
        ({"If-None-Match": '"other"'}, REV, 200),
        ({"If-None-Match": '"other"'}, None, 428),
        ({"If-Match": f'"{REV}"', "If-None-Match": f'"{REV}"'}, REV, 412),
    ],
)
def test_a_put_over_a_file(repo, client, headers, rev, status):
    body = GRAPH
    if rev:
        body = GRAPH | {"rev": rev}
    reply = client.put(FILE, body, headers)
    assert reply.status == status, reply.body
    assert repo.read(FILE) == (SAVED if status == 200 else SHOP)
    if status == 412:
        assert (reply.data["rev"], reply.data["graph"]) == (REV, json.loads(SHOP))
        assert reply.data["error"].startswith(FILE) and "-Match" in reply.data["error"]


@pytest.mark.parametrize(
    ("headers", "rev", "status"),
    [
        ({"If-None-Match": "*"}, None, 200),
        ({"If-None-Match": "*"}, "new", 200),
        ({"If-None-Match": '"new"'}, "new", 200),
        ({"If-None-Match": "*"}, REV, 409),
        ({"If-Match": "*"}, "new", 412),
        ({"If-Match": '"new"'}, None, 412),
        ({"If-Match": f'"{REV}"'}, None, 412),
    ],
)
def test_a_put_where_there_is_no_file(repo, client, headers, rev, status):
    assert client.put(MISSING, GRAPH | {"rev": rev}, headers).status == status
    assert (repo.root / MISSING).exists() == (status == 200)


def test_the_lines_of_a_header_are_one_list(client):
    body = json.dumps(GRAPH).encode()
    with client.connect() as connection:
        connection.putrequest("PUT", f"/graphs/{FILE}")
        for tag in ("old", REV, "older"):
            connection.putheader("If-Match", f'"{tag}"')
        connection.putheader("Content-Length", len(body))
        connection.endheaders(body)
        assert connection.getresponse().status == 200


@pytest.mark.parametrize(("tag", "status"), [("old", 412), (REV, 422)])
def test_a_precondition_comes_before_the_body(client, tag, status):
    assert client.put(FILE, b"broken", {"If-Match": f'"{tag}"'}).status == status


@pytest.mark.parametrize(("tag", "status"), [("*", 200), (f'"{REV}"', 412)])
def test_a_merge_needs_its_precondition_to_hold(repo, client, tag, status):
    client.get(FILE)
    repo.write({FILE: graph({"id": "a", "count": 0}, "theirs")})
    body = {"rev": REV, "merge": True, "graph": json.loads(graph({"id": "a", "count": 1}))}
    assert client.put(FILE, body, {"If-Match": tag}).status == status
    assert b"theirs" in repo.read(FILE)


@pytest.mark.parametrize("method", ["GET", "HEAD"])
@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        (FILE, {"If-Match": f'"{REV}"'}, 200),
        (FILE, {"If-Match": '"old"'}, 412),
        (FILE, {"If-Match": '"old"', "If-None-Match": "*"}, 412),
        (FILE, {"If-Match": "*", "If-None-Match": "*"}, 304),
        (MISSING, {"If-Match": "*"}, 404),
    ],
)
def test_reading(client, method, path, headers, status):
    assert client.request(method, f"/graphs/{path}", None, headers).status == status


@pytest.mark.parametrize(
    ("path", "headers"), [(FILE, {"If-Match": f'"{REV}"'}), (MISSING, {"If-None-Match": "*"})]
)
def test_of_clients_that_wait_for_the_lock_only_one_wins(repo, client, path, headers):
    bodies = [{"graph": json.loads(graph(f"n{number}"))} for number in range(6)]
    with ThreadPoolExecutor(len(bodies)) as pool:
        with write_lock(str(repo.root / path)):
            waiting = [pool.submit(client.put, path, body, headers) for body in bodies]
            assert {client.get(FILE).status for _ in range(20)} == {200}
        statuses = [each.result().status for each in waiting]
    assert sorted(statuses) == [200, 412, 412, 412, 412, 412]
    assert repo.read(path) == graph(f"n{statuses.index(200)}")


def test_racing_clients_lose_no_update(repo, client):
    def count_to(updates):
        while updates:
            loaded = client.get(FILE)
            document = loaded.data["graph"]
            document["nodes"][0]["count"] += 1
            reply = client.put(FILE, {"graph": document}, {"If-Match": loaded.headers["ETag"]})
            assert reply.status in (200, 412)
            if reply.status == 200:
                updates -= 1

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count_to, [10] * 4))
    assert repo.read(FILE) == graph({"id": "a", "count": 40})
