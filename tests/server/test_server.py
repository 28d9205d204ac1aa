"""`archline serve`, as a real process on loopback."""

import json
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest
from clients.served import serving

from archline import parse_graph, rev_of, serialize_graph
from archline.canonical.base.lock import write_lock
from archline.server.messages import MAX_BODY_BYTES
from support import PROJECT, Repo, codes, graph

FILE = "docs/shop.graph.json"
SHOP = serialize_graph(
    parse_graph("""{"nodes":[
        {"id":"web","x":10,"scale":1.0,"serial":12345678901234567890},
        {"id":"api","x":20,"scale":1.0,"serial":98765432109876543210},
        {"id":"db","x":30,"ratio":1e2}],
      "edges":[{"from":"web","to":"api","weight":1.0},{"from":"api","to":"db"}]}""")
)
SAVE = {"rev": rev_of(SHOP), "graph": json.loads(graph("a>b"))}


@pytest.fixture(scope="module")
def _served(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("served") / "repo")
    repo.commit({FILE: SHOP, "package.json": "{}", ".gitignore": "build/\n"})
    with serving(repo.root / "docs") as client:
        yield repo, client


@pytest.fixture
def repo(_served):
    repo, _ = _served
    repo.git("checkout", "--", ".")
    repo.git("clean", "-fdxq")
    return repo


@pytest.fixture
def client(_served, repo):
    _, client = _served
    return client


def two_editors(repo, client, *arguments):
    if not shutil.which("node"):
        pytest.skip("needs node")
    url = f"http://127.0.0.1:{client.port}/graphs/{FILE}"
    done = repo.run("node", PROJECT / "tests/clients/editor.mjs", url, *arguments)
    assert done.returncode == 0, done.output
    return json.loads(done.stdout).values()


def test_a_node_client_changes_one_line_and_a_stale_one_is_refused(repo, client):
    first, second = two_editors(repo, client, "web", "api")
    assert repo.read(FILE) == SHOP.replace(b'"x":10', b'"x":50')
    assert repo.git("diff", "--numstat") == f"1\t1\t{FILE}\n"
    assert first == {"status": 200, "rev": rev_of(repo.read(FILE)), "findings": []}
    assert (second["status"], second["rev"], second["conflicts"]) == (409, first["rev"], [])
    assert [node["x"] for node in second["graph"]["nodes"]] == [50, 20, 30]


def test_a_stale_node_client_can_merge_and_is_given_the_result(repo, client):
    _, second = two_editors(repo, client, "web", "api", "merge")
    assert repo.read(FILE) == SHOP.replace(b'"x":10', b'"x":50').replace(b'"x":20', b'"x":27')
    assert (second["status"], second["rev"]) == (200, rev_of(repo.read(FILE)))
    assert [node["x"] for node in second["graph"]["nodes"]] == [50, 27, 30]


def test_a_merge_that_conflicts_names_the_record(repo, client):
    _, second = two_editors(repo, client, "web", "web", "merge")
    assert repo.read(FILE) == SHOP.replace(b'"x":10', b'"x":50')
    assert second["status"] == 409
    assert ["web" in conflict for conflict in second["conflicts"]] == [True]


def test_the_listing_has_what_is_served_and_not_ignored(repo, client):
    repo.write({"new.graph.json": b"broken", "build/x.graph.json": SHOP, "../o.graph.json": SHOP})
    (repo.root / "out.graph.json").symlink_to("../o.graph.json")
    assert client.request("GET", "/graphs").data["graphs"] == [
        {"path": FILE, "rev": rev_of(SHOP)},
        {"path": "new.graph.json", "rev": rev_of(b"broken")},
    ]


def test_the_rev_is_the_etag(repo, client):
    reply = client.get(FILE)
    tag = reply.headers["ETag"]
    assert (reply.data["rev"], tag) == (rev_of(SHOP), f'"{rev_of(SHOP)}"')
    for header in (tag, f'"other", W/{tag}'):
        cached = client.get(FILE, {"If-None-Match": header})
        assert (cached.status, cached.body) == (304, b"")
    repo.write({FILE: graph("a>b")})
    assert client.get(FILE, {"If-None-Match": tag}).data["graph"] == SAVE["graph"]


def test_any_name_can_be_created_and_numbers_keep_their_spelling(repo, client):
    name = "docs/図 #1%.graph.json"
    body = b'{"rev":"new","graph":%s}' % SHOP
    assert client.put(quote(name), body).data["rev"] == rev_of(SHOP)
    assert repo.read(name) == SHOP
    assert SHOP.rstrip() in client.get(quote(name)).body
    again = client.put(quote(name), body)
    assert again.status == 409 and SHOP.rstrip() in again.body
    assert str(repo.root) not in again.data["error"]


