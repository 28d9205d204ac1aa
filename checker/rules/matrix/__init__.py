"""Rules about a matrix itself."""
