"""The matrix as this archline knows it: with every kind of constraint that there is."""

from archline.checker.constraints import CONSTRAINTS
from archline.checker.matrix.reader import MatrixFormat

MATRIX_FORMAT = MatrixFormat(CONSTRAINTS, commonest=("allow_deny", "layers"))
