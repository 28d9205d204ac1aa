"""Where a project's manifest says that its modules are."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.checker.files.paths import beside, is_outside
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.python.text import decode_python
from archline.checker.languages.support.manifests import (
    as_list,
    as_strings,
    as_table,
    parse_toml,
    read_manifest,
    value_at,
)


class Root(NamedTuple):
    """A folder that holds top-level modules or, if `package` is given, that is that package."""

    folder: str
    package: str = ""


# Most manifests have none of these, and the parsers are slow to import.
_LAYOUT_WORDS = (
    b"package-dir",
    b"package_dir",
    b"packages",
    b"where",
    b"sources",
    b"-source",
    b"module-root",
    b"pythonpath",
)
# The keys under `[tool]` that list folders of top-level modules.
_FOLDER_SETTINGS = (
    ("setuptools", "packages", "find", "where"),
    ("pdm", "build", "package-dir"),
    ("maturin", "python-source"),
    ("uv", "build-backend", "module-root"),
    ("pytest", "ini_options", "pythonpath"),
    ("pytest", "pythonpath"),
)
# In a setup.py whose quotes have all been made double.
_PACKAGE_DIR_TABLE = r'package_dir"?\s*+[=:]\s*+\{([^{}]*+)\}'
_PACKAGE_AND_FOLDER = r'"([\w.]*+)"\s*+:\s*+"([^"\n]*+)"'
_FIND_PACKAGES_FOLDER = r'find_(?:namespace_)?packages\(\s*+(?:where\s*+=\s*+)?"([^"\n]*+)"'


def declared_roots(codebase: AnyCodebase, manifest: str) -> list[Root]:
    """The roots that a `pyproject.toml`, `setup.cfg` or `setup.py` names inside the repository."""

    def parse(data: bytes) -> list[Root]:
        if not any(word in data for word in _LAYOUT_WORDS):
            return []
        if manifest.endswith(".toml"):
            return list(_pyproject_roots(data))
        if manifest.endswith(".cfg"):
            return list(_setup_cfg_roots(data))
        return list(_setup_script_roots(data))

    roots = []
    for root in read_manifest(codebase, manifest, parse) or []:
        folder = beside(manifest, root.folder)
        if not is_outside(folder):
            roots.append(Root(folder, root.package))
    return roots


def _pyproject_roots(data: bytes) -> Iterator[Root]:
    tools = parse_toml(data).get("tool")
    for package, folder in as_table(value_at(tools, "setuptools", "package-dir")).items():
        if isinstance(folder, str):
            yield Root(folder, package)
    for keys in _FOLDER_SETTINGS:
        yield from _roots_in(value_at(tools, *keys))
    for entry in as_list(value_at(tools, "poetry", "packages")):
        yield from _roots_in(value_at(entry, "from"))
    hatch = value_at(tools, "hatch", "build")
    yield from _hatch_roots(hatch)
    yield from _hatch_roots(value_at(hatch, "targets", "wheel"))


def _roots_in(folders: object) -> list[Root]:
    return [Root(folder) for folder in as_strings(folders)]


def _hatch_roots(settings: object) -> Iterator[Root]:
    for package_folder in as_strings(value_at(settings, "packages")):
        parent, _, _ = package_folder.rstrip("/").rpartition("/")
        yield Root(parent)
    # Either a list of folders, or a table of where each is installed.
    sources = value_at(settings, "sources")
    yield from _roots_in(sources)
    for folder, installed_at in as_table(sources).items():
        for path in as_strings(installed_at):
            yield Root(folder, package=path.strip("/").replace("/", "."))


def _setup_cfg_roots(data: bytes) -> Iterator[Root]:
    import configparser  # for start-up time

    parser = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        parser.read_string(decode(data))
    except configparser.Error as error:
        line = getattr(error, "lineno", 1)
        if hasattr(error, "errors"):
            line, _ = error.errors[0]
        raise InvalidInput("the line is neither a section nor a setting in one", line) from None
    for entry in re.split("[,\n]", parser.get("options", "package_dir", fallback="")):
        package, _, folder = entry.rpartition("=")
        if folder.strip():
            yield Root(folder.strip(), package.strip())
    yield from _roots_in(parser.get("options.packages.find", "where", fallback="").split())


def _setup_script_roots(data: bytes) -> Iterator[Root]:
    """The roots that are written as literals. The script is never run."""
    text, _ = decode_python(data)
    text = re.sub("#.*", "", text).replace("'", '"')
    for table in re.findall(_PACKAGE_DIR_TABLE, text):
        for package, folder in re.findall(_PACKAGE_AND_FOLDER, table):
            yield Root(folder, package)
    yield from _roots_in(re.findall(_FIND_PACKAGES_FOLDER, text))
