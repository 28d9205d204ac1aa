"""Reading `composer.json` and `composer.lock`."""

from typing import NamedTuple

from archline.canonical.base.errors import InvalidInput
from archline.canonical.jsontext.parsed import ParsedJson
from archline.checker.files.paths import joined
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.support.manifest_reader import ManifestReader
from archline.checker.languages.support.manifests import (
    Table,
    as_list,
    as_strings,
    as_table,
    string_at,
    value_at,
)


class Prefix(NamedTuple):
    """An entry of `psr-4` or `psr-0`."""

    namespace: str  # with the `\\` or `_` at its end, as it is written
    folder: str
    is_psr_0: bool
    is_dev: bool

    def path_of(self, name: str) -> str | None:
        """Where the autoloader looks for a class, if the class has this prefix."""
        if not name.startswith(self.namespace):
            return None
        if self.is_psr_0:
            namespace, separator, last = name.rpartition("\\")
            rest = namespace + separator + last.replace("_", "/")
        else:
            rest = name.removeprefix(self.namespace)
        return joined(self.folder, rest.replace("\\", "/").lstrip("/") + ".php")


class Package(NamedTuple):
    """All its paths start at the repository's root."""

    folder: str
    name: str
    is_application: bool
    required: list[str]
    prefixes: list[Prefix]
    autoloaded: list[str]  # the folders and files from which Composer loads outside tests
    members: list[str]  # globs for the folders of its path repositories and merged manifests
    vendor_folder: str


def read_package(codebase: AnyCodebase, reader: ManifestReader, folder: str) -> Package:
    manifest = reader.read(joined(folder, "composer.json"), _json_object) or {}
    prefixes = _prefixes(manifest.get("autoload"), folder, is_dev=False)
    autoloaded = [prefix.folder for prefix in prefixes]
    for key in ("classmap", "files"):
        for path in as_strings(value_at(manifest, "autoload", key)):
            autoloaded.append(joined(folder, path.partition("*")[0]))
    has_artisan = codebase.tree.has(joined(folder, "artisan"))
    return Package(
        folder=folder,
        name=string_at(manifest, "name").lower(),
        is_application=has_artisan or manifest.get("type") == "project",
        required=[*as_table(manifest.get("require")), *as_table(manifest.get("require-dev"))],
        prefixes=prefixes + _prefixes(manifest.get("autoload-dev"), folder, is_dev=True),
        autoloaded=autoloaded,
        members=[joined(folder, glob) for glob in _members(manifest)],
        vendor_folder=joined(folder, string_at(manifest, "config", "vendor-dir") or "vendor"),
    )


def locked_namespaces(reader: ManifestReader, path: str) -> dict[str, list[str]]:
    """The prefixes that each package in a lock file autoloads, by the package's name."""
    lock = reader.read(path, _json_object) or {}
    namespaces = {}
    for package in as_list(lock.get("packages")) + as_list(lock.get("packages-dev")):
        prefixes = _prefixes(value_at(package, "autoload"), "", is_dev=False)
        namespaces[string_at(package, "name").lower()] = [each.namespace for each in prefixes]
    return namespaces


def _json_object(data: bytes) -> Table:
    value = ParsedJson(data, comments=True).value
    if not isinstance(value, dict):
        raise InvalidInput("it must hold a JSON object")
    return value


def _prefixes(autoload: object, folder: str, *, is_dev: bool) -> list[Prefix]:
    prefixes = []
    for standard in ("psr-4", "psr-0"):
        for namespace, paths in as_table(value_at(autoload, standard)).items():
            for path in as_strings(paths):
                place = joined(folder, path)
                prefixes.append(Prefix(namespace.lstrip("\\"), place, standard == "psr-0", is_dev))
    return prefixes


def _members(manifest: Table) -> list[str]:
    listed = manifest.get("repositories")
    globs = []
    for repository in as_list(listed) or as_table(listed).values():
        if string_at(repository, "type") == "path":
            globs.append(string_at(repository, "url"))
    for key in ("include", "require"):
        for merged in as_strings(value_at(manifest, "extra", "merge-plugin", key)):
            globs.append(merged.rpartition("/")[0])
    return list(filter(None, globs))
