"""Finding positions for nodes."""
