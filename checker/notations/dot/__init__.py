"""Graphviz's DOT language, which archline only writes."""