def test_findings_are_those_of_the_check(repo, client):
    dangling = {"nodes": [{"id": "a"}], "edges": [{"from": "a", "to": "gone"}]}
    reply = client.put(FILE, SAVE | {"graph": dangling})
    assert reply.status == 200 and "UML021_DANGLING_REFERENCE" in codes(reply.data)
    assert reply.data["findings"] == repo.report("check", FILE)["findings"]


def test_a_save_that_cannot_be_checked_says_so(repo, client):
    repo.write({"archline.toml": "exclued = []"})
    reply = client.put(FILE, SAVE)
    assert (reply.status, reply.data["findings"]) == (200, None)
    assert "exclued" in reply.data["error"] and repo.read(FILE) == graph("a>b")


def test_a_broken_file_is_explained_and_can_be_replaced(repo, client):
    repo.write({FILE: b'{\n"nodes": oops}'})
    broken = client.get(FILE)
    stale = client.put(FILE, SAVE)
    assert broken.status == 422 and f"{FILE}: line 2" in broken.data["error"]
    assert (stale.status, stale.data["graph"]) == (409, None)
    assert client.put(FILE, SAVE | {"rev": broken.data["rev"]}).status == 200


def test_a_deleted_file_is_not_brought_back(repo, client):
    (repo.root / FILE).unlink()
    reply = client.put(FILE, SAVE)
    assert (reply.status, reply.data["rev"], reply.data["graph"]) == (409, "new", None)
    assert client.get(FILE).status == 404


@pytest.mark.parametrize(
    "body, status, cause",
    [
        ({"graph": SAVE["graph"]}, 428, "rev"),
        (SAVE["graph"], 428, "rev"),
        (SAVE | {"rev": None}, 428, "rev"),
        (SAVE | {"rev": 7}, 422, "rev"),
        (SAVE | {"merge": "no"}, 422, "merge"),
        (SAVE | {"merg": True}, 422, "merge"),
        ({"rev": SAVE["rev"]}, 422, "graph"),
        (SAVE | {"graph": {"edges": []}}, 422, "nodes"),
        (SAVE | {"graph": {"nodes": [{"id": "a"}, {"id": "a"}]}}, 422, "repeated"),
        (SAVE | {"graph": {"nodes": [], "x": float("nan")}}, 422, "NaN"),
        (SAVE | {"graph": {"nodes": [], "x": "\ud800"}}, 422, "surrogate"),
        (b'{"rev":"new","graph":{"nodes":[],"nodes":[]}}', 422, "nodes"),
        pytest.param(b"[" * 100_000, 422, "nested", id="deep"),
        (b'{"rev":"\xff"}', 422, "UTF-8"),
        (b"[]", 422, "object"),
        (b"", 422, "line 1"),
    ],
)
def test_a_bad_body_is_refused(repo, client, body, status, cause):
    reply = client.put(FILE, body)
    assert reply.status == status and cause in reply.data["error"], reply.body
    assert repo.read(FILE) == SHOP


@pytest.mark.parametrize(
    "path, status",
    [
        ("../outside.graph.json", 403),
        ("docs/%2e%2e/%2e%2e%2foutside.graph.json", 403),
        ("{above}/outside.graph.json", 403),
        ("link.graph.json", 403),
        ("up/outside.graph.json", 403),
        (".git/own.graph.json", 403),
        (".GIT/own.graph.json", 403),
        ("own/own.graph.json", 403),
        ("package.graph.json", 403),
        ("package.json", 404),
        ("a%00.graph.json", 404),
        ("folder.graph.json", 404),
        ("no/folder.graph.json", 404),
    ],
)
def test_only_graphs_inside_the_repository_are_served(repo, client, path, status):
    files = ["../outside.graph.json", ".git/own.graph.json", "package.json"]
    repo.write(dict.fromkeys(files, SHOP))
    links = {"link.graph.json": files[0], "up": "..", "own": ".git", "package.graph.json": files[2]}
    for name, target in links.items():
        (repo.root / name).symlink_to(target)
    (repo.root / "folder.graph.json").mkdir()
    path = path.format(above=repo.root.parent)
    replies = client.get(path), client.put(path, SAVE), client.put(path, SAVE | {"rev": "new"})
    assert [reply.status for reply in replies] == [status] * 3
    assert [repo.read(file) for file in files] == [SHOP] * 3


