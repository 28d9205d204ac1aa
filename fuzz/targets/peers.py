"""Other linters' configs. Each gives a clear error, or a matrix that archline can read.

They reach each tool's folder in `checker/peers`: for dependency-cruiser, its readers of scripts and
of regular expressions too. An input is the config, and then any other files of the repository.
"""

import json
from collections.abc import Iterator
from functools import partial

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.line_ends import text_to_lf
from archline.checker.peers.matrix_text import matrix_bytes
from archline.checker.peers.tools import TRANSLATORS, tools_of
from archline.checker.peers.translation import PeerConfig
from archline.checker.project.matrix_format import MATRIX_FORMAT
from targets import Target
from targets._checking import project_of
from targets._seeds import SEPARATOR, files_matching, strings_in_tests, unpacked

_PYTHON = {
    "src/shop/__init__.py": b"",
    "src/shop/web/__init__.py": b"__all__ = ['page']\n",
    "src/shop/web/views.py": b"",
    "src/shop/db/__init__.py": b"",
    "src/shop/db/models/rows.py": b"",
    "lib/tools/__init__.py": b"",
    "lib/pyproject.toml": b"",
}
_TYPESCRIPT = {
    "package.json": b'{"workspaces": ["packages/*"], "devDependencies": {"vitest": "1"}}',
    "packages/db/package.json": b'{"name": "@shop/db"}',
    "packages/db/index.ts": b"",
    "src/web/page.ts": b"",
    "src/db/rows.ts": b"",
}
_ONLY_PATTERNS = b"patterns\n"


def translate(path: str, code: dict[str, bytes], data: bytes) -> None:
    config, _, others = data.partition(SEPARATOR)
    project = project_of({**code, **unpacked(others), path: config})
    try:
        text = text_to_lf(decode(config))
        peer = PeerConfig(project, path, text, working_folder="", folders=["src"])
        translations = [TRANSLATORS[tool](peer) for tool in tools_of(path, text)]
        matrices = [matrix_bytes(translation, path) for translation in translations]
    except ArchlineError:
        return
    for matrix in matrices:
        MATRIX_FORMAT.read("architecture.matrix.json", matrix)


def import_linter(data: bytes) -> None:
    if data.startswith(b"[tool"):
        translate("pyproject.toml", _PYTHON, data)
    else:
        translate(".importlinter", _PYTHON, data)


def dependency_cruiser(data: bytes) -> None:
    if data.startswith(_ONLY_PATTERNS):
        data = _config_with(data.removeprefix(_ONLY_PATTERNS))
    translate(".dependency-cruiser.js", _TYPESCRIPT, data)


def _config_with(patterns: bytes) -> bytes:
    """A config around some lines, so that a mutation falls into a regular expression."""
    lines = patterns.decode(errors="replace").split("\n") + [""] * 5
    kind, origin, target, spared, excluded = lines[:5]
    rule = {"from": {"path": origin}, "to": {"path": target, "pathNot": spared}}
    config = {"forbidden": [rule], "options": {"exclude": excluded}}
    if kind == "allowed":
        config["allowed"] = config.pop("forbidden")
    elif kind == "folder":
        rule["scope"] = "folder"
        rule["to"]["circular"] = True
    elif kind == "via":
        rule["to"] = {"circular": True, "via": target, "viaNot": spared}
    elif kind == "reachable":
        rule["to"]["reachable"] = False
    elif kind == "base":
        config["options"] = {"baseDir": "src", "includeOnly": excluded}
    return f"module.exports = {json.dumps(config)}".encode()


def _cruiser_configs() -> Iterator[bytes]:
    yield from files_matching("fuzz/seeds/dependency-cruiser/*")
    for kind in (b"", b"allowed", b"folder", b"via", b"reachable", b"base"):
        yield _ONLY_PATTERNS + kind + b"\n^src/([^/]+)/\n^src/(?!db)|node_modules/a/\n^src/$1/\n"
    for pattern in strings_in_tests("tests/checker/peers/dependency_cruiser/test_patterns.py"):
        yield _ONLY_PATTERNS + b"\n" + b"\n".join([pattern] * 4)


TARGETS = {
    "import-linter": Target(import_linter, partial(files_matching, "fuzz/seeds/import-linter/*")),
    "tach": Target(
        partial(translate, "tach.toml", _PYTHON), partial(files_matching, "fuzz/seeds/tach/*")
    ),
    "dependency-cruiser": Target(dependency_cruiser, _cruiser_configs),
}
