"""Finding codes that are treated alike."""

# Each of these means that something went unchecked.
UNCHECKED = ("GRAPH_INVALID", "MATRIX_INVALID", "LIMIT_EXCEEDED")
# How the codes start that hold a diagram to its tables and to the file tree.
BINDING_STARTS = ("REF_", "KIND_", "UNIT_", "OWNERSHIP_", "UNKNOWN_KEY", "REGION_")
