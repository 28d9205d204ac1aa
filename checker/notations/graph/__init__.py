"""`*.graph.json`."""
