"""The graph document: its strict reader, its one writer, and its rev. Knows nothing of git."""
