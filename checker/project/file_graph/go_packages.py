"""A Go package as one path, `kiln/*.go`, since an import names it and not its files."""

import posixpath

_ALL_FILES = "*.go"


def package_in(folder: str) -> str:
    return posixpath.join(folder, _ALL_FILES)


def is_package(path: str) -> bool:
    return posixpath.basename(path) == _ALL_FILES


def package_of(file: str) -> str | None:
    """None for a test, which is no part of what others import, and for any other language."""
    if not file.endswith(".go") or file.endswith("_test.go"):
        return None
    return package_in(posixpath.dirname(file))
