"""Python's manifests, and where they say that a project's modules are."""

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from archline.canonical.base.cached import cached_property
from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.line_ends import text_to_lf
from archline.checker.files.paths import beside, is_outside, starting_with
from archline.checker.languages.api import AnyCodebase, ParseFault
from archline.checker.languages.python.text import decode_python
from archline.checker.languages.support.manifests import (
    Content,
    Table,
    as_list,
    as_strings,
    as_table,
    parse_toml,
    read_manifest,
    string_at,
    value_at,
)

if TYPE_CHECKING:
    from configparser import ConfigParser

PROJECT_FILES = ("pyproject.toml", "setup.cfg", "setup.py")  # each makes its folder a project
SETTINGS_FILES = ("hatch.toml", "pytest.ini", "pytest.toml", "tox.ini")  # these may name roots
LINTER_FILES = ("tach.toml", ".importlinter", "importlinter.toml")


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
    b"dev-mode-dirs",
    b"force-include",
    b"bricks",
    b"py-modules",
    b"py_modules",
)
# The keys under `[tool]` that list folders of top-level modules.
_FOLDER_SETTINGS = (
    ("setuptools", "packages", "find", "where"),
    ("pdm", "build", "package-dir"),
    ("pdm", "package-dir"),
    ("maturin", "python-source"),
    ("uv", "build-backend", "module-root"),
    ("pytest", "ini_options", "pythonpath"),
    ("pytest", "pythonpath"),
)
# In a setup.py whose quotes have all been made double.
_PACKAGE_DIR_TABLE = r'package_dir"?\s*+[=:]\s*+\{([^{}]*+)\}'
_PACKAGE_AND_FOLDER = r'"([\w.]*+)"\s*+:\s*+"([^"\n]*+)"'
_FIND_PACKAGES_FOLDER = r'find_(?:namespace_)?packages\(\s*+"([^"\n]*+)"'
_WHERE = r'\bwhere\s*+=\s*+"([^"\n]*+)"'


