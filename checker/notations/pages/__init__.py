"""Markdown pages, which hold diagrams of other notations in fenced blocks."""
