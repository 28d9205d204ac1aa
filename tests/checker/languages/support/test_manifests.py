"""Every language reports a manifest that it cannot read in the same way."""

import errno

import pytest

from archline.canonical.base.errors import InvalidInput
from archline.checker.files.cache import Cache
from archline.checker.files.tree import MemoryTree
from archline.checker.languages.scanner import Scanner
from archline.checker.languages.support.manifests import parse_toml
from archline.checker.languages.zones.zoning import Zones
from support import scanned

SOURCES = {
    "pyproject.toml": {"a.py": b"import b"},
    "package.json": {"a.ts": b'import "b"'},
    "go.mod": {"a.go": b'package a\nimport "b"'},
    "A.csproj": {"A.cs": b"using B;"},
    "Cargo.toml": {"a.rs": b"use b::C;"},
}


class TreeWithLockedManifests(MemoryTree):
    def read(self, path):
        if path in SOURCES:
            raise PermissionError(errno.EACCES, "Permission denied")
        return super().read(path)


@pytest.mark.parametrize("manifest", SOURCES)
def test_a_manifest_that_cannot_be_opened_is_reported_and_the_scan_goes_on(manifest):
    tree = TreeWithLockedManifests(SOURCES[manifest] | {manifest: b""})
    scanner = Scanner(tree, Zones(tree, {}), (), Cache())
    scan = scanner.scan(scanner.paths)
    assert scan.unreadable == [(manifest, 1, "it cannot be read: Permission denied")]
    assert [found.kind for found in scan.imports] == ["external"]


@pytest.mark.parametrize("manifest", ["pyproject.toml", "Cargo.toml"])
def test_broken_toml_is_reported_at_its_line(manifest):
    [found] = scanned(SOURCES[manifest] | {manifest: "[tool]\npackages = \n"}).unreadable
    assert (found.path, found.line) == (manifest, 2)
    assert found.cause.startswith("it is not valid TOML: ")


def test_a_dotted_key_past_the_limit_is_refused():
    assert list(parse_toml(b"a." * 199 + b"a = 1")) == ["a"]
    with pytest.raises(InvalidInput, match="line 2, column 1: a key is nested deeper than"):
        parse_toml(b"\n" + b"a." * 200 + b"a = 1")
