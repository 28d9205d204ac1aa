"""Seeded histories of one graph, with each commit given to the stale-save rule.

`teams`, `edits` and `history` are the model of how people and agents work. It knows nothing of the
rule, and is not to be changed to improve a figure. `memory` and `real` are two places to play it.
"""
