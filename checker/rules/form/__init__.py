"""Rules about files that are not in canonical form, or cannot be used at all."""
