"""Which source files use which."""

import posixpath

from archline.checker.engine.report import Report
from archline.checker.languages.registry import LANGUAGES, language_of


class Uses:
    """Which of the judged source files import which. So tests are neither users nor used."""

    def __init__(self, report: Report) -> None:
        self.users: dict[str, set[str]] = {}
        self.used: dict[str, set[str]] = {}
        self._perhaps_used: set[str] = set()  # by an import of their whole module
        self._languages_seen_within: set[str | None] = set()  # with an import within one folder
        for account in report.accounts:
            for path in account.scanned:
                self.users.setdefault(path, set())
                self.used.setdefault(path, set())
        for account in report.accounts:
            for found in account.scan.imports:
                self._perhaps_used.update(found.one_of)
                if found.kind == "file" and found.target != found.source:
                    self._add(found.source, found.target)

    def has_one_user(self, path: str) -> bool:
        """Only if that is sure. In Go, the files of one folder never import each other."""
        language = language_of(path)
        if language is None or len(self.users[path]) != 1 or path in self._perhaps_used:
            return False
        return LANGUAGES[language].has_file_modules or language in self._languages_seen_within

    def _add(self, source: str, target: str) -> None:
        self.used[source].add(target)
        if target in self.users:
            self.users[target].add(source)
        if posixpath.dirname(source) == posixpath.dirname(target):
            self._languages_seen_within.add(language_of(source))
