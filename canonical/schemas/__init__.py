"""JSON Schemas for the graph document and the matrix, for editors."""
