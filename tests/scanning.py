"""Scanning files that are in memory."""

import marshal
import re

from archline.checker.files.cache import Cache
from archline.checker.files.tree import MemoryTree
from archline.checker.languages.scanner import Scanner
from archline.checker.languages.zones.zoning import Zones


class MemoryCache(Cache):
    """Gives back what the cache on disk would."""

    keeps = True

    def __init__(self):
        self.entries = {}
        self.writes = 0

    def get(self, section, key):
        return marshal.loads(self.entries.get((section, key), marshal.dumps(None)))

    def put(self, section, key, value):
        self.entries[section, key] = marshal.dumps(value)
        self.writes += 1


def scanner_of(files, cache=None):
    tree = MemoryTree(files)
    return Scanner(tree, Zones(tree, {}), (), cache or Cache())


def place_of(span, text):
    """A span's slice of a text that has lost its BOM, but still has its own line ends."""
    starts = [found.start() for found in re.finditer(r"(?s)\r\n|.|\Z", text)]
    return slice(starts[span.start], starts[span.end])
