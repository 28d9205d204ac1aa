"""Rules that look at diagrams alone."""
