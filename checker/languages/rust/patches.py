"""Cargo's `[patch]` and `[replace]`, which put a folder in the place of an outside package."""

import re
from collections.abc import Iterator

from archline.checker.languages.support.manifests import Table, as_table, string_at

_CRATES_IO = "crates-io"
_SIMPLE_VERSION = re.compile(r"[\^~=]? *+(\d++)(?>\.(\d++))?+[^,]*+")


def patch_paths(settings: Table | None, name: str, dependency: object) -> Iterator[str]:
    """The folders that a workspace's manifest, or Cargo's config, offers for a dependency."""
    settings = as_table(settings)
    source = string_at(dependency, "git") or string_at(dependency, "registry") or _CRATES_IO
    for patched_source, patches in as_table(settings.get("patch")).items():
        if _canonical(patched_source) != _canonical(source):
            continue
        for key, patch in as_table(patches).items():
            if (string_at(patch, "package") or key) == name and string_at(patch, "path"):
                yield string_at(patch, "path")
    for package_id, replacement in as_table(settings.get("replace")).items():
        replaced = re.split("[:@]", package_id.rpartition("#")[2])[0]
        if replaced == name and string_at(replacement, "path"):
            yield string_at(replacement, "path")


def _canonical(source: str) -> str:
    source = source.lower().rstrip("/").removesuffix(".git")
    if source.endswith("/rust-lang/crates.io-index"):
        return _CRATES_IO
    return source


def may_satisfy(version: str, dependency: object) -> bool:
    """Whether a patch may be used. Cargo passes over one from another series, as 2.0 is for "1"."""
    requirement = dependency if isinstance(dependency, str) else string_at(dependency, "version")
    wanted = _SIMPLE_VERSION.fullmatch(requirement)
    offered = _SIMPLE_VERSION.fullmatch(version)
    if not wanted or not offered:
        return True
    if wanted[1] == "0" and wanted[2]:
        return wanted.groups() == offered.groups()
    return wanted[1] == offered[1]
