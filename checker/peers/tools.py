"""Telling which linter a config belongs to, and finding the translator for it."""

import posixpath
import re
from collections.abc import Callable

from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.registry import Registry
from archline.checker.config.toml_text import parse_toml
from archline.checker.peers.translation import PeerConfig, Translation

IMPORT_LINTER = "import_linter"
TACH = "tach"
DEPENDENCY_CRUISER = "dependency_cruiser"

# A translator raises `InvalidInput` for a fault in the config's own text.
TRANSLATORS: Registry[Callable[[PeerConfig], Translation]] = Registry(
    "archline.checker.peers", "translate", names=(IMPORT_LINTER, TACH, DEPENDENCY_CRUISER)
)

_SCRIPT_SUFFIXES = (".json", ".jsonc", ".js", ".cjs", ".mjs", ".ts", ".cts", ".mts", ".json5")
_IMPORT_LINTER_KEYS = {"root_package", "root_packages"}
_TACH_KEYS = {"modules", "interfaces", "source_roots", "layers", "root_module"}
_IMPORT_LINTER_SECTION = re.compile(r"^[ \t]*\[importlinter[\]:]", re.MULTILINE)
_CRUISER_TEXT = re.compile(r"\A\s*\{|module\.exports|export default")


def tools_of(path: str, text: str) -> list[str]:
    """The linters whose config the file holds, as keys of `TRANSLATORS`. Raises `InvalidInput`."""
    name = posixpath.basename(path).lower()
    if name.endswith(_SCRIPT_SUFFIXES):
        return [DEPENDENCY_CRUISER]
    if name == "tach.toml":
        return [TACH]
    if name == "tach.domain.toml":
        raise InvalidInput("this is only a part of tach's config; name the tach.toml above it")
    if name in ("tach.yml", "tach.yaml"):
        raise InvalidInput("this is tach's old format; `tach check` turns it into a tach.toml")
    if name.endswith(".toml"):
        return _tools_in_toml(text)
    if _IMPORT_LINTER_SECTION.search(text):
        return [IMPORT_LINTER]
    if _CRUISER_TEXT.search(text):
        return [DEPENDENCY_CRUISER]
    raise InvalidInput(
        "it has no [importlinter] section, and is no config of tach or dependency-cruiser"
    )


def _tools_in_toml(text: str) -> list[str]:
    document = parse_toml(text)
    tables = document.get("tool")
    if not isinstance(tables, dict):
        tables = {}
    tools = []
    if "importlinter" in tables or _IMPORT_LINTER_KEYS & document.keys():
        tools.append(IMPORT_LINTER)
    if "tach" in tables or _TACH_KEYS & document.keys():
        tools.append(TACH)
    if not tools:
        raise InvalidInput("it has neither [tool.importlinter] nor [tool.tach]")
    return tools
