"""A tree and its config, read into everything that a rule may look at."""
