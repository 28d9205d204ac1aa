"""Translating tach's modules, layers and interfaces."""

from archline.checker.peers.tach.matrix import translate

__all__ = ["translate"]
