"""What a change of the matrix, or a node's new id, does to the rules."""
