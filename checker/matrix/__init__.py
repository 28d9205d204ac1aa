"""The dependency matrix, and the interface that each kind of rule in it has."""

MATRIX_SUFFIX = ".matrix.json"
SHARED_MATRIX = "architecture" + MATRIX_SUFFIX  # governs every diagram in and below its folder
BOUNDARIES_FILE = "docs/project-config.json"  # where `architectureRules` are looked for
