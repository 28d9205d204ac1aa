"""What the repository's package.json files say of the names of packages."""

import posixpath
from typing import NamedTuple

from archline.canonical.base.errors import InvalidInput
from archline.canonical.jsontext.parsed import ParsedJson
from archline.checker.files.tree import Tree
from archline.checker.languages.support.manifests import as_table, string_at, value_at


class Packages(NamedTuple):
    own: set[str]  # those of the repository
    outside: set[str]
    for_development: set[str]  # those outside that are in no `dependencies`


def packages_in(tree: Tree) -> Packages:
    own: set[str] = set()
    needed: set[str] = set()
    others: set[str] = set()
    for_development: set[str] = set()
    for path in tree.paths:
        if posixpath.basename(path) != "package.json" or "node_modules" in path.split("/"):
            continue
        try:
            manifest = ParsedJson(tree.read(path), comments=True).value
        except (OSError, InvalidInput):
            continue  # the check reports it
        if "/" in path:  # the one at the root is rarely imported by name
            own.add(string_at(manifest, "name"))
        needed.update(as_table(value_at(manifest, "dependencies")))
        others.update(as_table(value_at(manifest, "peerDependencies")))
        others.update(as_table(value_at(manifest, "optionalDependencies")))
        for_development.update(as_table(value_at(manifest, "devDependencies")))
    outside = (needed | others | for_development) - own
    return Packages(own - {""}, outside, for_development - needed - others - own)
