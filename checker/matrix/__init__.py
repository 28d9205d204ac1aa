"""The dependency matrix, and the interface that each kind of rule in it has."""

import posixpath

MATRIX_SUFFIX = ".matrix.json"
SHARED_MATRIX = "architecture" + MATRIX_SUFFIX  # governs every diagram in and below its folder
BOUNDARIES_FILE = "docs/project-config.json"  # where `architectureRules` are looked for


def is_matrix_name(path: str) -> bool:
    """Whether the file is named as a matrix, in any case."""
    return path.lower().endswith(MATRIX_SUFFIX)


def is_shared_matrix_name(path: str) -> bool:
    """Whether the file is named as the matrix of its whole folder, in any case."""
    return posixpath.basename(path).lower() == SHARED_MATRIX
