"""JSON text, read without losing anything, and where each value stands in it."""
