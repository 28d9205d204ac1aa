"""Counting a file once, though symlinks give it several names."""

from collections.abc import Iterable

from archline.checker.languages.api import AnyCodebase


def real_files(codebase: AnyCodebase, files: Iterable[str]) -> list[str]:
    """The files behind these names, each once."""
    return list(dict.fromkeys(map(codebase.real_path, files)))
