"""The libraries that vcpkg's and Conan's manifests require from outside the repository."""

import json
import posixpath
import re
from collections.abc import Sequence
from typing import NamedTuple

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.checker.files.paths import folders_above
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.support.manifests import (
    as_list,
    as_table,
    read_manifest,
    string_at,
    value_at,
)

_CONAN_SECTIONS = ("[requires]", "[test_requires]")
_CONAN_REFERENCE = re.compile(r"""["']([\w+.-]++)/(?:[\d\[{]|cci\.|system\b)""")
_CONAN_NAME = re.compile(r"""^[ \t]++name[ \t]*+=[ \t]*+["']([\w+.-]++)""", re.MULTILINE)


class _Manifest(NamedTuple):
    name: str  # of its own package, or ""
    requires: list[str]


class Dependencies:
    def __init__(self, codebase: AnyCodebase, manifests: Sequence[str]) -> None:
        self._required: dict[str, set[str]] = {}  # by the manifest's folder
        self._own: set[str] = set()  # the packages whose source is in the repository
        for path in manifests:
            folder, file_name = posixpath.split(path)
            manifest = read_manifest(codebase, path, _READERS[file_name])
            if manifest is None:
                continue
            self._required.setdefault(folder, set()).update(map(_plain, manifest.requires))
            is_a_recipe = codebase.tree.has(posixpath.join(folder, "portfile.cmake"))
            if not is_a_recipe:
                self._own.add(_plain(manifest.name))

    def provide(self, importer: str, header: str) -> bool:
        """Whether a manifest above the importer requires a library that is named like a header.

        That of `boost/asio.hpp` may be called `boost` or `boost-asio`.
        """
        stems = [part.partition(".")[0] for part in header.split("/")]
        names = {_plain(stems[0]), _plain("-".join(stems[:2]))} - self._own
        folders = folders_above(importer)
        return any(names.intersection(self._required.get(folder, ())) for folder in folders)


def _plain(name: str) -> str:
    return name.lower().replace("_", "-").removeprefix("lib")


def _vcpkg(data: bytes) -> _Manifest:
    text = decode(data)
    try:
        content = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InvalidInput(f"it is not valid JSON: {error}", getattr(error, "lineno", 1)) from None
    requires = []
    for holder in [content, *as_table(value_at(content, "features")).values()]:
        for dependency in as_list(value_at(holder, "dependencies")):
            if isinstance(dependency, str):
                requires.append(dependency)
            else:
                requires.append(string_at(dependency, "name"))
    return _Manifest(string_at(content, "name"), requires)


def _conan_text(data: bytes) -> _Manifest:
    requires = []
    section = ""
    for line in map(str.strip, decode(data, "replace").splitlines()):
        if line.startswith("["):
            section = line.partition("#")[0].rstrip()
        elif section in _CONAN_SECTIONS and "/" in line and not line.startswith("#"):
            requires.append(line.partition("/")[0])
    return _Manifest("", requires)


def _conan_script(data: bytes) -> _Manifest:
    """Each string that looks like `fmt/10.2`. The script is never run."""
    lines = decode(data, "replace").splitlines()
    code = "\n".join(line.partition("#")[0] for line in lines)
    name = _CONAN_NAME.search(code)
    return _Manifest(name[1] if name else "", _CONAN_REFERENCE.findall(code))


_READERS = {"vcpkg.json": _vcpkg, "conanfile.txt": _conan_text, "conanfile.py": _conan_script}
