"""Deno's import maps."""

import posixpath

from archline.checker.files.paths import beside
from archline.checker.languages.support.manifests import as_table, string_at
from archline.checker.languages.typescript.aliases.alias import Alias, with_subpaths
from archline.checker.languages.typescript.files import Files
from archline.checker.languages.typescript.names import has_scheme, without_registry


def aliases_of_deno(files: Files, config: str, importing_folder: str) -> list[Alias]:
    """Those that a deno.json gives the files in a folder, best first."""
    path = config
    named = string_at(files.manifest(config), "importMap")
    if named and not has_scheme(named) and "imports" not in files.manifest(config):
        path = beside(config, named)
        if path not in files.paths:
            cause = f"`importMap` names {named}, which is not in the repository"
            files.report(config, '"importMap"', cause)
    import_map = files.manifest(path)

    aliases = []
    scopes = as_table(import_map.get("scopes"))
    for scope in sorted(scopes, key=len, reverse=True):
        if posixpath.join(importing_folder, "").startswith(posixpath.join(beside(path, scope), "")):
            aliases += _aliases(path, scopes[scope])
    return aliases + _aliases(path, import_map.get("imports"))


def _aliases(path: str, imports: object) -> list[Alias]:
    aliases = []
    for key in sorted(as_table(imports), key=len, reverse=True):
        value = string_at(imports, key)
        if has_scheme(value):
            aliases += with_subpaths(key, name=without_registry(value))
        elif key.endswith("/"):
            aliases += with_subpaths(key, [beside(path, value.lstrip("/"))])
        elif value:
            aliases.append(Alias(key, (beside(path, value.lstrip("/")),)))
    return aliases
