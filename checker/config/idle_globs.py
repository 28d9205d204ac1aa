"""Whether a glob of the config that matches nothing is a slip, and what was likely meant."""

import posixpath
from collections.abc import Iterator

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.wording import nearest, quote
from archline.checker.config.written_globs import WrittenGlob
from archline.checker.files.globs import any_covers, covered, covers, is_glob, literal_prefix
from archline.checker.files.paths import folders_above, joined, starting_with
from archline.checker.files.tree import Tree

# Folders that tools make or fetch. People name them as a precaution, whether or not they exist.
_OFTEN_ABSENT = frozenset(
    """
    .git .gradle .next .nox .tox .venv __pycache__ _build bin bower_components build coverage dist
    generated htmlcov node_modules obj out site-packages target third-party third_party tmp vendor
    vendored venv
    """.split()
)
_MOST_NAMES_COMPARED = 2000  # comparing spellings is slow


def advice_for(glob: WrittenGlob, tree: Tree) -> str | None:
    """How to mend the glob, or None if it matches something or has good reason not to."""
    pattern = joined("", glob.text)
    if glob.purpose == "folder":
        return _advice_for_folder(pattern, tree)
    if _matches(pattern, tree):
        return None
    advice = _advice_on_syntax(pattern)
    if advice:
        return advice
    if glob.purpose == "exempts" and _may_be_absent(pattern, tree):
        return None
    meant = _other_depth(pattern, tree)
    if glob.purpose == "exempts" and pattern.startswith("*") and meant is None:
        return None  # it is for such files wherever they may turn up
    if _is_untracked(pattern, tree):
        return "it is on disk, but git does not have it: add it"
    if _is_ignored(pattern, tree):
        return "git ignores it, and so does archline: track the files, or remove the glob"
    if any_covers(tree.submodules(), pattern):
        return "archline does not look inside a submodule: check it there"
    return _suggestion(meant or _respelt(pattern, tree))


def _advice_for_folder(path: str, tree: Tree) -> str | None:
    if not path or starting_with(tree.paths, f"{path}/"):
        return None
    if is_glob(path):
        return "this setting takes no wildcards: list each folder"
    if _may_be_absent(path, tree):
        return None
    if tree.has(path):  # a link to a folder is listed as a file
        return None
    return _suggestion(_respelt(path, tree))


def _suggestion(meant: str | None) -> str:
    if meant is None:
        return "correct it, or remove it; paths start at the repository root"
    return f"did you mean {quote(meant)}?"


def _matches(pattern: str, tree: Tree) -> bool:
    return any(covered(pattern, tree.paths))


def _advice_on_syntax(pattern: str) -> str | None:
    """For what other tools' globs have, and archline's lack."""
    if pattern.startswith("!"):
        return "a glob cannot be negated with `!`"
    if "{" in pattern and "," in pattern:
        return "braces are not special: write one glob for each choice"
    if pattern.startswith("^") or pattern.endswith("$") or "|" in pattern:
        return "write a path glob, not a regular expression"
    return None


def _may_be_absent(pattern: str, tree: Tree) -> bool:
    """Whether it is for files that archline never sees, or that come and go."""
    return (
        not _OFTEN_ABSENT.isdisjoint(pattern.split("/"))
        or any_covers(tree.submodules(), pattern)
        or _is_ignored(pattern, tree)
        or _is_untracked(pattern, tree)
    )


def _is_untracked(pattern: str, tree: Tree) -> bool:
    path = pattern.removesuffix("/**")
    return not is_glob(path) and tree.leaves_out(path) and not _is_ignored(pattern, tree)


def _is_ignored(pattern: str, tree: Tree) -> bool:
    """Whether a .gitignore names it. The files need not exist, as they do not in a fresh clone."""
    inside = posixpath.join(pattern, "*")
    for folder in folders_above(literal_prefix(pattern)):
        if any(covers(ignored, inside) for ignored in _ignored_in(folder, tree)):
            return True
    return False


def _ignored_in(folder: str, tree: Tree) -> Iterator[str]:
    """The patterns of a folder's .gitignore, as globs from the root. Exceptions are left out."""
    try:
        text = decode(tree.read(joined(folder, ".gitignore")))
    except (OSError, InvalidInput):
        return
    for line in text.splitlines():
        pattern = line.strip().rstrip("/")
        if not pattern or pattern.startswith(("#", "!")):
            continue
        if "/" not in pattern:
            pattern = f"**/{pattern}"
        yield joined(folder, pattern.lstrip("/"))


def _other_depth(pattern: str, tree: Tree) -> str | None:
    """The glob as one that matches further down, where a .gitignore would take it to."""
    folder, name = posixpath.split(pattern)
    for deeper in (f"**/{pattern}", posixpath.join(folder, "**", name)):
        if _matches(deeper, tree):
            return deeper
    return None


def _respelt(pattern: str, tree: Tree) -> str | None:
    """The glob with each name that leads nowhere replaced by the nearest that exists."""
    meant = ""
    for name in pattern.split("/"):
        if not is_glob(name) and not _matches(posixpath.join(meant, name), tree):
            name = nearest(name, _names_below(meant, tree)) or name
        meant = posixpath.join(meant, name)
        if not _matches(meant, tree):
            return None
    return meant


def _names_below(pattern: str, tree: Tree) -> list[str]:
    """The names that could be the next part of a path which starts as the glob does."""
    depth = len(pattern.split("/")) if pattern else 0
    names: set[str] = set()
    for path in covered(pattern, tree.paths):
        parts = path.split("/")
        if "**" in pattern:
            names.update(parts[:-1])
        else:
            names.update(parts[depth : depth + 1])
    return sorted(names)[:_MOST_NAMES_COMPARED]
