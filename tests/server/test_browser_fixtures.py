"""What the page's tests rely on."""

import sys

from support import PROJECT, Folder, graph


def test_a_browser_reaches_a_server_that_has_been_started_again(repo, serve, page):
    repo.commit({"a.graph.json": graph("a>b")})
    server = serve(repo)
    url = server.url
    server.stop()
    server.start()
    assert page.goto(f"{url}graphs").json()["graphs"][0]["path"] == "a.graph.json"


def test_without_chromium_the_run_says_so_and_the_gate_fails(tmp_path):
    def run_without_chromium(*options):
        command = (sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", __file__)
        environment = {"PATH": str(tmp_path), "CHROMIUM": "", "PYTEST_ADDOPTS": ""}
        return Folder(PROJECT).run(*command, "-k", "started_again", *options, env=environment)

    skipped = run_without_chromium()
    assert skipped.returncode == 0 and "The page was NOT tested (1 skipped)" in skipped.stdout
    required = run_without_chromium("--require-browser")
    assert required.returncode == 1 and "no Chromium on PATH" in required.stdout
