"""Sorting source files by what they are for. Only production code and scripts are judged."""

ZONES = ("production", "script", "test", "config", "generated", "vendor")
JUDGED = ("production", "script")

ATTRIBUTES_FILE = ".gitattributes"
