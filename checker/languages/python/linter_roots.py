"""The folders that a config of tach or import-linter says hold importable code.

Often nothing else says so, as the project sets PYTHONPATH in a script or an image. The settings are
found by pattern, since a tach.toml can be long, and parsing it would slow down every commit.
"""

import re
from collections.abc import Collection, Iterator

from archline.checker.files.globs import is_glob, path_matcher
from archline.checker.files.paths import joined
from archline.checker.languages.python.folders import inside, is_below
from archline.checker.languages.python.manifests import Manifest, Root

_SOURCE_ROOTS = r"(?m)^[ \t]*+source_roots[ \t]*+=[ \t]*+\[([^\]]*+)\]"
_QUOTED = r"""["']([^"'\n]*+)["']"""
# A list of TOML, or else a value with the lines that are indented further.
_ROOT_PACKAGES = (
    r"(?m)^([ \t]*+)root_packages?[ \t]*+[=:][ \t]*+(\[[^\]]*+|.*+(?>\n++\1[ \t].*+)*+)"
)


def linter_roots(config: Manifest, folders: Collection[str]) -> list[Root]:
    """The roots that the file names, of the `folders` that have Python."""
    text = config.data.decode(errors="replace")
    text = re.sub(r"[#;].*|\r", "", text)
    roots: list[Root] = []
    if config.file_name == "tach.toml" or "[tool.tach" in text:
        roots += _source_roots(text, config.folder, folders)
    for _, names in re.findall(_ROOT_PACKAGES, text):
        for name in re.findall(r"[\w.]+", names):
            roots += _root_package(name, config.folder, folders)
    return roots


def _source_roots(text: str, top: str, folders: Collection[str]) -> Iterator[Root]:
    written = ["."]
    setting = re.search(_SOURCE_ROOTS, text)
    if setting:
        written = re.findall(_QUOTED, setting[1])
    for each in written:
        path = joined(top, each)
        if is_glob(path):
            yield from map(Root, sorted(filter(path_matcher(path, or_inside=False), folders)))
        elif path in folders:
            yield Root(path)


def _root_package(name: str, top: str, folders: Collection[str]) -> list[Root]:
    """The package in the config's folder or its `src`, or else the least deep ones below it."""
    tail = name.replace(".", "/")
    for path in (inside(top, tail), inside(top, f"src/{tail}")):
        if path in folders:
            return [Root(path, name)]
    paths = [path for path in folders if path.endswith(f"/{tail}") and is_below(path, top)]
    least_depth = min((path.count("/") for path in paths), default=0)
    return [Root(path, name) for path in sorted(paths) if path.count("/") == least_depth]
