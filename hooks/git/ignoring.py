"""Which files git ignores."""

from collections.abc import Iterable

from archline.hooks.git.process import Git

_FIELDS = 4  # the file with the pattern, its line, the pattern, and the path


def ignored(git: Git, paths: Iterable[str]) -> dict[str, str]:
    """The paths that a pattern ignores, tracked or not, each with the file that has the pattern."""
    listed = "\0".join(paths).encode(errors="surrogateescape")
    command = ["--no-literal-pathspecs", "check-ignore", "-z", "-v", "--no-index", "--stdin"]
    _, output, _ = git.run(*command, input=listed)
    fields = output.decode(errors="surrogateescape").split("\0")
    found = {}
    for start in range(0, len(fields) - 1, _FIELDS):
        file, _, pattern, path = fields[start : start + _FIELDS]
        if not pattern.startswith("!"):
            found[path] = file
    return found


def ignored_on_disk(git: Git, folders: Iterable[str]) -> list[str]:
    """The untracked files in those folders that git ignores."""
    return git.fields(
        "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", *folders
    )
