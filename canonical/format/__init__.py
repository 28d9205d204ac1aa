"""A graph document's canonical bytes: reading them, writing them, and proving a rewrite."""
