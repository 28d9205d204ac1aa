"""Fixtures for the page: real Chromium, and a real `archline serve`."""

import contextlib

import pytest
from clients.chromium import MISSING, find_chromium, launch_chromium
from clients.served import ARCHLINE, serving

_PATIENCE_MS = 30_000  # it costs time only when a test fails


def pytest_addoption(parser):
    parser.addoption(
        "--require-browser",
        action="store_true",
        help="Fail the page's tests if there is no Chromium, rather than skip them.",
    )


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    count = sum(MISSING in str(report.longrepr) for report in skipped)
    if count:
        words = f"The page was NOT tested ({count} skipped): {MISSING}."
        terminalreporter.write_line(words, yellow=True, bold=True)


class Server:
    """`archline serve` in a folder. It must log nothing, and keeps its port when started again."""

    def __init__(self, folder):
        self._folder = folder
        self._running = contextlib.ExitStack()
        self.port = 0
        self.start()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    def start(self, folder=None):
        command = (*ARCHLINE, "serve", "--port", str(self.port))
        self.client = self._running.enter_context(serving(folder or self._folder, command))
        self.port = self.client.port

    def stop(self):
        self._running.close()


@pytest.fixture
def serve():
    """`serve(repo)` gives a running `Server`, which is stopped after the test."""
    with contextlib.ExitStack() as servers:

        def start(repo):
            server = Server(repo.root)
            servers.callback(server.stop)
            return server

        yield start


@pytest.fixture(scope="session")
def browser(pytestconfig):
    """One Chromium for each worker."""
    if find_chromium() is None:
        if pytestconfig.getoption("--require-browser"):
            pytest.fail(MISSING, pytrace=False)
        pytest.skip(MISSING)
    from playwright.sync_api import expect, sync_playwright  # the other tests start without it

    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright, contextlib.closing(launch_chromium(playwright)) as opened:
        yield opened


@pytest.fixture
def new_page(browser):
    """`new_page(**options)` opens a page with storage of its own. Options are `new_context`'s.

    The test fails if a script on it throws, or it breaks the content security policy.
    """
    faults = []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    with contextlib.ExitStack() as contexts:

        def open_page(**options):
            options.setdefault("viewport", {"width": 1280, "height": 800})
            context = contexts.enter_context(contextlib.closing(browser.new_context(**options)))
            context.set_default_timeout(_PATIENCE_MS)
            page = context.new_page()
            page.on("pageerror", lambda error: faults.append(error.stack or error.message))
            page.on("console", note_violation)
            return page

        yield open_page
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()
