"""Entries of the registry."""

from archline.checker.languages.entries.language import Language

ENTRIES: dict[str, Language] = {}
