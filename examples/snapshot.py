"""This checkout as a git repository that pre-commit can install, uncommitted edits included."""

import shutil
import subprocess
import tomllib
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
TAG = "v0.0.snapshot"  # pre-commit warns about a rev with no dot, taking it for a branch
_FILES = ("pyproject.toml", ".pre-commit-hooks.yaml", "README.md", "LICENSE")


def copy_source(target: Path) -> None:
    """Copy what it takes to build archline. The checkout need not be a git repository."""
    settings = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))
    for folder in settings["tool"]["setuptools"]["package-dir"].values():
        ignore = shutil.ignore_patterns("__pycache__")
        shutil.copytree(CHECKOUT / folder, target / folder, symlinks=True, ignore=ignore)
    for name in _FILES:
        shutil.copy(CHECKOUT / name, target)


def publish(target: Path) -> None:
    """Make `target` a repository with the source at `TAG`."""
    copy_source(target)
    for command in ("init --quiet", "add .", "commit --quiet --message Snapshot", f"tag {TAG}"):
        subprocess.run(["git", *command.split()], cwd=target, check=True)
