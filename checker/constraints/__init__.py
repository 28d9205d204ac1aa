"""The kinds of rule that a matrix can state, one to a module."""
