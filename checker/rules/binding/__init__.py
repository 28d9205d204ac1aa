"""Rules that hold a diagram to its own tables and to the file tree."""
