"""A history played in real clones, with the real store, `fmt` and `check --staged`."""

import os
from pathlib import Path

from archline import Store
from stale_simulation.teams import Writer
from support import Repo, findings

FILE = "shop.graph.json"


class InGit:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._repo: Repo

    def start(self, data: bytes, writer: Writer) -> None:
        self._repo = Repo(self._folder / writer.person)
        self._repo.stage({FILE: data})
        self.commit(writer, amend=False)

    def turn_to(self, person: str) -> None:
        """Go on in this person's clone, once it has the latest commit."""
        latest = self._repo.root
        if latest.name != person:
            self._repo = Repo(self._folder / person)
            self._repo.git("fetch", "--quiet", latest, "main")
            self._repo.git("reset", "--quiet", "--hard", "FETCH_HEAD")

    def write(self, graph: dict) -> None:
        store = Store(self._repo.root / FILE)
        store.put(graph, store.rev())

    def save(self, data: bytes, *, by_renaming: bool) -> None:
        if by_renaming:
            self._repo.write({"saving": data})
            os.replace(self._repo.root / "saving", self._repo.root / FILE)
        else:
            self._repo.write({FILE: data})

    def format(self) -> None:
        assert self._repo.archline("fmt", FILE).returncode in (0, 1)

    def stage(self) -> None:
        self._repo.git("add", FILE)

    def has_staged_change(self) -> bool:
        return self._repo.git("diff", "--cached", "--name-only") != ""

    def restore(self) -> None:
        self._repo.git("restore", "--staged", "--worktree", FILE)

    def commit(self, writer: Writer, *, amend: bool) -> None:
        message = "Change"
        if writer.co_author:
            message += f"\n\nCo-authored-by: Agent <{writer.co_author}>"
        options = ["--author", f"Writer <{writer.author}>"]
        if amend:
            options += ["--amend", "--allow-empty"]
        self._repo.commit(None, message, *options)

    def verdict(self, author: str) -> str:
        report = self._repo.report("check", "--staged", env={"GIT_AUTHOR_EMAIL": author})
        for finding in findings(report, "STALE_REV"):
            return finding["severity"]
        return "pass"
