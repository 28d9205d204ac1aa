"""The kinds of URI that a Dart directive can have."""

import re
from typing import NamedTuple

_SCHEME = re.compile(r"[A-Za-z][-+.A-Za-z0-9]*+:")


class PackageUri(NamedTuple):
    package: str
    path: str  # below the package's `lib`


def package_uri(uri: str) -> PackageUri | None:
    if not uri.startswith("package:"):
        return None
    package, _, path = uri.removeprefix("package:").partition("/")
    return PackageUri(package, decoded(path))


def is_relative(uri: str) -> bool:
    return not _SCHEME.match(uri)


def decoded(path: str) -> str:
    """A URI's path as a file's: `my file.dart` for `my%20file.dart`."""
    if "%" in path:
        from urllib.parse import unquote  # for start-up time

        path = unquote(path)
    return path.replace("\\", "/")
