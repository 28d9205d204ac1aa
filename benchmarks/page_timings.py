"""How long the page takes, in real Chromium on a real server."""

import contextlib
import sys
import time
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Page, sync_playwright

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))

from clients.chromium import MISSING, find_chromium, launch_chromium
from clients.served import serving

_NODE = "n105"
_LABEL = "Service 105"
_BOX = f'.box[data-id="{_NODE}"]'
_DRAG_STEPS = 120
_PATIENCE_MS = 120_000
_SETTLE_MS = 2000  # for the check in the background, as a user's first look would leave it

# Each resolves once the frame that shows it has been drawn.
_UNTIL_SHOWN = """([selector, text]) => new Promise((resolve) => {
  const look = () => {
    const isShown = document.querySelector(selector)?.textContent.includes(text);
    requestAnimationFrame(isShown ? () => resolve() : look);
  };
  requestAnimationFrame(look);
})"""
_RECORD_FRAMES = """() => {
  window.frameTimes = [];
  const note = (time) => { window.frameTimes.push(time); requestAnimationFrame(note); };
  requestAnimationFrame(note);
}"""


class PageTimings(NamedTuple):
    """In milliseconds."""

    opening: list[float]
    edits: list[float]
    frames: list[float]


def time_the_page(archline: str, file: Path, runs: int, *, only_open: bool = False) -> PageTimings:
    """Each run has a new server and a new profile, so nothing is cached."""
    if find_chromium() is None:
        sys.exit(MISSING)
    timings = PageTimings([], [], [])
    original = file.read_bytes()
    command = (archline, "serve", "--port", "0")
    with (
        sync_playwright() as playwright,
        contextlib.closing(launch_chromium(playwright)) as browser,
    ):
        for run in range(runs):
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.set_default_timeout(_PATIENCE_MS)
            with serving(file.parent, command) as client, contextlib.closing(page):
                start = time.perf_counter()
                page.goto(f"http://127.0.0.1:{client.port}/", wait_until="commit")
                timings.opening.append(_until_shown(page, _LABEL, start))
                if not only_open:
                    # The pauses differ, so that edits fall at all points between two polls.
                    page.wait_for_timeout(_SETTLE_MS + 50 * run)
                    timings.edits.append(_time_an_edit(page, file))
                    page.wait_for_timeout(_SETTLE_MS)
                    timings.frames.extend(_frames_of_a_drag(page, file))
            file.write_bytes(original)
    return timings


def _until_shown(page: Page, label: str, start: float) -> float:
    page.evaluate(_UNTIL_SHOWN, [_BOX, label])
    return (time.perf_counter() - start) * 1000


def _time_an_edit(page: Page, file: Path) -> float:
    edited = file.read_bytes().replace(f'"{_LABEL}"'.encode(), b'"Edited"')
    start = time.perf_counter()
    file.write_bytes(edited)
    return _until_shown(page, "Edited", start)


def _frames_of_a_drag(page: Page, file: Path) -> list[float]:
    """The time between frames, with the whole graph in view and the pointer moving all along."""
    before = file.read_bytes()
    box = page.locator(_BOX).bounding_box()
    x = box["x"] + box["width"] / 2
    y = box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate(_RECORD_FRAMES)
    page.mouse.move(x + _DRAG_STEPS, y + _DRAG_STEPS / 2, steps=_DRAG_STEPS)
    times = page.evaluate("window.frameTimes")
    with page.expect_response("**/editor/edits"):
        page.mouse.up()
    if file.read_bytes() == before:
        sys.exit("the drag moved no node")
    return [later - earlier for earlier, later in pairwise(times)]
