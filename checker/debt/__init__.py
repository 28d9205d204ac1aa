"""Findings that are known already: their identity, the baseline, and the new-code gate."""
