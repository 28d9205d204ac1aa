"""Where this archline was installed from, as the installer recorded it (PEP 610)."""

import json
import os
import re
from collections.abc import Mapping
from importlib.metadata import distributions
from typing import NamedTuple
from urllib.parse import urlsplit, urlunsplit

from archline.checker.languages.support.manifests import string_at
from archline.hooks.git.process import Git
from archline.hooks.surroundings import Surroundings

_HOOKS_FILE = ".pre-commit-hooks.yaml"


class Origin(NamedTuple):
    """A repository and a commit from which pre-commit can install the same archline."""

    url: str
    commit: str
    is_local: bool = False  # so that no other machine can reach it
    has_edits: bool = False  # which the commit lacks


def own_origin(surroundings: Surroundings) -> Origin | None:
    """None if it came from an index, an archive, or a folder that is no clone."""
    for distribution in distributions(name="archline"):
        record = distribution.read_text("direct_url.json")
        if record is not None:
            return origin_in(record, surroundings)
    return None


def origin_in(record: str, surroundings: Surroundings) -> Origin | None:
    """What the text of a `direct_url.json` says."""
    try:
        fields = json.loads(record)
        url = urlsplit(string_at(fields, "url"))
    except ValueError:
        return None
    if string_at(fields, "subdirectory"):
        return None  # pre-commit looks for hooks only at the root
    commit = string_at(fields, "vcs_info", "commit_id")
    if string_at(fields, "vcs_info", "vcs") == "git" and re.fullmatch(r"[0-9a-f]{7,64}", commit):
        host = _without_credentials(url.scheme, url.netloc)
        # A query may hold a token too.
        public = urlunsplit((url.scheme, host, url.path, "", ""))
        return Origin(public, commit, is_local=url.scheme == "file")
    if url.scheme == "file" and "dir_info" in fields:
        folder = _folder_of(url.path)
        return _origin_of_clone(folder, surroundings.moved_to(folder).environment)
    return None


def _without_credentials(scheme: str, authority: str) -> str:
    """Over ssh, the user `git` is a part of the address. Any other may be a token, or a person."""
    user, _, host = authority.rpartition("@")
    if scheme == "ssh" and user.partition(":")[0] == "git":
        return f"git@{host}"
    return host


def _folder_of(url_path: str) -> str:
    from urllib.request import url2pathname  # slow to import, and it knows Windows' drives

    return url2pathname(url_path)


def _origin_of_clone(folder: str, environment: Mapping[str, str]) -> Origin | None:
    """An installer records no commit for a folder, so this is the one that is checked out now."""
    if not os.path.exists(os.path.join(folder, ".git")):
        return None
    git = Git(folder, environment)
    commit = git.commit_id("HEAD")
    if commit is None or git.blob_in_head(_HOOKS_FILE) is None:
        return None
    edits = git.answer("--no-optional-locks", "status", "--porcelain", "--untracked-files=no")
    return Origin(folder.replace(os.sep, "/"), commit, is_local=True, has_edits=bool(edits))
