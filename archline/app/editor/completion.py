"""Completing a ref as it is typed."""

from archline.app.session import Session
from archline.app.store import listed_paths
from archline.checker.model.diagram import Diagram

_MOST_PATHS = 50


def completions(session: Session, diagram: Diagram, prefix: str) -> list[str]:
    """The files and folders that start with `prefix`, up to their next `/`, from the refs' root.

    A folder that is typed in full brings what it holds. They come from the tree's listing, so
    nothing outside the repository, and nothing that git ignores, can be among them.
    """
    root = ""
    if diagram.root:
        root = f"{diagram.root}/"
    found = set()
    for path in listed_paths(session):
        if not path.startswith(root + prefix):
            continue
        rest = path.removeprefix(root + prefix)
        step, _, below = rest.partition("/")
        found.add(prefix + step)
        if not step and below:
            found.add(f"{prefix}/{below.partition('/')[0]}")
    return sorted(found, key=_hidden_last)[:_MOST_PATHS]


def _hidden_last(path: str) -> tuple[bool, str]:
    return path.rpartition("/")[2].startswith("."), path