@pytest.mark.parametrize(
    "name, value",
    [
        ("Host", "example.com"),
        ("Host", "localhost.example.com:80"),
        ("Host", "localhost:80@example.com"),
        ("Host", ""),
        ("Origin", "https://example.com"),
        ("Origin", "http://127.0.0.1:1"),
        ("Origin", "null"),
    ],
)
def test_a_foreign_host_or_origin_is_refused(repo, client, name, value):
    for reply in (client.get(FILE, {name: value}), client.put(FILE, SAVE, {name: value})):
        assert reply.status == 403 and name in reply.data["error"]
    assert repo.read(FILE) == SHOP


@pytest.mark.parametrize("host", ["localhost", "LocalHost:8000", "[::1]:8000"])
def test_its_own_origin_is_served(client, host):
    assert client.put(FILE, SAVE, {"Host": host, "Origin": f"http://{host}"}).status == 200


def test_other_methods_are_refused(repo, client):
    reply = client.request("DELETE", f"/graphs/{FILE}")
    assert reply.status == 405 and "PUT" in reply.headers["Allow"] and reply.data["error"]
    assert repo.read(FILE) == SHOP


@pytest.mark.parametrize("declared", [True, False])
def test_an_oversized_body_is_refused_before_it_ends(repo, client, declared):
    with client.connect() as connection:
        connection.putrequest("PUT", f"/graphs/{FILE}")
        if declared:
            connection.putheader("Content-Length", MAX_BODY_BYTES + 1)
            connection.endheaders()
        else:
            connection.putheader("Transfer-Encoding", "chunked")
            connection.endheaders()
            for _ in range((MAX_BODY_BYTES >> 20) + 1):
                connection.send(b"100000\r\n%s\r\n" % (b" " * 0x100000))
        assert connection.getresponse().status == 413
    assert repo.read(FILE) == SHOP


def test_a_body_that_is_cut_short_is_not_saved(repo, client):
    body = json.dumps(SAVE)
    with client.connect() as connection:
        connection.request("PUT", f"/graphs/{FILE}", body, {"Content-Length": len(body) + 1})
    assert client.get(FILE).data["rev"] == rev_of(SHOP)


def test_a_write_that_waits_for_the_lock_holds_up_no_one_else(repo, client):
    with ThreadPoolExecutor() as pool:
        with write_lock(str(repo.root / FILE)):
            waiting = pool.submit(client.put, FILE, SAVE)
            assert {client.get(FILE).data["rev"] for _ in range(20)} == {rev_of(SHOP)}
            assert not waiting.done()
        assert waiting.result().status == 200


def test_a_port_in_use_is_explained(repo, client):
    done = repo.archline("serve", "--port", str(client.port))
    assert done.returncode == 2 and f"port {client.port}: it is in use" in done.stderr


@pytest.mark.parametrize("missing", ["starlette", "uvicorn"])
def test_without_the_extra_it_says_what_to_install(folder, missing):
    program = f"""import sys; sys.modules["{missing}"] = None
from archline import *
from archline.cli import main; main()"""
    done = folder.run(sys.executable, "-c", program, "serve", "--port", "0")
    assert done.returncode == 2 and "pip install '.[serve]'" in done.stderr


_MOUNTED = """
import socket, archline, uvicorn
from starlette.applications import Starlette
from starlette.routing import Mount
app = Starlette(routes=[Mount("/store", archline.create_app("inner", hosts=["editor.test"]))])
listener = socket.create_server(("127.0.0.1", 0))
print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
"""


@pytest.mark.parametrize("in_git", [True, False])
def test_it_can_be_mounted_in_another_server(folder, in_git):
    folder.write({os.path.join("inner", FILE): SHOP, "beside.graph.json": SHOP})
    if in_git:
        Repo(folder.root)
        Repo(folder.root / "inner")
    with serving(folder.root, (sys.executable, "-c", _MOUNTED)) as client:
        listed = client.request("GET", "/store/graphs").data["graphs"]
        assert [row["path"] for row in listed] == [FILE]
        for host, status in (("example.com", 403), ("editor.test:8000", 200)):
            reply = client.request("PUT", f"/store/graphs/{FILE}", SAVE, {"Host": host})
            assert reply.status == status
    assert folder.read(f"inner/{FILE}") == graph("a>b")


def test_a_missing_folder_is_named(client):
    reply = client.put("no/such/new.graph.json", SAVE | {"rev": "new"})
    assert reply.status == 404
    assert "no/such/new.graph.json: there is no folder no/such;" in reply.data["error"]


def test_the_root_points_to_the_graphs(client):
    listing = client.request("GET", client.request("GET", "/").data["graphs"])
    assert [row["path"] for row in listing.data["graphs"]] == [FILE]
