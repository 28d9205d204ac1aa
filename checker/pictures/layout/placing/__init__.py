"""Finding room among boxes that may not move. It needs no Graphviz."""
