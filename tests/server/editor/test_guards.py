"""Who may ask the editor's routes, and what they may reach."""

import signal
import subprocess
import sys

import pytest
from clients.editing import EditorClient, add_node
from clients.served import ARCHLINE, serving

from archline import rev_of
from archline.server.messages import MAX_BODY_BYTES
from support import PROJECT, graph

SHOP = graph("secret>b")
BROWSER = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}
GETS = ["/", "/page/index.html", "/editor/diagrams", "/editor/stamp", "/editor/paths"]
POSTS = {
    "picture": {},
    "arrows": {"pairs": []},
    "verdicts": {"from": "secret"},
    "export": {"format": "svg"},
    "redraw": {},
    "edits": {"rev": rev_of(SHOP), "edits": [add_node("c")]},
}


def test_a_browser_gets_the_page_and_a_program_what_it_always_got(client):
    page = client.request("GET", "/", headers=BROWSER)
    assert page.headers["Content-Type"] == "text/html; charset=utf-8"
    policy = page.headers["Content-Security-Policy"]
    for directive in ("default-src", "frame-ancestors", "base-uri", "form-action"):
        assert f"{directive} 'none'" in policy
    assert "unsafe" not in policy and "*" not in policy
    for accept in ({}, {"Accept": "*/*"}, {"Accept": "text/html; q=0, application/json"}):
        program = client.request("GET", "/", headers=accept)
        assert program.body == (
            b'{"graphs":"/graphs",'
            b'"help":"GET /graphs lists the graphs; GET or PUT /graphs/PATH for one"}\n'
        )
        assert program.headers["Vary"] == page.headers["Vary"] == "Accept"


def test_each_file_of_the_page_has_its_media_type(client):
    types = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
    folder = PROJECT / "archline"
    files = [file for suffix in types for file in folder.glob(f"page/**/*.{suffix}")]
    for name in ("page/picture.css", *(file.relative_to(folder).as_posix() for file in files)):
        reply = client.request("GET", f"/{name}")
        assert reply.headers.get_content_type() == types[name.rpartition(".")[2]], name
        assert reply.headers["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize("name", ["files.py", "../page/index.html", "%2e%2e/x.js", "a%00.js", ""])
def test_nothing_else_is_served_as_a_file_of_the_page(client, name):
    assert client.request("GET", f"/page/{name}").status == 404


@pytest.mark.parametrize("header", [{"Host": "example.com"}, {"Origin": "http://127.0.0.1:1"}])
def test_a_foreign_host_or_origin_is_refused_on_every_route(repo, client, header):
    repo.write({"a.graph.json": SHOP})
    replies = [client.request("GET", target, None, BROWSER | header) for target in GETS]
    bodies = {route: {"name": "a.graph.json", **body} for route, body in POSTS.items()}
    for route, body in (bodies | {"diagrams": {"path": "b.graph.json"}}).items():
        replies.append(client.request("POST", f"/editor/{route}", body, header))
    assert {reply.status for reply in replies} == {403}
    assert repo.read("a.graph.json") == SHOP and not (repo.root / "b.graph.json").exists()


@pytest.mark.parametrize("route", [*POSTS, "diagrams"])
def test_a_body_that_is_too_large_or_malformed_is_refused(client, route):
    with client.connect() as connection:
        connection.putrequest("POST", f"/editor/{route}")
        connection.putheader("Content-Length", MAX_BODY_BYTES + 1)
        connection.endheaders()
        assert connection.getresponse().status == 413
    for body in (b"", b"[]", b"{}", b'{"name":7}', b'{"name":"\\ud800"}', b"[" * 100_000):
        reply = client.request("POST", f"/editor/{route}", body)
        assert reply.status == 422 and reply.data["error"]


@pytest.mark.parametrize(
    "name, status",
    [
        ("../outside.graph.json", 403),
        ("..\\outside.graph.json", 403),
        ("{above}/outside.graph.json", 403),
        ("link.graph.json", 403),
        ("up/outside.graph.json", 403),
        (".git/own.graph.json", 403),
        ("own/own.graph.json", 403),
        ("package.graph.json", 403),
        ("package.json", 404),
        ("a\0.graph.json", 404),
    ],
)
def test_only_diagrams_inside_the_repository_are_reached(repo, client, name, status):
    files = ["../outside.graph.json", ".git/own.graph.json", "package.json"]
    repo.write(dict.fromkeys(files, SHOP))
    links = {"link.graph.json": files[0], "up": "..", "own": ".git", "package.graph.json": files[2]}
    for link, target in links.items():
        (repo.root / link).symlink_to(target)
    name = name.format(above=repo.root.parent)
    page = EditorClient(client, name)
    replies = [page.post(route, **body) for route, body in POSTS.items()]
    replies += [page.get("stamp"), page.get("paths")]
    replies.append(client.request("POST", "/editor/diagrams", {"path": name}))
    replies.append(EditorClient(client, f"{name}#1").post("picture"))
    assert {reply.status for reply in replies} == {status}
    assert [repo.read(file) for file in files] == [SHOP] * 3


def test_a_text_diagram_includes_nothing_from_outside(repo, open_file):
    repo.write({"../outside.iuml": "[secret] --> [b]\n"})
    (repo.root / "link.iuml").symlink_to("../outside.iuml")
    includes = "!include ../../outside.iuml\n!include ../link.iuml"
    page = open_file(f"@startuml\n[a] --> [b]\n{includes}\n@enduml\n", suffix=".puml")
    assert b"secret" not in page.post("picture").body
    assert EditorClient(page.client, "link.iuml").post("picture").status == 403


@pytest.mark.parametrize("prefix", ["../", "docs/../../", "/", ".git/", ".g", "up/", ".."])
def test_completion_names_nothing_outside_the_repository(repo, open_file, prefix):
    (repo.root / "up").symlink_to("..")
    reply = open_file(SHOP).get("paths", prefix=prefix)
    assert reply.status == 403 or reply.data == {"paths": []}


_MOUNTED = """
import socket, archline, uvicorn
from starlette.applications import Starlette
from starlette.routing import Mount
app = Starlette(routes=[Mount("/store", archline.create_app("."))])
listener = socket.create_server(("127.0.0.1", 0))
print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
"""


def test_the_page_works_under_a_prefix(repo, page):
    repo.write({"a.graph.json": SHOP})
    with serving(repo.root, (sys.executable, "-c", _MOUNTED)) as client:
        page.goto(f"http://127.0.0.1:{client.port}/store")
        page.locator('svg [data-id="secret"]').first.wait_for()
        editor = EditorClient(client, "a.graph.json", prefix="/store")
        editor.save(editor.rev(), add_node("c"))
        page.locator('svg [data-id="c"]').first.wait_for()


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_stops_it_quietly_with_a_page_open(repo, page):
    repo.write({"a.graph.json": SHOP})
    command = (*ARCHLINE, "serve", "--port", "0")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=repo.root, text=True, **pipes) as server:
        try:
            page.goto(server.stdout.readline().strip())
            page.locator('svg [data-id="secret"]').first.wait_for()
            server.send_signal(signal.SIGINT)
            assert "".join(server.communicate(timeout=60)).strip() == ""
        finally:
            server.kill()
    assert server.returncode == 130


def test_edits_that_are_meant_for_another_repository_are_not_saved(repo, client):
    repo.write({"a.graph.json": SHOP})
    body = {"name": "a.graph.json", **POSTS["edits"]}
    reply = client.request("POST", "/editor/edits", body, {"Archline-Repository": "another"})
    assert reply.status == 421
    assert repo.read("a.graph.json") == SHOP
