"""What the repository's package.json and tsconfig files say of the names of packages."""

import posixpath
from typing import NamedTuple

from archline.canonical.base.errors import InvalidInput
from archline.canonical.jsontext.parsed import ParsedJson
from archline.checker.files.tree import Tree
from archline.checker.languages.support.manifests import (
    as_table,
    codebase_of_manifests,
    string_at,
    value_at,
)
from archline.checker.languages.typescript.files import Files
from archline.checker.languages.typescript.tsconfigs import Tsconfigs
from archline.checker.languages.typescript.workspaces import Workspaces


class Packages(NamedTuple):
    own: set[str]  # those of the repository
    outside: set[str]
    for_development: set[str]  # those outside that are in no `dependencies`
    has_workspaces: bool  # by that key of a package.json, which pnpm does without


def packages_in(tree: Tree) -> Packages:
    own: set[str] = set()
    needed: set[str] = set()
    others: set[str] = set()
    for_development: set[str] = set()
    has_workspaces = False
    for path in tree.paths:
        if posixpath.basename(path) != "package.json" or "node_modules" in path.split("/"):
            continue
        try:
            manifest = ParsedJson(tree.read(path), comments=True).value
        except (OSError, InvalidInput):
            continue  # the check reports it
        if "/" in path:  # the one at the root is rarely imported by name
            own.add(string_at(manifest, "name"))
        if value_at(manifest, "workspaces"):
            has_workspaces = True
        needed.update(as_table(value_at(manifest, "dependencies")))
        others.update(as_table(value_at(manifest, "peerDependencies")))
        others.update(as_table(value_at(manifest, "optionalDependencies")))
        for_development.update(as_table(value_at(manifest, "devDependencies")))
    outside = (needed | others | for_development) - own
    return Packages(own - {""}, outside, for_development - needed - others - own, has_workspaces)


def linked_names(packages: set[str], tree: Tree, tsconfig: str | None) -> set[str]:
    """The names that lead to these packages by a link in node_modules, and by no alias.

    A scope stands for its packages where it can, so that it holds for tomorrow's too.
    """
    aliased = set()
    if tsconfig and tree.has(tsconfig):
        files = Files(codebase_of_manifests(tree))
        config = Tsconfigs(files, Workspaces(files)).at(tsconfig)
        aliased = {name for name in packages if config.alias_for(name)}
    scopes_with_aliases = {name.partition("/")[0] for name in aliased}
    names = set()
    for name in packages - aliased:
        scope = name.partition("/")[0]
        if scope in scopes_with_aliases:
            names.add(name)
        else:
            names.add(scope)
    return names
