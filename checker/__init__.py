"""Judging diagrams. Given a read-only tree, it returns a report and changes nothing."""
