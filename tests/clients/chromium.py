"""Finding and starting Chromium, for the tests and the benchmarks."""

import os
import shutil

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
MISSING = "there is no Chromium on PATH; install it, or name the program in CHROMIUM"

# With these it asks nothing of the network by itself.
_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
)


def find_chromium():
    """The program's path, or None."""
    for name in (os.environ.get("CHROMIUM"), *NAMES):
        if name and shutil.which(name):
            return shutil.which(name)
    return None


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=list(_FLAGS))