class Manifest:
    """One file. It is parsed when first needed, and is empty if that fails."""

    def __init__(self, codebase: AnyCodebase, path: str) -> None:
        self.path = path
        self.folder, _, self.file_name = path.rpartition("/")
        self._codebase = codebase
        self._fault: ParseFault | None = None

    @cached_property
    def data(self) -> bytes:
        return read_manifest(self._codebase, self.path, bytes) or b""

    @cached_property
    def toml(self) -> Table:
        return self._parsed(parse_toml) or {}

    @cached_property
    def _ini(self) -> "ConfigParser | None":
        return self._parsed(_parse_ini)

    def _parsed(self, parse: Callable[[bytes], Content]) -> Content | None:
        try:
            return parse(self.data)
        except InvalidInput as error:
            self._fault = ParseFault(error.line or 1, error.cause)
            return None

    def report_fault(self) -> None:
        """Called by what relies on the file. A test's sample may be broken on purpose."""
        if self._fault and not self._codebase.is_test(self.path):
            self._codebase.report_unreadable(self.path, *self._fault)

    def section(self, name: str) -> dict[str, str]:
        """The settings in a section of an INI file."""
        if self._ini and self._ini.has_section(name):
            return dict(self._ini[name])
        return {}

    def configures_linter(self) -> bool:
        """Whether it holds a config of tach or import-linter."""
        if self.file_name in ("pyproject.toml", "setup.cfg"):
            return b"importlinter]" in self.data or b"[tool.tach" in self.data
        return self.file_name in LINTER_FILES

    def roots(self) -> list[Root]:
        """The roots that it names inside the repository."""
        roots = []
        for root in self._written_roots():
            folder = beside(self.path, root.folder)
            if not is_outside(folder):
                roots.append(Root(folder, root.package))
        self.report_fault()
        return roots

    def _written_roots(self) -> Iterator[Root]:
        if not any(word in self.data for word in _LAYOUT_WORDS):
            return
        match self.file_name:
            case "pyproject.toml":
                yield from self._tool_roots(self.toml.get("tool"))
            case "hatch.toml":
                yield from self._hatch_roots(self.toml)
            case "pytest.toml":
                yield from _roots_in(value_at(self.toml, "pytest", "pythonpath"))
            case "setup.py":
                yield from _setup_script_roots(self.data)
            case "setup.cfg":
                yield from self._setup_cfg_roots()
            case _ if b"pythonpath" in self.data:
                yield from _roots_in(self.section("pytest").get("pythonpath", "").split())

    def _tool_roots(self, tools: object) -> Iterator[Root]:
        package_dirs = as_table(value_at(tools, "setuptools", "package-dir"))
        for package, folder in package_dirs.items():
            if isinstance(folder, str):
                yield Root(folder, package)
        if "" not in package_dirs and value_at(tools, "setuptools", "py-modules"):
            yield Root(".")
        for keys in _FOLDER_SETTINGS:
            yield from _roots_in(value_at(tools, *keys))
        for entry in as_list(value_at(tools, "poetry", "packages")):
            yield self._poetry_root(entry)
        yield from self._hatch_roots(value_at(tools, "hatch"))
        yield from self._copied(value_at(tools, "polylith", "bricks"))
        wheel_packages = value_at(tools, "scikit-build", "wheel", "packages")
        yield from self._packages_in(wheel_packages)
        for installed_at, folder in as_table(wheel_packages).items():
            if isinstance(folder, str):
                yield self._installed(folder, installed_at)

    def _poetry_root(self, entry: object) -> Root:
        folder = string_at(entry, "from") or "."
        include = string_at(entry, "include")
        if string_at(entry, "to"):
            return Root(folder, _package_at(string_at(entry, "to")))
        if not include or "*" in include:
            return Root(folder)
        return self._installed(f"{folder}/{include}", include)

    def _hatch_roots(self, hatch: object) -> Iterator[Root]:
        build = value_at(hatch, "build")
        for settings in (build, value_at(build, "targets", "wheel")):
            yield from self._packages_in(value_at(settings, "packages"))
            # Either a list of folders, or a table of where each is installed.
            sources = value_at(settings, "sources")
            yield from _roots_in(sources)
            for folder, installed_at in as_table(sources).items():
                for path in as_strings(installed_at):
                    yield Root(folder, _package_at(path))
            yield from _roots_in(value_at(settings, "dev-mode-dirs"))
            yield from self._copied(value_at(settings, "force-include"))

    def _packages_in(self, folders: object) -> Iterator[Root]:
        """The roots for folders that are each installed under their own name."""
        for folder in as_strings(folders):
            _, _, name = folder.rstrip("/").rpartition("/")
            yield self._installed(folder, name)

    def _copied(self, places: object) -> Iterator[Root]:
        """The roots for a table of where each folder or file is installed."""
        for source, installed_at in as_table(places).items():
            if isinstance(installed_at, str) and self._may_hold_code(beside(self.path, source)):
                yield self._installed(source, installed_at)

    def _may_hold_code(self, path: str) -> bool:
        if self._codebase.submodule_holding(path):
            return True
        return path.endswith(".py") or bool(starting_with(self._codebase.paths, f"{path}/"))

    def _installed(self, source: str, installed_at: str) -> Root:
        """The root that gives the folder `source` the place `installed_at` in a wheel."""
        source = source.rstrip("/")
        installed_at = installed_at.strip("/")
        keeps_its_name = f"/{source}".endswith(f"/{installed_at}")
        # In a submodule, the names that a root holds cannot be seen.
        if keeps_its_name and not self._codebase.submodule_holding(beside(self.path, source)):
            return Root(source.removesuffix(installed_at).lstrip("/"))
        return Root(source, _package_at(installed_at))

    def _setup_cfg_roots(self) -> Iterator[Root]:
        options = self.section("options")
        for entry in re.split("[,\n]", options.get("package_dir", "")):
            package, _, folder = entry.rpartition("=")
            if folder.strip():
                yield Root(folder.strip(), package.strip())
        if "py_modules" in options and "package_dir" not in options:
            yield Root(".")
        yield from _roots_in(self.section("options.packages.find").get("where", "").split())
        yield from _roots_in(self.section("tool:pytest").get("pythonpath", "").split())


def _roots_in(folders: object) -> list[Root]:
    return [Root(folder) for folder in as_strings(folders)]


def _package_at(path: str) -> str:
    return path.strip("./").replace("/", ".")


def _parse_ini(data: bytes) -> "ConfigParser":
    import configparser  # for start-up time

    parser = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        parser.read_string(text_to_lf(decode(data)))
    except configparser.Error as error:
        line = getattr(error, "lineno", 1)
        if hasattr(error, "errors"):
            line, _ = error.errors[0]
        raise InvalidInput("the line is neither a section nor a setting in one", line) from None
    return parser


def _setup_script_roots(data: bytes) -> Iterator[Root]:
    """The roots that are written as literals. The script is never run."""
    text, _ = decode_python(data)
    text = re.sub("#.*", "", text).replace("'", '"')
    for table in re.findall(_PACKAGE_DIR_TABLE, text):
        for package, folder in re.findall(_PACKAGE_AND_FOLDER, table):
            yield Root(folder, package)
    if "py_modules" in text and "package_dir" not in text:
        yield Root(".")
    yield from _roots_in(re.findall(_FIND_PACKAGES_FOLDER, text))
    yield from _roots_in(re.findall(_WHERE, text))
