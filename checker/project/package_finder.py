"""Which of many outside packages an imported name is a part of."""

import re
from collections.abc import Sequence

from archline.checker.files.globs import is_glob
from archline.checker.languages.packages import is_part_of, without_scheme


class PackageFinder:
    """It tries only the globs, and the packages with the name's first word."""

    def __init__(self, packages: Sequence[str]) -> None:
        self._packages = packages
        self._globs: list[int] = []
        self._by_first_word: dict[str, list[int]] = {}
        for position, package in enumerate(packages):
            if is_glob(package):
                self._globs.append(position)
            else:
                self._by_first_word.setdefault(_first_word(package), []).append(position)

    def first_holding(self, name: str) -> str | None:
        for position in sorted(self._globs + self._by_first_word.get(_first_word(name), [])):
            if is_part_of(name, self._packages[position]):
                return self._packages[position]
        return None


def _first_word(name: str) -> str:
    return re.split(r"\W", without_scheme(name), maxsplit=1)[0]
