"""What the registry knows of a language."""

from collections.abc import Mapping
from typing import NamedTuple


class Language(NamedTuple):
    title: str
    suffixes: tuple[str, ...]
    grammars: tuple[str, ...] = ()  # the modules of the `scan` extra that it needs
    manifests: tuple[str, ...] = ()  # globs for the names of files that change how it resolves
    type_only_endings: tuple[str, ...] = ()  # of files that only declare, so that none of them runs
    package_marker: str | None = None  # the file that makes its folder a package
    # The zone of files and of folders that are named by custom. A name may have one `*`, and the
    # first that fits decides. A folder's zone holds for the files of every language in it.
    file_zones: Mapping[str, str] = {}
    folder_zones: Mapping[str, str] = {}
    own_folder_zones: Mapping[str, str] = {}  # these hold only for this language's files
    # Names of files and folders that lose their zone beside a package marker.
    ordinary_in_package: tuple[str, ...] = ()
    # Names that have their zone only beside one of some files, which have spaces between them.
    only_beside: Mapping[str, str] = {}
    interpreters: tuple[str, ...] = ()  # a `#!` line with one of these means the first suffix
    kin: tuple[str, ...] = ()  # the other languages whose files its imports can lead to
    package_manifests: tuple[str, ...] = ()  # globs for those that make their folder a package
    has_file_modules: bool = False  # a file is a unit of its own, and not a part of its folder's
