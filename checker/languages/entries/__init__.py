"""Entries of the registry that are still being settled."""
