"""Asking git which of many files lack a word."""

from collections.abc import Collection

from archline.hooks.git.process import Git

_SEARCH = "grep -z -I --files-without-match --ignore-case --fixed-strings --no-color".split()


def blobs_without(git: Git, word: str, suffixes: Collection[str]) -> set[str]:
    """The ids of the index's files with those suffixes that surely lack the word.

    git searches their copies on disk, in a quarter of the time that unpacking the blobs would take.
    So it leaves out what is edited or not checked out, and what is binary to git, as UTF-16 is.
    """
    globs = [f"*{suffix}" for suffix in suffixes]

    def arguments(*command: str) -> tuple[str, ...]:
        return ("--no-literal-pathspecs", *command, "--", *globs)

    # Whatever its status is, each file that it prints has been searched.
    _, output, _ = git.run(*arguments(*_SEARCH, "--no-recurse-submodules", "-e", word))
    paths = set(output.decode(errors="surrogateescape").split("\0"))
    paths.difference_update(git.fields(*arguments("diff-files", "-z", "--name-only")))
    ids = set()
    for row in git.fields(*arguments("ls-files", "-z", "--stage", "-v")):
        columns, _, path = row.partition("\t")
        tag, _, object_id, _ = columns.split()
        if tag == "H" and path in paths:  # under any other tag, git is not told of edits
            ids.add(object_id)
    return ids
