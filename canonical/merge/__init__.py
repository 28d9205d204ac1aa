"""Merging two edits of a graph, record by record."""
