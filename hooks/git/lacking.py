"""What to tell a user whose repository lacks an object. archline itself never fetches one."""

import re
import shlex

# How git says so, which differs by command and by version.
_COMPLAINT = (
    r"promisor remote|unable to read|could not read|not a tree object|bad (tree )?object"
    r"|Could not access"
)
_OBJECT_ID = r"\b[0-9a-f]{40,64}\b"


def is_complaint(errors: str) -> bool:
    """Whether git's words are about an object that it cannot find."""
    return re.search(_COMPLAINT, errors, re.IGNORECASE) is not None


def object_named_in(errors: str) -> str | None:
    found = re.search(_OBJECT_ID, errors)
    if found is None:
        return None
    return found[0]


def promising_remote(settings: list[str]) -> str | None:
    """The remote of a partial clone. Each of git's `settings` is a name, a line end and a value."""
    for setting in settings:
        name, _, value = setting.partition("\n")
        if name == "extensions.partialclone":
            return value
        if name.startswith("remote.") and name.endswith(".promisor") and value != "false":
            return name.removeprefix("remote.").removesuffix(".promisor")
    return None


def explanation(what: str, object_id: str | None, remote: str | None) -> str:
    """That git lacks `what`, and the command that cures it."""
    if remote is None:
        return f"git lacks {what}, so the repository is damaged; `git fsck` tells how badly"
    words = (
        f"this partial clone lacks {what}, and archline fetches nothing; "
        f"run `git fetch --refetch --no-filter {shlex.quote(remote)}`"
    )
    if object_id is None:
        return words
    return f"{words}, or for that object alone `git cat-file -e {object_id}`"
