"""Scanning files that are in memory."""

import json

from archline.checker.files.cache import Cache
from archline.checker.files.tree import MemoryTree
from archline.checker.languages.scanner import Scanner
from archline.checker.languages.zones.zoning import Zones


class JsonCache(Cache):
    """Gives back what the cache on disk would."""

    keeps = True

    def __init__(self):
        self.entries = {}
        self.writes = 0

    def get(self, section, key):
        return json.loads(self.entries.get((section, key), "null"))

    def put(self, section, key, value):
        self.entries[section, key] = json.dumps(value)
        self.writes += 1


def scanner_of(files, cache=None):
    tree = MemoryTree(files)
    return Scanner(tree, Zones(tree, {}), (), cache or Cache())
