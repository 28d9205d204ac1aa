"""Real commits to a copy of the shop, through pre-commit: refused, fixed, accepted.

To add a scene, write a function that takes the `Shop` and mark it `@scene`. Its docstring is its
title. Scenes run in the order written, and each leaves everything committed.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Callable
from pathlib import Path

import snapshot

GRAPH = "docs/shop.graph.json"
CONFIG = """\
repos:
  - repo: {url}
    rev: {rev}
    hooks:
      - id: archline-check
        args: [--fix]
"""


class Shop:
    """The temporary repository. Any outcome but the expected one ends the demo with exit 1."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def run(self, *command: str) -> None:
        print(f"$ {shlex.join(command)}", flush=True)
        status, output = self._call(*command)
        if status:
            sys.exit(f"{output}The demo failed: that command exited {status}.")

    def edit(self, path: str, old: str, new: str) -> None:
        text = (self.root / path).read_text(encoding="utf-8")
        if text.count(old) != 1:
            sys.exit(f"The demo failed: {path} does not hold {old!r} exactly once.")
        self.write(path, text.replace(old, new))

    def write(self, path: str, text: str) -> None:
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text, encoding="utf-8", newline="\n")

    def refused(self, message: str, *because: str) -> None:
        """Commit everything. The hook must refuse, and its output hold each of `because`."""
        made, output = self._commit(message)
        if made:
            sys.exit("The demo failed: that commit should have been refused.")
        if unsaid := [text for text in because if text not in output]:
            sys.exit(f"The demo failed: the refusal does not mention {', '.join(unsaid)}.")
        print("=> refused\n")

    def accepted(self, message: str) -> None:
        made, output = self._commit(message)
        if not made or "Passed" not in output:
            sys.exit("The demo failed: the hook should have passed that commit.")
        print("=> accepted\n")

    def redraw(self) -> None:
        self.run("archline", "render")

    def _commit(self, message: str) -> tuple[bool, str]:
        before = self._call("git", "rev-parse", "HEAD")
        print(f"$ git add --all && git commit -m {shlex.quote(message)}", flush=True)
        self._call("git", "add", "--all")
        _, output = self._call("git", "commit", "--quiet", "-m", message)
        print(textwrap.indent(output.strip(), "    "))
        return self._call("git", "rev-parse", "HEAD") != before, output

    def _call(self, *command: str) -> tuple[int, str]:
        if command[0] in ("pre-commit", "archline"):  # they may not be on the PATH
            command = (sys.executable, "-m", command[0].replace("-", "_"), *command[1:])
        done = subprocess.run(
            command, cwd=self.root, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        return done.returncode, done.stdout.decode(errors="replace")


Scene = Callable[[Shop], None]
SCENES: list[Scene] = []


def scene(play: Scene) -> Scene:
    SCENES.append(play)
    return play


@scene
def first_commit(shop: Shop) -> None:
    """The diagram matches the shop"""
    shop.accepted("Open the shop")


@scene
def stale_picture(shop: Shop) -> None:
    """The diagram changes, and its picture is left behind"""
    shop.edit(GRAPH, '"label":"reserves"', '"label":"holds"')
    shop.refused("Relabel an edge", "git add docs/shop.svg")
    print("The hook has redrawn the picture.")
    shop.accepted("Relabel an edge")


@scene
def forbidden_edge(shop: Shop) -> None:
    """An edge that a rule forbids"""
    edge = '{"from":"web","to":"orders","label":"places"}'
    shortcut = ',\n    {"from":"web","to":"stock","label":"reserves"}'
    print("Draw an edge from the storefront straight to stock.")
    shop.edit(GRAPH, edge, edge + shortcut)
    shop.redraw()
    shop.refused("Reserve from the storefront", "UML023_DISALLOWED_EDGE", "R1")
    print("Go through orders instead.")
    shop.edit(GRAPH, edge + shortcut, edge.replace("places", "reserves, places"))
    shop.redraw()
    shop.accepted("Reserve through an order")


@scene
def dangling_edge(shop: Shop) -> None:
    """An edge to a node that does not exist"""
    print("Relabel an edge, and mistype its end.")
    shop.edit(GRAPH, '"to":"payments","label":"charges"', '"to":"paymnets","label":"bills"')
    shop.redraw()
    shop.refused("Relabel the charge", "UML021_DANGLING_REFERENCE")
    print("Mend the spelling.")
    shop.edit(GRAPH, "paymnets", "payments")
    shop.redraw()
    shop.accepted("Relabel the charge")


@scene
def moved_folder(shop: Shop) -> None:
    """The code moves, and the diagram is left behind"""
    shop.run("git", "mv", "src/web", "src/storefront")
    shop.refused("Rename the web package", "REF_UNRESOLVED", "src/storefront")
    print("Point the ref at the new folder.")
    shop.edit(GRAPH, "src/web", "src/storefront")
    shop.accepted("Rename the web package")


@scene
def reflowed_file(shop: Shop) -> None:
    """Another program saves the diagram in its own layout"""
    print("Change the title, and save with json.dumps(indent=4).")
    document = json.loads((shop.root / GRAPH).read_bytes())
    shop.write(GRAPH, json.dumps(document | {"title": "Tea shop"}, indent=4))
    shop.redraw()
    shop.refused("Retitle the diagram", f"git add {GRAPH}")
    print("The hook has put the layout back, so only the title's line differs.")
    shop.accepted("Retitle the diagram")


@scene
def stale_save(shop: Shop) -> None:
    """An editor saves its old copy over an agent's work"""
    print("An editor loads the diagram. Meanwhile an agent relabels a node, and commits.")
    loaded = (shop.root / GRAPH).read_text(encoding="utf-8")
    shop.run("archline", "node", "set", GRAPH, "stock", "label=Warehouse")
    shop.redraw()
    shop.run("git", "commit", "-am", "Relabel stock", "--author", "Agent <agent@example.com>")
    print("The editor saves the copy that it loaded, with one change.")
    shop.write(GRAPH, loaded.replace("Payments", "Billing"))
    shop.redraw()
    shop.refused("Relabel payments", "STALE_REV", "Relabel stock", f"archline recover {GRAPH}")
    shop.run("archline", "recover", GRAPH)
    recovered = (shop.root / GRAPH).read_text(encoding="utf-8")
    if "Warehouse" not in recovered or "Billing" not in recovered:
        sys.exit("The demo failed: the diagram should hold both changes.")
    print("The diagram now holds both changes.")
    shop.redraw()
    shop.accepted("Relabel payments")


def isolate(cache: Path) -> None:
    """Keep the user's git settings and pre-commit cache out of the demo, and untouched by it."""
    for name in [name for name in os.environ if name.startswith(("GIT_", "PRE_COMMIT"))]:
        del os.environ[name]
    os.environ.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")
    os.environ["PRE_COMMIT_HOME"] = str(cache / "pre-commit")
    for role in ("AUTHOR", "COMMITTER"):
        os.environ.update({f"GIT_{role}_NAME": "Demo", f"GIT_{role}_EMAIL": "demo@example.com"})


def open_shop(root: Path, cache: Path) -> Shop:
    source = cache / "archline"
    if not source.exists():
        snapshot.publish(source)
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(__file__).parent / "shop", root, ignore=ignore)
    shop = Shop(root)
    shop.write(".pre-commit-config.yaml", CONFIG.format(url=source.as_uri(), rev=snapshot.TAG))
    print("Installing archline from this checkout into a temporary copy of examples/shop.")
    shop.run("git", "init")
    shop.run("pre-commit", "install", "--install-hooks")
    return shop


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cache", type=Path, help="install archline here once, and reuse it")
    cache = parser.parse_args().cache
    with tempfile.TemporaryDirectory(prefix="archline-demo-") as scratch:
        cache = (cache or Path(scratch)).resolve()
        isolate(cache)
        shop = open_shop(Path(scratch, "shop"), cache)
        for number, play in enumerate(SCENES, 1):
            print(f"\n--- {number}. {play.__doc__} ---\n")
            play(shop)
    print("Every commit was refused or accepted as expected.")


if __name__ == "__main__":
    main()
