"""Translating import-linter's contracts."""

from archline.checker.peers.import_linter.matrix import translate

__all__ = ["translate"]
