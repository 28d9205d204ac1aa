"""Findings that are known already: their identity, the baseline, and the new-code gate."""

BASELINE_FILE = ".archline/baseline.json"
