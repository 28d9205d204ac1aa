"""Where a project's manifest says that its modules are."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.checker.files.paths import beside, is_outside
from archline.checker.languages.api import Sources
from archline.checker.languages.python.text import source_text


class Root(NamedTuple):
    """A folder that holds top-level modules or, if `package` is given, that is that package."""

    package: str
    folder: str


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
_FOLDER_SETTINGS = (
    "setuptools.packages.find.where",
    "pdm.build.package-dir",
    "maturin.python-source",
    "uv.build-backend.module-root",
    "pytest.ini_options.pythonpath",
    "pytest.pythonpath",
)


def declared_roots(sources: Sources, manifest: str) -> list[Root]:
    try:
        data = sources.tree.read(manifest)
        if not any(word in data for word in _LAYOUT_WORDS):
            return []
        if manifest.endswith(".py"):
            pairs = list(_setup_script(source_text(data)[0]))
        else:
            pairs = list((_pyproject if manifest.endswith(".toml") else _setup_cfg)(decode(data)))
    except OSError as error:
        sources.complain(manifest, 1, f"it cannot be read: {error.strerror}")
        return []
    except InvalidInput as error:
        sources.complain(manifest, error.line or 1, error.cause)
        return []
    roots = (Root(package, beside(manifest, folder)) for package, folder in pairs)
    return [root for root in roots if not is_outside(root.folder)]


def _pyproject(text: str) -> Iterator[tuple[str, str]]:
    import tomllib

    try:
        tools = tomllib.loads(text).get("tool")
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        raise InvalidInput(f"it is not valid TOML: {error}", int(line[1]) if line else 1) from None
    if isinstance(mapping := _setting(tools, "setuptools.package-dir"), dict):
        yield from ((name, folder) for name, folder in mapping.items() if isinstance(folder, str))
    for setting in _FOLDER_SETTINGS:
        yield from (("", folder) for folder in _strings(_setting(tools, setting)))
    if isinstance(packages := _setting(tools, "poetry.packages"), list):
        yield from (("", folder) for one in packages for folder in _strings(_setting(one, "from")))
    for table in ("hatch.build", "hatch.build.targets.wheel"):
        for folder in _strings(_setting(tools, f"{table}.packages")):
            yield "", folder.rstrip("/").rpartition("/")[0]
        moved = _setting(tools, f"{table}.sources")
        yield from (("", folder) for folder in _strings(moved))
        for folder, to in moved.items() if isinstance(moved, dict) else ():
            yield from ((name.strip("/").replace("/", "."), folder) for name in _strings(to))


def _setting(table: Any, dotted: str) -> Any:
    for key in dotted.split("."):
        table = table.get(key) if isinstance(table, dict) else None
    return table


def _strings(value: Any) -> list[str]:
    return [one for one in (value if isinstance(value, list) else [value]) if isinstance(one, str)]


def _setup_cfg(text: str) -> Iterator[tuple[str, str]]:
    import configparser

    parser = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        parser.read_string(text)
    except configparser.Error as error:
        line = error.errors[0][0] if hasattr(error, "errors") else getattr(error, "lineno", 1)
        raise InvalidInput("the line is neither a section nor a setting in one", line) from None
    for entry in re.split("[,\n]", parser.get("options", "package_dir", fallback="")):
        package, _, folder = entry.rpartition("=")
        if folder.strip():
            yield package.strip(), folder.strip()
    for folder in parser.get("options.packages.find", "where", fallback="").split():
        yield "", folder


def _setup_script(text: str) -> Iterator[tuple[str, str]]:
    """Only what is written as literals: the script is never run."""
    text = re.sub("#.*", "", text).replace("'", '"')
    for table in re.findall(r'package_dir"?\s*+[=:]\s*+\{([^{}]*+)\}', text):
        yield from re.findall(r'"([\w.]*+)"\s*+:\s*+"([^"\n]*+)"', table)
    finder = r'find_(?:namespace_)?packages\(\s*+(?:where\s*+=\s*+)?"([^"\n]*+)"'
    yield from (("", folder) for folder in re.findall(finder, text))
